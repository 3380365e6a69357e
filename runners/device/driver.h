// runners/device/driver.h: a second module that makes several calls in one process.
//
// iree-run-module calls one function, and shows only its results. The module under test is left as
// it is: the driver imports its functions.
#ifndef WH_RUNNERS_DEVICE_DRIVER_H
#define WH_RUNNERS_DEVICE_DRIVER_H

#include "ir/entry.h"
#include "runners/compile/program.h"

// It takes every call's inputs, and gives what wh_calls_outputs lists.
#define WH_DRIVER_FUNCTION "calls"

bool wh_calls_need_driver(wh_entry_calls_t calls);
// Each call's results, and after them its mutable arguments.
wh_ports_t wh_calls_outputs(wh_arena_t *arena, wh_entry_calls_t calls);

// Its text, for `iree-compile --compile-mode=vm`.
const char *wh_driver_print(wh_arena_t *arena, const wh_module_t *module, wh_entry_calls_t calls);
wh_status_t wh_driver_compile(wh_arena_t *arena, const wh_program_t *compiler,
                              const wh_module_t *module, wh_entry_calls_t calls,
                              const char **out_path, wh_error_t *err);

#endif
