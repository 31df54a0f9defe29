/* Standardising each feature, and bridging absent readings. */
#include "scaling.h"

#include <math.h>

typedef struct {
  double mean;
  double spread;
} Scale;

/* Of the present ones among values[0], values[stride], and so on; by Welford's method. */
static Scale fit_scale(const float *values, const int64_t *present, int64_t count, int64_t stride) {
  double seen = 0;
  double mean = 0;
  double squares = 0;
  for (int64_t i = 0; i < count; i++) {
    if (present[i * stride]) {
      double difference = values[i * stride] - mean;
      seen++;
      mean += difference / seen;
      squares += difference * (values[i * stride] - mean);
    }
  }
  return (Scale){mean, squares > 0 ? sqrt(squares / seen) : 1};
}

Tensor *standardise_with_weights(const Tensor *series, const Tensor *present,
                                 int64_t training_steps) {
  Shape shape = series->shape;
  int64_t features = shape.dims[shape.rank - 1];
  int64_t slots = tensor_numel(series) / features;
  int64_t cells = slots / shape.dims[0];
  shape.dims[shape.rank - 1] = 2 * features;
  Tensor *result = tensor_zeros(shape, DTYPE_F32);
  for (int64_t feature = 0; feature < features; feature++) {
    const float *values = (const float *)tensor_data(series) + feature;
    const int64_t *is_present = (const int64_t *)tensor_data(present) + feature;
    Scale scale = fit_scale(values, is_present, training_steps * cells, features);
    for (int64_t slot = 0; slot < slots; slot++) {
      float *out = (float *)tensor_data(result) + slot * 2 * features + feature;
      if (is_present[slot * features]) {
        out[0] = (float)((values[slot * features] - scale.mean) / scale.spread);
        out[features] = 1;
      } else if (slot >= cells) {
        out[0] = out[-cells * 2 * features];
      }
    }
  }
  return result;
}
