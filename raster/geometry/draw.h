/* A draw as the queue keeps it. What it points to was copied when it last changed, and its neighbours share it. */
#pragma once

#include "raster/include/raster.h"
#include "raster/program/program.h"
#include "raster/texture/sampler.h"

/* Vertex and index memory may be read this far past its end. */
enum { VERTEX_PADDING = 16 };

typedef struct {
    const uint8_t *data; /* in the first vertex */
    uint32_t bytes;      /* from there to the end of the buffer */
    uint32_t stride, divisor;
    uint8_t type, slot;
} Attribute;

typedef struct Merge Merge;
typedef struct Clear Clear;

/* What tiles read comes first, to share a cache line. */
typedef struct {
    const RasterProgram *program;
    const Sampler *samplers;        /* in the program's order */
    const RasterGeometry *geometry; /* its scissor lies within the targets, and only they can make it multisample */
    const Merge *merge;
    const Clear *clear; /* a clear passes through the queue as a draw of its scissor rectangle */
    bool fast_paths;

    bool covers_small; /* set-up works out what small triangles cover */
    uint8_t index_size, topology;
    uint32_t index_count; /* that exist; later ones read as 0 */
    uint32_t first_vertex;
    const uint8_t *indices;
    const Attribute *attributes; /* one for each that the program reads */
    const UniformCopy *uniforms[IR_UNIFORM_BLOCKS];
} Draw;
