/* Direct3D 9 shader bytecode: the opcode table, the profiles, and tokens read and written as plain structs.
 *
 * A shader is a version token, instructions and comments, and an end token. Enumerations carry the numbers that the
 * tokens hold, so they equal their D3DSIO_, D3DSPR_ and D3DSPSM_ counterparts. Nothing here keeps global state. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum BcOpcode {
    BC_NOP,
    BC_MOV,
    BC_ADD,
    BC_SUB,
    BC_MAD,
    BC_MUL,
    BC_RCP,
    BC_RSQ,
    BC_DP3,
    BC_DP4,
    BC_MIN,
    BC_MAX,
    BC_SLT,
    BC_SGE,
    BC_EXP,
    BC_LOG,
    BC_LIT,
    BC_DST,
    BC_LRP,
    BC_FRC,
    BC_M4X4,
    BC_M4X3,
    BC_M3X4,
    BC_M3X3,
    BC_M3X2,
    BC_CALL,
    BC_CALLNZ,
    BC_LOOP,
    BC_RET,
    BC_ENDLOOP,
    BC_LABEL,
    BC_DCL,
    BC_POW,
    BC_CRS,
    BC_SGN,
    BC_ABS,
    BC_NRM,
    BC_SINCOS,
    BC_REP,
    BC_ENDREP,
    BC_IF,
    BC_IFC,
    BC_ELSE,
    BC_ENDIF,
    BC_BREAK,
    BC_BREAKC,
    BC_MOVA,
    BC_DEFB,
    BC_DEFI,
    BC_TEXCOORD = 64,
    BC_TEXKILL,
    BC_TEX,
    BC_TEXBEM,
    BC_TEXBEML,
    BC_TEXREG2AR,
    BC_TEXREG2GB,
    BC_TEXM3X2PAD,
    BC_TEXM3X2TEX,
    BC_TEXM3X3PAD,
    BC_TEXM3X3TEX,
    BC_TEXM3X3SPEC = 76,
    BC_TEXM3X3VSPEC,
    BC_EXPP,
    BC_LOGP,
    BC_CND,
    BC_DEF,
    BC_TEXREG2RGB,
    BC_TEXDP3TEX,
    BC_TEXM3X2DEPTH,
    BC_TEXDP3,
    BC_TEXM3X3,
    BC_TEXDEPTH,
    BC_CMP,
    BC_BEM,
    BC_DP2ADD,
    BC_DSX,
    BC_DSY,
    BC_TEXLDD,
    BC_SETP,
    BC_TEXLDL,
    BC_BREAKP,
    BC_PHASE = 0xfffd,
    BC_COMMENT = 0xfffe,
    BC_END = 0xffff,
} BcOpcode;

/* The control field of ifc, breakc and setp. Bit 0 means greater, bit 1 equal and bit 2 less. */
typedef enum BcComparison { BC_GT = 1, BC_EQ, BC_GE, BC_LT, BC_NE, BC_LE } BcComparison;

/* The control field of texld. */
enum { BC_TEXLD_PROJECT = 1, BC_TEXLD_BIAS = 2 };

typedef enum BcFile {
    BC_FILE_TEMP,
    BC_FILE_INPUT,
    BC_FILE_FLOAT,                     /* c0 to c8191; the tokens' three upper banks are folded into the index */
    BC_FILE_ADDRESS,                   /* a0, in vertex shaders */
    BC_FILE_TEXTURE = BC_FILE_ADDRESS, /* t#, in pixel shaders */
    BC_FILE_RASTER_OUT,                /* oPos, oFog, oPts */
    BC_FILE_COLOR_VARYING,             /* oD# */
    BC_FILE_OUTPUT,                    /* oT#, or o# in vs_3_0 */
    BC_FILE_INT,
    BC_FILE_COLOR_OUT,
    BC_FILE_DEPTH_OUT,
    BC_FILE_SAMPLER,
    BC_FILE_BOOL = 14,
    BC_FILE_LOOP,
    BC_FILE_MISC = 17, /* vPos, vFace */
    BC_FILE_LABEL,
    BC_FILE_PREDICATE,
    BC_FILE_COUNT,
} BcFile;

enum { BC_OUT_POSITION, BC_OUT_FOG, BC_OUT_POINT_SIZE }; /* indices in BC_FILE_RASTER_OUT */
enum { BC_MISC_POSITION, BC_MISC_FACE };                 /* indices in BC_FILE_MISC */

