/* The setters and getters of bools, ints, floats, vectors and matrices, which convert to and from a parameter's type.
 */
#include "d3dx/common/fp_scope.h"
#include "d3dx/effect/methods.h"

#define WRONG_SHAPE_IF(condition, what) \
    REJECT_IF_IN(method, condition, D3DERR_INVALIDCALL, "'%s' is not %s", parameter->desc.Name, what)
#define NEEDS(pointer) \
    REJECT_IF_IN(method, !(pointer), D3DERR_INVALIDCALL, "the value for '%s' is NULL", parameter->desc.Name)

static void convert_words(void *to, D3DXPARAMETER_TYPE to_type, const void *from, D3DXPARAMETER_TYPE from_type,
                          size_t count)
{
    if (to_type == from_type && to_type != D3DXPT_BOOL) {
        memcpy(to, from, count * sizeof(Word));
        return;
    }
    D3DX_FP_SCOPE;
    for (size_t i = 0; i < count; i++)
        ((Word *)to)[i] = word_from_number(word_number(((const Word *)from)[i], from_type), to_type);
}

static HRESULT set_words(ID3DXBaseEffect *self, const Parameter *parameter, const void *values, D3DXPARAMETER_TYPE type,
                         uint32_t count)
{
    void *target = effect_edit((Effect *)self, parameter, 0, count * sizeof(Word));
    if (!target)
        return E_OUTOFMEMORY;
    convert_words(target, parameter->desc.Type, values, type, count);
    return D3D_OK;
}

static uint32_t word_count(const Parameter *parameter)
{
    return parameter->desc.Bytes / sizeof(Word);
}

/* ---- An int and a vector of three or four floats stand for each other, as a D3DCOLOR. ---- */

static bool is_float_colour(const Parameter *parameter)
{
    const D3DXPARAMETER_DESC *desc = &parameter->desc;
    return desc->Type == D3DXPT_FLOAT && !desc->Elements && word_count(parameter) >= 3 &&
           (desc->Class == D3DXPC_VECTOR || desc->Columns == 1);
}

static D3DCOLOR colour_from_floats(const float *channels, uint32_t count)
{
    D3DX_FP_SCOPE;
    D3DCOLOR colour = 0;
    for (uint32_t i = 0; i < count; i++)
        colour |= (channels[i] >= 1 ? 255 : channels[i] > 0 ? (D3DCOLOR)(channels[i] * 255) : 0) << colour_shift(i);
    FP_MODE_PIN(colour);
    return colour;
}

static void colour_to_floats(D3DCOLOR colour, float channels[4])
{
    D3DX_FP_SCOPE;
    FP_MODE_PIN(colour);
    for (uint32_t i = 0; i < 4; i++)
        channels[i] = colour_channel(colour, i);
}

/* ---- Scalars ---- */

static bool is_scalar(const Parameter *parameter)
{
    return parameter_is_numeric(parameter) && !parameter->desc.Elements && word_count(parameter) == 1;
}

static HRESULT set_scalar(const char *method, ID3DXBaseEffect *self, D3DXHANDLE handle, Word value,
                          D3DXPARAMETER_TYPE type)
{
    FIND_PARAMETER_IN(method, parameter, self, handle);
    if (type == D3DXPT_INT && is_float_colour(parameter)) {
        float channels[4];
        colour_to_floats(value.bits, channels);
        return set_words(self, parameter, channels, D3DXPT_FLOAT, word_count(parameter));
    }
    WRONG_SHAPE_IF(!is_scalar(parameter), "one number");
    convert_words(&value, parameter->desc.Type, &(Word){value.bits}, type, 1);
    if (!((Effect *)self)->recording && value.bits == ((const Word *)parameter_data(parameter))->bits)
        return D3D_OK;
    return set_words(self, parameter, &value, parameter->desc.Type, 1);
}

static HRESULT get_scalar(const char *method, ID3DXBaseEffect *self, D3DXHANDLE handle, void *value,
                          D3DXPARAMETER_TYPE type)
{
    FIND_PARAMETER_IN(method, parameter, self, handle);
    NEEDS(value);
    if (type == D3DXPT_INT && is_float_colour(parameter)) {
        *(D3DCOLOR *)value = colour_from_floats(parameter_data(parameter), word_count(parameter));
        return D3D_OK;
    }
    WRONG_SHAPE_IF(!is_scalar(parameter), "one number");
    convert_words(value, type, parameter_data(parameter), parameter->desc.Type, 1);
    return D3D_OK;
}

