// oracle/resolve.h: the one way from a case, and what the user asks for, to a subject.
#ifndef WH_ORACLE_RESOLVE_H
#define WH_ORACLE_RESOLVE_H

#include "oracle/subject.h"

typedef enum {
  WH_RUN_IF_ASKED,  // By the header, or by inputs or answers among the overrides.
  WH_RUN_ALWAYS,
  WH_RUN_NEVER,
} wh_running_t;

// What is NULL, zero or empty here comes from the case's header, or else is the default.
typedef struct {
  const char *program;  // The name in a typed command.
  const char *tool;     // Comes before that, and may be any program.
  wh_strings_t flags;
  bool is_whole_command;  // Add nothing to the three above, even where they are empty.
  wh_limits_t limits;
  const wh_rules_t *rules;
  wh_running_t running;
  wh_run_plan_t run;
  bool keeps_missing_weights;
  bool is_quiet;  // Make no note of flags that are left out.
} wh_overrides_t;

// The subject has no program yet, unless that is a tool from outside IREE. It refers to `source`.
wh_status_t wh_subject_resolve(wh_arena_t *arena, const wh_case_t *source,
                               const wh_overrides_t *overrides, wh_subject_t *out_subject,
                               wh_error_t *err);

// Gives `iree` or, if that is NULL, the header's release or the default toolchain. `out_origin`
// then gets a phrase that says which.
wh_status_t wh_case_choose_toolchain(wh_arena_t *arena, const wh_case_t *source, const char *iree,
                                     const char **out_choice, const char **out_origin,
                                     wh_error_t *err);

// Puts the subject on a program, and gives its flags the names that they have there. Gives a
// sentence for each that is renamed.
wh_strings_t wh_subject_put_on(wh_arena_t *arena, const wh_program_t *program,
                               wh_subject_t *subject);
// The program of the subject's kind in the toolchain `choice`, which is any form of `--iree`. For a
// tool from outside IREE, `choice` is another build of it.
wh_status_t wh_subject_find_program(wh_arena_t *arena, const wh_subject_t *subject,
                                    const char *choice, const wh_program_t **out_program,
                                    wh_error_t *err);
// Does both. `out_renamings` may be NULL.
wh_status_t wh_subject_open(wh_arena_t *arena, const char *choice, wh_subject_t *subject,
                            wh_strings_t *out_renamings, wh_error_t *err);

// `target` is as `--target` takes it.
wh_status_t wh_subject_retarget(wh_arena_t *arena, const char *target, wh_subject_t *subject,
                                wh_error_t *err);

#endif
