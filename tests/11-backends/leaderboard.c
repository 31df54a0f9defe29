/* The figure of `forge-grade grade --leaderboard`: the best rate of fast_matmul on one thread. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "check_matmul.h"
#include "forge/parallel.h"

enum { SIZE = 1024, MOST_CALLS = 50, SECONDS = 2, CHECKED_ELEMENTS = 2048 };

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void assert_product(const float *out, const float *a, const float *b, Random *random) {
  for (int checked = 0; checked < CHECKED_ELEMENTS; checked++) {
    int64_t row = random_below(random, SIZE);
    int64_t column = random_below(random, SIZE);
    double sum = 0;
    for (int64_t k = 0; k < SIZE; k++) {
      sum += (double)a[row * SIZE + k] * b[k * SIZE + column];
    }
    cr_assert(fabs(out[row * SIZE + column] - sum) < 1e-3);
  }
}

Test(leaderboard, matmul) {
  SCOPE;
  cpu_limit(CPU_AVX512); /* the figure is not scored, so it may use all that the machine has */
  Random random = random_seeded(11);
  Tensor *a = make_operand(SIZE, SIZE, LAYOUT_ROWS, 1);
  Tensor *b = make_operand(SIZE, SIZE, LAYOUT_ROWS, 2);
  Tensor *out = make_operand(SIZE, SIZE, LAYOUT_ROWS, 3);
  double best = INFINITY;
  double spent = 0;
  for (int call = 0; call < MOST_CALLS && spent < SECONDS; call++) {
    /* A new row each time, so that the last answer is no longer right. */
    float *row = (float *)tensor_data(a) + (int64_t)call * SIZE;
    for (int k = 0; k < SIZE; k++) {
      row[k] = (float)random_uniform(&random);
    }
    double started_at = seconds_now();
    cr_assert(fast_matmul(out, a, b));
    double taken = seconds_now() - started_at;
    best = fmin(best, taken);
    spent += taken;
    assert_product(tensor_data(out), tensor_data(a), tensor_data(b), &random);
  }
  FILE *file = fopen("leaderboard.txt", "w");
  cr_assert_not_null(file);
  fprintf(file, "%.2f matmul GFLOP/s\n", 2e-9 * SIZE * SIZE * SIZE / best);
  cr_assert_eq(fclose(file), 0);
}
