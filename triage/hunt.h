// triage/hunt.h: searches modules, commands and releases for the reported failure.
#ifndef WH_TRIAGE_HUNT_H
#define WH_TRIAGE_HUNT_H

#include "triage/read/reported_run.h"
#include "triage/release_order.h"
#include "triage/repair/invocations.h"
#include "triage/repair/variants.h"

typedef struct {
  const wh_variant_t *variant;
  const wh_invocation_t *invocation;
  wh_compile_t compile;
  const wh_finding_t *finding;  // The one that matches, or else the first.
  wh_symptom_match_t match;
  const wh_reported_run_t *run;  // NULL unless a run was planned.
} wh_attempt_t;

typedef WH_LIST(const wh_attempt_t *) wh_attempts_t;

typedef struct {
  wh_release_order_t release_order;
  wh_attempts_t attempts;        // In order, without releases that could not be had.
  const wh_attempt_t *found;     // NULL unless the failure is the reported one.
  const wh_attempt_t *doubtful;  // It matches, but perhaps only because of a guess.
  wh_strings_t refusals;         // A Markdown sentence for each module not compiled.
  bool was_cut_short;
} wh_hunt_t;

// Sets the bench's limit of time to suit the symptom.
wh_status_t wh_hunt(wh_bench_t *bench, const wh_report_t *report, wh_hunt_t *out_hunt,
                    wh_error_t *err);

#endif
