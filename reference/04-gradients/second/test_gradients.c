/* Your own tests for week 4. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include <math.h>

#include "check_example.h"
#include "forge/loss.h"

Test(my_gradients, the_slope_of_exp_at_zero_is_one) {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(), 0));
  CHECK_VALUES(GRADIENT_OF(tensor_exp(x), NULL, x), 1);
}

Test(my_gradients, slopes_at_the_corners) {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(), 0));
  CHECK_VALUES(GRADIENT_OF(tensor_pow(x, 0), NULL, x), 0);
  CHECK_VALUES(GRADIENT_OF(tensor_pow(x, 1), NULL, x), 1);
  CHECK_VALUES(GRADIENT_OF(tensor_pow(x, 1.5), NULL, x), 0);
  CHECK_VALUES(GRADIENT_OF(tensor_relu(x), F64(SHAPE(), INFINITY), x), 0);
  Tensor *far = trainable(F32(SHAPE(2), 1000, -1000));
  CHECK_VALUES(GRADIENT_OF(tensor_tanh(far), F32(SHAPE(2), 1, 1), far), 0, 0);
  CHECK_VALUES(GRADIENT_OF(tensor_sigmoid(far), F32(SHAPE(2), 1, 1), far), 0, 0);
}

static Tensor *many_views(Tensor *const inputs[], void *context) {
  Tensor *y = tensor_unsqueeze(tensor_permute(inputs[0], (int[]){-1, 0, -2}), -1);
  y = tensor_select(tensor_slice(y, 0, -3, 99, 2), -2, -1);
  return tensor_stack((Tensor *[]){y, tensor_flip(y, -2), y}, 3, -2);
}

Test(my_gradients, views_take_negative_axes) {
  SCOPE;
  CHECK_GRADIENTS(many_views, NULL, scattered(make_random(DTYPE_F64, SHAPE(2, 3, 4), 1)));
}

typedef struct {
  int axis;
  bool keepdim;
} Reduction;

static Tensor *mean_plus_max(Tensor *const inputs[], void *context) {
  const Reduction *how = context;
  return tensor_add(tensor_mean(inputs[0], how->axis, how->keepdim),
                    tensor_max(inputs[0], how->axis, how->keepdim));
}

Test(my_gradients, reductions_along_every_axis) {
  SCOPE;
  int axes[] = {0, 1, -1, ALL_AXES};
  for (int i = 0; i < 8; i++) {
    Reduction how = {axes[i / 2], i % 2};
    CHECK_GRADIENTS(mean_plus_max, &how, scattered(make_random(DTYPE_F64, SHAPE(2, 3, 4), 2)));
  }
}

Test(my_gradients, empty_inputs_get_empty_gradients) {
  SCOPE;
  Tensor *x = trainable(make_range(DTYPE_F32, SHAPE(0, 3)));
  Tensor *outputs[] = {tensor_max(x, 1, true), tensor_mean(x, 0, false),
                       tensor_reshape(x, SHAPE(3, 0)), tensor_log_softmax(x, 1),
                       tensor_gather_rows(x, make_range(DTYPE_I64, SHAPE(0)))};
  for (int i = 0; i < 5; i++) {
    CHECK_SHAPE(GRADIENT_OF(tensor_sum(outputs[i], ALL_AXES, false), NULL, x), SHAPE(0, 3));
  }
}

Test(my_gradients, cross_entropy_is_accurate_far_out) {
  SCOPE;
  Tensor *x = trainable(F32(SHAPE(2, 2), 1000, -1000, 1000, -1000));
  Tensor *loss = tensor_cross_entropy(x, scattered(I64(SHAPE(2), 1, 0)));
  CHECK_VALUES(loss, 1000);
  CHECK_VALUES(GRADIENT_OF(loss, NULL, x), 0.5, -0.5, 0, 0);
}

Test(my_gradients, losses_refuse_bad_arguments) {
  SCOPE;
  Tensor *x = make_range(DTYPE_F64, SHAPE(2, 3));
  Tensor *empty = make_range(DTYPE_F64, SHAPE(2, 0));
  Tensor *labels = I64(SHAPE(2), 0, 1);
  CHECK_FAILS(tensor_log_softmax(labels, 0), ERROR_TYPE);
  CHECK_FAILS(tensor_log_softmax(x, 2), ERROR_INDEX);
  CHECK_FAILS(tensor_log_softmax(empty, 1), ERROR_VALUE);
  CHECK_FAILS(tensor_cross_entropy(x, F64(SHAPE(2), 0, 1)), ERROR_TYPE);
  CHECK_FAILS(tensor_cross_entropy(x, I64(SHAPE(1), 0)), ERROR_VALUE, "[2, 3]", "[1]");
  CHECK_FAILS(tensor_cross_entropy(F64(SHAPE(2), 0, 1), labels), ERROR_VALUE, "[2]");
  CHECK_FAILS(tensor_cross_entropy(empty, labels), ERROR_VALUE, "[2, 0]", "[2]");
  CHECK_FAILS(tensor_cross_entropy(x, I64(SHAPE(2), 0, -4)), ERROR_INDEX, "-4");
  CHECK_FAILS(tensor_mse(x, make_range(DTYPE_F32, SHAPE(2, 3))), ERROR_TYPE);
  CHECK_FAILS(tensor_mse(x, F64(SHAPE(3), 1, 2, 3)), ERROR_VALUE, "[2, 3]", "[3]");
}

Test(my_gradients, null_is_passed_on) {
  SCOPE;
  CHECK_PASSES_ERROR_ON(tensor_exp(NULL));
  CHECK_PASSES_ERROR_ON(tensor_permute(NULL, (int[]){0}));
  CHECK_PASSES_ERROR_ON(tensor_max(NULL, -1, false));
  CHECK_PASSES_ERROR_ON(tensor_cross_entropy(NULL, I64(SHAPE(1), 0)));
  CHECK_PASSES_ERROR_ON(tensor_cross_entropy(F64(SHAPE(1, 1), 0), NULL));
}
