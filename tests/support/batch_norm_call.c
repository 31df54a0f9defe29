/* The five tensors of a call to tensor_batch_norm. */
#include "batch_norm_call.h"

BatchNormCall plain_call(Tensor *x) {
  Shape channels = SHAPE(x->shape.dims[1]);
  return (BatchNormCall){.x = x,
                         .weight = make_filled(x->dtype, channels, 1),
                         .bias = make_filled(x->dtype, channels, 0),
                         .mean = make_filled(x->dtype, channels, 0),
                         .var = make_filled(x->dtype, channels, 1)};
}

BatchNormCall example_call(const Example *example, const Fixture *mean, const Fixture *var) {
  return (BatchNormCall){.x = example_input(example, 0),
                         .weight = example_input(example, 1),
                         .bias = example_input(example, 2),
                         .mean = scattered(from_fixture(mean)),
                         .var = scattered(from_fixture(var))};
}

Tensor *run_call(BatchNormCall call, bool training) {
  return tensor_batch_norm(call.x, call.weight, call.bias, call.mean, call.var, training);
}
