// oracle/compile.h: runs a subject's compiler, tool or script once, and classifies how it ends.
#ifndef WH_ORACLE_COMPILE_H
#define WH_ORACLE_COMPILE_H

#include "oracle/subject.h"
#include "oracle/verdict.h"

typedef struct {
  const char *stop_after;  // A phase of iree-compile, or NULL.
  bool is_plain;           // Add none of the flags that make the log say where it failed.
  bool wants_dump;         // As for wh_classify_flags.
} wh_compile_mode_t;

// The flags that the program gets in that mode.
wh_strings_t wh_compile_flags(wh_arena_t *arena, const wh_subject_t *subject,
                              wh_compile_mode_t mode);

// For a caller that has something to do meanwhile.
wh_status_t wh_compile_start(wh_arena_t *arena, const wh_subject_t *subject, wh_compile_mode_t mode,
                             wh_run_t *out_run, wh_error_t *err);
// For a run that has ended. Sets the verdict's findings, time, log and output. Culprits are sought
// in its module.
wh_status_t wh_compile_classify(wh_arena_t *arena, const wh_subject_t *subject, const wh_run_t *run,
                                wh_verdict_t *verdict, wh_error_t *err);

// Starts, waits and classifies. A compile that is killed gets a second try, and a full disk is an
// error.
wh_status_t wh_compile(wh_arena_t *arena, const wh_subject_t *subject, wh_compile_mode_t mode,
                       wh_verdict_t *verdict, wh_error_t *err);

#endif
