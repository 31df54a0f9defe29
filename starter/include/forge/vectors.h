/* Vectors of floats, and functions for one instruction set. Given.
 *
 * Arithmetic on a vector works on all its lanes at once, a float operand stands for itself in every
 * lane, and v[i] is one lane. A pointer to any float may be cast to a pointer to a vector. */
#pragma once

typedef float Floats4 __attribute__((vector_size(16), aligned(4), may_alias));  /* any CPU */
typedef float Floats8 __attribute__((vector_size(32), aligned(4), may_alias));  /* AVX2 */
typedef float Floats16 __attribute__((vector_size(64), aligned(4), may_alias)); /* AVX-512 */

/* Put one of these before a function to let the compiler use those instructions in it. Call it only
 * if the matching cpu_has_* says yes. On other architectures it compiles, and is never called. */
#ifdef __x86_64__
#define TARGET_AVX2 __attribute__((target("avx2,fma")))
#define TARGET_AVX512 __attribute__((target("avx512f")))
#else
#define TARGET_AVX2
#define TARGET_AVX512
#endif
