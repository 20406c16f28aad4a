/* The renderer's enumerations have Direct3D's numbers, so most states are only narrowed. A value that means nothing
 * becomes the one that does least. */
#include "d3d9/state/translate.h"

#include "d3d9/state/table.h"
#include "raster/base/macros.h"

enum { MAX_ANISOTROPY = 16, MAX_COORDINATE = 1 << 24 };

static uint8_t in_range(DWORD value, DWORD first, DWORD last, uint8_t otherwise)
{
    return value >= first && value <= last ? (uint8_t)value : otherwise;
}

static uint8_t comparison(DWORD value)
{
    return in_range(value, D3DCMP_NEVER, D3DCMP_ALWAYS, RASTER_ALWAYS);
}

static uint8_t stencil_operation(DWORD value)
{
    return in_range(value, D3DSTENCILOP_KEEP, D3DSTENCILOP_DECR, RASTER_STENCIL_KEEP);
}

static RasterStencilFace stencil_face(DWORD compare, DWORD fail, DWORD depth_fail, DWORD pass)
{
    return (RasterStencilFace){comparison(compare), stencil_operation(fail), stencil_operation(depth_fail),
                               stencil_operation(pass)};
}

void translate_depth_stencil(const DeviceState *state, const FormatInfo *depth, RasterMerge *merge)
{
    const DWORD *render = state->render;
    bool has_depth = depth && depth->depth.bits;
    bool tested = has_depth && render[D3DRS_ZENABLE];
    merge->depth_compare = tested ? comparison(render[D3DRS_ZFUNC]) : RASTER_ALWAYS;
    merge->depth_write = tested && render[D3DRS_ZWRITEENABLE];

    merge->depth_min = state_float(render[D3DRS_ADAPTIVETESS_Z]);
    merge->depth_max = state_float(render[D3DRS_ADAPTIVETESS_W]);
    merge->depth_bounds =
        has_depth && render[D3DRS_ADAPTIVETESS_X] == VENDOR_DEPTH_BOUNDS && merge->depth_min <= merge->depth_max;

    merge->stencil = depth && depth->stencil.bits && render[D3DRS_STENCILENABLE];
    merge->stencil_reference = (uint8_t)render[D3DRS_STENCILREF];
    merge->stencil_mask = (uint8_t)render[D3DRS_STENCILMASK];
    merge->stencil_write_mask = (uint8_t)render[D3DRS_STENCILWRITEMASK];
    merge->stencil_faces[0] = stencil_face(render[D3DRS_STENCILFUNC], render[D3DRS_STENCILFAIL],
                                           render[D3DRS_STENCILZFAIL], render[D3DRS_STENCILPASS]);
    merge->stencil_faces[1] = merge->stencil_faces[0];
    if (render[D3DRS_TWOSIDEDSTENCILMODE])
        merge->stencil_faces[1] = stencil_face(render[D3DRS_CCW_STENCILFUNC], render[D3DRS_CCW_STENCILFAIL],
                                               render[D3DRS_CCW_STENCILZFAIL], render[D3DRS_CCW_STENCILPASS]);
}

static uint8_t blend_factor(DWORD value, uint8_t otherwise)
{
    if (value == D3DBLEND_BOTHSRCALPHA)
        return RASTER_SOURCE_ALPHA;
    if (value == D3DBLEND_BOTHINVSRCALPHA)
        return RASTER_INVERSE_SOURCE_ALPHA;
    return in_range(value, D3DBLEND_ZERO, D3DBLEND_INVBLENDFACTOR, otherwise);
}

static RasterBlend blend_equation(DWORD source, DWORD target, DWORD operation)
{
    /* These two source factors set the target's as well. */
    if (source == D3DBLEND_BOTHSRCALPHA)
        target = D3DBLEND_INVSRCALPHA;
    if (source == D3DBLEND_BOTHINVSRCALPHA)
        target = D3DBLEND_SRCALPHA;
    return (RasterBlend){blend_factor(source, RASTER_ONE), blend_factor(target, RASTER_ZERO),
                         in_range(operation, D3DBLENDOP_ADD, D3DBLENDOP_MAX, RASTER_ADD)};
}

void translate_blend(const DeviceState *state, bool multisampled, RasterMerge *merge)
{
    static const uint8_t write_mask_states[] = {D3DRS_COLORWRITEENABLE, D3DRS_COLORWRITEENABLE1,
                                                D3DRS_COLORWRITEENABLE2, D3DRS_COLORWRITEENABLE3};
    const DWORD *render = state->render;

    /* Nvidia's alpha to coverage takes the place of the alpha test; AMD's comes on top of it. */
    bool replaces_test =
        render[D3DRS_ALPHATESTENABLE] && render[D3DRS_ADAPTIVETESS_Y] == VENDOR_ALPHA_TO_COVERAGE && multisampled;
    merge->alpha_to_coverage = replaces_test || (state->amd_alpha_to_coverage && multisampled);
    merge->alpha_compare =
        render[D3DRS_ALPHATESTENABLE] && !replaces_test ? comparison(render[D3DRS_ALPHAFUNC]) : RASTER_ALWAYS;
    merge->alpha_reference = (uint8_t)render[D3DRS_ALPHAREF];
    merge->sample_mask = (uint8_t)render[D3DRS_MULTISAMPLEMASK];

    merge->blend = render[D3DRS_ALPHABLENDENABLE];
    merge->color_blend = blend_equation(render[D3DRS_SRCBLEND], render[D3DRS_DESTBLEND], render[D3DRS_BLENDOP]);
    merge->alpha_blend = merge->color_blend;
    if (render[D3DRS_SEPARATEALPHABLENDENABLE])
        merge->alpha_blend =
            blend_equation(render[D3DRS_SRCBLENDALPHA], render[D3DRS_DESTBLENDALPHA], render[D3DRS_BLENDOPALPHA]);
    merge->blend_constant = render[D3DRS_BLENDFACTOR];

    for (size_t i = 0; i < COUNT_OF(write_mask_states); i++)
        merge->write_masks[i] = render[write_mask_states[i]] & 0xf;
    merge->srgb = render[D3DRS_SRGBWRITEENABLE];
}

