/* The one table of shader instructions. BcOpcodeInfo explains the letters. */
#include "raster/bytecode/bytecode.h"

enum {
    VS_2X_UP = BC_VS_2_X | BC_VS_3_0,
    VS_2_UP = BC_VS_2_0 | VS_2X_UP,
    VS = BC_VS_1_1 | VS_2_UP,
    PS_12_13 = BC_PS_1_2 | BC_PS_1_3,
    PS_11_13 = BC_PS_1_1 | PS_12_13,
    PS_1 = PS_11_13 | BC_PS_1_4,
    PS_2X_UP = BC_PS_2_X | BC_PS_3_0,
    PS_2_UP = BC_PS_2_0 | PS_2X_UP,
    PS = PS_1 | PS_2_UP,
    ALL = VS | PS,
    FLOAT_PROFILES = VS | PS_2_UP,
    MODEL_2_UP = VS_2_UP | PS_2_UP,
    MODEL_3 = BC_VS_3_0 | BC_PS_3_0,
    STATIC_FLOW = VS_2_UP | PS_2X_UP,
    DYNAMIC_FLOW = VS_2X_UP | PS_2X_UP,
};

#define SETUP .kind = BC_CLASS_SETUP
#define ARITHMETIC(cost) .kind = BC_CLASS_ARITHMETIC, .slots = (cost)
#define TEXTURE(cost) .kind = BC_CLASS_TEXTURE, .slots = (cost)
#define FLOW(cost) .kind = BC_CLASS_FLOW, .slots = (cost)

