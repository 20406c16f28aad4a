/* Writes random shaders that are valid by construction: the temporaries r0 to r3 are set first, and an instruction
 * writes r4 and then moves some of it, so that no rule about overlapping operands applies. */
#include "raster/base/text.h"
#include "tests/golden/random.h"

enum { MAX_DEPTH = 2 };

typedef struct Instruction {
    const char *name, *mask;
    int sources;
    bool scalar;
} Instruction;

static const Instruction instructions[] = {
    {"mov", "", 1},       {"abs", "", 1},       {"frc", "", 1},
    {"nrm", "", 1},       {"add", "", 2},       {"sub", "", 2},
    {"mul", "", 2},       {"mul", "", 2},       {"min", "", 2},
    {"max", "", 2},       {"dp3", "", 2},       {"dp4", "", 2},
    {"mad", "", 3},       {"mad", "", 3},       {"lrp", "", 3},
    {"rcp", "", 1, true}, {"rsq", "", 1, true}, {"exp", "", 1, true},
    {"log", "", 1, true}, {"pow", "", 2, true}, {"sincos", ".xy", 1, true},
};
static const Instruction vertex_instructions[] = {{"slt", "", 2}, {"sge", "", 2}, {"lit", "", 1}, {"dst", "", 2}};
static const Instruction pixel_instructions[] = {{"cmp", "", 3}, {"dp2add", "", 3, true}};
static const char *const masks[] = {"", "", ".x", ".xy", ".yw", ".xyz", ".w"};
static const char *const comparisons[] = {"gt", "lt", "ge", "le", "eq", "ne"};

typedef struct Writer {
    Text text;
    bool pixel;
} Writer;

static void write_source(Writer *writer, bool scalar, bool may_be_constant)
{
    text_printf(&writer->text, one_in(5) ? " -" : " ");
    if (may_be_constant && one_in(3))
        text_printf(&writer->text, "c%u.", 4 + roll(4));
    else
        text_printf(&writer->text, "r%u.", roll(4));
    const bool shuffled = scalar || one_in(2);
    for (int i = 0; i < (scalar ? 1 : 4); i++)
        text_printf(&writer->text, "%c", "xyzw"[shuffled ? roll(4) : (uint32_t)i]);
}

static void write_sources(Writer *writer, int count, bool scalar)
{
    for (int i = 0; i < count; i++) {
        write_source(writer, scalar, i == 1);
        text_printf(&writer->text, i + 1 < count ? "," : "\n");
    }
}

static void write_result(Writer *writer)
{
    text_printf(&writer->text, "mov%s", one_in(4) ? "_sat" : "");
    text_printf(&writer->text, " r%u", roll(4));
    text_printf(&writer->text, "%s, r4\n", PICK(masks));
}

static void write_arithmetic(Writer *writer)
{
    const Instruction *instruction = !one_in(6)      ? &PICK(instructions)
                                     : writer->pixel ? &PICK(pixel_instructions)
                                                     : &PICK(vertex_instructions);
    text_printf(&writer->text, "%s r4%s,", instruction->name, instruction->mask);
    write_sources(writer, instruction->sources, instruction->scalar);
    write_result(writer);
}

/* Derivatives are taken only outside flow control. */
static void write_sample(Writer *writer, int depth)
{
    static const char *const names[] = {"texldl", "texldd", "texld", "texld", "texldp", "texldb", "dsx", "dsy"};
    const char *name = names[!writer->pixel ? 0 : roll(depth ? 2 : COUNT_OF(names))];
    text_printf(&writer->text, "%s r4, r%u", name, roll(4));
    if (name[0] == 't')
        text_printf(&writer->text, ", s%u", writer->pixel ? roll(4) : 0);
    text_printf(&writer->text, "%s\n", name == names[1] ? ", r1, r3" : "");
    write_result(writer);
}

static void write_predicated(Writer *writer)
{
    static const char *const predicates[] = {"p0", "!p0", "p0.x", "!p0.w"};
    text_printf(&writer->text, "setp_%s p0,", PICK(comparisons));
    write_sources(writer, 2, false);
    text_printf(&writer->text, "(%s) ", PICK(predicates));
    write_result(writer);
}

