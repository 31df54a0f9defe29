/* Fashion-MNIST as a Dataset. It needs week 8. */
#pragma once

#include "forge/dataset.h"
#include "forge/idx.h"

/* A sample has "image", f32 of `image_shape` with the pixels divided by 255, and "label", an i64
 * scalar. The shape is any with FASHION_PIXELS elements, such as [784] or [1, 28, 28]. The pictures
 * stay bytes until they are asked for, which takes a quarter of the memory.
 *
 * The bytes last until the current scope ends, so do not use the dataset after that.
 * Exits with a message if the data cannot be read. */
Dataset *fashion_dataset(FashionSplit split, Shape image_shape);
