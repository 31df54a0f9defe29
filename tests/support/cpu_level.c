/* Tests start without AVX-512. Many machines lack it and Valgrind hides it, so a mistake in that path
 * would cost points on one machine and none on the next. A test of your own may call cpu_limit. */
#include "forge/parallel.h"

__attribute__((constructor)) static void use_only_common_instructions(void) {
  cpu_limit(CPU_AVX2);
}
