/* Draws a small graph in columns: a tensor stands one column left of its leftmost user. */
#include "graph_drawing.h"

#include "forge/svg.h"

enum { BOX_WIDTH = 80, BOX_HEIGHT = 42, COLUMN_WIDTH = 120, ROW_HEIGHT = 64, MARGIN = 16 };

typedef struct {
  const Tensor *tensor;
  int depth; /* columns from the right */
  int x, y;
} Box;

typedef struct {
  Box boxes[DRAWING_MAX_TENSORS];
  int count;
  int columns, rows;
} Layout;

static Box *find_box(Layout *layout, const Tensor *tensor) {
  for (int i = 0; i < layout->count; i++) {
    if (layout->boxes[i].tensor == tensor) {
      return &layout->boxes[i];
    }
  }
  return NULL;
}

/* Puts `tensor` at least `depth` columns from the right, and its inputs beyond it. */
static bool place(Layout *layout, const Tensor *tensor, int depth) {
  Box *box = find_box(layout, tensor);
  if (box != NULL && box->depth >= depth) {
    return true;
  }
  if (box == NULL && layout->count == DRAWING_MAX_TENSORS) {
    error_set(ERROR_VALUE, "a graph of more than %d tensors is not drawn", DRAWING_MAX_TENSORS);
    return false;
  }
  box = box != NULL ? box : &layout->boxes[layout->count++];
  *box = (Box){.tensor = tensor, .depth = depth};
  layout->columns = depth < layout->columns ? layout->columns : depth + 1;
  for (int i = 0; tensor->node != NULL && i < tensor->node->input_count; i++) {
    if (!place(layout, tensor->node->inputs[i], depth + 1)) {
      return false;
    }
  }
  return true;
}

static void assign_positions(Layout *layout) {
  int heights[DRAWING_MAX_TENSORS] = {0};
  for (int i = 0; i < layout->count; i++) {
    Box *box = &layout->boxes[i];
    int row = heights[box->depth]++;
    layout->rows = row < layout->rows ? layout->rows : row + 1;
    box->x = MARGIN + (layout->columns - 1 - box->depth) * COLUMN_WIDTH;
    box->y = MARGIN + row * ROW_HEIGHT;
  }
}

static void draw_edges(FILE *svg, Layout *layout, const Box *box) {
  const Node *node = box->tensor->node;
  for (int i = 0; node != NULL && i < node->input_count; i++) {
    const Box *input = find_box(layout, node->inputs[i]);
    int start = input->y + BOX_HEIGHT / 2;
    int end = box->y + BOX_HEIGHT * (i + 1) / (node->input_count + 1);
    fprintf(svg,
            "<path d='M%d %dC%d %d %d %d %d %dh8m-6 -3l6 3l-6 3' fill='none' stroke='#555'/>\n",
            input->x + BOX_WIDTH, start, box->x - 20, start, box->x - 26, end, box->x - 8, end);
  }
}

static const char *label_of(const Tensor *tensor, const LeafName names[]) {
  for (const LeafName *entry = names; entry->tensor != NULL; entry++) {
    if (entry->tensor == tensor) {
      return entry->name;
    }
  }
  return tensor->node != NULL ? tensor->node->name : "leaf";
}

static void draw_box(FILE *svg, const Box *box, const LeafName names[]) {
  const Tensor *tensor = box->tensor;
  const char *leaf_colour = tensor->requires_grad ? "#fde3c8" : "#eeeeee";
  fprintf(svg, "<rect x='%d' y='%d' width='%d' height='%d' rx='6' fill='%s' stroke='#555'/>\n",
          box->x, box->y, BOX_WIDTH, BOX_HEIGHT, tensor->node != NULL ? "#dbe7f3" : leaf_colour);
  double middle = box->x + BOX_WIDTH / 2.0;
  svg_text(svg, middle, box->y + 18, "text-anchor='middle' font-weight='bold'",
           label_of(tensor, names));
  svg_text(svg, middle, box->y + 34, "text-anchor='middle'", shape_text(tensor->shape).text);
}

bool draw_graph(const char *path, const Tensor *root, const LeafName names[]) {
  Layout layout = {0};
  if (root == NULL || !place(&layout, root, 0)) {
    return false;
  }
  assign_positions(&layout);
  FILE *svg = svg_open(path, 2 * MARGIN + (layout.columns - 1) * COLUMN_WIDTH + BOX_WIDTH,
                       2 * MARGIN + (layout.rows - 1) * ROW_HEIGHT + BOX_HEIGHT);
  if (svg == NULL) {
    return false;
  }
  for (int i = 0; i < layout.count; i++) {
    draw_edges(svg, &layout, &layout.boxes[i]);
    draw_box(svg, &layout.boxes[i], names);
  }
  return svg_close(svg, path);
}
