/* Small macros that every part uses. Those that take values may evaluate them twice. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CONTAINER_OF(pointer, Type, member) ((Type *)((char *)(pointer) - offsetof(Type, member)))

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#define DIVIDE_UP(value, divisor) (((value) + (divisor) - 1) / (divisor))
#define ALIGN_UP(value, alignment) (DIVIDE_UP(value, alignment) * (alignment))

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#if defined(_WIN32) && !defined(__clang__)
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(gnu_printf, format_index, first_index)))
#else
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#endif
