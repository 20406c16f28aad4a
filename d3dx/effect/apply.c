/* Sets a pass on the device, or on the application's state manager.
 *
 * Whatever depends on a parameter that changed at or after `since` is sent; with a `since` of 0 that is everything.
 * Expressions and shader registers keep their results, and are computed again only when an input has changed. */
#include "d3dx/common/fp_scope.h"
#include "d3dx/effect/effect.h"

#include <math.h>

typedef struct Application {
    Effect *effect;
    ID3DXEffectStateManager *manager;
    Time since, now;
    DWORD unsaved;      /* D3DXFX_DONOTSAVE flags of the states to leave out */
    bool every_element; /* of an array, rather than the selected one */
    uint32_t lights;    /* one bit for each that is to be sent */
    bool material;
    HRESULT result; /* the first failure */
} Application;

static void note(Application *application, HRESULT result)
{
    if (UNLIKELY(FAILED(result)) && SUCCEEDED(application->result))
        application->result = result;
}

#define SEND(application, method, ...)                                                            \
    note(application, (application)->manager                                                      \
                          ? ID3DXEffectStateManager_##method((application)->manager, __VA_ARGS__) \
                          : IDirect3DDevice9_##method((application)->effect->options.device, __VA_ARGS__))

static void send_registers(Application *application, bool vertex, D3DXREGISTER_SET set, uint32_t first,
                           const Word *words, uint32_t count)
{
    if (application->manager)
        note(application, SET_SHADER_CONSTANTS(application->manager, vertex, set, first, words, count));
    else
        note(application, SET_SHADER_CONSTANTS(application->effect->options.device, vertex, set, first, words, count));
}

/* ---- Expressions ---- */

static bool expression_changed(const Expression *expression, Time since)
{
    for (uint32_t i = 0; i < expression->inputs.count; i++)
        if (parameter_changed(expression->inputs.items[i].parameter, since))
            return true;
    return since == 0;
}

static const double *expression_run(Expression *expression)
{
    double *constants = preshader_table(&expression->program, PRESHADER_CONSTANTS);
    for (uint32_t i = 0; i < expression->inputs.count; i++) {
        const Binding *binding = &expression->inputs.items[i];
        if (!parameter_changed(binding->parameter, expression->computed))
            continue;
        const Word *words = parameter_data(binding->parameter);
        for (const Move *move = binding->moves; move < binding->moves + binding->move_count; move++)
            constants[move->to] = word_number(words[move->from], move->type);
    }
    preshader_run(&expression->program);
    return preshader_table(&expression->program, PRESHADER_OUT_FLOAT);
}

/* Whether it had to run. */
static bool expression_update(Expression *expression, Time now)
{
    if (!expression_changed(expression, expression->computed))
        return false;
    expression_run(expression);
    expression->computed = now;
    return true;
}

/* Windows rounds by adding a half and cutting off, so -1 selects the first element. */
static bool select_element(State *state)
{
    const uint32_t index = number_truncate(*preshader_table(&state->expression->program, PRESHADER_OUT_FLOAT) + 0.5);
    if (index < state->source->desc.Elements)
        state->selected = index;
    return index == state->selected;
}

const Parameter *state_peek(State *state)
{
    if (!state->expression)
        return state->source;
    D3DX_FP_SCOPE;
    if (expression_changed(state->expression, state->expression->computed)) {
        expression_run(state->expression);
        if (!select_element(state))
            return nullptr;
    }
    return &state->source->children.items[state->selected];
}

/* ---- Shaders ---- */

static void apply_state(Application *application, State *state, uint32_t index, Time since);

static void apply_sampler(Application *application, const Parameter *sampler, uint32_t index, Time since)
{
    for (uint32_t i = 0; i < sampler->sampler.count; i++)
        apply_state(application, &sampler->sampler.items[i], index, since);
}

static void fill_from_parameter(Word *registers, const Binding *binding)
{
    const Word *words = parameter_data(binding->parameter);
    const Move *move = binding->moves, *end = move + binding->move_count;
    if (binding->converts) {
        for (; move < end; move++)
            registers[move->to] = word_convert(words[move->from], move->type, register_type(binding->set));
    } else {
        for (; move < end; move++)
            registers[move->to] = words[move->from];
    }
}

static void fill_from_preshader(Word *registers, const Binding *binding, const Preshader *program)
{
    const uint32_t width = register_width(binding->set);
    const uint32_t slot = program->start[preshader_output_table(binding->set)] + 4 * binding->first;
    for (uint32_t i = 0; i < width; i++) {
        const double number = program->slots[slot + i];
        if (program->written[slot + i])
            registers[width * binding->first + i] = word_from_number(
                binding->set == D3DXRS_INT4 ? floor(number + 0.5) : number, register_type(binding->set));
    }
}

/* Neighbouring registers go in one call. */
static void apply_constants(Application *application, Shader *shader, Time since)
{
    const bool computed = shader->preshader && expression_update(shader->preshader, application->now);
    const bool send_computed = shader->preshader && expression_changed(shader->preshader, since);
    Binding run = {};
    for (uint32_t i = 0; i <= shader->bindings.count; i++) {
        const Binding *binding = i < shader->bindings.count ? &shader->bindings.items[i] : nullptr;
        if (binding) {
            if (binding->parameter && parameter_changed(binding->parameter, shader->filled))
                fill_from_parameter(shader->registers[binding->set], binding);
            else if (!binding->parameter && computed)
                fill_from_preshader(shader->registers[binding->set], binding, &shader->preshader->program);
            if (binding->parameter ? !parameter_changed(binding->parameter, since) : !send_computed)
                continue;
            if (binding->set == run.set && binding->first == run.first + run.count) {
                run.count += binding->count;
                continue;
            }
        }
        if (run.count)
            send_registers(application, shader->vertex, run.set, run.first,
                           shader->registers[run.set] + (size_t)run.first * register_width(run.set), run.count);
        if (binding)
            run = (Binding){.set = binding->set, .first = binding->first, .count = binding->count};
    }
    shader->filled = application->now;
}

static void apply_shader(Application *application, const State *state, const Parameter *source, Time since)
{
    Shader *shader = source->shader && source->shader->code->object ? source->shader : nullptr;
    if (!(application->unsaved & D3DXFX_DONOTSAVESHADERSTATE)) {
        void *object = shader ? shader->code->object : nullptr;
        if (since == 0 && state->info->value == VALUE_VERTEX_SHADER)
            SEND(application, SetVertexShader, object);
        else if (since == 0)
            SEND(application, SetPixelShader, object);
        if (shader)
            apply_constants(application, shader, since);
    }
    for (uint32_t i = 0; shader && i < shader->sampler_count; i++)
        apply_sampler(application, shader->samplers[i].sampler, shader->samplers[i].index, since);
}

/* ---- Numbers ---- */

/* A state's value as a row of numbers, in which each column of a matrix takes four. */
typedef struct Numbers {
    const D3DXPARAMETER_DESC *type;
    const double *computed; /* or NULL */
    const Word *words;
    uint32_t count, given; /* those from `given` on are zero */
    bool is_matrix;
} Numbers;

static Numbers numbers_of(const State *state, const Parameter *source)
{
    const D3DXPARAMETER_DESC *type = source ? &source->desc : &state->literal.desc;
    Numbers numbers = {type, .is_matrix = type->Rows > 1 && type->Columns > 1};
    numbers.given = numbers.count =
        numbers.is_matrix ? 4 * type->Columns * MAX(type->Elements, 1) : type->Bytes / sizeof(Word);
    if (!source) {
        numbers.computed = preshader_table(&state->expression->program, PRESHADER_OUT_FLOAT);
        numbers.given = MIN(numbers.count, state->expression->program.size[PRESHADER_OUT_FLOAT]);
        return numbers;
    }
    numbers.words = parameter_data(source);
    /* Microsoft's compiler writes a list for shader constants as one long column, of which Windows sends four. */
    if (type->Class == D3DXPC_MATRIX_COLUMNS && type->Columns == 1)
        numbers.given = MIN(numbers.count, 4);
    return numbers;
}

static double number_at(const Numbers *numbers, uint32_t index)
{
    if (index >= numbers->given)
        return 0;
    if (numbers->computed)
        return numbers->computed[index];
    if (numbers->is_matrix) {
        const uint32_t rows = numbers->type->Rows, columns = numbers->type->Columns, row = index % 4,
                       column = index / 4;
        if (row >= rows)
            return 0;
        index = (column / columns * rows + row) * columns + column % columns;
    }
    return word_number(numbers->words[index], numbers->type->Type);
}

static DWORD pack_colour(const Numbers *numbers)
{
    DWORD colour = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const double channel = number_at(numbers, i);
        colour |= (DWORD)(channel >= 1 ? 255 : channel > 0 ? floor(channel * 255 + 0.5) : 0) << colour_shift(i);
    }
    return colour;
}

