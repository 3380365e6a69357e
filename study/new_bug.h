// study/new_bug.h: makes a known bug of a failing module.
#ifndef WH_STUDY_NEW_BUG_H
#define WH_STUDY_NEW_BUG_H

#include "corpus/corpus.h"
#include "study/study.h"

// Reduces the subject, tries the result on every release, and writes it to the options' output.
// Their failure is not used. Gives NULL, and the verdict, if the module does not fail.
wh_status_t wh_study_new_bug(wh_arena_t *arena, wh_study_options_t options, const char *source,
                             const wh_bug_t **out_bug, wh_verdict_t *out_verdict, wh_error_t *err);

#endif
