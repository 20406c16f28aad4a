// The demo's shaders. Colours are in linear light until the last technique develops them.

float4x4 world, view, sun_view;
float3 eye, sun;
float seconds;

static const float PI = 3.14159265;
static const float3 SUNLIGHT = {3.3, 1.75, 0.75};
static const float3 FIRELIGHT = {1, 0.45, 0.12};

#define SAMPLER(name, filter, address) \
    texture name##_texture;            \
    sampler name = sampler_state {     \
        Texture = <name##_texture>;    \
        MagFilter = Linear;            \
        MinFilter = filter;            \
        MipFilter = Linear;            \
        MaxAnisotropy = 8;             \
        AddressU = address;            \
        AddressV = address;            \
    };

SAMPLER(colour, Anisotropic, Wrap)
SAMPLER(normal, Anisotropic, Wrap)
SAMPLER(sky, Linear, Clamp)
SAMPLER(shadow, Linear, Clamp)
SAMPLER(reflection, Linear, Clamp)
SAMPLER(scene, Linear, Clamp)
SAMPLER(glow, Linear, Clamp)

struct Point {
    float3 position : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float3 tangent : TEXCOORD2;
    float2 uv : TEXCOORD3;
};

float4 project(float4 position : POSITION, float3 facing : NORMAL, float2 uv : TEXCOORD0, float3 tangent : TEXCOORD1,
               out Point at) : POSITION
{
    position = mul(position, world);
    at.position = position.xyz;
    at.normal = mul(facing, (float3x3)world);
    at.tangent = mul(tangent, (float3x3)world);
    at.uv = uv;
    return mul(position, view);
}

// ---- Light ----

float3 sky_light(float3 ray)
{
    return tex2Dlod(sky, float4(atan2(ray.x, ray.z) / (2 * PI) + 0.5, 1 - sqrt(saturate(ray.y)), 0, 0)).rgb;
}

// A depth texture compares as it is sampled, and the linear filter blends four results.
float sunlit(Point at)
{
    float3 spot = mul(float4(at.position + 0.05 * normalize(at.normal), 1), sun_view).xyz;
    float4 uv = float4(spot.xy * float2(0.5, -0.5) + 0.5, spot.z - 0.0006, 1);
    float4 step = float4(0.5, 0.9, 0, 0) / 2048;
    float4 across = step * float4(1, -1, 0, 0);
    float seen = tex2Dproj(shadow, uv + step).r + tex2Dproj(shadow, uv - step).r + tex2Dproj(shadow, uv + across).r +
                 tex2Dproj(shadow, uv - across).r;
    return max(seen / 4, abs(spot.x) > 1);
}

float3 bumped(Point at)
{
    float3 tilt = tex2D(normal, at.uv).xyz * 2 - 1;
    return normalize(tilt.x * at.tangent + tilt.y * cross(at.normal, at.tangent) + tilt.z * at.normal);
}

float3 paint(float2 uv)
{
    float3 stored = tex2D(colour, uv).rgb;
    return stored * stored;
}

float3 daylight(float3 facing, float sunshine)
{
    float3 ambient = lerp(float3(0.07, 0.07, 0.1), float3(0.2, 0.25, 0.45), 0.5 + 0.5 * facing.y);
    float sunward = dot(facing, sun);
    return ambient + SUNLIGHT * (sunshine * saturate(sunward) + 0.035 * saturate(0.5 + 0.5 * sunward));
}

// The temple is lit from within.
float3 firelight(float3 position, float3 facing)
{
    float3 to_fire = float3(0, 3.4, 0) - position;
    float square = dot(to_fire, to_fire);
    return FIRELIGHT * 14 * saturate(dot(facing, to_fire) * rsqrt(square)) / (3 + square * square / 18);
}

float4 through_haze(float3 light, float3 position)
{
    float3 ray = position - eye;
    float distance = length(ray);
    float thickness = distance * (0.0005 + 0.002 * exp(-position.y / 14));
    float3 haze = lerp(sky_light(normalize(float3(ray.x, 0, ray.z))), float3(0.16, 0.19, 0.38), 0.62);
    return float4(lerp(haze, light, exp(-thickness)), 1);
}

// ---- Materials ----

float4 matte(Point at, float3 albedo)
{
    float3 facing = bumped(at);
    float sunshine = sunlit(at);
    float sheen = pow(saturate(dot(facing, normalize(sun + normalize(eye - at.position)))), 40);
    float wet = lerp(0.45, 1, smoothstep(0, 0.14, at.position.y));
    float3 light = daylight(facing, sunshine) + firelight(at.position, facing);
    return through_haze(albedo * (wet * light + 0.5 * sheen * sunshine * SUNLIGHT), at.position);
}

float4 solid(Point at) : COLOR
{
    return matte(at, paint(at.uv));
}

float4 island(Point at) : COLOR
{
    float3 rock = paint(at.uv);
    float grass = smoothstep(0.25, 0.5, at.position.y + 2 * rock.r - 0.35);
    return matte(at, rock * lerp(1, float3(0.5, 0.85, 0.22), grass));
}

