// oracle/diagnosis.h: finds out more about a compile that has failed: its phase and its culprit.
#ifndef WH_ORACLE_DIAGNOSIS_H
#define WH_ORACLE_DIAGNOSIS_H

#include "oracle/subject.h"
#include "oracle/verdict.h"

// Has the compiler leave a file after each phase. Gives their folder, or NULL if it cannot.
wh_status_t wh_diagnosis_watch_phases(wh_arena_t *arena, wh_subject_t *subject,
                                      const char **out_phase_folder, wh_error_t *err);

// May compile again. Makes the verdict `rejected` if the flags turn out to be at fault.
wh_status_t wh_diagnose(wh_arena_t *arena, const wh_subject_t *subject, const char *phase_folder,
                        wh_verdict_t *verdict, wh_error_t *err);

// A module with locations of its own makes the compiler blame places in other files. Points the
// subject at a copy in which every op has its place in the text.
wh_status_t wh_subject_strip_locations(wh_arena_t *arena, wh_module_t *module,
                                       wh_subject_t *subject, wh_error_t *err);

#endif
