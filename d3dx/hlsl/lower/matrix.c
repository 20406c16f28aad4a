/* Products, transposes and determinants. A product is worked out in whichever of three ways suits how its factors
 * lie in registers, so that neither packing costs a move. */
#include "d3dx/hlsl/lower/intrinsics.h"

typedef struct Matrix {
    const Value *values;
    uint32_t rows, columns;
    size_t row_step, column_step;
} Matrix;

static Matrix transposed(Matrix m)
{
    return (Matrix){m.values, m.columns, m.rows, m.column_step, m.row_step};
}

static Vec row_of(Matrix m, uint32_t row)
{
    return vec_from(m.values + row * m.row_step, m.columns, (uint32_t)m.column_step);
}

static bool lies_by_rows(const Ir *ir, Matrix m)
{
    for (uint32_t row = 0; row < m.rows; row++)
        if (!vec_is_together(ir, row_of(m, row)))
            return false;
    return m.columns > 1;
}

/* One row of a product: a weighted sum of the rows of `m`, or else a dot product with each of its columns. */
static Vec row_times(Ir *ir, Vec row, Matrix m, bool by_sums)
{
    Vec result = {m.columns};
    if (!by_sums) {
        for (uint32_t column = 0; column < m.columns; column++)
            result.lanes[column] = vec_dot(ir, row, row_of(transposed(m), column)).lanes[0];
        return result;
    }
    result = vec_multiply(ir, row_of(m, 0), vec_lane(row, 0));
    for (uint32_t i = 1; i < m.rows; i++)
        result = vec_mad(ir, row_of(m, i), vec_lane(row, i), result);
    return result;
}

const Value *lower_product(Lowering *lowering, const HlslExpression *call, const Value *const *arguments)
{
    Ir *ir = &lowering->ir;
    const HlslType *left = call->operands.items[0]->type;
    const uint32_t inner = left->columns, columns = call->operands.items[1]->type->components / inner;
    Matrix a = {arguments[0], left->rows, inner, inner, 1}, b = {arguments[1], inner, columns, columns, 1};
    Value *result = lower_values(lowering, call->type->components, VALUE_ZERO);

    const bool flips = columns == 1 || (!lies_by_rows(ir, b) && a.rows > 1 && lies_by_rows(ir, transposed(a)));
    if (flips) {
        const Matrix first = transposed(b);
        b = transposed(a);
        a = first;
    }
    const bool by_sums = lies_by_rows(ir, b) && (inner < 3 || !lies_by_rows(ir, transposed(b)));
    for (uint32_t i = 0; i < a.rows; i++) {
        const Vec line = row_times(ir, row_of(a, i), b, by_sums);
        for (uint32_t j = 0; j < line.count; j++)
            result[flips ? j * columns + i : i * columns + j] = line.lanes[j];
    }
    return result;
}

const Value *lower_transpose(Lowering *lowering, const HlslExpression *call, const Value *const *arguments)
{
    const HlslType *type = call->operands.items[0]->type;
    Value *result = lower_values(lowering, type->components, VALUE_ZERO);
    for (uint32_t i = 0; i < type->components; i++)
        result[i % type->columns * type->rows + i / type->columns] = arguments[0][i];
    return result;
}

/* Of the last rows, over the columns in a mask. Equal minors are built once, as any equal nodes are. */
static Vec minor(Ir *ir, const Value *values, uint32_t size, uint32_t row, unsigned columns)
{
    Vec sum = vec_of(row == size ? VALUE_ONE : VALUE_ZERO);
    bool negative = false;
    for (uint32_t column = 0; column < size; column++) {
        if (!(columns >> column & 1))
            continue;
        const Vec entry = vec_of(values[row * size + column]);
        const Vec rest = minor(ir, values, size, row + 1, columns & ~(1U << column));
        sum = vec_mad(ir, negative ? vec_negate(ir, entry) : entry, rest, sum);
        negative = !negative;
    }
    return sum;
}

const Value *lower_determinant(Lowering *lowering, const HlslExpression *call, const Value *const *arguments)
{
    Ir *ir = &lowering->ir;
    const HlslType *type = call->operands.items[0]->type;
    const Matrix m = {arguments[0], type->rows, type->columns, type->columns, 1};
    if (m.rows != m.columns)
        IR_FAIL(ir, 3013, "'determinant': the matrix must be square");
    const Vec result = m.rows == 3 ? vec_dot(ir, row_of(m, 0), vec_cross(ir, row_of(m, 1), row_of(m, 2)))
                                   : minor(ir, m.values, m.rows, 0, (1U << m.rows) - 1);
    return lower_values(lowering, 1, result.lanes[0]);
}
