/* Reading IDX files, and the Fashion-MNIST pictures that come in them. Given. */
#pragma once

#include "forge/object.h"
#include "forge/shape.h"

enum { IDX_MAX_BYTES = 1 << 30 };

typedef struct {
  Object object;
  Shape shape;
  uint8_t *values; /* in row-major order */
} IdxArray;

/* Reads an IDX file of unsigned bytes, gzipped or not.
 *
 * Fails with ERROR_IO if the file cannot be read, is damaged, holds another type, or has more than
 * MAX_RANK axes or IDX_MAX_BYTES values; the message has the path and the cause. */
IdxArray *idx_read(const char *path);

enum { FASHION_SIDE = 28, FASHION_PIXELS = FASHION_SIDE * FASHION_SIDE, FASHION_CLASSES = 10 };

typedef enum { FASHION_TRAIN, FASHION_TEST } FashionSplit;

typedef struct {
  int64_t count;
  const uint8_t *pixels; /* [count, 28, 28]; 0 is the background */
  const uint8_t *labels; /* [count]; each is below FASHION_CLASSES */
} FashionSet;

/* Reads one split from the folder that the variable FORGE_DATA names, or else from
 * /usr/share/datasets/fashion-mnist. The arrays last until the current scope ends.
 *
 * Fails with ERROR_IO; if a file is missing, the message says how to get it. */
bool fashion_read(FashionSplit split, FashionSet *set);

/* "T-shirt/top", "Trouser", and so on. */
const char *fashion_class_name(int label);
