/* Your own tests for week 7. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include <stdio.h>

#include "forge/buffers.h"
#include "forge/checkpoint.h"
#include "forge/files.h"
#include "networks.h"

Test(my_state_dict, a_module_without_entries_has_no_state) {
  SCOPE;
  CHECK_NAMES(module_state_dict(make_holder()), "");
}
