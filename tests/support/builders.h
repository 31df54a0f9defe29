/* Tensors for tests, made and read without any code that students write.
 *
 * They belong to the current scope, like every other object. */
#pragma once

#include "forge/tensor.h"

/* A tensor as constant data, in row-major order. PyTorch's results in expected.inc are these. */
typedef struct {
  DType dtype;
  Shape shape;
  const double *values;
} Fixture;

/* Contiguous tensors: F64(SHAPE(2, 2), 1, 2, 3, 4). The number of values must fit the shape. */
#define F32(shape, ...) make_tensor(DTYPE_F32, (shape), VALUE_LIST(__VA_ARGS__))
#define F64(shape, ...) make_tensor(DTYPE_F64, (shape), VALUE_LIST(__VA_ARGS__))
#define I64(shape, ...) make_tensor(DTYPE_I64, (shape), VALUE_LIST(__VA_ARGS__))

/* Two arguments: an array of doubles, and its length. */
#define VALUE_LIST(...)                                                                            \
  (const double[]){__VA_ARGS__}, (int64_t)(sizeof((double[]){__VA_ARGS__}) / sizeof(double))

Tensor *make_tensor(DType dtype, Shape shape, const double values[], int64_t count);
Tensor *from_fixture(const Fixture *fixture);

/* Every element is `value`. */
Tensor *make_filled(DType dtype, Shape shape, double value);

/* 0, 1, 2, ... in row-major order. */
Tensor *make_range(DType dtype, Shape shape);

/* Uniform in [-1, 1); for i64, whole numbers between -100 and 100. */
Tensor *make_random(DType dtype, Shape shape, uint64_t seed);

/* A contiguous copy, on a storage of its own. */
Tensor *make_copy(const Tensor *tensor);

/* A copy that is as far from contiguous as can be: its axes are stored in reverse order, with gaps,
 * an offset and one negative stride. The gaps hold GAP_VALUE. */
Tensor *scattered(const Tensor *tensor);

/* A contiguous copy that starts some way into its storage, after elements that hold GAP_VALUE. */
Tensor *shifted(const Tensor *tensor);

enum { GAP_VALUE = -7777 };

/* Another tensor on the storage of `base`. The offset counts from the start of the storage. */
Tensor *make_view(const Tensor *base, Shape shape, const int64_t strides[], int64_t offset);

/* Sets requires_grad, and returns `tensor`. */
Tensor *trainable(Tensor *tensor);

/* The number of elements. */
int64_t count_of(const Tensor *tensor);

/* Element number `position`, counting in row-major order. These fail the test, rather than crash,
 * if the tensor is NULL or the element lies outside its storage. */
double value_at(const Tensor *tensor, int64_t position);
void set_value_at(Tensor *tensor, int64_t position, double value);
void *address_at(const Tensor *tensor, int64_t position);

/* Which element of the storage that is, without a check. */
int64_t storage_position(const Tensor *tensor, int64_t position);
