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

static D3DXMATRIX *WINAPI stack_GetTop(ID3DXMatrixStack *self)
{
    MatrixStack *stack = (MatrixStack *)self;
    return &stack->matrices[stack->top];
}

static HRESULT WINAPI stack_Pop(ID3DXMatrixStack *self)
{
    MatrixStack *stack = (MatrixStack *)self;
    if (stack->top > 0)
        stack->top--;
    return D3D_OK;
}

static HRESULT WINAPI stack_Push(ID3DXMatrixStack *self)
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

static HRESULT WINAPI stack_LoadIdentity(ID3DXMatrixStack *self)
{
    D3DXMatrixIdentity(stack_GetTop(self));
    return D3D_OK;
}

static HRESULT WINAPI stack_LoadMatrix(ID3DXMatrixStack *self, const D3DXMATRIX *m)
{
    REJECT_IF(!m, D3DERR_INVALIDCALL, "the matrix is NULL");
    *stack_GetTop(self) = *m;
    return D3D_OK;
}

static HRESULT WINAPI stack_MultMatrix(ID3DXMatrixStack *self, const D3DXMATRIX *m)
{
    REJECT_IF(!m, D3DERR_INVALIDCALL, "the matrix is NULL");
    D3DXMatrixMultiply(stack_GetTop(self), stack_GetTop(self), m);
    return D3D_OK;
}

static HRESULT WINAPI stack_MultMatrixLocal(ID3DXMatrixStack *self, const D3DXMATRIX *m)
{
    REJECT_IF(!m, D3DERR_INVALIDCALL, "the matrix is NULL");
    D3DXMatrixMultiply(stack_GetTop(self), m, stack_GetTop(self));
    return D3D_OK;
}

static HRESULT WINAPI stack_RotateAxis(ID3DXMatrixStack *self, const D3DXVECTOR3 *axis, FLOAT angle)
{
    REJECT_IF(!axis, D3DERR_INVALIDCALL, "the axis is NULL");
    D3DXMATRIX step;
    return stack_MultMatrix(self, D3DXMatrixRotationAxis(&step, axis, angle));
}

static HRESULT WINAPI stack_RotateAxisLocal(ID3DXMatrixStack *self, const D3DXVECTOR3 *axis, FLOAT angle)
{
    REJECT_IF(!axis, D3DERR_INVALIDCALL, "the axis is NULL");
    D3DXMATRIX step;
    return stack_MultMatrixLocal(self, D3DXMatrixRotationAxis(&step, axis, angle));
}

static HRESULT WINAPI stack_RotateYawPitchRoll(ID3DXMatrixStack *self, FLOAT yaw, FLOAT pitch, FLOAT roll)
{
    D3DXMATRIX step;
    return stack_MultMatrix(self, D3DXMatrixRotationYawPitchRoll(&step, yaw, pitch, roll));
}

static HRESULT WINAPI stack_RotateYawPitchRollLocal(ID3DXMatrixStack *self, FLOAT yaw, FLOAT pitch, FLOAT roll)
{
    D3DXMATRIX step;
    return stack_MultMatrixLocal(self, D3DXMatrixRotationYawPitchRoll(&step, yaw, pitch, roll));
}

static HRESULT WINAPI stack_Scale(ID3DXMatrixStack *self, FLOAT x, FLOAT y, FLOAT z)
{
    D3DXMATRIX step;
    return stack_MultMatrix(self, D3DXMatrixScaling(&step, x, y, z));
}

static HRESULT WINAPI stack_ScaleLocal(ID3DXMatrixStack *self, FLOAT x, FLOAT y, FLOAT z)
{
    D3DXMATRIX step;
    return stack_MultMatrixLocal(self, D3DXMatrixScaling(&step, x, y, z));
}

static HRESULT WINAPI stack_Translate(ID3DXMatrixStack *self, FLOAT x, FLOAT y, FLOAT z)
{
    D3DXMATRIX step;
    return stack_MultMatrix(self, D3DXMatrixTranslation(&step, x, y, z));
}

static HRESULT WINAPI stack_TranslateLocal(ID3DXMatrixStack *self, FLOAT x, FLOAT y, FLOAT z)
{
    D3DXMATRIX step;
    return stack_MultMatrixLocal(self, D3DXMatrixTranslation(&step, x, y, z));
}

static void stack_destroy(void *object)
{
    free(((MatrixStack *)object)->matrices);
}

static const ID3DXMatrixStackVtbl stack_vtable = {
    D3DX_IUNKNOWN_ENTRIES(ID3DXMatrixStack),
    .Pop = stack_Pop,
    .Push = stack_Push,
    .LoadIdentity = stack_LoadIdentity,
    .LoadMatrix = stack_LoadMatrix,
    .MultMatrix = stack_MultMatrix,
    .MultMatrixLocal = stack_MultMatrixLocal,
    .RotateAxis = stack_RotateAxis,
    .RotateAxisLocal = stack_RotateAxisLocal,
    .RotateYawPitchRoll = stack_RotateYawPitchRoll,
    .RotateYawPitchRollLocal = stack_RotateYawPitchRollLocal,
    .Scale = stack_Scale,
    .ScaleLocal = stack_ScaleLocal,
    .Translate = stack_Translate,
    .TranslateLocal = stack_TranslateLocal,
    .GetTop = stack_GetTop,
};

static const D3dxClass stack_class = {&stack_vtable, sizeof(MatrixStack), {&IID_ID3DXMatrixStack}, stack_destroy};

HRESULT WINAPI D3DXCreateMatrixStack(DWORD flags, ID3DXMatrixStack **stack)
{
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
    return stack_LoadIdentity(*stack);
}
