// triage/release_order.h: which releases to try for a report, and in what order.
#ifndef WH_TRIAGE_RELEASE_ORDER_H
#define WH_TRIAGE_RELEASE_ORDER_H

#include "triage/bench.h"
#include "triage/read/report.h"

typedef struct {
  wh_strings_t named;  // Those that stand for the versions that the report or the user names.
  wh_strings_t near;   // Those, and those of the report's date. Never empty.
  wh_strings_t far;    // All the others.
  const char *repair;  // How the releases were chosen, in Markdown. NULL if there was no need.
} wh_release_order_t;

wh_status_t wh_release_order_plan(wh_bench_t *bench, const wh_report_t *report,
                                  wh_release_order_t *out_release_order, wh_error_t *err);

#endif
