/* Your own tests for week 1. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include <math.h>

#include "check_tensor.h"
#include "forge/copy.h"
#include "forge/view.h"

Test(my_tensor, a_full_scalar_has_its_value) {
  SCOPE;
  CHECK_TENSOR(tensor_full(SHAPE(), DTYPE_F64, 2.5), F64(SHAPE(), 2.5));
}
