/* Turning what a sliding window sees into columns, and back. The contracts are in forge/conv.h. */
#include "forge/conv.h"
#include "forge/operands.h"

// @exercise
bool conv_positions(Shape pictures, ConvWindow window, Shape *result) {
  if (window.height < 1 || window.width < 1 || window.stride < 1 || window.padding < 0) {
    error_set(ERROR_VALUE, "a window needs sizes and a stride above 0, and no negative padding");
    return false;
  }
  const int64_t *dims = pictures.dims;
  if (pictures.rank != 4 || dims[1] < 1 || dims[2] < 1 || dims[3] < 1) {
    error_set(ERROR_VALUE, "expected pictures [n, c, h, w], got %s", shape_text(pictures).text);
    return false;
  }
  int64_t spare_rows = dims[2] + 2 * window.padding - window.height;
  int64_t spare_columns = dims[3] + 2 * window.padding - window.width;
  if (spare_rows < 0 || spare_columns < 0) {
    error_set(ERROR_VALUE, "a window of %s does not fit in the pictures %s",
              shape_text(SHAPE(window.height, window.width)).text, shape_text(pictures).text);
    return false;
  }
  *result =
      SHAPE(dims[0], dims[1], spare_rows / window.stride + 1, spare_columns / window.stride + 1);
  return true;
}

// @solution
/* The columns have two shapes: [n, c, kh, kw, oh, ow], and that with its axes merged. */
typedef struct {
  Shape split;
  Shape merged;
} ColumnShapes;

// @solution
static bool column_shapes(Shape pictures, ConvWindow window, ColumnShapes *shapes) {
  Shape positions;
  if (!conv_positions(pictures, window, &positions)) {
    return false;
  }
  const int64_t *dims = positions.dims;
  shapes->split = SHAPE(dims[0], dims[1], window.height, window.width, dims[2], dims[3]);
  if (shape_numel(shapes->split) < 0) {
    return false;
  }
  shapes->merged = SHAPE(dims[0], dims[1] * window.height * window.width, dims[2] * dims[3]);
  return true;
}

// @solution
static Tensor *padded_zeros(Shape pictures, DType dtype, int64_t padding) {
  pictures.dims[2] += 2 * padding;
  pictures.dims[3] += 2 * padding;
  return tensor_zeros(pictures, dtype);
}

// @solution
static Tensor *inside_padding(const Tensor *padded, int64_t padding) {
  const int64_t *dims = padded->shape.dims;
  Tensor *rows = view_slice(padded, 2, padding, dims[2] - padding, 1);
  return view_slice(rows, 3, padding, dims[3] - padding, 1);
}

// @solution
/* Every window at once, as a view in which one pixel appears many times. */
static Tensor *view_windows(const Tensor *padded, Shape split, int64_t stride) {
  const int64_t *step = padded->strides;
  int64_t strides[] = {step[0], step[1], step[2], step[3], step[2] * stride, step[3] * stride};
  return tensor_from_storage(padded->storage, padded->dtype, split, strides, padded->offset);
}

// @solution
static bool gather_windows(Tensor *out, const Tensor *x, Shape split, ConvWindow window) {
  SCOPE;
  Tensor *padded = padded_zeros(x->shape, x->dtype, window.padding);
  return padded != NULL && raw_copy_into(inside_padding(padded, window.padding), x) &&
         raw_copy_into(view_reshape(out, split), view_windows(padded, split, window.stride));
}

// @exercise
Tensor *raw_im2col(const Tensor *x, ConvWindow window) {
  ColumnShapes shapes;
  if (!require_float(x) || !column_shapes(x->shape, window, &shapes)) {
    return NULL;
  }
  Tensor *out = tensor_empty(shapes.merged, x->dtype);
  bool done = try_im2col_kernel(out, x, window) || gather_windows(out, x, shapes.split, window);
  return done ? out : NULL;
}

// @solution
static bool scatter_windows(Tensor *out, const Tensor *columns, Shape split, ConvWindow window) {
  SCOPE;
  Tensor *padded = padded_zeros(out->shape, out->dtype, window.padding);
  if (padded == NULL) {
    return false;
  }
  Tensor *windows = view_windows(padded, split, window.stride);
  Tensor *values = raw_reshape(columns, split);
  /* Windows overlap, but for one place (i, j) in the window they all touch different pixels. */
  for (int64_t i = 0; i < window.height; i++) {
    for (int64_t j = 0; j < window.width; j++) {
      raw_add_into(view_select(view_select(windows, 2, i), 2, j),
                   view_select(view_select(values, 2, i), 2, j));
    }
  }
  return raw_copy_into(out, inside_padding(padded, window.padding));
}

// @exercise
Tensor *raw_col2im(const Tensor *columns, Shape pictures, ConvWindow window) {
  ColumnShapes shapes;
  if (!require_float(columns) || shape_numel(pictures) < 0 ||
      !column_shapes(pictures, window, &shapes)) {
    return NULL;
  }
  if (!shape_equal(columns->shape, shapes.merged)) {
    error_set(ERROR_VALUE, "the pictures %s have columns %s, not %s", shape_text(pictures).text,
              shape_text(shapes.merged).text, shape_text(columns->shape).text);
    return NULL;
  }
  Tensor *out = tensor_empty(pictures, columns->dtype);
  bool done = try_col2im_kernel(out, columns, window) ||
              scatter_windows(out, columns, shapes.split, window);
  return done ? out : NULL;
}

// @solution
static Tensor *im2col_rule(const Node *node, Tensor *grad, int input) {
  const ConvWindow *window = node->context;
  return raw_col2im(grad, node->inputs[input]->shape, *window);
}

// @exercise
Tensor *tensor_im2col(Tensor *x, ConvWindow window) {
  NodeSpec spec = {.name = "im2col",
                   .rule = im2col_rule,
                   .inputs = &x,
                   .input_count = 1,
                   .context = &window,
                   .context_size = sizeof window};
  return autograd_record(raw_im2col(x, window), spec);
}
