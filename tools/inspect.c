/* soft9 inspect: the library in the program records a frame, and this puts the recording into the page. */
#include "d3d9/inspect/recording.h"
#include "raster/base/disk.h"
#include "raster/base/env.h"
#include "tools/cli.h"
#include "tools/markup.h"
#include "tools/run.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

static const unsigned char style[] = {
#embed "inspector/page.css" suffix(, 0)
};

static const unsigned char body[] = {
#embed "inspector/page.html" suffix(, 0)
};

static const unsigned char script[] = {
#embed "inspector/common.js" suffix(, )
#embed "inspector/recording.js" suffix(, )
#embed "inspector/pixels.js" suffix(, )
#embed "inspector/calls.js" suffix(, )
#embed "inspector/mesh.js" suffix(, )
#embed "inspector/viewer.js" suffix(, )
#embed "inspector/panels.js" suffix(, )
#embed "inspector/history.js" suffix(, )
#embed "inspector/main.js" suffix(, 0)
};

typedef struct Recording {
    RecordingHeader header;
    const char *sections[SECTION_COUNT];
} Recording;

static Recording parse_recording(const DiskFile *file)
{
    Recording recording = {};
    memcpy(&recording.header, file->data, MIN(file->size, sizeof recording.header));
    uint64_t end = sizeof recording.header;
    for (int i = 0; i < SECTION_COUNT; i++) {
        recording.sections[i] = (const char *)file->data + MIN(end, file->size);
        end += recording.header.sizes[i];
    }
    if (recording.header.signature != RECORDING_SIGNATURE || end != file->size)
        cli_fail("the recording cannot be read: the program uses another version of soft9 than this command");
    return recording;
}

static void add_line(Text *lines, const char *type, const char *text)
{
    text_printf(lines, "{\"type\":\"%s\",\"text\":", type);
    json_append_string(lines, text);
    text_printf(lines, "}\n");
}

static void add_disassemblies(Text *lines, const Recording *recording)
{
    const DWORD *code = (const DWORD *)recording->sections[SECTION_SHADERS];
    const DWORD *end = code + recording->header.sizes[SECTION_SHADERS] / sizeof *code;
    for (; code < end; code += D3DXGetShaderSize(code) / sizeof *code) {
        ID3DXBuffer *listing;
        cli_check(D3DXDisassembleShader(code, FALSE, nullptr, &listing));
        add_line(lines, "disassembly", ID3DXBuffer_GetBufferPointer(listing));
        ID3DXBuffer_Release(listing);
    }
}

/* All that comes from the program is in base64, so none of it can be taken for markup. */
static void add_data(Text *page, const char *id, const void *bytes, size_t size)
{
    text_printf(page, "<script id=\"%s\" type=\"application/octet-stream\">", id);
    markup_append_base64(page, bytes, size);
    text_printf(page, "</script>\n");
}

static void add_lines(Text *page, const Recording *recording, const char *program)
{
    Text lines = {};
    add_line(&lines, "program", program);
    add_disassemblies(&lines, recording);
    text_append(&lines, recording->sections[SECTION_LINES], recording->header.sizes[SECTION_LINES]);
    uLongf size = compressBound(text_length(&lines));
    Bytef *packed = malloc(size);
    cli_check_memory(!lines.failed && packed &&
                     compress(packed, &size, (const Bytef *)text_string(&lines), text_length(&lines)) == Z_OK);
    add_data(page, "lines", packed, size);
    free(packed);
    text_free(&lines);
}

static void write_page(const char *path, const Recording *recording, const char *program)
{
    Text page = {};
    text_printf(&page,
                "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=1100\">\n<title>soft9 frame inspector</title>\n"
                "<style>\n%s</style>\n<body aria-busy=\"true\">\n%s",
                (const char *)style, (const char *)body);
    add_lines(&page, recording, program);
    add_data(&page, "blobs", recording->sections[SECTION_BLOBS], recording->header.sizes[SECTION_BLOBS]);
    text_printf(&page, "<script>\n%s</script>\n", (const char *)script);
    cli_write_text(path, &page);

    const RecordingHeader *header = &recording->header;
    printf("%s: %u draw%s, of which %u changed nothing; %.1f MB\n", path, header->draws, header->draws == 1 ? "" : "s",
           header->idle_draws, (double)text_length(&page) / 1e6);
    if (header->thinned_draws)
        printf("Some detail of %u draws was left out to keep the page small. --limit raises its size.\n",
               header->thinned_draws);
    text_free(&page);
}

static int inspect(int count, char **arguments)
{
    RunLimits limits = {.frames = 1};
    const char *out = "frame.html", *pixel = nullptr;
    unsigned limit = ENV_INSPECT_LIMIT;
    const Option options[] = {
        {"frame", .number = &limits.frames, .least = 1},
        {"out", 'o', .text = &out},
        {"pixel", .text = &pixel},
        {"limit", .number = &limit, .least = 1},
        {"timeout", .number = &limits.seconds, .least = 1},
        {"window", .flag = &limits.window},
        {},
    };
    char **command_line = cli_parse(&inspect_command, &count, arguments, options, true);
    int x = 0, y = 0;
    if (!count)
        cli_misuse("name a program to run");
    if (pixel && !env_parse_pixel(pixel, &x, &y))
        cli_misuse("--pixel takes a column and a row, such as 320,240, not '%s'", pixel);
    if (limit > ENV_MAX_INSPECT_LIMIT)
        cli_misuse("--limit is at most %d, since browsers hold no more in one text", ENV_MAX_INSPECT_LIMIT);

    const char *folder = run_make_temporary_folder(), *path = cli_format("%s/recording", folder);
    run_set_variable("SOFT9_INSPECT", path);
    run_set_variable("SOFT9_INSPECT_PIXEL", pixel ? pixel : "");
    run_set_variable("SOFT9_INSPECT_LIMIT", cli_format("%u", limit));
    const bool ended_well = run_program(command_line, limits);
    DiskFile file;
    const bool recorded = !disk_read(&file, path);
    unlink(path);
    rmdir(folder);
    if (!recorded) {
        if (ended_well)
            run_report_early_end(command_line[0], limits.frames, limits.frames > 1);
        return STATUS_FAILED;
    }

    const Recording recording = parse_recording(&file);
    const char *slash = strrchr(command_line[0], '/');
    write_page(out, &recording, slash ? slash + 1 : command_line[0]);
    if (pixel && ((unsigned)x >= recording.header.width || (unsigned)y >= recording.header.height))
        fprintf(stderr, "soft9: the pixel %d,%d lies outside the frame, which is %ux%u\n", x, y, recording.header.width,
                recording.header.height);
    disk_release(&file);
    return STATUS_OK;
}

const Command inspect_command = {
    "inspect",
    "write a web page that explains one frame of a program",
    "[OPTION...] -- PROGRAM [ARGUMENT...]\n"
    "\n"
    "Runs an unchanged program that uses soft9 as far as one frame, and writes a page with that frame's calls, the\n"
    "state and the result of each draw, and the history of each pixel. Frames count from 1.\n"
    "\n"
    "  --frame N      the frame to inspect; 1 by default\n"
    "  --out FILE     the page; frame.html by default\n"
    "  --pixel X,Y    add each shader instruction's values and each sample's texels at this pixel\n"
    "  --limit MB     leave out detail to keep the page within about this size; 100 by default\n"
    "  --timeout S    kill the program after S seconds\n"
    "  --window       let it use the display\n"
    "\n"
    "Exit status: 0 if the page was written; 1 if the program failed or ended before the frame; 2 for trouble.\n",
    inspect,
};
