/* The integer expressions of #if and #elif, in 64 bits. Unknown names are 0. */
#include "d3dx/shader/preprocess_private.h"

typedef struct Evaluator {
    Preprocessor *preprocessor;
    SourceLocation where;
    Tokens tokens;
    uint32_t position, depth;
    uint32_t unevaluated; /* inside the side of && || ?: that does not count */
} Evaluator;

typedef enum {
    OR,
    AND,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    EQ,
    NE,
    LT,
    GT,
    LE,
    GE,
    LEFT,
    RIGHT,
    ADD,
    SUB,
    MUL,
    DIV,
    MOD
} Operator;

static const struct {
    const char *text;
    int precedence;
} operators[] = {
    [OR] = {"||", 1},  [AND] = {"&&", 2},  [BIT_OR] = {"|", 3}, [BIT_XOR] = {"^", 4}, [BIT_AND] = {"&", 5},
    [EQ] = {"==", 6},  [NE] = {"!=", 6},   [LT] = {"<", 7},     [GT] = {">", 7},      [LE] = {"<=", 7},
    [GE] = {">=", 7},  [LEFT] = {"<<", 8}, [RIGHT] = {">>", 8}, [ADD] = {"+", 9},     [SUB] = {"-", 9},
    [MUL] = {"*", 10}, [DIV] = {"/", 10},  [MOD] = {"%", 10},
};

[[noreturn]] static void fail(const Evaluator *evaluator, const char *reason)
{
    PREPROCESS_FAIL(evaluator->preprocessor, evaluator->where, 1500, "%s in the condition", reason);
}

static bool accept(Evaluator *evaluator, const char *text)
{
    const bool found =
        evaluator->position < evaluator->tokens.count && token_is(&evaluator->tokens.items[evaluator->position], text);
    evaluator->position += found;
    return found;
}

static void descend(Evaluator *evaluator)
{
    if (++evaluator->depth > PREPROCESS_MAX_NESTING)
        PREPROCESS_FAIL(evaluator->preprocessor, evaluator->where, 1508, "the condition nests more than %d deep",
                        PREPROCESS_MAX_NESTING);
}

static int64_t conditional(Evaluator *evaluator);

static int64_t primary(Evaluator *evaluator)
{
    if (accept(evaluator, "(")) {
        const int64_t value = conditional(evaluator);
        if (!accept(evaluator, ")"))
            fail(evaluator, "missing ')'");
        return value;
    }
    if (evaluator->position == evaluator->tokens.count)
        fail(evaluator, "missing value");
    const Token *token = &evaluator->tokens.items[evaluator->position++];
    if (token->kind == TOKEN_NAME)
        return token_is(token, "true");
    Number number;
    if ((token->kind != TOKEN_NUMBER && token->kind != TOKEN_CHARACTER) || !number_parse(token->text, &number))
        fail(evaluator, "syntax error");
    return number.is_float ? (int64_t)MIN(number.value, INT32_MAX) : (int64_t)number.whole;
}

static int64_t unary(Evaluator *evaluator)
{
    int64_t value;
    descend(evaluator);
    if (accept(evaluator, "!"))
        value = !unary(evaluator);
    else if (accept(evaluator, "~"))
        value = ~unary(evaluator);
    else if (accept(evaluator, "-"))
        value = (int64_t)(0 - (uint64_t)unary(evaluator));
    else if (accept(evaluator, "+"))
        value = unary(evaluator);
    else
        value = primary(evaluator);
    evaluator->depth--;
    return value;
}

static int64_t apply(const Evaluator *evaluator, Operator operation, int64_t a, int64_t b)
{
    const bool divides = b != 0 && b != -1;
    if ((operation == DIV || operation == MOD) && b == 0 && !evaluator->unevaluated)
        fail(evaluator, "division by zero");
    const uint64_t x = (uint64_t)a, y = (uint64_t)b;
    const int64_t results[] = {
        [OR] = a || b,
        [AND] = a && b,
        [BIT_OR] = a | b,
        [BIT_XOR] = a ^ b,
        [BIT_AND] = a & b,
        [EQ] = (a == b),
        [NE] = (a != b),
        [LT] = (a < b),
        [GT] = (a > b),
        [LE] = (a <= b),
        [GE] = (a >= b),
        [LEFT] = (int64_t)(x << (y & 63)),
        [RIGHT] = a >> (y & 63),
        [ADD] = (int64_t)(x + y),
        [SUB] = (int64_t)(x - y),
        [MUL] = (int64_t)(x * y),
        [DIV] = divides ? a / b : (int64_t)(x * y),
        [MOD] = divides ? a % b : 0,
    };
    return results[operation];
}

static int64_t binary(Evaluator *evaluator, int lowest)
{
    int64_t left = unary(evaluator);
    for (;;) {
        size_t found = 0;
        while (found < COUNT_OF(operators) &&
               !(operators[found].precedence >= lowest && accept(evaluator, operators[found].text)))
            found++;
        if (found == COUNT_OF(operators))
            return left;
        const bool decided = (found == OR && left) || (found == AND && !left);
        evaluator->unevaluated += decided;
        const int64_t right = binary(evaluator, operators[found].precedence + 1);
        evaluator->unevaluated -= decided;
        left = apply(evaluator, (Operator)found, left, right);
    }
}

static int64_t choice(Evaluator *evaluator, bool chosen)
{
    descend(evaluator);
    evaluator->unevaluated += !chosen;
    const int64_t value = conditional(evaluator);
    evaluator->unevaluated -= !chosen;
    evaluator->depth--;
    return value;
}

static int64_t conditional(Evaluator *evaluator)
{
    const int64_t condition = binary(evaluator, 0);
    if (!accept(evaluator, "?"))
        return condition;
    const int64_t first = choice(evaluator, condition != 0);
    if (!accept(evaluator, ":"))
        fail(evaluator, "missing ':'");
    const int64_t second = choice(evaluator, condition == 0);
    return condition ? first : second;
}

/* Replaces each `defined NAME` and `defined(NAME)` by its value, in place. */
static Tokens resolve_defined(const Evaluator *evaluator, Tokens line)
{
    uint32_t kept = 0;
    for (uint32_t at = 0; at < line.count; at++) {
        Token token = line.items[at];
        if (token_is(&token, "defined")) {
            const bool bracketed = at + 1 < line.count && token_is(&line.items[at + 1], "(");
            const uint32_t name = at + 1 + bracketed;
            at = name + bracketed;
            if (at >= line.count || !line.items[name].name || (bracketed && !token_is(&line.items[at], ")")))
                fail(evaluator, "'defined' needs a name");
            token = (Token){.kind = TOKEN_NUMBER, .text = line.items[name].name->macro ? "1" : "0"};
        }
        line.items[kept++] = token;
    }
    line.count = kept;
    return line;
}

bool preprocess_evaluate(Preprocessor *preprocessor, SourceLocation where, Tokens line)
{
    Evaluator evaluator = {.preprocessor = preprocessor, .where = where};
    evaluator.tokens = resolve_defined(&evaluator, macro_expand_all(preprocessor, resolve_defined(&evaluator, line)));
    const bool value = conditional(&evaluator) != 0;
    if (evaluator.position < evaluator.tokens.count)
        translation_warn(preprocessor->translation, where, 1500, "what follows the condition is ignored");
    return value;
}
