/* The gradient checker. It calls tensor_backward, so it is for week 3 and later.
 * Including this header brings in check_tensor.h too. */
#pragma once

#include "check_tensor.h"
#include "forge/autograd.h"

/* Computes an f64 tensor of any shape from `inputs`. The same inputs must give the same result. */
typedef Tensor *(*TensorFunction)(Tensor *const inputs[], void *context);

/* Checks every element of the gradient of each input against finite differences, under a random
 * upstream gradient, with a relative tolerance of 1e-4 and an absolute one of 1e-6.
 *
 * The inputs are f64 leaves with any strides but 0, and they are used as they are: so they may be
 * parameters that `function` reaches through `context`. Keep their values at least 1e-4 away from a
 * kink. Each is made to require a gradient, and has none afterwards. Check the value separately.
 *
 *   CHECK_GRADIENTS(multiply, NULL, scattered(a), b); */
#define CHECK_GRADIENTS(function, context, ...)                                                    \
  check_gradients(CHECK_SITE(#function), (function), (context), (Tensor *[]){__VA_ARGS__},         \
                  (int)(sizeof((Tensor *[]){__VA_ARGS__}) / sizeof(Tensor *)))

void check_gradients(CheckSite site, TensorFunction function, void *context, Tensor *const inputs[],
                     int count);
