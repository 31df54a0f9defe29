/* Training and testing a classifier on Fashion-MNIST. It needs week 8.
 *
 * Every function exits with a message if a call fails. */
#pragma once

#include "fashion_dataset.h"
#include "forge/loader.h"
#include "forge/optimizer.h"

enum { TRAINING_BATCH_SIZE = 128 };

/* 784-256-BatchNorm-ReLU-10, for images of shape [784]. */
Module *fashion_mlp(uint64_t seed);

/* A run in progress. Its members belong to the scope in which it was started. */
typedef struct {
  Module *model;
  Optimizer *optimizer;
  Loader *loader;
  int64_t epochs_done;
  Tensor *losses; /* f64 [epochs, batches]: each step's loss */
} Training;

/* Prepares up to `epochs` epochs of Adam at 1e-3, in shuffled batches of TRAINING_BATCH_SIZE. */
Training training_start(Module *model, Dataset *dataset, int64_t epochs, uint64_t seed);

typedef struct {
  double mean_loss;
  double seconds;
} EpochResult;

/* Trains the next epoch, with a progress bar. */
EpochResult training_run_epoch(Training *training);

/* Draws the loss of the epochs so far as the picture `name`. */
void training_draw_losses(const Training *training, const char *name);

typedef struct {
  double accuracy;
  int64_t confusion[FASHION_CLASSES][FASHION_CLASSES]; /* [label][prediction] */
} Evaluation;

/* Classifies every item, and leaves the model in eval mode. */
Evaluation evaluate(Module *model, Dataset *dataset);
