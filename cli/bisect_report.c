// cli/bisect_report.c: the edges, the probes and the commits, as text or JSON.
#include "cli/bisect_report.h"

#include <stdio.h>

#include "base/event.h"
#include "bisect/summary.h"
#include "cli/commands.h"
#include "cli/report.h"

enum { LONGEST_REASON = 110, MOST_SUSPECTS = 10 };

static const char *const changes[] = {[WH_EARLIER] = "regression", [WH_LATER] = "fix"};

// The commits, one of which made the change, newest first for a regression.
static wh_strings_t candidates(wh_arena_t *arena, wh_edge_t edge, size_t direction) {
  wh_strings_t hashes = {0};
  if (!edge.bad) return hashes;
  WH_PUSH(arena, hashes, direction == WH_LATER ? edge.good->name : edge.bad->name);
  for (size_t i = 0; i < edge.gap.count; i++) WH_PUSH(arena, hashes, edge.gap.items[i]->name);
  return hashes;
}

static json_t *commits_to_json(wh_arena_t *arena, const wh_commit_search_t *search,
                               size_t direction) {
  const wh_range_t *range = &search->range;
  if (!range->newer) return json_null();
  json_t *commits = json_array();
  for (const wh_ranked_commit_t *each = range->commits.items; each < WH_END(range->commits);
       each++) {
    json_array_append_new(
        commits, json_pack("{s:s, s:s, s:i, s:o}", "commit", each->hash, "subject", each->subject,
                           "score", (int)each->score, "touches", wh_json_strings(each->reasons)));
  }
  json_t *submodules = json_array();
  for (size_t i = 0; i < range->submodules.count; i++) {
    wh_submodule_move_t move = range->submodules.items[i];
    json_array_append_new(submodules, json_pack("{s:s, s:s, s:s}", "path", move.path, "from",
                                                move.from, "to", move.to));
  }
  wh_strings_t found = candidates(arena, search->edge, direction);
  return json_pack("{s:s, s:s, s:o, s:o, s:s?, s:o}", "from",
                   wh_git_hash(arena, git_commit_id(range->older)), "to",
                   wh_git_hash(arena, git_commit_id(range->newer)), "commits", commits,
                   "submodules", submodules, "commit", found.count == 1 ? found.items[0] : NULL,
                   "candidates", wh_json_strings(found));
}

static void print_json(wh_arena_t *arena, const wh_bisect_report_t *report) {
  const wh_bisection_t *bisection = &report->bisection;
  const wh_prober_t *prober = report->prober;
  json_t *json = wh_report_verdict_json(report->setup, &bisection->origin->verdict,
                                        wh_prober_finding(prober, bisection->origin));
  wh_json_set_string(json, "iree", bisection->origin->name);
  wh_json_set_string(json, "iree_commit", bisection->origin->commit);
  wh_json_set_string(json, "program", report->setup->subject.program_name);
  // With --all they stand in the order of history, and else in that of the search.
  bool is_in_order =
      report->options->tries_all && !report->options->build && !report->options->find_links;
  wh_bisection_add_keys(prober, bisection, is_in_order ? bisection->timeline : prober->probes,
                        json);
  for (size_t direction = WH_EARLIER; direction <= WH_LATER; direction++) {
    json_object_set_new(json, changes[direction],
                        commits_to_json(arena, &report->commits[direction], direction));
  }
  wh_report_json(json);
}

static void print_probes(wh_arena_t *arena, const wh_bisect_report_t *report) {
  wh_points_t timeline = report->bisection.timeline;
  if (timeline.count) {
    wh_report_row("releases", "%s %s %s", timeline.items[0]->name, wh_timeline_row(arena, timeline),
                  timeline.items[timeline.count - 1]->name);
    wh_report_row("", "(X this failure, . %s, o something else, - not tried)",
                  wh_prober_verb(report->prober));
  }
  for (size_t i = 0; i < timeline.count + report->prober->probes.count; i++) {
    const wh_point_t *point =
        i < timeline.count ? timeline.items[i] : report->prober->probes.items[i - timeline.count];
    // The commits follow the releases.
    if (!point->is_tried || (i >= timeline.count && point->name != point->commit)) continue;
    const wh_finding_t *finding = wh_prober_finding(report->prober, point);
    const char *reason =
        wh_class_is_failure(finding->class) ? finding->signature : finding->message;
    const wh_timing_t *timing = point->verdict.timing;
    printf("    %c %-18s%s\n", wh_outcome_mark(point->outcome), wh_point_short_name(arena, point),
           point->outcome == WH_OTHER ? wh_string_shorten(arena, wh_text_of(reason), LONGEST_REASON)
           : timing ? wh_string_format(arena, "%.2f times (%.2f to %.2f), %s", timing->ratio.ratio,
                                       timing->ratio.low, timing->ratio.high,
                                       wh_seconds_spell(arena, timing->ratio.seconds))
           : point->outcome == WH_SAME ? "fails"
                                       : wh_prober_verb(report->prober));
  }
}

