// triage/reply/comment_unreproduced.c: the reply that says what was tried, and asks for what is
// missing.
#include "base/markdown.h"
#include "triage/reply/comment.h"

enum { MOST_SERIES = 8, MOST_OUTCOMES = 6 };

static bool is_rebuilt(const wh_attempt_t *attempt) {
  return attempt->variant->listing->kind > WH_LISTING_DUMP;
}

// Releases that spell a flag differently did not run the same command.
static bool is_same_series(const wh_attempt_t *a, const wh_attempt_t *b) {
  wh_strings_t first = a->compile.spelled, second = b->compile.spelled;
  bool is_same =
      a->variant == b->variant && a->invocation == b->invocation && first.count == second.count;
  for (size_t i = 0; is_same && i < first.count; i++)
    is_same = wh_string_equal(first.items[i], second.items[i]);
  return is_same;
}

static bool has_own_module(const wh_hunt_t *hunt, bool must_be_read) {
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    const wh_attempt_t *attempt = hunt->attempts.items[i];
    if (attempt->variant->listing->kind == WH_LISTING_MODULE &&
        (!must_be_read || attempt->finding->class != WH_CLASS_REJECTED))
      return true;
  }
  return false;
}

// The first attempt, if the report's own IR or flags are refused there with the reported error.
static const wh_attempt_t *reported_refusal(const wh_answer_t *answer) {
  const wh_attempt_t *first = answer->hunt.attempts.count ? answer->hunt.attempts.items[0] : NULL;
  return first && !is_rebuilt(first) &&
                 wh_symptom_is_refusal(answer->bench.arena, &answer->report.symptom, first->finding)
             ? first
             : NULL;
}

// Whether some run was judged, as right or as a failure.
static bool has_judged_run(const wh_hunt_t *hunt) {
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    const wh_attempt_t *attempt = hunt->attempts.items[i];
    if (attempt->compile.verdict.has_run && !wh_class_cannot_tell(attempt->finding->class))
      return true;
  }
  return false;
}

// The compiler that stands in for an opt tool does not count with `only_asked`.
static bool has_taken_any(const wh_hunt_t *hunt, bool only_asked) {
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    const wh_attempt_t *attempt = hunt->attempts.items[i];
    if (attempt->finding->class != WH_CLASS_REJECTED &&
        !(only_asked && attempt->invocation->is_fallback))
      return true;
  }
  return false;
}

// The first failure that is the module's own, though not one that the report vouches for.
static const wh_attempt_t *other_failure(const wh_hunt_t *hunt) {
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    const wh_attempt_t *attempt = hunt->attempts.items[i];
    if (!attempt->match && wh_attempt_blames_module(attempt) && wh_hunt_is_plausible(hunt, attempt))
      return attempt;
  }
  return NULL;
}

// A search that was cut short rules nothing out, whatever it saw.
static const char *not_reproduced(const wh_hunt_t *hunt, bool is_conclusive) {
  return is_conclusive && !hunt->was_cut_short ? "**Not reproduced.**"
                                               : "**Not reproduced, and not ruled out.**";
}

