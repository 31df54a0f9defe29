/* The `fast` backend's max pooling, for the window of 2 x 2 with stride 2. */
#include <string.h>

#include "forge/fast_kernels.h"
#include "forge/parallel.h"

typedef struct {
  float *large; /* the pictures, or their gradient */
  float *small; /* the pooled ones, or their gradient */
  int64_t *winners;
  int64_t large_width, large_size, small_width, small_size;
} Job;

/* Without a branch, which on real pictures would be a coin toss for the CPU to predict. */
static inline void challenge(float *best, int32_t *place, float value, int32_t value_place) {
  bool wins = !(value <= *best) & (*best == *best); /* only NaN differs from itself */
  *place = wins ? value_place : *place;
  *best = wins ? value : *best;
}

static void pool_row(float *restrict out, int64_t *restrict winners, const float *plane,
                     int32_t start, int32_t width) {
  const float *top = &plane[start];
  const float *bottom = top + width;
  for (int32_t x = 0; x < width / 2; x++) {
    float best = top[2 * x];
    int32_t place = 0;
    challenge(&best, &place, top[2 * x + 1], 1);
    challenge(&best, &place, bottom[2 * x], width);
    challenge(&best, &place, bottom[2 * x + 1], width + 1);
    out[x] = best;
    winners[x] = start + 2 * x + place;
  }
}

static void pool_planes(int64_t begin, int64_t end, void *context) {
  const Job *job = context;
  int64_t rows = job->small_size / job->small_width;
  for (int64_t plane = begin; plane < end; plane++) {
    for (int64_t y = 0; y < rows; y++) {
      int64_t at = plane * job->small_size + y * job->small_width;
      pool_row(&job->small[at], &job->winners[at], &job->large[plane * job->large_size],
               (int32_t)(2 * y * job->large_width), (int32_t)job->large_width);
    }
  }
}

static void unpool_planes(int64_t begin, int64_t end, void *context) {
  const Job *job = context;
  for (int64_t plane = begin; plane < end; plane++) {
    float *sums = memset(&job->large[plane * job->large_size], 0, job->large_size * sizeof *sums);
    for (int64_t i = plane * job->small_size; i < (plane + 1) * job->small_size; i++) {
      sums[job->winners[i]] += job->small[i];
    }
  }
}

static bool run(ParallelBody body, const Tensor *large, const Tensor *small,
                const Tensor *winners) {
  Job job = {.large = dense_floats(large),
             .small = dense_floats(small),
             .winners = (int64_t *)winners->storage->data + winners->offset,
             .large_width = large->shape.dims[3],
             .large_size = size_from_axis(large, 2),
             .small_width = small->shape.dims[3],
             .small_size = size_from_axis(small, 2)};
  if (job.large == NULL || job.small == NULL || job.large_size > INT32_MAX) {
    return false;
  }
  parallel_for(large->shape.dims[0] * large->shape.dims[1], grain_for(job.large_size), body, &job);
  return true;
}

bool fast_max_pool(Tensor *out, Tensor *winners, const Tensor *x, ConvWindow window) {
  return window.height == 2 && window.stride == 2 && run(pool_planes, x, out, winners);
}

bool fast_max_pool_backward(Tensor *out, const Tensor *grad, const Tensor *winners) {
  return run(unpool_planes, out, grad, winners);
}
