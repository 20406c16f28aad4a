/* The table of effect states, in the order that compiled effects number them, and the words that they take. */
#include "d3dx/effect/states.h"

#include "d3dx/shader/word.h"
#include "raster/base/text.h"

/* clang-format off */
#define W(prefix, name) {#name, prefix##name}
static const StateWord z_words[] = {W(D3DZB_, USEW), {0}};
static const StateWord fill_words[] = {W(D3DFILL_, POINT), W(D3DFILL_, WIREFRAME), W(D3DFILL_, SOLID), {0}};
static const StateWord shade_words[] = {W(D3DSHADE_, FLAT), W(D3DSHADE_, GOURAUD), W(D3DSHADE_, PHONG), {0}};
static const StateWord blend_words[] = {
    W(D3DBLEND_, ZERO), W(D3DBLEND_, ONE), W(D3DBLEND_, SRCCOLOR), W(D3DBLEND_, INVSRCCOLOR), W(D3DBLEND_, SRCALPHA),
    W(D3DBLEND_, INVSRCALPHA), W(D3DBLEND_, DESTALPHA), W(D3DBLEND_, INVDESTALPHA), W(D3DBLEND_, DESTCOLOR),
    W(D3DBLEND_, INVDESTCOLOR), W(D3DBLEND_, SRCALPHASAT), W(D3DBLEND_, BOTHSRCALPHA), W(D3DBLEND_, BOTHINVSRCALPHA),
    W(D3DBLEND_, BLENDFACTOR), W(D3DBLEND_, INVBLENDFACTOR), W(D3DBLEND_, SRCCOLOR2), W(D3DBLEND_, INVSRCCOLOR2), {0}
};
static const StateWord blend_operation_words[] = {
    W(D3DBLENDOP_, ADD), W(D3DBLENDOP_, SUBTRACT), W(D3DBLENDOP_, REVSUBTRACT), W(D3DBLENDOP_, MIN),
    W(D3DBLENDOP_, MAX), {0}
};
static const StateWord cull_words[] = {W(D3DCULL_, NONE), W(D3DCULL_, CW), W(D3DCULL_, CCW), {0}};
static const StateWord compare_words[] = {
    W(D3DCMP_, NEVER), W(D3DCMP_, LESS), W(D3DCMP_, EQUAL), W(D3DCMP_, LESSEQUAL), W(D3DCMP_, GREATER),
    W(D3DCMP_, NOTEQUAL), W(D3DCMP_, GREATEREQUAL), W(D3DCMP_, ALWAYS), {0}
};
static const StateWord fog_words[] = {W(D3DFOG_, NONE), W(D3DFOG_, EXP), W(D3DFOG_, EXP2), W(D3DFOG_, LINEAR), {0}};
static const StateWord stencil_words[] = {
    W(D3DSTENCILOP_, KEEP), W(D3DSTENCILOP_, ZERO), W(D3DSTENCILOP_, REPLACE), W(D3DSTENCILOP_, INCRSAT),
    W(D3DSTENCILOP_, DECRSAT), W(D3DSTENCILOP_, INVERT), W(D3DSTENCILOP_, INCR), W(D3DSTENCILOP_, DECR), {0}
};
static const StateWord wrap_words[] = {
    W(D3DWRAP_, U), W(D3DWRAP_, V), W(D3DWRAP_, W), W(D3DWRAP, COORD_0), W(D3DWRAP, COORD_1), W(D3DWRAP, COORD_2),
    W(D3DWRAP, COORD_3), {0}
};
static const StateWord source_words[] = {W(D3DMCS_, MATERIAL), W(D3DMCS_, COLOR1), W(D3DMCS_, COLOR2), {0}};
static const StateWord vertex_blend_words[] = {
    W(D3DVBF_, DISABLE), W(D3DVBF_, 1WEIGHTS), W(D3DVBF_, 2WEIGHTS), W(D3DVBF_, 3WEIGHTS), W(D3DVBF_, TWEENING),
    W(D3DVBF_, 0WEIGHTS), {0}
};
static const StateWord clip_plane_words[] = {
    W(D3D, CLIPPLANE0), W(D3D, CLIPPLANE1), W(D3D, CLIPPLANE2), W(D3D, CLIPPLANE3), W(D3D, CLIPPLANE4),
    W(D3D, CLIPPLANE5), {0}
};
static const StateWord edge_words[] = {W(D3DPATCHEDGE_, DISCRETE), W(D3DPATCHEDGE_, CONTINUOUS), {0}};
static const StateWord monitor_words[] = {W(D3DDMT_, ENABLE), W(D3DDMT_, DISABLE), {0}};
static const StateWord channel_words[] = {
    W(D3DCOLORWRITEENABLE_, RED), W(D3DCOLORWRITEENABLE_, GREEN), W(D3DCOLORWRITEENABLE_, BLUE),
    W(D3DCOLORWRITEENABLE_, ALPHA), {0}
};
static const StateWord degree_words[] = {
    W(D3DDEGREE_, LINEAR), W(D3DDEGREE_, QUADRATIC), W(D3DDEGREE_, CUBIC), W(D3DDEGREE_, QUINTIC), {0}
};
static const StateWord operation_words[] = {
    W(D3DTOP_, DISABLE), W(D3DTOP_, SELECTARG1), W(D3DTOP_, SELECTARG2), W(D3DTOP_, MODULATE), W(D3DTOP_, MODULATE2X),
    W(D3DTOP_, MODULATE4X), W(D3DTOP_, ADD), W(D3DTOP_, ADDSIGNED), W(D3DTOP_, ADDSIGNED2X), W(D3DTOP_, SUBTRACT),
    W(D3DTOP_, ADDSMOOTH), W(D3DTOP_, BLENDDIFFUSEALPHA), W(D3DTOP_, BLENDTEXTUREALPHA), W(D3DTOP_, BLENDFACTORALPHA),
    W(D3DTOP_, BLENDTEXTUREALPHAPM), W(D3DTOP_, BLENDCURRENTALPHA), W(D3DTOP_, PREMODULATE),
    W(D3DTOP_, MODULATEALPHA_ADDCOLOR), W(D3DTOP_, MODULATECOLOR_ADDALPHA), W(D3DTOP_, MODULATEINVALPHA_ADDCOLOR),
    W(D3DTOP_, MODULATEINVCOLOR_ADDALPHA), W(D3DTOP_, BUMPENVMAP), W(D3DTOP_, BUMPENVMAPLUMINANCE),
    W(D3DTOP_, DOTPRODUCT3), W(D3DTOP_, MULTIPLYADD), W(D3DTOP_, LERP), {0}
};
static const StateWord argument_words[] = {
    W(D3DTA_, DIFFUSE), W(D3DTA_, CURRENT), W(D3DTA_, TEXTURE), W(D3DTA_, TFACTOR), W(D3DTA_, SPECULAR),
    W(D3DTA_, TEMP), W(D3DTA_, CONSTANT), W(D3DTA_, COMPLEMENT), W(D3DTA_, ALPHAREPLICATE), {0}
};
static const StateWord coordinate_words[] = {
    W(D3DTSS_TCI_, PASSTHRU), W(D3DTSS_TCI_, CAMERASPACENORMAL), W(D3DTSS_TCI_, CAMERASPACEPOSITION),
    W(D3DTSS_TCI_, CAMERASPACEREFLECTIONVECTOR), W(D3DTSS_TCI_, SPHEREMAP), {0}
};
static const StateWord transform_words[] = {
    W(D3DTTFF_, DISABLE), W(D3DTTFF_, COUNT1), W(D3DTTFF_, COUNT2), W(D3DTTFF_, COUNT3), W(D3DTTFF_, COUNT4),
    W(D3DTTFF_, PROJECTED), {0}
};
static const StateWord fvf_words[] = {
    W(D3DFVF_, XYZ), W(D3DFVF_, XYZRHW), W(D3DFVF_, XYZB1), W(D3DFVF_, XYZB2), W(D3DFVF_, XYZB3), W(D3DFVF_, XYZB4),
    W(D3DFVF_, XYZB5), W(D3DFVF_, XYZW), W(D3DFVF_, NORMAL), W(D3DFVF_, PSIZE), W(D3DFVF_, DIFFUSE),
    W(D3DFVF_, SPECULAR), W(D3DFVF_, TEX0), W(D3DFVF_, TEX1), W(D3DFVF_, TEX2), W(D3DFVF_, TEX3), W(D3DFVF_, TEX4),
    W(D3DFVF_, TEX5), W(D3DFVF_, TEX6), W(D3DFVF_, TEX7), W(D3DFVF_, TEX8), W(D3DFVF_, LASTBETA_UBYTE4),
    W(D3DFVF_, LASTBETA_D3DCOLOR), {0}
};
static const StateWord light_words[] = {W(D3DLIGHT_, POINT), W(D3DLIGHT_, SPOT), W(D3DLIGHT_, DIRECTIONAL), {0}};
static const StateWord address_words[] = {
    W(D3DTADDRESS_, WRAP), W(D3DTADDRESS_, MIRROR), W(D3DTADDRESS_, CLAMP), W(D3DTADDRESS_, BORDER),
    W(D3DTADDRESS_, MIRRORONCE), {0}
};
static const StateWord filter_words[] = {
    W(D3DTEXF_, NONE), W(D3DTEXF_, POINT), W(D3DTEXF_, LINEAR), W(D3DTEXF_, ANISOTROPIC), W(D3DTEXF_, PYRAMIDALQUAD),
    W(D3DTEXF_, GAUSSIANQUAD), W(D3DTEXF_, CONVOLUTIONMONO), {0}
};
/* clang-format on */

