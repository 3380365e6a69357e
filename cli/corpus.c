// cli/corpus.c: `whittle corpus`: add, list and replay.
#include <math.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/event.h"
#include "base/machine.h"
#include "bisect/summary.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/report.h"
#include "corpus/add.h"
#include "corpus/replay.h"
#include "reducer/search/guard.h"
#include "study/new_bug.h"

enum { LONGEST_REASON = 100 };

typedef WH_LIST(wh_replay_t) replays_t;

static json_t *bug_to_json(const wh_bug_t *bug) {
  json_t *releases = json_object();
  for (size_t i = 0; i < bug->row.count; i++)
    wh_json_set_string(releases, bug->row.items[i].release,
                       wh_outcome_name(bug->row.items[i].outcome));
  return json_pack("{s:o, s:o, s:o, s:o, s:s, s:o}", "name", wh_json_string(bug->name), "path",
                   wh_json_string(bug->file.name), "signature", wh_json_string(bug->signature),
                   "source", wh_json_string(bug->source), "iree", bug->file.release, "releases",
                   releases);
}

static void print_bug(wh_arena_t *arena, const char *title, const wh_bug_t *bug) {
  wh_console_clear();
  puts(title);
  wh_report_row("failure", "%s", bug->signature);
  wh_report_row("fails on", "%s", wh_row_describe(arena, bug->row, WH_SAME));
  wh_report_row("source", "%s", bug->source);
}

static wh_status_t choose_path(wh_arena_t *arena, const wh_options_t *options, const char *folder,
                               const char **out_path, wh_error_t *err) {
  const char *name = options->name ? options->name : wh_path_name(options->operands.items[0]);
  name = wh_regex_replace(
      arena, wh_regex_of("(\\.(reduced|mlir|mlirbc|onnx|pt2|jax|log|gz|zip))+\\z"), name, "");
  *out_path = wh_path_join(arena, folder, wh_string_format(arena, "%s.mlir", name));
  if (!wh_regex_test("\\A\\w[\\w.-]*\\z", name))
    return wh_error_set(
        err, WH_INVALID,
        "'%s' will not do as an entry's name; give --name with letters, digits and dashes", name);
  return wh_corpus_check_place(arena, *out_path, err);
}

static int report_no_failure(wh_arena_t *arena, const wh_options_t *options,
                             const wh_setup_t *setup, const wh_verdict_t *verdict) {
  const wh_finding_t *finding = verdict->findings.items;
  if (options->wants_json) {
    wh_report_json(wh_report_verdict_json(setup, verdict, finding));
  } else {
    wh_report_verdict(arena, setup, verdict, finding, NULL);
  }
  wh_event_note("there is no failure to add");
  return finding->class == WH_CLASS_PASS ? WH_EXIT_NO : WH_EXIT_CANNOT_TELL;
}

static wh_status_t add(wh_arena_t *arena, const wh_options_t *options, const char *folder,
                       int *out_code, wh_error_t *err) {
  wh_setup_t setup;
  const char *path = NULL;
  WH_TRY(wh_setup_load(arena, options, &setup, err));
  WH_TRY(choose_path(arena, options, folder, &path, err));
  const char *source =
      options->source ? options->source : wh_header_value(setup.subject.source->header, "source");
  if (!source)
    return wh_error_set(err, WH_INVALID,
                        "say where the bug comes from, as in --source iree-org/iree#19181");
  setup.is_never_timed = true;
  WH_TRY(wh_setup_open(arena, options, &setup, err));
  wh_study_options_t study = {.subject = setup.subject,
                              .output = path,
                              .jobs = wh_options_jobs(options),
                              .good = options->good};
  const wh_bug_t *bug = NULL;
  wh_verdict_t verdict;
  WH_TRY(wh_study_new_bug(arena, study, source, &bug, &verdict, err));
  if (!bug) {
    *out_code = report_no_failure(arena, options, &setup, &verdict);
  } else if (options->wants_json) {
    wh_report_json(bug_to_json(bug));
  } else {
    print_bug(arena, wh_string_format(arena, "added %s", path), bug);
  }
  return WH_OK;
}

static wh_status_t choose_folder(wh_arena_t *arena, const wh_options_t *options,
                                 const char **out_folder, wh_error_t *err) {
  *out_folder = options->corpus ? options->corpus : wh_corpus_default(arena);
  if (*out_folder) return WH_OK;
  return wh_error_set(err, WH_INVALID,
                      "this whittle came without a corpus; name one with --corpus");
}

// Those that the operands name, or all.
static wh_status_t choose_bugs(wh_arena_t *arena, const wh_options_t *options, wh_bugs_t *out_bugs,
                               wh_error_t *err) {
  *out_bugs = (wh_bugs_t){0};
  const char *folder = NULL;
  WH_TRY(choose_folder(arena, options, &folder, err));
  wh_strings_t names = options->operands;
  if (!names.count) return wh_corpus_load(arena, folder, out_bugs, err);
  for (size_t i = 0; i < names.count; i++) {
    const char *path =
        wh_path_join(arena, folder, wh_string_format(arena, "%s.mlir", names.items[i]));
    if (!wh_file_exists(path))
      return wh_error_set(err, WH_INVALID, "the corpus has no '%s'; see 'whittle corpus list'",
                          names.items[i]);
    const wh_bug_t *bug = NULL;
    WH_TRY(wh_bug_load(arena, path, &bug, err));
    WH_PUSH(arena, *out_bugs, bug);
  }
  return WH_OK;
}

