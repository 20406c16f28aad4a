/* Compressed .x files. After the header come the size of the plain file and blocks of up to 32 KiB. Each is its two
 * sizes, "CK", and a deflate stream whose dictionary is the text before it. */
#include "d3dx/mesh/xfile/document.h"

#include "raster/base/log.h"

#define ZLIB_CONST
#include <zlib.h>

enum { BLOCK_SIZE = 32768, SIGNATURE = 'C' | 'K' << 8, SIGNATURE_SIZE = 2 };

static HRESULT inflate_block(z_stream *stream, Reader *reader, Text *body)
{
    unsigned plain_size = reader_u16(reader), packed_size = reader_u16(reader);
    if (reader_u16(reader) != SIGNATURE || packed_size < SIGNATURE_SIZE || !plain_size)
        return D3DXFERR_BADFILE;
    if (!array_reserve(&body->characters, plain_size))
        return E_OUTOFMEMORY;
    size_t history = MIN(text_length(body), BLOCK_SIZE);
    stream->avail_in = packed_size - SIGNATURE_SIZE;
    stream->next_in = reader_take(reader, stream->avail_in);
    stream->avail_out = plain_size;
    stream->next_out = (Bytef *)body->characters.items + text_length(body);
    if (reader->failed)
        return D3DXFERR_BADFILE;
    inflateReset(stream);
    int status = inflateSetDictionary(stream, stream->next_out - history, (uInt)history);
    if (status == Z_OK)
        status = inflate(stream, Z_FINISH);
    body->characters.count += plain_size;
    if (status == Z_MEM_ERROR)
        return E_OUTOFMEMORY;
    return status == Z_DATA_ERROR || stream->avail_out ? D3DXFERR_BADFILE : S_OK;
}

HRESULT x_inflate(const XParseOptions *options, const uint8_t *bytes, size_t size, Text *body)
{
    Reader reader = reader_make(bytes, size);
    DWORD file_size = reader_u32(&reader);
    z_stream stream = {};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        return E_OUTOFMEMORY;
    HRESULT result = reader.failed ? D3DXFERR_BADFILE : S_OK;
    while (SUCCEEDED(result) && X_HEADER_SIZE + text_length(body) < file_size)
        result = inflate_block(&stream, &reader, body);
    inflateEnd(&stream);
    REJECT_IF_IN(options->method, result == D3DXFERR_BADFILE, result,
                 "%s, byte %zu: the compressed data is damaged or cut short", options->label,
                 X_HEADER_SIZE + reader.position);
    return result;
}

HRESULT x_deflate(const char *body, size_t size, Text *file)
{
    z_stream stream = {};
    if (size > UINT32_MAX - X_HEADER_SIZE ||
        deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        return E_OUTOFMEMORY;
    text_append(file, (const char *)&(DWORD){(DWORD)size + X_HEADER_SIZE}, sizeof(DWORD));
    for (size_t done = 0; done < size; done += BLOCK_SIZE) {
        Bytef packed[BLOCK_SIZE + 256]; /* Deflate adds a few bytes to what it cannot shrink. */
        WORD plain_size = (WORD)MIN(size - done, BLOCK_SIZE);
        deflateReset(&stream);
        if (done)
            deflateSetDictionary(&stream, (const Bytef *)body + done - BLOCK_SIZE, BLOCK_SIZE);
        stream.next_in = (const Bytef *)body + done;
        stream.avail_in = plain_size;
        stream.next_out = packed;
        stream.avail_out = sizeof packed;
        file->failed |= deflate(&stream, Z_FINISH) != Z_STREAM_END;
        size_t packed_size = sizeof packed - stream.avail_out;
        const WORD head[] = {plain_size, (WORD)(packed_size + SIGNATURE_SIZE), SIGNATURE};
        text_append(file, (const char *)head, sizeof head);
        text_append(file, (const char *)packed, packed_size);
    }
    deflateEnd(&stream);
    return file->failed ? E_OUTOFMEMORY : S_OK;
}
