/* Fills the uniform blocks. A block is redone only when it is stale and the program reads it. */
#include "d3d9/shader/uniforms.h"

#include <math.h>

#include "d3d9/state/matrix.h"
#include "raster/base/maths.h"

static const float log2_e = 1.44269504F;

static void unpack_color(float rgba[4], D3DCOLOR color)
{
    static const uint8_t shifts[] = {16, 8, 0, 24};
    for (int i = 0; i < 4; i++)
        rgba[i] = (float)(color >> shifts[i] & 0xff) / 255;
}

/* ---- Transforms ---- */

static void update_projection(Uniforms *uniforms, const DeviceState *state)
{
    if (uniforms->view_projection_stale) {
        uniforms->projection.from_camera = state->transforms[TRANSFORM_PROJECTION];
        uniforms->view_projection =
            matrix_multiply(&state->transforms[TRANSFORM_VIEW], &state->transforms[TRANSFORM_PROJECTION]);
        uniforms->view_projection_stale = false;
    }
    uniforms->projection.from_model = matrix_multiply(&state->transforms[TRANSFORM_WORLD], &uniforms->view_projection);
}

static void update_cameras(Uniforms *uniforms, const DeviceState *state, const FixedVertexKey *key)
{
    unsigned count = key->palette ? key->palette : key->weights + 1U;
    for (unsigned i = 0; i < count; i++) {
        CameraMatrix *camera = &uniforms->cameras[i];
        D3DMATRIX matrix = matrix_multiply(&state->transforms[TRANSFORM_WORLD + i], &state->transforms[TRANSFORM_VIEW]);
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                camera->position[row][column] = matrix.m[column][row];
        if (key->has_normal)
            memcpy(camera->normal, matrix_inverse(&matrix).m, sizeof camera->normal);
    }
}

/* ---- Lights ---- */

static void transform(float result[3], D3DVECTOR vector, float w, const D3DMATRIX *matrix)
{
    for (int i = 0; i < 3; i++)
        result[i] =
            vector.x * matrix->m[0][i] + vector.y * matrix->m[1][i] + vector.z * matrix->m[2][i] + w * matrix->m[3][i];
}

static void update_light(LightValues *values, const D3DLIGHT9 *light, const D3DMATRIX *view)
{
    memcpy(values->diffuse, &light->Diffuse, sizeof values->diffuse);
    memcpy(values->ambient, &light->Ambient, sizeof values->ambient);
    memcpy(values->specular, &light->Specular, sizeof values->specular);

    if (light->Type != D3DLIGHT_POINT) {
        float *back = values->backwards;
        transform(back, light->Direction, 0, view);
        float length = sqrtf(back[0] * back[0] + back[1] * back[1] + back[2] * back[2]);
        for (int i = 0; i < 3; i++)
            back[i] = length > 0 ? back[i] / -length : 0;
    }
    if (light->Type != D3DLIGHT_DIRECTIONAL) {
        transform(values->position, light->Position, 1, view);
        values->range = light->Range;
        values->attenuation[0] = light->Attenuation0;
        values->attenuation[1] = light->Attenuation1;
        values->attenuation[2] = light->Attenuation2;
    }
    if (light->Type == D3DLIGHT_SPOT) {
        values->cone_cosine = (float)maths_cos(light->Phi / 2);
        float width = (float)maths_cos(light->Theta / 2) - values->cone_cosine;
        values->cone_scale = width > 0 ? 1 / width : INFINITY;
        values->falloff = light->Falloff;
    }
}

static void update_lighting(LightingBlock *block, const DeviceState *state)
{
    static_assert(offsetof(D3DMATERIAL9, Power) == sizeof block->material, "the colours lie in MaterialColor's order");
    memcpy(block->material, &state->material, sizeof block->material);
    block->power = state->material.Power;
    unpack_color(block->ambient, state->render[D3DRS_AMBIENT]);
    for (uint32_t i = 0; i < state->active_light_count; i++)
        update_light(&block->lights[i], &state->active_lights[i], &state->transforms[TRANSFORM_VIEW]);
}

/* ---- Other values ---- */

static FogValues fog_values(const DWORD *render)
{
    float end = state_float(render[D3DRS_FOGEND]), density = state_float(render[D3DRS_FOGDENSITY]);
    return (FogValues){end, 1 / (end - state_float(render[D3DRS_FOGSTART])), -log2_e * density,
                       -log2_e * density * density};
}

static void update_clip_planes(VertexValues *values, const DeviceState *state)
{
    D3DMATRIX to_world = matrix_inverse(&state->transforms[TRANSFORM_VIEW]);
    memcpy(values->clip_planes, state->clip_planes, sizeof values->clip_planes);
    for (int i = 0; i < STATE_CLIP_PLANES; i++) {
        const float *plane = state->clip_planes[i];
        for (int j = 0; j < 4; j++) {
            const float *row = to_world.m[j];
            values->camera_planes[i][j] = row[0] * plane[0] + row[1] * plane[1] + row[2] * plane[2] + row[3] * plane[3];
        }
    }
}

static void update_vertex_values(VertexValues *values, const DeviceState *state)
{
    const DWORD *render = state->render;
    values->point_size = state->point_size;
    for (int i = 0; i < 3; i++)
        values->point_scale[i] = state_float(render[D3DRS_POINTSCALE_A + i]);
    values->viewport_height = (float)state->viewport.Height;
    values->tween = state_float(render[D3DRS_TWEENFACTOR]);
    memcpy(values->textures, &state->transforms[TRANSFORM_TEXTURE], sizeof values->textures);
    if (render[D3DRS_CLIPPLANEENABLE])
        update_clip_planes(values, state);

    /* An empty range fogs every vertex fully, where table fog makes a step of it. */
    values->fog = fog_values(render);
    if (isinf(values->fog.scale))
        values->fog.scale = 0;
}

