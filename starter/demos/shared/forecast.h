/* Forecasting the next timestep of a series with a small network. It needs week 9. */
#pragma once

#include "forge/source.h"

/* Mean squared errors over the standardised readings of the last quarter of the time range. */
typedef struct {
  double network;
  double baseline; /* of repeating the last known value */
} ForecastErrors;

/* Trains on the first three quarters of `source`, tests on the rest, and draws the first feature of
 * the first cell that exists as the picture `picture`. `present` is TableInfo's, and `feature_name`
 * labels the picture. Exits with a message if a call fails. */
ForecastErrors forecast(Source *source, const Tensor *present, const char *feature_name,
                        const char *picture);