static HRESULT set_array(const char *method, ID3DXBaseEffect *self, D3DXHANDLE handle, const void *values, UINT count,
                         D3DXPARAMETER_TYPE type)
{
    FIND_PARAMETER_IN(method, parameter, self, handle);
    NEEDS(values);
    WRONG_SHAPE_IF(!parameter_is_numeric(parameter), "made of numbers of one type");
    return set_words(self, parameter, values, type, MIN(count, word_count(parameter)));
}

static HRESULT get_array(const char *method, ID3DXBaseEffect *self, D3DXHANDLE handle, void *values, UINT count,
                         D3DXPARAMETER_TYPE type)
{
    FIND_PARAMETER_IN(method, parameter, self, handle);
    NEEDS(values);
    WRONG_SHAPE_IF(!parameter_is_numeric(parameter), "made of numbers of one type");
    convert_words(values, type, parameter_data(parameter), parameter->desc.Type, MIN(count, word_count(parameter)));
    return D3D_OK;
}

HRESULT WINAPI effect_SetBool(ID3DXBaseEffect *self, D3DXHANDLE handle, BOOL value)
{
    return set_scalar(__func__, self, handle, (Word){.integer = value}, D3DXPT_BOOL);
}

HRESULT WINAPI effect_GetBool(ID3DXBaseEffect *self, D3DXHANDLE handle, BOOL *value)
{
    return get_scalar(__func__, self, handle, value, D3DXPT_BOOL);
}

/* As on Windows, a number keeps what it is given here, whether or not that is 0 or 1. */
HRESULT WINAPI effect_SetBoolArray(ID3DXBaseEffect *self, D3DXHANDLE handle, const BOOL *values, UINT count)
{
    return set_array(__func__, self, handle, values, count, D3DXPT_INT);
}

HRESULT WINAPI effect_GetBoolArray(ID3DXBaseEffect *self, D3DXHANDLE handle, BOOL *values, UINT count)
{
    return get_array(__func__, self, handle, values, count, D3DXPT_BOOL);
}

HRESULT WINAPI effect_SetInt(ID3DXBaseEffect *self, D3DXHANDLE handle, INT value)
{
    return set_scalar(__func__, self, handle, (Word){.integer = value}, D3DXPT_INT);
}

HRESULT WINAPI effect_GetInt(ID3DXBaseEffect *self, D3DXHANDLE handle, INT *value)
{
    return get_scalar(__func__, self, handle, value, D3DXPT_INT);
}

HRESULT WINAPI effect_SetIntArray(ID3DXBaseEffect *self, D3DXHANDLE handle, const INT *values, UINT count)
{
    return set_array(__func__, self, handle, values, count, D3DXPT_INT);
}

HRESULT WINAPI effect_GetIntArray(ID3DXBaseEffect *self, D3DXHANDLE handle, INT *values, UINT count)
{
    return get_array(__func__, self, handle, values, count, D3DXPT_INT);
}

HRESULT WINAPI effect_SetFloat(ID3DXBaseEffect *self, D3DXHANDLE handle, FLOAT value)
{
    return set_scalar(__func__, self, handle, (Word){.real = value}, D3DXPT_FLOAT);
}

HRESULT WINAPI effect_GetFloat(ID3DXBaseEffect *self, D3DXHANDLE handle, FLOAT *value)
{
    return get_scalar(__func__, self, handle, value, D3DXPT_FLOAT);
}

HRESULT WINAPI effect_SetFloatArray(ID3DXBaseEffect *self, D3DXHANDLE handle, const FLOAT *values, UINT count)
{
    return set_array(__func__, self, handle, values, count, D3DXPT_FLOAT);
}

HRESULT WINAPI effect_GetFloatArray(ID3DXBaseEffect *self, D3DXHANDLE handle, FLOAT *values, UINT count)
{
    return get_array(__func__, self, handle, values, count, D3DXPT_FLOAT);
}

/* ---- Vectors ---- */

static bool is_vector(const Parameter *parameter)
{
    return parameter->desc.Class <= D3DXPC_VECTOR && !parameter->desc.Elements;
}

static bool is_int_colour(const Parameter *parameter)
{
    return parameter->desc.Type == D3DXPT_INT && word_count(parameter) == 1;
}

static bool has_vectors(const Parameter *parameter, UINT count)
{
    return parameter->desc.Class == D3DXPC_VECTOR && parameter->desc.Elements >= MAX(count, 1);
}

static void read_vector(D3DXVECTOR4 *vector, const Parameter *leaf)
{
    *vector = (D3DXVECTOR4){};
    convert_words(vector, D3DXPT_FLOAT, parameter_data(leaf), leaf->desc.Type, leaf->desc.Columns);
}

