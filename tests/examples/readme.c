#include <stdio.h>

#include "forge/layers.h"
#include "forge/loss.h"
#include "forge/sequential.h"

/* A new type of module is a forward function and a name. */
static Tensor *residual_forward(Module *self, Tensor *x) {
  return tensor_add(x, tensor_tanh(module_call(module_child(self, "fc"), x)));
}
static const ModuleType RESIDUAL = {.name = "Residual", .forward = residual_forward};

static Module *residual_new(Module *fc) {
  Module *self = module_new(&RESIDUAL);
  return module_set_child(self, "fc", fc) ? self : NULL;
}

int main(void) {
  SCOPE; /* owns everything below, so nothing is released by hand */
  Random random = random_seeded(1);
  Module *first = linear_new(4, 4, true, &random);
  Module *last = linear_new(4, 4, true, &random);
  module_set_parameter(last, "weight", module_parameter(first, "weight")); /* tied */
  Module *model = SEQUENTIAL(residual_new(first), relu_new(), last);

  Tensor *x = tensor_normal(SHAPE(16, 4), DTYPE_F32, 0, 1, &random);
  Tensor *before = tensor_mse(module_call(model, x), x);
  if (!tensor_backward(before, NULL)) { /* one check covers every call above */
    puts(error_message());
    return 1;
  }
  Dict *parameters = module_parameters(model); /* 0.fc.weight, 0.fc.bias, 2.bias */
  for (int64_t i = 0; i < parameters->count; i++) {
    Tensor *parameter = parameters->items[i].value;
    raw_add_into(parameter, raw_mul_scalar(parameter->grad, -0.1));
  }
  Tensor *after = tensor_mse(module_call(model, x), x);
  printf("loss %.3f -> %.3f\n", tensor_item(before), tensor_item(after));
  return tensor_item(after) < tensor_item(before) ? 0 : 1;
}
