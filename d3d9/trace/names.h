/* Direct3D's numbers as a programmer would have written them. Call these in soft9's floating-point mode. */
#pragma once

#include <stdint.h>

#include "raster/base/text.h"

/* A group is the name of an enumeration, such as "D3DFORMAT", the prefix of a set of flags, such as "D3DUSAGE", or
 * "HRESULT". */
typedef struct NamedConstant {
    const char *group, *name;
    uint32_t value;
} NamedConstant;

/* Generated from the headers. Ends with a NULL group. */
extern const NamedConstant named_constants[];

/* The constant's name, or NULL. */
const char *names_find(const char *group, uint32_t value);

/* Appends 32 bits as `meaning`: a group, "float", "BOOL", "INT", "D3DCOLOR" or "hex". Anything else is unsigned. */
void names_append(Text *text, const char *meaning, uint32_t value);

/* The meaning of the value of a state, which is given by its name, such as "D3DRS_CULLMODE". */
const char *names_state_meaning(const char *state);
