/* Backward rules for functions of one element. The contracts are in forge/gradients.h. */
#include "forge/gradients.h"
#include "forge/kernels.h"

// @solution
/* What a derivative can draw on: y = f(x, scalar). */
typedef struct {
  const Tensor *x;
  const Tensor *y;
  double scalar;
} UnaryCall;

// @solution
static Tensor *neg_gradient(Tensor *grad, UnaryCall call) {
  (void)call;
  return raw_neg(grad);
}

// @solution
static Tensor *exp_gradient(Tensor *grad, UnaryCall call) {
  return raw_mul(grad, call.y);
}

// @solution
static Tensor *log_gradient(Tensor *grad, UnaryCall call) {
  return raw_div(grad, call.x);
}

// @solution
static Tensor *sqrt_gradient(Tensor *grad, UnaryCall call) {
  return raw_div(grad, raw_mul_scalar(call.y, 2));
}

// @solution
static Tensor *one_minus(const Tensor *x) {
  return raw_add_scalar(raw_neg(x), 1);
}

// @solution
static Tensor *tanh_gradient(Tensor *grad, UnaryCall call) {
  return raw_mul(grad, one_minus(raw_mul(call.y, call.y)));
}

// @solution
static Tensor *sigmoid_gradient(Tensor *grad, UnaryCall call) {
  return raw_mul(grad, raw_mul(call.y, one_minus(call.y)));
}

// @solution
static Tensor *relu_gradient(Tensor *grad, UnaryCall call) {
  return raw_mask(grad, call.x);
}

// @solution
static Tensor *pow_gradient(Tensor *grad, UnaryCall call) {
  /* At x = 0, the general formula would multiply 0 by infinity. */
  if (call.scalar == 0) {
    return tensor_zeros(grad->shape, grad->dtype);
  }
  return raw_mul(grad, raw_mul_scalar(raw_pow(call.x, call.scalar - 1), call.scalar));
}

// @solution
static Tensor *add_scalar_gradient(Tensor *grad, UnaryCall call) {
  (void)call;
  return grad;
}

// @solution
static Tensor *mul_scalar_gradient(Tensor *grad, UnaryCall call) {
  return raw_mul_scalar(grad, call.scalar);
}

// @solution
typedef struct {
  const char *name;
  Tensor *(*gradient)(Tensor *grad, UnaryCall call);
} UnaryRow;

// @solution
static const UnaryRow UNARY_TABLE[] = {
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

// @solution
typedef struct {
  UnaryOp op;
  double scalar;
} UnaryContext;

// @solution
static Tensor *unary_rule(const Node *node, Tensor *grad, int input) {
  (void)input;
  const UnaryContext *context = node->context;
  UnaryCall call = {.x = node->inputs[0], .y = node->saved[0], .scalar = context->scalar};
  return UNARY_TABLE[context->op].gradient(grad, call);
}

// @solution
static Tensor *record_unary(UnaryOp op, Tensor *y, Tensor *x, double scalar) {
  UnaryContext context = {.op = op, .scalar = scalar};
  NodeSpec spec = {.name = UNARY_TABLE[op].name,
                   .rule = unary_rule,
                   .inputs = &x,
                   .input_count = 1,
                   .saved = {y},
                   .context = &context,
                   .context_size = sizeof context};
  return autograd_record(y, spec);
}

// @exercise
Tensor *tensor_neg(Tensor *x) {
  return record_unary(UNARY_NEG, raw_neg(x), x, 0);
}

// @exercise
Tensor *tensor_exp(Tensor *x) {
  return record_unary(UNARY_EXP, raw_exp(x), x, 0);
}

// @exercise
Tensor *tensor_log(Tensor *x) {
  return record_unary(UNARY_LOG, raw_log(x), x, 0);
}

// @exercise
Tensor *tensor_sqrt(Tensor *x) {
  return record_unary(UNARY_SQRT, raw_sqrt(x), x, 0);
}

// @exercise
Tensor *tensor_tanh(Tensor *x) {
  return record_unary(UNARY_TANH, raw_tanh(x), x, 0);
}

// @exercise
Tensor *tensor_sigmoid(Tensor *x) {
  return record_unary(UNARY_SIGMOID, raw_sigmoid(x), x, 0);
}

// @exercise
Tensor *tensor_relu(Tensor *x) {
  return record_unary(UNARY_RELU, raw_relu(x), x, 0);
}

// @exercise
Tensor *tensor_pow(Tensor *x, double exponent) {
  return record_unary(UNARY_POW, raw_pow(x, exponent), x, exponent);
}

// @exercise
Tensor *tensor_add_scalar(Tensor *x, double scalar) {
  return record_unary(UNARY_ADD_SCALAR, raw_add_scalar(x, scalar), x, scalar);
}

// @exercise
Tensor *tensor_mul_scalar(Tensor *x, double scalar) {
  return record_unary(UNARY_MUL_SCALAR, raw_mul_scalar(x, scalar), x, scalar);
}
