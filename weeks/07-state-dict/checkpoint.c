/* Decoding, saving and loading checkpoints. The contracts are in forge/checkpoint.h. */
#include <stdio.h>

#include "forge/checkpoint.h"
#include "forge/files.h"
#include "forge/safetensors.h"

StateDict *checkpoint_decode(const void *file, size_t size) {
  TODO();
}

bool checkpoint_save(const StateDict *state, const char *path) {
  TODO();
}

StateDict *checkpoint_load(const char *path) {
  TODO();
}
