/* What the scenes are built from: checked calls, seeded numbers, a camera, meshes and shaders. */

#define CALL(object, method, ...) require((object)->lpVtbl->method(object, ##__VA_ARGS__), #method)
#define DEVICE(...) CALL(dev, __VA_ARGS__)
#define RENDER(name, value) DEVICE(SetRenderState, D3DRS_##name, value)
#define STAGE(stage, name, value) DEVICE(SetTextureStageState, stage, D3DTSS_##name, value)
#define SAMPLER(sampler, name, value) DEVICE(SetSamplerState, sampler, D3DSAMP_##name, value)
#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

static void require(HRESULT result, const char *call)
{
    if (SUCCEEDED(result))
        return;
    fprintf(stderr, "%s failed with %#x\n", call, (unsigned)result);
    exit(1);
}

static DWORD as_state(float value)
{
    union {
        float value;
        DWORD bits;
    } both = {value};
    return both.bits;
}

/* A number in 0..1 that depends only on an object and on which of its properties is wanted. */
static float chance(int object, int property)
{
    uint32_t bits = (uint32_t)object * 0x9e3779b1U + (uint32_t)property * 0x85ebca6bU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return (float)(bits >> 16) / 65536;
}

static D3DCOLOR tint(int object, int alpha)
{
    return D3DCOLOR_ARGB(alpha, 96 + (int)(159 * chance(object, 11)), 96 + (int)(159 * chance(object, 12)),
                         96 + (int)(159 * chance(object, 13)));
}

static void wipe(void)
{
    DEVICE(Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL, 0xff203048, 1, 0);
}

static void blend(D3DBLEND source, D3DBLEND target)
{
    RENDER(ALPHABLENDENABLE, source != D3DBLEND_ONE || target != D3DBLEND_ZERO);
    RENDER(SRCBLEND, source);
    RENDER(DESTBLEND, target);
}

/* ---- Shaders ---- */

#define VS_INPUTS "dcl_position v0\n dcl_normal v1\n dcl_texcoord v2\n"

static const DWORD *bytecode(const char *source)
{
    ID3DXBuffer *code, *messages = NULL;
    HRESULT result = D3DXAssembleShader(source, (UINT)strlen(source), NULL, NULL, 0, &code, &messages);
    require(result, messages ? (const char *)messages->lpVtbl->GetBufferPointer(messages) : "D3DXAssembleShader");
    return code->lpVtbl->GetBufferPointer(code);
}

typedef struct Pipeline {
    IDirect3DVertexShader9 *vertex;
    IDirect3DPixelShader9 *pixel;
} Pipeline;

static void use_pipeline(Pipeline pipeline)
{
    DEVICE(SetVertexShader, pipeline.vertex);
    DEVICE(SetPixelShader, pipeline.pixel);
}

/* Also sets it. A NULL source means fixed function. */
static Pipeline new_pipeline(const char *vertex, const char *pixel)
{
    Pipeline pipeline = {0};
    if (vertex)
        DEVICE(CreateVertexShader, bytecode(vertex), &pipeline.vertex);
    if (pixel)
        DEVICE(CreatePixelShader, bytecode(pixel), &pipeline.pixel);
    use_pipeline(pipeline);
    return pipeline;
}

/* ---- The camera ---- */

static D3DXMATRIX world_to_clip;

static void look(float x, float y, float z, float aspect)
{
    D3DXMATRIX view, projection;
    D3DXMatrixLookAtLH(&view, &(D3DXVECTOR3){x, y, z}, &(D3DXVECTOR3){0, 0, 0}, &(D3DXVECTOR3){0, 1, 0});
    D3DXMatrixPerspectiveFovLH(&projection, 0.9F, aspect, 1, 200);
    D3DXMatrixMultiply(&world_to_clip, &view, &projection);
    DEVICE(SetTransform, D3DTS_VIEW, &view);
    DEVICE(SetTransform, D3DTS_PROJECTION, &projection);
}

