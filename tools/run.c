/* soft9 run: the library in the program does the counting and saving, told by environment variables. */
#include "tools/run.h"

#include "d3d9/present/capture.h"
#include "raster/base/disk.h"
#include "tools/cli.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static volatile sig_atomic_t child, timed_out;

static void pass_on_signal(int number)
{
    timed_out = number == SIGALRM;
    kill(child, timed_out ? SIGKILL : number);
}

void run_set_variable(const char *name, const char *value)
{
    cli_check_memory(!setenv(name, value, true));
}

bool run_program(char **command_line, RunLimits limits)
{
    run_set_variable("SOFT9_FRAMES", limits.frames ? cli_format("%u", limits.frames) : "");
    if (!limits.window) {
        run_set_variable("SDL_VIDEODRIVER", "dummy");
        run_set_variable("SDL_AUDIODRIVER", "dummy");
    }
    const char *name = command_line[0];
    pid_t started;
    int status, error = posix_spawnp(&started, name, nullptr, nullptr, command_line, environ);
    if (error)
        cli_fail("%s cannot be started: %s%s", name, strerror(error),
                 !strchr(name, '/') && !access(name, X_OK) ? cli_format(". Did you mean ./%s?", name) : "");

    child = started;
    static const int passed_on[] = {SIGALRM, SIGTERM, SIGINT, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(passed_on); i++)
        sigaction(passed_on[i], &(struct sigaction){.sa_handler = pass_on_signal, .sa_flags = SA_RESTART}, nullptr);
    alarm(limits.seconds);
    if (waitpid(started, &status, 0) < 0)
        cli_fail("%s cannot be waited for: %s", name, strerror(errno));
    for (size_t i = 0; i < COUNT_OF(passed_on); i++)
        signal(passed_on[i], passed_on[i] == SIGALRM ? SIG_IGN : SIG_DFL);

    if (timed_out)
        fprintf(stderr, "soft9: %s was still running after %u s\n", name, limits.seconds);
    else if (WIFSIGNALED(status))
        fprintf(stderr, "soft9: %s was ended by a signal: %s\n", name, strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status))
        fprintf(stderr, "soft9: %s ended with status %d\n", name, WEXITSTATUS(status));
    return WIFEXITED(status) && !WEXITSTATUS(status);
}

/* Counts the files in the folder that are named exactly as frames are. */
static unsigned visit_frames(const char *folder, bool remove_them)
{
    DIR *listing = opendir(folder);
    if (!listing)
        cli_fail("%s cannot be read: %s", folder, strerror(errno));
    unsigned count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        char name[32];
        unsigned long number = strtoul(entry->d_name + strcspn(entry->d_name, "0123456789"), nullptr, 10);
        snprintf(name, sizeof name, CAPTURE_FILE_NAME, (unsigned)number);
        if (strcmp(name, entry->d_name) != 0)
            continue;
        count++;
        if (remove_them && unlinkat(dirfd(listing), name, 0))
            cli_fail("%s/%s cannot be removed: %s", folder, name, strerror(errno));
    }
    closedir(listing);
    return count;
}

/* Gives an absolute path, since the program may change its working folder. */
static const char *prepare_folder(const char *folder)
{
    char absolute[PATH_MAX];
    const char *fault = disk_create_folders_of(cli_format("%s/", folder));
    if (fault || !realpath(folder, absolute))
        cli_fail("the folder %s cannot be made: %s", folder, fault ? fault : strerror(errno));
    visit_frames(folder, true);
    return cli_format("%s", absolute);
}

void run_report_early_end(const char *program, unsigned frame, bool may_have_presented)
{
    fprintf(stderr, "soft9: %s ended before it presented frame %u%s\n", program, frame,
            may_have_presented ? "" : ". Does it call Present, and is it linked to soft9?");
}

const char *run_make_temporary_folder(void)
{
    const char *parent = getenv("TMPDIR");
    const char *folder = mkdtemp((char *)cli_format("%s/soft9-XXXXXX", parent && *parent ? parent : "/tmp"));
    if (!folder)
        cli_fail("no temporary folder can be made: %s", strerror(errno));
    return folder;
}

static int run(int count, char **arguments)
{
    RunLimits limits = {};
    const char *dump = nullptr;
    unsigned first = 1;
    const Option options[] = {
        {"frames", .number = &limits.frames, .least = 1},
        {"dump", .text = &dump},
        {"from", .number = &first, .least = 1},
        {"timeout", .number = &limits.seconds, .least = 1},
        {"window", .flag = &limits.window},
        {},
    };
    char **command_line = cli_parse(&run_command, &count, arguments, options, true);
    if (!count)
        cli_misuse("name a program to run");
    if (limits.frames && first > limits.frames)
        cli_misuse("--from %u is after the last frame, %u", first, limits.frames);
    if (!dump && !limits.frames)
        return run_program(command_line, limits) ? STATUS_OK : STATUS_FAILED;

    /* The file of the last frame is the proof that the program came so far, so it is saved even when not wanted. */
    const char *folder = prepare_folder(dump ? dump : run_make_temporary_folder());
    if (!dump)
        first = limits.frames;
    run_set_variable("SOFT9_DUMP", folder);
    run_set_variable("SOFT9_DUMP_FROM", cli_format("%u", first));
    bool ended_well = run_program(command_line, limits);
    unsigned saved = visit_frames(folder, !dump), last = MAX(first, limits.frames);
    if (dump)
        printf("%u frame%s saved in %s\n", saved, saved == 1 ? "" : "s", dump);
    else
        rmdir(folder);

    bool complete = first + saved > last;
    if (ended_well && !complete)
        run_report_early_end(command_line[0], last, saved || first > 1);
    return ended_well && complete ? STATUS_OK : STATUS_FAILED;
}

const Command run_command = {
    "run",
    "run a program with no display, and save the frames that it presents",
    "[OPTION...] -- PROGRAM [ARGUMENT...]\n"
    "\n"
    "Runs an unchanged program that uses soft9, with no display. Frames count from 1.\n"
    "\n"
    "  --frames N     stop the program once it has presented frame N\n"
    "  --dump DIR     save the frames as DIR/frame_0001.png and so on, in place of an earlier run's\n"
    "  --from N       save nothing before frame N\n"
    "  --timeout S    kill the program after S seconds\n"
    "  --window       let it use the display\n"
    "\n"
    "Exit status: 0 if all went well; 1 if the program failed, or ended before the frames asked for; 2 for trouble.\n",
    run,
};
