/* Your own tests for week 3. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include "check_gradient.h"
#include "probe.h"

Test(my_autograd, the_slope_of_a_square_is_twice_its_side) {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(), 5));
  CHECK_OK(tensor_backward(tensor_mul(x, x), NULL));
  CHECK_VALUES(x->grad, 10);
}
