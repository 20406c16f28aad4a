/* IDirect3DVertexDeclaration9: a vertex layout as an object. */
#pragma once

#include "d3d9/com/object.h"
#include "d3d9/state/layout.h"

typedef struct Declaration {
    Child child;
    VertexLayout layout;
} Declaration;

/* The new declaration has one hold, which is the caller's. Returns NULL when memory runs out. */
Declaration *declaration_create(Device *device, const VertexLayout *layout);

/* The declaration that stands for a flexible vertex format. The device holds it from then on, so one format always
 * gives one object. Returns NULL when memory runs out. */
Declaration *declaration_for_fvf(Device *device, DWORD fvf);
