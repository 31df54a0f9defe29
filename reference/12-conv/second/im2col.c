/* Turning what a sliding window sees into columns, and back. The contracts are in forge/conv.h. */
#include <inttypes.h>

#include "forge/conv.h"
#include "forge/operands.h"

bool conv_positions(Shape pictures, ConvWindow window, Shape *result) {
  if (window.height < 1 || window.width < 1 || window.stride < 1 || window.padding < 0) {
    error_set(ERROR_VALUE,
              "a window needs a size and a stride of 1 or more, and a padding of 0 or more; got "
              "%" PRId64 " x %" PRId64 ", stride %" PRId64 ", padding %" PRId64,
              window.height, window.width, window.stride, window.padding);
    return false;
  }
  const int64_t *dims = pictures.dims;
  if (pictures.rank != 4 || dims[1] < 1 || dims[2] < 1 || dims[3] < 1) {
    error_set(ERROR_VALUE, "expected pictures [n, c, h, w] with c, h and w above 0, got %s",
              shape_text(pictures).text);
    return false;
  }
  /* How far the window can move. Test the sign first, since division rounds toward zero. */
  int64_t down = dims[2] + 2 * window.padding - window.height;
  int64_t across = dims[3] + 2 * window.padding - window.width;
  if (down < 0 || across < 0) {
    error_set(ERROR_VALUE,
              "a %" PRId64 " x %" PRId64 " window does not fit pictures %s with padding %" PRId64,
              window.height, window.width, shape_text(pictures).text, window.padding);
    return false;
  }
  *result = SHAPE(dims[0], dims[1], down / window.stride + 1, across / window.stride + 1);
  return true;
}

/* How the elements of the columns pair up with the pixels. */
typedef struct {
  ConvWindow window;
  Shape pictures;  /* [n, c, h, w] */
  Shape positions; /* [n, c, oh, ow] */
  Shape columns;   /* [n, c * kh * kw, oh * ow] */
} Pairing;

/* The product of two positive sizes. If it overflows, a size that no tensor can have. */
static int64_t size_product(int64_t a, int64_t b) {
  return a > INT64_MAX / b ? INT64_MAX : a * b;
}

/* Fails as conv_positions does. */
static bool pairing_init(Pairing *pairing, Shape pictures, ConvWindow window) {
  Shape positions;
  if (!conv_positions(pictures, window, &positions)) {
    return false;
  }
  int64_t rows = size_product(pictures.dims[1], size_product(window.height, window.width));
  int64_t columns = size_product(positions.dims[2], positions.dims[3]);
  *pairing = (Pairing){window, pictures, positions, SHAPE(pictures.dims[0], rows, columns)};
  return true;
}

/* Splits the last coordinate, along an axis of this size, off a row-major index. */
static int64_t take_last(int64_t *index, int64_t size) {
  int64_t coordinate = *index % size;
  *index /= size;
  return coordinate;
}

enum { IN_PADDING = -1 };

/* The pixel that goes with element `index` of the columns, or IN_PADDING. Both are counted in
 * row-major order, in which the columns are [n * c, kh, kw, oh, ow]. */
static int64_t pixel_of(const Pairing *pairing, int64_t index) {
  ConvWindow window = pairing->window;
  int64_t x = take_last(&index, pairing->positions.dims[3]);
  int64_t y = take_last(&index, pairing->positions.dims[2]);
  int64_t j = take_last(&index, window.width);
  int64_t i = take_last(&index, window.height);
  int64_t plane = index;

  int64_t height = pairing->pictures.dims[2];
  int64_t width = pairing->pictures.dims[3];
  int64_t row = y * window.stride + i - window.padding;
  int64_t column = x * window.stride + j - window.padding;
  if (row < 0 || row >= height || column < 0 || column >= width) {
    return IN_PADDING;
  }
  return (plane * height + row) * width + column;
}

static void plain_im2col(Tensor *out, const Tensor *x, const Pairing *pairing) {
  SCOPE;
  const void *pixels = tensor_data(raw_contiguous(x));
  void *elements = tensor_data(out);
  int64_t count = tensor_numel(out);
  for (int64_t index = 0; index < count; index++) {
    int64_t pixel = pixel_of(pairing, index);
    double value = pixel == IN_PADDING ? 0 : element_get(x->dtype, pixels, pixel);
    element_set(out->dtype, elements, index, value);
  }
}

Tensor *raw_im2col(const Tensor *x, ConvWindow window) {
  Pairing pairing;
  if (!require_float(x) || !pairing_init(&pairing, x->shape, window)) {
    return NULL;
  }
  Tensor *out = tensor_empty(pairing.columns, x->dtype);
  if (out != NULL && !try_im2col_kernel(out, x, window)) {
    plain_im2col(out, x, &pairing);
  }
  return out;
}

static void plain_col2im(Tensor *out, const Tensor *columns, const Pairing *pairing) {
  SCOPE;
  DType dtype = out->dtype;
  const void *elements = tensor_data(raw_contiguous(columns));
  void *pixels = tensor_data(out);
  int64_t count = tensor_numel(columns);
  raw_fill(out, 0);
  for (int64_t index = 0; index < count; index++) {
    int64_t pixel = pixel_of(pairing, index);
    if (pixel != IN_PADDING) {
      double sum = element_get(dtype, pixels, pixel) + element_get(dtype, elements, index);
      element_set(dtype, pixels, pixel, sum);
    }
  }
}

Tensor *raw_col2im(const Tensor *columns, Shape pictures, ConvWindow window) {
  Pairing pairing;
  if (!require_float(columns) || shape_numel(pictures) < 0 ||
      !pairing_init(&pairing, pictures, window)) {
    return NULL;
  }
  if (!shape_equal(columns->shape, pairing.columns)) {
    error_set(ERROR_VALUE, "the columns of pictures %s are %s, got %s", shape_text(pictures).text,
              shape_text(pairing.columns).text, shape_text(columns->shape).text);
    return NULL;
  }
  Tensor *out = tensor_empty(pictures, columns->dtype);
  if (!try_col2im_kernel(out, columns, window)) {
    plain_col2im(out, columns, &pairing);
  }
  return out;
}

/* A pixel that was copied several times gets the sum of the copies' gradients. */
static Tensor *im2col_rule(const Node *node, Tensor *grad, int input) {
  const ConvWindow *window = node->context;
  return raw_col2im(grad, node->inputs[input]->shape, *window);
}

Tensor *tensor_im2col(Tensor *x, ConvWindow window) {
  NodeSpec spec = {.name = "im2col",
                   .rule = im2col_rule,
                   .inputs = &x,
                   .input_count = 1,
                   .context = &window,
                   .context_size = sizeof window};
  return autograd_record(raw_im2col(x, window), spec);
}
