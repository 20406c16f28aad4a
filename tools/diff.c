/* soft9 diff: pairs images by name, and compares each pair as soft9_compare_surfaces does. */
#include "tools/diff.h"

#include "raster/base/disk.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

enum { MOST_SHOWN = 100, CLOSE_UP_MARGIN = 12 };

typedef struct Settings {
    Soft9CompareOptions compare;
    const char *pictures, *html, *junit;
    bool update, folders;
    unsigned shown; /* how many comparisons have their images in the page so far */
} Settings;

/* ---- Pairing ---- */

typedef enum Kind { KIND_MISSING, KIND_FILE, KIND_FOLDER } Kind;

static Kind kind_of(const char *path)
{
    struct stat status;
    if (!stat(path, &status))
        return S_ISDIR(status.st_mode) ? KIND_FOLDER : KIND_FILE;
    if (errno != ENOENT && errno != ENOTDIR)
        cli_fail("%s cannot be read: %s", path, strerror(errno));
    return KIND_MISSING;
}

/* Adds the images under root/prefix, as paths from the root. */
static void list_images(Words *names, const char *root, const char *prefix)
{
    const char *folder = cli_format("%s/%s", root, prefix);
    DIR *listing = opendir(folder);
    if (!listing)
        cli_fail("%s cannot be read: %s", folder, strerror(errno));
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_name[0] == '.')
            continue;
        const char *name = cli_format("%s%s", prefix, entry->d_name);
        if (kind_of(cli_format("%s/%s", root, name)) == KIND_FOLDER)
            list_images(names, root, cli_format("%s/", name));
        else if (cli_image_type(name) >= 0)
            cli_check_memory(array_push(names, name));
    }
    closedir(listing);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void pair_folders(Comparisons *pairs, const char *golden, const char *actual)
{
    Words names = {};
    list_images(&names, actual, "");
    if (kind_of(golden) == KIND_FOLDER)
        list_images(&names, golden, "");
    if (!names.count)
        cli_fail("there is no image in %s or in %s", golden, actual);
    qsort(names.items, names.count, sizeof *names.items, compare_names);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const Comparison pair = {name, cli_format("%s/%s", golden, name), cli_format("%s/%s", actual, name)};
        if (!i || strcmp(name, names.items[i - 1]) != 0)
            cli_check_memory(array_push(pairs, pair));
    }
    array_free(&names);
}

/* ---- One pair ---- */

static ID3DXBuffer *encode_png(IDirect3DSurface9 *surface, const RECT *part)
{
    ID3DXBuffer *file = nullptr;
    if (surface)
        cli_check(D3DXSaveSurfaceToFileInMemory(&file, D3DXIFF_PNG, surface, nullptr, part));
    return file;
}

/* The area around the differences, if it is small enough to be worth enlarging. */
static bool find_close_up(RECT *area, const Soft9Difference *difference, IDirect3DSurface9 *image)
{
    if (!difference->pixels)
        return false;
    D3DSURFACE_DESC size;
    IDirect3DSurface9_GetDesc(image, &size);
    const RECT *box = &difference->bounds;
    const LONG width = (LONG)size.Width, height = (LONG)size.Height;
    *area = (RECT){MAX(box->left - CLOSE_UP_MARGIN, 0), MAX(box->top - CLOSE_UP_MARGIN, 0),
                   MIN(box->right + CLOSE_UP_MARGIN, width), MIN(box->bottom + CLOSE_UP_MARGIN, height)};
    return (area->right - area->left) * 2 < width && (area->bottom - area->top) * 2 < height;
}

static void keep_pictures(Comparison *pair, IDirect3DSurface9 *const views[VIEW_COUNT],
                          const Soft9Difference *difference, Settings *settings)
{
    if (settings->pictures && views[VIEW_DIFFERENCE]) {
        const char *suffix = cli_image_type(pair->name) == D3DXIFF_PNG ? "" : ".png";
        ID3DXBuffer *file = encode_png(views[VIEW_DIFFERENCE], nullptr);
        cli_write_file(settings->folders ? cli_format("%s/%s%s", settings->pictures, pair->name, suffix)
                                         : settings->pictures,
                       ID3DXBuffer_GetBufferPointer(file), ID3DXBuffer_GetBufferSize(file));
        ID3DXBuffer_Release(file);
    }
    if (!settings->html || settings->shown++ >= MOST_SHOWN)
        return;
    RECT area;
    bool has_close_up = find_close_up(&area, difference, views[VIEW_ACTUAL]);
    for (int i = 0; i < VIEW_COUNT; i++) {
        pair->whole[i] = encode_png(views[i], nullptr);
        pair->close_up[i] = has_close_up ? encode_png(views[i], &area) : nullptr;
    }
}

