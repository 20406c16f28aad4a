/* Reads a compiled effect, as format.h describes it. Nothing in the file is trusted. */
#include "d3dx/effect/effect.h"
#include "d3dx/effect/format.h"
#include "raster/base/reader.h"

enum { MAX_DEPTH = 32 };

typedef struct Loader {
    Effect *effect;
    const char *call;
    Reader heap, body;
    Parameter **objects; /* by number */
    uint32_t object_count;
    size_t store_bytes;
} Loader;

/* Where the tree of one root has got to. */
typedef struct Tree {
    Parameter *root, *last_leaf;
    uint32_t size;
    uint32_t ends; /* leaves and empty structs */
    bool is_literal;
} Tree;

#define REFUSE_IF(condition, ...) REJECT_IF_IN(loader->call, condition, D3DXERR_INVALIDDATA, __VA_ARGS__)
#define MALFORMED_IF(condition, reason) REFUSE_IF(condition, "the compiled effect is malformed: %s", reason)

void *effect_allocate(Effect *effect, size_t count, size_t size)
{
    if (effect->arena.reserved + (uint64_t)count * size > EFFECT_MAX_MEMORY) {
        log_warn("an effect may take at most %u MiB of memory", (unsigned)(EFFECT_MAX_MEMORY >> 20));
        return nullptr;
    }
    return arena_alloc_array(&effect->arena, MAX(count, 1), size);
}

static Reader heap_at(const Loader *loader, uint32_t offset)
{
    Reader reader = loader->heap;
    reader_seek(&reader, offset);
    return reader;
}

static Reader read_block(Reader *reader)
{
    const uint32_t size = reader_u32(reader);
    const uint8_t *bytes = reader_take(reader, ALIGN_UP((uint64_t)size, 4));
    return (Reader){bytes, bytes ? size : 0, .failed = !bytes};
}

static const char *block_text(Reader block)
{
    return block.size && memchr(block.bytes, 0, block.size) ? (const char *)block.bytes : nullptr;
}

static HRESULT read_name(Loader *loader, Reader *reader, const char **name)
{
    Reader at = heap_at(loader, reader_u32(reader));
    const Reader block = read_block(&at);
    *name = block_text(block);
    MALFORMED_IF(block.failed || (block.size && !*name), "a name is cut short");
    return D3D_OK;
}

/* A count of records that must follow, so that no memory is spent on a false one. */
static uint32_t read_count(Reader *reader, size_t record_size)
{
    const uint32_t count = reader_u32(reader);
    reader->failed = reader->failed || count > reader_left(reader) / record_size;
    return reader->failed ? 0 : count;
}

/* ---- Types ---- */

static HRESULT read_leaf_type(Loader *loader, Reader *reader, Tree *tree, Parameter *leaf)
{
    D3DXPARAMETER_DESC *desc = &leaf->desc;
    if (desc->Class == D3DXPC_OBJECT) {
        leaf->holds = desc->Type == D3DXPT_STRING   ? HOLDS_STRING
                      : type_is_texture(desc->Type) ? HOLDS_TEXTURE
                      : type_is_shader(desc->Type)  ? HOLDS_SHADER
                      : type_is_sampler(desc->Type) ? HOLDS_SAMPLER
                                                    : 0;
        MALFORMED_IF(!leaf->holds, "an object has an unknown type");
        tree->size += leaf->holds == HOLDS_SAMPLER ? 0 : sizeof(void *);
    } else {
        const uint32_t first = reader_u32(reader), second = reader_u32(reader);
        desc->Rows = desc->Class == D3DXPC_VECTOR ? second : first;
        desc->Columns = desc->Class == D3DXPC_VECTOR ? first : second;
        const uint32_t most_rows = tree->is_literal && desc->Columns == 1 && leaf == tree->root ? FX_MAX_LITERAL_NUMBERS
                                   : desc->Class <= D3DXPC_VECTOR                               ? 1
                                                                                                : 4;
        MALFORMED_IF(!type_is_numeric(desc->Type) || desc->Rows - 1 >= most_rows || desc->Columns - 1 >= 4,
                     "a number has an unknown type or size");
        tree->size += sizeof(Word) * desc->Rows * desc->Columns;
    }
    if (tree->last_leaf)
        tree->last_leaf->next_leaf = leaf;
    tree->last_leaf = leaf->first_leaf = leaf->last_leaf = leaf;
    return D3D_OK;
}

static void adopt_child(Parameter *parent, const Parameter *child)
{
    parent->holds |= child->holds;
    if (!parent->first_leaf)
        parent->first_leaf = child->first_leaf;
    if (child->last_leaf)
        parent->last_leaf = child->last_leaf;
    if (parent->desc.Elements) {
        parent->desc.Rows = child->desc.Rows;
        parent->desc.Columns = child->desc.Columns;
        parent->desc.StructMembers = child->desc.StructMembers;
    }
}

