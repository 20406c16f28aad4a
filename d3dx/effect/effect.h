/* An effect in memory. Source is first compiled to the fx_2_0 format, so every effect takes the same three steps:
 *
 *     load.c   reads the parameters, techniques and states
 *     pool.c   swaps in the stores that other effects already share
 *     link.c   creates the shaders, and plans how each parameter reaches their registers
 *
 * apply.c then sets a pass on the device. All that lasts as long as the effect is in its arena. */
#pragma once

#include "d3dx/common/scope.h"
#include "d3dx/effect/parameter.h"
#include "d3dx/effect/states.h"
#include "d3dx/shader/preshader.h"
#include "raster/base/array.h"
#include "raster/base/log.h"

#define EFFECT_MAX_MEMORY ((size_t)256 << 20)

/* One number's way from a store to a register. */
typedef struct Move {
    uint32_t from, to; /* in words */
    D3DXPARAMETER_TYPE type;
} Move;

/* Registers, and the parameter that fills them; a preshader does if there is none. */
typedef struct Binding {
    const Parameter *parameter;
    D3DXREGISTER_SET set;
    uint32_t first, count;
    const Move *moves;
    uint32_t move_count;
    bool converts; /* some number has another type than the registers */
} Binding;

typedef struct Bindings {
    Binding *items;
    uint32_t count;
} Bindings;

typedef struct Expression {
    Tokens code;
    Preshader program;
    Bindings inputs;
    Time computed;
} Expression;

typedef struct SamplerBinding {
    const Parameter *sampler;
    uint32_t index; /* the device's */
} SamplerBinding;

/* A shader's code, as this effect's parameters feed it. */
typedef struct Shader {
    const ShaderCode *code;
    bool vertex;
    Bindings bindings; /* sorted by set and register */
    Word *registers[D3DXRS_SAMPLER];
    Time filled; /* when the registers were last brought up to date */
    Expression *preshader;
    SamplerBinding *samplers;
    uint32_t sampler_count;
} Shader;

typedef struct State {
    const StateInfo *info;
    uint32_t index;
    Parameter literal; /* which also gives the type of an expression */
    /* The value is `source`; with an expression too, the element of it that the expression selects; with an expression
     * alone, its result. */
    const Parameter *source;
    Expression *expression;
    uint32_t selected;     /* the last index that was in range */
    const Parameter *sent; /* the element that the device last got */
} State;

typedef struct Pass {
    HandleTag tag;
    const char *name;
    Parameters annotations;
    States states;
} Pass;

/* An effect compiler's functions have this form too, without passes. */
typedef struct Technique {
    HandleTag tag;
    const char *name;
    Parameters annotations;
    Pass *passes;
    uint32_t pass_count;
    IDirect3DStateBlock9 *saved; /* the states that its passes touch, or NULL until they are first saved */
    DWORD saved_flags;
} Technique;

typedef struct Techniques {
    Technique *items;
    uint32_t count;
} Techniques;

typedef struct EffectOptions {
    IDirect3DDevice9 *device; /* NULL for a compiler */
    ID3DXEffectPool *pool;
    const char *skip_constants;
    DWORD flags;
} EffectOptions;

typedef struct Effect {
    D3dxObject object;
    Arena arena;
    EffectOptions options;
    const void *file; /* a copy, into which the names point */
    size_t file_size;

    Parameters parameters;
    Parameter **by_name; /* a hash table of them */
    uint32_t name_mask;
    ARRAY(Parameter *) roots; /* every owner of a store, in the order of the file */
    ARRAY(State *) states;    /* those of passes and of samplers */
    Techniques techniques, functions;

    ID3DXEffectStateManager *manager;
    Technique *current;
    Technique *begun; /* between Begin and End */
    bool restores;    /* whether End puts its saved state back */
    Pass *pass;       /* between BeginPass and EndPass */
    Time committed;
    D3DLIGHT9 lights[EFFECT_MAX_LIGHTS]; /* the device takes these whole */
    D3DMATERIAL9 material;

    struct ParameterBlock *blocks, *recording;
} Effect;

/* load.c and link.c. They log a failure under the name of `call`, and leave the rest to effect_destroy. */
HRESULT effect_load(Effect *effect, const char *call, const void *file, size_t size);
HRESULT effect_link(Effect *effect, const char *call);
/* Zeroed and never empty. NULL when memory is short or the effect has passed its limit. */
void *effect_allocate(Effect *effect, size_t count, size_t size);
#define EFFECT_NEW(effect, pointer, count) \
    ((pointer) = effect_allocate(effect, count, sizeof *(pointer)), (pointer) ? D3D_OK : E_OUTOFMEMORY)

/* effect.c. `original` is the effect that the new one is a clone of, or NULL. */
HRESULT effect_create(const char *call, const void *file, size_t size, EffectOptions options, const Effect *original,
                      ID3DXEffect **out);
void effect_destroy(void *effect);
Effect *effect_from_interface(ID3DXEffect *effect); /* NULL if it is not ours */

/* pool.c */
bool pool_is_ours(ID3DXEffectPool *pool);
HRESULT pool_join(Effect *effect);
void pool_leave(Effect *effect);

/* reflect.c. Each takes a handle or a name, and gives NULL for what is neither. */
HRESULT effect_index_names(Effect *effect);
Parameter *effect_find_path(const Effect *effect, const char *path);
Technique *effect_find_technique(const Effect *effect, D3DXHANDLE handle);
Technique *effect_find_function(const Effect *effect, D3DXHANDLE handle);

static inline Parameter *effect_find_parameter(const Effect *effect, D3DXHANDLE handle)
{
    Parameter *parameter = handle_target(handle, HANDLE_PARAMETER);
    return parameter || !handle ? parameter : effect_find_path(effect, handle);
}

/* Declares `parameter`, or rejects the call. */
#define FIND_PARAMETER_IN(method, parameter, self, handle)                  \
    Parameter *parameter = effect_find_parameter((Effect *)(self), handle); \
    REJECT_IF_IN(method, !parameter, D3DERR_INVALIDCALL, "there is no parameter '%s'", handle_label(handle))
#define FIND_PARAMETER(parameter, self, handle) FIND_PARAMETER_IN(__func__, parameter, self, handle)

/* blocks.c */
void *block_record(struct ParameterBlock *block, const Parameter *parameter, uint32_t offset, uint32_t size);
void effect_free_blocks(Effect *effect);

/* Where a setter writes some bytes of a parameter: its store, or the block that is being recorded. NULL when memory is
 * short. A value that holds objects is written whole. */
static inline void *effect_edit(Effect *effect, const Parameter *parameter, uint32_t offset, uint32_t size)
{
    if (UNLIKELY(effect->recording))
        return block_record(effect->recording, parameter, offset, size);
    parameter_touch(parameter);
    return (char *)parameter_data(parameter) + offset;
}

/* apply.c */
HRESULT effect_apply_pass(Effect *effect, Pass *pass, bool only_changes);
/* Sets, straight on the device, every state that the technique might set, for a state block to record. */
void effect_touch_states(Effect *effect, Technique *technique, DWORD flags);
/* What a state would take its value from now; NULL if its index is out of range. Only for states with a source. */
const Parameter *state_peek(State *state);
