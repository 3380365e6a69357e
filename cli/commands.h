// cli/commands.h: the commands. docs/commands.md has their exit codes.
#ifndef WH_CLI_COMMANDS_H
#define WH_CLI_COMMANDS_H

#include "cli/options.h"

enum {
  WH_EXIT_YES = 0,
  WH_EXIT_NO = 1,
  WH_EXIT_ERROR = 2,
  WH_EXIT_CANNOT_TELL = 125,
  WH_EXIT_STOP_BISECTING = 128,
};

// Prints its result and sets the exit code, or fails and leaves both to `main`. The operands come
// without the verb.
typedef wh_status_t wh_command_function_t(wh_arena_t *arena, const wh_options_t *options,
                                          int *out_code, wh_error_t *err);

typedef struct {
  const char *name;
  const char *verb;  // NULL for a command of one word.
  wh_command_bits_t bit;
  wh_command_function_t *run;
  const char *example;  // This and the usage go on from the name and the verb.
  const char *usage;
  const char *purpose;
} wh_cli_command_t;

// The verbs of one name stand together. Ends with a row that has no name.
extern const wh_cli_command_t wh_commands[];

// Its name, with any verb.
const char *wh_command_title(wh_arena_t *arena, const wh_cli_command_t *command);
// Each name once or, for a `name`, its verbs.
wh_strings_t wh_command_words(wh_arena_t *arena, const char *name);
// The bits of all that have this name.
wh_command_bits_t wh_command_bits(const char *name);

wh_command_function_t wh_command_bisect;
wh_command_function_t wh_command_check;
wh_command_function_t wh_command_completion;
wh_command_function_t wh_command_corpus_add;
wh_command_function_t wh_command_corpus_list;
wh_command_function_t wh_command_corpus_replay;
wh_command_function_t wh_command_diff;
wh_command_function_t wh_command_doctor;
wh_command_function_t wh_command_emulate;
wh_command_function_t wh_command_eval;
wh_command_function_t wh_command_fuzz;
wh_command_function_t wh_command_manual;
wh_command_function_t wh_command_reduce;
wh_command_function_t wh_command_suite_changes;
wh_command_function_t wh_command_suite_merge;
wh_command_function_t wh_command_suite_report;
wh_command_function_t wh_command_suite_run;
wh_command_function_t wh_command_suite_runs;
wh_command_function_t wh_command_survey;
wh_command_function_t wh_command_toolchain_add;
wh_command_function_t wh_command_toolchain_list;
wh_command_function_t wh_command_toolchain_remove;
wh_command_function_t wh_command_triage;

#endif
