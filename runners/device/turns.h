// runners/device/turns.h: locks by which all of a user's whittles take turns on one machine.
#ifndef WH_RUNNERS_DEVICE_TURNS_H
#define WH_RUNNERS_DEVICE_TURNS_H

#include "base/arena.h"
#include "base/error.h"

// Each is held as long as `arena`. Where there is no cache to hold a lock, none waits.

// Runs that share a GPU fail for want of its memory.
wh_status_t wh_turn_take_gpu(wh_arena_t *arena, wh_error_t *err);
// For work that would disturb a timing. Any number of processes may have it at once.
wh_status_t wh_turn_share_machine(wh_arena_t *arena, wh_error_t *err);
// For a timing: waits until no other process has or shares the machine. The caller's own share is
// set aside meanwhile.
wh_status_t wh_turn_take_machine(wh_arena_t *arena, wh_error_t *err);

#endif
