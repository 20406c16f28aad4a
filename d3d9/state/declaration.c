/* The vertex declaration object, and the device's collection of those that stand for flexible vertex formats. */
#include "d3d9/state/declaration.h"

#include "d3d9/device/device.h"

DEFINE_CHILD_METHODS(IDirect3DVertexDeclaration9)

static HRESULT WINAPI get_declaration(IDirect3DVertexDeclaration9 *iface, D3DVERTEXELEMENT9 *elements, UINT *count)
{
    const Declaration *declaration = (Declaration *)iface;
    Device *device = declaration->child.device;
    ENTER(device, "IDirect3DVertexDeclaration9::GetDeclaration");
    INVALID_IF(device, !count, "pNumElements is NULL");

    *count = declaration->layout.count + 1;
    if (elements)
        memcpy(elements, declaration->layout.elements, *count * sizeof *elements);
    return D3D_OK;
}

static const IDirect3DVertexDeclaration9Vtbl vtable = {
    CHILD_METHODS(IDirect3DVertexDeclaration9),
    .GetDeclaration = get_declaration,
};

static const ObjectClass class = {"IDirect3DVertexDeclaration9", &vtable, {&IID_IDirect3DVertexDeclaration9}, free};

Declaration *declaration_create(Device *device, const VertexLayout *layout)
{
    Declaration *declaration = malloc(sizeof *declaration);
    if (declaration) {
        child_init(&declaration->child, &class, device);
        declaration->layout = *layout;
    }
    return declaration;
}

Declaration *declaration_for_fvf(Device *device, DWORD fvf)
{
    for (size_t i = 0; i < device->fvf_declarations.count; i++)
        if (device->fvf_declarations.items[i]->layout.fvf == fvf)
            return device->fvf_declarations.items[i];

    VertexLayout layout;
    layout_from_fvf(&layout, fvf);
    Declaration *declaration = declaration_create(device, &layout);
    if (declaration && !array_push(&device->fvf_declarations, declaration)) {
        child_drop(declaration);
        return nullptr;
    }
    return declaration;
}