typedef enum BcModifier {
    BC_MOD_NONE,
    BC_MOD_NEGATE,
    BC_MOD_BIAS,
    BC_MOD_BIAS_NEGATE,
    BC_MOD_SIGN, /* _bx2 */
    BC_MOD_SIGN_NEGATE,
    BC_MOD_COMPLEMENT,
    BC_MOD_X2,
    BC_MOD_X2_NEGATE,
    BC_MOD_DIVIDE_Z,
    BC_MOD_DIVIDE_W,
    BC_MOD_ABS,
    BC_MOD_ABS_NEGATE,
    BC_MOD_NOT,
    BC_MOD_COUNT,
} BcModifier;

enum { BC_SATURATE = 1, BC_PARTIAL_PRECISION = 2, BC_CENTROID = 4 };

/* As D3DDECLUSAGE. */
typedef enum BcUsage {
    BC_USAGE_POSITION,
    BC_USAGE_BLENDWEIGHT,
    BC_USAGE_BLENDINDICES,
    BC_USAGE_NORMAL,
    BC_USAGE_PSIZE,
    BC_USAGE_TEXCOORD,
    BC_USAGE_TANGENT,
    BC_USAGE_BINORMAL,
    BC_USAGE_TESSFACTOR,
    BC_USAGE_POSITIONT,
    BC_USAGE_COLOR,
    BC_USAGE_FOG,
    BC_USAGE_DEPTH,
    BC_USAGE_SAMPLE,
    BC_USAGE_COUNT,
} BcUsage;

typedef enum BcTextureType {
    BC_TEXTURE_UNKNOWN,
    BC_TEXTURE_2D = 2,
    BC_TEXTURE_CUBE,
    BC_TEXTURE_VOLUME,
    BC_TEXTURE_TYPE_COUNT,
} BcTextureType;

enum {
    BC_MASK_ALL = 0xf,
    BC_SWIZZLE_NONE = 0xe4,
    BC_MAX_SOURCES = 4,
    BC_MAX_INSTRUCTION_TOKENS = 16,
    BC_MAX_COMMENT_TOKENS = 0x7fff,
    BC_MAX_TOKENS = 1 << 22, /* the longest shader that is read */
    BC_MAX_FLOAT_CONSTANTS = 8192,
    BC_MAX_LABELS = 2048,
};

#define BC_SWIZZLE(x, y, z, w) ((x) | (y) << 2 | (z) << 4 | (w) << 6)
#define BC_REPLICATE(component) ((component) * 0x55)

/* The register component that a swizzle puts at `position`. */
static inline unsigned bc_swizzle_component(unsigned swizzle, unsigned position)
{
    return swizzle >> 2 * position & 3;
}

/* ---- Profiles ---- */

typedef enum BcProfileBit {
    BC_VS_1_1 = 1 << 0,
    BC_VS_2_0 = 1 << 1,
    BC_VS_2_X = 1 << 2, /* also vs_2_a and vs_2_sw */
    BC_VS_3_0 = 1 << 3,
    BC_PS_1_1 = 1 << 4,
    BC_PS_1_2 = 1 << 5,
    BC_PS_1_3 = 1 << 6,
    BC_PS_1_4 = 1 << 7,
    BC_PS_2_0 = 1 << 8,
    BC_PS_2_X = 1 << 9, /* also ps_2_a, ps_2_b and ps_2_sw */
    BC_PS_3_0 = 1 << 10,
} BcProfileBit;

typedef struct BcProfile {
    const char *name;
    uint32_t version; /* the first token */
    BcProfileBit bit;
    bool pixel;
    uint8_t major;
    uint32_t slots;                    /* arithmetic slots; every slot when texture_slots is 0 */
    uint32_t texture_slots;            /* ps_1_4 has both counts once a phase */
    uint16_t registers[BC_FILE_COUNT]; /* how many each file has */
} BcProfile;

/* NULL when there is no such profile. A name may be "vs_2_0" or "vs.2.0", in any case. */
const BcProfile *bc_profile_from_version(uint32_t version);
const BcProfile *bc_profile_from_name(const char *name, size_t length);

/* ---- The opcode table ---- */

typedef enum BcClass { BC_CLASS_SETUP, BC_CLASS_ARITHMETIC, BC_CLASS_TEXTURE, BC_CLASS_FLOW } BcClass;

/* One form of an opcode. An opcode has several when its name, operands or cost depend on the profile.
 *
 * `destination` is 0 for none, or one of
 *     d  a result            a  the address register    p  the predicate    k  a register that is only read
 *     D  a declaration       f, i, b  a constant that is defined
 * `sources` has a letter for each source:
 *     c  the components that the write mask names       1  one component    2, 3, 4  the first so many
 *     x  texture coordinates                            u  never read       t  a t# register of ps_1_x
 *     s  a sampler    l  a label    i  an integer constant    L  aL    p  the predicate    b  a boolean or predicate */
