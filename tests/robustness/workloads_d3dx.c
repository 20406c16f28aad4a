/* Workloads for the textures, shaders and drawing of D3DX. Their sources have decimal points and a capital I, which a
 * locale could misread. */
#include "raster/base/macros.h"
#include "tests/robustness/workloads.h"

static HRESULT assembly(Run *run)
{
    static const char vertex_source[] = "#define TINT c0\n vs_3_0\n def TINT, 0.3, 1.7, 0.1, 1\n DCL_POSITION v0\n"
                                        "dcl_position o0\n dcl_texcoord o1\n mov o0, v0\n mul o1, v0, TINT\n";
    static const char pixel_source[] = "ps_3_0\n def c0, 0.7, 0, 0, 0\n dcl_texcoord v0\n pow r0, v0.x, c0.x\n"
                                       "IF_GT v0.y, c0.y\n SINCOS r0.xy, v0.y\n ENDIF\n mov oC0, r0\n";
    OUTPUT(ID3DXBuffer, vertex_code);
    OUTPUT(ID3DXBuffer, pixel_code);
    OUTPUT(ID3DXBuffer, listing);
    OUTPUT(IDirect3DVertexShader9, vertex_shader);
    OUTPUT(IDirect3DPixelShader9, pixel_shader);
    STEP(D3DXAssembleShader(vertex_source, sizeof vertex_source - 1, nullptr, nullptr, 0, vertex_code, nullptr));
    STEP(D3DXAssembleShader(pixel_source, sizeof pixel_source - 1, nullptr, nullptr, 0, pixel_code, nullptr));
    STEP(D3DXDisassembleShader(bytes_of(*vertex_code), FALSE, nullptr, listing));
    run_digest_buffer(run, *listing);
    ON_DEVICE(CreateVertexShader, bytes_of(*vertex_code), vertex_shader);
    ON_DEVICE(CreatePixelShader, bytes_of(*pixel_code), pixel_shader);
    ON_DEVICE(SetVertexShader, *vertex_shader);
    ON_DEVICE(SetPixelShader, *pixel_shader);
    return run_draw_quad(run, 0);
}

static HRESULT image_files(Run *run)
{
    static const D3DXIMAGE_FILEFORMAT kinds[] = {D3DXIFF_BMP, D3DXIFF_JPG, D3DXIFF_TGA, D3DXIFF_PNG,
                                                 D3DXIFF_DDS, D3DXIFF_HDR, D3DXIFF_PFM};
    OUTPUT(IDirect3DTexture9, original);
    STEP(D3DXCreateTexture(run->device, 20, 12, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, original));
    STEP(run_paint(run, *original, 0, 3));
    STEP(D3DXFilterTexture((IDirect3DBaseTexture9 *)*original, nullptr, 0, D3DX_FILTER_TRIANGLE | D3DX_FILTER_SRGB));
    for (int i = 0; i < (int)COUNT_OF(kinds); i++) {
        OUTPUT(ID3DXBuffer, file);
        OUTPUT(IDirect3DTexture9, loaded);
        STEP(D3DXSaveTextureToFileInMemory(file, kinds[i], (IDirect3DBaseTexture9 *)*original, nullptr));
        run_digest_buffer(run, *file);
        STEP(D3DXCreateTextureFromFileInMemoryEx(run->device, bytes_of(*file), size_of(*file), D3DX_DEFAULT,
                                                 D3DX_DEFAULT, 2, 0, i % 3 ? D3DFMT_UNKNOWN : D3DFMT_DXT5,
                                                 i % 2 ? D3DPOOL_MANAGED : D3DPOOL_DEFAULT, D3DX_DEFAULT, D3DX_DEFAULT,
                                                 0xff000000, nullptr, nullptr, loaded));
        ON_DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)*loaded);
        ON_DEVICE(SetRenderState, D3DRS_ZENABLE, FALSE);
        STEP(run_draw_quad(run, 2 * i - 2));
    }
    return D3D_OK;
}