/* Converts to the form that the device takes, and returns the number of words. */
static uint32_t convert(const Numbers *numbers, StateValue form, Word words[16])
{
    if (form == VALUE_PACKED_COLOUR && numbers->count >= 3) {
        words[0].bits = pack_colour(numbers);
        return 1;
    }
    if (form == VALUE_DWORD || form == VALUE_PACKED_COLOUR) {
        words[0].bits = number_truncate(number_at(numbers, 0));
        return 1;
    }
    const uint32_t count = form == VALUE_FLOAT ? 1 : form == VALUE_VECTOR3 ? 3 : form == VALUE_COLOUR ? 4 : 16;
    const bool unpacks = form == VALUE_COLOUR && numbers->count == 1 && numbers->type->Type == D3DXPT_INT;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t from = numbers->count == 1 ? 0 : count == 16 && numbers->is_matrix ? i % 4 * 4 + i / 4 : i;
        const double number = number_at(numbers, from);
        words[i].real = unpacks ? colour_channel(number_truncate(number), i) : (float)number;
    }
    return count;
}

static void apply_registers(Application *application, const StateInfo *info, uint32_t first, const Numbers *numbers)
{
    const D3DXREGISTER_SET set = (D3DXREGISTER_SET)info->code;
    const uint32_t width = register_width(set), total = ALIGN_UP(numbers->count, width);
    Word words[256];
    for (uint32_t start = 0; start < total; start += COUNT_OF(words)) {
        const uint32_t count = MIN(total - start, COUNT_OF(words));
        for (uint32_t i = 0; i < count; i++)
            words[i] = word_from_number(number_at(numbers, start + i), register_type(set));
        send_registers(application, info->target == STATE_VERTEX_CONSTANT, set, first + start / width, words,
                       count / width);
    }
}