/* From above one edge of the field, which is 40 wide. The ground fills the picture. */
static void overlook(int frame)
{
    look(0.2F * (float)frame, 12, -18, (float)width / (float)height);
}

static void set_columns(UINT first, const D3DXMATRIX *matrix, UINT count)
{
    D3DXMATRIX columns;
    D3DXMatrixTranspose(&columns, matrix);
    DEVICE(SetVertexShaderConstantF, first, &columns._11, count);
}

static bool placing_for_shaders;

/* Sets the world matrix, or for shaders the matrices to clip space in c0 and to the world in c4. */
static void put(float x, float y, float z, float size, float turn)
{
    float sine = size * sinf(turn), cosine = size * cosf(turn);
    D3DXMATRIX world = {.m = {{cosine, 0, -sine, 0}, {0, size, 0, 0}, {sine, 0, cosine, 0}, {x, y, z, 1}}}, whole;
    if (!placing_for_shaders) {
        DEVICE(SetTransform, D3DTS_WORLD, &world);
        return;
    }
    set_columns(0, D3DXMatrixMultiply(&whole, &world, &world_to_clip), 4);
    set_columns(4, &world, 3);
}

static void scatter(int object, float size, int frame)
{
    put(36 * chance(object, 0) - 18, size + 3 * chance(object, 1), 30 * chance(object, 2) - 10, size,
        6 * chance(object, 3) + 0.1F * (float)frame);
}

static void sunshine(void)
{
    D3DLIGHT9 sun = {D3DLIGHT_DIRECTIONAL, .Diffuse = {1, 0.95F, 0.8F}, .Specular = {1, 1, 1}, .Direction = {1, -2, 1}};
    D3DMATERIAL9 material = {
        .Diffuse = {1, 1, 1, 1}, .Ambient = {1, 1, 1}, .Specular = {0.4F, 0.4F, 0.4F}, .Power = 20};
    DEVICE(SetLight, 0, &sun);
    DEVICE(LightEnable, 0, TRUE);
    DEVICE(SetMaterial, &material);
    RENDER(LIGHTING, TRUE);
    RENDER(NORMALIZENORMALS, TRUE);
    RENDER(AMBIENT, 0x303040);
}

/* ---- Meshes ---- */

typedef struct Point {
    float position[3], weight;
    uint8_t bones[4];
    float normal[3], uv[2];
} Point;

typedef struct Shape {
    IDirect3DVertexBuffer9 *points;
    IDirect3DIndexBuffer9 *indices;
    IDirect3DVertexDeclaration9 *declaration;
    UINT point_count, triangles;
} Shape;

enum { BONES = 24 };

#define ELEMENT(stream, offset, type, usage, index) {stream, offset, D3DDECLTYPE_##type, 0, D3DDECLUSAGE_##usage, index}
#define POINT_ELEMENTS                                                              \
    ELEMENT(0, 0, FLOAT3, POSITION, 0), ELEMENT(0, 12, FLOAT1, BLENDWEIGHT, 0),     \
        ELEMENT(0, 16, UBYTE4, BLENDINDICES, 0), ELEMENT(0, 20, FLOAT3, NORMAL, 0), \
        ELEMENT(0, 32, FLOAT2, TEXCOORD, 0)

static Point ring_point(float u, float v)
{
    float around = 2 * D3DX_PI * u, tube = -2 * D3DX_PI * v, bone = u * (BONES - 2);
    float x = cosf(around), z = sinf(around), out = cosf(tube), up = sinf(tube), radius = 0.7F + 0.3F * out;
    return (Point){{radius * x, 0.3F * up, radius * z},
                   1 - (bone - floorf(bone)),
                   {(uint8_t)bone, (uint8_t)(bone + 1)},
                   {out * x, up, out * z},
                   {3 * u, v}};
}

static Point ground_point(float u, float v)
{
    return (Point){{2 * u - 1, 0, 1 - 2 * v}, 1, {0}, {0, 1, 0}, {24 * u - 11.5F, 24 * v - 11.5F}};
}

