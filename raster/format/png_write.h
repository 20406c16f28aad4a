/* Writes a PNG file. */
#pragma once

#include "raster/base/bytes.h"
#include "raster/format/format.h"

/* From any format with colour: 16 bits a channel if 8 would lose something, and otherwise with alpha if it has any. */
void png_write(Bytes *out, const PixelMap *pixels);
