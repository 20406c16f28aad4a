/* Instructions of the assembly language, and D3DXAssembleShader in all its forms.
 *
 * An instruction's name is words joined by underscores: the mnemonic, then a comparison, usage or texture type if it
 * takes one, then result modifiers. The opcode table says which operands follow. */
#include "d3dx/shader/assembler.h"

#include "d3dx/common/buffer.h"
#include "d3dx/shader/assembly_syntax.h"
#include "raster/bytecode/validator.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_VERSION_TOKENS = 5 };

typedef struct Word {
    const char *text;
    size_t length;
} Word;

typedef struct Assembler {
    AssemblyParser parser;
    bool validate;
    BcValidator validator;
    BcWriter writer;
    Assembled result;
} Assembler;

static Word first_word(const char *name)
{
    return (Word){name, strcspn(name, "_")};
}

/* Past the last word, the text is NULL. */
static Word next_word(Word word)
{
    return word.text[word.length] ? first_word(word.text + word.length + 1) : (Word){};
}

static bool word_is(Word word, const char *text)
{
    return word.text && text && bc_name_equals(word.text, word.length, text);
}

/* The place of a word in a list, or -1. */
static int word_find(Word word, const char *const *list, int count)
{
    for (int i = 0; i < count; i++)
        if (word_is(word, list[i]))
            return i;
    return -1;
}

[[noreturn]] static void fail_on_name(const AssemblyParser *parser, const char *reason)
{
    const Token *name = parser->next - 1;
    translation_fail(parser->translation, name->where, ASSEMBLY_SYNTAX_ERROR, "'%.40s' %s", name->text, reason);
}

static const BcOpcodeInfo *find_form(const AssemblyParser *parser, Word mnemonic, bool compares)
{
    const char *reason = "is not an instruction";
    for (size_t i = 0; i < bc_opcode_count; i++) {
        const BcOpcodeInfo *info = &bc_opcodes[i];
        if (info->compares != compares || !word_is(mnemonic, info->name))
            continue;
        if (info->profiles & parser->profile->bit)
            return info;
        reason = translation_format(parser->translation, "is not an instruction of %s", parser->profile->name);
    }
    fail_on_name(parser, reason);
}

/* "texcoord3" or "cube". Returns false when the word is neither kind. */
static bool read_declared_meaning(const AssemblyParser *parser, Word word, BcInstruction *instruction)
{
    int type = word_find(word, bc_texture_type_names, BC_TEXTURE_TYPE_COUNT);
    if (type >= 0) {
        instruction->declaration.texture_type = (BcTextureType)type;
        return true;
    }
    Word letters = {word.text, word.text ? strcspn(word.text, "0123456789_") : 0};
    int usage = word_find(letters, bc_usage_names, BC_USAGE_COUNT);
    if (usage < 0)
        return false;

    uint32_t index = 0;
    for (size_t i = letters.length; i < word.length; i++) {
        index = index * 10 + (uint32_t)(word.text[i] - '0');
        if (word.text[i] < '0' || word.text[i] > '9' || index > MAXD3DDECLUSAGEINDEX)
            fail_on_name(parser, "needs a usage index from 0 to 15");
    }
    instruction->declaration.usage = (BcUsage)usage;
    instruction->declaration.usage_index = index;
    return true;
}

static void read_result_modifier(const AssemblyParser *parser, Word word, BcDestination *destination)
{
    for (size_t i = 0; i < ASSEMBLY_RESULT_SPELLINGS; i++) {
        const ResultSpelling *spelling = &assembly_results[i];
        if (!word_is(word, spelling->word))
            continue;
        if ((spelling->shift && destination->shift) || (spelling->modifier & destination->modifiers))
            fail_on_name(parser, "has two modifiers of one kind");
        destination->shift = (int8_t)(destination->shift + spelling->shift);
        destination->modifiers |= spelling->modifier;
        return;
    }
    fail_on_name(parser, "has an unknown suffix");
}

/* The predicated forms may be written if_pred, callnz_pred, break_pred, or as a break with an operand. */
static bool is_predicated_break(const AssemblyParser *parser, Word mnemonic)
{
    const Token *next = parser->next;
    return word_is(mnemonic, "break") && next->kind != TOKEN_END &&
           (token_is(next, "!") || word_is(first_word(next->text), "p0"));
}