// For a report whose failure need not be the compiler's.
static void add_run_conclusion(wh_buffer_t *comment, const wh_answer_t *answer) {
  const wh_hunt_t *hunt = &answer->hunt;
  const wh_symptom_t *symptom = &answer->report.symptom;
  const wh_finding_t *first = hunt->attempts.items[0]->finding;
  bool is_judged = has_judged_run(hunt);
  if (first->class == WH_CLASS_UNDEFINED && answer->status != WH_NEEDS_INPUT) {
    wh_buffer_format(comment,
                     "**The module has undefined behaviour,** so no result of it is wrong: %s.",
                     wh_markdown_code(comment->arena, first->message));
    return;
  }
  if (wh_symptom_is_empty(symptom) && symptom->is_timed) {
    wh_buffer_add(comment, answer->timed.count ? "**No slowdown was found.**"
                                               : "**The module's speed could not be measured.**");
  } else if (answer->status == WH_NEEDS_INPUT) {
    wh_buffer_add(
        comment,
        "**More input is needed.** Thank you for the report. It quotes no error to look for.");
  } else {
    wh_buffer_add(comment, not_reproduced(hunt, is_judged && !wh_comment_unrun_attempt(hunt)));
  }
  if (!wh_symptom_is_empty(symptom))
    wh_buffer_format(comment, " None of the releases tried shows %s.",
                     wh_symptom_describe(comment->arena, symptom));
  if (is_judged) {
    wh_buffer_add(comment,
                  " whittle ran the module, and held its results against its own reference.");
  } else if (!hunt->attempts.items[0]->invocation->uses_opt) {
    wh_buffer_add(comment, " No run of the module could be judged.");
  }
  for (size_t i = 0; i < answer->timed.count; i++) {
    const wh_compile_t *compile = &answer->timed.items[i]->compile;
    wh_buffer_format(comment, " On %s it takes %s.", wh_comment_release(compile->release),
                     wh_timing_describe(comment->arena, compile->verdict.timing));
  }
}

static void add_verdict(wh_buffer_t *comment, const wh_answer_t *answer) {
  wh_arena_t *arena = comment->arena;
  const wh_hunt_t *hunt = &answer->hunt;
  const wh_attempt_t *refusal = reported_refusal(answer);
  const char *symptom = wh_symptom_describe(arena, &answer->report.symptom);
  if (hunt->found) {
    wh_buffer_format(comment,
                     "**Not reproduced reliably.** A failure showed once on %s, but not again: %s.",
                     wh_comment_release(hunt->found->compile.release),
                     wh_markdown_code(arena, hunt->found->finding->signature));
  } else if (refusal) {
    wh_buffer_format(
        comment,
        "**The error is about the input, and not the compiler's work.** While it reads "
        "the module and the command, %s gives %s too.",
        wh_comment_toolchain(arena, refusal->compile.release), symptom);
  } else if (hunt->doubtful) {
    wh_buffer_format(comment,
                     "**Not reproduced for certain.** On %s the error appears with a guess at the "
                     "values that the report leaves out, but the guess itself may be the cause.",
                     wh_comment_release(hunt->doubtful->compile.release));
  } else if (hunt->was_cut_short && !has_taken_any(hunt, false)) {
    wh_buffer_format(comment, "%s The search met its limit first.", not_reproduced(hunt, false));
  } else if (!has_taken_any(hunt, false)) {
    wh_buffer_format(
        comment, "**More input is needed.** Thank you for the report. %s",
        hunt->attempts.count ? "The releases tried refuse its IR or its command."
        : hunt->admission.refusals.count
            ? "Its module could not be tried."
            : "It has no IR that could be compiled, so it could not be reproduced yet.");
  } else if (!has_taken_any(hunt, true)) {
    wh_buffer_format(comment, "%s The releases tried refuse the report's command, with %s.",
                     not_reproduced(hunt, false),
                     wh_markdown_code(arena, hunt->attempts.items[0]->finding->message));
  } else if (!wh_symptom_is_compilers(&answer->report.symptom)) {
    add_run_conclusion(comment, answer);
  } else {
    wh_buffer_format(
        comment, "%s None of the releases tried shows %s%s.", not_reproduced(hunt, true), symptom,
        has_own_module(hunt, true) ? "" : ", though the report has no whole module to try");
  }
}

