/* A draw's two stages. A shader goes to the command as bytecode; fixed function is listed as the program it became. */
#include "d3d9/inspect/inspector.h"

#include "raster/base/hash.h"
#include "raster/include/explain.h"

/* A member of a uniform block: some floats, or an array of structures. */
typedef struct Member {
    const char *name;
    size_t offset, size;
    const struct Member *members;
    size_t stride;
} Member;

#define MEMBER(Type, name) {#name, offsetof(Type, name), sizeof((Type){}.name)}
#define NESTED(Type, name, members, Item) {#name, offsetof(Type, name), sizeof((Type){}.name), members, sizeof(Item)}

static const Member fog_members[] = {MEMBER(FogValues, end),
                                     MEMBER(FogValues, scale),
                                     MEMBER(FogValues, density),
                                     MEMBER(FogValues, squared_density),
                                     {}};
static const Member light_members[] = {MEMBER(LightValues, diffuse),
                                       MEMBER(LightValues, ambient),
                                       MEMBER(LightValues, specular),
                                       MEMBER(LightValues, backwards),
                                       MEMBER(LightValues, position),
                                       MEMBER(LightValues, range),
                                       MEMBER(LightValues, attenuation),
                                       MEMBER(LightValues, cone_cosine),
                                       MEMBER(LightValues, cone_scale),
                                       MEMBER(LightValues, falloff),
                                       {}};
static const Member stage_members[] = {MEMBER(StageValues, constant),
                                       MEMBER(StageValues, bump),
                                       MEMBER(StageValues, luminance_scale),
                                       MEMBER(StageValues, luminance_offset),
                                       {}};

#define MATERIAL(name, color) {"material." name, offsetof(LightingBlock, material[color]), sizeof(float[4])}

static const Member *const blocks[BLOCK_COUNT] = {
    [BLOCK_PROJECTION] = (const Member[]){{"to_clip", offsetof(ProjectionBlock, from_model), sizeof(D3DMATRIX)},
                                          {"projection", offsetof(ProjectionBlock, from_camera), sizeof(D3DMATRIX)},
                                          {}},
    [BLOCK_CAMERA] = (const Member[]){{"to_camera", offsetof(CameraMatrix, position), sizeof(float[3][4])},
                                      {"normal_to_camera", offsetof(CameraMatrix, normal), sizeof(float[3][4])},
                                      {"blended", 0, STATE_WORLD_MATRICES * sizeof(CameraMatrix)},
                                      {}},
    [BLOCK_LIGHTING] = (const Member[]){MATERIAL("diffuse", MATERIAL_DIFFUSE),
                                        MATERIAL("ambient", MATERIAL_AMBIENT),
                                        MATERIAL("specular", MATERIAL_SPECULAR),
                                        MATERIAL("emissive", MATERIAL_EMISSIVE),
                                        MEMBER(LightingBlock, power),
                                        MEMBER(LightingBlock, ambient),
                                        NESTED(LightingBlock, lights, light_members, LightValues),
                                        {}},
    [BLOCK_VERTEX_VALUES] = (const Member[]){MEMBER(VertexValues, point_size),
                                             MEMBER(VertexValues, point_scale),
                                             MEMBER(VertexValues, viewport_height),
                                             MEMBER(VertexValues, tween),
                                             MEMBER(VertexValues, camera_planes),
                                             MEMBER(VertexValues, clip_planes),
                                             NESTED(VertexValues, fog, fog_members, FogValues),
                                             MEMBER(VertexValues, textures),
                                             {}},
    [BLOCK_PIXEL_VALUES] = (const Member[]){NESTED(PixelValues, fog, fog_members, FogValues),
                                            MEMBER(PixelValues, fog_color),
                                            MEMBER(PixelValues, factor),
                                            NESTED(PixelValues, stages, stage_members, StageValues),
                                            {}},
};

static void append_member(Text *text, const Member *member, size_t offset)
{
    while (member && member->name && offset - member->offset >= member->size)
        member++;
    if (!member || !member->name) {
        text_printf(text, "c%zu.%c", offset / sizeof(float[4]), "xyzw"[offset / sizeof(float) % 4]);
        return;
    }
    offset -= member->offset;
    const size_t stride = member->members ? member->stride : sizeof(float[4]);
    text_printf(text, member->size > stride ? "%s[%zu]" : "%s", member->name, offset / stride);
    if (member->members) {
        text_printf(text, ".");
        append_member(text, member->members, offset % stride);
    } else if (member->size > sizeof(float)) {
        text_printf(text, ".%c", "xyzw"[offset / sizeof(float) % 4]);
    }
}

