// runners/compile/python.h: a Python in which whittle's scripts for a framework can run.
#ifndef WH_RUNNERS_COMPILE_PYTHON_H
#define WH_RUNNERS_COMPILE_PYTHON_H

#include "base/job.h"
#include "runners/compile/frameworks.h"
#include "runners/toolchain/toolchain.h"

// Gives a Python with the framework and, if that needs them, the toolchain's bindings. Otherwise
// it leaves `out_python` alone, and gives the problem with its cure.
wh_status_t wh_python_prepare(wh_arena_t *arena, const wh_framework_t *framework,
                              const wh_toolchain_t *toolchain, wh_command_t *out_python,
                              const char **out_problem, wh_error_t *err);

// The command that runs one of runners/compile/scripts/. It works as long as `arena` lives.
wh_status_t wh_python_command(wh_arena_t *arena, wh_command_t python, const char *script,
                              wh_strings_t arguments, wh_command_t *out_command, wh_error_t *err);

// The line of a log that names the last exception, or else its last line.
const char *wh_python_last_words(wh_arena_t *arena, wh_text_t log);

#endif
