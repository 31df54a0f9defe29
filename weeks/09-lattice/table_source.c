/* Pivoting long-format rows into a series. The contract is in forge/table_source.h. */
#include "forge/table_source.h"

#include <inttypes.h>
#include <math.h>

Source *table_source_new(const Table *table, TableInfo *info) {
  TODO();
}