void append_semantic(Text *text, Semantic semantic)
{
    const bool numbered =
        semantic.index || semantic.usage == D3DDECLUSAGE_TEXCOORD || semantic.usage == D3DDECLUSAGE_COLOR;
    text_printf(text, numbered ? "%s%u" : "%s", bc_usage_names[semantic.usage], semantic.index);
}

static void append_slot(const Link *link, Text *text, unsigned slot, unsigned component)
{
    if (slot < IR_VARYINGS)
        append_semantic(text, link->facts.varyings[slot][component]);
    else if (slot >= IR_COLOR)
        text_printf(text, slot == IR_DEPTH ? "depth" : "target%u", slot - IR_COLOR);
    else if (slot >= IR_CLIP_DISTANCES)
        text_printf(text, slot == IR_FACE ? "face" : "clip%u", slot - IR_CLIP_DISTANCES);
    else
        text_printf(text, slot == IR_POSITION ? "position" : "point_size");
}

static void append_name(void *context, Text *text, RasterNameKind kind, unsigned place, unsigned index)
{
    const Link *link = context;
    if (kind == RASTER_NAME_UNIFORM) {
        append_member(text, blocks[place], index * sizeof(float));
        return;
    }
    text_printf(text, kind == RASTER_NAME_OUTPUT ? "out." : "in.");
    if (kind == RASTER_NAME_ATTRIBUTE)
        append_semantic(text, link->program->attributes[place]);
    else
        append_slot(link, text, place, index);
    text_printf(text, ".%c", "xyzw"[index]);
}

static void add_listings(Inspection *inspection, unsigned id)
{
    const Shader *const shaders[2] = {inspection->source->vertex_shader, inspection->source->pixel_shader};
    IrBuilder *vertex = ir_create(), *pixel = ir_create();
    Text listings[2] = {}, members = {};
    if (report_check(inspection->report, vertex && pixel)) {
        Link link = {inspection->key, &(Program){}, .vertex = vertex};
        link_stages(&link, pixel, shaders[0], shaders[1]);
        report_check(inspection->report,
                     raster_program_list(vertex, pixel, append_name, &link, shaders[0] ? nullptr : &listings[0],
                                         shaders[1] ? nullptr : &listings[1]));
    }
    text_printf(&members, ",\"id\":%u", id);
    for (int i = 0; i < 2; i++) {
        report_string(&members, i ? "pixel" : "vertex", text_string(&listings[i]));
        members.failed |= listings[i].failed;
        text_free(&listings[i]);
    }
    report_line(inspection->report, "listing", &members);
    ir_destroy(vertex);
    ir_destroy(pixel);
}

static void add_shader(Inspection *inspection, const char *stage, const Shader *shader)
{
    unsigned id;
    if (!shader)
        return;
    if (report_is_new(inspection->report, hash_bytes(&shader->serial, sizeof shader->serial, 'S'), &id)) {
        Text members = {};
        text_printf(&members, ",\"id\":%u,\"place\":%u,\"name\":\"%s#%u\"", id, inspection->inspector->shader_count++,
                    shader->child.object.class->name, shader->child.object.number);
        report_line(inspection->report, "shader", &members);
        text_append(&inspection->report->sections[SECTION_SHADERS], (const char *)shader->tokens,
                    shader->token_count * sizeof *shader->tokens);
    }
    text_printf(&inspection->facts, ",\"%s\":%u", stage, id);
}

void describe_programs(Inspection *inspection)
{
    const KeySource *source = inspection->source;
    add_shader(inspection, "vertexShader", source->vertex_shader);
    add_shader(inspection, "pixelShader", source->pixel_shader);
    if (source->vertex_shader && source->pixel_shader)
        return;
    unsigned id;
    if (report_is_new(inspection->report, hash_bytes(inspection->key, key_size(inspection->key), 'L'), &id))
        add_listings(inspection, id);
    text_printf(&inspection->facts, ",\"listing\":%u", id);
}
