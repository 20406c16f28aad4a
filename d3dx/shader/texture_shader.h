/* ID3DXTextureShader, as the calls that fill a texture use it. */
#pragma once

#include <d3dx9.h>
#include <stddef.h>

typedef struct TextureShader TextureShader;

/* NULL for NULL, and for an object that D3DXCreateTextureShader did not make. */
const TextureShader *texture_shader_from_interface(ID3DXTextureShader *shader);

/* Gives the colour at each position; a 2D texture has 0 for z. Several threads may call this at once. False when memory
 * is short. */
bool texture_shader_run(const TextureShader *shader, const D3DXVECTOR3 *positions, size_t count, D3DXVECTOR3 texel_size,
                        D3DXVECTOR4 *colours);
