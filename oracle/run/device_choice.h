// oracle/run/device_choice.h: decides which devices run a subject.
#ifndef WH_ORACLE_RUN_DEVICE_CHOICE_H
#define WH_ORACLE_RUN_DEVICE_CHOICE_H

#include "oracle/subject.h"

// As the user named them or, if they did not, as the target asks. A ROCm target with no GPU that
// can run it gets the emulated one. Empty if the target is unknown.
wh_strings_t wh_subject_devices(wh_arena_t *arena, const wh_subject_t *subject);

// Whether a module of one addition, compiled with the subject's flags, runs on `devices`. If so,
// they suit the flags, and a kernel that they refuse is at fault itself.
bool wh_devices_run_trivial_module(const wh_subject_t *subject, wh_strings_t devices);

#endif
