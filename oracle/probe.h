// oracle/probe.h: the one way from a subject to its verdict: import, compile, run and compare.
//
// A probe waits only through base/job.h. In a coroutine it therefore never blocks, and any number
// of probes overlap, in whatever stage each is.
#ifndef WH_ORACLE_PROBE_H
#define WH_ORACLE_PROBE_H

#include "oracle/compile.h"
#include "oracle/run/run_verdict.h"

// For a search, which needs only to know how a module fails, and not where or why.
typedef struct {
  wh_module_t *module;  // With each op at its place in the subject's file. Only a run must have it.
  wh_compile_mode_t mode;
  wh_quick_run_t run;
} wh_shortcut_t;

// With no shortcut, it runs the program as the user would, on the untouched file, but for any
// weights that are generated. It then finds the phase and the op to blame, and checks the flags.
wh_status_t wh_probe(wh_arena_t *arena, const wh_subject_t *subject, const wh_shortcut_t *shortcut,
                     wh_verdict_t *out_verdict, wh_error_t *err);

// The first stage alone, for a caller that needs the module too. If the verdict is a pass, the
// subject is now that module. Fails with WH_UNAVAILABLE if the toolchain has no importer.
wh_status_t wh_probe_import(wh_arena_t *arena, wh_subject_t *subject, wh_verdict_t *out_verdict,
                            wh_error_t *err);

#endif
