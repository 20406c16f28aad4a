/* What every sample shares: a main function that opens a window, or saves one frame when there is no display. */
#pragma once

#include <d3dx9.h>

typedef struct Sample {
    const char *name;
    UINT width, height;          /* 640 x 360 unless given */
    void (*setup)(void);         /* may be NULL */
    void (*draw)(float seconds); /* between BeginScene and EndScene */
} Sample;

/* Each sample defines this. */
extern const Sample sample;

/* It has four samples a pixel, and a depth and stencil buffer. */
extern IDirect3DDevice9 *device;

/* Ends the program if the call fails. SOFT9_LOG=warn shows the reason for any call that is rejected. */
#define CHECK(call) sample_check(call, #call, nullptr)
/* For the compilers, which leave their errors in a buffer. */
#define CHECK_COMPILED(call, messages) sample_check(call, #call, messages)
void sample_check(HRESULT result, const char *call, ID3DXBuffer **messages);

/* Releases a COM object when the sample ends. */
void release_at_end(void *object);

/* A file among the samples' sources, and one in the build folder. The text lasts until the next call. */
const char *source_path(const char *name);
const char *build_path(const char *name);

/* Clears the colour, depth and stencil of the viewport. */
void clear(D3DCOLOR colour);

/* Sets the view and projection for the current viewport, with y up, and returns their product. */
D3DXMATRIX look_at(D3DXVECTOR3 eye, D3DXVECTOR3 target);

/* Sets the world matrix to a turn about y and then a move, and returns it. */
D3DXMATRIX place(float x, float y, float z, float turn);

/* A shiny material for fixed-function lighting. */
void set_material(float red, float green, float blue);

/* Lights the scene with a warm sun and a cool sky. */
void set_daylight(void);

/* A point on the unit circle. Unlike sinf and cosf, D3DX gives the same bits on every machine. */
D3DXVECTOR2 on_circle(float angle);
