/* Clipping gradients by their global norm. The contract is in forge/clip.h. */
#include "forge/clip.h"

#include <math.h>

#include "forge/iterator.h"

// @solution
static double sum_of_squares(const Tensor *grad) {
  double sum = 0;
  Iterator it = ITERATOR(grad);
  while (iterator_next(&it)) {
    for (int64_t i = 0; i < it.length; i++) {
      double value = run_get(it.runs[0], i);
      sum += value * value;
    }
  }
  return sum;
}

// @solution
static void scale(Tensor *grad, double factor) {
  Iterator it = ITERATOR(grad);
  while (iterator_next(&it)) {
    for (int64_t i = 0; i < it.length; i++) {
      run_set(it.runs[0], i, run_get(it.runs[0], i) * factor);
    }
  }
}

// @exercise
double clip_grad_norm(const Dict *parameters, double max_norm) {
  if (parameters == NULL) {
    return -1;
  }
  if (isnan(max_norm) || max_norm < 0) {
    error_set(ERROR_VALUE, "max_norm must be 0 or more, got %g", max_norm);
    return -1;
  }
  double sum = 0;
  for (int64_t i = 0; i < parameters->count; i++) {
    const Tensor *parameter = parameters->items[i].value;
    sum += parameter->grad != NULL ? sum_of_squares(parameter->grad) : 0;
  }
  double norm = sqrt(sum);
  if (!isfinite(norm)) {
    error_set(ERROR_VALUE, "cannot clip gradients whose norm is %g", norm);
    return -1;
  }
  double factor = max_norm / (norm + CLIP_EPSILON);
  for (int64_t i = 0; factor < 1 && i < parameters->count; i++) {
    Tensor *parameter = parameters->items[i].value;
    if (parameter->grad != NULL) {
      scale(parameter->grad, factor);
    }
  }
  return norm;
}
