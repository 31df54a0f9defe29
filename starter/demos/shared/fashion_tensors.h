/* Fashion-MNIST as tensors. It needs week 1. */
#pragma once

#include "forge/idx.h"
#include "forge/tensor.h"

typedef struct {
  Tensor *images; /* f32 [count, 28, 28], the pixels divided by 255 */
  Tensor *labels; /* i64 [count] */
} FashionTensors;

/* Both tensors belong to the current scope. Exits with a message if the data cannot be read. */
FashionTensors load_fashion(FashionSplit split);
