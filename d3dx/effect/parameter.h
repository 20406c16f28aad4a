/* A parameter is a tree of elements and members over one block of values, its store. Annotations and the literal
 * values of states are parameters too.
 *
 * A store holds values as GetValue gives them: packed, matrices by rows, a pointer for an object, nothing for a
 * sampler. Each store notes the time of its last change, so a pass can send only what changed since it last looked. */
#pragma once

#include "d3dx/shader/comments.h"
#include "d3dx/shader/handle.h"
#include "d3dx/shader/word.h"

#include <stdatomic.h>

typedef uint64_t Time;

/* One clock serves all effects, since they share stores. Setters only read it. */
extern _Atomic Time effect_clock;

/* A time after every change so far, and no later than any change to come. */
static inline Time clock_tick(void)
{
    return atomic_fetch_add_explicit(&effect_clock, 1, memory_order_relaxed) + 1;
}

typedef struct Store {
    Time changed;
    atomic_uint users; /* more than one in a pool */
    alignas(8) char data[];
} Store;

/* What a store points to for a shader. */
typedef struct ShaderCode {
    atomic_uint users;
    void *object; /* the device's shader, or NULL if the device refused the code */
    size_t count;
    uint32_t tokens[]; /* with an end token after the last */
} ShaderCode;

typedef struct Parameter Parameter;

typedef struct Parameters {
    Parameter *items;
    uint32_t count;
} Parameters;

typedef struct States {
    struct State *items;
    uint32_t count;
} States;

/* What a parameter has in it besides numbers. */
enum { HOLDS_STRING = 1, HOLDS_TEXTURE = 2, HOLDS_SHADER = 4, HOLDS_SAMPLER = 8 };

struct Parameter {
    HandleTag tag;
    uint8_t holds;
    uint32_t offset; /* in the store */
    Parameter *root;
    D3DXPARAMETER_DESC desc;
    Parameters children; /* an array's elements, or else a struct's members */
    Parameter *first_leaf, *last_leaf;

    /* Of a root. */
    uint32_t ordinal; /* among the effect's parameters, from 1; 0 for annotations and literals */
    bool skipped;     /* the application sets its registers */
    Store *store;
    Parameters annotations;

    /* Of a leaf. */
    Parameter *next_leaf;
    States sampler;
    struct Shader *shader;
};

#define FOR_EACH_LEAF(leaf, parameter) \
    for (Parameter *leaf = (parameter)->first_leaf; leaf; leaf = parameter_leaf_after(parameter, leaf))

static inline Parameter *parameter_leaf_after(const Parameter *parameter, const Parameter *leaf)
{
    return leaf == parameter->last_leaf ? nullptr : leaf->next_leaf;
}

static inline void *parameter_data(const Parameter *parameter)
{
    return parameter->root->store->data + parameter->offset;
}

static inline bool parameter_changed(const Parameter *parameter, Time since)
{
    return parameter->root->store->changed >= since;
}

static inline void parameter_touch(const Parameter *parameter)
{
    parameter->root->store->changed = atomic_load_explicit(&effect_clock, memory_order_relaxed);
}

static inline bool parameter_is_numeric(const Parameter *parameter)
{
    return parameter->desc.Class < D3DXPC_OBJECT;
}

/* Pointers lie at any multiple of four bytes. */
static inline void *pointer_load(const void *place)
{
    void *pointer;
    memcpy(&pointer, place, sizeof pointer);
    return pointer;
}

static inline void pointer_store(void *place, const void *pointer)
{
    memcpy(place, &pointer, sizeof pointer);
}

static inline void *parameter_object(const Parameter *leaf)
{
    return pointer_load(parameter_data(leaf));
}

/* Copies a value of the parameter's type, with references and strings of its own, and releases what `to` held. Objects
 * of kinds outside `kinds` stay as they are. */
HRESULT value_copy(const Parameter *type, void *to, const void *from, unsigned kinds);
void value_release(const Parameter *type, void *value);

/* Gives up a root's store. */
void parameter_release_store(Parameter *root);

/* Follows a path from among some parameters, or the rest of one from a parameter. NULL if it leads nowhere. */
Parameter *parameters_find(Parameters parameters, const char *path);
Parameter *parameter_follow(Parameter *parameter, const char *rest);

static inline Parameters parameter_members(const Parameter *parameter)
{
    return parameter->desc.Elements ? (Parameters){} : parameter->children;
}

/* With one user and no object yet. NULL when memory is short. */
ShaderCode *shader_code_create(const void *code, size_t size);