static void add_conclusion(wh_buffer_t *comment, const wh_answer_t *answer) {
  wh_arena_t *arena = comment->arena;
  add_verdict(comment, answer);
  const wh_attempt_t *other = other_failure(&answer->hunt);
  if (other) {
    bool is_reported = other->invocation->is_reported;
    wh_buffer_format(comment,
                     " The module does fail on %s%s%s, with %s, which the report does not quote.",
                     wh_comment_release(other->compile.release),
                     is_reported ? "" : " when whittle compiles it for ",
                     is_reported ? "" : wh_comment_target(arena, other->compile.spelled),
                     wh_markdown_code(arena, other->finding->signature));
  }
  if (has_taken_any(&answer->hunt, true)) wh_comment_devices(comment, &answer->hunt);
  if (answer->comparison.has_pair) {
    wh_buffer_add(comment, " ");
    wh_comment_equivalence(comment, &answer->comparison, "");
  }
  wh_buffer_add(comment, "\n");
}

static const char *outcome_of(wh_arena_t *arena, const wh_attempt_t *attempt) {
  const wh_finding_t *finding = attempt->finding;
  if (finding->class == WH_CLASS_PASS)
    return attempt->compile.verdict.has_run ? "It runs and is right"
           : attempt->invocation->uses_opt  ? "It passes"
                                            : "It compiles";
  if (finding->class == WH_CLASS_NO_DEVICE) return "It compiles, but was not run,";
  if (wh_class_cannot_tell(finding->class) && finding->class != WH_CLASS_REJECTED &&
      attempt->compile.run)
    return wh_string_format(arena, "It compiles, but could not be judged (%s),",
                            wh_markdown_code(arena, finding->message));
  if (attempt->match > WH_MATCH_UNQUOTED) return "It has the reported error";
  if (!wh_class_is_failure(finding->class))
    return wh_string_format(arena, "It is refused, with %s,",
                            wh_markdown_code(arena, finding->message));
  return wh_string_format(arena, "It fails with %s", wh_markdown_code(arena, finding->signature));
}

// The releases on which a series had `outcome`, with runs joined.
static const char *releases_with(const wh_answer_t *answer, const wh_attempt_t *series,
                                 const char *outcome) {
  wh_arena_t *arena = answer->bench.arena;
  wh_strings_t names = {0};
  for (size_t i = 0; i < answer->hunt.attempts.count; i++) {
    const wh_attempt_t *attempt = answer->hunt.attempts.items[i];
    if (is_same_series(attempt, series) && wh_string_equal(outcome_of(arena, attempt), outcome))
      WH_PUSH(arena, names, attempt->compile.release);
  }
  wh_strings_t ordered = {0};
  for (size_t i = 0; i < answer->bench.releases.count; i++) {
    if (wh_strings_contain(names, answer->bench.releases.items[i]->name))
      WH_PUSH(arena, ordered, answer->bench.releases.items[i]->name);
  }
  for (size_t i = 0; i < names.count; i++) {
    if (!wh_strings_contain(ordered, names.items[i]))
      WH_PUSH(arena, ordered, wh_comment_release(names.items[i]));
  }
  return wh_strings_join(arena, ordered, ", ");
}

static const char *name_module(wh_arena_t *arena, const wh_answer_t *answer,
                               const wh_attempt_t *attempt) {
  const wh_listing_t *listing = attempt->variant->listing;
  wh_strings_t repairs = attempt->variant->repairs;
  if (is_rebuilt(attempt)) {
    return wh_string_format(arena, "%s%s%s",
                            listing->kind == WH_LISTING_CURRENT_OP
                                ? "The op alone, as the compiler last saw it."
                                : "The quoted op alone.",
                            attempt->variant->is_guess ? " " : "",
                            attempt->variant->is_guess ? repairs.items[repairs.count - 1] : "");
  }
  size_t number = 0;
  size_t count = 0;
  for (const wh_listing_t *each = answer->report.listings.items;
       each < WH_END(answer->report.listings); each++) {
    count += each->kind == listing->kind;
    if (each == listing) number = count;
  }
  const char *noun = listing->kind == WH_LISTING_DUMP ? "IR dump" : "module";
  const char *name =
      listing->file ? wh_markdown_code(arena, listing->file)
      : count > 1   ? wh_string_format(arena, "The report's %s %zu of %zu", noun, number, count)
                    : wh_string_format(arena, "The report's %s", noun);
  bool is_altered = attempt->variant->is_guess || attempt->variant->is_fallback ||
                    attempt->variant != attempt->variant->original;
  return wh_string_format(arena, "%s.%s%s", name, is_altered ? " " : "",
                          is_altered ? repairs.items[repairs.count - 1] : "");
}

