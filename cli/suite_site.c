// cli/suite_site.c: `whittle suite report`, which writes the dashboard.
#include <stdio.h>

#include "base/file.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/report.h"
#include "corpus/corpus.h"
#include "suite/site/board_load.h"
#include "suite/site/site.h"

#define DEFAULT_FOLDER "site"

static void print_summary(const wh_board_t *board, const char *index, bool as_json) {
  size_t causes = 0, hidden = 0;
  for (size_t i = 0; i < board->causes.count; i++) {
    const wh_board_cause_t *cause = board->causes.items[i];
    causes += cause->is_bug && !cause->is_slowdown && cause->stops_a_case;
    hidden += cause->cases.count && !cause->stops_a_case;
  }
  size_t broke = board->changed[WH_CHANGE_NEW].count;
  size_t failing = board->failing.count;
  if (as_json) {
    json_t *json = json_pack("{s:o}", "output", wh_json_string(index));
    wh_json_set_count(json, "runs", board->run_count);
    wh_json_set_count(json, "cases", board->cases.count);
    wh_json_set_count(json, "failing", failing);
    wh_json_set_count(json, "causes", causes);
    if (board->has_surveys) wh_json_set_count(json, "hidden_causes", hidden);
    wh_json_set_count(json, "slow", board->slow.count);
    wh_json_set_count(json, "new", broke);
    wh_json_set_count(json, "unknown", board->unknown.count);
    wh_report_json(json);
    return;
  }
  printf("wrote %s\n", index);
  wh_report_row("history", "%zu case%s in %zu run%s", board->cases.count,
                wh_plural(board->cases.count), board->run_count, wh_plural(board->run_count));
  wh_report_row("failing", "%zu case%s from %zu cause%s; %zu newly", failing, wh_plural(failing),
                causes, wh_plural(causes), broke);
  if (hidden) wh_report_row("hidden", "%zu more cause%s behind those", hidden, wh_plural(hidden));
  if (board->slow.count) wh_report_row("slow", "%zu", board->slow.count);
  if (board->unknown.count) wh_report_row("unknown", "%zu", board->unknown.count);
}

wh_status_t wh_command_suite_report(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                    wh_error_t *err) {
  if (options->operands.count) {
    return wh_error_set(err, WH_INVALID,
                        "'suite report' does not take '%s'; name the database with --db, and the "
                        "site's folder with -o",
                        options->operands.items[0]);
  }
  const char *folder = options->output ? options->output : DEFAULT_FOLDER;
  if (!*folder || (wh_file_exists(folder) && !wh_file_is_folder(folder)))
    return wh_error_set(err, WH_INVALID, "-o takes a folder, and '%s' is not one", folder);

  wh_board_t board;
  WH_TRY(wh_board_load(arena, options->database, &board, err));
  const char *corpus = options->corpus ? options->corpus : wh_corpus_default(arena);
  WH_TRY(wh_site_write(&board, corpus, folder, err));
  wh_console_clear();
  print_summary(&board, wh_path_join(arena, folder, "index.html"), options->wants_json);
  *out_code = WH_EXIT_YES;
  return WH_OK;
}
