/* Fashion-MNIST as tensors. */
#include "fashion_tensors.h"

#include "demo.h"

FashionTensors load_fashion(FashionSplit split) {
  SCOPE;
  FashionSet set = {0};
  must_succeed(fashion_read(split, &set));
  Tensor *images = must(tensor_empty(SHAPE(set.count, FASHION_SIDE, FASHION_SIDE), DTYPE_F32));
  Tensor *labels = must(tensor_empty(SHAPE(set.count), DTYPE_I64));
  float *pixels = tensor_data(images);
  for (int64_t i = 0; i < set.count * FASHION_PIXELS; i++) {
    pixels[i] = (float)set.pixels[i] / 255;
  }
  int64_t *classes = tensor_data(labels);
  for (int64_t i = 0; i < set.count; i++) {
    classes[i] = set.labels[i];
  }
  return (FashionTensors){.images = scope_export(images), .labels = scope_export(labels)};
}
