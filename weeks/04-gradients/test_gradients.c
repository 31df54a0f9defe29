/* Your own tests for week 4. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include "check_example.h"
#include "forge/loss.h"

Test(my_gradients, the_slope_of_exp_at_zero_is_one) {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(), 0));
  CHECK_VALUES(GRADIENT_OF(tensor_exp(x), NULL, x), 1);
}
