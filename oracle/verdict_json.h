// oracle/verdict_json.h: verdicts as JSON, for output and for storage.
#ifndef WH_ORACLE_VERDICT_JSON_H
#define WH_ORACLE_VERDICT_JSON_H

#include <jansson.h>

#include "oracle/compare/judgement.h"
#include "oracle/verdict.h"

// Both return a new reference. A verdict has the keys of `finding`, which is one of its own, with
// `phase`, `compile_seconds` and `failures`.
json_t *wh_culprit_to_json(const wh_culprit_t *culprit);
json_t *wh_finding_to_json(const wh_finding_t *finding);
json_t *wh_verdict_to_json(const wh_verdict_t *verdict, const wh_finding_t *finding);

// Likewise for whittle's own caches, with what users are not shown.
json_t *wh_verdict_to_record(const wh_verdict_t *verdict, const wh_finding_t *finding);

// Adds `inputs`, `allowance`, and for a mismatch `difference`.
void wh_json_add_comparison(json_t *json, wh_entry_calls_t calls, const wh_judgement_t *judgement);

wh_culprit_t wh_culprit_from_json(wh_arena_t *arena, const json_t *json);

// False if `json` is not what wh_verdict_to_json or wh_finding_to_json makes. The verdict gets no
// log or module.
bool wh_verdict_from_json(wh_arena_t *arena, const json_t *json, wh_verdict_t *out_verdict);

#endif
