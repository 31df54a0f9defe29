/* Which instructions a test may use. */
#include "check.h"
#include "check_matmul.h"
#include "forge/parallel.h"

Test(cpu, a_test_starts_without_avx512_and_stays_so) {
  SCOPE;
  CHECK_FALSE(cpu_has_avx512());
  CHECK_FAST_MATMUL(make_operand(9, 5, LAYOUT_ROWS, 1), make_operand(5, 33, LAYOUT_ROWS, 2));
  CHECK_FALSE(cpu_has_avx512());
}

Test(cpu, a_check_of_matmul_keeps_the_level_that_the_test_chose) {
  SCOPE;
  cpu_limit(CPU_AVX512);
  bool had_avx2 = cpu_has_avx2();
  bool had_avx512 = cpu_has_avx512();
  CHECK_FAST_MATMUL(make_operand(9, 5, LAYOUT_ROWS, 1), make_operand(5, 33, LAYOUT_ROWS, 2));
  CHECK_INT(cpu_has_avx2(), had_avx2);
  CHECK_INT(cpu_has_avx512(), had_avx512);
}
