/* The convolutional network for Fashion-MNIST. It needs week 12. */
#pragma once

#include "forge/module.h"

/* For pictures [n, 1, 28, 28]: twice Conv2d(3 x 3, padding 1)-BatchNorm2d-ReLU-MaxPool2d(2), with 16
 * and then 32 channels, and then Flatten and Linear, all in one Sequential.
 *
 * Exits with a message if a call fails. */
Module *fashion_convnet(uint64_t seed);
