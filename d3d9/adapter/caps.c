/* The caps: a shader model 3 card with no patches. A flag is here only if the pipeline does what it promises. */
#include "d3d9/adapter/caps.h"

#include "d3d9/device/device.h"
#include "raster/include/raster.h"

#define EVERY_COMPARISON                                                                                      \
    (D3DPCMPCAPS_NEVER | D3DPCMPCAPS_LESS | D3DPCMPCAPS_EQUAL | D3DPCMPCAPS_LESSEQUAL | D3DPCMPCAPS_GREATER | \
     D3DPCMPCAPS_NOTEQUAL | D3DPCMPCAPS_GREATEREQUAL | D3DPCMPCAPS_ALWAYS)

#define EVERY_BLEND                                                                                              \
    (D3DPBLENDCAPS_ZERO | D3DPBLENDCAPS_ONE | D3DPBLENDCAPS_SRCCOLOR | D3DPBLENDCAPS_INVSRCCOLOR |               \
     D3DPBLENDCAPS_SRCALPHA | D3DPBLENDCAPS_INVSRCALPHA | D3DPBLENDCAPS_DESTALPHA | D3DPBLENDCAPS_INVDESTALPHA | \
     D3DPBLENDCAPS_DESTCOLOR | D3DPBLENDCAPS_INVDESTCOLOR | D3DPBLENDCAPS_SRCALPHASAT | D3DPBLENDCAPS_BLENDFACTOR)

#define EVERY_ADDRESS_MODE                                                                                \
    (D3DPTADDRESSCAPS_WRAP | D3DPTADDRESSCAPS_MIRROR | D3DPTADDRESSCAPS_CLAMP | D3DPTADDRESSCAPS_BORDER | \
     D3DPTADDRESSCAPS_INDEPENDENTUV | D3DPTADDRESSCAPS_MIRRORONCE)

#define BILINEAR \
    (D3DPTFILTERCAPS_MINFPOINT | D3DPTFILTERCAPS_MINFLINEAR | D3DPTFILTERCAPS_MAGFPOINT | D3DPTFILTERCAPS_MAGFLINEAR)
#define TRILINEAR (BILINEAR | D3DPTFILTERCAPS_MIPFPOINT | D3DPTFILTERCAPS_MIPFLINEAR)

/* The flags of the stage operations are consecutive, and LERP is the last. */
#define EVERY_STAGE_OPERATION (D3DTEXOPCAPS_LERP * 2 - 1)