static const char *describe(const Soft9Difference *found, const D3DSURFACE_DESC *golden, const D3DSURFACE_DESC *actual)
{
    if (found->sizes_differ)
        return cli_format("it is %u x %u, but the golden image is %u x %u", actual->Width, actual->Height,
                          golden->Width, golden->Height);
    if (!found->pixels)
        return found->largest > 0 ? cli_format("off by up to %g, within the tolerance", found->largest) : nullptr;
    return cli_format("%u of %u pixels differ, by up to %g, between (%d, %d) and (%d, %d)", found->pixels,
                      actual->Width * actual->Height, found->largest, found->bounds.left, found->bounds.top,
                      found->bounds.right - 1, found->bounds.bottom - 1);
}

static bool holds_one_image(const char *path)
{
    D3DXIMAGE_INFO info;
    cli_check(D3DXGetImageInfoFromFileA(path, &info));
    return info.ResourceType == D3DRTYPE_TEXTURE && info.MipLevels == 1;
}

static DiskFile read_file(const char *path)
{
    DiskFile file;
    const char *fault = disk_read(&file, path);
    if (fault)
        cli_fail("%s cannot be read: %s", path, fault);
    return file;
}

static bool same_bytes(const char *first_path, const char *second_path)
{
    DiskFile first = read_file(first_path), second = read_file(second_path);
    bool same = first.size == second.size && !memcmp(first.data, second.data, first.size);
    disk_release(&first);
    disk_release(&second);
    return same;
}

/* Gives the difference picture, if the images differ and there is a use for one. */
static IDirect3DSurface9 *compare_images(Comparison *pair, IDirect3DSurface9 *golden, IDirect3DSurface9 *actual,
                                         Soft9Difference *difference, const Settings *settings)
{
    Soft9CompareOptions options = settings->compare;
    HRESULT result = soft9_compare_surfaces(actual, golden, &options, difference);
    if (result != SOFT9_ERR_DIFFERENT)
        cli_check(result);
    D3DSURFACE_DESC golden_size, size;
    IDirect3DSurface9_GetDesc(golden, &golden_size);
    IDirect3DSurface9_GetDesc(actual, &size);
    pair->outcome = SUCCEEDED(result) ? OUTCOME_SAME : OUTCOME_DIFFERENT;
    pair->detail = describe(difference, &golden_size, &size);

    if (SUCCEEDED(result) && !(holds_one_image(pair->golden) && holds_one_image(pair->actual)) &&
        !same_bytes(pair->golden, pair->actual)) {
        pair->outcome = OUTCOME_DIFFERENT;
        pair->detail =
            "the first images match, but the files have more levels, faces or slices, and their bytes differ";
    }
    if (SUCCEEDED(result) || difference->sizes_differ || !(settings->pictures || settings->html))
        return nullptr;
    cli_check(IDirect3DDevice9_CreateOffscreenPlainSurface(cli_device(), size.Width, size.Height, D3DFMT_X8R8G8B8,
                                                           D3DPOOL_SCRATCH, &options.picture, nullptr));
    result = soft9_compare_surfaces(actual, golden, &options, nullptr);
    if (result != SOFT9_ERR_DIFFERENT)
        cli_check(result);
    return options.picture;
}

/* A missing file gives no surface, and is no trouble. */
static bool load(Comparison *pair, const char *path, IDirect3DSurface9 **surface)
{
    if (kind_of(path) == KIND_MISSING || SUCCEEDED(soft9_load_surface(cli_device(), path, surface)))
        return true;
    pair->outcome = OUTCOME_TROUBLE;
    pair->detail = cli_format("%s", cli_last_reason());
    return false;
}

static void update_golden(Comparison *pair)
{
    DiskFile file = read_file(pair->actual);
    cli_write_file(pair->golden, file.data, file.size);
    disk_release(&file);
    pair->outcome = OUTCOME_UPDATED;
    pair->detail = cli_format("wrote %s", pair->golden);
}

