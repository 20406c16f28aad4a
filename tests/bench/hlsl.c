/* Times the HLSL compiler: an effect of 200 lines, how that grows with the source, and how fast its code runs beside
 * the same shader in assembly. All times are CPU time, and the median of several runs. */
#include <d3dx9.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/bench/runner.h"
#include "tests/bench/scene.h"

enum { RUNS = 15, LINES_IN_A_PART = 25 };

static void require(HRESULT result, ID3DXBuffer *const *messages)
{
    if (SUCCEEDED(result))
        return;
    fprintf(stderr, "a call failed: %s\n",
            messages && *messages ? (char *)ID3DXBuffer_GetBufferPointer(*messages) : "");
    exit(1);
}

/* ---- Compiling ---- */

/* A technique with its two shaders, in 25 lines. Each # becomes the part's number. */
static const char effect_part[] =
    "float4x4 world#, camera#;\nfloat3 lights#[2], eye#;\nfloat4 colours#[2];\ntexture picture#;\n"
    "sampler diffuse# = sampler_state { Texture = <picture#>; MinFilter = Linear; MagFilter = Linear; };\n"
    "struct Out# { float4 position : POSITION; float2 uv : TEXCOORD0; float3 normal : TEXCOORD1, at : TEXCOORD2; };\n"
    "Out# vs#(float4 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0) {\n"
    "    Out# result = (Out#)0;\n    result.at = mul(position, world#).xyz;\n"
    "    result.position = mul(float4(result.at, 1), camera#);\n    result.normal = mul(normal, (float3x3)world#);\n"
    "    result.uv = uv;\n    return result;\n}\n"
    "float4 ps#(Out# input) : COLOR {\n    float3 n = normalize(input.normal), v = normalize(eye# - input.at);\n"
    "    float4 sum = 0.1;\n    for (int i = 0; i < 2; i++) {\n        float3 l = normalize(lights#[i] - input.at);\n"
    "        sum += colours#[i] * (saturate(dot(n, l)) + pow(saturate(dot(n, normalize(l + v))), 24));\n    }\n"
    "    return sum * tex2D(diffuse#, input.uv);\n}\n"
    "technique lit# { pass { VertexShader = compile vs_2_0 vs#();\n"
    "                        PixelShader = compile ps_2_0 ps#(); ZEnable = true; } }\n";

static const char long_line[] = "x = x.yzwx * u + sin(x.w) * (# % 64);\n";

static char *repeat(const char *head, const char *part, int count, const char *tail)
{
    char *text = malloc(strlen(head) + 4 * strlen(part) * (size_t)count + strlen(tail) + 1);
    require(text ? S_OK : E_OUTOFMEMORY, nullptr);
    char *end = text + sprintf(text, "%s", head);
    for (int i = 0; i < count; i++)
        for (const char *at = part; *at; at++)
            end += *at == '#' ? sprintf(end, "%d", i % 100000) : sprintf(end, "%c", *at);
    strcpy(end, tail);
    return text;
}

static void compile_effect(const char *source)
{
    ID3DXEffect *effect;
    ID3DXBuffer *messages;
    require(D3DXCreateEffect(dev, source, (UINT)strlen(source), nullptr, nullptr, 0, nullptr, &effect, &messages),
            &messages);
    effect->lpVtbl->Release(effect);
}

static ID3DXBuffer *compile(const char *source, const char *profile)
{
    ID3DXBuffer *code, *messages;
    require(D3DXCompileShader(source, (UINT)strlen(source), nullptr, nullptr, "main", profile, 0, &code, &messages,
                              nullptr),
            &messages);
    return code;
}

static void compile_shader(const char *source)
{
    ID3DXBuffer *code = compile(source, "ps_3_0");
    ID3DXBuffer_Release(code);
}

static void time_compiling(const char *what, int lines, void (*work)(const char *), char *source)
{
    double times[RUNS];
    for (int i = 0; i < RUNS; i++) {
        const double start = cpu_milliseconds();
        work(source);
        times[i] = cpu_milliseconds() - start;
    }
    const double time = median(times, RUNS);
    printf("%-10s %6d lines %9.2f ms %7.2f us a line\n", what, lines, time, 1000 * time / lines);
    free(source);
}

/* ---- Running ---- */

typedef struct Pair {
    const char *name, *profile, *hlsl, *assembly;
} Pair;