static const D3DCAPS9 full_caps = {
    .Caps = D3DCAPS_READ_SCANLINE,
    .Caps2 = D3DCAPS2_FULLSCREENGAMMA | D3DCAPS2_DYNAMICTEXTURES | D3DCAPS2_CANAUTOGENMIPMAP,
    .Caps3 = D3DCAPS3_ALPHA_FULLSCREEN_FLIP_OR_DISCARD | D3DCAPS3_LINEAR_TO_SRGB_PRESENTATION |
             D3DCAPS3_COPY_TO_VIDMEM | D3DCAPS3_COPY_TO_SYSTEMMEM,
    .PresentationIntervals = D3DPRESENT_INTERVAL_IMMEDIATE | D3DPRESENT_INTERVAL_ONE | D3DPRESENT_INTERVAL_TWO |
                             D3DPRESENT_INTERVAL_THREE | D3DPRESENT_INTERVAL_FOUR,
    .CursorCaps = D3DCURSORCAPS_COLOR | D3DCURSORCAPS_LOWRES,
    .DevCaps = D3DDEVCAPS_EXECUTESYSTEMMEMORY | D3DDEVCAPS_EXECUTEVIDEOMEMORY | D3DDEVCAPS_TLVERTEXSYSTEMMEMORY |
               D3DDEVCAPS_TLVERTEXVIDEOMEMORY | D3DDEVCAPS_TEXTURESYSTEMMEMORY | D3DDEVCAPS_TEXTUREVIDEOMEMORY |
               D3DDEVCAPS_DRAWPRIMTLVERTEX | D3DDEVCAPS_CANRENDERAFTERFLIP | D3DDEVCAPS_DRAWPRIMITIVES2 |
               D3DDEVCAPS_DRAWPRIMITIVES2EX | D3DDEVCAPS_HWTRANSFORMANDLIGHT | D3DDEVCAPS_HWRASTERIZATION |
               D3DDEVCAPS_PUREDEVICE,
    .DevCaps2 = D3DDEVCAPS2_STREAMOFFSET | D3DDEVCAPS2_CAN_STRETCHRECT_FROM_TEXTURES |
                D3DDEVCAPS2_VERTEXELEMENTSCANSHARESTREAMOFFSET,
    .NumberOfAdaptersInGroup = 1,

    /* Vertices. */
    .FVFCaps = STATE_STAGES | D3DFVFCAPS_PSIZE,
    .DeclTypes = D3DDTCAPS_UBYTE4 | D3DDTCAPS_UBYTE4N | D3DDTCAPS_SHORT2N | D3DDTCAPS_SHORT4N | D3DDTCAPS_USHORT2N |
                 D3DDTCAPS_USHORT4N | D3DDTCAPS_UDEC3 | D3DDTCAPS_DEC3N | D3DDTCAPS_FLOAT16_2 | D3DDTCAPS_FLOAT16_4,
    .VertexProcessingCaps = D3DVTXPCAPS_TEXGEN | D3DVTXPCAPS_MATERIALSOURCE7 | D3DVTXPCAPS_DIRECTIONALLIGHTS |
                            D3DVTXPCAPS_POSITIONALLIGHTS | D3DVTXPCAPS_LOCALVIEWER | D3DVTXPCAPS_TWEENING |
                            D3DVTXPCAPS_TEXGEN_SPHEREMAP,
    .MaxActiveLights = STATE_ACTIVE_LIGHTS,
    .MaxUserClipPlanes = STATE_CLIP_PLANES,
    .MaxVertexBlendMatrices = 4,
    .MaxVertexBlendMatrixIndex = STATE_WORLD_MATRICES - 1,
    .MaxPrimitiveCount = 0xffffff,
    .MaxVertexIndex = 0xffffff,
    .MaxStreams = STATE_STREAMS,
    .MaxStreamStride = 1024,
    .MaxVertexW = 1e10F,

    /* Primitives. */
    .PrimitiveMiscCaps = D3DPMISCCAPS_MASKZ | D3DPMISCCAPS_CULLNONE | D3DPMISCCAPS_CULLCW | D3DPMISCCAPS_CULLCCW |
                         D3DPMISCCAPS_COLORWRITEENABLE | D3DPMISCCAPS_CLIPTLVERTS | D3DPMISCCAPS_TSSARGTEMP |
                         D3DPMISCCAPS_BLENDOP | D3DPMISCCAPS_INDEPENDENTWRITEMASKS | D3DPMISCCAPS_PERSTAGECONSTANT |
                         D3DPMISCCAPS_FOGANDSPECULARALPHA | D3DPMISCCAPS_SEPARATEALPHABLEND |
                         D3DPMISCCAPS_MRTINDEPENDENTBITDEPTHS | D3DPMISCCAPS_MRTPOSTPIXELSHADERBLENDING |
                         D3DPMISCCAPS_POSTBLENDSRGBCONVERT,
    .RasterCaps = D3DPRASTERCAPS_ZTEST | D3DPRASTERCAPS_FOGVERTEX | D3DPRASTERCAPS_FOGTABLE |
                  D3DPRASTERCAPS_MIPMAPLODBIAS | D3DPRASTERCAPS_FOGRANGE | D3DPRASTERCAPS_ANISOTROPY |
                  D3DPRASTERCAPS_WFOG | D3DPRASTERCAPS_ZFOG | D3DPRASTERCAPS_COLORPERSPECTIVE |
                  D3DPRASTERCAPS_SCISSORTEST | D3DPRASTERCAPS_SLOPESCALEDEPTHBIAS | D3DPRASTERCAPS_DEPTHBIAS |
                  D3DPRASTERCAPS_MULTISAMPLE_TOGGLE,
    .ShadeCaps = D3DPSHADECAPS_COLORGOURAUDRGB | D3DPSHADECAPS_SPECULARGOURAUDRGB | D3DPSHADECAPS_ALPHAGOURAUDBLEND |
                 D3DPSHADECAPS_FOGGOURAUD,
    .LineCaps = D3DLINECAPS_TEXTURE | D3DLINECAPS_ZTEST | D3DLINECAPS_BLEND | D3DLINECAPS_ALPHACMP | D3DLINECAPS_FOG,
    .MaxPointSize = 256,
    .GuardBandLeft = -8192,
    .GuardBandTop = -8192,
    .GuardBandRight = 8192,
    .GuardBandBottom = 8192,

    /* Textures. */
    .TextureCaps = D3DPTEXTURECAPS_PERSPECTIVE | D3DPTEXTURECAPS_ALPHA | D3DPTEXTURECAPS_ALPHAPALETTE |
                   D3DPTEXTURECAPS_PROJECTED | D3DPTEXTURECAPS_CUBEMAP | D3DPTEXTURECAPS_VOLUMEMAP |
                   D3DPTEXTURECAPS_MIPMAP | D3DPTEXTURECAPS_MIPVOLUMEMAP | D3DPTEXTURECAPS_MIPCUBEMAP,
    .TextureFilterCaps = TRILINEAR | D3DPTFILTERCAPS_MINFANISOTROPIC | D3DPTFILTERCAPS_MAGFANISOTROPIC,
    .CubeTextureFilterCaps = TRILINEAR,
    .VolumeTextureFilterCaps = TRILINEAR,
    .VertexTextureFilterCaps = TRILINEAR,
    .StretchRectFilterCaps = BILINEAR,
    .TextureAddressCaps = EVERY_ADDRESS_MODE,
    .VolumeTextureAddressCaps = EVERY_ADDRESS_MODE,
    .MaxTextureWidth = RASTER_MAX_SIDE,
    .MaxTextureHeight = RASTER_MAX_SIDE,
    .MaxTextureAspectRatio = RASTER_MAX_SIDE,
    .MaxVolumeExtent = CAPS_MAX_VOLUME_SIDE,
    .MaxTextureRepeat = 32768,
    .MaxAnisotropy = 16,
    .TextureOpCaps = EVERY_STAGE_OPERATION,
    .MaxTextureBlendStages = STATE_STAGES,
    .MaxSimultaneousTextures = STATE_STAGES,

    /* Targets. */
    .NumSimultaneousRTs = DEVICE_MAX_TARGETS,
    .ZCmpCaps = EVERY_COMPARISON,
    .AlphaCmpCaps = EVERY_COMPARISON,
    .SrcBlendCaps = EVERY_BLEND | D3DPBLENDCAPS_BOTHSRCALPHA | D3DPBLENDCAPS_BOTHINVSRCALPHA,
    .DestBlendCaps = EVERY_BLEND,
    .StencilCaps = D3DSTENCILCAPS_KEEP | D3DSTENCILCAPS_ZERO | D3DSTENCILCAPS_REPLACE | D3DSTENCILCAPS_INCRSAT |
                   D3DSTENCILCAPS_DECRSAT | D3DSTENCILCAPS_INVERT | D3DSTENCILCAPS_INCR | D3DSTENCILCAPS_DECR |
                   D3DSTENCILCAPS_TWOSIDED,

    /* Shaders. */
    .VertexShaderVersion = D3DVS_VERSION(3, 0),
    .PixelShaderVersion = D3DPS_VERSION(3, 0),
    .MaxVertexShaderConst = STATE_VERTEX_FLOATS,
    .PixelShader1xMaxValue = 8,
    .VS20Caps = {.Caps = D3DVS20CAPS_PREDICATION,
                 .DynamicFlowControlDepth = D3DVS20_MAX_DYNAMICFLOWCONTROLDEPTH,
                 .NumTemps = D3DVS20_MAX_NUMTEMPS,
                 .StaticFlowControlDepth = D3DVS20_MAX_STATICFLOWCONTROLDEPTH},
    .PS20Caps = {.Caps = D3DPS20CAPS_ARBITRARYSWIZZLE | D3DPS20CAPS_GRADIENTINSTRUCTIONS | D3DPS20CAPS_PREDICATION |
                         D3DPS20CAPS_NODEPENDENTREADLIMIT | D3DPS20CAPS_NOTEXINSTRUCTIONLIMIT,
                 .DynamicFlowControlDepth = D3DPS20_MAX_DYNAMICFLOWCONTROLDEPTH,
                 .NumTemps = D3DPS20_MAX_NUMTEMPS,
                 .StaticFlowControlDepth = D3DPS20_MAX_STATICFLOWCONTROLDEPTH,
                 .NumInstructionSlots = D3DPS20_MAX_NUMINSTRUCTIONSLOTS},
    .MaxVShaderInstructionsExecuted = 65535,
    .MaxPShaderInstructionsExecuted = 65535,
    .MaxVertexShader30InstructionSlots = D3DMAX30SHADERINSTRUCTIONS,
    .MaxPixelShader30InstructionSlots = D3DMAX30SHADERINSTRUCTIONS,
};

