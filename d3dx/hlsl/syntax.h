/* The checked syntax tree of an HLSL or effect source.
 *
 * Every expression has a type, names are resolved, and each implicit conversion stands in the tree as a cast. A value
 * of any type is a flat row of components: matrices by rows whatever their packing, arrays and structs in order, and
 * one component for an object. All of it lives in the translation's memory. */
#pragma once

#include "d3dx/shader/translation.h"

typedef struct HlslType HlslType;
typedef struct HlslExpression HlslExpression;
typedef struct HlslStatement HlslStatement;
typedef struct HlslVariable HlslVariable;
typedef struct HlslFunction HlslFunction;

typedef LIST(HlslExpression *) HlslExpressions;
typedef LIST(HlslVariable *) HlslVariables;

typedef enum HlslClass {
    HLSL_VOID,
    HLSL_SCALAR,
    HLSL_VECTOR,
    HLSL_MATRIX,
    HLSL_ARRAY,
    HLSL_STRUCT,
    HLSL_OBJECT
} HlslClass;

/* In order of promotion. A literal takes the precision of what it meets. */
typedef enum HlslBase {
    HLSL_BOOL,
    HLSL_INT,
    HLSL_UINT,
    HLSL_LITERAL,
    HLSL_HALF,
    HLSL_FLOAT,
    HLSL_DOUBLE,
    HLSL_BASE_COUNT
} HlslBase;

typedef enum HlslPacking { HLSL_PACKING_UNSTATED, HLSL_ROW_MAJOR, HLSL_COLUMN_MAJOR } HlslPacking;

struct HlslType {
    HlslClass kind;
    HlslBase base;             /* scalars, vectors and matrices */
    uint8_t rows, columns;     /* a vector is one row */
    HlslPacking packing;       /* always stated in the type of a variable or field */
    D3DXPARAMETER_TYPE object; /* HLSL_OBJECT */
    const HlslType *element;   /* HLSL_ARRAY; may be an array itself */
    uint32_t length;
    HlslVariables fields; /* HLSL_STRUCT */
    const char *name;     /* of a struct, or NULL */
    uint32_t components;
    uint32_t depth;  /* of arrays and structs within it */
    uint32_t blanks; /* the empty structs within it, which take as long to walk as components */
};

typedef enum HlslModifier {
    HLSL_STATIC = 1 << 0,
    HLSL_UNIFORM = 1 << 1, /* also set on every global that is not static: the parameters of an effect */
    HLSL_CONST = 1 << 2,
    HLSL_SHARED = 1 << 3,
    HLSL_IN = 1 << 4,
    HLSL_OUT = 1 << 5,
    HLSL_CENTROID = 1 << 6,
    HLSL_GLOBAL = 1 << 7,
} HlslModifier;

/* `: register(ps_2_0, c4)` */
typedef struct HlslBinding {
    const char *profile; /* "vs", "ps_2_0", or NULL for all */
    char set;            /* 'b', 'i', 'c', 's' */
    uint32_t index;
} HlslBinding;

/* A global, a local, a parameter, a field or an annotation. */
struct HlslVariable {
    const char *name;
    const char *semantic; /* or NULL */
    SourceLocation where;
    const HlslType *type;
    unsigned modifiers;
    /* NULL, or an expression of the variable's type. For an array of objects it is an HLSL_COMPOSE with one operand
     * an element, however the braces were nested. */
    HlslExpression *initializer;
    HlslVariables annotations;
    LIST(HlslBinding) bindings;
    uint32_t offset; /* of a field, in components */
    uint32_t order;  /* of a global, among the others */
    /* Set this to compile a uniform as these constants, one a component. */
    const double *literal_value;
    bool is_written;
    /* For the lowering: where the value is kept, during the run of that number. */
    struct Storage *storage;
    uint32_t run;
};

/* `Name[index] = value;` in a pass or a sampler_state block. */
typedef struct HlslState {
    const char *name; /* as written: states ignore case */
    SourceLocation where;
    bool has_index;
    uint32_t index;
    HlslExpression *value; /* not converted; `<x>` and `(x)` are both just x, and `{a, b}` is an HLSL_COMPOSE */
} HlslState;

typedef LIST(HlslState) HlslStates;