static void print_doubts(wh_arena_t *arena, const wh_bisection_t *bisection) {
  for (size_t direction = WH_EARLIER; direction <= WH_LATER; direction++) {
    size_t count = bisection->is_searched[direction] ? bisection->edges[direction].gap.count : 0;
    if (count) {
      wh_report_row("inexact", "%zu build%s just %s %s could not tell", count, wh_plural(count),
                    direction == WH_LATER ? "after" : "before",
                    wh_point_short_name(arena, bisection->edges[direction].bad));
    }
  }
  wh_strings_t names = wh_bisection_untried(arena, bisection);
  if (names.count)
    wh_report_row("untried", "%s; --all tries every release", wh_strings_join(arena, names, ", "));
}

static void print_commits(wh_arena_t *arena, const wh_commit_search_t *search, size_t direction) {
  const wh_range_t *range = &search->range;
  if (!range->newer) return;
  printf("\nThe %s is among %zu commit%s: git log %.12s..%.12s\n", changes[direction],
         range->commits.count, wh_plural(range->commits.count),
         wh_git_hash(arena, git_commit_id(range->older)),
         wh_git_hash(arena, git_commit_id(range->newer)));
  for (size_t i = 0; i < range->submodules.count; i++) {
    wh_submodule_move_t move = range->submodules.items[i];
    wh_report_row(i ? "" : "moved", "%s %.12s..%.12s", move.path, move.from, move.to);
  }
  wh_strings_t found = candidates(arena, search->edge, direction);
  for (size_t i = 0, shown = 0; i < range->commits.count; i++) {
    const wh_ranked_commit_t *suspect = &range->commits.items[i];
    if (found.count ? !wh_strings_contain(found, suspect->hash)
                    : i >= MOST_SUSPECTS || !suspect->score)
      continue;
    const char *label = found.count == 0 ? "likeliest" : found.count == 1 ? "it is" : "one of";
    const char *reasons = wh_strings_join(arena, suspect->reasons, ", ");
    wh_report_row(shown++ ? "" : label, "%.12s %s%s%s%s", suspect->hash, suspect->subject,
                  *reasons ? " (touches " : "", reasons, *reasons ? ")" : "");
  }
  if (!found.count && range->commits.count && !range->commits.items[0].score)
    wh_report_row("", "none mentions anything of the failure; --build finds the one");
}

static void print_text(wh_arena_t *arena, const wh_bisect_report_t *report) {
  const wh_bisection_t *bisection = &report->bisection;
  if (bisection->origin->outcome != WH_SAME) {
    wh_report_headline(WH_EXIT_CANNOT_TELL, "no failure to bisect");
    print_probes(arena, report);
    return;
  }
  wh_report_headline(WH_EXIT_NO, "%s", wh_bisection_describe(arena, bisection));
  wh_report_row("failure", "%s",
                report->options->takes_any_failure ? "any" : report->prober->goal.text);
  const wh_timing_t *timing = bisection->origin->verdict.timing;
  if (timing) {
    wh_report_row("baseline", "%s; slow from %g times", timing->baseline, timing->threshold);
    wh_report_losses(arena, timing->losses);
  }
  if (bisection->origin->verdict.has_run)
    wh_report_row("device", "%s", bisection->origin->verdict.device);
  print_doubts(arena, bisection);
  print_probes(arena, report);
  print_commits(arena, &report->commits[WH_EARLIER], WH_EARLIER);
  print_commits(arena, &report->commits[WH_LATER], WH_LATER);
}

int wh_report_bisection(wh_arena_t *arena, const wh_bisect_report_t *report) {
  (report->options->wants_json ? print_json : print_text)(arena, report);
  const wh_prober_t *prober = report->prober;
  const wh_point_t *origin = report->bisection.origin;
  const wh_finding_t *finding = wh_prober_finding(prober, origin);
  if (origin->outcome != WH_SAME) {
    bool can_tell = origin->outcome == WH_PASSES || wh_class_is_failure(finding->class);
    wh_event_note("%s %s%s",
                  origin->outcome == WH_PASSES
                      ? wh_string_format(arena, "the case %s on", wh_prober_verb(prober))
                  : can_tell ? "the case fails in another way on"
                             : "whittle cannot tell on",
                  wh_point_short_name(arena, origin),
                  report->options->tries_all
                      ? ", and no other release has the failure"
                      : "; --bad names where it fails, and --all looks through every release");
    return can_tell ? WH_EXIT_NO : WH_EXIT_CANNOT_TELL;
  }
  if (!prober->has_missed_a_download) return WH_EXIT_YES;
  wh_event_note(
      "some builds could not be fetched, so the edges may be inexact; is the package index in "
      "reach?");
  size_t telling = 0;
  for (size_t i = 0; i < prober->probes.count; i++)
    telling += prober->probes.items[i]->outcome != WH_OTHER;
  return telling > 1 ? WH_EXIT_YES : WH_EXIT_CANNOT_TELL;
}
