/* Clipping gradients by their global norm. The contract is in forge/clip.h. */
#include "forge/clip.h"

#include <math.h>

#include "forge/iterator.h"

static double sum_of_squares(const Tensor *tensor) {
  double sum = 0;
  Iterator it = ITERATOR(tensor);
  while (iterator_next(&it)) {
    for (int64_t i = 0; i < it.length; i++) {
      double value = run_get(it.runs[0], i);
      sum += value * value;
    }
  }
  return sum;
}

static void scale_in_place(Tensor *tensor, double factor) {
  Iterator it = ITERATOR(tensor);
  while (iterator_next(&it)) {
    for (int64_t i = 0; i < it.length; i++) {
      run_set(it.runs[0], i, factor * run_get(it.runs[0], i));
    }
  }
}

static double gradient_norm(const Dict *parameters) {
  double sum = 0;
  for (int64_t i = 0; i < parameters->count; i++) {
    const Tensor *parameter = parameters->items[i].value;
    if (parameter->grad != NULL) {
      sum += sum_of_squares(parameter->grad);
    }
  }
  return sqrt(sum);
}

static void scale_gradients(const Dict *parameters, double factor) {
  for (int64_t i = 0; i < parameters->count; i++) {
    const Tensor *parameter = parameters->items[i].value;
    if (parameter->grad != NULL) {
      scale_in_place(parameter->grad, factor);
    }
  }
}

double clip_grad_norm(const Dict *parameters, double max_norm) {
  if (parameters == NULL) {
    return -1;
  }
  if (isnan(max_norm) || max_norm < 0) {
    error_set(ERROR_VALUE, "max_norm must be 0 or more, got %g", max_norm);
    return -1;
  }
  double norm = gradient_norm(parameters);
  if (!isfinite(norm)) {
    error_set(ERROR_VALUE, "cannot clip gradients whose norm is %g", norm);
    return -1;
  }
  double factor = max_norm / (norm + CLIP_EPSILON);
  if (factor < 1) {
    scale_gradients(parameters, factor);
  }
  return norm;
}