typedef struct BcOpcodeInfo {
    const char *name; /* without the comparison, for those that have one */
    BcOpcode opcode;
    char destination;
    const char *sources;
    uint16_t profiles; /* BcProfileBit */
    BcClass kind;
    uint8_t slots;
    uint8_t rows;    /* the registers that the second source of a matrix instruction spans, else 0 */
    uint8_t control; /* what tells texldp and texldb from texld */
    bool compares;   /* the control field is a BcComparison */
} BcOpcodeInfo;

extern const BcOpcodeInfo bc_opcodes[];
extern const size_t bc_opcode_count;

/* NULL when the profile lacks the instruction. */
const BcOpcodeInfo *bc_opcode_info(const BcProfile *profile, BcOpcode opcode, unsigned control);

/* ---- Instructions ---- */

typedef struct BcRegister {
    BcFile file;
    uint32_t index;
    bool relative;           /* the address register is added to the index */
    BcFile address_file;     /* BC_FILE_ADDRESS or BC_FILE_LOOP */
    uint8_t address_swizzle; /* BC_REPLICATE(component) for a0, BC_SWIZZLE_NONE for aL */
} BcRegister;

typedef struct BcDestination {
    BcRegister reg;
    uint8_t mask;
    uint8_t modifiers; /* BC_SATURATE, BC_PARTIAL_PRECISION, BC_CENTROID */
    int8_t shift;      /* the result is scaled by this power of two */
} BcDestination;

typedef struct BcSource {
    BcRegister reg;
    uint8_t swizzle;
    BcModifier modifier;
} BcSource;

/* The opcode's form says which of the operands count. */
typedef struct BcInstruction {
    BcOpcode opcode;
    uint8_t control;
    bool coissue;
    bool predicated;
    BcSource predicate;
    BcDestination destination;
    BcSource sources[BC_MAX_SOURCES];
    union {
        float floats[4];  /* def */
        int32_t ints[4];  /* defi, and defb in the first */
        uint32_t bits[4]; /* either */
        struct {
            BcUsage usage;
            uint32_t usage_index;
            BcTextureType texture_type;
        } declaration;
        struct {
            const uint32_t *tokens;
            size_t count;
        } comment;
    };
    const BcOpcodeInfo *info; /* set by the reader, and NULL for a comment or the end; the writer ignores it */
} BcInstruction;

/* The components of its register that source `index` reads, as a mask. Needs `info`. */
unsigned bc_components_read(const BcInstruction *instruction, unsigned index);

/* ---- Names ---- */

extern const char *const bc_usage_names[BC_USAGE_COUNT];               /* "position" */
extern const char *const bc_texture_type_names[BC_TEXTURE_TYPE_COUNT]; /* "2d"; NULL where there is no type */
extern const char *const bc_comparison_names[BC_LE + 1];               /* "gt"; NULL at 0 */

typedef struct BcName {
    char text[24];
} BcName;

/* "r3", "oPos": without relative addressing. */
BcName bc_register_name(const BcProfile *profile, BcFile file, uint32_t index);

/* The reverse, in any case. A missing number reads as 0, as in c[4]. The index is not checked. */
bool bc_register_from_name(const BcProfile *profile, const char *name, size_t length, BcRegister *reg);

/* Whether `length` characters spell `word`, ignoring ASCII case. */
bool bc_name_equals(const char *text, size_t length, const char *word);

/* ---- Reading ---- */

typedef struct BcReader {
    const uint32_t *tokens;
    size_t count;
    size_t position; /* of the next token; after the end token, the shader's length */
    const BcProfile *profile;
    const char *error; /* why reading stopped, or NULL */
} BcReader;

/* Reads the version token. Where the API gives no length, pass BC_MAX_TOKENS: nothing past the end token, or past the
 * first malformed one, is touched. */
bool bc_reader_begin(BcReader *reader, const uint32_t *tokens, size_t count);

/* The next instruction or comment. False at the end token, or at a malformed one, which sets `error`. */
bool bc_read(BcReader *reader, BcInstruction *instruction);

/* The tokens in a shader, the end token included, or 0 when it is malformed. */
size_t bc_measure(const uint32_t *tokens, size_t count);

/* ---- Writing ---- */

typedef struct BcWriter {
    const BcProfile *profile;
    uint32_t *tokens; /* from malloc: the caller frees it, whether or not writing failed */
    size_t count;
    size_t capacity;
    bool failed; /* memory ran out, or the profile lacks an opcode; later calls do nothing */
} BcWriter;

/* Writes the version token. */
void bc_writer_begin(BcWriter *writer, const BcProfile *profile);
/* Any instruction but a comment. */
void bc_write(BcWriter *writer, const BcInstruction *instruction);

/* Writes the end token. False if anything failed. */
bool bc_writer_end(BcWriter *writer);
