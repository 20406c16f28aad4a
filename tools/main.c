/* The soft9 command: picks a subcommand. */
#include "tools/cli.h"

#include <stdio.h>

static const Command *const commands[] = {&run_command, &diff_command, &inspect_command, &texture_command,
                                          &compile_command};

static void print_usage(FILE *to)
{
    fputs("usage: soft9 COMMAND [ARGUMENT...]\n\n", to);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(to, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'soft9 COMMAND --help' describes each. 'soft9 --version' prints the version.\n", to);
}

int main(int count, char **arguments)
{
    const char *word = count > 1 ? arguments[1] : nullptr;
    for (size_t i = 0; word && i < COUNT_OF(commands); i++)
        if (!strcmp(word, commands[i]->name))
            return commands[i]->run(count - 1, arguments + 1);

    if (word && !strcmp(word, "--version")) {
        puts("soft9 " SOFT9_VERSION);
        return STATUS_OK;
    }
    if (word && (!strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help"))) {
        print_usage(stdout);
        return STATUS_OK;
    }
    if (word)
        fprintf(stderr, "soft9: there is no command '%s'\n", word);
    print_usage(stderr);
    return STATUS_TROUBLE;
}