/* Sets the form and what else the name tells. The modifiers are left in the destination. */
static void read_name(AssemblyParser *parser, BcInstruction *instruction)
{
    Word mnemonic = first_word(assembly_name(parser, "an instruction"));
    Word word = next_word(mnemonic);
    int comparison = word_find(word, bc_comparison_names, BC_LE + 1);
    if (is_predicated_break(parser, mnemonic))
        mnemonic = first_word("breakp");

    const BcOpcodeInfo *info = find_form(parser, mnemonic, comparison > 0);
    instruction->info = info;
    instruction->opcode = info->opcode;
    instruction->control = comparison > 0 ? (uint8_t)comparison : info->control;

    if (comparison > 0 || (info->kind == BC_CLASS_FLOW && word_is(word, "pred")) ||
        (info->opcode == BC_DCL && read_declared_meaning(parser, word, instruction)))
        word = next_word(word);
    if (word.text && !info->destination)
        fail_on_name(parser, "has a suffix, but no result to modify");
    for (; word.text; word = next_word(word))
        read_result_modifier(parser, word, &instruction->destination);
}

static void read_values(AssemblyParser *parser, BcInstruction *instruction, unsigned count,
                        uint32_t (*read_value)(AssemblyParser *))
{
    for (unsigned i = 0; i < count; i++) {
        assembly_expect(parser, ",");
        instruction->bits[i] = read_value(parser);
    }
}

static void read_operands(AssemblyParser *parser, BcInstruction *instruction)
{
    const BcOpcodeInfo *info = instruction->info;
    if (info->destination) {
        BcDestination written = assembly_destination(parser);
        instruction->destination.reg = written.reg;
        instruction->destination.mask = written.mask;
    }
    for (size_t i = 0; info->sources[i]; i++) {
        if (i > 0 || info->destination)
            assembly_expect(parser, ",");
        instruction->sources[i] = assembly_source(parser);
    }
    if (info->opcode == BC_DEF)
        read_values(parser, instruction, 4, assembly_float);
    else if (info->opcode == BC_DEFI)
        read_values(parser, instruction, 4, assembly_integer);
    else if (info->opcode == BC_DEFB)
        read_values(parser, instruction, 1, assembly_boolean);

    if (assembly_accept(parser, ","))
        translation_fail(parser->translation, parser->next->where, ASSEMBLY_SYNTAX_ERROR, "%s has too many operands",
                         info->name);
}

static BcInstruction read_instruction(AssemblyParser *parser)
{
    BcInstruction instruction = {.coissue = assembly_accept(parser, "+")};
    if (assembly_accept(parser, "(")) {
        instruction.predicated = true;
        instruction.predicate = assembly_source(parser);
        assembly_expect(parser, ")");
    }
    read_name(parser, &instruction);
    read_operands(parser, &instruction);
    return instruction;
}

/* "vs_1_1" is one token, but "vs.1.1" and "ps.2.x" are several with nothing between them. */
static const BcProfile *read_version(AssemblyParser *parser)
{
    const char *what = "a shader version such as vs_2_0";
    const Token *first = parser->next;
    const char *name = assembly_name(parser, what);
    while (parser->next->kind != TOKEN_END && !parser->next->follows_space && !parser->next->starts_line &&
           parser->next - first < MAX_VERSION_TOKENS)
        name = translation_format(parser->translation, "%s%s", name, parser->next++->text);

    const BcProfile *profile = bc_profile_from_name(name, strlen(name));
    if (!profile) {
        parser->next = first;
        assembly_fail_expecting(parser, what);
    }
    return profile;
}

static void report_problem(Assembler *assembler, SourceLocation where)
{
    Translation *translation = assembler->parser.translation;
    const BcProblem *problem = &assembler->validator.problem;
    if (problem->severity == BC_MALFORMED)
        translation_fail(translation, where, ASSEMBLY_SYNTAX_ERROR, "%s", problem->message);
    if (!assembler->validate)
        return;
    if (problem->severity == BC_INVALID)
        translation_fail(translation, where, ASSEMBLY_INVALID, "%s", problem->message);
    translation_warn(translation, where, ASSEMBLY_UNPORTABLE, "%s; soft9 runs this, but Windows may refuse it",
                     problem->message);
}

static void assemble_all(void *context)
{
    Assembler *assembler = context;
    AssemblyParser *parser = &assembler->parser;
    parser->profile = read_version(parser);
    bc_writer_begin(&assembler->writer, parser->profile);
    bc_validator_begin(&assembler->validator, parser->profile);
    /* How many constants a vertex shader has is up to the device. */
    if (!parser->profile->pixel)
        assembler->validator.registers[BC_FILE_FLOAT] = BC_MAX_FLOAT_CONSTANTS;

    while (parser->next->kind != TOKEN_END) {
        SourceLocation where = parser->next->where;
        BcInstruction instruction = read_instruction(parser);
        if (!bc_validator_check(&assembler->validator, &instruction))
            report_problem(assembler, where);
        bc_write(&assembler->writer, &instruction);
    }
    if (!bc_validator_end(&assembler->validator))
        report_problem(assembler, parser->next->where);
    if (!bc_writer_end(&assembler->writer))
        translation_abandon(parser->translation, E_OUTOFMEMORY);

    size_t count = assembler->writer.count;
    assembler->result = (Assembled){TRANSLATION_NEW(parser->translation, uint32_t, count), count};
    memcpy(assembler->result.tokens, assembler->writer.tokens, count * sizeof(uint32_t));
}

