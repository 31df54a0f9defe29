/* Your own tests for week 2. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include <math.h>

#include "check_tensor.h"
#include "forge/ops.h"

Test(my_ops, negating_twice_changes_nothing) {
  SCOPE;
  Tensor *x = make_random(DTYPE_F64, SHAPE(2, 3), 1);
  CHECK_TENSOR(raw_neg(raw_neg(x)), x);
}
