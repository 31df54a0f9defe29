/* Generated from PyTorch's results. Do not edit. */
#include <math.h>

#include "builders.h"

static const Fixture permuted = {DTYPE_F64, {3, {4, 2, 3}}, (const double[]){
    0.0, 4.0, 8.0, 12.0, 16.0, 20.0, 1.0, 5.0, 9.0, 13.0, 17.0, 21.0, 2.0, 6.0, 10.0, 14.0, 18.0,
    22.0, 3.0, 7.0, 11.0, 15.0, 19.0, 23.0
}};

static const Fixture chained = {DTYPE_F64, {2, {3, 2}}, (const double[]){
    10.0, 22.0, 6.0, 18.0, 2.0, 14.0
}};

static const Fixture expanded = {DTYPE_F64, {3, {2, 3, 4}}, (const double[]){
    0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 2.0, 2.0, 2.0, 2.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0,
    1.0, 2.0, 2.0, 2.0, 2.0
}};
