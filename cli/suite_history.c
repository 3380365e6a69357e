// cli/suite_history.c: `whittle suite changes`, `runs` and `merge`.
#include <stdio.h>

#include "base/encoding.h"
#include "base/writer.h"
#include "cli/console.h"
#include "cli/report.h"
#include "cli/suite.h"
#include "suite/db/record.h"

wh_status_t wh_report_summaries(wh_arena_t *arena, const wh_options_t *options,
                                wh_summaries_t summaries, json_t *json, wh_error_t *err) {
  if (options->markdown)
    WH_TRY(wh_writer_write(options->markdown, wh_text_of(wh_summaries_markdown(arena, summaries)),
                           err));
  if (options->junit)
    WH_TRY(wh_writer_write(options->junit, wh_text_of(wh_summaries_junit(arena, summaries)), err));
  wh_console_clear();
  if (!options->wants_json) {
    fputs(wh_summaries_text(arena, summaries), stdout);
    return WH_OK;
  }
  json_t *all = wh_summaries_to_json(summaries);
  if (json) json_object_update(all, json);
  wh_report_json(all);
  return WH_OK;
}

static bool is_called(wh_arena_t *arena, const wh_suite_run_t *run, const char *name) {
  return !name || wh_strings_contain(WH_STRINGS(wh_string_format(arena, "%lld", (long long)run->id),
                                                run->iree, run->label),
                                     name);
}

// The last run of that name, or of any if that is NULL. `kin`, unless NULL, gives its series.
static const wh_suite_run_t *find_last(wh_arena_t *arena, wh_suite_runs_t runs, const char *name,
                                       const wh_suite_run_t *kin) {
  for (size_t i = runs.count; i-- > 0;) {
    if (is_called(arena, &runs.items[i], name) &&
        (!kin || wh_suite_runs_share_series(&runs.items[i], kin)))
      return &runs.items[i];
  }
  return NULL;
}

// In each series, the last run called `later` against the last called `earlier`.
static wh_status_t summarize(wh_arena_t *arena, wh_db_t *db, const char *earlier, const char *later,
                             wh_summaries_t *out_summaries, wh_error_t *err) {
  *out_summaries = (wh_summaries_t){0};
  wh_suite_runs_t runs;
  WH_TRY(wh_db_runs(arena, db, &runs, err));
  const wh_suite_run_t *from = find_last(arena, runs, earlier, NULL),
                       *to = find_last(arena, runs, later, NULL);
  if ((earlier && !from) || (later && !to))
    return wh_error_set(
        err, WH_INVALID,
        "no run has the number, release or label '%s'; 'whittle suite runs' lists them",
        from ? later : earlier);
  wh_summary_t summary;
  for (const wh_suite_run_t *run = runs.items; run < WH_END(runs); run++) {
    if (run != find_last(arena, runs, later, run)) continue;
    const wh_suite_run_t *before =
        earlier ? find_last(arena, runs, earlier, run) : wh_suite_run_before(runs, run);
    if (earlier && !before) continue;
    WH_TRY(wh_summary_make(arena, db, run, before, &summary, err));
    WH_PUSH(arena, *out_summaries, summary);
  }
  if (out_summaries->count || !to) return WH_OK;
  // They are of different series, as when one target is held against another.
  WH_TRY(wh_summary_make(arena, db, to, from, &summary, err));
  WH_PUSH(arena, *out_summaries, summary);
  return WH_OK;
}

wh_status_t wh_command_suite_changes(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                     wh_error_t *err) {
  wh_strings_t names = options->operands;
  if (names.count > 2)
    return wh_error_set(err, WH_INVALID, "name at most two runs, the earlier first");
  wh_db_t *db = NULL;
  wh_summaries_t summaries;
  WH_TRY(wh_db_open(arena, options->database, false, &db, err));
  WH_TRY(summarize(arena, db, names.count ? names.items[0] : NULL,
                   names.count > 1 ? names.items[1] : NULL, &summaries, err));
  *out_code = WH_EXIT_YES;
  return wh_report_summaries(arena, options, summaries, NULL, err);
}

wh_status_t wh_command_suite_runs(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                  wh_error_t *err) {
  if (options->operands.count)
    return wh_error_set(err, WH_INVALID, "'suite runs' takes no operand; --db names the database");
  wh_db_t *db = NULL;
  wh_suite_runs_t runs;
  WH_TRY(wh_db_open(arena, options->database, false, &db, err));
  WH_TRY(wh_db_runs(arena, db, &runs, err));
  json_t *list = wh_json_keep(arena, json_array());
  for (const wh_suite_run_t *run = runs.items; run < WH_END(runs); run++) {
    json_array_append_new(list, wh_suite_run_to_json(run));
    const char *line =
        wh_string_format(arena, "%4lld  %s  %s on %s, IREE %s%s%s%s", (long long)run->id,
                         run->started, run->suite, run->config, run->iree, run->label ? ", " : "",
                         run->label ? run->label : "", run->finished ? "" : ", unfinished");
    if (!options->wants_json) puts(wh_string_printable(arena, wh_text_of(line)));
  }
  if (options->wants_json) wh_report_json(json_pack("{s:O}", "runs", list));
  *out_code = WH_EXIT_YES;
  return WH_OK;
}

wh_status_t wh_command_suite_merge(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                   wh_error_t *err) {
  wh_db_t *db = NULL;
  wh_summaries_t summaries;
  WH_TRY(wh_db_open(arena, options->database, true, &db, err));
  for (size_t i = 0; i < options->operands.count; i++)
    WH_TRY(wh_db_merge(db, options->operands.items[i], err));
  WH_TRY(summarize(arena, db, NULL, NULL, &summaries, err));
  *out_code = WH_EXIT_YES;
  for (size_t i = 0; i < summaries.count; i++) {
    if (summaries.items[i].unexpected.count || !summaries.items[i].run->finished)
      *out_code = WH_EXIT_NO;
  }
  return wh_report_summaries(arena, options, summaries, NULL, err);
}
