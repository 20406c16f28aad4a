/* The part of the platform layer that reads and writes whole files. Paths are UTF-8.
 *
 * A function that can fail returns NULL, or a few words that say why it failed.
 */
#pragma once

#include <stddef.h>

typedef struct DiskFile {
    void *data; /* read-only */
    size_t size;
    bool mapped;
} DiskFile;

/* The reason that stands for a failed allocation; compare the pointer. */
extern const char disk_out_of_memory[];

/* A large file is mapped rather than copied. */
const char *disk_read(DiskFile *file, const char *path);
void disk_release(DiskFile *file);

/* Writes beside `path` and then renames, so that a failure leaves the old file whole. */
const char *disk_replace(const char *path, const void *data, size_t size);

/* Creates each folder that `path` names before a slash, if it is missing. */
const char *disk_create_folders_of(const char *path);

/* The path that Windows would take `typed` to mean: backslashes separate, and letter case does not matter. With
 * `creating`, the last component need not exist. When nothing matches, the result is a path that will fail to open.
 * The caller frees it; NULL when out of memory. */
char *disk_resolve(const char *typed, bool creating);

/* New UTF-8 text from the encoding of the A functions; NULL when out of memory. */
char *disk_name_from_narrow(const char *name);

/* A resource linked into a module, or NULL. Only Windows has these. A name like "#7" is a number. A NULL type stands
 * for raw data or a bitmap. */
const void *disk_find_resource(void *module, const char *name, const char *type, size_t *size);
