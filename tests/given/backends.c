/* Each backend against the plain kernels, on seeded random shapes and strides. */
#include <math.h>
#include <string.h>

#include "../../starter/demos/shared/convnet.h"
#include "../../starter/demos/shared/training.h"
#include "check_matmul.h"
#include "forge/autograd.h"
#include "forge/backend.h"
#include "forge/batch_norm.h"
#include "forge/conv.h"
#include "forge/copy.h"
#include "forge/fast_kernels.h"
#include "forge/loss.h"
#include "forge/ops.h"
#include "forge/optimizer.h"
#include "forge/parallel.h"
#include "forge/view.h"
#include "networks.h"

/* OpenMP's own function. Declaring it spares the static analyser the need for GCC's omp.h. */
void omp_set_num_threads(int count);

enum { SMALL_ROUNDS = 80, LARGE_ROUNDS = 2, MOST_RESULTS = 12 };

/* What a trial draws from. A large one has enough elements to be split between threads. */
typedef struct {
  Random random;
  bool is_large;
} Dice;

/* The unused items are NULL. */
typedef struct {
  const Tensor *items[MOST_RESULTS];
} Results;

/* Makes its operands from the dice alone, and runs some ops on them. */
typedef Results (*Trial)(Dice dice);

static int64_t between(Dice *dice, int64_t low, int64_t high) {
  return low + random_below(&dice->random, high - low + 1);
}

/* Each size is up to that in `small`, and now and then 0; or a little above that in `large`. */
static Shape draw_shape(Dice *dice, Shape small, Shape large) {
  Shape shape = dice->is_large ? large : small;
  for (int axis = 0; axis < shape.rank; axis++) {
    int64_t size = shape.dims[axis];
    shape.dims[axis] = dice->is_large ? between(dice, size, size + 2) : between(dice, 1, size);
  }
  if (!dice->is_large && between(dice, 0, 15) == 0) {
    shape.dims[0] = 0;
  }
  return shape;
}

/* Mostly in the layouts that the kernels take, so that few rounds are declined. */
static Tensor *draw_tensor(Dice *dice, Shape shape) {
  Tensor *tensor = make_random(DTYPE_F32, shape, random_bits(&dice->random));
  int64_t layout = between(dice, 0, dice->is_large ? 1 : 7);
  return layout == 7 ? scattered(tensor) : layout % 2 == 0 ? tensor : shifted(tensor);
}

static Shape draw_any_shape(Dice *dice) {
  Shape shape = draw_shape(dice, SHAPE(5, 11, 19), SHAPE(7, 9, 1100));
  shape.rank = dice->is_large ? shape.rank : (int)between(dice, 0, shape.rank);
  return shape;
}

static Results run_under(const char *backend, Trial trial, Dice dice, int threads) {
  Registry *registry = standard_registry();
  CHECK_OK(strcmp(backend, "blas") != 0 || backend_add(registry, backend, blas_exports()));
  USE_BACKEND(in_use, registry, backend);
  CHECK_OK(in_use);
  omp_set_num_threads(threads);
  return trial(dice);
}

static void check_results(Results got, Results expected, Tolerance tolerance) {
  CHECK_INT(error_kind(), ERROR_NONE);
  for (int i = 0; i < MOST_RESULTS && expected.items[i] != NULL; i++) {
    CHECK_TENSOR_WITHIN(got.items[i], expected.items[i], tolerance.relative, tolerance.absolute);
  }
}

static void check_agrees(const char *backend, Trial trial, Tolerance tolerance) {
  for (int round = 0; round < SMALL_ROUNDS + LARGE_ROUNDS; round++) {
    SCOPE;
    Dice dice = {.random = random_seeded(round), .is_large = round >= SMALL_ROUNDS};
    Results plain = trial(dice);
    for (CpuLevel level = CPU_PORTABLE; level <= CPU_AVX512; level++) {
      cpu_limit(level);
      Results alone = run_under(backend, trial, dice, 1);
      check_results(alone, plain, tolerance);
      if (dice.is_large) {
        check_results(run_under(backend, trial, dice, 2), alone, (Tolerance){0, 0});
      }
    }
  }
}

