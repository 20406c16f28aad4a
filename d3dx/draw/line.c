/* ID3DXLine. Each segment is brought to the screen and becomes a band of quads along it: one, or with antialiasing
 * three, of which the outer two fade to nothing. The stipple pattern is a texture of 32 texels that repeats. */
#include "d3dx/common/fp_scope.h"
#include "d3dx/draw/painter.h"
#include "d3dx/mesh/vector.h"
#include "raster/base/array.h"

constexpr DWORD SOLID = 0xffffffff;
constexpr int PATTERN_BITS = 32;

typedef struct {
    Helper helper;
    Painter painter;
    bool has_begun, antialias, gl_lines;
    float width, pattern_scale;
    DWORD pattern;
    IDirect3DTexture9 *stipple; /* Of the pattern; made when it is first drawn. */
    ARRAY(Quad) quads;
} Line;

/* A strip of segments on its way to the screen. */
typedef struct {
    Line *line;
    D3DCOLOR colour;
    double distance; /* Along the strip so far, in pixels. */
} Stroke;

static Line *line_of(ID3DXLine *self)
{
    return (Line *)self;
}

static HRESULT WINAPI line_Begin(ID3DXLine *self)
{
    Line *line = line_of(self);
    IDirect3DDevice9 *device = line->helper.device;
    REJECT_IF(line->has_begun, D3DERR_INVALIDCALL, "the last Begin has had no End");
    TRY(painter_save(&line->painter, device));
    painter_set_states(device, true);
    painter_set_screen_space(device, 0, false);
    IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_ADDRESSU, D3DTADDRESS_WRAP);
    IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MINFILTER, D3DTEXF_POINT);
    IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MAGFILTER, D3DTEXF_POINT);
    line->has_begun = true;
    return D3D_OK;
}

static HRESULT WINAPI line_End(ID3DXLine *self)
{
    Line *line = line_of(self);
    REJECT_IF(!line->has_begun, D3DERR_INVALIDCALL, "Begin has not been called");
    line->has_begun = false;
    return painter_restore(&line->painter);
}

/* From the middle of the band to its side, for a width of 2. OpenGL's lines end along the nearer axis. */
static Vector sideways(const Line *line, Vector along, float length)
{
    if (!line->gl_lines)
        return (Vector){-along.y / length, along.x / length, 0};
    return fabsf(along.x) >= fabsf(along.y) ? (Vector){0, 1, 0} : (Vector){1, 0, 0};
}

/* The caller has made room for three quads. */
static void add_segment(Stroke *stroke, Vector from, Vector to)
{
    Line *line = stroke->line;
    Vector along = {to.x - from.x, to.y - from.y, 0};
    float length = vector_length(along);
    if (!(length > 0 && length < INFINITY))
        return;
    /* A pixel's centre lies on the segment's start, and belongs in the middle of the pattern's first pixel. */
    double period = (double)PATTERN_BITS * line->pattern_scale, start = fmod(stroke->distance + 0.5, period) / period;
    float u_from = (float)start, u_to = (float)(start + length / period);
    stroke->distance += length;

    /* A smooth edge is a ramp one pixel wide. A line thinner than that is fainter instead. */
    float half = line->width / 2, outer = line->antialias ? MAX(half, 0.5f) + 0.5f : half;
    float inner = line->antialias ? outer - 1 : half, strength = line->antialias ? MIN(line->width, 1) : 1;
    D3DCOLOR clear = stroke->colour & 0xffffff;
    D3DCOLOR full = clear | (D3DCOLOR)floorf((float)(stroke->colour >> 24) * strength + 0.5f) << 24;
    const float offsets[] = {-outer, -inner, inner, outer};
    const D3DCOLOR colours[] = {clear, full, full, clear};
    Vector side = sideways(line, along, length);
    for (int i = 0; i < 3; i++) {
        Vector first = vector_scale(side, offsets[i]), second = vector_scale(side, offsets[i + 1]);
        if (offsets[i] < offsets[i + 1])
            line->quads.items[line->quads.count++] = (Quad){{{vector_add(from, first), colours[i], u_from},
                                                             {vector_add(to, first), colours[i], u_to},
                                                             {vector_add(to, second), colours[i + 1], u_to},
                                                             {vector_add(from, second), colours[i + 1], u_from}}};
    }
}

