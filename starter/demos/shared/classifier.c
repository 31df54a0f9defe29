/* Scoring and training a classifier. */
#include "classifier.h"

#include "demo.h"
#include "forge/autograd.h"

double share_correct(const Tensor *logits, const Tensor *labels) {
  SCOPE;
  const Tensor *guesses = must(raw_argmax(logits, 1, false));
  int64_t count = tensor_numel(guesses);
  int64_t correct = 0;
  for (int64_t i = 0; i < count; i++) {
    correct += tensor_get(guesses, &i) == tensor_get(labels, &i);
  }
  return (double)correct / (double)count;
}

void step_downhill(Tensor *parameter, double learning_rate) {
  SCOPE;
  must_succeed(raw_add_into(parameter, raw_mul_scalar(parameter->grad, -learning_rate)));
  tensor_zero_grad(parameter);
}
