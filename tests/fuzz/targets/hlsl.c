/* The HLSL compiler, for several profiles, and then the device on what comes out. What it emits must be valid. */
#define _GNU_SOURCE
#include "tests/fuzz/fuzz.h"

#include <string.h>

/* Each serves as either kind of shader. */
#define ENTRIES                                                                      \
    "void vs(inout float4 p : POSITION, inout float4 x : TEXCOORD0) { x = f(x); }\n" \
    "float4 ps(float4 x : TEXCOORD0) : COLOR { return f(x); }\n"

static const char *const seeds[] = {
    "float4x4 m; row_major float3x2 r[2]; static const float k[3] = {1, 2, 3};\n"
    "float4 f(float4 x) { x.zx = mul(x.xyz, r[x.w]) * k[x.y]; return mul(m, x) / dot(x, x) + m._m01_m23_m00_m11; "
    "}\n" ENTRIES,
    "#define TWICE(a) ((a) * 2)\ntypedef struct { float2 a[2]; int b; bool c; } S;\nS u = {1, 2, 3, 4, 5, true};\n"
    "void g(inout S s, out float3 o, float k = 1) { s.a[s.b] += k; o = s.c ? s.b % 3 : TWICE(s.a[0].yxx); }\n"
    "float4 f(float4 x) { S s = u; g(s, x.wzy); float4(s.a[1], x.xy) = x; return x + s.a[1].xyxy; }\n" ENTRIES,
    "int n; bool b : register(b1);\nfloat4 f(float4 x) {\n"
    "[loop] for (int i = 0; i < n; i++) { if (x.x > i) continue; x = x.yzwx * 2; if (b) break; }\n"
    "do { switch (x.y) { case 1: x.z++; default: --x.w; break; } } while (x.w > 0);\n"
    "[branch] if (any(x < 0) && !b) return -x; else while (x.x < 9) x.x += 2; return x; }\n" ENTRIES,
    "float4 f(float4 x) { float s, c; sincos(x.x, s, c); x.xyz = reflect(normalize(x.xyz), cross(x.yzw, float3(s, c, "
    "1)));\n"
    "return lerp(pow(abs(x), 5.5), smoothstep(0, 1, frac(x)), saturate(atan2(x.y, x.x))) + lit(s, c, 9) + fmod(x, 3); "
    "}\n" ENTRIES,
    "texture t <string name = \"a\";>; sampler2D s[2] : register(s1); samplerCUBE c = sampler_state { Texture = <t>; "
    "};\n"
    "float4 vs(float4 p : POSITION, out float2x2 m : TEXCOORD0) : POSITION { m = p; return p; }\n"
    "float4 ps(float4 x : TEXCOORD0, uniform half k) : COLOR { clip(x.xy - k); if (x.z > 1) discard;\n"
    "return tex2Dproj(s[1], x) * texCUBE(c, tex2D(s[0], x.zw).xyz); }\n"
    "technique T { pass { PixelShader = compile ps_2_0 ps(1); } }\n",
};

void fuzz_make_seeds(void)
{
    fuzz_add_text_seeds(seeds, COUNT_OF(seeds));
}

static bool compile_and_draw(const uint8_t *data, size_t size, const char *profile, DWORD flags)
{
    SCOPED ID3DXBuffer *code = nullptr;
    SCOPED ID3DXBuffer *messages = nullptr;
    SCOPED ID3DXConstantTable *constants = nullptr;
    const HRESULT result =
        D3DXCompileShader((const char *)data, (UINT)size, nullptr, &fuzz_no_includes, profile[0] == 'v' ? "vs" : "ps",
                          profile, flags, &code, &messages, &constants);
    /* Messages quote the source, so one that spells this error proves nothing. */
    const bool is_invalid = messages && strstr(ID3DXBuffer_GetBufferPointer(messages), "error X5000: the compiled");
    fuzz_require(!is_invalid || memmem(data, size, "X5000", 5), "the emitted code is valid");
    if (SUCCEEDED(result) && profile[0] != 't')
        fuzz_require(fuzz_draw_with(ID3DXBuffer_GetBufferPointer(code)), "the device takes the emitted code");
    return SUCCEEDED(result);
}

/* The length picks the profile, so that mutations try them all. Every seed suits shader model 3. */
bool fuzz_one(const uint8_t *data, size_t size)
{
    static const char *const profiles[] = {"vs_1_1", "vs_2_0", "vs_3_0", "ps_2_0", "ps_2_a", "tx_1_0", "vs_2_a"};
    const DWORD flags = size % 3 == 0   ? D3DXSHADER_SKIPOPTIMIZATION
                        : size % 3 == 1 ? D3DXSHADER_PREFER_FLOW_CONTROL
                                        : 0;
    compile_and_draw(data, size, profiles[size % COUNT_OF(profiles)], flags);
    return compile_and_draw(data, size, "ps_3_0", flags);
}
