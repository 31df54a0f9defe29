/* Exercise "storage": storage_new, shape_numel and shape_strides. */
#include <string.h>

#include "check.h"
#include "forge/storage.h"

Test(storage, has_room_for_its_bytes,
     .description = "Are both members set, and is the block as large as asked?") {
  SCOPE;
  Storage *storage = storage_new(24);
  CHECK_OK(storage);
  CHECK_INT(storage->bytes, 24);
  CHECK_OK(storage->data);
  memset(storage->data, 0x5a, 24);
}

Test(storage, belongs_to_the_scope,
     .description = "object_new already hands the scope a reference. Did you add another?") {
  SCOPE;
  Storage *storage;
  {
    SCOPE;
    storage = object_retain(storage_new(8));
  }
  CHECK_REFS(storage, 1);
  object_release(storage);
}

Test(storage, counts_elements, .description = "What is the product of no sizes at all?") {
  SCOPE;
  CHECK_INT(shape_numel(SHAPE(2, 3, 4)), 24);
  CHECK_INT(shape_numel(SHAPE()), 1);
  CHECK_INT(shape_numel(SHAPE(3, 0)), 0);
}

Test(storage, refuses_bad_shapes,
     .description = "Can you tell that a product will overflow before you compute it?") {
  SCOPE;
  CHECK_INT(shape_numel(SHAPE(2, 3)), 6);
  CHECK_FAILS(shape_numel(SHAPE(2, -3)) != -1, ERROR_VALUE, "[2, -3]");
  CHECK_FAILS(shape_numel(SHAPE(1LL << 32, 1LL << 32)) != -1, ERROR_VALUE,
              "[4294967296, 4294967296]");
}

Test(storage, packs_rows_first,
     .description = "How many elements does one step along each axis skip?") {
  SCOPE;
  int64_t strides[3] = {0};
  shape_strides(SHAPE(2, 3, 4), strides);
  CHECK_INT(strides[0], 12);
  CHECK_INT(strides[1], 4);
  CHECK_INT(strides[2], 1);
}
