/* The states that a pass or a sampler can assign. A compiled effect numbers them by their place in the table. */
#pragma once

#include <d3dx9.h>
#include <stdint.h>

/* Which call of the device sets a state, and what `code` is for it. */
typedef enum StateTarget {
    STATE_RENDER,    /* a D3DRENDERSTATETYPE */
    STATE_STAGE,     /* a D3DTEXTURESTAGESTATETYPE */
    STATE_SAMPLING,  /* a D3DSAMPLERSTATETYPE */
    STATE_TRANSFORM, /* the D3DTRANSFORMSTATETYPE of index 0 */
    STATE_MATERIAL,  /* an offset in D3DMATERIAL9 */
    STATE_LIGHT,     /* an offset in D3DLIGHT9 */
    STATE_LIGHT_ENABLE,
    STATE_PATCH_SEGMENTS,
    STATE_FVF,
    STATE_VERTEX_CONSTANT, /* a D3DXREGISTER_SET */
    STATE_PIXEL_CONSTANT,
    STATE_SHADER,
    STATE_TEXTURE,
    STATE_SAMPLER,
} StateTarget;

typedef enum StateValue {
    VALUE_DWORD,
    VALUE_FLOAT,
    VALUE_PACKED_COLOUR, /* a D3DCOLOR, or three or four floats to pack into one */
    VALUE_VECTOR3,
    VALUE_COLOUR, /* four floats, or a D3DCOLOR to unpack */
    VALUE_MATRIX,
    VALUE_REGISTERS,
    VALUE_TEXTURE,
    VALUE_SAMPLER,
    VALUE_VERTEX_SHADER,
    VALUE_PIXEL_SHADER,
} StateValue;

typedef struct StateWord {
    const char *name;
    DWORD value;
} StateWord;

typedef struct StateInfo {
    const char *name;
    StateTarget target;
    uint32_t code;
    StateValue value;
    const StateWord *words; /* ends with a NULL name; or NULL */
} StateInfo;

enum { STATE_COUNT = 179, EFFECT_MAX_LIGHTS = 32 };
extern const StateInfo state_table[STATE_COUNT];

/* Both ignore case. The second is an HlslStateWord. */
const StateInfo *state_find(const char *name);
bool state_find_word(const char *state, const char *name, uint32_t *value);

/* How many indices the state has. */
uint32_t state_index_limit(const StateInfo *info);

/* Whether a value of this type can be assigned. */
bool state_accepts(const StateInfo *info, D3DXPARAMETER_TYPE type);

static inline bool state_takes_object(const StateInfo *info)
{
    return info->value >= VALUE_TEXTURE;
}

static inline bool state_fits_sampler(const StateInfo *info)
{
    return info->target == STATE_SAMPLING || info->target == STATE_TEXTURE;
}