/* The older cards lower only what the device then enforces. */
static void limit_to_shader_2(D3DCAPS9 *caps)
{
    caps->VertexShaderVersion = D3DVS_VERSION(2, 0);
    caps->PixelShaderVersion = D3DPS_VERSION(2, 0);
    caps->VS20Caps = (D3DVSHADERCAPS2_0){.NumTemps = D3DVS20_MIN_NUMTEMPS, .StaticFlowControlDepth = 1};
    caps->PS20Caps =
        (D3DPSHADERCAPS2_0){.NumTemps = D3DPS20_MIN_NUMTEMPS, .NumInstructionSlots = D3DPS20_MIN_NUMINSTRUCTIONSLOTS};
    caps->MaxVertexShader30InstructionSlots = caps->MaxPixelShader30InstructionSlots = 0;
    caps->VertexTextureFilterCaps = 0;
    caps->TextureCaps |= D3DPTEXTURECAPS_POW2 | D3DPTEXTURECAPS_CUBEMAP_POW2 | D3DPTEXTURECAPS_VOLUMEMAP_POW2;
    caps->MaxTextureWidth = caps->MaxTextureHeight = caps->MaxTextureAspectRatio = 2048;
    caps->MaxVolumeExtent = 256;
}

static void limit_to_fixed_function(D3DCAPS9 *caps)
{
    caps->VertexShaderVersion = D3DVS_VERSION(0, 0);
    caps->PixelShaderVersion = D3DPS_VERSION(0, 0);
    caps->VS20Caps = (D3DVSHADERCAPS2_0){};
    caps->PS20Caps = (D3DPSHADERCAPS2_0){};
    caps->MaxVertexShaderConst = caps->MaxVShaderInstructionsExecuted = caps->MaxPShaderInstructionsExecuted = 0;
    caps->PixelShader1xMaxValue = 0;
    caps->NumSimultaneousRTs = 1;
    caps->MaxSimultaneousTextures = 2;
    caps->MaxVertexIndex = caps->MaxPrimitiveCount = UINT16_MAX;
}

