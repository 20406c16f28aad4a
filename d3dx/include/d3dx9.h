/* D3DX, the utility library of Direct3D 9. This header brings in all of its parts; each can also be included alone. */
#pragma once

#include "d3dx9anim.h"
#include "d3dx9core.h"
#include "d3dx9effect.h"
#include "d3dx9math.h"
#include "d3dx9mesh.h"
#include "d3dx9shader.h"
#include "d3dx9shape.h"
#include "d3dx9tex.h"
#include "d3dx9xof.h"
