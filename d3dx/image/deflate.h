/* Whole zlib streams in memory, through libdeflate where the build has it and otherwise zlib. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum InflateResult { INFLATE_DONE, INFLATE_SHORT, INFLATE_DAMAGED, INFLATE_NO_MEMORY } InflateResult;

/* No byte of a stream stands for more than this many. */
enum { DEFLATE_MOST_EXPANSION = 1032 };

/* Fills `out` exactly. Anything more in the stream is ignored. */
InflateResult inflate_whole(uint8_t *out, size_t out_size, const uint8_t *in, size_t in_size);
