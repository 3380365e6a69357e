// runners/compile/program.h: the program under test, and how to run it on a file.
//
// It reports what happened and judges nothing.
#ifndef WH_RUNNERS_COMPILE_PROGRAM_H
#define WH_RUNNERS_COMPILE_PROGRAM_H

#include "base/job.h"
#include "runners/compile/workers.h"
#include "runners/toolchain/toolchain.h"

typedef enum {
  WH_IREE_COMPILE,
  WH_OPT_TOOL,  // mlir-opt or any program like it.
  WH_SCRIPT,    // Gets the file in its working folder and as its last argument.
} wh_program_kind_t;

#define WH_COMPILER_NAME "iree-compile"
#define WH_OPT_NAME "iree-opt"

typedef struct {
  wh_program_kind_t kind;
  const char *name;                 // As a RUN line spells it.
  wh_strings_t words;               // What starts it.
  const char *stamp;                // Changes whenever the program does.
  const wh_toolchain_t *toolchain;  // NULL unless it is part of one.
  wh_workers_t *workers;            // NULL if it cannot be embedded.
  bool is_inverted;                 // It is a script that says yes by failing.
} wh_program_t;

typedef WH_LIST(const wh_program_t *) wh_programs_t;

// A program, and any worker that it starts, lives as long as `arena`.
const wh_program_t *wh_program_of_compiler(wh_arena_t *arena, const wh_toolchain_t *toolchain);
wh_status_t wh_program_of_opt(wh_arena_t *arena, const wh_toolchain_t *toolchain,
                              const wh_program_t **out_program, wh_error_t *err);
// Whether `name` is that of one of those two.
bool wh_program_is_irees(const char *name);
// The one of them that has that name.
wh_status_t wh_program_of_toolchain(wh_arena_t *arena, const wh_toolchain_t *toolchain,
                                    const char *name, const wh_program_t **out_program,
                                    wh_error_t *err);

// For both, `name` is a path, or is looked for on PATH.
wh_status_t wh_program_find_tool(wh_arena_t *arena, const char *name,
                                 const wh_program_t **out_program, wh_error_t *err);
wh_status_t wh_program_find_script(wh_arena_t *arena, const char *name, wh_strings_t arguments,
                                   bool is_inverted, const wh_program_t **out_program,
                                   wh_error_t *err);
// Whether the program will do the same for as long as its stamp stays. A wrapper, a script or
// another project's tool may start anything.
bool wh_program_lasts(const wh_program_t *program);

// For people: its toolchain's name, or else its path.
const char *wh_program_origin(const wh_program_t *program);

typedef struct {
  const char *input;
  wh_strings_t flags;
  const char *stop_after;  // A phase of iree-compile, or NULL.
  wh_limits_t limits;
  bool may_embed;     // A fork of the worker may stand in for a new process.
  bool needs_output;  // Even if it does.
} wh_request_t;

// The job and the files live as long as the arena that the run was started in.
typedef struct {
  wh_job_t *job;
  const char *input;
  const char *log;
  const char *output;
  bool is_embedded;
} wh_run_t;

wh_status_t wh_program_start(wh_arena_t *arena, const wh_program_t *program,
                             const wh_request_t *request, wh_run_t *out_run, wh_error_t *err);
// Starts it and waits for it. One that is killed gets a second run, and a full disk is an error.
wh_status_t wh_program_run(wh_arena_t *arena, const wh_program_t *program,
                           const wh_request_t *request, wh_run_t *out_run, wh_error_t *err);
// Gets ready for embedded runs with these flags, without waiting.
wh_status_t wh_program_warm_up(const wh_program_t *program, wh_strings_t flags, wh_error_t *err);

#endif