typedef enum HlslExpressionKind {
    HLSL_NUMBER,      /* number */
    HLSL_VARIABLE,    /* variable */
    HLSL_FIELD,       /* operands[0].variable */
    HLSL_SWIZZLE,     /* operands[0].swizzle */
    HLSL_INDEX,       /* operands[0][operands[1]] */
    HLSL_CAST,        /* operands[0] as this type */
    HLSL_COMPOSE,     /* a constructor or braces: all the operands' components in order, converted one by one */
    HLSL_UNARY,       /* operation */
    HLSL_BINARY,      /* operation; both operands have one type */
    HLSL_CONDITIONAL, /* operands[0] ? operands[1] : operands[2] */
    HLSL_ASSIGN,      /* operands[0] = operands[1], in which an HLSL_OLD_VALUE is what operands[0] held */
    HLSL_OLD_VALUE,
    HLSL_POSTFIX,   /* an assignment that gives the old value */
    HLSL_COMMA,     /* operands[0], operands[1] */
    HLSL_CALL,      /* function(operands); outputs are not converted */
    HLSL_INTRINSIC, /* intrinsic(operands) */
    /* Only effects give these a value. */
    HLSL_STRING,        /* text, with escapes resolved */
    HLSL_NULL,          /* NULL, as the value of a state or an object */
    HLSL_SAMPLER_STATE, /* states */
    HLSL_COMPILE,       /* compile text function(operands); the type says which kind of shader */
    HLSL_ASSEMBLY,      /* asm { text }, preprocessed and starting with a #line directive */
} HlslExpressionKind;

typedef enum HlslOperation {
    HLSL_NEGATE,
    HLSL_NOT,
    HLSL_COMPLEMENT,
    HLSL_ADD,
    HLSL_SUBTRACT,
    HLSL_MULTIPLY,
    HLSL_DIVIDE,
    HLSL_REMAINDER,
    HLSL_LESS,
    HLSL_GREATER,
    HLSL_LESS_EQUAL,
    HLSL_GREATER_EQUAL,
    HLSL_EQUAL,
    HLSL_NOT_EQUAL,
    HLSL_AND,
    HLSL_OR,
    HLSL_BIT_AND,
    HLSL_BIT_OR,
    HLSL_BIT_XOR,
    HLSL_SHIFT_LEFT,
    HLSL_SHIFT_RIGHT,
} HlslOperation;

struct HlslExpression {
    HlslExpressionKind kind;
    uint32_t depth;
    SourceLocation where;
    const HlslType *type;
    HlslExpressions operands;
    union {
        double number;
        HlslVariable *variable;
        uint8_t swizzle[4]; /* component numbers */
        HlslOperation operation;
        const struct HlslIntrinsic *intrinsic;
        HlslStates states;
        struct {
            HlslFunction *function;
            const char *text;
        };
    };
};

typedef enum HlslStatementKind {
    HLSL_BLOCK,    /* body, and on through `next` */
    HLSL_DECLARE,  /* variable */
    HLSL_EVALUATE, /* expression */
    HLSL_IF,       /* expression, body, otherwise */
    HLSL_LOOP,     /* expression (or NULL), body, step */
    HLSL_RETURN,   /* expression (or NULL) */
    HLSL_BREAK,
    HLSL_CONTINUE,
    HLSL_DISCARD,
} HlslStatementKind;

/* [unroll] and [flatten] ask for straight code, [loop] and [branch] for flow control. */
typedef enum HlslHint { HLSL_NO_HINT, HLSL_HINT_STRAIGHT, HLSL_HINT_FLOW } HlslHint;

struct HlslStatement {
    HlslStatementKind kind;
    SourceLocation where;
    HlslStatement *next;
    HlslVariable *variable;
    HlslExpression *expression, *step;
    HlslStatement *body, *otherwise;
    HlslHint hint;
    uint32_t unroll_limit; /* [unroll(n)], or 0 */
    bool tests_last;       /* do ... while */
};

struct HlslFunction {
    const char *name;
    const char *semantic;
    SourceLocation where;
    const HlslType *result;
    HlslVariables parameters;
    HlslVariables annotations;
    HlslStatement *body; /* NULL if only declared */
    HlslFunction *next_overload;
};

typedef struct HlslPass {
    const char *name; /* or NULL */
    SourceLocation where;
    HlslVariables annotations;
    HlslStates states;
} HlslPass;

typedef struct HlslTechnique {
    const char *name; /* or NULL */
    SourceLocation where;
    HlslVariables annotations;
    LIST(HlslPass) passes;
} HlslTechnique;

/* Lists are in source order. */
typedef struct HlslProgram {
    Translation *translation;
    SourceLocation start;
    HlslVariables globals;
    HlslVariables bound_globals; /* those among them that name a register */
    LIST(HlslFunction *) functions;
    LIST(HlslTechnique) techniques;
    bool writes_globals;
    uint32_t run_count;
} HlslProgram;

/* A type as D3DX describes it. Nested arrays count as one; `elements` is 0 for what is no array. */
typedef struct HlslTypeDescription {
    D3DXPARAMETER_CLASS kind;
    D3DXPARAMETER_TYPE type;
    uint32_t rows, columns, elements;
    const HlslType *element; /* the type without its arrays */
} HlslTypeDescription;

HlslTypeDescription hlsl_type_describe(const HlslType *type);
