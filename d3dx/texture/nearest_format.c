/* Scores every plain format of the table against the one that was asked for.
 *
 * In order of weight, a stand-in should keep every channel, keep the kind of number, keep every bit, and waste few.
 */
#include "d3dx/texture/nearest_format.h"

#include "d3dx/common/scope.h"

#include <limits.h>

enum {
    COST_OF_LOST_CHANNEL = 1 << 24,
    COST_OF_OTHER_NUMBERS = 1 << 20,
    COST_OF_LOST_BIT = 1 << 12,
    COST_OF_SPARE_BIT = 1 << 4
};

/* Every adapter has this one, and asking for the current one may wait for a window system. */
static constexpr D3DFORMAT DISPLAY_FORMAT = D3DFMT_X8R8G8B8;

typedef enum Numbers { NUMBERS_UNSIGNED, NUMBERS_SIGNED, NUMBERS_FLOAT, NUMBERS_DEPTH } Numbers;

/* What a format can hold. Depth and stencil take the first two places. */
typedef struct Capacity {
    Numbers numbers;
    bool grey;
    int bits[CHANNEL_COUNT];
} Capacity;

typedef struct Question {
    IDirect3D9 *direct3d;
    D3DDEVICE_CREATION_PARAMETERS adapter;
    const TextureShape *shape;
} Question;

/* Blocks and palettes are measured by what they decode to. */
static bool is_plain(const FormatInfo *info)
{
    return info->block_width == 1 && !(info->flags & FORMAT_PLANAR) && info->kind != FORMAT_KIND_PALETTE &&
           info->kind != FORMAT_KIND_NULL;
}

static Capacity capacity_of(const FormatInfo *info)
{
    if (info->kind == FORMAT_KIND_DEPTH)
        return (Capacity){NUMBERS_DEPTH, .bits = {info->depth.bits, info->stencil.bits}};
    if (!is_plain(info))
        return (Capacity){.bits = {8, 8, 8, format_may_be_clear(info) ? 8 : 0}};
    Capacity capacity = {
        .numbers = format_is_float(info)  ? NUMBERS_FLOAT
                   : format_is_bump(info) ? NUMBERS_SIGNED
                                          : NUMBERS_UNSIGNED,
        .grey = info->kind == FORMAT_KIND_LUMINANCE,
    };
    for (int c = 0; c < CHANNEL_COUNT; c++)
        capacity.bits[c] =
            info->channel[(capacity.grey || info->format == FORMAT_CxV8U8) && c != CHANNEL_ALPHA ? CHANNEL_RED : c]
                .bits;
    return capacity;
}

/* INT_MAX for a format that cannot stand in at all. */
static int cost_of(const FormatInfo *info, const Capacity *wanted)
{
    Capacity offered = capacity_of(info);
    bool special = info->format == FORMAT_CxV8U8 || (info->flags & (FORMAT_RAW_DEPTH | FORMAT_FLOAT_DEPTH)) ||
                   info->format == FORMAT_D16_LOCKABLE;
    if (special || !is_plain(info) || (offered.numbers == NUMBERS_DEPTH) != (wanted->numbers == NUMBERS_DEPTH))
        return INT_MAX;

    /* Among equals, the smaller pixel wins, and then the usual order with blue lowest. */
    int cost = 2 * info->block_bytes + (info->channel[CHANNEL_BLUE].shift != 0);
    cost += offered.numbers != wanted->numbers ? COST_OF_OTHER_NUMBERS : 0;
    cost += offered.grey && !wanted->grey && wanted->bits[CHANNEL_RED] ? 2 * COST_OF_LOST_CHANNEL : 0;
    for (int c = 0; c < CHANNEL_COUNT; c++) {
        int spare = offered.bits[c] - wanted->bits[c];
        cost += spare >= 0        ? spare * COST_OF_SPARE_BIT
                : offered.bits[c] ? -spare * COST_OF_LOST_BIT
                                  : COST_OF_LOST_CHANNEL;
    }
    return cost;
}

static bool is_offered(const Question *question, D3DFORMAT format)
{
    const TextureShape *shape = question->shape;
    /* A texture whose levels cannot be generated is still made, with one level. */
    DWORD usage = shape->usage & (D3DUSAGE_RENDERTARGET | D3DUSAGE_DEPTHSTENCIL | D3DUSAGE_DYNAMIC | D3DUSAGE_DMAP);
    return shape->pool == D3DPOOL_SCRATCH ||
           SUCCEEDED(IDirect3D9_CheckDeviceFormat(question->direct3d, question->adapter.AdapterOrdinal,
                                                  question->adapter.DeviceType, DISPLAY_FORMAT, usage, shape->type,
                                                  format));
}

D3DFORMAT nearest_format(IDirect3DDevice9 *device, const TextureShape *shape, bool needs_alpha)
{
    SCOPED IDirect3D9 *direct3d = nullptr;
    Question question = {.shape = shape};
    if (FAILED(IDirect3DDevice9_GetDirect3D(device, &direct3d)) ||
        FAILED(IDirect3DDevice9_GetCreationParameters(device, &question.adapter)))
        return D3DFMT_UNKNOWN;
    question.direct3d = direct3d;

    const FormatInfo *asked = format_public_info(shape->format);
    bool lacks_alpha = needs_alpha && asked && !format_may_be_clear(asked);
    /* A FourCC that is not in the table may still be the device's own. */
    bool is_named = asked || ((DWORD)shape->format > UINT16_MAX && (DWORD)shape->format < (DWORD)D3DFMT_FROM_FILE);
    if (is_named && !lacks_alpha && is_offered(&question, shape->format))
        return shape->format;

    Capacity wanted =
        capacity_of(asked ? asked : format_info(shape->usage & D3DUSAGE_DEPTHSTENCIL ? FORMAT_D24S8 : FORMAT_A8R8G8B8));
    wanted.bits[CHANNEL_ALPHA] += lacks_alpha;
    D3DFORMAT nearest = D3DFMT_UNKNOWN;
    int least = INT_MAX;
    for (const FormatInfo *info = nullptr; (info = format_next(info));) {
        int cost = cost_of(info, &wanted);
        if (cost < least && is_offered(&question, (D3DFORMAT)info->format)) {
            least = cost;
            nearest = (D3DFORMAT)info->format;
        }
    }
    return nearest;
}
