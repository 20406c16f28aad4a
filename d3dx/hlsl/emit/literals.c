/* Packs a shader's numbers into `def` registers. ps_2_0 has 32 constants and few swizzles, and an instruction may read
 * only one, so a number goes wherever it adds the fewest lanes, beside the others of its instruction. */
#include "d3dx/hlsl/emit/emitter.h"

#include <math.h>
#include <string.h>

typedef struct Packing {
    float numbers[4];
    unsigned taken;
} Packing;

enum { ANY_SWIZZLE = -1 };

Uniform *emit_definition(Emitter *emitter, uint32_t size)
{
    Ir *ir = emitter->ir;
    const HlslType *type = hlsl_array_type(ir->translation, ir->where, hlsl_vector_type(HLSL_FLOAT, 4), size);
    Uniform *uniform = uniform_new(ir->translation, &ir->uniforms, nullptr, nullptr, type);
    uniform->literals = translation_allocate(ir->translation, size, sizeof *uniform->literals);
    return uniform;
}

static bool holds(const Packing *packing, unsigned lane, float number)
{
    const float held = packing->numbers[lane];
    return (packing->taken >> lane & 1) && (held == number || (isnan(held) && isnan(number)));
}

/* The lane that has the number, else a free one, else 4. Scalars fill a register from its end. */
static unsigned choose_lane(const Packing *packing, float number, unsigned preferred)
{
    for (unsigned lane = 0; lane < 4; lane++)
        if (holds(packing, lane, number))
            return lane;
    for (unsigned i = 0; i < 4; i++)
        if (!(packing->taken >> (preferred + 4 - i) % 4 & 1))
            return (preferred + 4 - i) % 4;
    return 4;
}

static bool is_repeated(const Lanes *lanes)
{
    FOR_LANES(lane, lanes->mask)
    if (lanes->values[lane] != lanes->values[__builtin_ctz(lanes->mask)])
        return false;
    return true;
}

static bool try_swizzle(const Ir *ir, Packing *packing, const Lanes *lanes, int swizzle, bool negated, BcSource *source)
{
    uint8_t from[4] = {};
    FOR_LANES(lane, lanes->mask)
    {
        const float number = (float)ir_number_of(ir, negated ? ir_negate(lanes->values[lane]) : lanes->values[lane]);
        const unsigned at = swizzle == ANY_SWIZZLE ? choose_lane(packing, number, is_repeated(lanes) ? 3 : lane)
                                                   : bc_swizzle_component((unsigned)swizzle, lane);
        if (at == 4 || ((packing->taken >> at & 1) && !holds(packing, at, number)))
            return false;
        packing->numbers[at] = number;
        packing->taken |= 1U << at;
        from[lane] = (uint8_t)at;
    }
    *source = (BcSource){
        {BC_FILE_FLOAT}, (uint8_t)find_swizzle(ir->target, lanes->mask, from), negated ? BC_MOD_NEGATE : BC_MOD_NONE};
    return true;
}

static bool pack_source(const Ir *ir, Packing *packing, const Lanes *lanes, BcSource *source)
{
    const bool is_free = ir->target->any_swizzle || is_repeated(lanes);
    Packing best = {.taken = UINT32_MAX};
    for (unsigned way = 0; way < (is_free ? 2 : 2 * LIMITED_SWIZZLE_COUNT); way++) {
        Packing trial = *packing;
        BcSource found;
        if (try_swizzle(ir, &trial, lanes, is_free ? ANY_SWIZZLE : limited_swizzles[way / 2], way % 2, &found) &&
            __builtin_popcount(trial.taken) < __builtin_popcount(best.taken)) {
            best = trial;
            *source = found;
        }
    }
    *packing = best;
    return best.taken != UINT32_MAX;
}

/* Vectors go first, since scalars fit anywhere. */
static bool pack_all(const Ir *ir, Packing *packing, const Lanes *const *sources, unsigned count, BcSource *found)
{
    for (unsigned scalars = 0; scalars < 2; scalars++)
        for (unsigned i = 0; i < count; i++)
            if (is_repeated(sources[i]) == scalars && !pack_source(ir, packing, sources[i], &found[i]))
                return false;
    return true;
}

static Packing packing_of(const Emitter *emitter, uint32_t index)
{
    Packing packing = {};
    if (index < emitter->literals.count) {
        packing.taken = emitter->literals.items[index].taken;
        memcpy(packing.numbers, emitter->literals.items[index].uniform->literals, sizeof packing.numbers);
    }
    return packing;
}

bool emit_literals(Emitter *emitter, const Lanes *const *sources, unsigned count, Operand *const *operands)
{
    Ir *ir = emitter->ir;
    BcSource found[3];
    uint32_t best = 0;
    int least = 5;
    for (uint32_t i = 0; i <= emitter->literals.count && least > 0; i++) {
        Packing packing = packing_of(emitter, i);
        const unsigned before = packing.taken;
        if (pack_all(ir, &packing, sources, count, found) && __builtin_popcount(packing.taken & ~before) < least) {
            least = __builtin_popcount(packing.taken & ~before);
            best = i;
        }
    }
    if (least == 5)
        return false;
    if (best == emitter->profile->registers[BC_FILE_FLOAT])
        IR_MISFIT(ir, 4507, "%s has too few constant registers for the shader's numbers", ir->target->name);
    if (best == emitter->literals.count)
        LIST_PUSH(ir->translation, emitter->literals, (LiteralRegister){emit_definition(emitter, 1)});

    Packing packing = packing_of(emitter, best);
    LiteralRegister *chosen = &emitter->literals.items[best];
    pack_all(ir, &packing, sources, count, found);
    chosen->taken = packing.taken;
    memcpy(chosen->uniform->literals, packing.numbers, sizeof packing.numbers);
    for (unsigned i = 0; i < count; i++)
        *operands[i] = (Operand){found[i], chosen->uniform};
    return true;
}
