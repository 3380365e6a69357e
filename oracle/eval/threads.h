// oracle/eval/threads.h: the threads of a GPU's workgroup.
//
// Each runs alone until it must meet others, and the lowest that can go on is next. So a missing
// barrier shows, as the worst that hardware could make of it.
#ifndef WH_ORACLE_EVAL_THREADS_H
#define WH_ORACLE_EVAL_THREADS_H

#include "oracle/eval/call.h"

typedef struct {
  size_t count;
  size_t subgroup_size;
  bool may_meet;  // If not, they need no stacks of their own.
  // It gets a call like the launcher's, and sees the values that are set there.
  void (*body)(wh_call_t *call, void *context);
  void *context;
} wh_team_t;

void wh_threads_run(wh_call_t *call, const wh_team_t *team);

// These are unsupported unless `call->thread` is set.

size_t wh_thread_index(wh_call_t *call);
size_t wh_thread_subgroup_size(wh_call_t *call);
// Its place in its subgroup.
size_t wh_thread_lane(wh_call_t *call);

typedef enum { WH_SUBGROUP, WH_WORKGROUP } wh_meeting_scope_t;
typedef wh_datum_t *wh_combiner_t(wh_call_t *call, wh_data_t brought);

// Waits until each thread of the scope has come to this op. Gives what `combine` makes, once, of
// what they have brought, or with NULL a list of that. `own` may be NULL.
wh_datum_t *wh_threads_meet(wh_call_t *call, wh_meeting_scope_t scope, wh_datum_t *own,
                            wh_combiner_t *combine);

#endif
