/* Week 8, dataset.c: a dataset is anything that has a length and can give item number i.
 *
 * A new type of dataset is a struct that begins with a Dataset, and two functions:
 *
 *   static const DatasetType PHOTOS = {.length = photos_length, .item = photos_item};
 *
 *   Photos *photos = object_new(sizeof *photos, photos_destroy);
 *   photos->dataset.type = &PHOTOS;
 *   return &photos->dataset; */
#pragma once

#include "forge/dict.h"
#include "forge/ops.h"

/* A Dict whose values are all tensors, such as "image" and "label". A batch is one too. */
typedef Dict Sample;

typedef struct Dataset Dataset;

typedef struct {
  int64_t (*length)(const Dataset *self);        /* 0 or more, and always the same */
  Sample *(*item)(Dataset *self, int64_t index); /* or NULL, with an error set */
} DatasetType;

struct Dataset {
  Object object;
  const DatasetType *type; /* not copied: it must outlive the dataset */
};

/* ---- Exercise "dataset" ---- */

/* The number of items. Fails, returning -1, only if `dataset` is NULL.
 *
 * PyTorch: len(dataset) */
int64_t dataset_length(const Dataset *dataset);

/* Runs the type's `item` in a scope of its own: of what it creates, only the sample is handed on
 * to the caller's scope. `item` never sees an index that is out of range.
 *
 * Fails with
 *   ERROR_INDEX  unless 0 <= index < length; the message has both numbers
 *   the error of `item`, if it returns NULL
 *
 * PyTorch: dataset[index] */
Sample *dataset_item(Dataset *dataset, int64_t index);

/* A dataset over a dict of tensors, of any dtypes and strides, whose first axes have one size. Item
 * i is a new dict that has, under each name and in the same order, a VIEW of row i of that tensor.
 * The dataset retains the tensors; later changes to the dict make no difference.
 *
 * Fails with ERROR_VALUE if
 *   `tensors` is empty
 *   a tensor is a scalar; the message has its name
 *   two first axes differ; the message has both names and both shapes
 *
 * PyTorch: utils.data.StackDataset(**tensors) */
Dataset *tensor_dataset_new(const Dict *tensors);

/* ---- Exercise "collate" ---- */

/* Joins `count` samples into a batch. Under each name of the first sample, and in its order, the
 * batch has a new contiguous tensor [count, ...] whose row i is that tensor of samples[i]. The
 * other samples may have the names in another order.
 *
 * Fails with
 *   ERROR_VALUE  if `count` is below 1
 *   ERROR_KEY    if a name is in one sample and not in another; the message has such a name
 *   ERROR_VALUE  if the batch is ragged: shapes differ; the message has the name and both shapes
 *   ERROR_TYPE   if dtypes differ; the message has the name
 *   ERROR_VALUE  if a tensor already has MAX_RANK axes
 *
 * PyTorch: utils.data.default_collate(samples) */
Sample *collate(Sample *const samples[], int64_t count);
