/* Runs a program that uses soft9, for any subcommand that watches one. */
#pragma once

typedef struct RunLimits {
    unsigned frames;  /* the program is stopped after presenting this many; 0 is no limit */
    unsigned seconds; /* and killed after this long; 0 is no limit */
    bool window;      /* it may use the display */
} RunLimits;

/* Waits for the program, which inherits the environment. If it did not end well, says so and returns false. */
bool run_program(char **command_line, RunLimits limits);

void run_set_variable(const char *name, const char *value);
const char *run_make_temporary_folder(void);
void run_report_early_end(const char *program, unsigned frame, bool may_have_presented);
