/* D3DXDisassembleEffect: an effect's techniques as text, with the value or the source of every state. */
#include "d3dx/common/buffer.h"
#include "d3dx/effect/effect.h"
#include "raster/base/decimal.h"
#include "raster/base/text.h"

static void print_indented(Text *text, const char *lines, const char *indent)
{
    while (*lines) {
        const int length = (int)strcspn(lines, "\n");
        text_printf(text, "%s%.*s\n", length ? indent : "", length, lines);
        lines += length + (lines[length] != 0);
    }
}

static HRESULT print_shader(Text *text, const Shader *shader)
{
    SCOPED ID3DXBuffer *listing = nullptr;
    TRY(D3DXDisassembleShader((const DWORD *)shader->code->tokens, FALSE, nullptr, &listing));
    text_printf(text, "asm {\n");
    print_indented(text, ID3DXBuffer_GetBufferPointer(listing), "        ");
    text_printf(text, "        }");
    return D3D_OK;
}

static void print_number(Text *text, const StateInfo *info, Word word, D3DXPARAMETER_TYPE type)
{
    const StateWord *name = type == D3DXPT_INT ? info->words : nullptr;
    while (name && name->name && name->value != word.bits)
        name++;
    if (name && name->name)
        text_printf(text, "%s", name->name);
    else if (type == D3DXPT_FLOAT)
        decimal_append_float(text, word.real);
    else
        text_printf(text, word.bits > 0xffff ? "0x%08x" : "%u", (unsigned)word.bits);
}

static void print_numbers(Text *text, const State *state)
{
    const Word *words = parameter_data(&state->literal);
    const uint32_t count = state->literal.desc.Bytes / sizeof(Word);
    for (uint32_t i = 0; i < count; i++) {
        text_printf(text, "%s", i ? ", " : count > 1 ? "{" : "");
        print_number(text, state->info, words[i], state->literal.desc.Type);
    }
    text_printf(text, "%s", count > 1 ? "}" : "");
}

static bool parameter_contains(const Parameter *parameter, const Parameter *part)
{
    for (uint32_t i = 0; i < parameter->children.count; i++)
        if (parameter_contains(&parameter->children.items[i], part))
            return true;
    return parameter == part;
}

/* The names of the elements and members from `parameter` down to `part`. */
static void print_path(Text *text, const Parameter *parameter, const Parameter *part)
{
    text_printf(text, "%s", parameter->desc.Name);
    while (parameter != part) {
        const Parameter *child = parameter->children.items;
        while (!parameter_contains(child, part))
            child++;
        if (parameter->desc.Elements)
            text_printf(text, "[%u]", (unsigned)(child - parameter->children.items));
        else
            text_printf(text, ".%s", handle_label(child->desc.Name));
        parameter = child;
    }
}

static void print_expression(Text *text, const Expression *expression)
{
    text_printf(text, "expression(");
    for (uint32_t i = 0; i < expression->inputs.count; i++)
        text_printf(text, "%s%s", i ? ", " : "", expression->inputs.items[i].parameter->desc.Name);
    text_printf(text, ")");
}

static HRESULT print_states(Text *text, States states, const char *indent, bool indexed);

static HRESULT print_value(Text *text, const State *state)
{
    const Parameter *source = state->source;
    if (!source) {
        print_expression(text, state->expression);
    } else if (state->expression) {
        print_path(text, source->root, source);
        text_printf(text, "[");
        print_expression(text, state->expression);
        text_printf(text, "]");
    } else if (source->shader) {
        return print_shader(text, source->shader);
    } else if (source != &state->literal) {
        text_printf(text, "<");
        print_path(text, source->root, source);
        text_printf(text, ">");
    } else if (source->holds == HOLDS_SAMPLER) {
        text_printf(text, "sampler_state {\n");
        TRY(print_states(text, source->sampler, "            ", false));
        text_printf(text, "        }");
    } else if (state_takes_object(state->info)) {
        text_printf(text, "NULL");
    } else {
        print_numbers(text, state);
    }
    return D3D_OK;
}

static HRESULT print_states(Text *text, States states, const char *indent, bool indexed)
{
    for (const State *state = states.items; state < states.items + states.count; state++) {
        text_printf(text, "%s%s", indent, state->info->name);
        if (indexed && state_index_limit(state->info) > 1)
            text_printf(text, "[%u]", (unsigned)state->index);
        text_printf(text, " = ");
        TRY(print_value(text, state));
        text_printf(text, ";\n");
    }
    return D3D_OK;
}

static HRESULT print_techniques(Text *text, Techniques techniques)
{
    for (const Technique *technique = techniques.items; technique < techniques.items + techniques.count; technique++) {
        text_printf(text, "technique %s\n{\n", technique->name ? technique->name : "");
        for (const Pass *pass = technique->passes; pass < technique->passes + technique->pass_count; pass++) {
            text_printf(text, "    pass %s\n    {\n", pass->name ? pass->name : "");
            TRY(print_states(text, pass->states, "        ", true));
            text_printf(text, "    }\n");
        }
        text_printf(text, "}\n\n");
    }
    return text->failed ? E_OUTOFMEMORY : D3D_OK;
}

static void print_html(Text *page, const char *plain)
{
    text_printf(page, "<html><body><pre>\n");
    for (; *plain; plain++) {
        if (strchr("<>&", *plain))
            text_printf(page, "&#%d;", *plain);
        else
            text_append(page, plain, 1);
    }
    text_printf(page, "</pre></body></html>\n");
}

HRESULT WINAPI D3DXDisassembleEffect(ID3DXEffect *self, BOOL html, ID3DXBuffer **out)
{
    const Effect *effect = effect_from_interface(self);
    HAND_OUT(out, nullptr);
    REJECT_IF(!effect || !out, D3DERR_INVALIDCALL, "the output is NULL, or the effect is not from D3DXCreateEffect");
    Text plain = {}, page = {};
    HRESULT result = print_techniques(&plain, effect->techniques);
    if (html)
        print_html(&page, text_string(&plain));
    const Text *text = html ? &page : &plain;
    if (SUCCEEDED(result))
        result = text->failed ? E_OUTOFMEMORY : d3dx_buffer_copy(text_string(text), text_length(text) + 1, out);
    text_free(&plain);
    text_free(&page);
    return result;
}
