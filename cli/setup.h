// cli/setup.h: from a file and options to what is to be judged.
#ifndef WH_CLI_SETUP_H
#define WH_CLI_SETUP_H

#include "cases/case.h"
#include "cases/command.h"
#include "cli/options.h"
#include "oracle/verdict.h"

typedef struct {
  wh_case_t source;
  wh_subject_t subject;
  const char *program_name;
  const char *origin;  // Why this toolchain, as a phrase. NULL if the user named it.
  const char *doubt;   // Why a compile that succeeds would not be a pass, or NULL.
  wh_class_t doubt_class;
  bool is_quiet;                             // It makes no notes.
  wh_generated_weights_t generated_weights;  // For `eval` and `diff`, which reach no verdict.
} wh_setup_t;

// `words` are those after `--`.
wh_status_t wh_setup_read_command(wh_arena_t *arena, wh_strings_t words,
                                  wh_command_line_t *out_command, wh_error_t *err);

// Loads the file, and fills in all of the subject but its program and flags. Of several modules
// between `// -----` lines, it takes the first that fails.
wh_status_t wh_setup_load(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *out_setup,
                          wh_error_t *err);
// Likewise, but it compiles nothing, and takes the module that has the function.
wh_status_t wh_setup_load_to_evaluate(wh_arena_t *arena, const wh_options_t *options,
                                      wh_setup_t *out_setup, wh_error_t *err);

// Gives what `--iree` is, or stands for when it is missing.
wh_status_t wh_setup_name_toolchain(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, const char **out_choice, wh_error_t *err);
wh_status_t wh_setup_open_toolchain(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, const wh_toolchain_t **out_toolchain,
                                    wh_error_t *err);
// Chooses the program's name and its flags, and notes any that it drops.
wh_status_t wh_setup_choose_command(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, wh_error_t *err);
// Does that, then opens the program, and gives the flags the names that it knows.
wh_status_t wh_setup_choose_program(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, wh_error_t *err);
// Chooses only what parses and prints, and takes the flags as they were typed.
wh_status_t wh_setup_choose_printer(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, wh_error_t *err);

// Chooses a compiler that only lowers the module for the evaluator, and keeps its types.
wh_status_t wh_setup_choose_lowerer(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, wh_error_t *err);

// Saves the log if that was asked for, and withholds a pass that the setup casts doubt on.
wh_status_t wh_setup_review(wh_arena_t *arena, const wh_options_t *options, const wh_setup_t *setup,
                            wh_verdict_t *verdict, wh_error_t *err);

#endif