static void add_series(wh_buffer_t *comment, const wh_answer_t *answer, const wh_attempt_t *series,
                       bool is_new_module) {
  wh_arena_t *arena = comment->arena;
  if (is_new_module) wh_buffer_format(comment, "\n%s\n", name_module(arena, answer, series));
  wh_buffer_format(comment, "\n%s\n",
                   wh_write_up_command(arena, series->compile.program_name, "input.mlir",
                                       series->compile.spelled));
  wh_strings_t outcomes = {0};
  for (size_t i = 0; i < answer->hunt.attempts.count && outcomes.count < MOST_OUTCOMES; i++) {
    const char *outcome = outcome_of(arena, answer->hunt.attempts.items[i]);
    if (!is_same_series(answer->hunt.attempts.items[i], series) ||
        wh_strings_contain(outcomes, outcome))
      continue;
    WH_PUSH(arena, outcomes, outcome);
    wh_buffer_format(comment, "- %s on %s.\n", outcome, releases_with(answer, series, outcome));
  }
}

// A repair that was tried in vain on IR that does not parse says nothing new.
static bool starts_series(const wh_hunt_t *hunt, size_t position) {
  const wh_attempt_t *attempt = hunt->attempts.items[position];
  for (size_t i = 0; i < position; i++) {
    if (is_same_series(hunt->attempts.items[i], attempt)) return false;
  }
  return !attempt->variant->is_fallback || attempt->finding->class != WH_CLASS_REJECTED;
}

static void add_tried(wh_buffer_t *comment, const wh_answer_t *answer) {
  const wh_hunt_t *hunt = &answer->hunt;
  if (hunt->attempts.count) wh_buffer_add(comment, "\n### What was tried\n");
  size_t count = 0;
  const wh_variant_t *shown = NULL;
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    if (!starts_series(hunt, i) || ++count > MOST_SERIES) continue;
    add_series(comment, answer, hunt->attempts.items[i], hunt->attempts.items[i]->variant != shown);
    shown = hunt->attempts.items[i]->variant;
  }
  if (count > MOST_SERIES) wh_buffer_add(comment, "\n`result.json` lists further attempts.\n");
  if (hunt->was_cut_short)
    wh_buffer_add(comment, "\nThe search stopped at its limit before it had tried everything.\n");
  wh_strings_t unread = wh_strings_copy(comment->arena, hunt->admission.refusals);
  wh_strings_extend(comment->arena, &unread, answer->report.unread);
  size_t missing = answer->bench.missing.count;
  if (missing)
    WH_PUSH(comment->arena, unread,
            wh_string_format(comment->arena, "%zu release%s could not be fetched.", missing,
                             wh_plural(missing)));
  wh_comment_list(comment, "What was not tried", unread);
}

static const char *ask_for_module(const wh_answer_t *answer) {
  const wh_hunt_t *hunt = &answer->hunt;
  if (has_own_module(hunt, true)) {
    const wh_variant_t *variant = hunt->attempts.items[0]->variant;
    return wh_text_find(variant->listing->text, "dense_resource") &&
                   !wh_text_find(variant->listing->text, "{-#")
               ? "The module's blobs: the `{-# dialect_resources ... #-}` at the end of its file."
               : NULL;
  }
  if (reported_refusal(answer))
    return "What made the module, and its version. It may be for an older or a newer IREE.";
  if (hunt->admission.refusals.count) return "A module, as text, that needs no other file.";
  // The limit came before anything was learnt about the report's IR.
  if (hunt->was_cut_short && !hunt->attempts.count && answer->report.listings.count) return NULL;
  if (has_own_module(hunt, false))
    return "The module as an attached file, with the command exactly as it was run.";
  if (hunt->attempts.count)
    return "The whole module, or at least the lines that define the quoted op's operands.";
  return "The MLIR module that the compiler was given, pasted in a code block or attached as a "
         "`.zip`. From Python, `IREE_SAVE_TEMPS=some/dir` saves it.";
}

