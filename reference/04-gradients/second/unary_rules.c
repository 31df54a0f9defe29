/* Backward rules for functions of one element. The contracts are in forge/gradients.h. */
#include "forge/gradients.h"
#include "forge/kernels.h"

/* All that the gradient of a unary op can depend on. */
typedef struct {
  Tensor *grad;
  const Tensor *x;
  const Tensor *y;
  double scalar;
} UnaryArguments;

static Tensor *neg_gradient(UnaryArguments at) {
  return raw_neg(at.grad);
}

static Tensor *exp_gradient(UnaryArguments at) {
  return raw_mul(at.grad, at.y);
}

static Tensor *log_gradient(UnaryArguments at) {
  return raw_div(at.grad, at.x);
}

static Tensor *sqrt_gradient(UnaryArguments at) {
  return raw_div(at.grad, raw_mul_scalar(at.y, 2));
}

static Tensor *one_minus(const Tensor *x) {
  return raw_add_scalar(raw_neg(x), 1);
}

static Tensor *tanh_gradient(UnaryArguments at) {
  return raw_mul(at.grad, one_minus(raw_mul(at.y, at.y)));
}

static Tensor *sigmoid_gradient(UnaryArguments at) {
  return raw_mul(at.grad, raw_mul(at.y, one_minus(at.y)));
}

/* Selects instead of multiplying, because 0 times infinity is NaN. */
static Tensor *relu_gradient(UnaryArguments at) {
  return raw_mask(at.grad, at.x);
}

static Tensor *pow_gradient(UnaryArguments at) {
  if (at.scalar == 0) { // the formula would give 0 times infinity at x = 0
    return tensor_zeros(at.x->shape, at.x->dtype);
  }
  return raw_mul(at.grad, raw_mul_scalar(raw_pow(at.x, at.scalar - 1), at.scalar));
}

static Tensor *add_scalar_gradient(UnaryArguments at) {
  return at.grad;
}

static Tensor *mul_scalar_gradient(UnaryArguments at) {
  return raw_mul_scalar(at.grad, at.scalar);
}

typedef struct {
  const char *name;
  Tensor *(*gradient)(UnaryArguments at);
} UnaryRow;

static const UnaryRow UNARY_ROWS[] = {
    [UNARY_NEG] = {"neg", neg_gradient},
    [UNARY_EXP] = {"exp", exp_gradient},
    [UNARY_LOG] = {"log", log_gradient},
    [UNARY_SQRT] = {"sqrt", sqrt_gradient},
    [UNARY_TANH] = {"tanh", tanh_gradient},
    [UNARY_SIGMOID] = {"sigmoid", sigmoid_gradient},
    [UNARY_RELU] = {"relu", relu_gradient},
    [UNARY_POW] = {"pow", pow_gradient},
    [UNARY_ADD_SCALAR] = {"add_scalar", add_scalar_gradient},
    [UNARY_MUL_SCALAR] = {"mul_scalar", mul_scalar_gradient},
};

typedef struct {
  UnaryOp op;
  double scalar;
} UnaryContext;

static Tensor *unary_rule(const Node *node, Tensor *grad, int input) {
  const UnaryContext *context = node->context;
  UnaryArguments at = {grad, node->inputs[0], node->saved[0], context->scalar};
  return UNARY_ROWS[context->op].gradient(at);
}

/* Records that y = op(x, scalar). A NULL `y` is passed on. */
static Tensor *record_unary(Tensor *y, UnaryOp op, Tensor *x, double scalar) {
  UnaryContext context = {op, scalar};
  NodeSpec spec = {.name = UNARY_ROWS[op].name,
                   .rule = unary_rule,
                   .inputs = &x,
                   .input_count = 1,
                   .saved = {y},
                   .context = &context,
                   .context_size = sizeof context};
  return autograd_record(y, spec);
}

Tensor *tensor_neg(Tensor *x) {
  return record_unary(raw_neg(x), UNARY_NEG, x, 0);
}

Tensor *tensor_exp(Tensor *x) {
  return record_unary(raw_exp(x), UNARY_EXP, x, 0);
}

Tensor *tensor_log(Tensor *x) {
  return record_unary(raw_log(x), UNARY_LOG, x, 0);
}

Tensor *tensor_sqrt(Tensor *x) {
  return record_unary(raw_sqrt(x), UNARY_SQRT, x, 0);
}

Tensor *tensor_tanh(Tensor *x) {
  return record_unary(raw_tanh(x), UNARY_TANH, x, 0);
}

Tensor *tensor_sigmoid(Tensor *x) {
  return record_unary(raw_sigmoid(x), UNARY_SIGMOID, x, 0);
}

Tensor *tensor_relu(Tensor *x) {
  return record_unary(raw_relu(x), UNARY_RELU, x, 0);
}

Tensor *tensor_pow(Tensor *x, double exponent) {
  return record_unary(raw_pow(x, exponent), UNARY_POW, x, exponent);
}

Tensor *tensor_add_scalar(Tensor *x, double scalar) {
  return record_unary(raw_add_scalar(x, scalar), UNARY_ADD_SCALAR, x, scalar);
}

Tensor *tensor_mul_scalar(Tensor *x, double scalar) {
  return record_unary(raw_mul_scalar(x, scalar), UNARY_MUL_SCALAR, x, scalar);
}