/* An array reads its own record again for each element. */
static HRESULT read_type(Loader *loader, Reader *reader, Tree *tree, Parameter *parameter, bool as_element, int depth)
{
    const Reader start = *reader;
    D3DXPARAMETER_DESC *desc = &parameter->desc;
    parameter->tag = HANDLE_TAG(HANDLE_PARAMETER);
    parameter->root = tree->root;
    parameter->offset = tree->size;
    desc->Flags = tree->root->desc.Flags;
    const uint32_t type = reader_u32(reader), kind = reader_u32(reader);
    MALFORMED_IF(type > D3DXPT_UNSUPPORTED || kind > D3DXPC_STRUCT, "a type is unknown");
    REFUSE_IF(depth > MAX_DEPTH, "arrays and structs nest more than %d deep", MAX_DEPTH);
    desc->Type = kind == D3DXPC_STRUCT ? D3DXPT_VOID : (D3DXPARAMETER_TYPE)type;
    desc->Class = (D3DXPARAMETER_CLASS)kind;
    TRY(read_name(loader, reader, &desc->Name));
    TRY(read_name(loader, reader, &desc->Semantic));
    const uint32_t elements = reader_u32(reader);
    desc->Elements = as_element ? 0 : elements;
    /* A leaf's value takes a word or more, so arrays within arrays cannot multiply to more than the file holds. */
    MALFORMED_IF((uint64_t)tree->ends + desc->Elements > loader->heap.size / sizeof(Word),
                 "a value is larger than the file");

    if (desc->Elements || kind == D3DXPC_STRUCT) {
        const uint32_t count =
            desc->Elements ? desc->Elements : (desc->StructMembers = read_count(reader, 5 * sizeof(Word)));
        TRY(EFFECT_NEW(loader->effect, parameter->children.items, count));
        parameter->children.count = count;
    } else {
        TRY(read_leaf_type(loader, reader, tree, parameter));
    }
    tree->ends += parameter->children.count == 0;
    for (uint32_t i = 0; i < parameter->children.count; i++) {
        if (desc->Elements)
            *reader = start;
        TRY(read_type(loader, reader, tree, &parameter->children.items[i], desc->Elements, depth + 1));
        adopt_child(parameter, &parameter->children.items[i]);
    }
    desc->Bytes = tree->size - parameter->offset;
    MALFORMED_IF(reader->failed, "a type is cut short");
    return D3D_OK;
}

/* ---- Values and states ---- */

static HRESULT read_states(Loader *loader, Reader *reader, uint32_t count, States *states, bool of_sampler);

static HRESULT read_leaf_value(Loader *loader, Reader *reader, Parameter *leaf)
{
    if (leaf->holds == HOLDS_SAMPLER)
        return read_states(loader, reader, read_count(reader, 4 * sizeof(Word)), &leaf->sampler, true);
    if (!leaf->holds) {
        reader_copy(reader, parameter_data(leaf), leaf->desc.Bytes);
        return D3D_OK;
    }
    const uint32_t number = reader_u32(reader);
    MALFORMED_IF(number >= loader->object_count, "an object's number is out of range");
    loader->objects[number] = leaf;
    return D3D_OK;
}

/* The offsets of a type and a value. `state` is the one whose literal this is, or NULL. */
static HRESULT read_root(Loader *loader, Reader *reader, Parameter *root, const StateInfo *state)
{
    Reader type = heap_at(loader, reader_u32(reader)), value = heap_at(loader, reader_u32(reader));
    Tree tree = {root, .is_literal = state};
    MALFORMED_IF(reader->failed, "it is cut short");
    TRY(read_type(loader, &type, &tree, root, false, 0));
    /* A number stands for a NULL object. */
    MALFORMED_IF(state &&
                     (root->children.items || !(parameter_is_numeric(root) || state_accepts(state, root->desc.Type))),
                 "a state has a value of the wrong type");

    loader->store_bytes += tree.size;
    REFUSE_IF(loader->store_bytes > EFFECT_MAX_MEMORY, "the effect's values take more than %zu MiB",
              EFFECT_MAX_MEMORY >> 20);
    if (!array_push(&loader->effect->roots, root) || !(root->store = calloc(1, sizeof(Store) + tree.size)))
        return E_OUTOFMEMORY;
    root->store->users = 1;
    FOR_EACH_LEAF (leaf, root)
        TRY(read_leaf_value(loader, &value, leaf));
    MALFORMED_IF(value.failed, "a value is cut short");
    return D3D_OK;
}

