// cli/setup.h: from the command line to a subject.
#ifndef WH_CLI_SETUP_H
#define WH_CLI_SETUP_H

#include "cases/command.h"
#include "cli/options.h"
#include "oracle/resolve.h"
#include "oracle/verdict.h"

typedef struct {
  wh_subject_t subject;
  const char *origin;  // Why this toolchain, as a phrase. NULL if the user named it.
  wh_generated_weights_t generated_weights;  // For `eval` and `diff`, which reach no verdict.
  bool is_never_timed;                       // Whatever its header says.
} wh_setup_t;

// `words` are those after `--`.
wh_status_t wh_setup_read_command(wh_arena_t *arena, wh_strings_t words,
                                  wh_command_line_t *out_command, wh_error_t *err);
// All that the options say about a subject, but for its command.
wh_status_t wh_options_overrides(wh_arena_t *arena, const wh_options_t *options,
                                 wh_overrides_t *out_overrides, wh_error_t *err);
size_t wh_options_jobs(const wh_options_t *options);

// Opens the file, imports it if it is a model, and resolves it. Of several modules between
// `// -----` lines, it takes the first that fails.
wh_status_t wh_setup_load(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *out_setup,
                          wh_error_t *err);
// Likewise, for a module that IREE will only read. It compiles nothing, takes the part that has the
// function, and leaves the flags as they were typed.
wh_status_t wh_setup_load_to_read(wh_arena_t *arena, const wh_options_t *options,
                                  wh_setup_t *out_setup, wh_error_t *err);

// Puts the subject on its toolchain, and opens what `--against` names.
wh_status_t wh_setup_open(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                          wh_error_t *err);
// Has the subject timed, if the options or its header ask for that. wh_setup_open does it too.
wh_status_t wh_setup_add_timing(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                                wh_error_t *err);
// Puts it on a compiler that only lowers the module for the evaluator, and keeps its types.
wh_status_t wh_setup_open_lowerer(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                                  wh_error_t *err);

// If `--log` asks for that.
wh_status_t wh_setup_save_log(const wh_options_t *options, const wh_verdict_t *verdict,
                              wh_error_t *err);

#endif
