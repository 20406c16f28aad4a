/* A D3DXHANDLE is either a name or the address of something that starts with a HandleTag. No name starts with the
 * tag's first byte, so the two can be told apart at any address, and a handle of one effect works on another. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum HandleKind {
    HANDLE_CONSTANT = 1,
    HANDLE_PARAMETER,
    HANDLE_TECHNIQUE,
    HANDLE_PASS,
    HANDLE_FUNCTION,
    HANDLE_BLOCK
} HandleKind;

/* Also a short string, so that a handle of the wrong kind is a name that nothing has. */
typedef struct HandleTag {
    unsigned char mark, kind, end;
} HandleTag;

enum { HANDLE_MARK = 0xff };
#define HANDLE_TAG(kind) ((HandleTag){HANDLE_MARK, kind, 0})

static inline void *handle_target(const char *handle, HandleKind kind)
{
    return handle && (unsigned char)handle[0] == HANDLE_MARK && handle[1] == (char)kind ? (void *)handle : nullptr;
}

/* For the log. */
static inline const char *handle_label(const char *handle)
{
    return !handle ? "NULL" : (unsigned char)handle[0] == HANDLE_MARK ? "(a handle of another kind)" : handle;
}

/* Names are paths such as "lights[2].colour" or "scale@Minimum". */
static inline size_t path_name_length(const char *path)
{
    return strcspn(path, ".[@");
}

static inline bool path_names(const char *path, size_t length, const char *name)
{
    return name && name[0] == path[0] && strncmp(name, path, length) == 0 && !name[length];
}

/* Reads "[n]" and returns what follows it, or NULL. */
static inline const char *path_read_index(const char *path, uint32_t *index)
{
    size_t digits = strspn(path + 1, "0123456789");
    if (digits == 0 || digits > 9 || path[1 + digits] != ']')
        return nullptr;
    *index = 0;
    for (size_t i = 1; i <= digits; i++)
        *index = *index * 10 + (uint32_t)(path[i] - '0');
    return path + digits + 2;
}