static const Pair pairs[] = {
    {"bump", "ps_2_0",
     "sampler colours, normals, gloss;\n"
     "float4 main(float2 uv : TEXCOORD0, float3 n : TEXCOORD1, float3 l : TEXCOORD2, float3 v : TEXCOORD3) : COLOR {\n"
     "    float4 colour = tex2D(colours, uv);\n"
     "    n = normalize(n);\n    n.xy += tex2D(normals, uv).xy * 2 - 1;\n    n = normalize(n);\n    l = normalize(l);\n"
     "    float shine = pow(saturate(dot(n, normalize(normalize(v) + l))), 24);\n"
     "    colour.rgb = colour.rgb * (saturate(dot(n, l)) + 0.15) + tex2D(gloss, uv).rgb * shine;\n"
     "    return colour;\n}",
     "ps_2_0\n def c0, 2, -1, 24, 0.15\n dcl t0.xy\n dcl t1.xyz\n dcl t2.xyz\n dcl t3.xyz\n"
     "dcl_2d s0\n dcl_2d s1\n dcl_2d s2\n texld r0, t0, s0\n texld r1, t0, s1\n texld r2, t0, s2\n"
     "nrm r3.xyz, t1\n mad r1.xyz, r1, c0.x, c0.y\n add r3.xy, r3, r1\n nrm r1.xyz, r3\n"
     "nrm r4.xyz, t2\n nrm r5.xyz, t3\n add r5.xyz, r5, r4\n nrm r6.xyz, r5\n"
     "dp3_sat r4.w, r1, r4\n dp3_sat r5.w, r1, r6\n pow r6.w, r5.w, c0.z\n add r4.w, r4.w, c0.w\n"
     "mul r0.xyz, r0, r4.w\n mad r0.xyz, r2, r6.w, r0\n mov oC0, r0"},
    {"arithmetic", "ps_3_0",
     "float3 first_light;\n"
     "float4 main(float3 at : TEXCOORD0, float3 n : TEXCOORD1) : COLOR {\n"
     "    float3 v = normalize(float3(0, 9, -20) - at), light = first_light, tint = {0.9, 0.5, 0.1}, sum = 0;\n"
     "    n = normalize(n);\n"
     "    for (int i = 0; i < 16; i++) {\n        float3 l = light - at;\n        float d = dot(l, l);\n"
     "        if (d < 900) {\n            l *= rsqrt(d);\n"
     "            float shine = pow(saturate(dot(normalize(l + v), n)), 8);\n"
     "            sum += (tint * saturate(dot(l, n)) + shine) * (0.2 / (d * 0.02 + 1));\n        }\n"
     "        light.xz = float2(dot(light.xz, float2(0.8, 0.6)), dot(light.xz, float2(-0.6, 0.8)));\n"
     "        tint = tint.yzx;\n    }\n    return float4(sum, 0);\n}",
     "ps_3_0\n def c1, 0.8, 0.6, -0.6, 0\n def c2, 900, 0.02, 1, 0.2\n def c3, 0.9, 0.5, 0.1, 0\n"
     "def c4, 0, 9, -20, 0\n defi i0, 16, 0, 0, 0\n dcl_texcoord0 v0.xyz\n dcl_texcoord1 v1.xyz\n"
     "nrm r0.xyz, v1\n sub r7.xyz, c4, v0\n nrm r6.xyz, r7\n mov r1, c0\n mov r2, c1.w\n mov r3, c3\n"
     "rep i0\n sub r4.xyz, r1, v0\n dp3 r4.w, r4, r4\n"
     "if_lt r4.w, c2.x\n rsq r5.w, r4.w\n mul r4.xyz, r4, r5.w\n dp3_sat r5.x, r4, r0\n"
     "add r7.xyz, r4, r6\n nrm r8.xyz, r7\n dp3_sat r5.y, r8, r0\n mul r5.y, r5.y, r5.y\n"
     "mul r5.y, r5.y, r5.y\n mul r5.y, r5.y, r5.y\n mad r5.z, r4.w, c2.y, c2.z\n rcp r5.z, r5.z\n"
     "mad r7.xyz, r3, r5.x, r5.y\n mul r5.z, r5.z, c2.w\n mad r2.xyz, r7, r5.z, r2\n endif\n"
     "dp2add r5.x, r1.xzzz, c1.xyyy, c1.w\n dp2add r1.z, r1.xzzz, c1.zxxx, c1.w\n mov r1.x, r5.x\n"
     "mov r3.xyz, r3.yzxw\n endrep\n mov oC0, r2"},
};

