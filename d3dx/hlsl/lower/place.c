/* Reading and writing parts of variables. An index that is not constant becomes relative addressing where the profile
 * has it, and elsewhere a choice among all the elements. */
#include "d3dx/hlsl/lower/lower.h"

#include <string.h>

static uint32_t component_at(const Place *place, uint32_t component)
{
    return place->offset + (place->is_mapped ? place->map[component] : component);
}

/* Narrows a place to these of its components. */
static void pick(Place *place, const uint8_t *components, const HlslType *type)
{
    uint8_t map[16];
    for (uint32_t i = 0; i < type->components; i++)
        map[i] = place->is_mapped ? place->map[components[i]] : components[i];
    memcpy(place->map, map, type->components);
    place->is_mapped = true;
    place->type = type;
}

static void narrow(Place *place, uint32_t first, const HlslType *type)
{
    if (place->is_mapped)
        memmove(place->map, place->map + first, type->components);
    else
        place->offset += first;
    place->type = type;
}

/* A negative index is out of range however it is rounded, and rounding down is far cheaper than a cast. */
static Value lower_index(Lowering *lowering, const HlslExpression *index)
{
    if (index->kind != HLSL_CAST || !hlsl_is_numeric(index->operands.items[0]->type))
        return lower_expression(lowering, index)[0];
    const Vec number = vec_of(lower_expression(lowering, index->operands.items[0])[0]);
    return vec_floor(&lowering->ir, number).lanes[0];
}

/* False if the elements of a mapped place are unevenly spaced. */
static bool find_stride(const Place *place, uint32_t size, uint32_t *stride)
{
    *stride = size;
    if (!place->is_mapped)
        return true;
    if (place->map[size] < place->map[0])
        return false;
    *stride = place->map[size] - place->map[0];
    for (uint32_t i = size; i < place->type->components; i++)
        if (place->map[i] != place->map[i - size] + *stride)
            return false;
    return true;
}

static void subscript(Lowering *lowering, Place *place, const HlslExpression *expression)
{
    Ir *ir = &lowering->ir;
    const HlslExpression *written = expression->operands.items[1];
    const Value index = lower_index(lowering, written);
    const HlslType *element = expression->type;
    const uint32_t size = element->components, length = place->type->components / size;
    const bool is_array = place->type->kind == HLSL_ARRAY;
    const bool addressable = is_array && ir->target->relative && !hlsl_type_holds_objects(element) && place->variable &&
                             !place->variable->is_written && (place->variable->modifiers & HLSL_GLOBAL);
    lowering->unroll_wishes += written->kind != HLSL_NUMBER && !addressable && ir_is_number(ir, index);

    if (ir_is_number(ir, index) || length == 1) {
        const double number = length == 1 && !ir_is_number(ir, index) ? 0 : ir_number_of(ir, index);
        const bool inside = number >= 0 && number < length;
        if (!inside && written->kind == HLSL_NUMBER)
            LOWER_FAIL(lowering, expression->where, 3504, "the index is outside 0 to %u", (unsigned)length - 1);
        /* An unrolled loop may well reach such an index in an iteration that never runs. */
        place->is_outside |= !inside;
        lowering->strays += number >= length;
        narrow(place, inside ? (uint32_t)number * size : 0, element);
        return;
    }
    uint32_t stride;
    if (!find_stride(place, size, &stride)) {
        *place = (Place){place->type, .values = place_read(lowering, place)};
        stride = size;
    }
    Subscript *added = TRANSLATION_NEW(ir->translation, Subscript, 1);
    *added = (Subscript){place->subscripts, index, length, stride, addressable ? uniform_size(element) : 0};
    place->subscripts = added;
    narrow(place, 0, element);
}

static bool only_reshapes(const HlslExpression *cast)
{
    const HlslType *from = cast->operands.items[0]->type;
    return hlsl_is_numeric(from) && hlsl_is_numeric(cast->type) &&
           (from->base == cast->type->base || (!hlsl_is_whole(from->base) && !hlsl_is_whole(cast->type->base)));
}

static void step_into(Lowering *lowering, Place *place, const HlslExpression *expression)
{
    uint8_t components[16];
    switch (expression->kind) {
    case HLSL_FIELD:
        narrow(place, expression->variable->offset, expression->type);
        break;
    case HLSL_INDEX:
        subscript(lowering, place, expression);
        break;
    case HLSL_SWIZZLE:
        pick(place, expression->swizzle, expression->type);
        break;
    default:
        for (uint32_t i = 0; i < expression->type->components; i++)
            components[i] = (uint8_t)cast_source(place->type, expression->type, i);
        pick(place, components, expression->type);
    }
}

Place lower_place(Lowering *lowering, const HlslExpression *expression)
{
    const HlslExpressionKind kind = expression->kind;
    if (kind == HLSL_VARIABLE) {
        lower_storage(lowering, expression->variable);
        return (Place){expression->type, expression->variable};
    }
    if (kind != HLSL_FIELD && kind != HLSL_INDEX && kind != HLSL_SWIZZLE &&
        !(kind == HLSL_CAST && only_reshapes(expression)))
        return (Place){expression->type, .values = lower_expression(lowering, expression)};
    lower_descend(lowering, expression->where);
    Place place = lower_place(lowering, expression->operands.items[0]);
    step_into(lowering, &place, expression);
    lower_ascend(lowering);
    return place;
}

