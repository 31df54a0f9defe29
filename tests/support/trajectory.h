/* Gradients by hand, and a whole network to train beside PyTorch. For week 8 and later.
 * Including this header brings in samples.h too. */
#pragma once

#include "forge/optimizer.h"
#include "samples.h"

/* Makes `parameter` trainable, gives it this gradient in place of any other, and returns it. */
Tensor *with_grad(Tensor *parameter, Tensor *grad);

/* Linear(3, 4, no bias), BatchNorm1d(4), ReLU, Linear(4, 3), with weights drawn from `seed`. */
Module *small_network(DType dtype, uint64_t seed);

/* The cross-entropy of one batch. It leaves the model with that batch's gradients alone. */
double backward_on_batch(Module *model, Tensor *x, const Tensor *labels);

/* The bytes of a safetensors file, as expected.inc holds them. */
typedef struct {
  const unsigned char *bytes;
  size_t size;
} SavedTensors;

#define SAVED(array) ((SavedTensors){(array), sizeof(array)})

/* An f64 small_network with this state. */
Module *network_from(SavedTensors state);

/* Takes 20 steps, on the batches data["x"][i % 2] and data["labels"][i % 2]. Checks each step's
 * loss against expected["losses"], and the model's final state against the rest of `expected`. */
#define CHECK_TRAJECTORY(optimizer, model, data, expected)                                         \
  check_trajectory(CHECK_SITE(#optimizer), (optimizer), (model), (data), (expected))

void check_trajectory(CheckSite site, Optimizer *optimizer, Module *model, SavedTensors data,
                      SavedTensors expected);
