/* Your own tests for week 5. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include "check_module.h"
#include "forge/layers.h"
#include "forge/sequential.h"

Test(my_module, a_new_dict_is_empty) {
  SCOPE;
  CHECK_NAMES(dict_new(), "");
}
