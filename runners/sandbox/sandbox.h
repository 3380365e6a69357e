// runners/sandbox/sandbox.h: runs a second whittle, the guest, where it can harm and learn nothing.
//
// The guest starts its own workers and compilers, so signals, stacks and limits work as ever. It
// gets no secret from the environment and a cache of its own. Under bubblewrap it also has no
// network, sees no other process, reads only the system and the toolchains, and writes one folder.
#ifndef WH_RUNNERS_SANDBOX_SANDBOX_H
#define WH_RUNNERS_SANDBOX_SANDBOX_H

#include "base/job.h"

typedef struct {
  const char *folder;     // A scratch folder: the guest's working folder, which it may write.
  wh_strings_t readable;  // More absolute paths that it may read.
  const char *problem;    // Why bubblewrap cannot be used, or NULL.
  const char *cure;       // What mends that on this system.

  double deadline;  // By wh_clock_now, or zero. A guest that overruns it is soon killed.
  // Called while the guest waits, each time that it has an answer so far.
  wh_status_t (*take_answer)(void *context, wh_error_t *err);
  void *context;
} wh_sandbox_t;

// Makes the folder and tries bubblewrap.
wh_status_t wh_sandbox_prepare(wh_arena_t *arena, wh_sandbox_t *out_sandbox, wh_error_t *err);
// Lets the guest use the toolchain that `choice` names, and gives what it is to call it.
wh_status_t wh_sandbox_lend_toolchain(wh_arena_t *arena, wh_sandbox_t *sandbox, const char *choice,
                                      const char **out_choice, wh_error_t *err);
// Lets the guest run that Python, with the packages on its PYTHONPATH.
void wh_sandbox_lend_python(wh_arena_t *arena, wh_sandbox_t *sandbox, wh_command_t python);
// Runs whittle with `arguments`, passes its notes on, and fetches the releases that it asks for.
// Fails unless it exits with zero, and with WH_LIMIT if it had to be killed.
wh_status_t wh_sandbox_run(wh_arena_t *arena, const wh_sandbox_t *sandbox, wh_strings_t arguments,
                           wh_error_t *err);
// Reads a file that the guest left, unless a link or a special file stands in its place.
wh_status_t wh_sandbox_read(wh_arena_t *arena, const wh_sandbox_t *sandbox, const char *name,
                            wh_text_t *out_text, wh_error_t *err);

#endif
