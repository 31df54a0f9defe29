/* Turning a state dict into the bytes of a safetensors file. The contract is in
 * forge/checkpoint.h. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "forge/checkpoint.h"
#include "forge/safetensors.h"

Storage *checkpoint_encode(const StateDict *state) {
  TODO();
}