D3DCAPS9 caps_of_adapter(const Direct3D *direct3d, D3DDEVTYPE type)
{
    D3DCAPS9 caps = full_caps;
    caps.DeviceType = type;
    if (direct3d->extended)
        caps.Caps2 |= D3DCAPS2_CANSHARERESOURCE;
    if (direct3d->card >= SOFT9_CARD_SHADER_2)
        limit_to_shader_2(&caps);
    if (direct3d->card >= SOFT9_CARD_FIXED_FUNCTION)
        limit_to_fixed_function(&caps);
    return caps;
}

bool caps_allow_format(const D3DCAPS9 *caps, D3DFORMAT format, DWORD usage)
{
    const FormatInfo *info = format_info((PixelFormat)format);
    const bool is_float = info && (info->kind == FORMAT_KIND_HALF || info->kind == FORMAT_KIND_FLOAT);

    /* Floats came with shader model 2, and filtering them with the next. */
    if (is_float && caps->PixelShaderVersion < D3DPS_VERSION(usage & D3DUSAGE_QUERY_FILTER ? 3 : 2, 0))
        return false;
    return !(usage & D3DUSAGE_QUERY_VERTEXTEXTURE) || caps->VertexTextureFilterCaps;
}

void caps_add_software_processing(D3DCAPS9 *caps)
{
    caps->VertexShaderVersion = full_caps.VertexShaderVersion;
    caps->VS20Caps = full_caps.VS20Caps;
    caps->MaxVertexShaderConst = STATE_SOFTWARE_FLOATS;
}
