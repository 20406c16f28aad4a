/* The type checker. The parser hands it each expression as it is recognised; it fails the translation, or gives back a
 * typed node whose operands have been converted. */
#pragma once

#include "d3dx/hlsl/types.h"

enum { HLSL_MAX_EXPRESSION_DEPTH = 600 };

#define CHECK_FAIL(program, where, ...) translation_fail((program)->translation, where, __VA_ARGS__)

HlslExpression *check_new(HlslProgram *program, HlslExpressionKind kind, SourceLocation where, const HlslType *type);
/* Appends an operand, and gives `expression` back. */
HlslExpression *check_attach(HlslProgram *program, HlslExpression *expression, HlslExpression *operand);
HlslExpression *check_number(HlslProgram *program, SourceLocation where, HlslBase base, double number);
HlslExpression *check_variable(HlslProgram *program, SourceLocation where, HlslVariable *variable);

/* How far an implicit conversion goes, for choosing among overloads. */
enum { CONVERSION_SPREADS = 1 << 8, CONVERSION_TRUNCATES = 1 << 16, CONVERSION_IMPOSSIBLE = 1 << 24 };
unsigned check_conversion_cost(const HlslType *from, const HlslType *to);

HlslExpression *check_convert(HlslProgram *program, HlslExpression *value, const HlslType *type);
HlslExpression *check_cast(HlslProgram *program, SourceLocation where, HlslExpression *value, const HlslType *type);
HlslExpression *check_condition(HlslProgram *program, HlslExpression *value);
/* A constructor or braces. Nested braces must be flattened already. */
HlslExpression *check_compose(HlslProgram *program, SourceLocation where, const HlslType *type, HlslExpressions parts);

/* The type that two numeric operands meet in. */
const HlslType *check_common_type(HlslProgram *program, SourceLocation where, const HlslType *a, const HlslType *b);
void check_numeric(HlslProgram *program, const HlslExpression *value);

HlslExpression *check_unary(HlslProgram *program, SourceLocation where, HlslOperation operation, HlslExpression *value);
HlslExpression *check_binary(HlslProgram *program, SourceLocation where, HlslOperation operation, HlslExpression *left,
                             HlslExpression *right);
HlslExpression *check_conditional(HlslProgram *program, SourceLocation where, HlslExpression *condition,
                                  HlslExpression *yes, HlslExpression *no);
HlslExpression *check_member(HlslProgram *program, SourceLocation where, HlslExpression *value, const char *name);
HlslExpression *check_index(HlslProgram *program, SourceLocation where, HlslExpression *value, HlslExpression *index);

/* Checks that an expression can be written, and notes that its variable is. */
void check_target(HlslProgram *program, const HlslExpression *target);
HlslExpression *check_assign(HlslProgram *program, SourceLocation where, HlslExpression *target, HlslExpression *value);
/* `target operation= value` */
HlslExpression *check_update(HlslProgram *program, SourceLocation where, HlslOperation operation,
                             HlslExpression *target, HlslExpression *value);

/* `overloads` are the program's own functions of that name, newest first, or NULL. */
HlslExpression *check_call(HlslProgram *program, SourceLocation where, const char *name, HlslFunction *overloads,
                           HlslExpressions arguments);
/* `texture.Sample(sampler, coordinates)` and its kin. */
HlslExpression *check_method(HlslProgram *program, SourceLocation where, HlslExpression *object, const char *name,
                             HlslExpressions arguments);
/* `compile profile name(arguments)`, where the arguments are for the uniform parameters. */
HlslExpression *check_compile(HlslProgram *program, SourceLocation where, const char *profile, const char *name,
                              HlslFunction *overloads, HlslExpressions arguments);