static void list(wh_arena_t *arena, const wh_options_t *options, wh_bugs_t bugs) {
  json_t *json = wh_json_keep(arena, json_array());
  for (size_t i = 0; i < bugs.count; i++) {
    json_array_append_new(json, bug_to_json(bugs.items[i]));
    if (!options->wants_json) print_bug(arena, bugs.items[i]->name, bugs.items[i]);
  }
  if (options->wants_json) wh_report_json(json_pack("{s:O}", "cases", json));
}

static void print_replay(wh_arena_t *arena, const wh_replay_t *replay) {
  wh_console_clear();
  printf("%-12s%s on %s%s%s\n", wh_bug_state_name(replay->state), replay->bug->name,
         replay->toolchain, replay->is_emulated ? ", emulated" : "",
         !replay->is_unexpected           ? ""
         : replay->recorded == WH_UNKNOWN ? " (it had been fixed)"
                                          : " (not as recorded)");
  const char *reason =
      replay->state == WH_BUG_CHANGED ? replay->finding.signature : replay->finding.message;
  if (replay->state >= WH_BUG_CHANGED)
    wh_report_row("", "  %s", wh_string_shorten(arena, wh_text_of(reason), LONGEST_REASON));
  fflush(stdout);
}

static json_t *replay_to_json(const wh_replay_t *replay) {
  return json_pack(
      "{s:o, s:o, s:s, s:s, s:o, s:o, s:s?, s:b, s:b}", "name", wh_json_string(replay->bug->name),
      "iree", wh_json_string(replay->toolchain), "state", wh_bug_state_name(replay->state), "class",
      wh_class_name(replay->finding.class), "signature", wh_json_string(replay->finding.signature),
      "message", wh_json_string(replay->finding.message), "recorded",
      wh_outcome_name(replay->recorded), "unexpected", replay->is_unexpected, "emulated",
      replay->is_emulated);
}

static int report_replays(wh_arena_t *arena, const wh_options_t *options, replays_t replays) {
  size_t counts[WH_BUG_STATE_COUNT] = {0};
  size_t unexpected = 0;
  json_t *cases = wh_json_keep(arena, json_array());
  for (size_t i = 0; i < replays.count; i++) {
    counts[replays.items[i].state]++;
    unexpected += replays.items[i].is_unexpected;
    json_array_append_new(cases, replay_to_json(&replays.items[i]));
  }
  if (options->wants_json) {
    wh_report_json(json_pack("{s:O, s:I}", "cases", cases, "unexpected", (json_int_t)unexpected));
  } else {
    for (wh_bug_state_t state = 0; state < WH_BUG_STATE_COUNT; state++) {
      if (counts[state]) printf("%zu %s, ", counts[state], wh_bug_state_name(state));
    }
    printf("%zu unexpected\n", unexpected);
  }
  if (unexpected) return WH_EXIT_NO;
  return counts[WH_BUG_CANNOT_TELL] == replays.count ? WH_EXIT_CANNOT_TELL : WH_EXIT_YES;
}

static wh_status_t replay(wh_arena_t *arena, const wh_options_t *options, wh_bugs_t bugs,
                          int *out_code, wh_error_t *err) {
  if (options->tries_all && options->iree)
    return wh_error_set(err, WH_INVALID, "give only one of --all and --iree");
  if (!bugs.count) return wh_error_set(err, WH_INVALID, "the corpus is empty");
  wh_limits_t limits = {.seconds = options->timeout};
  const wh_rules_t *rules = NULL;
  WH_TRY(wh_rules_load(arena, options->rules, &rules, err));
  replays_t replays = {0};
  for (size_t i = 0; i < bugs.count; i++) {
    const wh_bug_t *bug = bugs.items[i];
    for (size_t r = 0; r < (options->tries_all ? bug->row.count : 1); r++) {
      const char *choice = options->tries_all ? bug->row.items[r].release : options->iree;
      wh_replay_t result;
      WH_TRY(wh_bug_replay(arena, bug, choice ? choice : bug->file.release, limits, rules, &result,
                           err));
      WH_PUSH(arena, replays, result);
      if (!options->wants_json) print_replay(arena, &result);
    }
  }
  *out_code = report_replays(arena, options, replays);
  return WH_OK;
}

wh_status_t wh_command_corpus_add(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                  wh_error_t *err) {
  const char *folder = NULL;
  WH_TRY(choose_folder(arena, options, &folder, err));
  return add(arena, options, folder, out_code, err);
}

wh_status_t wh_command_corpus_replay(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                     wh_error_t *err) {
  wh_bugs_t bugs;
  WH_TRY(choose_bugs(arena, options, &bugs, err));
  return replay(arena, options, bugs, out_code, err);
}

wh_status_t wh_command_corpus_list(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                   wh_error_t *err) {
  wh_bugs_t bugs;
  WH_TRY(choose_bugs(arena, options, &bugs, err));
  list(arena, options, bugs);
  *out_code = WH_EXIT_YES;
  return WH_OK;
}
