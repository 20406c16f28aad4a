/* What the subcommands of `soft9` share: options, errors, files and a headless device.
 *
 * A subcommand is one Command, listed in main.c. Its process is short, so trouble ends it on the spot. */
#pragma once

#include "raster/base/text.h"

#include <d3dx9.h>
#include <soft9.h>

enum { STATUS_OK, STATUS_FAILED, STATUS_TROUBLE };

typedef struct Command {
    const char *name;
    const char *summary;
    const char *help; /* what --help prints after "usage: soft9 NAME " */
    int (*run)(int count, char **arguments);
} Command;

extern const Command run_command, diff_command, inspect_command, texture_command, compile_command;

typedef ARRAY(const char *) Words;

/* Exactly one of the destinations is set. A list of options ends with a zeroed one. */
typedef struct Option {
    const char *name;
    char letter;
    bool *flag;
    const char **text;
    Words *repeated;
    unsigned *number;
    unsigned least; /* of the number */
} Option;

/* Fills in the options, answers --help, and returns the other arguments, which end with NULL.
 * With `program_follows`, the first of those ends the options. */
char **cli_parse(const Command *command, int *count, char **arguments, const Option *options, bool program_follows);

/* These end the process with STATUS_TROUBLE. The second also points to --help. */
[[noreturn]] void cli_fail(const char *format, ...) PRINTF_LIKE(1, 2);
[[noreturn]] void cli_misuse(const char *format, ...) PRINTF_LIKE(1, 2);

/* Fails if the call did, with the reason that soft9 logged. */
void cli_check(HRESULT result);
/* Why the last call was rejected. */
const char *cli_last_reason(void);
void cli_check_memory(bool allocated);

/* New text, which lasts until the process ends. */
const char *cli_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* Creates the folders that lead to the file. A failure leaves the old file whole. */
void cli_write_file(const char *path, const void *data, size_t size);
void cli_write_text(const char *path, const Text *text);

/* The process's one device. */
IDirect3DDevice9 *cli_device(void);

/* Shows "done of total" on a terminal, in place; equal numbers remove it. */
void cli_progress(size_t done, size_t total);

/* The D3DXIMAGE_FILEFORMAT that a path's extension stands for, or -1. */
int cli_image_type(const char *path);
const char *cli_image_type_name(D3DXIMAGE_FILEFORMAT type);
