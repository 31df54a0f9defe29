/* Vectors of floats, and functions for one instruction set. Given.
 *
 * Arithmetic on a vector works on all its lanes at once, a float operand stands for itself in every
 * lane, and v[i] is one lane. A pointer to any float may be cast to a pointer to a vector.
 * Choose between vectors with `if`: GCC refuses many uses of `?:` on them. */
#pragma once

typedef float Floats4 __attribute__((vector_size(16), aligned(4), may_alias));  /* any CPU */
typedef float Floats8 __attribute__((vector_size(32), aligned(4), may_alias));  /* AVX2 */
typedef float Floats16 __attribute__((vector_size(64), aligned(4), may_alias)); /* AVX-512 */

/* What comparing two Floats4 gives: in each lane, every bit is set or none is. */
typedef int Ints4 __attribute__((vector_size(16)));

/* Four lanes out of two Floats4, by constant numbers: 0 to 3 are those of `a`, 4 to 7 of `b`. */
#ifdef __clang__
#define PICK_LANES(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define PICK_LANES(a, b, ...) __builtin_shuffle(a, b, (Ints4){__VA_ARGS__})
#endif

/* Put one of these before a function to let the compiler use those instructions in it. Call it only
 * if the matching cpu_has_* says yes. On other architectures it compiles, and is never called. */
#ifdef __x86_64__
#define TARGET_AVX2 __attribute__((target("avx2,fma")))
#define TARGET_AVX512 __attribute__((target("avx512f")))
#else
#define TARGET_AVX2
#define TARGET_AVX512
#endif
