/* The preprocessor that HLSL, effects and assembly share, seen through D3DXPreprocessShader. */
#include <ctype.h>
#include <d3dx9.h>
#include <stdio.h>
#include <string.h>

#include "raster/base/macros.h"
#include "tests/support/test.h"

enum { TEXT_SIZE = 512 };

typedef struct Outcome {
    HRESULT result;
    char text[TEXT_SIZE], messages[TEXT_SIZE];
} Outcome;

/* Leaves out #line, and white space outside strings. */
static void copy_tokens(char *out, const char *text)
{
    for (bool quoted = false; *text; text++) {
        if (!quoted && !strncmp(text, "#line", strlen("#line"))) {
            text += strcspn(text, "\n") - 1;
        } else if (quoted || !isspace((unsigned char)*text)) {
            *out++ = *text;
            quoted ^= *text == '"' && text[-1] != '\\';
        }
    }
    *out = '\0';
}

static Outcome preprocess(const char *source)
{
    static const D3DXMACRO defines[] = {{"GIVEN", "7"}, {}};
    ID3DXBuffer *text = nullptr, *messages = nullptr;
    Outcome outcome = {D3DXPreprocessShader(source, (UINT)strlen(source), defines, nullptr, &text, &messages)};
    if (text) {
        assert_in_range(ID3DXBuffer_GetBufferSize(text), 1, TEXT_SIZE);
        copy_tokens(outcome.text, ID3DXBuffer_GetBufferPointer(text));
        ID3DXBuffer_Release(text);
    }
    if (messages) {
        snprintf(outcome.messages, TEXT_SIZE, "%s", (const char *)ID3DXBuffer_GetBufferPointer(messages));
        ID3DXBuffer_Release(messages);
    }
    return outcome;
}

static void assert_becomes(const char *source, const char *expected)
{
    const Outcome outcome = preprocess(source);
    if (FAILED(outcome.result) || strcmp(outcome.text, expected) != 0)
        fail_msg("%s\nbecame '%s', not '%s'. %s", source, outcome.text, expected, outcome.messages);
}

static void macros_expand_as_in_c(void **state)
{
    static const char *const rows[][2] = {
        {"#define A B + GIVEN\n#define B 2\nA", "2+7"},
        {"#define A A + 1\nA", "A+1"},
        {"#define A B\n#define B A\nA B", "AB"},
        {"#define F(x, y) x * y\nF((1, 2), F(3, 4)) F", "(1,2)*3*4F"},
        {"#define F (x)\nF(1)", "(x)(1)"},
        {"#define F() 1\nF(\n)", "1"},
        {"#define A 1\n#undef A\n#undef NEVER\nA", "A"},
        {"#define A 1 + \\\n 2\n#define A 1 + 2\nA", "1+2"},
        {"#define A 1\n\"A\" /* A */ // A\nA", "\"A\"1"},
        {"#define S(x) #x\nS(  a   +  GIVEN ) S(\"q\")", "\"a + GIVEN\"\"\\\"q\\\"\""},
        {"#define S(x) #x\n#define T(x) S(x)\nT(GIVEN)", "\"7\""},
        {"#define J(a, b) a ## b\n#define float4 ok\nJ(float, 4) J(GIV, EN) J(, 3) J(GIVEN, )", "ok737"},
        {"\n\n__LINE__\n#line 40 \"moved.fx\"\n__LINE__ __FILE__", "340\"moved.fx\""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_becomes(rows[i][0], rows[i][1]);
}

static void conditions_follow_the_rules_of_c(void **state)
{
    static const char *const truths[] = {
        "1 + 2 * 3 == 7",
        "(1 + 2) * 3 == 9",
        "7 / 2 == 3 && 7 % 4 == 3 && 2 - 3 - 4 == -5",
        "1 << 4 == 16 && 32 >> 2 == 8",
        "(6 & 3) == 2 && (6 | 3) == 7 && (6 ^ 3) == 5 && ~0 == -1",
        "1 < 2 && 2 <= 2 && 3 > 2 && 3 >= 3 && 1 != 2",
        "0x10 == 16 && 010 == 8 && +1",
        "!0 && !!5 == 1",
        "0 || GIVEN == 7",
        "!UNKNOWN",
        "defined GIVEN && defined(GIVEN) && !defined(UNKNOWN)",
        "(0 ? 1 : 2) == 2 && (1 ? 3 : 4) == 3",
        "1 || 1 / 0",
        "!(0 && 1 / 0)",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(truths); i++) {
        char source[TEXT_SIZE];
        snprintf(source, sizeof source, "#if %s(%s)\nyes\n#else\nno\n#endif", i % 2 ? "!" : "", truths[i / 2]);
        assert_becomes(source, i % 2 ? "no" : "yes");
    }
}

static void one_branch_is_taken(void **state)
{
    assert_becomes("#if 0\na\n#elif GIVEN\nb\n#elif 1\nc\n#else\nd\n#endif\ne", "be");
    assert_becomes("#ifdef GIVEN\na\n#endif\n#ifndef GIVEN\nb\n#else\nc\n#endif", "ac");
    assert_becomes("#if 0\n#if 1\na\n#else\nb\n#endif\n#error no\n#nonsense\n#else\nc\n#endif", "c");
}

static void a_mistake_is_reported_with_its_line(void **state)
{
    static const char *const mistakes[] = {
        "#error stop here",        "#endif",          "#else",          "#elif 1", "#if 1 / 0\n#endif",
        "#if (1\n#endif",          "#if 1 +\n#endif", "#ifdef\n#endif", "#define", "#define F(x y) x",
        "#include \"absent.fxh\"", "#nonsense",
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        char source[TEXT_SIZE];
        snprintf(source, sizeof source, "\n\n%s\n", mistakes[i]);
        const Outcome outcome = preprocess(source);
        if (SUCCEEDED(outcome.result) || !strstr(outcome.messages, "(3"))
            fail_msg("%s gave %#x: %s", mistakes[i], (unsigned)outcome.result, outcome.messages);
    }
    assert_non_null(strstr(preprocess("#error stop here").messages, "stop here"));
    assert_true(FAILED(preprocess("#if 1\n").result));
    assert_true(FAILED(preprocess("#if 1\n#else\n#else\n#endif").result));
    assert_true(FAILED(preprocess("#define F(x) x\nF(1, 2)").result));
    assert_true(FAILED(preprocess("#define F(x) x\nF(1").result));
}

static void a_changed_definition_warns_and_holds(void **state)
{
    const Outcome outcome = preprocess("#define A 1\n#define A 2\nA");
    assert_ok(outcome.result);
    assert_string_equal(outcome.text, "2");
    assert_non_null(strstr(outcome.messages, "warning"));
    assert_string_equal(preprocess("#define A 1\n#define A 1\nA").messages, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(macros_expand_as_in_c),
        cmocka_unit_test(conditions_follow_the_rules_of_c),
        cmocka_unit_test(one_branch_is_taken),
        cmocka_unit_test(a_mistake_is_reported_with_its_line),
        cmocka_unit_test(a_changed_definition_warns_and_holds),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
