/* Which build of the kernels this CPU runs.
 *
 * A kernel file is compiled once for each level and ends with a table of its functions:
 *
 *     CPU_DECLARE_TABLES(BlendKernels, blend_kernels);            in its header
 *     const BlendKernels CPU_TABLE(blend_kernels) = {...};        in the kernel file
 *     CPU_PICK(blend_kernels)->blend_row(...);                    in its callers
 */
#pragma once

typedef enum { CPU_BASELINE, CPU_AVX2, CPU_AVX512, CPU_LEVEL_COUNT } CpuLevel;

/* The best level that the CPU, the operating system and SOFT9_CPU allow. Every lower level runs too. */
CpuLevel cpu_level(void);

#define CPU_DECLARE_TABLES(Type, name) extern const Type name##_baseline, name##_avx2, name##_avx512

#define CPU_TABLE(name) CPU_TABLE_OF(name, SIMD_LEVEL)
#define CPU_TABLE_OF(name, level) CPU_PASTE(name, level)
#define CPU_PASTE(name, level) name##_##level

#if !defined(__x86_64__) && !defined(__i386__)
#define CPU_PICK_AT(name, level) ((void)(level), &name##_baseline)
#elifdef SOFT9_WITHOUT_AVX512
#define CPU_PICK_AT(name, level) ((level) == CPU_AVX2 ? &name##_avx2 : &name##_baseline)
#else
#define CPU_PICK_AT(name, level) \
    ((level) == CPU_AVX512 ? &name##_avx512 : (level) == CPU_AVX2 ? &name##_avx2 : &name##_baseline)
#endif
#define CPU_PICK(name) CPU_PICK_AT(name, cpu_level())