const BcOpcodeInfo bc_opcodes[] = {
    {"mov", BC_MOV, 'd', "c", ALL, ARITHMETIC(1)},
    {"add", BC_ADD, 'd', "cc", ALL, ARITHMETIC(1)},
    {"sub", BC_SUB, 'd', "cc", ALL, ARITHMETIC(1)},
    {"mad", BC_MAD, 'd', "ccc", ALL, ARITHMETIC(1)},
    {"mul", BC_MUL, 'd', "cc", ALL, ARITHMETIC(1)},
    {"dp3", BC_DP3, 'd', "33", ALL, ARITHMETIC(1)},
    {"dp4", BC_DP4, 'd', "44", FLOAT_PROFILES | BC_PS_1_4, ARITHMETIC(1)},
    {"dp4", BC_DP4, 'd', "44", PS_12_13, ARITHMETIC(2)},
    {"rcp", BC_RCP, 'd', "1", FLOAT_PROFILES, ARITHMETIC(1)},
    {"rsq", BC_RSQ, 'd', "1", FLOAT_PROFILES, ARITHMETIC(1)},
    {"min", BC_MIN, 'd', "cc", FLOAT_PROFILES, ARITHMETIC(1)},
    {"max", BC_MAX, 'd', "cc", FLOAT_PROFILES, ARITHMETIC(1)},
    {"slt", BC_SLT, 'd', "cc", VS, ARITHMETIC(1)},
    {"sge", BC_SGE, 'd', "cc", VS, ARITHMETIC(1)},
    {"exp", BC_EXP, 'd', "1", MODEL_2_UP, ARITHMETIC(1)},
    {"exp", BC_EXP, 'd', "1", BC_VS_1_1, ARITHMETIC(10)},
    {"log", BC_LOG, 'd', "1", MODEL_2_UP, ARITHMETIC(1)},
    {"log", BC_LOG, 'd', "1", BC_VS_1_1, ARITHMETIC(10)},
    {"expp", BC_EXPP, 'd', "1", VS, ARITHMETIC(1)},
    {"logp", BC_LOGP, 'd', "1", VS, ARITHMETIC(1)},
    {"lit", BC_LIT, 'd', "2", VS_2_UP, ARITHMETIC(3)},
    {"lit", BC_LIT, 'd', "2", BC_VS_1_1, ARITHMETIC(1)},
    {"dst", BC_DST, 'd', "cc", VS, ARITHMETIC(1)},
    {"lrp", BC_LRP, 'd', "ccc", PS, ARITHMETIC(1)},
    {"lrp", BC_LRP, 'd', "ccc", VS_2_UP, ARITHMETIC(2)},
    {"frc", BC_FRC, 'd', "c", MODEL_2_UP, ARITHMETIC(1)},
    {"frc", BC_FRC, 'd', "c", BC_VS_1_1, ARITHMETIC(3)},
    {"m4x4", BC_M4X4, 'd', "44", FLOAT_PROFILES, ARITHMETIC(4), .rows = 4},
    {"m4x3", BC_M4X3, 'd', "44", FLOAT_PROFILES, ARITHMETIC(3), .rows = 3},
    {"m3x4", BC_M3X4, 'd', "33", FLOAT_PROFILES, ARITHMETIC(4), .rows = 4},
    {"m3x3", BC_M3X3, 'd', "33", FLOAT_PROFILES, ARITHMETIC(3), .rows = 3},
    {"m3x2", BC_M3X2, 'd', "33", FLOAT_PROFILES, ARITHMETIC(2), .rows = 2},
    {"pow", BC_POW, 'd', "11", MODEL_2_UP, ARITHMETIC(3)},
    {"crs", BC_CRS, 'd', "33", MODEL_2_UP, ARITHMETIC(2)},
    {"sgn", BC_SGN, 'd', "cuu", VS_2_UP, ARITHMETIC(3)},
    {"abs", BC_ABS, 'd', "c", MODEL_2_UP, ARITHMETIC(1)},
    {"nrm", BC_NRM, 'd', "3", MODEL_2_UP, ARITHMETIC(3)},
    {"sincos", BC_SINCOS, 'd', "1", MODEL_3, ARITHMETIC(8)},
    {"sincos", BC_SINCOS, 'd', "1uu", MODEL_2_UP & ~MODEL_3, ARITHMETIC(8)},
    {"mova", BC_MOVA, 'a', "c", VS_2_UP, ARITHMETIC(1)},
    {"cnd", BC_CND, 'd', "ccc", PS_1, ARITHMETIC(1)},
    {"cmp", BC_CMP, 'd', "ccc", PS_2_UP | BC_PS_1_4, ARITHMETIC(1)},
    {"cmp", BC_CMP, 'd', "ccc", PS_12_13, ARITHMETIC(2)},
    {"bem", BC_BEM, 'd', "22", BC_PS_1_4, ARITHMETIC(2)},
    {"dp2add", BC_DP2ADD, 'd', "221", PS_2_UP, ARITHMETIC(2)},
    {"dsx", BC_DSX, 'd', "c", PS_2X_UP, ARITHMETIC(2)},
    {"dsy", BC_DSY, 'd', "c", PS_2X_UP, ARITHMETIC(2)},
    {"setp", BC_SETP, 'p', "cc", DYNAMIC_FLOW, ARITHMETIC(1), .compares = true},
    {"nop", BC_NOP, 0, "", FLOAT_PROFILES, ARITHMETIC(1)},
    {"nop", BC_NOP, 0, "", PS_1, ARITHMETIC(0)},

    {"texld", BC_TEX, 'd', "xs", PS_2_UP, TEXTURE(1)},
    {"texldp", BC_TEX, 'd', "4s", PS_2_UP, TEXTURE(1), .control = BC_TEXLD_PROJECT},
    {"texldb", BC_TEX, 'd', "xs", PS_2_UP, TEXTURE(1), .control = BC_TEXLD_BIAS},
    {"texldl", BC_TEXLDL, 'd', "xs", MODEL_3, TEXTURE(2)},
    {"texldd", BC_TEXLDD, 'd', "xsxx", PS_2X_UP, TEXTURE(3)},
    {"texkill", BC_TEXKILL, 'k', "", PS, TEXTURE(1)},
    {"texld", BC_TEX, 'd', "x", BC_PS_1_4, TEXTURE(1)},
    {"texcrd", BC_TEXCOORD, 'd', "c", BC_PS_1_4, TEXTURE(1)},
    {"texdepth", BC_TEXDEPTH, 'k', "", BC_PS_1_4, TEXTURE(1)},
    {"tex", BC_TEX, 'd', "", PS_11_13, TEXTURE(1)},
    {"texcoord", BC_TEXCOORD, 'd', "", PS_11_13, TEXTURE(1)},
    {"texbem", BC_TEXBEM, 'd', "t", PS_11_13, TEXTURE(1)},
    {"texbeml", BC_TEXBEML, 'd', "t", PS_11_13, TEXTURE(1)},
    {"texreg2ar", BC_TEXREG2AR, 'd', "t", PS_11_13, TEXTURE(1)},
    {"texreg2gb", BC_TEXREG2GB, 'd', "t", PS_11_13, TEXTURE(1)},
    {"texreg2rgb", BC_TEXREG2RGB, 'd', "t", PS_12_13, TEXTURE(1)},
    {"texdp3", BC_TEXDP3, 'd', "t", PS_12_13, TEXTURE(1)},
    {"texdp3tex", BC_TEXDP3TEX, 'd', "t", PS_12_13, TEXTURE(1)},
    {"texm3x2pad", BC_TEXM3X2PAD, 'd', "t", PS_11_13, TEXTURE(1)},
    {"texm3x2tex", BC_TEXM3X2TEX, 'd', "t", PS_11_13, TEXTURE(1)},
    {"texm3x2depth", BC_TEXM3X2DEPTH, 'd', "t", BC_PS_1_3, TEXTURE(1)},
    {"texm3x3pad", BC_TEXM3X3PAD, 'd', "t", PS_11_13, TEXTURE(1)},
    {"texm3x3", BC_TEXM3X3, 'd', "t", PS_12_13, TEXTURE(1)},
    {"texm3x3tex", BC_TEXM3X3TEX, 'd', "t", PS_11_13, TEXTURE(1)},
    {"texm3x3spec", BC_TEXM3X3SPEC, 'd', "t3", PS_11_13, TEXTURE(1)},
    {"texm3x3vspec", BC_TEXM3X3VSPEC, 'd', "t", PS_11_13, TEXTURE(1)},

    {"if", BC_IF, 0, "b", STATIC_FLOW, FLOW(3)},
    {"if", BC_IFC, 0, "11", DYNAMIC_FLOW, FLOW(3), .compares = true},
    {"else", BC_ELSE, 0, "", STATIC_FLOW, FLOW(1)},
    {"endif", BC_ENDIF, 0, "", STATIC_FLOW, FLOW(1)},
    {"rep", BC_REP, 0, "i", STATIC_FLOW, FLOW(3)},
    {"endrep", BC_ENDREP, 0, "", STATIC_FLOW, FLOW(2)},
    {"loop", BC_LOOP, 0, "Li", VS_2_UP | BC_PS_3_0, FLOW(3)},
    {"endloop", BC_ENDLOOP, 0, "", VS_2_UP | BC_PS_3_0, FLOW(2)},
    {"break", BC_BREAK, 0, "", DYNAMIC_FLOW, FLOW(1)},
    {"break", BC_BREAKC, 0, "11", DYNAMIC_FLOW, FLOW(3), .compares = true},
    {"breakp", BC_BREAKP, 0, "p", DYNAMIC_FLOW, FLOW(3)},
    {"call", BC_CALL, 0, "l", STATIC_FLOW, FLOW(2)},
    {"callnz", BC_CALLNZ, 0, "lb", STATIC_FLOW, FLOW(3)},
    {"label", BC_LABEL, 0, "l", STATIC_FLOW, FLOW(0)},
    {"ret", BC_RET, 0, "", STATIC_FLOW, FLOW(1)},

    {"dcl", BC_DCL, 'D', "", FLOAT_PROFILES, SETUP},
    {"def", BC_DEF, 'f', "", ALL, SETUP},
    {"defi", BC_DEFI, 'i', "", STATIC_FLOW, SETUP},
    {"defb", BC_DEFB, 'b', "", STATIC_FLOW, SETUP},
    {"phase", BC_PHASE, 0, "", BC_PS_1_4, SETUP},
};

