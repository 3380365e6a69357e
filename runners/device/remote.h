// runners/device/remote.h: runs a program, with the files of its folder, on another machine.
#ifndef WH_RUNNERS_DEVICE_REMOTE_H
#define WH_RUNNERS_DEVICE_REMOTE_H

#include "runners/device/runtime.h"

// Sends the command's program and folder through `via`, such as `ssh gpu-box`, and brings back the
// files named `output*`. The other machine needs only `sh`, `tar`, `timeout` and a /tmp.
wh_status_t wh_remote_run(wh_arena_t *arena, wh_strings_t via, const wh_command_t *command,
                          wh_limits_t limits, wh_execution_t *execution, wh_error_t *err);

#endif