static const char *ask_for_inputs(const wh_answer_t *answer) {
  const wh_symptom_t *symptom = &answer->report.symptom;
  if (wh_symptom_is_compilers(symptom) ||
      !(symptom->shows_run || symptom->status || symptom->has_wrong_result))
    return NULL;
  const wh_attempt_t *first = answer->hunt.attempts.count ? answer->hunt.attempts.items[0] : NULL;
  if (first && (!first->run || first->run->given == first->run->arguments))
    return wh_comment_unrun_attempt(&answer->hunt)
               ? "What `whittle reduce --run` makes of the module and its inputs, on a machine "
                 "that has the device."
               : NULL;
  return "The inputs that show it: the whole `iree-run-module` command, with any `.npy` or `.bin` "
         "files attached in a `.zip`.";
}

static const char *ask_for_version(wh_arena_t *arena, const wh_answer_t *answer) {
  const wh_version_clues_t versions = answer->report.versions;
  if (!versions.count) return "The version: the output of `iree-compile --version`.";
  if (answer->status != WH_NOT_REPRODUCED || versions.items[0].release) return NULL;
  return wh_string_format(arena,
                          "Whether a release still fails for you. %s is not one, and a bug may "
                          "come and go between two.",
                          wh_markdown_code(arena, versions.items[0].text));
}

static const char *ask_for_symptom(const wh_symptom_t *symptom) {
  if (!wh_symptom_is_empty(symptom)) return NULL;
  if (symptom->is_timed) return "A release, a flag or another compiler with which it is faster.";
  if (symptom->has_results) return NULL;
  if (symptom->shows_run) return "What the run prints, and what it should print.";
  return "What goes wrong: the compiler's error as it prints it or, for a wrong result, the inputs "
         "and the expected output.";
}

static void add_requests(wh_buffer_t *comment, const wh_answer_t *answer) {
  wh_arena_t *arena = comment->arena;
  const wh_report_t *report = &answer->report;
  const wh_invocation_t *invocation = answer->hunt.attempts.count
                                          ? answer->hunt.attempts.items[0]->invocation
                                          : &(wh_invocation_t){0};
  const char *requests[] = {
      ask_for_module(answer),
      report->commands.count ? NULL : "The whole `iree-compile` command, with its flags.",
      ask_for_symptom(&report->symptom),
      ask_for_inputs(answer),
      ask_for_version(arena, answer),
      invocation->hides_cpu ? "The name of your CPU, which `host` hides: the `Host CPU` line of "
                              "`llc --version`, or the model from `lscpu`."
                            : NULL,
      invocation->lacks_flags ? "Whether it also fails without the flags that were left out below, "
                                "or else the files that they name."
                              : NULL,
      report->symptom.assertion && answer->status == WH_NOT_REPRODUCED
          ? "Whether a release from pip fails for you too. Releases have no assertions, and may "
            "get past this one."
          : NULL,
  };
  wh_strings_t items = {0};
  for (size_t i = 0; i < WH_COUNT_OF(requests); i++) {
    if (requests[i]) WH_PUSH(arena, items, requests[i]);
  }
  if (!items.count)
    WH_PUSH(arena, items,
            "Whether the module and command fail for you exactly as they are in the report, and on "
            "what system.");
  wh_comment_list(comment, "Please add", items);
}

void wh_comment_unreproduced(wh_buffer_t *comment, const wh_answer_t *answer) {
  add_conclusion(comment, answer);
  wh_comment_known_bugs(comment, answer, "A similar known bug, with the same error, is");
  add_requests(comment, answer);
  add_tried(comment, answer);
}
