// triage/reply/comment_reproduced.c: the reply for a failure that was reproduced.
#include <string.h>

#include "base/markdown.h"
#include "runners/toolchain/releases.h"
#include "triage/reply/comment.h"

enum { LONGEST_MODULE = 4000 };

static bool is_mismatch(const wh_study_t *study) {
  return study->options.failure->class == WH_CLASS_MISMATCH;
}

static bool needs_run(const wh_study_t *study) {
  return wh_class_needs_run(study->options.failure->class);
}

static bool is_slowdown(const wh_study_t *study) {
  return study->options.failure->class == WH_CLASS_SLOW;
}

// How to speak of a kind of failure, and of a release or target that does not have it.
typedef struct {
  const char *failing, *to_fail, *cell;
  const char *passes_it, *to_pass, *passes_on, *passing_cell;
} words_t;

static words_t words_for(const wh_study_t *study) {
  if (is_mismatch(study))
    return (words_t){"wrong",    "be wrong",    "**wrong**", "is right",
                     "be right", "is right on", "right"};
  if (is_slowdown(study))
    return (words_t){"slow", "be slow", "**slow**", "is fast", "be fast", "is fast on", "fast"};
  if (needs_run(study))
    return (words_t){"failing", "fail so", "**fails**", "passes", "pass", "passes on", "passes"};
  return (words_t){"failing",    "fail so",      "**fails**", "compiles it",
                   "compile it", "compiles for", "compiles"};
}

// The newest release that has the failure, if it is later than `fixed`.
static const wh_point_t *relapse(wh_points_t timeline, const wh_point_t *fixed) {
  for (size_t i = timeline.count; i-- > 0 && timeline.items[i] != fixed;) {
    if (timeline.items[i]->is_tried && timeline.items[i]->outcome == WH_SAME)
      return timeline.items[i];
  }
  return NULL;
}

static void add_headline(wh_buffer_t *comment, const wh_answer_t *answer) {
  const wh_study_t *study = &answer->study;
  wh_edge_t edge = study->bisection.edges[WH_LATER];
  const char *origin = answer->hunt.found->compile.release;
  bool is_quoted = answer->hunt.found->match > WH_MATCH_UNQUOTED;
  wh_buffer_format(comment, "**%s on %s", is_quoted ? "Reproduced" : "A failure was found",
                   wh_comment_toolchain(comment->arena, origin));
  if (!answer->is_bisected) {
    wh_buffer_add(comment, ".**");
  } else if (!edge.bad) {
    wh_buffer_add(comment, ", though not on every run.**");
  } else if (edge.good) {
    const wh_point_t *again = relapse(study->bisection.timeline, edge.good);
    wh_buffer_format(comment, ", and %sfixed %s %s", is_quoted ? "" : "it is ",
                     edge.gap.count ? "by" : "in", wh_comment_release(edge.good->name));
    if (again)
      wh_buffer_format(comment, ", but it came back and is in %s", wh_comment_release(again->name));
    wh_buffer_add(comment, ".**");
  } else if (edge.gap.count) {
    wh_buffer_format(comment, ".** It is last seen in %s, and no later release was seen to %s.",
                     wh_comment_release(edge.bad->name), words_for(study).to_pass);
  } else if (edge.bad == study->bisection.origin) {
    wh_buffer_add(comment, wh_version_is_valid(origin) ? ", the newest release.**" : ".**");
  } else {
    wh_buffer_format(comment, ", and %sstill %s in %s, the newest release.**",
                     is_quoted ? "" : "it is ", words_for(study).failing,
                     wh_comment_release(edge.bad->name));
  }
}

static void add_blame(wh_buffer_t *comment, const wh_answer_t *answer) {
  wh_arena_t *arena = comment->arena;
  const wh_attempt_t *found = answer->hunt.found;
  const wh_baseline_t *baseline = &answer->study.reduction.baseline;
  if (!needs_run(&answer->study)) return;
  if (found->undefined) {
    wh_buffer_format(comment, " **The module itself leads to that error** with these inputs: %s.",
                     wh_markdown_code(arena, found->undefined));
    return;
  }
  if (is_slowdown(&answer->study)) {
    wh_buffer_format(comment, " Its results are right, but it takes %s.",
                     wh_timing_describe(arena, found->compile.verdict.timing));
    return;
  }
  if (!is_mismatch(&answer->study)) {
    wh_buffer_add(comment, " It compiles, but fails when it is run.");
    return;
  }
  const wh_finding_t *finding = answer->is_reduced ? baseline->finding : found->finding;
  const char *stage = (answer->is_reduced ? &baseline->verdict : &found->compile.verdict)->stage;
  const char *op = finding->culprit.kind;
  wh_buffer_format(comment, " %s gives a wrong result", op ? wh_markdown_code(arena, op) : "It");
  if (stage) wh_buffer_format(comment, ", and the fault is in %s", stage);
  wh_buffer_add(comment, ".");
  if (answer->is_reduced && answer->study.reduction.finding.pass)
    finding = &answer->study.reduction.finding;
  if (!finding->pass) return;
  wh_buffer_format(comment, " The pass to blame is %s", wh_markdown_code(arena, finding->pass));
  if (finding->pass_argument)
    wh_buffer_format(comment, " (%s)", wh_markdown_code(arena, finding->pass_argument));
  wh_buffer_add(comment, ".");
}