static void judge(Comparison *pair, Settings *settings)
{
    IDirect3DSurface9 *views[VIEW_COUNT] = {};
    Soft9Difference difference = {};
    if (load(pair, pair->actual, &views[VIEW_ACTUAL]) && load(pair, pair->golden, &views[VIEW_GOLDEN])) {
        if (!views[VIEW_ACTUAL]) {
            pair->outcome = OUTCOME_NO_ACTUAL;
            pair->detail = cli_format("there is no %s; if that is as intended, delete %s", pair->actual, pair->golden);
        } else if (!views[VIEW_GOLDEN]) {
            pair->outcome = OUTCOME_NO_GOLDEN;
            pair->detail = cli_format("there is no %s; --update writes it", pair->golden);
        } else {
            views[VIEW_DIFFERENCE] =
                compare_images(pair, views[VIEW_GOLDEN], views[VIEW_ACTUAL], &difference, settings);
        }
    }
    if (pair->outcome != OUTCOME_SAME)
        keep_pictures(pair, views, &difference, settings);
    if (settings->update && views[VIEW_ACTUAL] && pair->outcome != OUTCOME_SAME)
        update_golden(pair);
    for (int i = 0; i < VIEW_COUNT; i++)
        if (views[i])
            IDirect3DSurface9_Release(views[i]);
}

/* ---- The command ---- */

static void read_arguments(int count, char **arguments, Settings *settings, Comparisons *pairs)
{
    unsigned tolerance = 0;
    bool ignore_alpha = false;
    const Option options[] = {
        {"tolerance", .number = &tolerance},     {"max-pixels", .number = &settings->compare.max_pixels},
        {"ignore-alpha", .flag = &ignore_alpha}, {"diff", .text = &settings->pictures},
        {"html", .text = &settings->html},       {"junit", .text = &settings->junit},
        {"update", .flag = &settings->update},   {},
    };
    char **paths = cli_parse(&diff_command, &count, arguments, options, false);
    if (count != 2 || !*paths[0] || !*paths[1])
        cli_misuse("name two images, or two folders: first the golden one, then the actual one");
    settings->compare.tolerance = (float)tolerance;
    settings->compare.ignore_alpha = ignore_alpha;

    const char *golden = paths[0], *actual = paths[1];
    Kind golden_kind = kind_of(golden), kind = kind_of(actual);
    if (kind == KIND_MISSING)
        cli_fail("there is no %s", actual);
    if (golden_kind != KIND_MISSING && golden_kind != kind)
        cli_misuse("%s is a folder and %s is not", kind == KIND_FOLDER ? actual : golden,
                   kind == KIND_FOLDER ? golden : actual);
    settings->folders = kind == KIND_FOLDER;
    if (settings->folders)
        pair_folders(pairs, golden, actual);
    else
        cli_check_memory(array_push(pairs, (Comparison){actual, golden, actual}));
}

static int diff(int count, char **arguments)
{
    static Comparisons pairs;
    Settings settings = {};
    read_arguments(count, arguments, &settings, &pairs);

    int status = STATUS_OK;
    for (size_t i = 0; i < pairs.count; i++) {
        Comparison *pair = &pairs.items[i];
        cli_progress(i, pairs.count);
        judge(pair, &settings);
        cli_progress(0, 0);
        if (pair->detail)
            printf("%s: %s: %s\n", pair->name, diff_outcome_name(pair->outcome), pair->detail);
        if (!outcome_passes(pair->outcome))
            status = MAX(status, pair->outcome == OUTCOME_TROUBLE ? STATUS_TROUBLE : STATUS_FAILED);
    }
    if (settings.html)
        diff_write_html(settings.html, &pairs);
    if (settings.junit)
        diff_write_junit(settings.junit, &pairs);
    puts(diff_summary(&pairs));
    return status;
}

const Command diff_command = {
    "diff",
    "compare images, or folders of them, with golden ones",
    "[OPTION...] GOLDEN ACTUAL\n"
    "\n"
    "Compares the pixels of two images, or of the images of the same names in two folders and below.\n"
    "The comparison is exact unless an option says otherwise. An image that is missing on either side fails.\n"
    "\n"
    "  --tolerance N    let each channel be off by N in 255\n"
    "  --max-pixels N   let N pixels of each image differ\n"
    "  --ignore-alpha   compare only red, green and blue\n"
    "  --diff PATH      save a PNG of the differences; for folders, PATH is a folder of them\n"
    "  --html FILE      write a report that holds the images\n"
    "  --junit FILE     write JUnit XML\n"
    "  --update         copy each new or different image from ACTUAL to GOLDEN\n"
    "\n"
    "Exit status: 0 if the images are the same, 1 if they differ, 2 for trouble.\n",
    diff,
};
