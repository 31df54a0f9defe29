/* Week 5, sequential.c: modules in a row. Exercise "sequential".
 *
 * The layers of a Sequential are its children, in the order of its entries; entries of other kinds
 * do not count. So module_set_child(model, "1", other) swaps a layer. A module that is there twice
 * counts twice and runs twice.
 *
 * The functions that take a `sequential` fail with ERROR_TYPE if it is another type of module. */
#pragma once

#include "forge/module.h"

/* Module *model = SEQUENTIAL(linear_new(2, 8, true, &random), relu_new()); */
#define SEQUENTIAL(...)                                                                            \
  sequential_new((Module *[]){__VA_ARGS__},                                                        \
                 (int64_t)(sizeof((Module *[]){__VA_ARGS__}) / sizeof(Module *)))

/* A module of the type named "Sequential", whose children are `layers`, named "0", "1", and so on.
 * If `count` is 0, `layers` may be NULL.
 *
 * Calling it passes x through each layer in turn, and fails as the first layer that fails does.
 * Without layers, it returns x itself.
 *
 * Fails with ERROR_VALUE if `count` is negative, and like any other function if a layer is NULL.
 *
 * PyTorch: nn.Sequential(*layers) */
Module *sequential_new(Module *const layers[], int64_t count);

/* Adds a last layer. Its name is the number of layers before it or, if an entry has that name
 * already, the next number that is free.
 *
 * Also fails as module_set_child does.
 *
 * PyTorch: sequential.append(layer) */
bool sequential_append(Module *sequential, Module *layer);

/* The number of layers, or -1 on failure.
 *
 * PyTorch: len(sequential) */
int64_t sequential_length(const Module *sequential);

/* The layer at this position, borrowed. A negative index counts from the end.
 *
 * Also fails with ERROR_INDEX if `index` is out of range; the message has the index as passed.
 *
 * PyTorch: sequential[index] */
Module *sequential_at(const Module *sequential, int64_t index);
