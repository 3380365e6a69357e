// triage/delivery.h: moves an answer out of the sandbox, into the user's folder.
#ifndef WH_TRIAGE_DELIVERY_H
#define WH_TRIAGE_DELIVERY_H

#include "base/json.h"
#include "runners/sandbox.h"

#define WH_TRIAGE_RESULT "result.json"
#define WH_TRIAGE_COMMENT "comment.md"

// Fails if the folder cannot take an answer, or if that would replace the file `report`.
wh_status_t wh_delivery_check(wh_arena_t *arena, const char *folder, const char *report,
                              wh_error_t *err);

// Copies the files that `result` names, and makes it name the copies. An earlier answer in the
// folder is replaced whole or, on failure, left as it was.
wh_status_t wh_delivery_make(const wh_sandbox_t *sandbox, const char *folder, wh_text_t comment,
                             json_t *result, wh_error_t *err);

// As whittle writes JSON to a file.
wh_text_t wh_delivery_print(wh_arena_t *arena, const json_t *json);

#endif