static void write_block(Writer *writer, int depth)
{
    for (uint32_t left = 1 + roll(depth ? 3 : 10); left > 0; left--) {
        const uint32_t kind = roll(16);
        if (kind == 0 && depth < MAX_DEPTH) {
            text_printf(&writer->text, "if_%s", PICK(comparisons));
            write_sources(writer, 2, true);
            write_block(writer, depth + 1);
            text_printf(&writer->text, "else\n");
            write_block(writer, depth + 1);
            text_printf(&writer->text, "endif\n");
        } else if (kind == 1 && depth < MAX_DEPTH) {
            text_printf(&writer->text, "rep i0\n");
            write_block(writer, depth + 1);
            text_printf(&writer->text, "break_%s", PICK(comparisons));
            write_sources(writer, 2, true);
            text_printf(&writer->text, "endrep\n");
        } else if (kind == 5 && depth < MAX_DEPTH) {
            text_printf(&writer->text, "if b0\n");
            write_block(writer, depth + 1);
            text_printf(&writer->text, "endif\n");
        } else if (kind == 6) {
            write_predicated(writer);
        } else if (kind < (writer->pixel ? 5 : 2) || (kind == 3 && one_in(3))) {
            write_sample(writer, depth);
        } else if (kind == 2) {
            text_printf(&writer->text, "mova a0.x, r%u.y\n mov r4, c[a0.x + 7]\n", roll(4));
            write_result(writer);
        } else {
            write_arithmetic(writer);
        }
    }
}

static void use_written(Text *text)
{
    CHECK(text->failed ? E_OUTOFMEMORY : S_OK);
    use_shader(text_string(text));
    text_free(text);
}

static void use_model_3(void)
{
    Writer vertex = {.pixel = false};
    text_printf(&vertex.text,
                "vs_3_0\n dcl_position v0\n dcl_normal v1\n dcl_color v2\n dcl_texcoord v3\n dcl_position o0\n"
                "dcl_color o1\n dcl_texcoord0 o2\n dcl_texcoord1 o3\n"
                "dcl_2d s0\n mov r0, v0\n mov r1, v1\n mov r2, v2\n mov r3, v3\n mov r4, v0\n");
    write_block(&vertex, 0);
    text_printf(&vertex.text, "m4x4 o0, %s, c0\n mov o1, r2\n mov o2, r3\n mov o3, r1\n", one_in(4) ? "r0" : "v0");
    use_written(&vertex.text);

    Writer pixel = {.pixel = true};
    text_printf(&pixel.text,
                "ps_3_0\n dcl_color v0\n dcl_texcoord0%s v1\n dcl_texcoord1 v2\n dcl vPos.xy\n dcl vFace\n"
                "dcl_2d s0\n dcl_2d s1\n dcl_cube s2\n dcl_volume s3\n mov r0, v0\n mov r1, v1\n mov r2, v2\n"
                "mul r3, vPos.xyxy, c0\n cmp r4, vFace, r3, r0\n",
                one_in(4) ? "_centroid" : "");
    write_block(&pixel, 0);
    if (one_in(6))
        text_printf(&pixel.text, "add r4, r1.x, r0\n texkill r4\n");
    if (one_in(8))
        text_printf(&pixel.text, "mov oDepth, r2.x\n");
    text_printf(&pixel.text, "lrp r4, c1_abs, r1, r0\n mad oC0, r3, r2, r4\n mov oC1, r1\n");
    use_written(&pixel.text);
}

static void use_model_1(void)
{
    static const Instruction old[] = {{"mov", "", 1}, {"add", "", 2}, {"sub", "", 2}, {"mul", "", 2}, {"dp3", "", 2},
                                      {"mad", "", 3}, {"lrp", "", 3}, {"cnd", "", 3}, {"cmp", "", 3}};
    static const char *const scales[] = {"", "", "", "_sat", "_x2", "_d2", "_x4_sat"};
    static const char *const sources[] = {"r0", "r1",   "v0",  "r0",     "r1",      "v0",
                                          "c1", "1-r1", "-r0", "r1_bx2", "v1_bias", "r0.a"};
    static const char *const openings[] = {
        "ps_1_4\n texld r0, t0\n texld r1, t0\n",
        "ps_1_4\n texld r0, t0\n texld r1, t1\n",
        "ps_1_4\n texld r0, t0\n phase\n texld r1, r0\n mov r0.a, v0\n",
        "ps_1_3\n tex t0\n tex t1\n mov r0, t0\n mov r1, t1\n",
        "ps_1_3\n tex t0\n texbem t1, t0\n mov r0, t0\n mov r1, t1\n",
    };
    Text text = {};
    const char *opening = PICK(openings);

    /* Before model 1.4, cnd and cmp restrict their operands. */
    const uint32_t choices = COUNT_OF(old) - (opening[sizeof "ps_1"] == '4' ? 0 : 2);
    text_printf(&text, "%s", opening);
    for (uint32_t left = 1 + roll(6); left > 0; left--) {
        const Instruction *instruction = &old[roll(choices)];
        text_printf(&text, "%s%s", instruction->name, PICK(scales));
        text_printf(&text, " r%u", left > 1 ? roll(2) : 0);
        for (int i = 0; i < instruction->sources; i++)
            text_printf(&text, ", %s", PICK(sources));
        text_printf(&text, "\n");
    }
    use_written(&text);
}

void change_shaders(void)
{
    const uint32_t kind = roll(5);
    DEVICE(SetVertexShader, nullptr);
    DEVICE(SetPixelShader, nullptr);
    if (kind < 2)
        use_model_3();
    if (kind == 2)
        use_model_1();
}
