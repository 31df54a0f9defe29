/* Making sense of the bytes of a safetensors file. Given.
 *
 * A file has three parts:
 *   8 bytes   N, as a little-endian u64
 *   N bytes   a JSON header, which may end in spaces:
 *             {"bias":{"dtype":"F32","shape":[2],"data_offsets":[0,8]}}
 *   the data  each tensor's elements, little-endian and in row-major order
 *
 * data_offsets is [begin, end), in bytes from the start of the data. The tensors cover the data
 * exactly: no hole, no overlap, nothing left over. The key "__metadata__" is not a tensor. */
#pragma once

#include "forge/dtype.h"
#include "forge/object.h"
#include "forge/shape.h"

enum {
  SAFETENSORS_LENGTH_BYTES = 8,
  SAFETENSORS_MAX_HEADER_BYTES = 8 << 20,
  SAFETENSORS_MAX_TENSORS = 10000,
};

typedef enum { STORED_F32, STORED_F64, STORED_I64, STORED_F16, STORED_BF16 } StoredType;

/* One tensor of a file. */
typedef struct {
  char *name;
  Shape shape;       /* one that shape_numel accepts */
  int64_t count;     /* the number of elements */
  DType dtype;       /* what safetensors_copy gives: F16 and BF16 are widened to f32 */
  StoredType stored; /* what the file holds */
  size_t offset;     /* of the first element, in bytes from the start of the FILE; not aligned */
  size_t bytes;      /* in the file */
} StoredTensor;

typedef struct {
  Object object;
  StoredTensor *tensors; /* in the order of their data; empty ones that tie, in the header's */
  int64_t count;
} SafetensorsHeader;

/* Checks the `size` bytes of a whole file, and lists its tensors. It reads only the header, needs
 * no alignment and keeps no pointer into `file`.
 *
 * Fails with ERROR_IO, and a message that names the cause, if the file is damaged, is past a limit
 * above, or has a tensor of another type, with more than MAX_RANK axes, or with a name that is not
 * UTF-8 or holds a control character. */
SafetensorsHeader *safetensors_parse(const void *file, size_t size);

/* The tensor of this name, borrowed. Fails with ERROR_KEY; the message has the name. */
const StoredTensor *safetensors_find(const SafetensorsHeader *header, const char *name);

/* Copies `count` elements of a tensor, from element `first` on, out of the file that was parsed
 * and into the array `out`, of tensor->dtype. Aborts if the tensor does not have them all. */
void safetensors_copy(void *out, const void *file, const StoredTensor *tensor, int64_t first,
                      int64_t count);

/* "F32", "F64" or "I64": how a header writes a dtype. */
const char *safetensors_dtype_name(DType dtype);
