/* Exercise "graphs": the corners. */
#include "check_tensor.h"
#include "expected.inc"
#include "probe.h"

Test(graphs, reuses_an_interior_tensor,
     .description = "Is a shared result's gradient complete before it is passed on?") {
  SCOPE;
  Tensor *a = trainable(scattered(from_fixture(&tangle_a)));
  Tensor *b = trainable(scattered(from_fixture(&tangle_b)));
  Tensor *product = tensor_mul(a, b);
  Tensor *y =
      tensor_sum(tensor_add(product, tensor_mul(tensor_sum(product, -2, true), b)), 0, false);
  CHECK_FIXTURE(y, &tangle_y);
  CHECK_OK(tensor_backward(y, scattered(from_fixture(&tangle_upstream))));
  CHECK_FIXTURE(a->grad, &tangle_grad_a);
  CHECK_FIXTURE(b->grad, &tangle_grad_b);
}

Test(graphs, never_adds_into_a_shared_gradient,
     .description = "A rule may hand two inputs the same tensor. What if you add to it in place?") {
  SCOPE;
  Probe probe = {0};
  Tensor *a = trainable(F64(SHAPE(2), 1, 1));
  Tensor *b = trainable(F64(SHAPE(2), 1, 1));
  Tensor *left = probe_one(&probe, a);
  Tensor *right = probe_one(&probe, b);
  Tensor *upstream = F64(SHAPE(2), 1, 10);
  CHECK_OK(
      tensor_backward(probe_many(&probe, (Tensor *[]){left, right, left, a, left}, 5), upstream));
  CHECK_VALUES(a->grad, 4, 40);
  CHECK_VALUES(b->grad, 1, 10);
  CHECK_VALUES(upstream, 1, 10);
}

Test(graphs, doubles_exactly_in_two_passes,
     .description = "Are marks and interior gradients reset after a pass?") {
  SCOPE;
  Tensor *x = trainable(make_random(DTYPE_F64, SHAPE(8), 3));
  Tensor *square = tensor_mul(x, x);
  Tensor *y = tensor_sum(tensor_add(tensor_mul(square, x), square), 0, false);
  CHECK_OK(tensor_backward(y, NULL));
  Tensor *twice = raw_mul_scalar(x->grad, 2);
  CHECK_INT(square->mark, 0);
  CHECK_INT(x->mark, 0);
  CHECK_OK(tensor_backward(y, NULL));
  CHECK_TENSOR_EXACT(x->grad, twice);
}

Test(graphs, ignores_users_outside_the_pass,
     .description = "Should a tensor wait for a user that the root does not depend on?") {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(), 2));
  Tensor *shared = tensor_mul(x, x);
  Tensor *first = tensor_mul(shared, F64(SHAPE(), 3));
  Tensor *second = tensor_mul(shared, tensor_detach(shared));
  CHECK_OK(tensor_backward(first, NULL));
  CHECK_VALUES(x->grad, 12); /* 3 * 2x */
  tensor_zero_grad(x);
  CHECK_OK(tensor_backward(second, NULL));
  CHECK_VALUES(x->grad, 16); /* 4 * 2x, the detached 4 being a constant */
  CHECK_OK(tensor_backward(shared, NULL));
  CHECK_VALUES(x->grad, 20);
}

Test(graphs, grows_its_lists,
     .description =
         "How many tensors can be waiting at once? What does realloc do to old pointers?") {
  SCOPE;
  enum { LEAVES = 150 };
  Probe probe = {0};
  Tensor *leaves[LEAVES];
  Tensor *y = trainable(F64(SHAPE(), 0));
  for (int i = 0; i < LEAVES; i++) {
    leaves[i] = trainable(F64(SHAPE(), i));
    y = probe_many(&probe, (Tensor *[]){leaves[i], y, leaves[i / 2]}, 3);
  }
  CHECK_OK(tensor_backward(y, NULL));
  for (int i = 0; i < LEAVES; i++) {
    CHECK_VALUES(leaves[i]->grad, i < LEAVES / 2 ? 3 : 1);
  }
}

Test(graphs, large_number_of_paths,
     .description = "Is your work proportional to the nodes, or to the paths through them?") {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(), 1));
  Tensor *y = x;
  for (int i = 0; i < 60; i++) {
    y = tensor_add(y, y);
  }
  CHECK_OK(tensor_backward(y, NULL));
  CHECK_VALUES(x->grad, 0x1p60);
}

Test(graphs, large_graph_takes_linear_time,
     .description = "How do you find out whether a tensor has been seen already?") {
  SCOPE;
  Probe probe = {0};
  Tensor *x = trainable(F64(SHAPE(), 1));
  Tensor *constant = F64(SHAPE(), 1);
  Tensor *y = x;
  for (int i = 0; i < DEEP_GRAPH; i++) {
    y = probe_many(&probe, (Tensor *[]){constant, y}, 2);
  }
  CHECK_OK(backward_on_a_small_stack(y));
  CHECK_INT(probe.calls[1], DEEP_GRAPH);
  CHECK_VALUES(x->grad, 1);
}