static const Tolerance EXACT = {0, 0};
static const Tolerance ONE_ROUNDING = {.relative = 2e-7};
static const Tolerance SUM_OF_FLOATS = {.relative = 1e-4, .absolute = 1e-4};

static Results unary_trial(Dice dice) {
  const Tensor *x = draw_tensor(&dice, draw_any_shape(&dice));
  Tensor *target = draw_tensor(&dice, x->shape);
  CHECK_OK(raw_copy_into(target, x));
  return (Results){{target, raw_clone(scattered(x)), raw_cast(x, DTYPE_F64), raw_neg(x),
                    raw_relu(x), raw_exp(x), raw_add_scalar(x, 0.75), raw_add_scalar(x, 0.1),
                    raw_mul_scalar(x, -3), raw_mul_scalar(x, 0.1)}};
}

Test(given_backends, fast_copies_and_unary_ops_agree) {
  check_agrees("fast", unary_trial, EXACT);
}

static Results binary_trial(Dice dice) {
  Shape shape = draw_any_shape(&dice);
  Tensor *a = draw_tensor(&dice, shape);
  for (int axis = 0; axis < shape.rank; axis++) {
    shape.dims[axis] = between(&dice, 0, 2) == 0 ? 1 : shape.dims[axis];
  }
  const Tensor *b = draw_tensor(&dice, shape);
  Tensor *target = draw_tensor(&dice, a->shape);
  CHECK_OK(raw_add_into(target, b));
  return (Results){{target, raw_add(a, b), raw_sub(b, a), raw_mul(a, b), raw_div(a, b),
                    raw_mask(a, b), raw_mask(b, a)}};
}

Test(given_backends, fast_binary_ops_agree) {
  check_agrees("fast", binary_trial, EXACT);
}

static Results reduce_trial(Dice dice) {
  const Tensor *x = draw_tensor(&dice, draw_any_shape(&dice));
  Results results = {{raw_sum(x, ALL_AXES, false)}};
  int count = 1;
  for (int axis = 0; axis < x->shape.rank; axis++) {
    results.items[count++] = raw_sum(x, axis, false);
    if (count_of(x) > 0) {
      results.items[count++] = raw_mean(x, axis, true);
      results.items[count++] = raw_max(x, axis, true);
    }
  }
  return results;
}

Test(given_backends, fast_reductions_agree) {
  check_agrees("fast", reduce_trial, ONE_ROUNDING);
}

static Results matmul_trial(Dice dice) {
  Shape sizes = draw_shape(&dice, SHAPE(20, 20, 70), SHAPE(19, 270, 300));
  Layout left = between(&dice, 0, LAYOUT_COUNT - 1);
  Layout right = between(&dice, 0, LAYOUT_COUNT - 1);
  const Tensor *a = make_operand(sizes.dims[0], sizes.dims[1], left, 1);
  const Tensor *b = make_operand(sizes.dims[1], sizes.dims[2], right, 2);
  return (Results){{raw_matmul(a, b), raw_matmul(view_transpose(b, 0, 1), view_transpose(a, 0, 1)),
                    raw_matmul(view_transpose(a, 0, 1), a),
                    raw_matmul(raw_cast(a, DTYPE_F64), raw_cast(b, DTYPE_F64))}};
}

Test(given_backends, fast_products_agree) {
  check_agrees("fast", matmul_trial, SUM_OF_FLOATS);
}

Test(given_backends, blas_products_agree) {
  if (blas_exports() == NULL) {
    cr_skip_test("%s", error_message());
  }
  check_agrees("blas", matmul_trial, SUM_OF_FLOATS);
}

Test(given_backends, a_missing_openblas_names_its_package) {
  setenv("FORGE_OPENBLAS", "./no-such-library.so", 1);
  CHECK_FAILS(blas_exports(), ERROR_IO, "no-such-library.so", "libopenblas0");
}

