/* libdeflate takes the ordinary stream, in about two thirds of zlib's time. zlib takes any other, since it can stop
 * when the output is full and can tell a short stream from a damaged one. */
#include "d3dx/image/deflate.h"

#include "raster/base/macros.h"

#include <zlib.h>

#ifdef SOFT9_HAVE_LIBDEFLATE
#include <libdeflate.h>
#endif

InflateResult inflate_whole(uint8_t *out, size_t out_size, const uint8_t *in, size_t in_size)
{
#ifdef SOFT9_HAVE_LIBDEFLATE
    struct libdeflate_decompressor *fast = libdeflate_alloc_decompressor();
    bool done = fast && libdeflate_zlib_decompress(fast, in, in_size, out, out_size, nullptr) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(fast);
    if (done)
        return INFLATE_DONE;
#endif
    z_stream stream = {.next_in = (Bytef *)in,
                       .avail_in = (uInt)MIN(in_size, UINT32_MAX),
                       .next_out = out,
                       .avail_out = (uInt)out_size};
    int status = inflateInit(&stream);
    if (status == Z_OK)
        status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR)
        return INFLATE_NO_MEMORY;
    if (status != Z_STREAM_END && status != Z_BUF_ERROR)
        return INFLATE_DAMAGED;
    return stream.avail_out ? INFLATE_SHORT : INFLATE_DONE;
}