/* A copy of the tokens without comments and pragmas, which ends with a TOKEN_END. */
static const Token *meaningful_tokens(Translation *translation, const Token *tokens, uint32_t count)
{
    Token *kept = TRANSLATION_NEW(translation, Token, (size_t)count + 1);
    Token *end = kept;
    bool in_comment = false;
    for (uint32_t i = 0; i < count; i++) {
        in_comment = token_is(&tokens[i], ";") || (in_comment && !tokens[i].starts_line);
        if (!in_comment && tokens[i].kind != TOKEN_PRAGMA)
            *end++ = tokens[i];
    }
    *end = (Token){.kind = TOKEN_END, .text = "", .where = {.file = "memory"}};
    if (count)
        end->where = tokens[count - 1].where;
    return kept;
}

Assembled shader_assemble(Translation *translation, const Token *tokens, uint32_t count, DWORD flags)
{
    Assembler *assembler = TRANSLATION_NEW(translation, Assembler, 1);
    assembler->parser = (AssemblyParser){translation, meaningful_tokens(translation, tokens, count)};
    assembler->validate = !(flags & D3DXSHADER_SKIPVALIDATION);

    /* The writer's memory is not the translation's, so the work gets a run of its own. */
    HRESULT result = translation_run(translation, assemble_all, assembler);
    free(assembler->writer.tokens);
    if (FAILED(result))
        translation_abandon(translation, result);
    return assembler->result;
}

typedef struct Job {
    Translation translation;
    Preprocessed source;
    DWORD flags;
    Assembled result;
} Job;

static void run_job(void *context)
{
    Job *job = context;
    job->result = shader_assemble(&job->translation, job->source.tokens, job->source.count, job->flags);
}

static HRESULT assemble_source(const char *method, FileSource file, const D3DXMACRO *defines, ID3DXInclude *include,
                               DWORD flags, ID3DXBuffer **shader, ID3DXBuffer **messages)
{
    const Source source = {.file = file, .defines = defines, .include = include, .assembly = true};
    if (shader)
        *shader = nullptr;

    Job job = {.flags = flags};
    HRESULT result = preprocess(&job.translation, &source, &job.source);
    if (SUCCEEDED(result))
        result = translation_run(&job.translation, run_job, &job);
    if (SUCCEEDED(result) && shader)
        result = d3dx_buffer_copy(job.result.tokens, job.result.count * sizeof(uint32_t), shader);
    return translation_finish(&job.translation, method, result == E_FAIL ? D3DXERR_INVALIDDATA : result, messages);
}

HRESULT WINAPI D3DXAssembleShader(const char *source, UINT size, const D3DXMACRO *defines, ID3DXInclude *include,
                                  DWORD flags, ID3DXBuffer **shader, ID3DXBuffer **messages)
{
    return assemble_source(__func__, IN_MEMORY(source, size), defines, include, flags, shader, messages);
}

HRESULT WINAPI D3DXAssembleShaderFromFileA(const char *path, const D3DXMACRO *defines, ID3DXInclude *include,
                                           DWORD flags, ID3DXBuffer **shader, ID3DXBuffer **messages)
{
    return assemble_source(__func__, PATH_A(path), defines, include, flags, shader, messages);
}

HRESULT WINAPI D3DXAssembleShaderFromFileW(const WCHAR *path, const D3DXMACRO *defines, ID3DXInclude *include,
                                           DWORD flags, ID3DXBuffer **shader, ID3DXBuffer **messages)
{
    return assemble_source(__func__, PATH_W(path), defines, include, flags, shader, messages);
}

HRESULT WINAPI D3DXAssembleShaderFromResourceA(HMODULE module, const char *resource, const D3DXMACRO *defines,
                                               ID3DXInclude *include, DWORD flags, ID3DXBuffer **shader,
                                               ID3DXBuffer **messages)
{
    return assemble_source(__func__, RESOURCE_A(module, resource), defines, include, flags, shader, messages);
}

HRESULT WINAPI D3DXAssembleShaderFromResourceW(HMODULE module, const WCHAR *resource, const D3DXMACRO *defines,
                                               ID3DXInclude *include, DWORD flags, ID3DXBuffer **shader,
                                               ID3DXBuffer **messages)
{
    return assemble_source(__func__, RESOURCE_W(module, resource), defines, include, flags, shader, messages);
}
