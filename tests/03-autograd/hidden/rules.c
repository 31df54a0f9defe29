/* Exercise "rules": the corners. */
#include "check_tensor.h"
#include "expected.inc"
#include "forge/autograd.h"
#include "probe.h"

Test(rules, adds_any_layout,
     .description = "Does the rule cope with a strided gradient, and leave it unchanged?") {
  SCOPE;
  Tensor *y = tensor_add(trainable(scattered(from_fixture(&add_a))),
                         trainable(scattered(from_fixture(&add_b))));
  Tensor *upstream = scattered(from_fixture(&add_upstream));
  CHECK_FIXTURE(y, &add_y);
  CHECK_FIXTURE(run_rule(y, upstream, 1), &add_grad_b);
  CHECK_FIXTURE(run_rule(y, upstream, 0), &add_grad_a);
  CHECK_FIXTURE(upstream, &add_upstream);
}

Test(rules, multiplies_after_the_scope_has_ended,
     .description = "Does the rule use only what the node keeps alive?") {
  SCOPE;
  Tensor *y;
  {
    SCOPE;
    y = scope_export(tensor_mul(trainable(scattered(from_fixture(&mul_a))),
                                trainable(scattered(from_fixture(&mul_b)))));
  }
  CHECK_FIXTURE(run_rule(y, scattered(from_fixture(&mul_upstream)), 0), &mul_grad_a);
  CHECK_FIXTURE(run_rule(y, scattered(from_fixture(&mul_upstream)), 1), &mul_grad_b);
  CHECK_STRING(y->node->name, "mul");
}

Test(rules, records_nothing_in_a_rule,
     .description = "Should a rule call tensor_ ops, or raw_ ones?") {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(2), 3, 0));
  Tensor *grad = run_rule(tensor_mul(x, x), F64(SHAPE(2), 2, 5), 1);
  CHECK_VALUES(grad, 6, 0);
  CHECK_NULL(grad->node);
}

Test(rules, remembers_each_sums_own_axis,
     .description = "A square input hides a wrong axis from the shapes. Where is the axis kept?") {
  SCOPE;
  Tensor *x = trainable(make_range(DTYPE_F64, SHAPE(2, 2, 2)));
  Tensor *first = tensor_sum(x, 0, false);
  Tensor *middle = tensor_sum(x, -2, false);
  Tensor *last = tensor_sum(x, -1, false);
  Tensor *upstream = scattered(F64(SHAPE(2, 2), 1, 2, 3, 4));
  CHECK_VALUES(run_rule(first, upstream, 0), 1, 2, 3, 4, 1, 2, 3, 4);
  CHECK_VALUES(run_rule(middle, upstream, 0), 1, 2, 1, 2, 3, 4, 3, 4);
  CHECK_VALUES(run_rule(last, upstream, 0), 1, 1, 2, 2, 3, 3, 4, 4);
  CHECK_STRING(last->node->name, "sum");
}

Test(rules, sums_scalars_and_empty_tensors,
     .description = "Does the rule work for every shape that raw_sum takes?") {
  SCOPE;
  Tensor *scalar = trainable(F64(SHAPE(), 4));
  CHECK_TENSOR(run_rule(tensor_sum(scalar, ALL_AXES, false), F64(SHAPE(), 3), 0), F64(SHAPE(), 3));
  Tensor *empty = trainable(make_range(DTYPE_F64, SHAPE(2, 0)));
  CHECK_SHAPE(run_rule(tensor_sum(empty, 1, false), F64(SHAPE(2), 1, 2), 0), SHAPE(2, 0));
  CHECK_SHAPE(run_rule(tensor_sum(empty, ALL_AXES, true), F64(SHAPE(1, 1), 1), 0), SHAPE(2, 0));
  CHECK_FAILS(tensor_sum(empty, 2, false), ERROR_INDEX);
  CHECK_PASSES_ERROR_ON(tensor_sum(NULL, 0, false));
  CHECK_PASSES_ERROR_ON(tensor_add(NULL, scalar));
}
