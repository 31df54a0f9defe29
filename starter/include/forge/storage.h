/* Week 1, storage.c: the block of memory behind one or more tensors. Exercise "storage". */
#pragma once

#include "forge/object.h"
#include "forge/shape.h"

typedef struct {
  Object object;
  void *data; /* owned, and never NULL */
  size_t bytes;
} Storage;

/* A new storage of `bytes` bytes, which may be 0. The bytes need not be initialised. They are
 * freed when the storage is destroyed.
 *
 * PyTorch: torch.UntypedStorage(bytes) */
Storage *storage_new(size_t bytes);

/* Few enough that a tensor's size in bytes fits an int64_t, whatever its dtype. */
#define MAX_ELEMENTS (INT64_MAX / 8)

/* The number of elements in a tensor of this shape: 1 for a scalar, 0 if any size is 0.
 *
 * Fails, returning -1, with ERROR_VALUE if
 *   the rank is not between 0 and MAX_RANK
 *   a size is negative; the message has the shape
 *   the product of the sizes other than 0 is above MAX_ELEMENTS; the message has the shape
 *
 * PyTorch: torch.Size.numel() */
int64_t shape_numel(Shape shape);

/* Writes the shape.rank strides that pack a valid shape in row-major order, the last axis varying
 * fastest: [2, 3, 4] gives [12, 4, 1]. For a shape without elements, any strides will do. */
void shape_strides(Shape shape, int64_t strides[]);
