// oracle/flag_check.h: tells a mistyped flag from a compiler bug.
//
// A bad value is not refused when it is read: `--iree-rocm-target=gfx94` ends in "failed to
// legalize 'stream.executable'". So a failure stands only if the flags can compile something.
#ifndef WH_ORACLE_FLAG_CHECK_H
#define WH_ORACLE_FLAG_CHECK_H

#include "oracle/subject.h"
#include "oracle/verdict.h"

// Makes a failing verdict `rejected` if the subject's flags fail on a module of one dispatch.
wh_status_t wh_flags_check(wh_arena_t *arena, const wh_subject_t *subject, wh_verdict_t *verdict,
                           wh_error_t *err);

// Compiles that module, whose `main` adds two `4xf32`. Gives NULL if it does not compile.
wh_status_t wh_trivial_module_compile(wh_arena_t *arena, const wh_subject_t *subject,
                                      const char **out_compiled, wh_error_t *err);

// The message of a `rejected` finding, with the spelling that the program's log suggests.
const char *wh_flag_complaint(wh_arena_t *arena, const wh_finding_t *finding, wh_text_t log);

// The CPU that `--iree-llvmcpu-target-cpu=host` stands for, or NULL if the compiler does not say.
wh_status_t wh_host_cpu_name(wh_arena_t *arena, const wh_subject_t *subject, const char **out_name,
                             wh_error_t *err);

#endif