static HRESULT read_states(Loader *loader, Reader *reader, uint32_t count, States *states, bool of_sampler)
{
    TRY(EFFECT_NEW(loader->effect, states->items, count));
    for (; states->count < count; states->count++) {
        State *state = &states->items[states->count];
        const uint32_t number = reader_u32(reader);
        MALFORMED_IF(number >= STATE_COUNT || (of_sampler && !state_fits_sampler(&state_table[number])),
                     "a state is unknown or out of place");
        state->info = &state_table[number];
        state->index = reader_u32(reader);
        REFUSE_IF(!of_sampler && state->index >= state_index_limit(state->info), "%s has only %u indices",
                  state->info->name, (unsigned)state_index_limit(state->info));
        state->source = &state->literal;
        TRY(read_root(loader, reader, &state->literal, state->info));
        if (!array_push(&loader->effect->states, state))
            return E_OUTOFMEMORY;
    }
    return D3D_OK;
}

static HRESULT read_annotations(Loader *loader, uint32_t count, Parameters *annotations)
{
    TRY(EFFECT_NEW(loader->effect, annotations->items, count));
    annotations->count = count;
    for (uint32_t i = 0; i < count; i++) {
        annotations->items[i].desc.Flags = D3DX_PARAMETER_ANNOTATION;
        TRY(read_root(loader, &loader->body, &annotations->items[i], nullptr));
    }
    return D3D_OK;
}

static HRESULT read_parameter(Loader *loader, Parameter *parameter)
{
    Reader offsets = loader->body;
    reader_skip(&loader->body, 2 * sizeof(Word));
    parameter->desc.Flags = reader_u32(&loader->body) & (D3DX_PARAMETER_SHARED | D3DX_PARAMETER_LITERAL);
    TRY(read_root(loader, &offsets, parameter, nullptr));
    MALFORMED_IF(!parameter->desc.Name, "a parameter has no name");
    parameter->desc.Annotations = read_count(&loader->body, 2 * sizeof(Word));
    return read_annotations(loader, parameter->desc.Annotations, &parameter->annotations);
}

/* How a technique and a pass both start. */
static HRESULT read_heading(Loader *loader, const char **name, Parameters *annotations, uint32_t *part_count)
{
    TRY(read_name(loader, &loader->body, name));
    const uint32_t annotation_count = read_count(&loader->body, 2 * sizeof(Word));
    *part_count = read_count(&loader->body, 3 * sizeof(Word));
    return read_annotations(loader, annotation_count, annotations);
}

static HRESULT read_technique(Loader *loader, Technique *technique)
{
    technique->tag = HANDLE_TAG(HANDLE_TECHNIQUE);
    TRY(read_heading(loader, &technique->name, &technique->annotations, &technique->pass_count));
    TRY(EFFECT_NEW(loader->effect, technique->passes, technique->pass_count));
    for (uint32_t i = 0; i < technique->pass_count; i++) {
        Pass *pass = &technique->passes[i];
        uint32_t state_count;
        pass->tag = HANDLE_TAG(HANDLE_PASS);
        TRY(read_heading(loader, &pass->name, &pass->annotations, &state_count));
        TRY(read_states(loader, &loader->body, state_count, &pass->states, false));
    }
    return D3D_OK;
}

/* ---- The contents of objects, and the sources of states ---- */

static HRESULT set_content(Loader *loader, Parameter *leaf, Reader block)
{
    if (!leaf || !block.size || leaf->holds == HOLDS_TEXTURE)
        return D3D_OK;
    const bool is_string = leaf->holds == HOLDS_STRING;
    MALFORMED_IF(parameter_object(leaf) || (is_string ? !block_text(block) : block.size < 2 * sizeof(Word)),
                 "an object is cut short, or given twice");
    void *object = is_string ? (void *)strdup(block_text(block)) : shader_code_create(block.bytes, block.size);
    pointer_store(parameter_data(leaf), object);
    return object ? D3D_OK : E_OUTOFMEMORY;
}

static const States *nth_sampler(const Parameter *parameter, uint32_t index)
{
    if (type_is_sampler(parameter->desc.Type) && index < parameter->desc.Elements)
        return &parameter->children.items[index].sampler;
    FOR_EACH_LEAF (leaf, parameter)
        if (leaf->holds == HOLDS_SAMPLER && index-- == 0)
            return &leaf->sampler;
    return nullptr;
}

static State *nth_state(const States *states, uint32_t index)
{
    return states && index < states->count ? &states->items[index] : nullptr;
}

