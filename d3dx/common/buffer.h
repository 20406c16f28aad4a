/* Ways for the rest of D3DX to hand bytes back in an ID3DXBuffer. */
#pragma once

#include <stddef.h>

#include <d3dx9.h>

/* A buffer with a copy of `size` bytes. */
HRESULT d3dx_buffer_copy(const void *data, size_t size, ID3DXBuffer **out);
/* A buffer that takes over memory from malloc. The memory is freed on failure too. */
HRESULT d3dx_buffer_adopt(void *data, size_t size, ID3DXBuffer **out);
