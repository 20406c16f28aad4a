/* A temple on a lake at sunset. art.c paints its image files, shapes.c builds its meshes, and main.c draws them. */
#pragma once

#include "../common/sample.h"

/* Towards the sun; of unit length. */
#define SUN_DIRECTION ((D3DXVECTOR3){-0.9756f, 0.16f, -0.15f})

typedef enum Art { ART_SKY, ART_MARBLE, ART_BLOCKS, ART_COPPER, ART_ROCK, ART_LEAVES, ART_RIPPLES, ART_COUNT } Art;

typedef struct Surface {
    IDirect3DTexture9 *colours, *normals; /* either may be NULL */
} Surface;

/* Paints it, saves it as image files in the build folder, and loads those as a game would. */
Surface load_art(Art art);

typedef enum Shape {
    SHAPE_STEPS,
    SHAPE_COLONNADE,
    SHAPE_DOME,
    SHAPE_KNOT,
    SHAPE_ISLAND,
    SHAPE_TREES,
    SHAPE_LANTERNS,
    SHAPE_MOUNTAINS,
    SHAPE_SKY,
    SHAPE_LAKE,
    SHAPE_COUNT
} Shape;

/* In metres, with the lake at a height of 0. The knot alone is centred on the origin. */
ID3DXMesh *build_shape(Shape shape);
