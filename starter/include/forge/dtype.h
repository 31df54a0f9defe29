/* Element types, and reading or writing an element of any type as a double. Given. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
  DTYPE_F32, /* float */
  DTYPE_F64, /* double */
  DTYPE_I64, /* int64_t, for indices and labels */
} DType;

/* "f32", "f64" or "i64". */
const char *dtype_name(DType dtype);

static inline size_t dtype_size(DType dtype) {
  return dtype == DTYPE_F32 ? sizeof(float) : sizeof(double);
}

static inline bool dtype_is_float(DType dtype) {
  return dtype != DTYPE_I64;
}

/* Rounds toward zero. Unlike a C cast it is defined for every value: those out of range become the
 * nearest int64_t, and NaN becomes 0. */
int64_t truncate_to_i64(double value);

/* data[index], for an array of `dtype`. A double holds integers exactly only up to 2^53. */
static inline double element_get(DType dtype, const void *data, int64_t index) {
  if (dtype == DTYPE_F32) {
    return ((const float *)data)[index];
  }
  if (dtype == DTYPE_F64) {
    return ((const double *)data)[index];
  }
  return (double)((const int64_t *)data)[index];
}

/* data[index] = value, for an array of `dtype`. */
static inline void element_set(DType dtype, void *data, int64_t index, double value) {
  if (dtype == DTYPE_F32) {
    ((float *)data)[index] = (float)value;
  } else if (dtype == DTYPE_F64) {
    ((double *)data)[index] = value;
  } else {
    ((int64_t *)data)[index] = truncate_to_i64(value);
  }
}
