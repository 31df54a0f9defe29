/* The network of week 12's demo. */
#include "convnet.h"

#include "demo.h"
#include "forge/conv.h"
#include "forge/idx.h"
#include "forge/layers.h"
#include "forge/sequential.h"

enum { FIRST_CHANNELS = 16, SECOND_CHANNELS = 32, LAST_SIDE = FASHION_SIDE / 2 / 2 };

/* A block halves the pictures' height and width. */
static void append_block(Module *model, int64_t in, int64_t out, Random *random) {
  ConvWindow window = {.height = 3, .width = 3, .stride = 1, .padding = 1};
  must_succeed(sequential_append(model, conv2d_new(in, out, window, true, random)) &&
               sequential_append(model, batch_norm2d_new(out)) &&
               sequential_append(model, relu_new()) &&
               sequential_append(model, max_pool2d_new(2, 2)));
}

Module *fashion_convnet(uint64_t seed) {
  Random random = random_seeded(seed);
  Module *model = must(sequential_new(NULL, 0));
  append_block(model, 1, FIRST_CHANNELS, &random);
  append_block(model, FIRST_CHANNELS, SECOND_CHANNELS, &random);
  int64_t features = (int64_t)SECOND_CHANNELS * LAST_SIDE * LAST_SIDE;
  must_succeed(sequential_append(model, flatten_new()) &&
               sequential_append(model, linear_new(features, FASHION_CLASSES, true, &random)));
  return model;
}