static int coordinate(uint64_t value)
{
    return (int)MIN(value, MAX_COORDINATE);
}

RasterRect translate_scissor(const DeviceState *state)
{
    const D3DVIEWPORT9 *viewport = &state->viewport;
    RasterRect rect = {coordinate(viewport->X), coordinate(viewport->Y),
                       coordinate((uint64_t)viewport->X + viewport->Width),
                       coordinate((uint64_t)viewport->Y + viewport->Height)};
    if (!state->render[D3DRS_SCISSORTESTENABLE])
        return rect;
    const RECT *scissor = &state->scissor;
    return translate_intersect(rect, (RasterRect){scissor->left, scissor->top, scissor->right, scissor->bottom});
}

RasterRect translate_intersect(RasterRect bounds, RasterRect rect)
{
    int left = CLAMP(rect.left, bounds.left, bounds.right);
    int top = CLAMP(rect.top, bounds.top, bounds.bottom);
    return (RasterRect){left, top, CLAMP(rect.right, left, bounds.right), CLAMP(rect.bottom, top, bounds.bottom)};
}

static void translate_viewport(const DeviceState *state, RasterGeometry *geometry)
{
    const D3DVIEWPORT9 *viewport = &state->viewport;
    geometry->x = (float)viewport->X;
    geometry->y = (float)viewport->Y;
    geometry->width = (float)viewport->Width;
    geometry->height = (float)viewport->Height;
    geometry->min_z = viewport->MinZ;

    /* Windows gives an empty or reversed depth range this much room. */
    geometry->max_z = viewport->MaxZ > viewport->MinZ ? viewport->MaxZ : viewport->MinZ + 0.001f;
    geometry->scissor = translate_scissor(state);
}

void translate_geometry(const DeviceState *state, bool depth_tested, RasterGeometry *geometry)
{
    const DWORD *render = state->render;
    translate_viewport(state, geometry);

    /* Hardware clips whatever D3DRS_CLIPPING says. Only screen-space vertices that meet no depth test escape. */
    geometry->pretransformed = state->layout->transformed;
    geometry->clip_depth = !geometry->pretransformed || depth_tested;

    geometry->multisample = render[D3DRS_MULTISAMPLEANTIALIAS];
    geometry->last_pixel = render[D3DRS_LASTPIXEL];
    geometry->cull = in_range(render[D3DRS_CULLMODE], D3DCULL_NONE, D3DCULL_CCW, RASTER_CULL_NONE);
    geometry->fill = in_range(render[D3DRS_FILLMODE], D3DFILL_POINT, D3DFILL_SOLID, RASTER_FILL_SOLID);
    geometry->depth_bias = state_float(render[D3DRS_DEPTHBIAS]);
    geometry->slope_bias = state_float(render[D3DRS_SLOPESCALEDEPTHBIAS]);

    float largest = state_float(render_state_table[D3DRS_POINTSIZE_MAX].initial);
    geometry->point_size = state->point_size;
    geometry->point_size_max = MIN(state_float(render[D3DRS_POINTSIZE_MAX]), largest);
    geometry->point_size_min = MIN(state_float(render[D3DRS_POINTSIZE_MIN]), geometry->point_size_max);
}

/* The pyramidal and Gaussian filters, which the caps do not offer, act as the linear one. */
static uint8_t filter(DWORD value)
{
    return value == D3DTEXF_NONE ? RASTER_POINT : in_range(value, D3DTEXF_POINT, D3DTEXF_ANISOTROPIC, RASTER_LINEAR);
}

void translate_sampler(const DeviceState *state, unsigned index, RasterSampler *sampler)
{
    const DWORD *values = state->samplers[index];
    sampler->min_filter = filter(values[D3DSAMP_MINFILTER]);
    sampler->mag_filter = filter(values[D3DSAMP_MAGFILTER]);
    sampler->mip_filter = (uint8_t)MIN(values[D3DSAMP_MIPFILTER], RASTER_LINEAR);
    sampler->max_anisotropy = (uint8_t)CLAMP(values[D3DSAMP_MAXANISOTROPY], 1, MAX_ANISOTROPY);
    for (int axis = 0; axis < 3; axis++)
        sampler->address[axis] =
            in_range(values[D3DSAMP_ADDRESSU + axis], D3DTADDRESS_WRAP, D3DTADDRESS_MIRRORONCE, RASTER_WRAP);
    sampler->border = values[D3DSAMP_BORDERCOLOR];
    sampler->lod_bias = state_float(values[D3DSAMP_MIPMAPLODBIAS]);

    /* Without a mip filter the largest level is used, whatever D3DSAMP_MAXMIPLEVEL says. */
    sampler->first_level = sampler->mip_filter ? (uint8_t)MIN(values[D3DSAMP_MAXMIPLEVEL], UINT8_MAX) : 0;

    /* Drivers look at the lowest bit alone, and games pass other bits by mistake. */
    sampler->srgb = values[D3DSAMP_SRGBTEXTURE] & 1;
    sampler->compare = state->shadow_samplers >> index & 1;
    sampler->fetch4 = state->fetch4_samplers >> index & 1;
}
