/* Your own tests for week 11. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include "check_matmul.h"
#include "check_registry.h"
#include "forge/backend.h"

Test(my_backends, a_new_registry_is_empty) {
  SCOPE;
  CHECK_INT(registry_kind(registry_new(), "forge"), PATH_ABSENT);
}