static void update_pixel_values(PixelValues *values, const DeviceState *state)
{
    values->fog = fog_values(state->render);
    unpack_color(values->fog_color, state->render[D3DRS_FOGCOLOR]);
    unpack_color(values->factor, state->render[D3DRS_TEXTUREFACTOR]);
    for (int i = 0; i < STATE_STAGES; i++) {
        StageValues *stage = &values->stages[i];
        unpack_color(stage->constant, state->stages[i][D3DTSS_CONSTANT]);
        memcpy(stage->bump, &state->stages[i][D3DTSS_BUMPENVMAT00], sizeof stage->bump);
        stage->luminance_scale = state_float(state->stages[i][D3DTSS_BUMPENVLSCALE]);
        stage->luminance_offset = state_float(state->stages[i][D3DTSS_BUMPENVLOFFSET]);
    }
}

/* A definition is normally built into the program, but relative addressing has to find it among the constants. */
static const void *vertex_floats(Uniforms *uniforms, const KeySource *source, size_t rows)
{
    const ShaderConstants *constants = &source->state->vertex_constants;
    const Shader *shader = source->vertex_shader;
    if (!rows || !shader->defined_floats)
        return constants->floats;

    /* Every constant from `rows` on is zero or out of reach. */
    if (!uniforms->defined_floats)
        uniforms->defined_floats = malloc(constants->float_count * sizeof *constants->floats);
    if (!uniforms->defined_floats)
        return nullptr;
    memcpy(uniforms->defined_floats, constants->floats, rows * sizeof *constants->floats);
    for (size_t i = 0; i < shader->definitions.count; i++) {
        const ShaderDefinition *definition = &shader->definitions.items[i];
        if (definition->file == BC_FILE_FLOAT)
            memcpy(uniforms->defined_floats[definition->index], definition->bits, sizeof definition->bits);
    }
    return uniforms->defined_floats;
}

/* ---- Blocks ---- */

void uniforms_invalidate(Uniforms *uniforms, uint32_t dirty)
{
    static const uint32_t inputs[BLOCK_COUNT] = {
        [BLOCK_VERTEX_FLOATS] = DIRTY_VERTEX_CONSTANTS,
        [BLOCK_PIXEL_FLOATS] = DIRTY_PIXEL_CONSTANTS,
        [BLOCK_PROJECTION] = DIRTY_WORLD | DIRTY_VIEW | DIRTY_PROJECTION,
        [BLOCK_CAMERA] = DIRTY_WORLD | DIRTY_VIEW,
        [BLOCK_LIGHTING] = DIRTY_LIGHTING | DIRTY_VIEW,
        [BLOCK_VERTEX_VALUES] = DIRTY_VERTEX_VALUES | DIRTY_VIEW | DIRTY_VIEWPORT | DIRTY_CLIP_PLANES,
        [BLOCK_PIXEL_VALUES] = DIRTY_PIXEL_VALUES,
    };
    for (int block = 0; block < BLOCK_COUNT; block++)
        uniforms->stale |= (uint32_t)((dirty & inputs[block]) != 0) << block;
    uniforms->view_projection_stale |= (dirty & (DIRTY_VIEW | DIRTY_PROJECTION)) != 0;
}

void uniforms_change_program(Uniforms *uniforms)
{
    uniforms->stale |= 1U << BLOCK_VERTEX_FLOATS | 1U << BLOCK_CAMERA;
}

static const void *update_block(Uniforms *uniforms, UniformBlock block, const KeySource *source, const ProgramKey *key)
{
    const DeviceState *state = source->state;
    switch (block) {
    case BLOCK_VERTEX_FLOATS:
        return vertex_floats(uniforms, source, key->float_rows);
    case BLOCK_PIXEL_FLOATS:
        return state->pixel_constants.floats;
    case BLOCK_PROJECTION:
        update_projection(uniforms, state);
        return &uniforms->projection;
    case BLOCK_CAMERA:
        update_cameras(uniforms, state, &key->vertex);
        return uniforms->cameras;
    case BLOCK_LIGHTING:
        update_lighting(&uniforms->lighting, state);
        return &uniforms->lighting;
    case BLOCK_VERTEX_VALUES:
        update_vertex_values(&uniforms->vertex, state);
        return &uniforms->vertex;
    default:
        update_pixel_values(&uniforms->pixel, state);
        return &uniforms->pixel;
    }
}

bool uniforms_update(Uniforms *uniforms, uint32_t blocks, const KeySource *source, const ProgramKey *key,
                     RasterState *raster)
{
    for (uint32_t rest = uniforms->stale & blocks; rest; rest &= rest - 1) {
        UniformBlock block = (UniformBlock)__builtin_ctz(rest);
        raster->uniforms[block] = update_block(uniforms, block, source, key);
        if (!raster->uniforms[block])
            return false;
        raster->dirty |= (uint32_t)RASTER_DIRTY_UNIFORMS << block;
        uniforms->stale &= ~(1U << block);
    }
    return true;
}

void uniforms_finish(Uniforms *uniforms)
{
    free(uniforms->defined_floats);
}
