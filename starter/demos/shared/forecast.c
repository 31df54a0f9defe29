/* Week 9's experiment: windows, a split in time, training, and a comparison with the baseline. */
#include "forecast.h"

#include <inttypes.h>

#include "demo.h"
#include "forge/lattice_dataset.h"
#include "forge/layers.h"
#include "forge/loader.h"
#include "forge/optimizer.h"
#include "forge/plot.h"
#include "forge/sequential.h"
#include "scaling.h"

enum { INPUT_STEPS = 7, HIDDEN_UNITS = 32, BATCH_SIZE = 32, TRAINING_STEPS = 1000, SEED = 9 };
enum { MIN_TIMESTEPS = 4 * (INPUT_STEPS + 1), MAX_OUTPUTS = 10000, PLOTTED_STEPS = 60 };
static const double WEIGHT_DECAY = 0.1;

/* A batch, with the cells and features of each timestep in one row. */
typedef struct {
  Tensor *input;  /* [n, INPUT_STEPS * outputs] */
  Tensor *last;   /* [n, outputs]: the end of the input */
  Tensor *target; /* [n, outputs] */
  Tensor *weight; /* [n, outputs]: 0 where the target is absent */
} Batch;

/* The values (half 0) or the weights (half 1) of what standardise_with_weights made. */
static Tensor *flat_half(const Tensor *steps, int half) {
  int64_t features = steps->shape.dims[steps->shape.rank - 1] / 2;
  const Tensor *part = view_slice(steps, -1, half * features, (half + 1) * features, 1);
  return must(raw_reshape(part, SHAPE(steps->shape.dims[0], -1)));
}

static Batch load_batch(Loader *loader, int64_t epoch, int64_t index) {
  const Sample *sample = loader_batch(loader, epoch, index);
  const Tensor *x = must(dict_get(sample, "x"));
  const Tensor *y = must(dict_get(sample, "y"));
  return (Batch){.input = flat_half(x, 0),
                 .last = flat_half(must(view_select(x, 1, -1)), 0),
                 .target = flat_half(y, 0),
                 .weight = flat_half(y, 1)};
}

static Tensor *weighted_squares(Tensor *prediction, Batch batch) {
  Tensor *error = tensor_mul(tensor_sub(prediction, batch.target), batch.weight);
  return must(tensor_mul(error, error));
}

static double total(const Tensor *x) {
  return tensor_item(must(raw_sum(x, ALL_AXES, false)));
}

static Module *train(Dataset *dataset, int64_t outputs) {
  Random random = random_seeded(SEED);
  Module *hidden = linear_new(INPUT_STEPS * outputs, HIDDEN_UNITS, true, &random);
  Module *model = SEQUENTIAL(hidden, relu_new(), linear_new(HIDDEN_UNITS, outputs, true, &random));
  AdamOptions adam = ADAM_DEFAULTS;
  adam.weight_decay = WEIGHT_DECAY;
  Optimizer *optimizer = must(adamw_new(module_parameters(model), adam));
  LoaderOptions options = {.batch_size = BATCH_SIZE, .shuffle = shuffle_uniform, .seed = SEED};
  Loader *loader = must(loader_new(dataset, options));
  int64_t batches = loader_length(loader);
  for (int64_t step = 0; step < TRAINING_STEPS; step++) {
    SCOPE;
    Batch batch = load_batch(loader, step / batches, step % batches);
    Tensor *squares = weighted_squares(module_call(model, batch.input), batch);
    must_succeed(tensor_backward(tensor_mean(squares, ALL_AXES, false), NULL) &&
                 optimizer_step(optimizer) && optimizer_zero_grad(optimizer));
  }
  return model;
}

static ForecastErrors test(Module *model, Dataset *dataset) {
  Loader *loader = must(loader_new(dataset, (LoaderOptions){.batch_size = BATCH_SIZE}));
  ForecastErrors sums = {0};
  double readings = 0;
  for (int64_t i = 0; i < loader_length(loader); i++) {
    SCOPE;
    Batch batch = load_batch(loader, 0, i);
    sums.network += total(weighted_squares(module_call(model, batch.input), batch));
    sums.baseline += total(weighted_squares(batch.last, batch));
    readings += total(batch.weight);
  }
  if (sums.baseline == 0) {
    error_set(ERROR_VALUE, "nothing to forecast: no reading changes in the last quarter");
    must_succeed(false);
  }
  return (ForecastErrors){sums.network / readings, sums.baseline / readings};
}

static int64_t first_cell(const Lattice *lattice) {
  const int64_t *mask = lattice->mask != NULL ? tensor_data(lattice->mask) : NULL;
  int64_t cell = 0;
  while (mask != NULL && mask[cell] == 0) {
    cell++;
  }
  return cell;
}

static const double *column(const Tensor *rows, int64_t index) {
  return tensor_data(must(raw_cast(view_select(rows, 1, index), DTYPE_F64)));
}

static void draw(Module *model, Dataset *dataset, int64_t output, Chart chart, const char *name) {
  Loader *loader = must(loader_new(dataset, (LoaderOptions){.batch_size = PLOTTED_STEPS}));
  Batch batch = load_batch(loader, 0, 0);
  int64_t count = batch.target->shape.dims[0];
  const Tensor *truth = raw_div(raw_mul(batch.target, batch.weight), batch.weight); /* or 0 / 0 */
  const Series series[] = {
      {.label = "reading", .y = column(truth, output), .count = count, .scatter = true},
      {.label = "network", .y = column(module_call(model, batch.input), output), .count = count},
      {.label = "last value", .y = column(batch.last, output), .count = count},
  };
  chart.series = series;
  chart.series_count = 3;
  must_succeed(plot_chart(announce_picture(name), chart));
}

static bool check_size(int64_t steps, int64_t outputs) {
  if (steps < MIN_TIMESTEPS) {
    error_set(ERROR_VALUE, "a forecast needs at least %d different times, but there are %" PRId64,
              MIN_TIMESTEPS, steps);
    return false;
  }
  if (outputs > MAX_OUTPUTS) {
    error_set(ERROR_VALUE, "cells times features is %" PRId64 ", past this demo's limit of %d",
              outputs, MAX_OUTPUTS);
    return false;
  }
  return true;
}

ForecastErrors forecast(Source *source, const Tensor *present, const char *feature_name,
                        const char *picture) {
  SCOPE;
  int64_t steps = source_length(source);
  int64_t outputs = tensor_numel(present) / steps;
  must_succeed(check_size(steps, outputs));
  int64_t cut = steps - steps / 4;
  Lattice *lattice = source_lattice(source);
  const Tensor *series = must(raw_contiguous(source_read(source, 0, steps)));
  Tensor *prepared = standardise_with_weights(series, must(raw_contiguous(present)), cut);
  Source *scaled = tensor_source_new(lattice, prepared);

  Windows *early = NULL;
  Windows *late = NULL;
  WindowOptions options = {.length = INPUT_STEPS, .horizon = 1, .stride = 1};
  must_succeed(windows_split(windows_slide(steps, options), cut, &early, &late));
  Module *model = train(must(lattice_dataset_new(scaled, early)), outputs);

  NO_GRAD;
  Dataset *held_out = must(lattice_dataset_new(scaled, late));
  ForecastErrors errors = test(model, held_out);
  Chart chart = {.title = "Forecasts one step ahead, standardised",
                 .x_label = "timesteps into the test range",
                 .y_label = feature_name};
  int64_t features = series->shape.dims[series->shape.rank - 1];
  draw(model, held_out, first_cell(lattice) * features, chart, picture);
  return errors;
}
