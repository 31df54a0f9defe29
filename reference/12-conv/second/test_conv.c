/* Your own tests for week 12. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include <math.h>

#include "check_conv.h"
#include "check_gradient.h"

Test(my_conv, a_window_of_one_pixel_stops_everywhere) {
  CHECK_POSITIONS(SHAPE(1, 1, 2, 3), WINDOW(1, 1, 1, 0), "[1, 1, 2, 3]");
}

Test(my_conv, bad_windows_and_pictures_are_refused) {
  Shape pictures = SHAPE(1, 1, 2, 3), result = SHAPE(7);
  CHECK_FAILS(conv_positions(pictures, WINDOW(1, 0, 1, 0), &result), ERROR_VALUE);
  CHECK_FAILS(conv_positions(pictures, WINDOW(1, 1, 1, -1), &result), ERROR_VALUE);
  CHECK_FAILS(conv_positions(pictures, WINDOW(3, 1, 2, 0), &result), ERROR_VALUE, "[1, 1, 2, 3]");
  CHECK_FAILS(conv_positions(SHAPE(2, 3), WINDOW(1, 1, 1, 0), &result), ERROR_VALUE, "[2, 3]");
  CHECK_FAILS(conv_positions(SHAPE(1, 0, 2, 3), WINDOW(1, 1, 1, 0), &result), ERROR_VALUE);
  CHECK_TRUE(shape_equal(result, SHAPE(7)));
}

Test(my_conv, im2col_pads_with_zeros) {
  SCOPE;
  Tensor *x = scattered(F32(SHAPE(1, 1, 1, 2), 5, 7));
  CHECK_VALUES(raw_im2col(x, WINDOW(2, 3, 2, 1)), 0, 0, 0, 0, 5, 7);
  CHECK_FAILS(raw_im2col(x, WINDOW(1, 1, 1, INT64_C(1) << 40)), ERROR_VALUE);
  CHECK_FAILS(raw_im2col(I64(SHAPE(1, 1, 1, 1), 1), WINDOW(1, 1, 1, 0)), ERROR_TYPE);
  CHECK_PASSES_ERROR_ON(tensor_im2col(NULL, WINDOW(1, 1, 1, 0)));
}

Test(my_conv, col2im_adds_overlaps) {
  SCOPE;
  Tensor *columns = scattered(F64(SHAPE(1, 2, 2), 1, 2, 10, 20));
  CHECK_VALUES(raw_col2im(columns, SHAPE(1, 1, 1, 3), WINDOW(1, 2, 1, 0)), 1, 12, 20);
  CHECK_FAILS(raw_col2im(columns, SHAPE(1, 1, 1, 4), WINDOW(1, 2, 1, 0)), ERROR_VALUE, "[1, 2, 2]",
              "[1, 1, 1, 4]");
  CHECK_FAILS(raw_col2im(columns, SHAPE(-1, 1, 1, 3), WINDOW(1, 2, 1, 0)), ERROR_VALUE);
}

static Tensor *convolve(Tensor *const inputs[], void *context) {
  return tensor_conv2d(inputs[0], inputs[1], inputs[2], 2, 1);
}

Test(my_conv, all_three_operands_get_gradients) {
  SCOPE;
  CHECK_GRADIENTS(convolve, NULL, scattered(make_random(DTYPE_F64, SHAPE(2, 2, 3, 4), 1)),
                  scattered(make_random(DTYPE_F64, SHAPE(3, 2, 2, 3), 2)),
                  scattered(make_random(DTYPE_F64, SHAPE(3), 3)));
}

Test(my_conv, the_bias_must_suit_the_weight) {
  SCOPE;
  Tensor *x = F32(SHAPE(1, 1, 1, 1), 1);
  CHECK_FAILS(tensor_conv2d(x, x, F32(SHAPE(2), 1, 2), 1, 0), ERROR_VALUE, "[2]");
  CHECK_FAILS(tensor_conv2d(x, x, F64(SHAPE(1), 1), 1, 0), ERROR_TYPE);
  CHECK_FAILS(tensor_conv2d(x, x, NULL, 0, 0), ERROR_VALUE);
}

Test(my_conv, a_batch_may_be_empty) {
  SCOPE;
  Random random = random_seeded(1);
  Module *conv = conv2d_new(2, 3, WINDOW(2, 3, 1, 1), true, &random);
  Tensor *x = trainable(make_range(DTYPE_F32, SHAPE(0, 2, 3, 6)));
  Tensor *y = tensor_max_pool2d(module_call(conv, x), 2, 2);
  CHECK_SHAPE(y, SHAPE(0, 3, 2, 3));
  CHECK_OK(tensor_backward(tensor_sum(y, ALL_AXES, false), NULL));
  CHECK_VALUES(HELD(conv, "bias")->grad, 0, 0, 0);
}

static Tensor *pool_with_overlap(Tensor *const inputs[], void *context) {
  return tensor_max_pool2d(inputs[0], 2, 1);
}

Test(my_conv, overlapping_pools_add_their_gradients) {
  SCOPE;
  CHECK_GRADIENTS(pool_with_overlap, NULL, scattered(make_random(DTYPE_F64, SHAPE(2, 2, 3, 4), 1)));
}

Test(my_conv, the_first_nan_wins_a_pool) {
  SCOPE;
  Tensor *x = trainable(F32(SHAPE(1, 1, 2, 2), 1, NAN, NAN, INFINITY));
  Tensor *y = module_call(max_pool2d_new(2, 2), x);
  CHECK_TRUE(isnan(value_at(y, 0)));
  CHECK_OK(tensor_backward(y, NULL));
  CHECK_VALUES(x->grad, 0, 1, 0, 0);
}

Test(my_conv, batch_norm_names_the_callers_shape) {
  SCOPE;
  Module *layer = batch_norm2d_new(2);
  CHECK_FAILS(module_call(layer, make_range(DTYPE_F32, SHAPE(1, 3, 2, 4))), ERROR_VALUE,
              "[1, 3, 2, 4]");
  CHECK_FAILS(module_call(layer, make_range(DTYPE_F32, SHAPE(4, 2))), ERROR_VALUE, "[4, 2]");
  CHECK_VALUES(HELD(layer, "num_batches_tracked"), 0);
}

Test(my_conv, layers_refuse_bad_settings) {
  SCOPE;
  Random random = random_seeded(1);
  CHECK_FAILS(conv2d_new(0, 1, WINDOW(1, 1, 1, 0), true, &random), ERROR_VALUE);
  CHECK_FAILS(conv2d_new(INT64_MAX, 2, WINDOW(1, 1, 1, 0), true, &random), ERROR_VALUE);
  CHECK_FAILS(max_pool2d_new(2, 0), ERROR_VALUE);
  CHECK_FAILS(residual_block_new(1, 1, 0, &random), ERROR_VALUE);
}

Test(my_conv, a_block_fails_as_its_children_do) {
  SCOPE;
  Random random = random_seeded(1);
  Module *block = residual_block_new(1, 2, 1, &random);
  Tensor *x = make_random(DTYPE_F32, SHAPE(1, 1, 2, 3), 1);
  CHECK_SHAPE(module_call(block, x), SHAPE(1, 2, 2, 3));
  CHECK_FAILS(module_call(block, make_range(DTYPE_F32, SHAPE(1, 3, 2, 2))), ERROR_VALUE);
  CHECK_OK(module_remove(block, "bn2"));
  CHECK_FAILS(module_call(block, x), ERROR_KEY, "bn2");
}
