/* A source that can be watched, and checks on windows. For week 9 and later.
 * Including this header brings in samples.h too. */
#pragma once

#include "forge/source.h"
#include "forge/windows.h"
#include "samples.h"

/* A source that is a formula: see spy_steps. It fails the test if it is asked for a range that is
 * empty or that it does not have. */
typedef struct {
  Source source;
  Lattice *lattice;
  int64_t length;
  int64_t features;
  int64_t reads;
  int64_t last_start; /* of the latest read */
  int64_t failing;    /* reading this timestep fails with ERROR_IO and "unreadable"; -1 at first */
  Tensor *scratch;    /* if set, each read leaves a reference to it in the current scope */
  Tensor *reply;      /* if set, each read gives this, whatever was asked for */
} SpySource;

SpySource *spy_source(Lattice *lattice, int64_t length, int64_t features);

/* What reading [start, stop) should give. It is f32, and timestep t holds 1000 t, 1000 t + 1, and
 * so on. */
Tensor *spy_steps(const SpySource *spy, int64_t start, int64_t stop);

/* The names of a lattice's axes: lattice_new(NAMES("y", "x"), SHAPE(2, 3), NULL). */
#define NAMES(...) ((const char *const[]){__VA_ARGS__})

/* Two arguments, an array and its length: windows_new(WINDOW_LIST({0, 2, 2, 3}, {1, 3, 3, 4})). */
#define WINDOW_LIST(...)                                                                           \
  (const Window[]){__VA_ARGS__}, (int64_t)(sizeof((Window[]){__VA_ARGS__}) / sizeof(Window))

/* Exactly these windows, in this order; or none. */
#define CHECK_WINDOWS(got, ...) check_windows(CHECK_SITE(#got), (got), WINDOW_LIST(__VA_ARGS__))
#define CHECK_NO_WINDOWS(got) check_windows(CHECK_SITE(#got), (got), NULL, 0)

/* ---- What the macros call ---- */

void check_windows(CheckSite site, const Windows *got, const Window expected[], int64_t count);
