// cli/check.c: `whittle check`.
#include "base/console.h"
#include "cli/commands.h"
#include "cli/report.h"

wh_status_t wh_command_check(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                             wh_error_t *err) {
  wh_setup_t setup;
  WH_TRY(wh_setup_load(arena, options, &setup, err));
  WH_TRY(wh_setup_choose_program(arena, options, &setup, err));
  wh_console_progress("running %s", setup.subject.program->name);
  wh_verdict_t verdict;
  WH_TRY(wh_verdict_reach(arena, &setup.subject, &verdict, err));
  WH_TRY(wh_setup_review(arena, options, &setup, &verdict, err));

  const wh_finding_t *wanted = wh_findings_find(verdict.findings, options->same_as);
  const wh_finding_t *finding = wanted ? wanted : verdict.findings.items;
  bool is_failure = wh_class_is_failure(finding->class);
  *out_code = is_failure && (wanted || !options->same_as) ? WH_EXIT_NO : WH_EXIT_CANNOT_TELL;
  if (finding->class == WH_CLASS_PASS) *out_code = WH_EXIT_YES;
  if (options->wants_json) {
    wh_report_json(wh_report_verdict_json(&setup, &verdict, finding));
  } else {
    wh_report_verdict(arena, &setup, &verdict, finding);
  }
  if (is_failure && options->same_as && !wanted)
    wh_console_note("that is not the failure that --same-as names");
  return WH_OK;
}
