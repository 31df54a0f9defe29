/* Clipping gradients by their global norm. The contract is in forge/clip.h. */
#include "forge/clip.h"

#include <math.h>

#include "forge/iterator.h"

double clip_grad_norm(const Dict *parameters, double max_norm) {
  TODO();
}