static HRESULT make_stipple(Line *line)
{
    SCOPED IDirect3DTexture9 *texture = nullptr;
    D3DLOCKED_RECT locked;
    TRY(helper_create_texture(line->helper.device, PATTERN_BITS, 1, 1, &texture));
    TRY(IDirect3DTexture9_LockRect(texture, 0, &locked, nullptr, 0));
    for (int bit = 0; bit < PATTERN_BITS; bit++)
        ((D3DCOLOR *)locked.pBits)[bit] = line->pattern >> bit & 1 ? 0xffffffff : 0x00ffffff;
    TRY(IDirect3DTexture9_UnlockRect(texture, 0));
    line->stipple = d3dx_retain(texture);
    return D3D_OK;
}

static HRESULT draw_quads(Line *line)
{
    IDirect3DDevice9 *device = line->helper.device;
    if (line->pattern != SOLID && !line->stipple)
        TRY(make_stipple(line));
    D3DTEXTUREOP operation = line->stipple ? D3DTOP_MODULATE : D3DTOP_SELECTARG2;
    IDirect3DDevice9_SetTextureStageState(device, 0, D3DTSS_COLOROP, operation);
    IDirect3DDevice9_SetTextureStageState(device, 0, D3DTSS_ALPHAOP, operation);
    return painter_draw(device, line->stipple, line->quads.items, line->quads.count);
}

static HRESULT start_stroke(const char *method, Line *line, const void *points, DWORD count)
{
    REJECT_IF_IN(method, !points || count < 2, D3DERR_INVALIDCALL, "a line needs 2 points or more");
    line->quads.count = 0;
    return array_reserve(&line->quads, MIN(3 * (uint64_t)count, SIZE_MAX)) ? D3D_OK : E_OUTOFMEMORY;
}

/* Outside Begin and End, a call makes its own. */
static HRESULT finish_stroke(ID3DXLine *self)
{
    if (line_of(self)->has_begun)
        return draw_quads(line_of(self));
    TRY(line_Begin(self));
    HRESULT result = draw_quads(line_of(self));
    TRY(line_End(self));
    return result;
}

static HRESULT WINAPI line_Draw(ID3DXLine *self, const D3DXVECTOR2 *points, DWORD count, D3DCOLOR color)
{
    D3DX_FP_SCOPE;
    Stroke stroke = {line_of(self), color};
    TRY(start_stroke(__func__, stroke.line, points, count));
    for (DWORD i = 1; i < count; i++)
        add_segment(&stroke, (Vector){points[i - 1].x, points[i - 1].y}, (Vector){points[i].x, points[i].y});
    return finish_stroke(self);
}

/* Keeps the part of a segment where a function with these values at its ends is not negative. */
static bool clip_ends(D3DXVECTOR4 *ends, float first, float second)
{
    if ((first < 0) != (second < 0))
        D3DXVec4Lerp(&ends[second < 0], &ends[0], &ends[1], first / (first - second));
    return first >= 0 || second >= 0;
}

static Vector to_screen(const D3DVIEWPORT9 *view, D3DXVECTOR4 point)
{
    return (Vector){(float)view->X + (1 + point.x / point.w) * (float)view->Width / 2,
                    (float)view->Y + (1 - point.y / point.w) * (float)view->Height / 2, CLAMP(point.z / point.w, 0, 1)};
}

static HRESULT WINAPI line_DrawTransform(ID3DXLine *self, const D3DXVECTOR3 *points, DWORD count,
                                         const D3DXMATRIX *transform, D3DCOLOR color)
{
    D3DX_FP_SCOPE;
    Stroke stroke = {line_of(self), color};
    D3DVIEWPORT9 view;
    REJECT_IF(!transform, D3DERR_INVALIDCALL, "the matrix is NULL");
    TRY(start_stroke(__func__, stroke.line, points, count));
    TRY(IDirect3DDevice9_GetViewport(stroke.line->helper.device, &view));
    for (DWORD i = 1; i < count; i++) {
        D3DXVECTOR4 ends[2];
        D3DXVec3TransformArray(ends, sizeof *ends, &points[i - 1], sizeof *points, transform, 2);
        if (clip_ends(ends, ends[0].z, ends[1].z) && clip_ends(ends, ends[0].w - ends[0].z, ends[1].w - ends[1].z))
            add_segment(&stroke, to_screen(&view, ends[0]), to_screen(&view, ends[1]));
    }
    return finish_stroke(self);
}

