/* Kernel slots: where a faster backend plugs in. Given.
 *
 * An op checks its arguments, allocates its output and offers the work to its slot, by calling the
 * matching try_..._kernel. If that returns true, the output is filled and the op is done. If not,
 * the slot is empty or its kernel declined, and the op runs its own plain loop. Every slot is empty
 * until week 11. An op passes the enum value that bears its own name: raw_sub, BINARY_SUB.
 *
 * A kernel may rely on valid arguments, with any strides unless its slot says otherwise; tensors
 * may be empty. It writes every element of `out` and returns true, or writes none and returns
 * false. It never fails. */
#pragma once

#include "forge/tensor.h"

typedef enum {
  UNARY_NEG,
  UNARY_EXP,
  UNARY_LOG,
  UNARY_SQRT,
  UNARY_TANH,
  UNARY_SIGMOID,
  UNARY_RELU,
  UNARY_POW,
  UNARY_ADD_SCALAR,
  UNARY_MUL_SCALAR,
} UnaryOp;

typedef enum { BINARY_ADD, BINARY_SUB, BINARY_MUL, BINARY_DIV, BINARY_MASK } BinaryOp;

typedef enum { REDUCE_SUM, REDUCE_MEAN, REDUCE_MAX, REDUCE_ARGMAX } ReduceOp;

/* `out` and `x` have one shape and do not overlap. Their dtypes may differ. */
typedef bool (*CopyKernel)(Tensor *out, const Tensor *x);

/* `out` and `x` have one shape and one float dtype. `scalar` is the number that the last three ops
 * take; the others ignore it. */
typedef bool (*UnaryKernel)(UnaryOp op, Tensor *out, const Tensor *x, double scalar);

/* All three have one shape and one float dtype: the op has already expanded `a` and `b`. To work in
 * place, `out` may be the very same elements as `a`; nothing else overlaps `out`. */
typedef bool (*BinaryKernel)(BinaryOp op, Tensor *out, const Tensor *a, const Tensor *b);

/* `axis` is ALL_AXES or not negative. `out` is contiguous and has the shape that keepdim = true
 * gives, whatever the op's caller asked for. */
typedef bool (*ReduceKernel)(ReduceOp op, Tensor *out, const Tensor *x, int axis);

/* One product of matrices, of one float dtype: out [n, m] = a [n, k] times b [k, m]. `out` is
 * contiguous and not initialised. A transposed operand arrives as a view, not as a copy. */
typedef bool (*MatmulKernel)(Tensor *out, const Tensor *a, const Tensor *b);

/* out[i] = x[indices[i]]. `out` is contiguous, and every index is in range. */
typedef bool (*GatherKernel)(Tensor *out, const Tensor *x, const Tensor *indices);

/* The operands of batch norm (see batch_norm.h), all of one float dtype. */
typedef struct {
  const Tensor *x;      /* [n, c, l]; an input [n, c] arrives as a view with l = 1 */
  const Tensor *weight; /* [c] */
  const Tensor *bias;   /* [c] */
  Tensor *mean;         /* [c], contiguous */
  Tensor *variance;     /* [c], contiguous */
  bool training;        /* whether those two are the statistics of `x`; if so, n * l is 2 or more */
  double epsilon;
} BatchNormOperands;

/* `out` is contiguous and [n, c, l]. If `training`, the kernel first writes each channel's mean and
 * biased variance to `mean` and `variance`, which are not initialised; if not, it only reads them.
 * Updating the running statistics is left to the op. */
typedef bool (*BatchNormKernel)(Tensor *out, const BatchNormOperands *operands);

typedef enum { BATCH_NORM_X, BATCH_NORM_WEIGHT, BATCH_NORM_BIAS } BatchNormInput;

/* The gradient of one input. `out` is contiguous, and has that operand's shape. `grad` is the
 * output's gradient, [n, c, l]. `mean` and `variance` hold what the forward pass used. */
