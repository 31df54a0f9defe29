/* Your own tests for week 6. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include "check_module.h"
#include "forge/batch_norm.h"
#include "forge/buffers.h"
#include "forge/dropout.h"
#include "forge/modes.h"

Test(my_buffers, a_buffer_can_be_read_back) {
  SCOPE;
  Module *module = make_holder();
  CHECK_OK(module_register_buffer(module, "count", I64(SHAPE(), 3), true));
  CHECK_VALUES(module_buffer(module, "count"), 3);
}