static IDirect3DPixelShader9 *create_pixel_shader(ID3DXBuffer *code)
{
    IDirect3DPixelShader9 *shader;
    require(IDirect3DDevice9_CreatePixelShader(dev, ID3DXBuffer_GetBufferPointer(code), &shader), nullptr);
    ID3DXBuffer_Release(code);
    return shader;
}

/* One quad over the screen, which stands for a floor of 60 by 60. */
static void prepare_floor(const char *pixel_profile)
{
    static const char source[] = "void main(inout float4 p : POSITION, out float3 t[4] : TEXCOORD0)\n"
                                 "{ t[0] = p.xzy * 30; t[1] = float3(p.x, 2, p.y); t[2] = 9 - t[0]; t[3] = 5 + t[0]; }";
    ID3DXBuffer *code = compile(source, pixel_profile[3] == '3' ? "vs_3_0" : "vs_2_0");
    IDirect3DVertexShader9 *shader;
    IDirect3DTexture9 *texture;
    require(IDirect3DDevice9_CreateVertexShader(dev, ID3DXBuffer_GetBufferPointer(code), &shader), nullptr);
    require(IDirect3DDevice9_CreateTexture(dev, 256, 256, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture, nullptr),
            nullptr);
    IDirect3DDevice9_SetVertexShader(dev, shader);
    IDirect3DDevice9_SetFVF(dev, D3DFVF_XYZ);
    IDirect3DDevice9_SetPixelShaderConstantF(dev, 0, ((const float[]){14, 6, 1, 0}), 1);
    for (DWORD i = 0; i < 3; i++) {
        IDirect3DDevice9_SetTexture(dev, i, (IDirect3DBaseTexture9 *)texture);
        IDirect3DDevice9_SetSamplerState(dev, i, D3DSAMP_MINFILTER, D3DTEXF_LINEAR);
    }
    IDirect3DTexture9_Release(texture);
    IDirect3DVertexShader9_Release(shader);
    ID3DXBuffer_Release(code);
}

static double time_frame(IDirect3DPixelShader9 *shader)
{
    static const float corners[4][3] = {{-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    const double start = cpu_milliseconds();
    IDirect3DDevice9_SetPixelShader(dev, shader);
    IDirect3DDevice9_Clear(dev, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, 0, 1, 0);
    IDirect3DDevice9_BeginScene(dev);
    require(IDirect3DDevice9_DrawPrimitiveUP(dev, D3DPT_TRIANGLESTRIP, 2, corners, sizeof *corners), nullptr);
    IDirect3DDevice9_EndScene(dev);
    read_frame();
    return cpu_milliseconds() - start;
}

static void time_pair(const Pair *pair)
{
    ID3DXBuffer *assembled, *messages;
    require(
        D3DXAssembleShader(pair->assembly, (UINT)strlen(pair->assembly), nullptr, nullptr, 0, &assembled, &messages),
        &messages);
    IDirect3DPixelShader9 *shaders[] = {create_pixel_shader(assembled),
                                        create_pixel_shader(compile(pair->hlsl, pair->profile))};
    prepare_floor(pair->profile);
    double times[2][RUNS];
    for (int i = 0; i < 2 * RUNS; i++)
        times[i % 2][i / 2] = time_frame(shaders[i % 2]);
    const double assembly = median(times[0], RUNS), hlsl = median(times[1], RUNS);
    printf("%-10s assembly %6.2f ms, HLSL %6.2f ms, ratio %.2f\n", pair->name, assembly, hlsl, hlsl / assembly);
    for (int i = 0; i < 2; i++)
        IDirect3DPixelShader9_Release(shaders[i]);
}

int main(void)
{
    open_device(1280, 720, 0);
    for (int lines = 200; lines <= 20000; lines *= 10)
        time_compiling("effect", lines, compile_effect, repeat("", effect_part, lines / LINES_IN_A_PART, ""));
    for (int lines = 20; lines <= 2000; lines *= 10)
        time_compiling(
            "shader", lines, compile_shader,
            repeat("float4 u; float4 main(float4 x : TEXCOORD0) : COLOR {\n", long_line, lines, "return x; }"));
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        time_pair(&pairs[i]);
    return 0;
}