const StateInfo state_table[STATE_COUNT] = {
    {"ZEnable", STATE_RENDER, D3DRS_ZENABLE, VALUE_DWORD, z_words},
    {"FillMode", STATE_RENDER, D3DRS_FILLMODE, VALUE_DWORD, fill_words},
    {"ShadeMode", STATE_RENDER, D3DRS_SHADEMODE, VALUE_DWORD, shade_words},
    {"ZWriteEnable", STATE_RENDER, D3DRS_ZWRITEENABLE, VALUE_DWORD},
    {"AlphaTestEnable", STATE_RENDER, D3DRS_ALPHATESTENABLE, VALUE_DWORD},
    {"LastPixel", STATE_RENDER, D3DRS_LASTPIXEL, VALUE_DWORD},
    {"SrcBlend", STATE_RENDER, D3DRS_SRCBLEND, VALUE_DWORD, blend_words},
    {"DestBlend", STATE_RENDER, D3DRS_DESTBLEND, VALUE_DWORD, blend_words},
    {"CullMode", STATE_RENDER, D3DRS_CULLMODE, VALUE_DWORD, cull_words},
    {"ZFunc", STATE_RENDER, D3DRS_ZFUNC, VALUE_DWORD, compare_words},
    {"AlphaRef", STATE_RENDER, D3DRS_ALPHAREF, VALUE_DWORD},
    {"AlphaFunc", STATE_RENDER, D3DRS_ALPHAFUNC, VALUE_DWORD, compare_words},
    {"DitherEnable", STATE_RENDER, D3DRS_DITHERENABLE, VALUE_DWORD},
    {"AlphaBlendEnable", STATE_RENDER, D3DRS_ALPHABLENDENABLE, VALUE_DWORD},
    {"FogEnable", STATE_RENDER, D3DRS_FOGENABLE, VALUE_DWORD},
    {"SpecularEnable", STATE_RENDER, D3DRS_SPECULARENABLE, VALUE_DWORD},
    {"FogColor", STATE_RENDER, D3DRS_FOGCOLOR, VALUE_PACKED_COLOUR},
    {"FogTableMode", STATE_RENDER, D3DRS_FOGTABLEMODE, VALUE_DWORD, fog_words},
    {"FogStart", STATE_RENDER, D3DRS_FOGSTART, VALUE_FLOAT},
    {"FogEnd", STATE_RENDER, D3DRS_FOGEND, VALUE_FLOAT},
    {"FogDensity", STATE_RENDER, D3DRS_FOGDENSITY, VALUE_FLOAT},
    {"RangeFogEnable", STATE_RENDER, D3DRS_RANGEFOGENABLE, VALUE_DWORD},
    {"StencilEnable", STATE_RENDER, D3DRS_STENCILENABLE, VALUE_DWORD},
    {"StencilFail", STATE_RENDER, D3DRS_STENCILFAIL, VALUE_DWORD, stencil_words},
    {"StencilZFail", STATE_RENDER, D3DRS_STENCILZFAIL, VALUE_DWORD, stencil_words},
    {"StencilPass", STATE_RENDER, D3DRS_STENCILPASS, VALUE_DWORD, stencil_words},
    {"StencilFunc", STATE_RENDER, D3DRS_STENCILFUNC, VALUE_DWORD, compare_words},
    {"StencilRef", STATE_RENDER, D3DRS_STENCILREF, VALUE_DWORD},
    {"StencilMask", STATE_RENDER, D3DRS_STENCILMASK, VALUE_DWORD},
    {"StencilWriteMask", STATE_RENDER, D3DRS_STENCILWRITEMASK, VALUE_DWORD},
    {"TextureFactor", STATE_RENDER, D3DRS_TEXTUREFACTOR, VALUE_PACKED_COLOUR},
    {"Wrap0", STATE_RENDER, D3DRS_WRAP0, VALUE_DWORD, wrap_words},
    {"Wrap1", STATE_RENDER, D3DRS_WRAP1, VALUE_DWORD, wrap_words},
    {"Wrap2", STATE_RENDER, D3DRS_WRAP2, VALUE_DWORD, wrap_words},
    {"Wrap3", STATE_RENDER, D3DRS_WRAP3, VALUE_DWORD, wrap_words},
    {"Wrap4", STATE_RENDER, D3DRS_WRAP4, VALUE_DWORD, wrap_words},
    {"Wrap5", STATE_RENDER, D3DRS_WRAP5, VALUE_DWORD, wrap_words},
    {"Wrap6", STATE_RENDER, D3DRS_WRAP6, VALUE_DWORD, wrap_words},
    {"Wrap7", STATE_RENDER, D3DRS_WRAP7, VALUE_DWORD, wrap_words},
    {"Wrap8", STATE_RENDER, D3DRS_WRAP8, VALUE_DWORD, wrap_words},
    {"Wrap9", STATE_RENDER, D3DRS_WRAP9, VALUE_DWORD, wrap_words},
    {"Wrap10", STATE_RENDER, D3DRS_WRAP10, VALUE_DWORD, wrap_words},
    {"Wrap11", STATE_RENDER, D3DRS_WRAP11, VALUE_DWORD, wrap_words},
    {"Wrap12", STATE_RENDER, D3DRS_WRAP12, VALUE_DWORD, wrap_words},
    {"Wrap13", STATE_RENDER, D3DRS_WRAP13, VALUE_DWORD, wrap_words},
    {"Wrap14", STATE_RENDER, D3DRS_WRAP14, VALUE_DWORD, wrap_words},
    {"Wrap15", STATE_RENDER, D3DRS_WRAP15, VALUE_DWORD, wrap_words},
    {"Clipping", STATE_RENDER, D3DRS_CLIPPING, VALUE_DWORD},
    {"Lighting", STATE_RENDER, D3DRS_LIGHTING, VALUE_DWORD},
    {"Ambient", STATE_RENDER, D3DRS_AMBIENT, VALUE_PACKED_COLOUR},
    {"FogVertexMode", STATE_RENDER, D3DRS_FOGVERTEXMODE, VALUE_DWORD, fog_words},
    {"ColorVertex", STATE_RENDER, D3DRS_COLORVERTEX, VALUE_DWORD},
    {"LocalViewer", STATE_RENDER, D3DRS_LOCALVIEWER, VALUE_DWORD},
    {"NormalizeNormals", STATE_RENDER, D3DRS_NORMALIZENORMALS, VALUE_DWORD},
    {"DiffuseMaterialSource", STATE_RENDER, D3DRS_DIFFUSEMATERIALSOURCE, VALUE_DWORD, source_words},
    {"SpecularMaterialSource", STATE_RENDER, D3DRS_SPECULARMATERIALSOURCE, VALUE_DWORD, source_words},
    {"AmbientMaterialSource", STATE_RENDER, D3DRS_AMBIENTMATERIALSOURCE, VALUE_DWORD, source_words},
    {"EmissiveMaterialSource", STATE_RENDER, D3DRS_EMISSIVEMATERIALSOURCE, VALUE_DWORD, source_words},
    {"VertexBlend", STATE_RENDER, D3DRS_VERTEXBLEND, VALUE_DWORD, vertex_blend_words},
    {"ClipPlaneEnable", STATE_RENDER, D3DRS_CLIPPLANEENABLE, VALUE_DWORD, clip_plane_words},
    {"PointSize", STATE_RENDER, D3DRS_POINTSIZE, VALUE_FLOAT},
    {"PointSize_Min", STATE_RENDER, D3DRS_POINTSIZE_MIN, VALUE_FLOAT},
    {"PointSize_Max", STATE_RENDER, D3DRS_POINTSIZE_MAX, VALUE_FLOAT},
    {"PointSpriteEnable", STATE_RENDER, D3DRS_POINTSPRITEENABLE, VALUE_DWORD},
    {"PointScaleEnable", STATE_RENDER, D3DRS_POINTSCALEENABLE, VALUE_DWORD},
    {"PointScale_A", STATE_RENDER, D3DRS_POINTSCALE_A, VALUE_FLOAT},
    {"PointScale_B", STATE_RENDER, D3DRS_POINTSCALE_B, VALUE_FLOAT},
    {"PointScale_C", STATE_RENDER, D3DRS_POINTSCALE_C, VALUE_FLOAT},
    {"MultiSampleAntialias", STATE_RENDER, D3DRS_MULTISAMPLEANTIALIAS, VALUE_DWORD},
    {"MultiSampleMask", STATE_RENDER, D3DRS_MULTISAMPLEMASK, VALUE_DWORD},
    {"PatchEdgeStyle", STATE_RENDER, D3DRS_PATCHEDGESTYLE, VALUE_DWORD, edge_words},
    {"DebugMonitorToken", STATE_RENDER, D3DRS_DEBUGMONITORTOKEN, VALUE_DWORD, monitor_words},
    {"IndexedVertexBlendEnable", STATE_RENDER, D3DRS_INDEXEDVERTEXBLENDENABLE, VALUE_DWORD},
    {"ColorWriteEnable", STATE_RENDER, D3DRS_COLORWRITEENABLE, VALUE_DWORD, channel_words},
    {"TweenFactor", STATE_RENDER, D3DRS_TWEENFACTOR, VALUE_FLOAT},
    {"BlendOp", STATE_RENDER, D3DRS_BLENDOP, VALUE_DWORD, blend_operation_words},
    {"PositionDegree", STATE_RENDER, D3DRS_POSITIONDEGREE, VALUE_DWORD, degree_words},
    {"NormalDegree", STATE_RENDER, D3DRS_NORMALDEGREE, VALUE_DWORD, degree_words},
    {"ScissorTestEnable", STATE_RENDER, D3DRS_SCISSORTESTENABLE, VALUE_DWORD},
    {"SlopeScaleDepthBias", STATE_RENDER, D3DRS_SLOPESCALEDEPTHBIAS, VALUE_FLOAT},
    {"AntialiasedLineEnable", STATE_RENDER, D3DRS_ANTIALIASEDLINEENABLE, VALUE_DWORD},
    {"MinTessellationLevel", STATE_RENDER, D3DRS_MINTESSELLATIONLEVEL, VALUE_FLOAT},
    {"MaxTessellationLevel", STATE_RENDER, D3DRS_MAXTESSELLATIONLEVEL, VALUE_FLOAT},
    {"AdaptiveTess_X", STATE_RENDER, D3DRS_ADAPTIVETESS_X, VALUE_FLOAT},
    {"AdaptiveTess_Y", STATE_RENDER, D3DRS_ADAPTIVETESS_Y, VALUE_FLOAT},
    {"AdaptiveTess_Z", STATE_RENDER, D3DRS_ADAPTIVETESS_Z, VALUE_FLOAT},
    {"AdaptiveTess_W", STATE_RENDER, D3DRS_ADAPTIVETESS_W, VALUE_FLOAT},
    {"EnableAdaptiveTessellation", STATE_RENDER, D3DRS_ENABLEADAPTIVETESSELLATION, VALUE_DWORD},
    {"TwoSidedStencilMode", STATE_RENDER, D3DRS_TWOSIDEDSTENCILMODE, VALUE_DWORD},
    {"CCW_StencilFail", STATE_RENDER, D3DRS_CCW_STENCILFAIL, VALUE_DWORD, stencil_words},
    {"CCW_StencilZFail", STATE_RENDER, D3DRS_CCW_STENCILZFAIL, VALUE_DWORD, stencil_words},
    {"CCW_StencilPass", STATE_RENDER, D3DRS_CCW_STENCILPASS, VALUE_DWORD, stencil_words},
    {"CCW_StencilFunc", STATE_RENDER, D3DRS_CCW_STENCILFUNC, VALUE_DWORD, compare_words},
    {"ColorWriteEnable1", STATE_RENDER, D3DRS_COLORWRITEENABLE1, VALUE_DWORD, channel_words},
    {"ColorWriteEnable2", STATE_RENDER, D3DRS_COLORWRITEENABLE2, VALUE_DWORD, channel_words},
    {"ColorWriteEnable3", STATE_RENDER, D3DRS_COLORWRITEENABLE3, VALUE_DWORD, channel_words},
    {"BlendFactor", STATE_RENDER, D3DRS_BLENDFACTOR, VALUE_PACKED_COLOUR},
    {"SRGBWriteEnable", STATE_RENDER, D3DRS_SRGBWRITEENABLE, VALUE_DWORD},
    {"DepthBias", STATE_RENDER, D3DRS_DEPTHBIAS, VALUE_FLOAT},
    {"SeparateAlphaBlendEnable", STATE_RENDER, D3DRS_SEPARATEALPHABLENDENABLE, VALUE_DWORD},
    {"SrcBlendAlpha", STATE_RENDER, D3DRS_SRCBLENDALPHA, VALUE_DWORD, blend_words},
    {"DestBlendAlpha", STATE_RENDER, D3DRS_DESTBLENDALPHA, VALUE_DWORD, blend_words},
    {"BlendOpAlpha", STATE_RENDER, D3DRS_BLENDOPALPHA, VALUE_DWORD, blend_operation_words},
    {"ColorOp", STATE_STAGE, D3DTSS_COLOROP, VALUE_DWORD, operation_words},
    {"ColorArg0", STATE_STAGE, D3DTSS_COLORARG0, VALUE_DWORD, argument_words},
    {"ColorArg1", STATE_STAGE, D3DTSS_COLORARG1, VALUE_DWORD, argument_words},
    {"ColorArg2", STATE_STAGE, D3DTSS_COLORARG2, VALUE_DWORD, argument_words},
    {"AlphaOp", STATE_STAGE, D3DTSS_ALPHAOP, VALUE_DWORD, operation_words},
    {"AlphaArg0", STATE_STAGE, D3DTSS_ALPHAARG0, VALUE_DWORD, argument_words},
    {"AlphaArg1", STATE_STAGE, D3DTSS_ALPHAARG1, VALUE_DWORD, argument_words},
    {"AlphaArg2", STATE_STAGE, D3DTSS_ALPHAARG2, VALUE_DWORD, argument_words},
    {"ResultArg", STATE_STAGE, D3DTSS_RESULTARG, VALUE_DWORD, argument_words},
    {"BumpEnvMat00", STATE_STAGE, D3DTSS_BUMPENVMAT00, VALUE_FLOAT},
    {"BumpEnvMat01", STATE_STAGE, D3DTSS_BUMPENVMAT01, VALUE_FLOAT},
    {"BumpEnvMat10", STATE_STAGE, D3DTSS_BUMPENVMAT10, VALUE_FLOAT},
    {"BumpEnvMat11", STATE_STAGE, D3DTSS_BUMPENVMAT11, VALUE_FLOAT},
    {"TexCoordIndex", STATE_STAGE, D3DTSS_TEXCOORDINDEX, VALUE_DWORD, coordinate_words},
    {"BumpEnvLScale", STATE_STAGE, D3DTSS_BUMPENVLSCALE, VALUE_FLOAT},
    {"BumpEnvLOffset", STATE_STAGE, D3DTSS_BUMPENVLOFFSET, VALUE_FLOAT},
    {"TextureTransformFlags", STATE_STAGE, D3DTSS_TEXTURETRANSFORMFLAGS, VALUE_DWORD, transform_words},
    {"Constant", STATE_STAGE, D3DTSS_CONSTANT, VALUE_PACKED_COLOUR},
    {"PatchSegments", STATE_PATCH_SEGMENTS, 0, VALUE_FLOAT},
    {"FVF", STATE_FVF, 0, VALUE_DWORD, fvf_words},
    {"ProjectionTransform", STATE_TRANSFORM, D3DTS_PROJECTION, VALUE_MATRIX},
    {"ViewTransform", STATE_TRANSFORM, D3DTS_VIEW, VALUE_MATRIX},
    {"WorldTransform", STATE_TRANSFORM, D3DTS_WORLD, VALUE_MATRIX},
    {"TextureTransform", STATE_TRANSFORM, D3DTS_TEXTURE0, VALUE_MATRIX},
    {"MaterialDiffuse", STATE_MATERIAL, offsetof(D3DMATERIAL9, Diffuse), VALUE_COLOUR},
    {"MaterialAmbient", STATE_MATERIAL, offsetof(D3DMATERIAL9, Ambient), VALUE_COLOUR},
    {"MaterialSpecular", STATE_MATERIAL, offsetof(D3DMATERIAL9, Specular), VALUE_COLOUR},
    {"MaterialEmissive", STATE_MATERIAL, offsetof(D3DMATERIAL9, Emissive), VALUE_COLOUR},
    {"MaterialPower", STATE_MATERIAL, offsetof(D3DMATERIAL9, Power), VALUE_FLOAT},
    {"LightType", STATE_LIGHT, offsetof(D3DLIGHT9, Type), VALUE_DWORD, light_words},
    {"LightDiffuse", STATE_LIGHT, offsetof(D3DLIGHT9, Diffuse), VALUE_COLOUR},
    {"LightSpecular", STATE_LIGHT, offsetof(D3DLIGHT9, Specular), VALUE_COLOUR},
    {"LightAmbient", STATE_LIGHT, offsetof(D3DLIGHT9, Ambient), VALUE_COLOUR},
    {"LightPosition", STATE_LIGHT, offsetof(D3DLIGHT9, Position), VALUE_VECTOR3},
    {"LightDirection", STATE_LIGHT, offsetof(D3DLIGHT9, Direction), VALUE_VECTOR3},
    {"LightRange", STATE_LIGHT, offsetof(D3DLIGHT9, Range), VALUE_FLOAT},
    {"LightFalloff", STATE_LIGHT, offsetof(D3DLIGHT9, Falloff), VALUE_FLOAT},
    {"LightAttenuation0", STATE_LIGHT, offsetof(D3DLIGHT9, Attenuation0), VALUE_FLOAT},
    {"LightAttenuation1", STATE_LIGHT, offsetof(D3DLIGHT9, Attenuation1), VALUE_FLOAT},
    {"LightAttenuation2", STATE_LIGHT, offsetof(D3DLIGHT9, Attenuation2), VALUE_FLOAT},
    {"LightTheta", STATE_LIGHT, offsetof(D3DLIGHT9, Theta), VALUE_FLOAT},
    {"LightPhi", STATE_LIGHT, offsetof(D3DLIGHT9, Phi), VALUE_FLOAT},
    {"LightEnable", STATE_LIGHT_ENABLE, 0, VALUE_DWORD},
    {"VertexShader", STATE_SHADER, 0, VALUE_VERTEX_SHADER},
    {"PixelShader", STATE_SHADER, 0, VALUE_PIXEL_SHADER},
    {"VertexShaderConstantF", STATE_VERTEX_CONSTANT, D3DXRS_FLOAT4, VALUE_REGISTERS},
    {"VertexShaderConstantB", STATE_VERTEX_CONSTANT, D3DXRS_BOOL, VALUE_REGISTERS},
    {"VertexShaderConstantI", STATE_VERTEX_CONSTANT, D3DXRS_INT4, VALUE_REGISTERS},
    {"VertexShaderConstant", STATE_VERTEX_CONSTANT, D3DXRS_FLOAT4, VALUE_REGISTERS},
    {"VertexShaderConstant1", STATE_VERTEX_CONSTANT, D3DXRS_FLOAT4, VALUE_REGISTERS},
    {"VertexShaderConstant2", STATE_VERTEX_CONSTANT, D3DXRS_FLOAT4, VALUE_REGISTERS},
    {"VertexShaderConstant3", STATE_VERTEX_CONSTANT, D3DXRS_FLOAT4, VALUE_REGISTERS},
    {"VertexShaderConstant4", STATE_VERTEX_CONSTANT, D3DXRS_FLOAT4, VALUE_REGISTERS},
    {"PixelShaderConstantF", STATE_PIXEL_CONSTANT, D3DXRS_FLOAT4, VALUE_REGISTERS},
    {"PixelShaderConstantB", STATE_PIXEL_CONSTANT, D3DXRS_BOOL, VALUE_REGISTERS},
    {"PixelShaderConstantI", STATE_PIXEL_CONSTANT, D3DXRS_INT4, VALUE_REGISTERS},
    {"PixelShaderConstant", STATE_PIXEL_CONSTANT, D3DXRS_FLOAT4, VALUE_REGISTERS},
    {"PixelShaderConstant1", STATE_PIXEL_CONSTANT, D3DXRS_FLOAT4, VALUE_REGISTERS},
    {"PixelShaderConstant2", STATE_PIXEL_CONSTANT, D3DXRS_FLOAT4, VALUE_REGISTERS},
    {"PixelShaderConstant3", STATE_PIXEL_CONSTANT, D3DXRS_FLOAT4, VALUE_REGISTERS},
    {"PixelShaderConstant4", STATE_PIXEL_CONSTANT, D3DXRS_FLOAT4, VALUE_REGISTERS},
    {"Texture", STATE_TEXTURE, 0, VALUE_TEXTURE},
    {"AddressU", STATE_SAMPLING, D3DSAMP_ADDRESSU, VALUE_DWORD, address_words},
    {"AddressV", STATE_SAMPLING, D3DSAMP_ADDRESSV, VALUE_DWORD, address_words},
    {"AddressW", STATE_SAMPLING, D3DSAMP_ADDRESSW, VALUE_DWORD, address_words},
    {"BorderColor", STATE_SAMPLING, D3DSAMP_BORDERCOLOR, VALUE_PACKED_COLOUR},
    {"MagFilter", STATE_SAMPLING, D3DSAMP_MAGFILTER, VALUE_DWORD, filter_words},
    {"MinFilter", STATE_SAMPLING, D3DSAMP_MINFILTER, VALUE_DWORD, filter_words},
    {"MipFilter", STATE_SAMPLING, D3DSAMP_MIPFILTER, VALUE_DWORD, filter_words},
    {"MipMapLodBias", STATE_SAMPLING, D3DSAMP_MIPMAPLODBIAS, VALUE_FLOAT},
    {"MaxMipLevel", STATE_SAMPLING, D3DSAMP_MAXMIPLEVEL, VALUE_DWORD},
    {"MaxAnisotropy", STATE_SAMPLING, D3DSAMP_MAXANISOTROPY, VALUE_DWORD},
    {"SRGBTexture", STATE_SAMPLING, D3DSAMP_SRGBTEXTURE, VALUE_DWORD},
    {"ElementIndex", STATE_SAMPLING, D3DSAMP_ELEMENTINDEX, VALUE_DWORD},
    {"DMapOffset", STATE_SAMPLING, D3DSAMP_DMAPOFFSET, VALUE_DWORD},
    {"Sampler", STATE_SAMPLER, 0, VALUE_SAMPLER},
};

