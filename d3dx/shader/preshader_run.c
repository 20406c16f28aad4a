/* The steps of a preshader, written once for any number of lanes. */
#include "d3dx/shader/preshader_steps.h"
#include "raster/base/hash.h"
#include "raster/base/maths.h"

#include <math.h>

/* Perlin's gradient noise: 0 at whole coordinates, smooth between them, and within -1 to 1. */
static double noise(const double *position, size_t stride)
{
    uint32_t cell[4];
    double within[4], blend[4];
    unsigned moving = 0;
    for (size_t axis = 0; axis < 4; axis++) {
        double whole = floor(position[axis * stride]), t = position[axis * stride] - whole;
        cell[axis] = number_truncate(whole);
        within[axis] = t;
        blend[axis] = t * t * t * (t * (t * 6 - 15) + 10);
        moving |= (unsigned)(t != 0) << axis;
    }
    double sum = 0;
    for (unsigned corner = 0; corner <= moving; corner++) {
        if (corner & ~moving)
            continue;
        uint64_t key = 0;
        for (int axis = 0; axis < 4; axis++)
            key = key << 16 | (uint16_t)(cell[axis] + (corner >> axis & 1));
        const uint64_t gradient = hash_u64(~key);
        double weight = 1, height = 0;
        for (int axis = 0; axis < 4; axis++) {
            unsigned upper = corner >> axis & 1;
            weight *= upper ? blend[axis] : 1 - blend[axis];
            height += (within[axis] - upper) * ((uint8_t)(gradient >> 8 * axis) * (1 / 127.5) - 1);
        }
        sum += weight * height;
    }
    return sum < -1 ? -1 : sum > 1 ? 1 : sum;
}

/* An index out of range wraps as on Windows: constants at the next power of two, other tables at their size. */
static double load(const Preshader *preshader, const PreshaderStep *step, double index, const double *slots,
                   size_t lanes)
{
    const uint32_t table = step->in[2], size = preshader->size[table];
    uint32_t offset = step->in[1] + 4 * number_truncate(floor(index + 0.5));
    if (offset >= size && size > 1)
        offset %= table == PRESHADER_CONSTANTS ? 2u << (31 - __builtin_clz(size - 1)) : size;
    return offset < size ? slots[(preshader->start[table] + offset) * lanes] : 0;
}

#if defined(__clang__)
#define INDEPENDENT
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

/* An output either is an input or lies apart from it, so the lanes are independent. */
#define EACH_LANE(value)                                             \
    INDEPENDENT for (size_t i = 0; i < lanes; i++) out[i] = (value); \
    break

static inline __attribute__((always_inline)) void run(const Preshader *preshader, double *slots, size_t lanes)
{
    const PreshaderStep *end = preshader->steps + preshader->step_count;
    for (const PreshaderStep *step = preshader->steps; step < end; step++) {
        double *out = slots + step->out * lanes;
        const double *a = slots + step->in[0] * lanes;
        if (step->opcode == STEP_LOAD) {
            for (size_t i = 0; i < lanes; i++)
                out[i] = load(preshader, step, a[i], slots + i, lanes);
            continue;
        }
        const double *b = slots + step->in[1] * lanes, *c = slots + step->in[2] * lanes;
        /* clang-format off */
        switch (step->opcode) {
        case PRESHADER_MOV: EACH_LANE(a[i]);
        case PRESHADER_NEG: EACH_LANE(-a[i]);
        case PRESHADER_RCP: EACH_LANE(1 / a[i]);
        case PRESHADER_FRC: EACH_LANE(a[i] - floor(a[i]));
        case PRESHADER_EXP: EACH_LANE(maths_exp2(a[i]));
        case PRESHADER_LOG: EACH_LANE(a[i] != 0 ? maths_log2(fabs(a[i])) : 0);
        case PRESHADER_RSQ: EACH_LANE(1 / sqrt(fabs(a[i])));
        case PRESHADER_SIN: EACH_LANE(a[i] != 0 ? maths_sin(a[i]) : a[i]);
        case PRESHADER_COS: EACH_LANE(maths_cos(a[i]));
        case PRESHADER_ASIN: EACH_LANE(fabs(a[i]) > 1 ? -NAN : maths_asin(a[i]));
        case PRESHADER_ACOS: EACH_LANE(fabs(a[i]) > 1 ? -NAN : maths_acos(a[i]));
        case PRESHADER_ATAN: EACH_LANE(maths_atan2(a[i], 1));
        case PRESHADER_MIN: EACH_LANE(a[i] < b[i] ? a[i] : b[i]);
        case PRESHADER_MAX: EACH_LANE(a[i] > b[i] ? a[i] : b[i]);
        case PRESHADER_LT: EACH_LANE(a[i] < b[i] ? 1.0 : 0.0);
        case PRESHADER_GE: EACH_LANE(a[i] >= b[i] ? 1.0 : 0.0);
        case PRESHADER_ADD: EACH_LANE(a[i] + b[i]);
        case PRESHADER_MUL: EACH_LANE(a[i] * b[i]);
        case PRESHADER_ATAN2: EACH_LANE(maths_atan2(a[i], b[i]));
        case PRESHADER_CMP: EACH_LANE(a[i] >= 0 ? b[i] : c[i]);
        case PRESHADER_MOVC: EACH_LANE(a[i] != 0 ? b[i] : c[i]);
        case PRESHADER_NOISE: EACH_LANE(noise(a + i, lanes));
        case STEP_MULTIPLY_ADD: EACH_LANE(a[i] * b[i] + c[i]);
        default: EACH_LANE(0);
        }
        /* clang-format on */
    }
}

void preshader_run(const Preshader *preshader)
{
    run(preshader, preshader->slots, 1);
}

void preshader_run_wide(const Preshader *preshader, double *slots)
{
    run(preshader, slots, PRESHADER_WIDE);
}