static void add_registration(wh_buffer_t *comment, const wh_registration_t *registration) {
  if (!registration->op) return;
  wh_buffer_format(comment,
                   " **Importing the model again, with a newer importer, is the fix.** The module "
                   "has a `torch.operator` because its importer did not know %s. "
                   "Spelled as the registered op, it compiles from %s%s on.",
                   wh_markdown_code(comment->arena, registration->op),
                   registration->is_exact ? "" : "at least ", registration->since);
}

static void add_start(wh_buffer_t *comment, const wh_study_t *study) {
  wh_edge_t edge = study->bisection.edges[WH_EARLIER];
  if (!edge.bad) return;
  const char *bad = wh_comment_release(edge.bad->name);
  if (edge.good) {
    wh_buffer_format(comment, " It is a regression: %s %s, and %s is the first %s %s.",
                     wh_comment_release(edge.good->name), words_for(study).passes_it, bad,
                     edge.gap.count ? "seen to" : "to", words_for(study).to_fail);
  } else if (edge.bad != study->bisection.origin) {
    wh_buffer_format(comment, " It goes back to at least %s.", bad);
  }
}

static void add_targets(wh_buffer_t *comment, const wh_study_t *study) {
  for (size_t i = 0; i < study->other_targets.count; i++) {
    const char *own = wh_comment_backend(comment->arena, study->backend);
    const char *other = study->other_targets.items[i].target->title;
    wh_outcome_t outcome = study->other_targets.items[i].outcome;
    if (outcome == WH_SAME) wh_buffer_format(comment, " It fails on %s too.", other);
    if (outcome == WH_OTHER) wh_buffer_format(comment, " On %s it fails in another way.", other);
    if (outcome != WH_PASSES) continue;
    if (study->other_targets.count == 1 && !needs_run(study)) {
      wh_buffer_format(comment, " It is %s only: it compiles for %s.", own, other);
    } else {
      wh_buffer_format(comment, " It %s %s.", words_for(study).passes_on, other);
    }
  }
}

static void add_doubt(wh_buffer_t *comment, const wh_answer_t *answer) {
  const wh_attempt_t *found = answer->hunt.found;
  if (found->match == WH_MATCH_PLACE) {
    wh_buffer_add(comment,
                  "\nThe report has an assertion. Releases are built without those, so they fail "
                  "as below, in the same place.\n");
  } else if (found->finding->class == WH_CLASS_TIMEOUT) {
    wh_buffer_format(comment, "\nA compile counts as hung here if it takes more than %g s.\n",
                     answer->bench.limits.seconds);
  } else if (is_slowdown(&answer->study)) {
    wh_buffer_add(comment,
                  "\nwhittle timed it on its own machine, on one core, so please check that this "
                  "slowdown is yours.\n");
  } else if (is_mismatch(&answer->study) && found->run->given < found->run->arguments) {
    wh_buffer_add(comment,
                  "\nwhittle had to generate inputs, so please check that the wrong result below "
                  "is yours.\n");
  } else if (found->match == WH_MATCH_KIND && !is_mismatch(&answer->study)) {
    wh_buffer_format(comment,
                     "\nThe report has no %s to compare with, so please check that the failure "
                     "below is yours.\n",
                     answer->report.symptom.has_crash ? "stack" : "specific error");
  }
  if (found->match == WH_MATCH_UNQUOTED)
    wh_buffer_add(comment,
                  "\nThe report quotes no error to compare this failure with, so it may be about "
                  "something else.\n");
  if (found->variant->guessed_ops.count)
    wh_buffer_add(comment,
                  "\nThe module has values that whittle guessed, which are listed below.\n");
}

// The release that the reporter named may be one that works.
static void add_named_releases(wh_buffer_t *comment, const wh_hunt_t *hunt) {
  wh_strings_t tried = {0};
  if (wh_strings_contain(hunt->release_order.named, hunt->found->compile.release)) return;
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    const char *release = hunt->attempts.items[i]->compile.release;
    if (wh_strings_contain(hunt->release_order.named, release) &&
        !wh_strings_contain(tried, release))
      WH_PUSH(comment->arena, tried, release);
  }
  if (tried.count)
    wh_buffer_format(comment,
                     "\nIt was **not seen on %s**, which is nearer to the version that the report "
                     "names. If that version fails for you, yours is another failure.\n",
                     wh_strings_join(comment->arena, tried, " or "));
}

