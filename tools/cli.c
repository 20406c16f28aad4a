/* Options go through getopt_long. soft9's log is caught, so that a failed call can be reported in its own words. */
#include "tools/cli.h"

#include "raster/base/arena.h"
#include "raster/base/disk.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_OPTIONS = 16, FIRST_LONG_OPTION = 256 };

static const Command *current;
static char last_reason[1024];
static IDirect3DDevice9 *device;

/* ---- Errors ---- */

static void complain(const char *format, va_list arguments) PRINTF_LIKE(1, 0);
static void complain(const char *format, va_list arguments)
{
    cli_progress(0, 0);
    fflush(stdout);
    fprintf(stderr, "soft9 %s: ", current->name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void cli_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    _Exit(STATUS_TROUBLE);
}

void cli_misuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    fprintf(stderr, "See 'soft9 %s --help'.\n", current->name);
    _Exit(STATUS_TROUBLE);
}

/* Drops the name of the call, which means nothing to someone who did not make it. */
static void remember_reason(void *context, Soft9LogLevel level, const char *line)
{
    const char *reason = strstr(line, ": ");
    snprintf(last_reason, sizeof last_reason, "%s", reason ? reason + 2 : line);
}

const char *cli_last_reason(void)
{
    return *last_reason ? last_reason : "no reason was given";
}

void cli_check(HRESULT result)
{
    if (FAILED(result))
        cli_fail("%s", cli_last_reason());
}

void cli_check_memory(bool allocated)
{
    if (!allocated)
        cli_fail("out of memory");
}

/* ---- Options ---- */

static void set_option(const Option *option, const char *value)
{
    if (option->flag) {
        *option->flag = true;
    } else if (option->text) {
        if (!*value)
            cli_misuse("--%s is empty", option->name);
        *option->text = value;
    } else if (option->repeated) {
        cli_check_memory(array_push(option->repeated, value));
    } else {
        char *end;
        long long number = strtoll(value, &end, 10);
        if (end == value || *end || number < option->least || number > INT_MAX)
            cli_misuse("--%s is '%s'; it must be a whole number from %u to %d", option->name, value, option->least,
                       INT_MAX);
        *option->number = (unsigned)number;
    }
}

char **cli_parse(const Command *command, int *count, char **arguments, const Option *options, bool program_follows)
{
    current = command;
    struct option known[MAX_OPTIONS + 2] = {{"help", no_argument, nullptr, 'h'}};
    char letters[2 * MAX_OPTIONS + 4] = "+:h", *end = letters + strlen(letters);
    for (int i = 0; options[i].name; i++) {
        const Option *option = &options[i];
        known[i + 1] = (struct option){option->name, option->flag ? no_argument : required_argument, nullptr,
                                       option->letter ? option->letter : FIRST_LONG_OPTION + i};
        if (option->letter)
            end += sprintf(end, "%c%s", option->letter, option->flag ? "" : ":");
    }

    for (int found; (found = getopt_long(*count, arguments, letters + !program_follows, known, nullptr)) != -1;) {
        if (found == 'h') {
            printf("usage: soft9 %s %s", command->name, command->help);
            exit(STATUS_OK);
        }
        if (found == '?' || found == ':')
            cli_misuse(found == ':' ? "%s needs a value" : "there is no option %s", arguments[optind - 1]);
        for (int i = 0; options[i].name; i++)
            if (known[i + 1].val == found)
                set_option(&options[i], optarg);
    }
    *count -= optind;
    return arguments + optind;
}

/* ---- Text and files ---- */

const char *cli_format(const char *format, ...)
{
    static Arena arena;
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
    char *text = arena_alloc(&arena, size);
    cli_check_memory(text);
    vsnprintf(text, size, format, again);
    va_end(again);
    va_end(arguments);
    return text;
}

void cli_write_file(const char *path, const void *data, size_t size)
{
    const char *fault = disk_create_folders_of(path);
    if (fault || (fault = disk_replace(path, data, size)))
        cli_fail("%s cannot be written: %s", path, fault);
}

void cli_write_text(const char *path, const Text *text)
{
    cli_check_memory(!text->failed);
    cli_write_file(path, text_string(text), text_length(text));
}

void cli_progress(size_t done, size_t total)
{
    if (!isatty(STDERR_FILENO))
        return;
    fputs("\r\033[K", stderr);
    if (done < total)
        fprintf(stderr, "%zu of %zu", done, total);
}

/* ---- Images ---- */

static const char *const image_types[] = {
    [D3DXIFF_BMP] = "BMP", [D3DXIFF_JPG] = "JPG", [D3DXIFF_TGA] = "TGA", [D3DXIFF_PNG] = "PNG", [D3DXIFF_DDS] = "DDS",
    [D3DXIFF_PPM] = "PPM", [D3DXIFF_DIB] = "DIB", [D3DXIFF_HDR] = "HDR", [D3DXIFF_PFM] = "PFM",
};

int cli_image_type(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (int i = 0; dot && i < (int)COUNT_OF(image_types); i++)
        if (text_equal_ignoring_case(dot + 1, image_types[i]))
            return i;
    return dot && text_equal_ignoring_case(dot, ".jpeg") ? D3DXIFF_JPG : -1;
}

const char *cli_image_type_name(D3DXIMAGE_FILEFORMAT type)
{
    return image_types[type];
}

IDirect3DDevice9 *cli_device(void)
{
    if (device)
        return device;
    soft9_set_log_callback(remember_reason, nullptr, SOFT9_LOG_WARN);
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    cli_check_memory(direct3d);
    D3DPRESENT_PARAMETERS parameters = {
        .BackBufferWidth = 1, .BackBufferHeight = 1, .SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
    cli_check(IDirect3D9_CreateDevice(direct3d, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, nullptr,
                                      D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device));
    IDirect3D9_Release(direct3d);

    /* Once D3DX has been given the device, its messages reach the callback too. */
    D3DXCheckTextureRequirements(device, nullptr, nullptr, nullptr, 0, nullptr, D3DPOOL_SCRATCH);
    return device;
}
