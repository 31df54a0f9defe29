/* Week 9, lattice_dataset.c: a source and some windows make a dataset. Exercise "lattice_dataset".
 *
 * It neither shuffles, batches nor normalises. The first two are the loader's job, and the third
 * depends on which part of the series is for training. */
#pragma once

#include "forge/dataset.h"
#include "forge/source.h"
#include "forge/windows.h"

/* A dataset that retains `source` and `windows`, and has an item for each window, in their order.
 * Nothing is read until an item is asked for. An item has exactly these tensors, in any order:
 *
 *   "x"       source_read(source, x0, x1)
 *   "y"       source_read(source, y0, y1), but only if y1 > y0; it is read after "x"
 *   "window"  x0, x1, y0 and y1, as i64 [4]
 *
 * An item fails as source_read does.
 *
 * Fails with ERROR_VALUE if
 *   there are no windows
 *   some have a y1 above the source's length; the message has how many, and that length */
Dataset *lattice_dataset_new(Source *source, Windows *windows);

/* The lattice of the dataset's source, borrowed. It never changes, so samples do not carry it.
 *
 * Fails with ERROR_TYPE if `dataset` is another type of dataset. */
Lattice *lattice_dataset_lattice(const Dataset *dataset);