static void apply_numbers(Application *application, const StateInfo *info, uint32_t index, const Numbers *numbers)
{
    union {
        Word words[16];
        D3DMATRIX matrix;
    } value;
    const size_t size = sizeof(Word) * convert(numbers, info->value, value.words);
    const Word first = value.words[0];
    switch (info->target) {
    case STATE_RENDER:
        SEND(application, SetRenderState, (D3DRENDERSTATETYPE)info->code, first.bits);
        break;
    case STATE_STAGE:
        SEND(application, SetTextureStageState, index, (D3DTEXTURESTAGESTATETYPE)info->code, first.bits);
        break;
    case STATE_SAMPLING:
        SEND(application, SetSamplerState, index, (D3DSAMPLERSTATETYPE)info->code, first.bits);
        break;
    case STATE_TRANSFORM:
        SEND(application, SetTransform, (D3DTRANSFORMSTATETYPE)(info->code + index), &value.matrix);
        break;
    case STATE_MATERIAL:
        memcpy((char *)&application->effect->material + info->code, value.words, size);
        application->material = true;
        break;
    case STATE_LIGHT:
        memcpy((char *)&application->effect->lights[index] + info->code, value.words, size);
        application->lights |= 1u << index;
        break;
    case STATE_LIGHT_ENABLE:
        SEND(application, LightEnable, index, first.bits != 0);
        break;
    case STATE_PATCH_SEGMENTS:
        SEND(application, SetNPatchMode, first.real);
        break;
    default:
        SEND(application, SetFVF, first.bits);
    }
}

