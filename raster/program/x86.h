/* Writes x86-64 machine code: the few vector instructions that native.c needs, in AVX2 or in AVX-512. */
#pragma once

#include "raster/base/array.h"

#include <stdint.h>

typedef struct {
    ARRAY(uint8_t) bytes;
    bool avx512, failed;
} X86;

/* The general registers that hold a function's first four arguments, by the System V convention. */
typedef enum {
    X86_FIRST_ARGUMENT = 7,
    X86_SECOND_ARGUMENT = 6,
    X86_THIRD_ARGUMENT = 2,
    X86_FOURTH_ARGUMENT = 1
} X86Pointer;

/* A vector register, or the memory at a distance from a pointer. */
typedef struct {
    bool in_memory;
    uint8_t number;
    int32_t distance;
} X86Operand;

/* The opcode, and above it the opcode map. */
typedef enum {
    X86_LOAD = 0x128,
    X86_STORE = 0x129,
    X86_SQRT = 0x151,
    X86_AND = 0x154,
    X86_XOR = 0x157,
    X86_ADD = 0x158,
    X86_MUL = 0x159,
    X86_SUB = 0x15c,
    X86_MIN = 0x15d,
    X86_DIV = 0x15e,
    X86_MAX = 0x15f,
    X86_BROADCAST = 0x218,
    X86_SHUFFLE_QUADS = 0x304,
    X86_ROUND = 0x308,
} X86Opcode;

typedef enum {
    X86_EQUAL = 0x00,
    X86_NOT_EQUAL = 0x04,
    X86_LESS = 0x11,
    X86_GREATER_EQUAL = 0x1d,
} X86Predicate;

enum { X86_ROUND_DOWN = 9 };

static inline int x86_vector_bytes(const X86 *x86)
{
    return x86->avx512 ? 64 : 32;
}

void x86_unary(X86 *x86, X86Opcode opcode, int result, X86Operand a);
void x86_unary_with(X86 *x86, X86Opcode opcode, int result, X86Operand a, uint8_t immediate);
void x86_binary(X86 *x86, X86Opcode opcode, int result, int a, X86Operand b);

/* A comparison leaves its outcome for the next two. AVX2 needs the vector register `mask` to keep it in. */
void x86_compare(X86 *x86, X86Predicate predicate, int mask, int a, X86Operand b);
void x86_select(X86 *x86, int result, int mask, X86Operand if_true, int if_false);
void x86_keep_if(X86 *x86, int result, int mask, X86Operand if_true);

/* Sets the flags for X86_IF_ANY. */
void x86_test(X86 *x86, int mask);

typedef enum { X86_ALWAYS, X86_IF_ANY = 0x85, X86_IF_LESS = 0x8c, X86_IF_NOT_LESS = 0x8d } X86Condition;

/* A jump is known by where it ends, and may be aimed later. */
size_t x86_jump(X86 *x86, X86Condition condition);
void x86_aim(X86 *x86, size_t jump, size_t target);

/* A loop that runs while `counter` holds at least `step`, taking that off each time. */
size_t x86_loop_start(X86 *x86, X86Pointer counter, int step);
void x86_loop_end(X86 *x86, size_t start, X86Pointer counter, int step);
void x86_add(X86 *x86, X86Pointer pointer, int32_t amount);
void x86_push(X86 *x86, X86Pointer pointer);
void x86_pop(X86 *x86, X86Pointer pointer);
void x86_return(X86 *x86, uint32_t value);
