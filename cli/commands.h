// cli/commands.h: one function for each command. docs/commands.md has the exit codes.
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

// Each prints its result and sets the exit code, or fails and leaves both to `main`.
wh_status_t wh_command_bisect(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                              wh_error_t *err);
wh_status_t wh_command_check(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                             wh_error_t *err);
wh_status_t wh_command_corpus(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                              wh_error_t *err);
wh_status_t wh_command_diff(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                            wh_error_t *err);
wh_status_t wh_command_eval(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                            wh_error_t *err);
wh_status_t wh_command_reduce(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                              wh_error_t *err);
wh_status_t wh_command_suite(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                             wh_error_t *err);
wh_status_t wh_command_suite_report(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                    wh_error_t *err);
wh_status_t wh_command_toolchain(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                 wh_error_t *err);

wh_status_t wh_command_triage(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                              wh_error_t *err);

#endif