static Results batch_norm_trial(Dice dice) {
  Shape shape = draw_shape(&dice, SHAPE(9, 6, 21), SHAPE(30, 7, 400));
  shape.dims[0] += 3;
  shape.rank = dice.is_large ? 3 : (int)between(&dice, 2, 3);
  Shape channels = SHAPE(shape.dims[1]);
  Tensor *x = trainable(draw_tensor(&dice, shape));
  Tensor *weight = trainable(draw_tensor(&dice, channels));
  Tensor *bias = trainable(draw_tensor(&dice, channels));
  Tensor *mean = draw_tensor(&dice, channels);
  Tensor *variance = raw_add_scalar(draw_tensor(&dice, channels), 2);
  bool training = dice.is_large || between(&dice, 0, 3) > 0;
  Tensor *out = tensor_batch_norm(x, weight, bias, mean, variance, training);
  CHECK_OK(tensor_backward(out, draw_tensor(&dice, shape)));
  return (Results){{out, mean, variance, x->grad, weight->grad, bias->grad}};
}

Test(given_backends, fast_batch_norm_agrees) {
  check_agrees("fast", batch_norm_trial, SUM_OF_FLOATS);
}

static Results adam_trial(Dice dice) {
  Tensor *parameter = trainable(draw_tensor(&dice, draw_any_shape(&dice)));
  AdamOptions options = ADAM_DEFAULTS;
  options.learning_rate = 0.1;
  options.epsilon = 1e-3;
  options.weight_decay = 0.25 * (double)between(&dice, 0, 1);
  const Dict *parameters = DICT({"p", parameter});
  Optimizer *adam = (between(&dice, 0, 1) == 0 ? adam_new : adamw_new)(parameters, options);
  for (int step = 0; step < 3; step++) {
    CHECK_OK(tensor_backward(parameter, draw_tensor(&dice, parameter->shape)));
    CHECK_OK(optimizer_step(adam) && optimizer_zero_grad(adam));
  }
  return (Results){{parameter}};
}

Test(given_backends, fast_adam_agrees) {
  check_agrees("fast", adam_trial, default_tolerance(DTYPE_F32));
}

static Results columns_trial(Dice dice) {
  Tensor *x =
      trainable(draw_tensor(&dice, draw_shape(&dice, SHAPE(2, 3, 9, 9), SHAPE(4, 5, 19, 21))));
  int64_t padding = between(&dice, dice.is_large ? 1 : 0, 2);
  int64_t stride = dice.is_large || between(&dice, 0, 5) > 0 ? 1 : 2;
  int64_t side = 2 * padding + 1;
  Tensor *columns = tensor_im2col(x, (ConvWindow){side, side, stride, padding});
  CHECK_OK(columns);
  CHECK_OK(tensor_backward(columns, draw_tensor(&dice, columns->shape)));
  return (Results){{columns, x->grad}};
}

Test(given_backends, fast_im2col_and_col2im_agree) {
  check_agrees("fast", columns_trial, default_tolerance(DTYPE_F32));
}

/* ReLU makes ties, and the gradient shows who won them. */
static Results pool_trial(Dice dice) {
  Shape shape = draw_shape(&dice, SHAPE(2, 3, 7, 25), SHAPE(9, 10, 27, 28));
  shape.dims[2] += 2;
  shape.dims[3] += 2;
  Tensor *x = raw_relu(draw_tensor(&dice, shape));
  x = trainable(between(&dice, 0, 7) == 0 && !dice.is_large ? scattered(x) : shifted(x));
  int64_t size = dice.is_large || between(&dice, 0, 3) > 0 ? 2 : 3;
  Tensor *out = tensor_max_pool2d(x, size, 2);
  CHECK_OK(out);
  CHECK_OK(tensor_backward(out, draw_tensor(&dice, out->shape)));
  return (Results){{out, x->grad}};
}

Test(given_backends, fast_pooling_agrees) {
  check_agrees("fast", pool_trial, default_tolerance(DTYPE_F32));
}

Test(given_backends, the_first_nan_wins_a_fast_pool) {
  SCOPE;
  Tensor *x = F32(SHAPE(1, 1, 2, 8), NAN, 9, 1, NAN, 1, 2, -INFINITY, -INFINITY, /* second row: */
                  NAN, 3, NAN, 9, 3, NAN, -INFINITY, -INFINITY);
  Tensor *out = make_filled(DTYPE_F32, SHAPE(1, 1, 1, 4), 0);
  Tensor *winners = make_filled(DTYPE_I64, out->shape, -1);
  CHECK_TRUE(fast_max_pool(out, winners, x, (ConvWindow){2, 2, 2, 0}));
  CHECK_VALUES(winners, 0, 3, 13, 6);
  CHECK_TRUE(isnan(value_at(out, 0)) && isnan(value_at(out, 1)) && isnan(value_at(out, 2)));
}

