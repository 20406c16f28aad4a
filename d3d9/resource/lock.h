/* Locks on surfaces and volumes: the bodies of LockRect, LockBox and GetDC. The caller has entered the gate. */
#pragma once

#include "d3d9/resource/texture.h"

HRESULT lock_rect(Surface *surface, D3DLOCKED_RECT *locked, const RECT *rect, DWORD flags);
HRESULT lock_box(Surface *volume, D3DLOCKED_BOX *locked, const D3DBOX *box, DWORD flags);

/* `forgiving`: unlocking what could be locked, but is not, succeeds. */
HRESULT lock_end(Surface *surface, bool forgiving);

HRESULT lock_get_dc(Surface *surface, HDC *dc);
HRESULT lock_release_dc(Surface *surface, HDC dc);

/* For a surface that is being destroyed: closes a device context that the application left open. */
void lock_abandon(Surface *surface);
