// bisect/script.h: has the user's script judge a toolchain.
#ifndef WH_BISECT_SCRIPT_H
#define WH_BISECT_SCRIPT_H

#include "oracle/subject.h"
#include "oracle/verdict.h"

// Runs `script` in the working folder, with the programs of the subject's toolchain first on PATH,
// and the subject's file, if it has one, as its last argument. Its exit code means what it does to
// `git bisect run`, so one above 127 is an error.
wh_status_t wh_script_judge(wh_arena_t *arena, const wh_program_t *script,
                            const wh_subject_t *subject, wh_verdict_t *out_verdict,
                            wh_error_t *err);

#endif
