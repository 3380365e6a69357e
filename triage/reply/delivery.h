// triage/reply/delivery.h: moves an answer out of the sandbox, into the user's folder.
#ifndef WH_TRIAGE_REPLY_DELIVERY_H
#define WH_TRIAGE_REPLY_DELIVERY_H

#include "base/json.h"
#include "base/key.h"
#include "runners/sandbox/sandbox.h"

typedef struct {
  json_t *result;  // Both live as long as the arena.
  const char *comment;
  bool is_earlier;  // An earlier run wrote it.
} wh_triage_t;

// Copies the files that the answer's result names, and makes it name the copies. An earlier answer
// in the folder is replaced whole or, on failure, left as it was. One that is a better answer to
// the same `request` stays, and becomes `answer`, unless `is_ours` says that this run wrote it.
wh_status_t wh_delivery_make(wh_arena_t *arena, const wh_sandbox_t *sandbox, const char *folder,
                             wh_key_t request, bool is_ours, wh_triage_t *answer, wh_error_t *err);

#endif
