/* The renderer: textures, buffers and a queue of commands that a thread pool runs. It knows no COM and validates
 * nothing but memory safety in draws: rectangles, levels and formats are the caller's to check.
 *
 * One thread at a time may call into a Raster. Commands take effect in the order of the calls, but run later; the
 * mapping calls wait for just the commands that they depend on. A call that returns false or NULL ran out of memory and
 * changed nothing. */
#pragma once

#include "raster/format/format.h"
#include "raster/include/ir.h"
#include "raster/include/state.h"

#include <stddef.h>

typedef struct Raster Raster;

Raster *raster_create(void);
void raster_destroy(Raster *raster); /* finishes the queue first */

/* A place in the queue. Taking one starts everything before it. */
typedef uint64_t RasterFence;
RasterFence raster_fence(Raster *raster);
void raster_wait(Raster *raster, RasterFence fence);
void raster_finish(Raster *raster);
/* Whether the queue has lost primitives for want of memory since the last time this was asked. */
bool raster_take_failure(Raster *raster);

/* ---- Textures. Every surface and volume is a level of one. ---- */

typedef enum { RASTER_2D, RASTER_CUBE, RASTER_VOLUME } RasterTextureKind;

enum { RASTER_MAX_SIDE = 16384, RASTER_MAX_LEVELS = 15, RASTER_MAX_SAMPLES = 8 };

typedef struct {
    RasterTextureKind kind;
    PixelFormat format;
    unsigned width, height, depth, levels; /* all at least 1 */
    unsigned samples;                      /* 1, 2, 4 or 8; the samples of a level are its slices */
    void *user_memory;                     /* wrapped, with unpadded rows; read before a call that names it returns */
    bool two_copies;                       /* draws see a change only after raster_texture_dirty */
    bool shared;                           /* used by several Rasters: its commands finish before their call returns */
} RasterTextureDesc;

typedef struct {
    unsigned left, top, right, bottom, front, back;
} RasterBox;

/* Levels lie back to back, faces start on 16 bytes, rows are padded to 4 bytes and the end is padded generously. */
typedef struct {
    uint8_t *data;
    size_t pitch, slice_pitch; /* between rows of blocks, and between slices */
    unsigned width, height, depth;
} RasterLevel;

typedef enum { RASTER_READ, RASTER_WRITE } RasterAccess;

uint64_t raster_texture_bytes(const RasterTextureDesc *desc);
RasterTexture *raster_texture_create(const RasterTextureDesc *desc); /* zeroed, with one reference */
void raster_texture_retain(RasterTexture *texture);
void raster_texture_release(RasterTexture *texture); /* queued commands hold their own reference */
const RasterTextureDesc *raster_texture_desc(const RasterTexture *texture);
/* What lies under a box of level 0 in another level, in whole blocks. */
RasterBox raster_texture_box_at_level(const RasterTexture *texture, RasterBox box, unsigned level);
/* Waits until the level's memory may be used, up to the next command that names the texture. */
RasterLevel raster_texture_map(Raster *raster, RasterSurface surface, RasterAccess access);
/* With two copies: this part of level 0 of a face (NULL: all of it), and what lies under it in the other levels, is
 * brought over before the next draw that samples the texture. A new texture is dirty all over. */
void raster_texture_dirty(RasterTexture *texture, unsigned face, const RasterBox *box);

/* ---- Vertex and index buffers ---- */

typedef enum {
    RASTER_MAP_WAIT,    /* until no queued draw reads the buffer */
    RASTER_MAP_NO_WAIT, /* the caller only reads, or leaves alone what queued draws use */
    RASTER_MAP_DISCARD, /* fresh memory rather than a wait; earlier pointers become invalid */
} RasterMapMode;

RasterBuffer *raster_buffer_create(size_t size);  /* zeroed, aligned to 64 bytes */
void raster_buffer_release(RasterBuffer *buffer); /* queued draws hold their own reference */
void *raster_buffer_map(Raster *raster, RasterBuffer *buffer, RasterMapMode mode);

/* ---- Commands ---- */

/* Reads `state` and clears its dirty bits. Indices and streams out of range read zeros. */
bool raster_draw(Raster *raster, RasterState *state, const RasterDraw *draw);

/* Runs the vertex stage of `state` at once. Slots that the program does not write are 0. */
typedef struct {
    float slots[IR_POINT_SIZE + 1][4]; /* the varyings, IR_POSITION as the program wrote it, and IR_POINT_SIZE */
} RasterVertex;
bool raster_process_vertices(Raster *raster, RasterState *state, unsigned first, unsigned count, RasterVertex *out);

typedef struct {
    RasterRect rect; /* held to each target */
    bool color, depth, stencil;
    bool srgb; /* encode the colour, where the target's format allows */
    float rgba[4], z;
    uint8_t stencil_value;
} RasterClear;
bool raster_clear(Raster *raster, const RasterTargets *targets, const RasterClear *clear);

/* Fills a rectangle of any colour format with 0xAARRGGBB. */
bool raster_fill(Raster *raster, RasterSurface surface, RasterRect rect, uint32_t color);

/* Copies a box of whole blocks between formats of the same block size, to the corner `to` = {x, y, z}. */
bool raster_copy(Raster *raster, RasterSurface target, const unsigned to[3], RasterSurface source, RasterBox box);

/* Converts and scales between 2D levels. Colour samples are averaged, depth takes the first, and a multisampled target
 * gets the result in every sample. Depth surfaces cannot be scaled. */
bool raster_stretch(Raster *raster, RasterSurface target, RasterRect to, RasterSurface source, RasterRect from,
                    bool linear);

/* Makes every further level of every face from level 0. */
bool raster_generate_mips(Raster *raster, RasterTexture *texture, bool linear);

/* ---- Occlusion counters: the samples that pass the depth and stencil tests ---- */

/* Any number may be running. Each counts the draws between its begin and its end. */
typedef struct RasterCounter RasterCounter;
RasterCounter *raster_counter_begin(Raster *raster);
void raster_counter_end(Raster *raster, RasterCounter *counter);
uint64_t raster_counter_read(Raster *raster, RasterCounter *counter); /* after end; waits for its draws */
void raster_counter_release(Raster *raster, RasterCounter *counter);  /* ends it, if running */
