/* ID3DXMatrixStack. The stack is never empty: popping the last matrix leaves it in place. */
#include <stdlib.h>

#include "d3dx/common/object.h"
#include "raster/base/log.h"

enum { FIRST_CAPACITY = 16 };

typedef struct MatrixStack {
    D3dxObject object;
    D3DXMATRIX *matrices;
    size_t top, capacity;
} MatrixStack;

D3DX_DEFINE_IUNKNOWN(ID3DXMatrixStack)

static D3DXMATRIX *WINAPI stack_get_top(ID3DXMatrixStack *self)
{
    MatrixStack *stack = (MatrixStack *)self;
    return &stack->matrices[stack->top];
}

static HRESULT WINAPI stack_pop(ID3DXMatrixStack *self)
{
    MatrixStack *stack = (MatrixStack *)self;
    if (stack->top > 0)
        stack->top--;
    return D3D_OK;
}

static HRESULT WINAPI stack_push(ID3DXMatrixStack *self)
{
    MatrixStack *stack = (MatrixStack *)self;
    if (stack->top + 1 == stack->capacity) {
        D3DXMATRIX *larger = realloc(stack->matrices, 2 * stack->capacity * sizeof *larger);
        if (!larger)
            return E_OUTOFMEMORY;
        stack->matrices = larger;
        stack->capacity *= 2;
    }
    stack->top++;
    stack->matrices[stack->top] = stack->matrices[stack->top - 1];
    return D3D_OK;
}

static HRESULT WINAPI stack_load_identity(ID3DXMatrixStack *self)
{
    D3DXMatrixIdentity(stack_get_top(self));
    return D3D_OK;
}

static HRESULT WINAPI stack_load_matrix(ID3DXMatrixStack *self, const D3DXMATRIX *m)
{
    REJECT_IF(!m, D3DERR_INVALIDCALL, "the matrix is NULL");
    *stack_get_top(self) = *m;
    return D3D_OK;
}

static HRESULT WINAPI stack_multiply(ID3DXMatrixStack *self, const D3DXMATRIX *m)
{
    REJECT_IF(!m, D3DERR_INVALIDCALL, "the matrix is NULL");
    D3DXMatrixMultiply(stack_get_top(self), stack_get_top(self), m);
    return D3D_OK;
}

static HRESULT WINAPI stack_multiply_local(ID3DXMatrixStack *self, const D3DXMATRIX *m)
{
    REJECT_IF(!m, D3DERR_INVALIDCALL, "the matrix is NULL");
    D3DXMatrixMultiply(stack_get_top(self), m, stack_get_top(self));
    return D3D_OK;
}

static HRESULT WINAPI stack_rotate_axis(ID3DXMatrixStack *self, const D3DXVECTOR3 *axis, FLOAT angle)
{
    REJECT_IF(!axis, D3DERR_INVALIDCALL, "the axis is NULL");
    D3DXMATRIX step;
    return stack_multiply(self, D3DXMatrixRotationAxis(&step, axis, angle));
}

static HRESULT WINAPI stack_rotate_axis_local(ID3DXMatrixStack *self, const D3DXVECTOR3 *axis, FLOAT angle)
{
    REJECT_IF(!axis, D3DERR_INVALIDCALL, "the axis is NULL");
    D3DXMATRIX step;
    return stack_multiply_local(self, D3DXMatrixRotationAxis(&step, axis, angle));
}

static HRESULT WINAPI stack_rotate_yaw_pitch_roll(ID3DXMatrixStack *self, FLOAT yaw, FLOAT pitch, FLOAT roll)
{
    D3DXMATRIX step;
    return stack_multiply(self, D3DXMatrixRotationYawPitchRoll(&step, yaw, pitch, roll));
}

static HRESULT WINAPI stack_rotate_yaw_pitch_roll_local(ID3DXMatrixStack *self, FLOAT yaw, FLOAT pitch, FLOAT roll)
{
    D3DXMATRIX step;
    return stack_multiply_local(self, D3DXMatrixRotationYawPitchRoll(&step, yaw, pitch, roll));
}

static HRESULT WINAPI stack_scale(ID3DXMatrixStack *self, FLOAT x, FLOAT y, FLOAT z)
{
    D3DXMATRIX step;
    return stack_multiply(self, D3DXMatrixScaling(&step, x, y, z));
}

static HRESULT WINAPI stack_scale_local(ID3DXMatrixStack *self, FLOAT x, FLOAT y, FLOAT z)
{
    D3DXMATRIX step;
    return stack_multiply_local(self, D3DXMatrixScaling(&step, x, y, z));
}

static HRESULT WINAPI stack_translate(ID3DXMatrixStack *self, FLOAT x, FLOAT y, FLOAT z)
{
    D3DXMATRIX step;
    return stack_multiply(self, D3DXMatrixTranslation(&step, x, y, z));
}

static HRESULT WINAPI stack_translate_local(ID3DXMatrixStack *self, FLOAT x, FLOAT y, FLOAT z)
{
    D3DXMATRIX step;
    return stack_multiply_local(self, D3DXMatrixTranslation(&step, x, y, z));
}

static void stack_destroy(void *object)
{
    free(((MatrixStack *)object)->matrices);
}

static const ID3DXMatrixStackVtbl stack_vtable = {
    D3DX_IUNKNOWN_ENTRIES(ID3DXMatrixStack),
    .Pop = stack_pop,
    .Push = stack_push,
    .LoadIdentity = stack_load_identity,
    .LoadMatrix = stack_load_matrix,
    .MultMatrix = stack_multiply,
    .MultMatrixLocal = stack_multiply_local,
    .RotateAxis = stack_rotate_axis,
    .RotateAxisLocal = stack_rotate_axis_local,
    .RotateYawPitchRoll = stack_rotate_yaw_pitch_roll,
    .RotateYawPitchRollLocal = stack_rotate_yaw_pitch_roll_local,
    .Scale = stack_scale,
    .ScaleLocal = stack_scale_local,
    .Translate = stack_translate,
    .TranslateLocal = stack_translate_local,
    .GetTop = stack_get_top,
};

static const D3dxClass stack_class = {&stack_vtable, sizeof(MatrixStack), {&IID_ID3DXMatrixStack}, stack_destroy};

HRESULT WINAPI D3DXCreateMatrixStack(DWORD flags, ID3DXMatrixStack **stack)
{
    (void)flags;
    REJECT_IF(!stack, D3DERR_INVALIDCALL, "stack is NULL");
    *stack = nullptr;
    MatrixStack *created = d3dx_object_create(&stack_class);
    if (created)
        created->matrices = malloc(FIRST_CAPACITY * sizeof *created->matrices);
    if (!created || !created->matrices) {
        d3dx_release(created);
        return E_OUTOFMEMORY;
    }
    created->capacity = FIRST_CAPACITY;
    *stack = (ID3DXMatrixStack *)created;
    return stack_load_identity(*stack);
}