static void add_progress(wh_buffer_t *comment, const wh_answer_t *answer) {
  if (answer->ending == WH_STUDY_DONE || (answer->is_reduced && answer->is_bisected)) return;
  const char *work = answer->is_reduced    ? "bisected"
                     : answer->is_bisected ? "reduced"
                                           : "reduced or bisected";
  wh_buffer_format(comment, "\nIt has not been %s%s.\n", work,
                   answer->ending == WH_STUDY_GOES_ON ? " yet"
                   : answer->ending == WH_STUDY_OUT_OF_TIME
                       ? ", since the time ran out"
                       : ", since whittle cannot do that for it");
}

static void add_unreduced(wh_buffer_t *comment, const wh_attempt_t *found) {
  wh_arena_t *arena = comment->arena;
  const wh_compile_t *compile = &found->compile;
  wh_buffer_format(
      comment, "\n### Reproducer\n\n%s\n%s\n%s",
      compile->text.size <= LONGEST_MODULE ? wh_markdown_block(arena, "mlir", compile->text)
                                           : "It is too long to show here. `" WH_TRIAGE_CASE
                                             "` is with whittle's results.\n",
      wh_write_up_command(arena, compile->program_name, WH_TRIAGE_CASE, compile->spelled),
      wh_markdown_block(arena, "text", wh_text_of(wh_write_up_message(arena, found->finding))));
}

static void add_cross_check(wh_buffer_t *comment, const wh_study_t *study, size_t direction) {
  const wh_point_t *check = &study->cross_checks[direction];
  if (check->outcome == WH_UNKNOWN || !wh_class_is_failure(wh_verdict_class(&check->verdict)))
    return;
  bool is_same = check->outcome == WH_SAME;
  wh_buffer_format(comment, "\nUnlike %s fails on %s",
                   study->has_bisected_original ? "the report's module, the smaller reproducer"
                                                : "the reproducer, the report's whole module",
                   wh_comment_release(check->name));
  wh_buffer_format(
      comment, "%s%s.\n", is_same ? " too" : ", with ",
      is_same ? "" : wh_markdown_code(comment->arena, check->verdict.findings.items[0].signature));
}

static const char *cell_of(const wh_study_t *study, const wh_point_t *point) {
  if (!point->is_tried || point->is_missing) return "not tried";
  if (point->outcome == WH_SAME) return words_for(study).cell;
  if (point->outcome == WH_PASSES) return words_for(study).passing_cell;
  wh_class_t class = wh_prober_finding(&study->prober, point)->class;
  if (wh_class_is_failure(class))
    return needs_run(study) && !wh_class_needs_run(class) ? "does not compile" : "fails otherwise";
  return class == WH_CLASS_REJECTED || !needs_run(study) ? "refuses the input or a flag"
                                                         : "could not be judged";
}

static void add_row(wh_buffer_t *comment, const wh_study_t *study) {
  wh_buffer_t rule = {.arena = comment->arena};
  wh_buffer_t cells = {.arena = comment->arena};
  wh_points_t timeline = study->bisection.timeline;
  wh_buffer_add(comment, "\n### Releases\n\n|");
  for (size_t i = 0; i < timeline.count; i++) {
    size_t first = i;
    const char *cell = cell_of(study, timeline.items[i]);
    while (i + 1 < timeline.count && wh_string_equal(cell, cell_of(study, timeline.items[i + 1])))
      i++;
    wh_buffer_format(comment, " %s%s%s |", wh_comment_release(timeline.items[first]->name),
                     i == first       ? ""
                     : i == first + 1 ? ", "
                                      : " to ",
                     i == first ? "" : wh_comment_release(timeline.items[i]->name));
    wh_buffer_add(&rule, "---|");
    wh_buffer_format(&cells, " %s |", cell);
  }
  wh_buffer_format(comment, "\n|%s\n|%s\n", wh_buffer_string(&rule), wh_buffer_string(&cells));
}

void wh_comment_reproduced(wh_buffer_t *comment, const wh_answer_t *answer) {
  const wh_study_t *study = &answer->study;
  add_headline(comment, answer);
  add_blame(comment, answer);
  add_registration(comment, &answer->registration);
  if (answer->is_bisected && !answer->registration.op) add_start(comment, study);
  add_targets(comment, study);
  if (needs_run(study)) wh_comment_devices(comment, &answer->hunt);
  wh_buffer_add(comment, "\n");
  // Whether upgrading helps the reporter is part of the conclusion.
  if (!study->has_bisected_original) add_cross_check(comment, study, WH_LATER);
  add_doubt(comment, answer);
  add_named_releases(comment, &answer->hunt);
  add_progress(comment, answer);
  wh_comment_known_bugs(comment, answer, "It is a likely duplicate of");
  if (answer->is_reduced) {
    wh_write_up_reproducer(comment, study, &answer->evidence);
    wh_write_up_trigger(comment, study);
  } else {
    add_unreduced(comment, answer->hunt.found);
  }
  if (answer->is_bisected) add_row(comment, study);
  add_cross_check(comment, study, WH_EARLIER);
  if (study->has_bisected_original) add_cross_check(comment, study, WH_LATER);
}