float4 mountain(Point at) : COLOR
{
    float3 facing = bumped(at);
    float3 rock = paint(at.uv);
    float forest = smoothstep(34, 14, at.position.y + 60 * rock.r - 10);
    float snow = smoothstep(74, 84, at.position.y + 42 * facing.y - 60 * rock.r);
    float3 albedo = lerp(rock * lerp(0.8, float3(0.16, 0.32, 0.14), forest), float3(0.8, 0.72, 0.8), snow);
    return through_haze(albedo * daylight(facing, smoothstep(0, 50, at.position.y)), at.position);
}

float4 gold(Point at) : COLOR
{
    float3 facing = normalize(at.normal);
    float3 ray = reflect(normalize(at.position - eye), facing);
    float3 seen = lerp(FIRELIGHT * 0.55, sky_light(ray), smoothstep(-0.1, 0.05, ray.y) * smoothstep(0.7, 0.5, ray.y));
    float sunshine = 0.3 + 0.7 * sunlit(at);
    seen += SUNLIGHT * sunshine * (4 * pow(saturate(dot(ray, sun)), 24) + 0.25 * saturate(dot(facing, sun)));
    return float4(1.5 * float3(1, 0.7, 0.22) * seen, 1);
}

float4 lantern(Point at) : COLOR
{
    float middle = saturate(dot(normalize(at.normal), normalize(eye - at.position)));
    return float4(FIRELIGHT * (1 + 7 * middle * middle) * smoothstep(0.4, 0.05, at.position.y), 1);
}

float4 heavens(Point at) : COLOR
{
    float3 ray = normalize(at.position - eye);
    return float4(sky_light(ray) + SUNLIGHT * 8 * smoothstep(0.9995, 0.9998, dot(ray, sun)), 1);
}

float4 water(Point at) : COLOR
{
    float2 ground = at.position.xz * float2(0.6, 1);
    float2 tilt = tex2D(normal, ground / 9 + 0.012 * seconds).xy + tex2D(normal, ground / 3.7 - 0.02 * seconds).xy - 1;
    float4 screen = mul(float4(at.position, 1), view);
    float2 uv = screen.xy / screen.w * float2(0.5, -0.5) + 0.5 + tilt * float2(0.16, 0.6) / (screen.w + 12);
    float3 mirrored = tex2Dlod(reflection, float4(uv, 0, 0)).rgb;

    float grazing = 1 - saturate(dot(normalize(float3(0.08 * tilt.x, 1, 0.08 * tilt.y)), normalize(eye - at.position)));
    return float4(lerp(float3(0.004, 0.018, 0.03), mirrored, 0.1 + 0.8 * pow(grazing, 3)), 1);
}

// ---- The whole picture ----

float4 cover(float4 position : POSITION, out float2 uv : TEXCOORD0) : POSITION
{
    uv = position.xy * float2(0.5, -0.5) + 0.5 + 0.5 / float2(1280, 720);
    return position;
}

// Rings of samples from three blurry mip levels.
float4 spread(float2 uv : TEXCOORD0) : COLOR
{
    float3 sum = 0;
    for (int level = 2; level <= 6; level += 2) {
        for (int i = 0; i < 6; i++) {
            float2 offset = float2(cos(i * PI / 3), sin(i * PI / 3)) * exp2(level) / float2(1280, 720);
            sum += tex2Dlod(scene, float4(uv + offset, 0, level)).rgb;
        }
    }
    return float4(sum / 18, 1);
}

// Glow, a vignette, a film's curve, and half a step of noise against banding.
float4 develop(float2 uv : TEXCOORD0, float2 pixel : VPOS) : COLOR
{
    float3 light = lerp(tex2Dlod(scene, float4(uv, 0, 0)).rgb, tex2Dlod(glow, float4(uv, 0, 0)).rgb, 0.13);
    light *= 0.85 - 0.6 * dot(uv - 0.5, uv - 0.5);
    light = light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14);
    float grain = frac(52.98 * frac(dot(pixel, float2(0.0671, 0.00584)))) - 0.5;
    return float4(pow(light, 1 / 2.2) + grain / 255, 1);
}

float4 from_sun(float4 position : POSITION) : POSITION
{
    return mul(mul(position, world), sun_view);
}

float4 nothing() : COLOR
{
    return 0;
}

#define TECHNIQUE(name, vertex, pixel)              \
    technique name {                                \
        pass {                                      \
            VertexShader = compile vs_3_0 vertex(); \
            PixelShader = compile ps_3_0 pixel();   \
        }                                           \
    }

TECHNIQUE(Shadow, from_sun, nothing)
TECHNIQUE(Solid, project, solid)
TECHNIQUE(Island, project, island)
TECHNIQUE(Mountain, project, mountain)
TECHNIQUE(Gold, project, gold)
TECHNIQUE(Lantern, project, lantern)
TECHNIQUE(Sky, project, heavens)
TECHNIQUE(Water, project, water)
TECHNIQUE(Glow, cover, spread)
TECHNIQUE(Develop, cover, develop)
