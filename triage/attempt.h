// triage/attempt.h: one module of a report, with one command, on one release.
#ifndef WH_TRIAGE_ATTEMPT_H
#define WH_TRIAGE_ATTEMPT_H

#include "triage/bench.h"
#include "triage/read/match.h"
#include "triage/read/reported_run.h"
#include "triage/repair/invocations.h"
#include "triage/repair/variants.h"

typedef struct {
  const wh_variant_t *variant;
  const wh_invocation_t *invocation;
  wh_compile_t compile;
  const wh_finding_t *finding;  // The one that matches, or else the first.
  wh_symptom_match_t match;
  const wh_reported_run_t *run;  // NULL unless a run was planned.
  double timeout;                // The limit of time under which it was made.
  const char *repair;            // Of a flag, for this release. In Markdown, or NULL.
  const char *undefined;         // If the module itself leads to the finding, why it has no answer.
} wh_attempt_t;

typedef WH_LIST(const wh_attempt_t *) wh_attempts_t;

// Starts no compile.
wh_attempt_t *wh_attempt_create(wh_arena_t *arena, const wh_variant_t *variant,
                                const wh_invocation_t *invocation, const char *release);
// Leaves it without a run if the release cannot read the module.
wh_status_t wh_attempt_plan_run(wh_bench_t *bench, const wh_report_t *report, wh_attempt_t *attempt,
                                wh_error_t *err);
// Compiles it, runs it if that is planned, and holds the outcome against the symptom. Leaves it
// without a finding if the release cannot be had.
wh_status_t wh_attempt_make(wh_bench_t *bench, const wh_symptom_t *symptom, wh_attempt_t *attempt,
                            wh_error_t *err);

// Whether it fails, and nothing that whittle added, changed or left out can be the cause.
bool wh_attempt_blames_module(const wh_attempt_t *attempt);
// Whether its failure could be due to values that whittle guessed. This may compile it again.
wh_status_t wh_attempt_doubts_guess(wh_bench_t *bench, const wh_attempt_t *attempt,
                                    bool *out_doubts, wh_error_t *err);

#endif
