// runners/device/tracer.h: runs one of the runtime's programs, and sees where it spends its time or
// dies.
#ifndef WH_RUNNERS_DEVICE_TRACER_H
#define WH_RUNNERS_DEVICE_TRACER_H

#include "base/job.h"

// A place in a process's code.
typedef struct {
  enum {
    WH_CODE_OF_PROGRAM,
    WH_CODE_OF_MODULE,  // It has no file, as the kernels that the runtime has loaded have not.
    WH_CODE_OF_LIBRARY,
  } owner;
  uint64_t offset;  // In its file or, for a module, from the first page of its code.
} wh_code_place_t;

typedef WH_LIST(wh_code_place_t) wh_code_places_t;

// Both leave their answer empty if the system forbids tracing. The command prints nothing.

// Where it was at each tick of its CPU time, in order. Empty unless it succeeds.
wh_status_t wh_tracer_sample(wh_arena_t *arena, const wh_command_t *command, wh_limits_t limits,
                             wh_code_places_t *out_samples, wh_error_t *err);
// The function of the program's own in which it dies, or that has called the library in which it
// does. NULL if it does not die, or does so in a kernel.
wh_status_t wh_tracer_find_crash(wh_arena_t *arena, const wh_command_t *command, wh_limits_t limits,
                                 const char **out_function, wh_error_t *err);

#endif