static HRESULT filled_textures(Run *run)
{
    static const char source[] = "float4 main(float3 at : POSITION) : COLOR { return frac(at.xyzx * 2.7); }";
    OUTPUT(ID3DXBuffer, code);
    OUTPUT(ID3DXBuffer, file);
    OUTPUT(ID3DXTextureShader, shader);
    OUTPUT(IDirect3DTexture9, heights);
    OUTPUT(IDirect3DTexture9, normals);
    OUTPUT(IDirect3DCubeTexture9, cube);
    OUTPUT(IDirect3DVolumeTexture9, volume);
    OUTPUT(IDirect3DVolumeTexture9, loaded);
    float harmonics[9];
    STEP(D3DXCompileShader(source, sizeof source - 1, nullptr, nullptr, "main", "tx_1_0", 0, code, nullptr, nullptr));
    STEP(D3DXCreateTextureShader(bytes_of(*code), shader));
    STEP(D3DXCreateTexture(run->device, 8, 8, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED, heights));
    STEP(D3DXCreateTexture(run->device, 8, 8, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, normals));
    STEP(D3DXCreateCubeTexture(run->device, 4, 1, 0, D3DFMT_A16B16G16R16F, D3DPOOL_MANAGED, cube));
    STEP(D3DXCreateVolumeTexture(run->device, 5, 4, 3, 1, 0, D3DFMT_R5G6B5, D3DPOOL_MANAGED, volume));
    STEP(D3DXFillTextureTX(*heights, *shader));
    STEP(D3DXFillCubeTextureTX(*cube, *shader));
    STEP(D3DXFillVolumeTextureTX(*volume, *shader));
    STEP(D3DXComputeNormalMap(*normals, *heights, nullptr, 0, D3DX_CHANNEL_LUMINANCE, 1.3F));
    STEP(D3DXSHProjectCubeMap(3, *cube, harmonics, nullptr, nullptr));
    run_digest(run, harmonics, sizeof harmonics);
    STEP(D3DXSaveTextureToFileInMemory(file, D3DXIFF_DDS, (IDirect3DBaseTexture9 *)*volume, nullptr));
    STEP(D3DXCreateVolumeTextureFromFileInMemory(run->device, bytes_of(*file), size_of(*file), loaded));
    ON_DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)*loaded);
    STEP(run_draw_quad(run, 0));
    ON_DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)*normals);
    return run_draw_quad(run, 5);
}

static HRESULT hlsl(Run *run)
{
    static const char source[] = "float4 tint = {0.3, 0.7, 1.1, 1};\n"
                                 "float wave(float x) { return sin(x * (1.0 / 3.0)); }\n"
                                 "float4 main(float2 uv : TEXCOORD0) : COLOR {\n"
                                 "  float sum = 0; for (int i = 0; i < 3; i++) sum += wave(uv.x + i * 0.1);\n"
                                 "  return tint * sum; }\n";
    OUTPUT(ID3DXBuffer, code);
    OUTPUT(ID3DXConstantTable, table);
    OUTPUT(IDirect3DPixelShader9, shader);
    STEP(D3DXCompileShader(source, sizeof source - 1, nullptr, nullptr, "main", "ps_2_0", 0, code, nullptr, table));
    run_digest_buffer(run, *code);
    ON_DEVICE(CreatePixelShader, bytes_of(*code), shader);
    ON_DEVICE(SetPixelShader, *shader);
    METHOD(*table, SetDefaults, run->device);
    return run_draw_quad(run, 0);
}

static HRESULT effects(Run *run)
{
    static const char source[] = "float gain <string UIName = \"Gain\";> = 0.3; texture image;\n"
                                 "sampler s = sampler_state { Texture = <image>; MINFILTER = LINEAR; };\n"
                                 "float4 shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(s, uv) + sqrt(gain); }\n"
                                 "technique T { pass P { LIGHTING = FALSE; FogStart = (gain * 1.5);\n"
                                 "  PixelShader = compile ps_2_0 shade(); } }\n";
    OUTPUT(ID3DXEffect, effect);
    OUTPUT(ID3DXEffect, clone);
    UINT passes = 0;
    STEP(D3DXCreateEffect(run->device, source, sizeof source - 1, nullptr, nullptr, 0, nullptr, effect, nullptr));
    METHOD(*effect, CloneEffect, run->device, clone);
    METHOD(*clone, SetFloat, "gain", 0.1F);
    METHOD(*clone, SetTechnique, "T");
    METHOD(*clone, Begin, &passes, 0);
    METHOD(*clone, BeginPass, 0);
    STEP(run_draw_quad(run, 0));
    METHOD(*clone, EndPass);
    METHOD(*clone, End);
    return D3D_OK;
}