typedef bool (*BatchNormBackwardKernel)(BatchNormInput input, Tensor *out, const Tensor *grad,
                                        const BatchNormOperands *operands);

/* The settings of one Adam or AdamW update (see optimizer.h). */
typedef struct {
  double learning_rate;
  double beta1;
  double beta2;
  double epsilon;
  double weight_decay;
  bool decoupled; /* true for AdamW */
  int64_t step;   /* 1 at the parameter's first update */
} AdamStep;

/* Updates `parameter` and its two moments in place. All four have one shape and do not overlap.
 * Each is of a float type, though not the same one if the model was cast after the optimiser was
 * made. */
typedef bool (*AdamKernel)(Tensor *parameter, const Tensor *grad, Tensor *exp_avg,
                           Tensor *exp_avg_sq, const AdamStep *step);

/* A window that slides over pictures (see conv.h). */
typedef struct {
  int64_t height;
  int64_t width;
  int64_t stride;  /* how far it moves at a time, across and down */
  int64_t padding; /* how many rows and columns of zeros surround the picture, on every side */
} ConvWindow;

/* In both, `out` is contiguous. The shapes are those of raw_im2col and raw_col2im. */
typedef bool (*Im2colKernel)(Tensor *out, const Tensor *x, ConvWindow window);
typedef bool (*Col2imKernel)(Tensor *out, const Tensor *columns, ConvWindow window);

/* `x` is [n, c, h, w], and the window is square, without padding. `out` and `winners` are
 * contiguous and [n, c, oh, ow]. The kernel fills both. A winner is the i64 number row * w + column
 * of the pixel that was largest. */
typedef bool (*MaxPoolKernel)(Tensor *out, Tensor *winners, const Tensor *x, ConvWindow window);

/* `out` is contiguous and not initialised, and becomes the gradient of `x`. `grad` is the output's
 * gradient, and `winners` is as above, whoever filled it. */
typedef bool (*MaxPoolBackwardKernel)(Tensor *out, const Tensor *grad, const Tensor *winners);

typedef struct {
  CopyKernel copy;
  UnaryKernel unary;
  BinaryKernel binary;
  ReduceKernel reduce;
  MatmulKernel matmul;
  GatherKernel gather;
  BatchNormKernel batch_norm;
  BatchNormBackwardKernel batch_norm_backward;
  AdamKernel adam;
  Im2colKernel im2col;
  Col2imKernel col2im;
  MaxPoolKernel max_pool;
  MaxPoolBackwardKernel max_pool_backward;
} Kernels;

/* The slots themselves. NULL is an empty slot. */
extern Kernels kernels;

bool try_copy_kernel(Tensor *out, const Tensor *x);
bool try_unary_kernel(UnaryOp op, Tensor *out, const Tensor *x, double scalar);
bool try_binary_kernel(BinaryOp op, Tensor *out, const Tensor *a, const Tensor *b);
bool try_reduce_kernel(ReduceOp op, Tensor *out, const Tensor *x, int axis);
bool try_matmul_kernel(Tensor *out, const Tensor *a, const Tensor *b);
bool try_gather_kernel(Tensor *out, const Tensor *x, const Tensor *indices);
bool try_batch_norm_kernel(Tensor *out, const BatchNormOperands *operands);
bool try_batch_norm_backward_kernel(BatchNormInput input, Tensor *out, const Tensor *grad,
                                    const BatchNormOperands *operands);
bool try_adam_kernel(Tensor *parameter, const Tensor *grad, Tensor *exp_avg, Tensor *exp_avg_sq,
                     const AdamStep *step);
bool try_im2col_kernel(Tensor *out, const Tensor *x, ConvWindow window);
bool try_col2im_kernel(Tensor *out, const Tensor *columns, ConvWindow window);
bool try_max_pool_kernel(Tensor *out, Tensor *winners, const Tensor *x, ConvWindow window);
bool try_max_pool_backward_kernel(Tensor *out, const Tensor *grad, const Tensor *winners);
