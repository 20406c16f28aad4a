/* Direct3DShaderValidatorCreate9: the undocumented object through which Microsoft's shader compiler and assembler check
 * their output, one instruction at a time. No header declares it; they find it by name. */
#include <d3d9.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "raster/base/log.h"
#include "raster/bytecode/validator.h"

/* Windows' numbers for the problems that are the caller's rather than the shader's. */
enum { ID_BEGIN_OUT_OF_ORDER = 0xeb, ID_BAD_VERSION = 0xef, ID_GIVING_UP = 0xf0 };

typedef HRESULT WINAPI ValidatorCallback(const char *file, int line, DWORD_PTR severity, DWORD_PTR id,
                                         const char *message, void *context);

typedef struct ShaderValidator ShaderValidator;

typedef struct ShaderValidatorVtable {
    HRESULT(WINAPI *QueryInterface)(ShaderValidator *validator, REFIID iid, void **out);
    ULONG(WINAPI *AddRef)(ShaderValidator *validator);
    ULONG(WINAPI *Release)(ShaderValidator *validator);
    HRESULT(WINAPI *Begin)(ShaderValidator *validator, ValidatorCallback *callback, void *context, DWORD_PTR flags);
    HRESULT(WINAPI *Instruction)
    (ShaderValidator *validator, const char *file, int line, const DWORD *tokens, UINT count);
    HRESULT(WINAPI *End)(ShaderValidator *validator);
} ShaderValidatorVtable;

/* A validator whose calls came out of order, or that saw no version, is of no further use. */
typedef enum { IDLE, BEFORE_VERSION, IN_SHADER, AFTER_END_TOKEN, BROKEN } Progress;

struct ShaderValidator {
    const ShaderValidatorVtable *vtable;
    atomic_uint references;
    Progress progress;
    bool failed;
    ValidatorCallback *callback;
    void *context;
    BcValidator rules;
};

static void report(ShaderValidator *validator, const char *file, int line, unsigned id, const char *message)
{
    log_warn("IDirect3DShaderValidator9: %s", message);
    validator->failed = true;
    if (validator->callback)
        validator->callback(file, line, 0, id, message, validator->context);
}

static HRESULT give_up(ShaderValidator *validator, unsigned id, const char *message)
{
    report(validator, nullptr, 0, id, message);
    validator->progress = BROKEN;
    return E_FAIL;
}

static ULONG WINAPI validator_add_ref(ShaderValidator *validator)
{
    return ++validator->references;
}

static ULONG WINAPI validator_release(ShaderValidator *validator)
{
    ULONG left = --validator->references;
    if (!left)
        free(validator);
    return left;
}

static HRESULT WINAPI validator_query_interface(ShaderValidator *validator, REFIID iid, void **out)
{
    REJECT_IF(!out, E_POINTER, "ppvObj is NULL");
    *out = nullptr;
    if (!IsEqualGUID(iid, &IID_IUnknown))
        return E_NOINTERFACE;
    validator_add_ref(validator);
    *out = validator;
    return S_OK;
}

static HRESULT WINAPI validator_begin(ShaderValidator *validator, ValidatorCallback *callback, void *context,
                                      DWORD_PTR flags)
{
    validator->callback = callback;
    validator->context = context;
    if (validator->progress != IDLE)
        return give_up(validator, ID_BEGIN_OUT_OF_ORDER, "Begin was called before the last shader had ended");
    validator->progress = BEFORE_VERSION;
    validator->failed = false;
    return S_OK;
}

static HRESULT read_version(ShaderValidator *validator, const DWORD *tokens, UINT count)
{
    const BcProfile *profile = count == 1 ? bc_profile_from_version(tokens[0]) : nullptr;
    if (!profile) {
        report(validator, nullptr, -1, ID_BAD_VERSION, "the first instruction is not the version of a shader");
        return give_up(validator, ID_GIVING_UP, "a shader of no known version cannot be validated");
    }
    bc_validator_begin(&validator->rules, profile);
    validator->progress = IN_SHADER;
    return S_OK;
}

/* A problem in the shader is reported at once, but only End fails for it. */
static HRESULT WINAPI validator_instruction(ShaderValidator *validator, const char *file, int line, const DWORD *tokens,
                                            UINT count)
{
    REJECT_IF(validator->progress == BROKEN, E_FAIL, "an earlier call has broken the validator");
    if (!tokens || !count || validator->progress == IDLE || validator->progress == AFTER_END_TOKEN)
        return give_up(validator, BC_ID_OTHER, "Instruction needs tokens, between Begin and the end token");
    if (validator->progress == BEFORE_VERSION)
        return read_version(validator, tokens, count);

    BcValidator *rules = &validator->rules;
    BcReader reader = {.tokens = (const uint32_t *)tokens, .count = count, .profile = rules->profile};
    BcInstruction instruction;
    bool more = bc_read(&reader, &instruction);
    if (reader.error)
        report(validator, file, line, BC_ID_OTHER, reader.error);
    else if (!(more ? bc_validator_check(rules, &instruction) : bc_validator_end(rules)) &&
             rules->problem.severity <= BC_INVALID)
        report(validator, file, line, rules->problem.id, rules->problem.message);
    if (!more && !reader.error)
        validator->progress = AFTER_END_TOKEN;
    return S_OK;
}

static HRESULT WINAPI validator_end(ShaderValidator *validator)
{
    REJECT_IF(validator->progress == BROKEN, E_FAIL, "an earlier call has broken the validator");
    if (validator->progress != AFTER_END_TOKEN)
        return give_up(validator, BC_ID_OTHER, "End was called before the end token");
    validator->progress = IDLE;
    return validator->failed ? E_FAIL : S_OK;
}

SOFT9_BEGIN_API
ShaderValidator *WINAPI Direct3DShaderValidatorCreate9(void);
SOFT9_END_API

ShaderValidator *WINAPI Direct3DShaderValidatorCreate9(void)
{
    static const ShaderValidatorVtable vtable = {validator_query_interface, validator_add_ref,     validator_release,
                                                 validator_begin,           validator_instruction, validator_end};
    ShaderValidator *validator = calloc(1, sizeof *validator);
    if (!validator) {
        log_error("Direct3DShaderValidatorCreate9: out of memory");
        return nullptr;
    }
    validator->vtable = &vtable;
    validator->references = 1;
    return validator;
}
