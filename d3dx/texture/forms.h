/* Every call that reads a file has five forms. This lists them for the macros that define such calls.
 *
 * FORM receives the two parts of the name (an Ex goes between them), the FileSource, and its parameters.
 */
#pragma once

#include "d3dx/common/file.h"

// clang-format off
#define EACH_FILE_FORM(FORM)                                                                    \
    FORM(FromFile,         A, PATH_A(path),               const char *path)                     \
    FORM(FromFile,         W, PATH_W(path),               const WCHAR *path)                    \
    FORM(FromResource,     A, RESOURCE_A(module, name),   HMODULE module, const char *name)     \
    FORM(FromResource,     W, RESOURCE_W(module, name),   HMODULE module, const WCHAR *name)    \
    FORM(FromFileInMemory,  , IN_MEMORY(data, data_size), const void *data, UINT data_size)
// clang-format on