static Point card_point(float u, float v)
{
    return (Point){{2 * u - 1, 1 - 2 * v, 0}, 1, {0}, {0, 0, -1}, {u, v}};
}

static IDirect3DVertexBuffer9 *new_vertices(UINT size, DWORD usage)
{
    IDirect3DVertexBuffer9 *buffer;
    DEVICE(CreateVertexBuffer, size, usage | D3DUSAGE_WRITEONLY, 0, D3DPOOL_DEFAULT, &buffer, NULL);
    return buffer;
}

static Shape new_shape(Point (*surface)(float u, float v), int columns, int rows)
{
    static const D3DVERTEXELEMENT9 elements[] = {POINT_ELEMENTS, D3DDECL_END()};
    int across = columns + 1;
    Shape shape = {.point_count = (UINT)(across * (rows + 1)), .triangles = (UINT)(2 * columns * rows)};
    shape.points = new_vertices(shape.point_count * sizeof(Point), 0);
    DEVICE(CreateIndexBuffer, 3 * shape.triangles * sizeof(WORD), D3DUSAGE_WRITEONLY, D3DFMT_INDEX16, D3DPOOL_DEFAULT,
           &shape.indices, NULL);
    DEVICE(CreateVertexDeclaration, elements, &shape.declaration);

    Point *points;
    CALL(shape.points, Lock, 0, 0, (void **)&points, 0);
    for (int i = 0; i < (int)shape.point_count; i++) {
        int column = i % across, row = i / across;
        points[i] = surface((float)column / (float)columns, (float)row / (float)rows);
    }
    CALL(shape.points, Unlock);

    WORD *indices;
    const int corners[] = {0, 1, across, across, 1, across + 1};
    CALL(shape.indices, Lock, 0, 0, (void **)&indices, 0);
    for (int i = 0; i < 6 * columns * rows; i++)
        indices[i] = (WORD)(i / 6 + i / 6 / columns + corners[i % 6]);
    CALL(shape.indices, Unlock);
    return shape;
}

static void draw_shape(const Shape *shape)
{
    DEVICE(SetVertexDeclaration, shape->declaration);
    DEVICE(SetStreamSource, 0, shape->points, 0, sizeof(Point));
    DEVICE(SetIndices, shape->indices);
    DEVICE(DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, shape->point_count, 0, shape->triangles);
}

static Shape ground, ring;

static void make_field(int ring_detail)
{
    ground = new_shape(ground_point, 24, 24);
    ring = new_shape(ring_point, 2 * ring_detail, ring_detail);
}

static void draw_ground(float turn)
{
    put(0, 0, 10, 110, turn);
    draw_shape(&ground);
}

static void draw_rings(int count, float size, int frame)
{
    for (int i = 0; i < count; i++) {
        scatter(i, size, frame);
        draw_shape(&ring);
    }
}

/* ---- Screen space ---- */

typedef struct Corner {
    float x, y, z, rhw;
    D3DCOLOR color;
    float u, v;
} Corner;
#define CORNER_FVF (D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_TEX1)

/* Two triangles on whole pixels, showing a texture up to the coordinate `reach`. */
static void fill_rectangle(Corner corners[6], int x, int y, int across, int down, float reach, D3DCOLOR color)
{
    static const float sides[6][2] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    for (int i = 0; i < 6; i++) {
        float u = sides[i][0], v = sides[i][1];
        corners[i] = (Corner){
            (float)x + u * (float)across - 0.5F, (float)y + v * (float)down - 0.5F, 0, 1, color, u * reach, v * reach};
    }
}

static void draw_rectangle(int x, int y, int across, int down, D3DCOLOR color)
{
    Corner corners[6];
    fill_rectangle(corners, x, y, across, down, 1, color);
    DEVICE(SetFVF, CORNER_FVF);
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLELIST, 2, corners, sizeof *corners);
}

static int somewhere(int object, int axis, int frame)
{
    return (int)(chance(object, axis) * (float)(axis ? height : width)) + frame - 16;
}