static State *read_state_address(Loader *loader)
{
    const Effect *effect = loader->effect;
    uint32_t address[4];
    reader_copy(&loader->body, address, sizeof address);
    const uint32_t technique = address[0], owner = address[1], element = address[2], index = address[3];
    if (technique == FX_NONE)
        return owner < effect->parameters.count
                   ? nth_state(nth_sampler(&effect->parameters.items[owner], element == FX_NONE ? 0 : element), index)
                   : nullptr;
    if (technique >= effect->techniques.count || owner >= effect->techniques.items[technique].pass_count)
        return nullptr;
    State *state = nth_state(&effect->techniques.items[technique].passes[owner].states, index);
    return state && element != FX_NONE ? nth_state(&state->literal.sampler, element) : state;
}

static HRESULT set_expression(Loader *loader, State *state, Reader code)
{
    const size_t count = reader_left(&code) / sizeof(Word);
    uint32_t *tokens;
    TRY(EFFECT_NEW(loader->effect, tokens, count));
    TRY(EFFECT_NEW(loader->effect, state->expression, 1));
    reader_copy(&code, tokens, count * sizeof(Word));
    state->expression->code = (Tokens){tokens, count};
    return D3D_OK;
}

static HRESULT read_source(Loader *loader)
{
    State *state = read_state_address(loader);
    const uint32_t kind = reader_u32(&loader->body);
    Reader block = read_block(&loader->body);
    MALFORMED_IF(!state || block.failed || kind > FX_SELECTOR || state->source != &state->literal,
                 "a state's source is cut short or misplaced");
    if (kind == FX_CODE && state->literal.holds == HOLDS_SHADER)
        return set_content(loader, &state->literal, block);
    if (kind == FX_CODE) {
        if (!block.size)
            return D3D_OK;
        MALFORMED_IF(state_takes_object(state->info), "an expression stands for an object");
        state->source = nullptr;
        return set_expression(loader, state, block);
    }

    const char *path = block_text(kind == FX_SELECTOR ? read_block(&block) : block);
    state->source = path ? effect_find_path(loader->effect, path) : nullptr;
    MALFORMED_IF(!state->source || !state_accepts(state->info, state->source->desc.Type),
                 "a state names no parameter of its type");
    if (kind == FX_SELECTOR) {
        MALFORMED_IF(!state->source->desc.Elements, "a state indexes what is no array");
        return set_expression(loader, state, block);
    }
    if (state_takes_object(state->info))
        state->source = state->source->first_leaf;
    return D3D_OK;
}

static HRESULT read_body(Loader *loader)
{
    Effect *effect = loader->effect;
    const uint32_t parameter_count = read_count(&loader->body, 4 * sizeof(Word));
    const uint32_t technique_count = read_count(&loader->body, 3 * sizeof(Word));
    reader_skip(&loader->body, sizeof(Word));
    loader->object_count = reader_u32(&loader->body);
    MALFORMED_IF(loader->body.failed || loader->object_count > effect->file_size, "it is cut short");
    TRY(EFFECT_NEW(effect, loader->objects, loader->object_count));
    TRY(EFFECT_NEW(effect, effect->parameters.items, parameter_count));
    TRY(EFFECT_NEW(effect, effect->techniques.items, technique_count));

    for (uint32_t i = 0; i < parameter_count; i++) {
        effect->parameters.items[i].ordinal = ++effect->parameters.count;
        TRY(read_parameter(loader, &effect->parameters.items[i]));
    }
    TRY(effect_index_names(effect));
    while (effect->techniques.count < technique_count)
        TRY(read_technique(loader, &effect->techniques.items[effect->techniques.count++]));

    const uint32_t content_count = read_count(&loader->body, 2 * sizeof(Word));
    const uint32_t source_count = read_count(&loader->body, 6 * sizeof(Word));
    for (uint32_t i = 0; i < content_count; i++) {
        const uint32_t number = reader_u32(&loader->body);
        MALFORMED_IF(number >= loader->object_count, "an object's number is out of range");
        TRY(set_content(loader, loader->objects[number], read_block(&loader->body)));
    }
    for (uint32_t i = 0; i < source_count; i++)
        TRY(read_source(loader));
    MALFORMED_IF(loader->body.failed, "it is cut short");
    return D3D_OK;
}

HRESULT effect_load(Effect *effect, const char *call, const void *file, size_t size)
{
    char *copy;
    TRY(EFFECT_NEW(effect, copy, size));
    effect->file = memcpy(copy, file, size);
    effect->file_size = size;

    Loader loader = {effect, call, .body = reader_make(copy, size)};
    reader_skip(&loader.body, sizeof(Word));
    loader.heap = read_block(&loader.body);
    return read_body(&loader);
}