HRESULT WINAPI effect_SetVector(ID3DXBaseEffect *self, D3DXHANDLE handle, const D3DXVECTOR4 *vector)
{
    const char *method = __func__;
    FIND_PARAMETER(parameter, self, handle);
    NEEDS(vector);
    WRONG_SHAPE_IF(!is_vector(parameter), "a scalar or a vector");
    if (is_int_colour(parameter))
        return set_words(self, parameter, &(Word){colour_from_floats((const float *)vector, 4)}, D3DXPT_INT, 1);
    return set_words(self, parameter, vector, D3DXPT_FLOAT, parameter->desc.Columns);
}

HRESULT WINAPI effect_GetVector(ID3DXBaseEffect *self, D3DXHANDLE handle, D3DXVECTOR4 *vector)
{
    const char *method = __func__;
    FIND_PARAMETER(parameter, self, handle);
    NEEDS(vector);
    WRONG_SHAPE_IF(!is_vector(parameter), "a scalar or a vector");
    if (is_int_colour(parameter))
        colour_to_floats(*(const D3DCOLOR *)parameter_data(parameter), (float *)vector);
    else
        read_vector(vector, parameter);
    return D3D_OK;
}

HRESULT WINAPI effect_SetVectorArray(ID3DXBaseEffect *self, D3DXHANDLE handle, const D3DXVECTOR4 *vectors, UINT count)
{
    const char *method = __func__;
    FIND_PARAMETER(parameter, self, handle);
    NEEDS(vectors);
    WRONG_SHAPE_IF(!has_vectors(parameter, count), "an array of that many vectors");
    const uint32_t columns = parameter->desc.Columns;
    if (columns == 4)
        return set_words(self, parameter, vectors, D3DXPT_FLOAT, 4 * count);
    Word *target = effect_edit((Effect *)self, parameter, 0, count * columns * sizeof(Word));
    for (size_t i = 0; target && i < count; i++)
        convert_words(target + i * columns, parameter->desc.Type, &vectors[i], D3DXPT_FLOAT, columns);
    return target ? D3D_OK : E_OUTOFMEMORY;
}

HRESULT WINAPI effect_GetVectorArray(ID3DXBaseEffect *self, D3DXHANDLE handle, D3DXVECTOR4 *vectors, UINT count)
{
    const char *method = __func__;
    if (!count)
        return D3D_OK;
    FIND_PARAMETER(parameter, self, handle);
    NEEDS(vectors);
    WRONG_SHAPE_IF(!has_vectors(parameter, count), "an array of that many vectors");
    for (UINT i = 0; i < count; i++)
        read_vector(&vectors[i], &parameter->children.items[i]);
    return D3D_OK;
}

/* ---- Matrices ---- */

enum { ONE_MATRIX = 0, TRANSPOSED = 1, MANY = 2, POINTERS = 4 };

static bool has_matrices(const Parameter *parameter, UINT count, unsigned form)
{
    const D3DXPARAMETER_DESC *desc = &parameter->desc;
    return (desc->Class == D3DXPC_MATRIX_ROWS || desc->Class == D3DXPC_MATRIX_COLUMNS) &&
           (form & MANY ? count <= desc->Elements : !desc->Elements);
}

static inline D3DXMATRIX *nth_matrix(const void *matrices, UINT index, unsigned form)
{
    return form & POINTERS ? ((D3DXMATRIX *const *)matrices)[index] : (D3DXMATRIX *)matrices + index;
}

static inline void write_matrix(Word *target, const D3DXPARAMETER_DESC *desc, const D3DXMATRIX *matrix, bool transposed)
{
    const uint32_t rows = desc->Rows, columns = desc->Columns;
    D3DXMATRIX turned;
    if (transposed)
        matrix = D3DXMatrixTranspose(&turned, matrix);
    if (desc->Type == D3DXPT_FLOAT && rows == 4 && columns == 4) {
        memcpy(target, matrix, sizeof *matrix);
    } else if (desc->Type == D3DXPT_FLOAT && columns == 3) {
        for (size_t row = 0; row < rows; row++)
            memcpy(target + 3 * row, matrix->m[row], 3 * sizeof(float));
    } else {
        for (size_t row = 0; row < rows; row++)
            convert_words(target + row * columns, desc->Type, matrix->m[row], D3DXPT_FLOAT, columns);
    }
}

static HRESULT set_matrices(const char *method, ID3DXBaseEffect *self, D3DXHANDLE handle, const void *matrices,
                            UINT count, unsigned form)
{
    FIND_PARAMETER_IN(method, parameter, self, handle);
    NEEDS(matrices);
    WRONG_SHAPE_IF(!has_matrices(parameter, count, form), form & MANY ? "an array of that many matrices" : "a matrix");
    const uint32_t size = parameter->desc.Rows * parameter->desc.Columns;
    Word *target = effect_edit((Effect *)self, parameter, 0, count * size * sizeof(Word));
    for (UINT i = 0; target && i < count; i++, target += size)
        write_matrix(target, &parameter->desc, nth_matrix(matrices, i, form), form & TRANSPOSED);
    return target ? D3D_OK : E_OUTOFMEMORY;
}

