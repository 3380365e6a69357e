// oracle/run/tool_output.h: "runs" what an opt tool has made of a module, by evaluating it.
#ifndef WH_ORACLE_RUN_TOOL_OUTPUT_H
#define WH_ORACLE_RUN_TOOL_OUTPUT_H

#include "oracle/run/device_runner.h"

// As wh_device_runner_run does. `output` is the path of the tool's MLIR.
wh_status_t wh_tool_output_run(wh_arena_t *arena, const wh_device_runner_t *runner,
                               const char *output, const wh_module_t *module,
                               wh_entry_calls_t calls, wh_execution_t *out_execution,
                               wh_finding_t *out_finding, wh_error_t *err);

#endif
