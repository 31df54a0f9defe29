/* Threads and CPU detection, for fast kernels. Given. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Does the items from `begin` up to, but not including, `end`. */
typedef void (*ParallelBody)(int64_t begin, int64_t end, void *context);

/* Splits the items 0 to count - 1 into chunks, calls `body` once for each, and waits for them all.
 * No chunk is empty, and none has fewer than `grain` items unless it is the only one.
 *
 * Chunks run at the same time and in any order, so `body` must not create, retain or release
 * objects, open scopes or set errors. With one thread, as during grading, or while other programs
 * hold the other cores, the range is still split, and the chunks run one after another. */
void parallel_for(int64_t count, int64_t grain, ParallelBody body, void *context);

/* For tests. While it is set, chunks run one after another. A loop of several calls it before the
 * first and after each, with the number that are done. */
extern void (*parallel_watcher)(int64_t done, int64_t chunks);

/* How many threads parallel_for uses. The variable OMP_NUM_THREADS sets it. */
int parallel_thread_count(void);

/* Whether the CPU that runs the program has these instructions. */
bool cpu_has_avx2(void);   /* x86-64: AVX2 and FMA */
bool cpu_has_avx512(void); /* x86-64: AVX-512F */
bool cpu_has_neon(void);   /* arm64 */

typedef enum { CPU_PORTABLE, CPU_AVX2, CPU_AVX512 } CpuLevel;

/* Makes cpu_has_avx2 and cpu_has_avx512 deny what lies above `level`, so that one machine can test
 * and time the slower paths too. A program starts at CPU_AVX512, which denies nothing; week 11's
 * tests start at CPU_AVX2. */
void cpu_limit(CpuLevel level);

/* The level that was last passed to cpu_limit, whatever this CPU has. */
CpuLevel cpu_current_limit(void);
