// A cartoon: an inflated copy of the mesh, inside out and black, and then the mesh in a few flat shades.

float4x4 world;
float4x4 view_projection;
float3 paint = {1, 0.35, 0.25};

struct Pixel {
    float4 screen : POSITION;
    float3 normal : TEXCOORD0;
};

// A uniform parameter is given its value where the pass compiles the function.
Pixel inflate(float3 position : POSITION, float3 normal : NORMAL, uniform float thickness)
{
    Pixel result;
    result.screen = mul(mul(float4(position + thickness * normal, 1), world), view_projection);
    result.normal = mul(normal, (float3x3)world);
    return result;
}

float4 ink() : COLOR
{
    return float4(0.08, 0.06, 0.1, 1);
}

float4 shades(float3 normal : TEXCOORD0) : COLOR
{
    float light = dot(normalize(normal), normalize(float3(-1, 1.3, -1)));
    float3 steps = smoothstep(0, 0.03, light - float3(-0.05, 0.5, 0.955));
    float3 colour = lerp(paint * float3(0.45, 0.4, 0.6), paint, 0.55 * steps.x + 0.45 * steps.y);
    return float4(lerp(colour, 1, 0.75 * steps.z), 1);
}

technique Cartoon {
    pass Outline {
        CullMode = CW;
        VertexShader = compile vs_2_0 inflate(0.04);
        PixelShader = compile ps_2_0 ink();
    }
    pass Fill {
        CullMode = CCW;
        VertexShader = compile vs_2_0 inflate(0);
        PixelShader = compile ps_2_0 shades();
    }
}
