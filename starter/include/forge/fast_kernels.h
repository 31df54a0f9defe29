/* The kernels of the `fast` backend, all but your fast_matmul. Given.
 *
 * Each keeps the contract of its slot in kernels.h. It takes the case that training meets, f32 and
 * mostly contiguous, and declines the rest. Results differ from the plain loops' by rounding only,
 * and do not depend on the number of threads. */
#pragma once

#include "forge/kernels.h"

bool fast_copy(Tensor *out, const Tensor *x);
bool fast_unary(UnaryOp op, Tensor *out, const Tensor *x, double scalar);
bool fast_binary(BinaryOp op, Tensor *out, const Tensor *a, const Tensor *b);
bool fast_reduce(ReduceOp op, Tensor *out, const Tensor *x, int axis);
bool fast_batch_norm(Tensor *out, const BatchNormOperands *operands);
bool fast_batch_norm_backward(BatchNormInput input, Tensor *out, const Tensor *grad,
                              const BatchNormOperands *operands);
bool fast_adam(Tensor *parameter, const Tensor *grad, Tensor *exp_avg, Tensor *exp_avg_sq,
               const AdamStep *step);
bool fast_im2col(Tensor *out, const Tensor *x, ConvWindow window);
bool fast_col2im(Tensor *out, const Tensor *columns, ConvWindow window);
bool fast_max_pool(Tensor *out, Tensor *winners, const Tensor *x, ConvWindow window);
bool fast_max_pool_backward(Tensor *out, const Tensor *grad, const Tensor *winners);

/* ---- What they share ---- */

/* The elements of a tensor that is f32, contiguous and not empty. NULL for any other. */
float *dense_floats(const Tensor *tensor);

/* The product of the sizes of the axes from `first` on. */
int64_t size_from_axis(const Tensor *tensor, int first);

/* A grain for parallel_for, when each item holds `item_size` elements, which is above 0. */
int64_t grain_for(int64_t item_size);