/* ---- States ---- */

/* `source` is NULL for the result of the state's expression. */
static void apply_value(Application *application, const State *state, const Parameter *source, uint32_t index,
                        Time since)
{
    const StateInfo *info = state->info;
    if (info->target == STATE_SHADER) {
        apply_shader(application, state, source, since);
    } else if (info->target == STATE_SAMPLER) {
        apply_sampler(application, source, index, since);
    } else if (source ? !parameter_changed(source, since) : !expression_changed(state->expression, since)) {
        return;
    } else if (info->target == STATE_TEXTURE) {
        SEND(application, SetTexture, index, source->holds ? parameter_object(source) : nullptr);
    } else if (info->value != VALUE_REGISTERS) {
        const Numbers numbers = numbers_of(state, source);
        apply_numbers(application, info, index, &numbers);
    } else if (!(application->unsaved & D3DXFX_DONOTSAVESHADERSTATE)) {
        const Numbers numbers = numbers_of(state, source);
        apply_registers(application, info, index, &numbers);
    }
}

/* As on Windows, an index out of range is reported once, and the last good element then stays selected. */
static void apply_selection(Application *application, State *state, uint32_t index, Time since)
{
    const bool in_range = !expression_update(state->expression, application->now) || select_element(state);
    const Parameters elements = state->source->children;
    if (application->every_element) {
        for (uint32_t i = 0; i < elements.count; i++)
            apply_value(application, state, &elements.items[i], index, 0);
    } else if (in_range) {
        /* A sampler's state may be sent to several stages, so only a pass's state can know what the device has. */
        const Parameter *element = &elements.items[state->selected];
        const bool same =
            state_fits_sampler(state->info) ? !expression_changed(state->expression, since) : element == state->sent;
        apply_value(application, state, element, index, same ? since : 0);
        state->sent = element;
    } else {
        log_rejection("effect_BeginPass", E_FAIL, "the index into '%s' is out of range", state->source->desc.Name);
        note(application, application->since == 0 ? E_FAIL : D3D_OK);
    }
}

static void apply_state(Application *application, State *state, uint32_t index, Time since)
{
    if (since && state->source == &state->literal && !state->literal.holds)
        return;
    if (application->unsaved & D3DXFX_DONOTSAVESAMPLERSTATE && state_fits_sampler(state->info))
        return;
    if (state->expression && state->source) {
        apply_selection(application, state, index, since);
        return;
    }
    if (state->expression)
        expression_update(state->expression, application->now);
    apply_value(application, state, state->source, index, since);
}

static HRESULT apply(Application *application, Pass *pass)
{
    D3DX_FP_SCOPE;
    for (State *state = pass->states.items; state < pass->states.items + pass->states.count; state++)
        apply_state(application, state, state->index, application->since);
    for (; application->lights; application->lights &= application->lights - 1) {
        const int index = __builtin_ctz(application->lights);
        SEND(application, SetLight, (DWORD)index, &application->effect->lights[index]);
    }
    if (application->material)
        SEND(application, SetMaterial, &application->effect->material);
    return application->result;
}

HRESULT effect_apply_pass(Effect *effect, Pass *pass, bool only_changes)
{
    Application application = {effect, effect->manager, only_changes ? effect->committed : 0, clock_tick()};
    effect->committed = application.now;
    return apply(&application, pass);
}

void effect_touch_states(Effect *effect, Technique *technique, DWORD flags)
{
    for (uint32_t i = 0; i < technique->pass_count; i++)
        apply(&(Application){effect, .now = clock_tick(), .unsaved = flags, .every_element = true},
              &technique->passes[i]);
}
