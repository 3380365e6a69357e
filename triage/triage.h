// triage/triage.h: from a report to an answer on disk.
//
// The host has the token and the network, and runs no compiler on the report. The guest, a second
// whittle in the sandbox, has neither, and does the rest.
#ifndef WH_TRIAGE_TRIAGE_H
#define WH_TRIAGE_TRIAGE_H

#include "triage/bench.h"
#include "triage/read/fetch.h"
#include "triage/reply/delivery.h"

typedef struct {
  const char *report;  // A file, `-`, or an issue's URL.
  const char *folder;  // Takes comment.md, result.json and the case file.
  bool may_post;
  bool is_trusted;                // It imports models, and goes on even without a sandbox.
  wh_fetch_policy_t fetching;     // Without its folder.
  wh_triage_settings_t settings;  // Without what the sandbox decides.
} wh_triage_task_t;

wh_status_t wh_triage(wh_arena_t *arena, const wh_triage_task_t *task, wh_triage_t *out_triage,
                      wh_error_t *err);

#endif