/* The registers that a global can be fetched from: its own, or new ones if it is all numbers. NULL if neither. */
static Uniform *find_table(Lowering *lowering, const HlslVariable *variable)
{
    Ir *ir = &lowering->ir;
    Storage *storage = variable->storage;
    if (storage->uniform || !ir->target->profile ||
        uniform_size(variable->type) > ir->target->profile->registers[BC_FILE_FLOAT])
        return storage->uniform;
    for (uint32_t i = 0; i < variable->type->components; i++)
        if (!ir_is_number(ir, slot_read(lowering, storage->first_slot + i)))
            return nullptr;
    Uniform *table = uniform_new(ir->translation, &ir->uniforms, nullptr, nullptr, variable->type);
    table->literals = translation_allocate(ir->translation, table->size, sizeof *table->literals);
    for (uint32_t i = 0; i < variable->type->components; i++)
        table->literals[table->words[i] / 4][table->words[i] % 4] =
            (float)ir_number_of(ir, slot_read(lowering, storage->first_slot + i));
    return storage->uniform = table;
}

static Value read_component(Lowering *lowering, const Place *place, uint32_t component, Value address)
{
    Ir *ir = &lowering->ir;
    if (place->values)
        return place->values[component];
    const Storage *storage = place->variable->storage;
    if (storage->has_slots && address == VALUE_ZERO)
        return slot_read(lowering, storage->first_slot + component);
    const Value value = ir_read_uniform(ir, storage->uniform, component, address);
    if (!storage->uniform->only_for_flow)
        return value;
    return vec_select(ir, vec_of(value), vec_of(VALUE_ONE), vec_of(VALUE_ZERO)).lanes[0];
}

/* index - element, worked out for four elements at once. */
static Value distance_to(Ir *ir, const Subscript *subscript, uint32_t element, uint32_t first)
{
    const uint32_t start = element - (element - first) % 4;
    Vec elements = {MIN(subscript->length - start, 4U)};
    for (uint32_t i = 0; i < elements.count; i++)
        elements.lanes[i] = ir_number(ir, start + i);
    return vec_subtract(ir, vec_of(subscript->index), elements).lanes[element - start];
}

static const Value *read_at(Lowering *lowering, const Place *place, const Subscript *subscript, uint32_t offset,
                            Value address)
{
    Ir *ir = &lowering->ir;
    const uint32_t count = place->type->components;
    if (!subscript) {
        Value *values = lower_values(lowering, count, VALUE_ZERO);
        for (uint32_t i = 0; i < count && !place->is_outside; i++)
            values[i] = read_component(lowering, place, offset + component_at(place, i), address);
        return values;
    }
    if (subscript->registers && place->variable && find_table(lowering, place->variable)) {
        const Vec registers = vec_scale(ir, vec_of(subscript->index), subscript->registers);
        address = address == VALUE_ZERO ? registers.lanes[0] : vec_add(ir, registers, vec_of(address)).lanes[0];
        return read_at(lowering, place, subscript->next, offset, address);
    }
    const Value *values = read_at(lowering, place, subscript->next, offset, address);
    for (uint32_t i = 1; i < subscript->length; i++) {
        const Value *element = read_at(lowering, place, subscript->next, offset + i * subscript->stride, address);
        const Value *reached = lower_values(lowering, count, distance_to(ir, subscript, i, 1));
        values = lower_map(lowering, place->type, (Kernel){.ternary = vec_choose},
                           (const Value *[]){reached, element, values});
    }
    return values;
}

const Value *place_read(Lowering *lowering, const Place *place)
{
    return read_at(lowering, place, place->subscripts, 0, VALUE_ZERO);
}

static void write_at(Lowering *lowering, const Place *place, const Subscript *subscript, uint32_t offset,
                     Value condition, const Value *values)
{
    Ir *ir = &lowering->ir;
    if (!subscript) {
        if (condition != VALUE_ONE)
            values = lower_select(lowering, place->type, condition, values,
                                  read_at(lowering, place, nullptr, offset, VALUE_ZERO));
        for (uint32_t i = 0; i < place->type->components; i++)
            slot_assign(lowering, place->variable->storage->first_slot + offset + component_at(place, i), values[i]);
        return;
    }
    for (uint32_t i = 0; i < subscript->length; i++) {
        const Vec is_here = vec_not(ir, vec_truth(ir, vec_of(distance_to(ir, subscript, i, 0))));
        write_at(lowering, place, subscript->next, offset + i * subscript->stride,
                 vec_and(ir, vec_of(condition), is_here).lanes[0], values);
    }
}

void place_write(Lowering *lowering, const Place *place, const Value *values)
{
    if (!place->variable)
        IR_FAIL(&lowering->ir, 3025,
                "this cannot be written through a cast, a constructor, or through an index into a swizzle");
    if (!place->is_outside)
        write_at(lowering, place, place->subscripts, 0, VALUE_ONE, values);
}