static HRESULT compiled_effects(Run *run)
{
    static const char source[] = "shared float4 tint = 0.7; string note = \"I\"; float4 bones[2];\n"
                                 "float4 place(float4 at : POSITION) : POSITION { return at + bones[1] * tint.x; }\n"
                                 "technique T { pass { VertexShader = compile vs_1_1 place(); } }\n";
    OUTPUT(ID3DXEffectCompiler, compiler);
    OUTPUT(ID3DXEffectPool, pool);
    OUTPUT(ID3DXBuffer, code);
    OUTPUT(ID3DXBuffer, listing);
    OUTPUT(ID3DXBuffer, text);
    STEP(D3DXPreprocessShader(source, sizeof source - 1, (D3DXMACRO[]){{"T", "Main"}, {}}, nullptr, text, nullptr));
    run_digest_buffer(run, *text);
    STEP(D3DXCreateEffectCompiler(source, sizeof source - 1, nullptr, nullptr, 0, compiler, nullptr));
    METHOD(*compiler, CompileEffect, 0, code, nullptr);
    run_digest_buffer(run, *code);
    STEP(D3DXCreateEffectPool(pool));
    for (int i = 0; i < 2; i++) {
        OUTPUT(ID3DXEffect, effect);
        STEP(D3DXCreateEffect(run->device, bytes_of(*code), size_of(*code), nullptr, nullptr, 0, *pool, effect,
                              nullptr));
        METHOD(*effect, SetString, "note", "another");
        if (i == 1)
            STEP(D3DXDisassembleEffect(*effect, FALSE, listing));
    }
    run_digest_buffer(run, *listing);
    return D3D_OK;
}

static HRESULT text_to_a_texture(Run *run)
{
    OUTPUT(IDirect3DTexture9, texture);
    OUTPUT(IDirect3DSurface9, level);
    OUTPUT(ID3DXRenderToSurface, detour);
    OUTPUT(ID3DXFont, font);
    ON_DEVICE(CreateTexture, 32, 32, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, texture, nullptr);
    METHOD(*texture, GetSurfaceLevel, 0, level);
    STEP(D3DXCreateRenderToSurface(run->device, 32, 32, D3DFMT_A8R8G8B8, TRUE, D3DFMT_D16, detour));
    STEP(D3DXCreateFontA(run->device, 14, 0, 400, 1, FALSE, 0, 0, 0, 0, "DejaVu Sans", font));
    METHOD(*font, PreloadTextA, "I 1.5", 5);
    METHOD(*detour, BeginScene, *level, nullptr);
    const INT height = (*font)->lpVtbl->DrawTextA(*font, nullptr, "I 1.5", -1, &(RECT){0, 0, 32, 32}, 0, 0xffffffff);
    METHOD(*detour, EndScene, D3DX_FILTER_NONE);
    ON_DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)*texture);

    /* DrawText can say only that it failed. */
    return height ? run_draw_quad(run, 0) : E_OUTOFMEMORY;
}

static HRESULT sprites_and_lines(Run *run)
{
    static const D3DXVECTOR2 points[] = {{3.3F, 4.1F}, {80.7F, 20.9F}, {40.2F, 90.6F}};
    OUTPUT(IDirect3DTexture9, texture);
    OUTPUT(ID3DXSprite, sprite);
    OUTPUT(ID3DXLine, line);
    ON_DEVICE(CreateTexture, 16, 16, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, texture, nullptr);
    STEP(run_paint(run, *texture, 0, 4));
    STEP(D3DXCreateSprite(run->device, sprite));
    METHOD(*sprite, Begin, D3DXSPRITE_ALPHABLEND | D3DXSPRITE_SORT_TEXTURE);
    METHOD(*sprite, Draw, *texture, nullptr, nullptr, &(D3DXVECTOR3){10.3F, 20.7F, 0}, 0xffffffff);
    METHOD(*sprite, End);
    STEP(D3DXCreateLine(run->device, line));
    METHOD(*line, SetWidth, 2.3F);
    METHOD(*line, Draw, points, COUNT_OF(points), 0xff80ff40);
    return D3D_OK;
}

const Workload d3dx_workloads[] = {
    {"assembly", assembly},
    {"image files", image_files},
    {"filled textures", filled_textures},
    {"HLSL", hlsl},
    {"effects", effects},
    {"compiled effects", compiled_effects},
    {"text to a texture", text_to_a_texture},
    {"sprites and lines", sprites_and_lines},
    {},
};
