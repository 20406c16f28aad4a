/* Animation sets in .x files. */
#pragma once

#include "d3dx/mesh/model.h"
#include "d3dx/mesh/xfile/record.h"

/* Whether animation_load uses a top-level object of this kind. */
bool animation_knows_object(const XObject *object);
/* A controller that moves the named frames under `root`. Leaves `*controller` alone if the file has no animation. */
HRESULT animation_load(const Loader *loader, D3DXFRAME *root, ID3DXAnimationController **controller);

/* The frames must have been saved and indexed. */
HRESULT animation_save(XRecorder *recorder, ID3DXAnimationController *controller);