static HRESULT WINAPI line_SetPattern(ID3DXLine *self, DWORD pattern)
{
    Line *line = line_of(self);
    if (pattern != line->pattern)
        DROP(line->stipple);
    line->pattern = pattern;
    return D3D_OK;
}

static DWORD WINAPI line_GetPattern(ID3DXLine *self)
{
    return line_of(self)->pattern;
}

static HRESULT WINAPI line_SetPatternScale(ID3DXLine *self, FLOAT scale)
{
    REJECT_IF(!(scale > 0 && scale < INFINITY), D3DERR_INVALIDCALL, "the scale must be finite and above 0");
    line_of(self)->pattern_scale = scale;
    return D3D_OK;
}

static FLOAT WINAPI line_GetPatternScale(ID3DXLine *self)
{
    return line_of(self)->pattern_scale;
}

static HRESULT WINAPI line_SetWidth(ID3DXLine *self, FLOAT width)
{
    REJECT_IF(!(width > 0 && width < INFINITY), D3DERR_INVALIDCALL, "the width must be finite and above 0");
    line_of(self)->width = width;
    return D3D_OK;
}

static FLOAT WINAPI line_GetWidth(ID3DXLine *self)
{
    return line_of(self)->width;
}

static HRESULT WINAPI line_SetAntialias(ID3DXLine *self, BOOL antialias)
{
    line_of(self)->antialias = antialias;
    return D3D_OK;
}

static BOOL WINAPI line_GetAntialias(ID3DXLine *self)
{
    return line_of(self)->antialias;
}

static HRESULT WINAPI line_SetGLLines(ID3DXLine *self, BOOL gl_lines)
{
    line_of(self)->gl_lines = gl_lines;
    return D3D_OK;
}

static BOOL WINAPI line_GetGLLines(ID3DXLine *self)
{
    return line_of(self)->gl_lines;
}

/* Serves for both OnLostDevice and OnResetDevice. */
static HRESULT WINAPI line_forget_device(ID3DXLine *self)
{
    Line *line = line_of(self);
    painter_forget(&line->painter);
    DROP(line->stipple);
    line->has_begun = false;
    return D3D_OK;
}

static void line_destroy(void *object)
{
    Line *line = object;
    line_forget_device(object);
    array_free(&line->quads);
    d3dx_release(line->helper.device);
}

DEFINE_HELPER_METHODS(line, ID3DXLine)

static const ID3DXLineVtbl line_vtable = {
    HELPER_ENTRIES(line, ID3DXLine),
    .Begin = line_Begin,
    .Draw = line_Draw,
    .DrawTransform = line_DrawTransform,
    .SetPattern = line_SetPattern,
    .GetPattern = line_GetPattern,
    .SetPatternScale = line_SetPatternScale,
    .GetPatternScale = line_GetPatternScale,
    .SetWidth = line_SetWidth,
    .GetWidth = line_GetWidth,
    .SetAntialias = line_SetAntialias,
    .GetAntialias = line_GetAntialias,
    .SetGLLines = line_SetGLLines,
    .GetGLLines = line_GetGLLines,
    .End = line_End,
    .OnLostDevice = line_forget_device,
    .OnResetDevice = line_forget_device,
};

static const D3dxClass line_class = {&line_vtable, sizeof(Line), {&IID_ID3DXLine}, line_destroy};

HRESULT WINAPI D3DXCreateLine(IDirect3DDevice9 *device, ID3DXLine **out)
{
    Line *line;
    TRY(helper_create(__func__, &line_class, device, out, (void **)&line));
    line->width = line->pattern_scale = 1;
    line->pattern = SOLID;
    *out = (ID3DXLine *)line;
    return D3D_OK;
}
