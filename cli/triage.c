// cli/triage.c: `whittle triage`.
#include "triage/triage.h"

#include <stdio.h>

#include "base/encoding.h"
#include "base/machine.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/report.h"
#include "cli/setup.h"
#include "corpus/corpus.h"
#include "triage/guest.h"

static const double DEFAULT_SECONDS = 600;
static const double DEFAULT_MEGABYTES = 256;
enum { UNPACKING_FACTOR = 4 };

static const char *default_folder(wh_arena_t *arena, const char *report) {
  if (wh_string_equal(report, "-")) return "report.triage";
  wh_match_t issue;
  if (wh_regex_find(wh_regex_of("\\Ahttps?://.*/(?:issues|pull)/(\\d+)"), wh_text_of(report),
                    &issue))
    return wh_match_expand(arena, &issue, "issue-$1.triage");
  return wh_string_format(
      arena, "%s.triage",
      wh_regex_replace(arena,
                       wh_regex_of("(?<=.)(\\.\\w+(?=\\.(gz|bz2|xz|zst|zip)\\z))?\\.\\w+\\z"),
                       wh_path_name(report), ""));
}

static void print_text(wh_arena_t *arena, const wh_triage_t *triage) {
  wh_text_t rest = wh_text_of(wh_string_replace(arena, triage->comment, "**", ""));
  wh_text_t conclusion = rest;
  wh_text_next_line(&rest, &conclusion);
  wh_console_clear();
  puts(wh_string_printable(arena, conclusion));
  const char *const rows[][2] = {{"status", "status"},
                                 {"failure", "signature"},
                                 {"case", "output"},
                                 {"comment", "comment"},
                                 {"posted", "posted"}};
  for (size_t i = 0; i < WH_COUNT_OF(rows); i++) {
    const char *value = wh_json_get_string(arena, triage->result, rows[i][1]);
    if (value) wh_report_row(rows[i][0], "%s", wh_string_printable(arena, wh_text_of(value)));
  }
}

wh_status_t wh_command_triage(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                              wh_error_t *err) {
  if (options->guest_folder) return wh_triage_as_guest(arena, options->guest_folder, err);
  if (options->operands.count != 1)
    return wh_error_set(err, WH_INVALID, "name one report: a file, '-' or the URL of an issue");
  if (options->flags.count)
    return wh_error_set(err, WH_INVALID,
                        "triage takes the compiler's flags from the report; add the command there");
  const char *report = options->operands.items[0];
  size_t bytes = (size_t)(WH_MIN(options->download_megabytes > 0 ? options->download_megabytes
                                                                 : DEFAULT_MEGABYTES,
                                 1e9) *
                          (1 << 20));
  wh_triage_task_t task = {
      .report = report,
      .folder = options->output ? options->output : default_folder(arena, report),
      .may_post = options->may_post,
      .is_trusted = options->is_trusted,
      .fetching = {options->may_fetch, options->allowed_hosts, bytes},
      .settings = {.iree = options->iree,
                   .corpus = options->corpus ? options->corpus : wh_corpus_default(arena),
                   .timeout = options->timeout,
                   .deadline = wh_clock_now() +
                               (options->time_limit > 0 ? options->time_limit : DEFAULT_SECONDS),
                   .memory_bytes = wh_limits_complete((wh_limits_t){0}).bytes,
                   .unpacked_bytes = bytes * UNPACKING_FACTOR,
                   .jobs = wh_options_jobs(options)}};
  wh_triage_t triage;
  WH_TRY(wh_triage(arena, &task, &triage, err));
  *out_code = wh_strings_contain(WH_STRINGS("reproduced", "compared"),
                                 wh_json_get_string(arena, triage.result, "status"))
                  ? WH_EXIT_YES
                  : WH_EXIT_NO;
  if (options->wants_json) {
    wh_report_json(json_incref(triage.result));
  } else {
    print_text(arena, &triage);
  }
  return WH_OK;
}