const size_t bc_opcode_count = sizeof bc_opcodes / sizeof *bc_opcodes;

const BcOpcodeInfo *bc_opcode_info(const BcProfile *profile, BcOpcode opcode, unsigned control)
{
    for (size_t i = 0; i < bc_opcode_count; i++) {
        const BcOpcodeInfo *info = &bc_opcodes[i];
        if (info->opcode == opcode && (info->profiles & profile->bit) && (opcode != BC_TEX || info->control == control))
            return info;
    }
    return nullptr;
}

/* The positions, before the swizzle, that a source letter stands for. */
static unsigned positions_read(const BcInstruction *instruction, unsigned index)
{
    /* dst is (1, a.y * b.y, a.z, b.w). */
    if (instruction->opcode == BC_DST)
        return instruction->destination.mask & (index == 0 ? 0x6U : 0xaU);

    switch (instruction->info->sources[index]) {
    case 'c':
        return instruction->destination.mask;
    case '1':
        return 0x8;
    case '2':
    case 'x':
        return 0x3;
    case '3':
    case 't':
        return 0x7;
    case '4':
        return BC_MASK_ALL;
    default:
        return 0;
    }
}

unsigned bc_components_read(const BcInstruction *instruction, unsigned index)
{
    unsigned positions = positions_read(instruction, index);
    unsigned components = 0;
    for (unsigned i = 0; i < 4; i++)
        if (positions >> i & 1)
            components |= 1U << bc_swizzle_component(instruction->sources[index].swizzle, i);
    return components;
}
