/* Whole files over POSIX, where Windows' way with separators and letter case has to be imitated. */
#include "raster/base/disk.h"

#include "raster/base/macros.h"
#include "raster/base/unicode.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Below this, a copy costs less than a mapping. */
enum { SMALLEST_MAPPED_SIZE = 256 << 10 };

const char disk_out_of_memory[] = "out of memory";

static const char *last_error(void)
{
    return errno == ENOMEM ? disk_out_of_memory : strerror(errno);
}

/* ---- Reading ---- */

static const char *copy_contents(DiskFile *file, int descriptor, size_t size)
{
    file->data = malloc(MAX(size, 1));
    if (!file->data)
        return disk_out_of_memory;
    while (file->size < size) {
        ssize_t count = read(descriptor, (char *)file->data + file->size, size - file->size);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return last_error();
        file->size += (size_t)MAX(count, 0);
    }
    return nullptr;
}

static const char *read_contents(DiskFile *file, int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status))
        return last_error();
    if (!S_ISREG(status.st_mode))
        return "it is not a regular file";
    if ((uintmax_t)status.st_size > UINT32_MAX)
        return "it is 4 GiB or larger";

    size_t size = (size_t)status.st_size;
    void *view = size < SMALLEST_MAPPED_SIZE ? MAP_FAILED : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (view == MAP_FAILED)
        return copy_contents(file, descriptor, size);
    *file = (DiskFile){view, size, .mapped = true};
    return nullptr;
}

const char *disk_read(DiskFile *file, const char *path)
{
    *file = (DiskFile){};
    /* Opening a named pipe must not wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return last_error();
    const char *fault = read_contents(file, descriptor);
    close(descriptor);
    if (fault)
        disk_release(file);
    return fault;
}

void disk_release(DiskFile *file)
{
    if (file->mapped)
        munmap(file->data, file->size);
    else
        free(file->data);
    *file = (DiskFile){};
}

/* ---- Writing ---- */

static const char *write_and_close(int descriptor, const char *data, size_t size)
{
    const char *fault = nullptr;
    for (size_t done = 0; done < size && !fault;) {
        ssize_t count = write(descriptor, data + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            fault = last_error();
    }
    return close(descriptor) && !fault ? last_error() : fault;
}

static int create_beside(const char *path, char temporary[PATH_MAX])
{
    static atomic_uint serial;
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash + 1 - path) : 0, descriptor;
    do {
        if (snprintf(temporary, PATH_MAX, "%.*s.soft9-%ld-%u", folder_length, path, (long)getpid(), serial++) >=
            PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

const char *disk_replace(const char *path, const void *data, size_t size)
{
    /* What is replaced is the file that a link leads to, and it keeps its permissions. */
    char real_path[PATH_MAX], temporary[PATH_MAX];
    struct stat old;
    bool exists = !stat(path, &old);
    if (exists && !S_ISREG(old.st_mode)) {
        int device = open(path, O_WRONLY | O_CLOEXEC);
        return device < 0 ? last_error() : write_and_close(device, data, size);
    }
    if (exists && (access(path, W_OK) || !realpath(path, real_path)))
        return last_error();
    if (exists)
        path = real_path;

    int descriptor = create_beside(path, temporary);
    if (descriptor < 0)
        return last_error();
    if (exists)
        fchmod(descriptor, old.st_mode & 0777);
    const char *fault = write_and_close(descriptor, data, size);
    if (!fault && rename(temporary, path))
        fault = last_error();
    if (fault)
        unlink(temporary);
    return fault;
}

const char *disk_create_folders_of(const char *path)
{
    char *copy = strdup(path);
    const char *fault = copy ? nullptr : disk_out_of_memory;
    for (char *slash = copy; !fault && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(copy, 0777) && errno != EEXIST)
            fault = last_error();
        *slash = '/';
    }
    free(copy);
    return fault;
}

/* ---- Paths ---- */

static bool path_exists(const char *path)
{
    return !access(path, F_OK);
}

/* The first entry of `folder` after `previous`, in byte order, that is `name` but for its case. The order makes the
 * choice among several the same on every file system. */
static bool next_match(const char *folder, const char *name, char previous[NAME_MAX + 1])
{
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing)
        return false;
    char best[NAME_MAX + 1] = "";
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *other = entry->d_name;
        if (strcmp(other, previous) > 0 && (!*best || strcmp(other, best) < 0) && strcmp(other, name) != 0 &&
            unicode_equal_ignoring_case(other, name))
            snprintf(best, sizeof best, "%s", other);
    }
    closedir(listing);
    memcpy(previous, best, sizeof best);
    return *best;
}

/* Extends the first `length` bytes of `found`, an existing folder, with `rest`. Two folders may differ only in case,
 * so a dead end is retreated from. */
static bool match_components(char found[PATH_MAX], size_t length, const char *rest, bool last_may_be_new)
{
    size_t name_length = strcspn(rest, "/");
    bool is_last = !rest[name_length];
    char name[NAME_MAX + 1], match[NAME_MAX + 1] = "";
    if (name_length > NAME_MAX)
        return false;
    snprintf(name, sizeof name, "%.*s", (int)name_length, rest);
    const char *after = rest + name_length + strspn(rest + name_length, "/");

    for (const char *candidate = name;; candidate = match) {
        size_t end =
            length + (size_t)snprintf(found + length, PATH_MAX - length, "%s%s", candidate, is_last ? "" : "/");
        if (end >= PATH_MAX)
            return false;
        if (is_last ? last_may_be_new || path_exists(found)
                    : path_exists(found) && match_components(found, end, after, last_may_be_new))
            return true;
        found[length] = '\0';
        if (!next_match(found, name, match))
            return false;
    }
}

char *disk_resolve(const char *typed, bool creating)
{
    char *path = strdup(typed), found[PATH_MAX];
    if (!path || path_exists(path))
        return path;
    for (char *backslash = path; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    if (!match_components(found, 0, path, false) && !(creating && match_components(found, 0, path, true)))
        return path;
    free(path);
    return strdup(found);
}

char *disk_name_from_narrow(const char *name)
{
    return strdup(name);
}

const void *disk_find_resource(void *module, const char *name, const char *type, size_t *size)
{
    *size = 0;
    return nullptr;
}
