/* A table of what a model holds. */
#include "summary.h"

#include <inttypes.h>
#include <stdio.h>

#include "demo.h"

static void print_entry(const char *name, const Entry *entry) {
  if (entry->kind == ENTRY_CHILD) {
    const Module *child = entry->value;
    printf("%-26s %s\n", name, child->type->name);
  } else if (entry->kind != ENTRY_BUFFER_LIST) {
    const Tensor *tensor = entry->value;
    printf("  %-24s   %-10s %s %s\n", name, entry_kind_name(entry->kind), dtype_name(tensor->dtype),
           shape_text(tensor->shape).text);
  }
}

void print_summary(const Module *model) {
  SCOPE;
  const Dict *walk = must(module_walk(model, ""));
  for (int64_t i = 0; i < walk->count; i++) {
    print_entry(walk->items[i].name, walk->items[i].value);
  }
  const Dict *parameters = must(module_parameters(model));
  int64_t total = 0;
  for (int64_t i = 0; i < parameters->count; i++) {
    total += tensor_numel(parameters->items[i].value);
  }
  printf("a %s with %" PRId64 " numbers to train\n", model->type->name, total);
}
