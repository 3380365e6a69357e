// oracle/ops/lowered/launch.h: runs an executable's function for each workgroup and thread.
#ifndef WH_ORACLE_OPS_LOWERED_LAUNCH_H
#define WH_ORACLE_OPS_LOWERED_LAUNCH_H

#include "oracle/eval/memory.h"

enum { WH_GRID_RANK = 3 };

// Each array has x first.
typedef struct wh_launch {
  wh_ints_t bindings;  // Addresses.
  wh_data_t constants;
  int64_t workgroup[WH_GRID_RANK];
  int64_t workgroup_count[WH_GRID_RANK];
  int64_t workgroup_size[WH_GRID_RANK];
  int64_t subgroup_size;
} wh_launch_t;

// Runs what the op's `entry_points` names.
void wh_launch(wh_call_t *call, wh_data_t workload, wh_ints_t bindings, wh_data_t constants);

// An op that is in none is unsupported.
const wh_launch_t *wh_launch_of(wh_call_t *call);
size_t wh_launch_subgroup_size(wh_call_t *call);

#endif
