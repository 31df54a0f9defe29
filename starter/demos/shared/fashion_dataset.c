/* Fashion-MNIST behind the dataset interface. */
#include "fashion_dataset.h"

#include "demo.h"

typedef struct {
  Dataset dataset;
  Shape image_shape;
  FashionSet set;
} Fashion;

static int64_t fashion_length(const Dataset *self) {
  return ((const Fashion *)self)->set.count;
}

static void scale_pixels(float *restrict out, const uint8_t *restrict pixels) {
  for (int i = 0; i < FASHION_PIXELS; i++) {
    out[i] = (float)pixels[i] / 255;
  }
}

static Sample *fashion_item(Dataset *self, int64_t index) {
  const Fashion *fashion = (Fashion *)self;
  Tensor *image = must(tensor_empty(fashion->image_shape, DTYPE_F32));
  scale_pixels(tensor_data(image), fashion->set.pixels + index * FASHION_PIXELS);
  Tensor *label = must(tensor_empty(SHAPE(), DTYPE_I64));
  *(int64_t *)tensor_data(label) = fashion->set.labels[index];
  Sample *sample = dict_new();
  return dict_set(sample, "image", image) && dict_set(sample, "label", label) ? sample : NULL;
}

Dataset *fashion_dataset(FashionSplit split, Shape image_shape) {
  static const DatasetType type = {.length = fashion_length, .item = fashion_item};
  if (shape_numel(image_shape) != FASHION_PIXELS) {
    panic("a picture does not have the shape %s", shape_text(image_shape).text);
  }
  Fashion *fashion = object_new(sizeof *fashion, NULL);
  fashion->dataset.type = &type;
  fashion->image_shape = image_shape;
  must_succeed(fashion_read(split, &fashion->set));
  return &fashion->dataset;
}
