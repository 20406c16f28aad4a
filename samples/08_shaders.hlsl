// A rippling ball with the colours of an oil film.

float4x4 view_projection;
float3 eye;
float seconds;

struct Pixel {
    float4 screen : POSITION;
    float3 position : TEXCOORD0;
    float3 normal : TEXCOORD1;
};

Pixel ripple(float3 position : POSITION)
{
    // The slope of the waves tilts the normal.
    float3 phase = 7 * position + seconds * float3(1.3, 1.7, 2.1);
    float3 wave = sin(phase);
    float3 slope = 7 * cos(phase) * wave.yzx * wave.zxy;

    Pixel result;
    result.position = position * (1 + 0.14 * wave.x * wave.y * wave.z);
    result.normal = position - 0.14 * (slope - position * dot(slope, position));
    result.screen = mul(float4(result.position, 1), view_projection);
    return result;
}

float4 oil(float3 position : TEXCOORD0, float3 normal : TEXCOORD1) : COLOR
{
    const float3 to_light = normalize(float3(-1, 1.5, -1));
    float3 to_eye = normalize(eye - position);
    normal = normalize(normal);

    float facing = saturate(dot(normal, to_eye));
    float3 film = 0.55 + 0.45 * cos(6 * facing + float3(0, 1.7, 3.6));
    float light = 0.65 + 0.45 * dot(normal, to_light);
    float highlight = pow(saturate(dot(normal, normalize(to_light + to_eye))), 90);
    return float4(film * light + 0.8 * highlight, 1);
}
