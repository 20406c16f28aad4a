/* What the validator's files share. */
#pragma once

#include "raster/bytecode/validator.h"

/* Records a problem, unless one as bad is already recorded. The instruction's name goes before the message. */
__attribute__((format(printf, 3, 4))) void bc_report(BcValidator *validator, BcSeverity severity, const char *format,
                                                     ...);

void bc_check_operands(BcValidator *validator, const BcInstruction *instruction);
void bc_check_portability(BcValidator *validator, const BcInstruction *instruction);
void bc_check_portability_at_end(BcValidator *validator);

static inline BcName bc_name_of(const BcValidator *validator, const BcRegister *reg)
{
    return bc_register_name(validator->profile, reg->file, reg->index);
}
