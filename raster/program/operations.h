/* What each operation computes. Constant folding, the uniform prologue and the executor all come here, so it makes no
 * difference to a result which of them did the work. */
#pragma once

#include "raster/include/ir.h"
#include "raster/simd/functions.h"

SIMD_INLINE Mask operation_is_true(VecF condition)
{
    return mask_not(mask_equal(condition, (VecF){}));
}

SIMD_INLINE VecF operation_truth(Mask mask)
{
    return vec_select(mask, vec_splat(1), (VecF){});
}

/* The careful product is the plain one, except that zero times infinity or NaN is zero. */
SIMD_INLINE VecF operation_multiply(VecF a, VecF b, bool careful)
{
    VecF product = a * b, zero = {};
    if (!careful)
        return product;
    return vec_select(mask_is_nan(product) & (mask_equal(a, zero) | mask_equal(b, zero)), zero, product);
}

SIMD_INLINE VecF operation_apply(IrOperation operation, VecF a, VecF b, bool careful)
{
    switch (operation) {
    case IR_NEG:
        return -a;
    case IR_ABS:
        return vec_abs(a);
    case IR_SATURATE:
        return vec_saturate(a);
    case IR_FLOOR:
        return vec_floor(a);
    case IR_RCP:
        return 1 / (a + 0.0F); /* adding zero turns -0 into +0, whose reciprocal Direct3D wants positive */
    case IR_SQRT:
        return vec_sqrt(vec_abs(a));
    case IR_RSQ:
        return 1 / vec_sqrt(vec_abs(a));
    case IR_LOG2:
        return vec_log2(a);
    case IR_EXP2:
        return vec_exp2(a);
    case IR_SIN:
        return vec_sin(a);
    case IR_COS:
        return vec_cos(a);
    case IR_DDX:
        return QUAD_SHUFFLE(a, 1, 1, 3, 3) - QUAD_SHUFFLE(a, 0, 0, 2, 2);
    case IR_DDY:
        return QUAD_SHUFFLE(a, 2, 3, 2, 3) - QUAD_SHUFFLE(a, 0, 1, 0, 1);
    case IR_ADD:
        return a + b;
    case IR_SUB:
        return a - b;
    case IR_MUL:
        return operation_multiply(a, b, careful);
    case IR_DIV:
        return a / b;
    case IR_MIN:
        return vec_min(a, b);
    case IR_MAX:
        return vec_max(a, b);
    case IR_LESS:
        return operation_truth(mask_less(a, b));
    case IR_GREATER_EQUAL:
        return operation_truth(mask_less_equal(b, a));
    case IR_EQUAL:
        return operation_truth(mask_equal(a, b));
    case IR_NOT_EQUAL:
        return operation_truth(mask_not(mask_equal(a, b)));
    default:
        __builtin_unreachable();
    }
}
