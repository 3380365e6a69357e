// triage/hunt.h: searches modules, commands and releases for the reported failure.
#ifndef WH_TRIAGE_HUNT_H
#define WH_TRIAGE_HUNT_H

#include "triage/admission.h"
#include "triage/attempt.h"
#include "triage/release_order.h"

typedef struct {
  const wh_variant_t *variant;
  const wh_invocation_t *invocation;
} wh_pairing_t;

typedef WH_LIST(wh_pairing_t) wh_pairings_t;

// Start one with `{bench, report}`.
typedef struct {
  wh_bench_t *bench;
  const wh_report_t *report;
  wh_release_order_t release_order;
  wh_tools_help_t help;
  wh_admission_t admission;
  wh_pairings_t modules;  // The whole ones, each with each of its commands.

  wh_attempts_t attempts;        // In order, without releases that could not be had.
  const wh_attempt_t *found;     // NULL unless the failure is the reported one.
  const wh_attempt_t *doubtful;  // It matches, but perhaps only because of a guess.
  bool was_cut_short;
} wh_hunt_t;

// Tries every whole module with every command, on the releases nearest to the report.
wh_status_t wh_hunt_start(wh_hunt_t *hunt, wh_error_t *err);
// Unless that found the failure, goes on to the other releases and then to the other listings.
wh_status_t wh_hunt_go_on(wh_hunt_t *hunt, wh_error_t *err);

// Whether the attempt's release may be the one on which the reporter saw such a failure.
bool wh_hunt_is_plausible(const wh_hunt_t *hunt, const wh_attempt_t *attempt);

#endif
