/* What the benchmark scenes and a program that runs them know of each other. The scenes use plain Direct3D 9, so a
 * runner for another implementation needs only these names. */
#pragma once

#include <d3d9.h>

typedef struct Scene {
    const char *name;
    void (*setup)(void);
    void (*draw)(int frame); /* between BeginScene and EndScene; it leaves its picture in the back buffer */
    D3DMULTISAMPLE_TYPE samples;
} Scene;

/* Ends with a NULL name. A process runs one scene, which releases nothing. */
extern const Scene scenes[];

/* The runner's: a device with D24S8 and lighting off, and the size of its back buffer. */
extern IDirect3DDevice9 *dev;
extern int width, height;

/* The scenes': those that count draws, triangles or sprites multiply them by this. It starts as 1. */
extern int scene_load;
