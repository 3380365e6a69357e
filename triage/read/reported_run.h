// triage/read/reported_run.h: the call that a report makes, fitted to one of its modules.
#ifndef WH_TRIAGE_READ_REPORTED_RUN_H
#define WH_TRIAGE_READ_REPORTED_RUN_H

#include "oracle/subject.h"
#include "triage/read/report.h"

typedef struct wh_reported_run {
  const wh_run_plan_t *plan;  // NULL if the module has nothing that can be called.
  size_t arguments;
  size_t given;          // How many of them have the report's own input.
  wh_strings_t repairs;  // In Markdown.
} wh_reported_run_t;

// `module` was read from `subject`. The result needs neither, and names only scratch files.
wh_status_t wh_reported_run_fit(wh_arena_t *arena, const wh_report_t *report,
                                const wh_subject_t *subject, const wh_module_t *module,
                                wh_reported_run_t *out_run, wh_error_t *err);

#endif