const StateInfo *state_find(const char *name)
{
    for (size_t i = 0; i < STATE_COUNT; i++)
        if (text_lower(name[0]) == text_lower(state_table[i].name[0]) &&
            text_equal_ignoring_case(name, state_table[i].name))
            return &state_table[i];
    return nullptr;
}

static bool find_word(const StateWord *words, const char *name, uint32_t *value)
{
    for (; words && words->name; words++) {
        if (text_equal_ignoring_case(name, words->name)) {
            *value = words->value;
            return true;
        }
    }
    return false;
}

bool state_find_word(const char *state, const char *name, uint32_t *value)
{
    static const StateWord truth_words[] = {{"FALSE", FALSE}, {"TRUE", TRUE}, {0}};
    const StateInfo *info = state_find(state);
    return info && (find_word(info->words, name, value) || find_word(truth_words, name, value));
}

uint32_t state_index_limit(const StateInfo *info)
{
    switch (info->target) {
    case STATE_STAGE:
        return 8;
    case STATE_SAMPLING:
    case STATE_TEXTURE:
    case STATE_SAMPLER:
        return D3DVERTEXTEXTURESAMPLER3 + 1;
    case STATE_TRANSFORM:
        return info->code == D3DTS_WORLD ? 256 : info->code == D3DTS_TEXTURE0 ? 8 : 1;
    case STATE_LIGHT:
    case STATE_LIGHT_ENABLE:
        return EFFECT_MAX_LIGHTS;
    case STATE_VERTEX_CONSTANT:
    case STATE_PIXEL_CONSTANT:
        return 8192;
    default:
        return 1;
    }
}

bool state_accepts(const StateInfo *info, D3DXPARAMETER_TYPE type)
{
    switch (info->value) {
    case VALUE_TEXTURE:
        return type_is_texture(type);
    case VALUE_SAMPLER:
        return type_is_sampler(type);
    case VALUE_VERTEX_SHADER:
        return type == D3DXPT_VERTEXSHADER;
    case VALUE_PIXEL_SHADER:
        return type == D3DXPT_PIXELSHADER;
    default:
        return type_is_numeric(type);
    }
}