static HRESULT get_matrices(const char *method, ID3DXBaseEffect *self, D3DXHANDLE handle, void *matrices, UINT count,
                            unsigned form)
{
    if (!count)
        return D3D_OK;
    FIND_PARAMETER_IN(method, parameter, self, handle);
    NEEDS(matrices);
    /* Windows lets GetMatrixTranspose read a vector, and does not transpose it. */
    if (form == TRANSPOSED && is_vector(parameter))
        form = ONE_MATRIX;
    else
        WRONG_SHAPE_IF(!has_matrices(parameter, count, form),
                       form & MANY ? "an array of that many matrices" : "a matrix");
    const Word *source = parameter_data(parameter);
    for (UINT i = 0; i < count; i++) {
        D3DXMATRIX *matrix = memset(nth_matrix(matrices, i, form), 0, sizeof *matrix);
        for (uint32_t row = 0; row < parameter->desc.Rows; row++, source += parameter->desc.Columns)
            convert_words(matrix->m[row], D3DXPT_FLOAT, source, parameter->desc.Type, parameter->desc.Columns);
        if (form & TRANSPOSED)
            D3DXMatrixTranspose(matrix, matrix);
    }
    return D3D_OK;
}

HRESULT WINAPI effect_SetMatrix(ID3DXBaseEffect *self, D3DXHANDLE handle, const D3DXMATRIX *matrix)
{
    return set_matrices(__func__, self, handle, matrix, 1, ONE_MATRIX);
}

HRESULT WINAPI effect_GetMatrix(ID3DXBaseEffect *self, D3DXHANDLE handle, D3DXMATRIX *matrix)
{
    return get_matrices(__func__, self, handle, matrix, 1, ONE_MATRIX);
}

HRESULT WINAPI effect_SetMatrixArray(ID3DXBaseEffect *self, D3DXHANDLE handle, const D3DXMATRIX *matrices, UINT count)
{
    return set_matrices(__func__, self, handle, matrices, count, MANY);
}

HRESULT WINAPI effect_GetMatrixArray(ID3DXBaseEffect *self, D3DXHANDLE handle, D3DXMATRIX *matrices, UINT count)
{
    return get_matrices(__func__, self, handle, matrices, count, MANY);
}

HRESULT WINAPI effect_SetMatrixPointerArray(ID3DXBaseEffect *self, D3DXHANDLE handle, const D3DXMATRIX **matrices,
                                            UINT count)
{
    return set_matrices(__func__, self, handle, matrices, count, MANY | POINTERS);
}

HRESULT WINAPI effect_GetMatrixPointerArray(ID3DXBaseEffect *self, D3DXHANDLE handle, D3DXMATRIX **matrices, UINT count)
{
    return get_matrices(__func__, self, handle, matrices, count, MANY | POINTERS);
}

HRESULT WINAPI effect_SetMatrixTranspose(ID3DXBaseEffect *self, D3DXHANDLE handle, const D3DXMATRIX *matrix)
{
    return set_matrices(__func__, self, handle, matrix, 1, TRANSPOSED);
}

HRESULT WINAPI effect_GetMatrixTranspose(ID3DXBaseEffect *self, D3DXHANDLE handle, D3DXMATRIX *matrix)
{
    return get_matrices(__func__, self, handle, matrix, 1, TRANSPOSED);
}

HRESULT WINAPI effect_SetMatrixTransposeArray(ID3DXBaseEffect *self, D3DXHANDLE handle, const D3DXMATRIX *matrices,
                                              UINT count)
{
    return set_matrices(__func__, self, handle, matrices, count, TRANSPOSED | MANY);
}

HRESULT WINAPI effect_GetMatrixTransposeArray(ID3DXBaseEffect *self, D3DXHANDLE handle, D3DXMATRIX *matrices,
                                              UINT count)
{
    return get_matrices(__func__, self, handle, matrices, count, TRANSPOSED | MANY);
}

HRESULT WINAPI effect_SetMatrixTransposePointerArray(ID3DXBaseEffect *self, D3DXHANDLE handle,
                                                     const D3DXMATRIX **matrices, UINT count)
{
    return set_matrices(__func__, self, handle, matrices, count, TRANSPOSED | MANY | POINTERS);
}

HRESULT WINAPI effect_GetMatrixTransposePointerArray(ID3DXBaseEffect *self, D3DXHANDLE handle, D3DXMATRIX **matrices,
                                                     UINT count)
{
    return get_matrices(__func__, self, handle, matrices, count, TRANSPOSED | MANY | POINTERS);
}