/* A kernel that declined everything would pass all the tests of agreement. */
Test(given_backends, fast_kernels_take_what_training_meets) {
  SCOPE;
  Tensor *x = make_random(DTYPE_F32, SHAPE(2, 3, 14, 14), 1);
  Tensor *out = make_copy(x);
  CHECK_TRUE(fast_copy(out, view_transpose(x, 2, 3)));
  CHECK_TRUE(fast_unary(UNARY_RELU, out, x, 0));
  CHECK_TRUE(fast_binary(BINARY_MASK, out, x, x));
  CHECK_TRUE(fast_reduce(REDUCE_SUM, make_filled(DTYPE_F32, SHAPE(1, 3, 14, 14), 0), x, 0));
  AdamStep step = {.learning_rate = 1e-3, .beta1 = 0.9, .beta2 = 0.999, .epsilon = 1e-8, .step = 1};
  CHECK_TRUE(fast_adam(out, x, make_copy(x), raw_relu(x), &step));

  Tensor *columns = make_filled(DTYPE_F32, SHAPE(2, 27, 196), 0);
  CHECK_TRUE(fast_im2col(columns, x, (ConvWindow){3, 3, 1, 1}));
  CHECK_TRUE(fast_col2im(out, columns, (ConvWindow){3, 3, 1, 1}));
  Tensor *pooled = make_filled(DTYPE_F32, SHAPE(2, 3, 7, 7), 0);
  Tensor *winners = make_filled(DTYPE_I64, pooled->shape, 0);
  CHECK_TRUE(fast_max_pool(pooled, winners, x, (ConvWindow){2, 2, 2, 0}));
  CHECK_TRUE(fast_max_pool_backward(out, pooled, winners));

  Tensor *ones = make_filled(DTYPE_F32, SHAPE(27), 1);
  BatchNormOperands operands = {columns, ones, ones, make_copy(ones), make_copy(ones), true, 1e-5};
  CHECK_TRUE(fast_batch_norm(make_copy(columns), &operands));
  CHECK_TRUE(fast_batch_norm_backward(BATCH_NORM_X, make_copy(columns), columns, &operands));
}

/* The logits after two steps of Adam, and the first layer's weight. */
static Results train_twice(Module *model, Shape batch) {
  AdamOptions options = ADAM_DEFAULTS;
  /* Batch norm leaves the bias before it a gradient of rounding noise, which must stay small. */
  options.epsilon = 1e-2;
  Optimizer *adam = adam_new(module_parameters(model), options);
  Tensor *x = make_random(DTYPE_F32, batch, 1);
  Tensor *labels = I64(SHAPE(5), 0, 9, 2, 2, 7);
  for (int step = 0; step < 2; step++) {
    CHECK_OK(tensor_backward(tensor_cross_entropy(module_call(model, x), labels), NULL));
    CHECK_OK(optimizer_step(adam) && optimizer_zero_grad(adam));
  }
  return (Results){{module_call(model, x), module_parameter(module_child(model, "0"), "weight")}};
}

static void check_trains_unchanged(Trial trial) {
  SCOPE;
  Dice dice = {.random = random_seeded(8)};
  Results plain = trial(dice);
  for (CpuLevel level = CPU_PORTABLE; level <= CPU_AVX512; level++) {
    cpu_limit(level);
    check_results(run_under("fast", trial, dice, 1), plain, SUM_OF_FLOATS);
    CHECK_TRUE(memcmp(&kernels, &(Kernels){0}, sizeof kernels) == 0);
  }
}

static Results mlp_trial(Dice dice) {
  return train_twice(fashion_mlp(random_bits(&dice.random)), SHAPE(5, 28 * 28));
}

Test(given_backends, week_8s_network_trains_unchanged) {
  check_trains_unchanged(mlp_trial);
}

static Results convnet_trial(Dice dice) {
  return train_twice(fashion_convnet(random_bits(&dice.random)), SHAPE(5, 1, 28, 28));
}

Test(given_backends, week_12s_network_trains_unchanged) {
  check_trains_unchanged(convnet_trial);
}
