#include "raster/program/x86.h"

#include <string.h>

enum { COMPARE = 0x1c2, BLEND_BY_MASK_REGISTER = 0x265, BLEND_BY_VECTOR = 0x34a, TEST = 0x20e };

/* The last byte of an EVEX prefix. */
enum { WHOLE_VECTOR = 0x40, UNDER_MASK_1 = 0x01, ZEROING = 0x80 };

static void put(X86 *x86, const void *bytes, size_t count)
{
    x86->failed |= !array_append(&x86->bytes, bytes, count);
}

#define PUT(x86, ...) put(x86, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

/* The prefixes hold the upper bits of register numbers, inverted. Maps 2 and 3 imply the prefix 0x66. */
static void put_vector(X86 *x86, unsigned opcode, int result, int a, X86Operand b, unsigned masking)
{
    unsigned map = opcode >> 8, r = ~(unsigned)result, v = ~(unsigned)a, m = ~(unsigned)b.number;
    unsigned first = (r & 8) << 4 | (m & 16) << 2 | (m & 8) << 2 | map, second = (v & 15) << 3 | 4 | (map > 1);
    if (x86->avx512)
        PUT(x86, 0x62, first | (r & 16), second, WHOLE_VECTOR | (v & 16) >> 1 | masking);
    else if (map == 1 && b.number < 8)
        PUT(x86, 0xc5, (r & 8) << 4 | second);
    else
        PUT(x86, 0xc4, first, second);
    PUT(x86, opcode & 0xff, (b.in_memory ? 0x80 : 0xc0) | (result & 7) << 3 | (b.number & 7));
    if (b.in_memory)
        put(x86, &b.distance, sizeof b.distance);
}

void x86_unary(X86 *x86, X86Opcode opcode, int result, X86Operand a)
{
    put_vector(x86, opcode, result, 0, a, 0);
}

void x86_unary_with(X86 *x86, X86Opcode opcode, int result, X86Operand a, uint8_t immediate)
{
    put_vector(x86, opcode, result, 0, a, 0);
    PUT(x86, immediate);
}

void x86_binary(X86 *x86, X86Opcode opcode, int result, int a, X86Operand b)
{
    put_vector(x86, opcode, result, a, b, 0);
}

void x86_compare(X86 *x86, X86Predicate predicate, int mask, int a, X86Operand b)
{
    put_vector(x86, COMPARE, x86->avx512 ? 1 : mask, a, b, 0);
    PUT(x86, predicate);
}

void x86_select(X86 *x86, int result, int mask, X86Operand if_true, int if_false)
{
    put_vector(x86, x86->avx512 ? BLEND_BY_MASK_REGISTER : BLEND_BY_VECTOR, result, if_false, if_true, UNDER_MASK_1);
    if (!x86->avx512)
        PUT(x86, mask << 4);
}

void x86_keep_if(X86 *x86, int result, int mask, X86Operand if_true)
{
    if (x86->avx512)
        put_vector(x86, X86_LOAD, result, 0, if_true, UNDER_MASK_1 | ZEROING);
    else
        x86_binary(x86, X86_AND, result, mask, if_true);
}

void x86_add(X86 *x86, X86Pointer pointer, int32_t amount)
{
    PUT(x86, 0x48, 0x81, 0xc0 | pointer);
    put(x86, &amount, sizeof amount);
}

void x86_test(X86 *x86, int mask)
{
    if (x86->avx512)
        PUT(x86, 0xc5, 0xf8, 0x98, 0xc9); /* kortestw k1, k1 */
    else
        put_vector(x86, TEST, mask, 0, (X86Operand){false, (uint8_t)mask}, 0);
}

size_t x86_jump(X86 *x86, X86Condition condition)
{
    if (condition == X86_ALWAYS)
        PUT(x86, 0xe9, 0, 0, 0, 0);
    else
        PUT(x86, 0x0f, condition, 0, 0, 0, 0);
    return x86->bytes.count;
}

void x86_aim(X86 *x86, size_t jump, size_t target)
{
    int32_t distance = (int32_t)(target - jump);
    if (!x86->failed)
        memcpy(x86->bytes.items + jump - sizeof distance, &distance, sizeof distance);
}

/* The counter runs one step behind, so that subtracting sets the flags for the jump. */
size_t x86_loop_start(X86 *x86, X86Pointer counter, int step)
{
    x86_add(x86, counter, -step);
    return x86_jump(x86, X86_IF_LESS);
}

void x86_loop_end(X86 *x86, size_t start, X86Pointer counter, int step)
{
    x86_add(x86, counter, -step);
    x86_aim(x86, x86_jump(x86, X86_IF_NOT_LESS), start);
    x86_aim(x86, start, x86->bytes.count);
    x86_add(x86, counter, step);
}

void x86_push(X86 *x86, X86Pointer pointer)
{
    PUT(x86, 0x50 | pointer);
}

void x86_pop(X86 *x86, X86Pointer pointer)
{
    PUT(x86, 0x58 | pointer);
}

void x86_return(X86 *x86, uint32_t value)
{
    PUT(x86, 0xb8);
    put(x86, &value, sizeof value);
    PUT(x86, 0xc3);
}
