// triage/answer.c: reads, hunts and studies, and settles the status.
#include "triage/answer.h"

#include "base/console.h"
#include "bisect/history.h"

enum { MOST_KNOWN_BUGS = 3 };

static wh_triage_status_t status_of(const wh_answer_t *answer) {
  if (answer->hunt.found && answer->study.reduction.ending >= WH_ENDED_DONE) return WH_REPRODUCED;
  if (answer->report.symptom.kind == WH_SYMPTOM_NONE)
    return wh_comparison_is_decided(&answer->comparison) ? WH_COMPARED : WH_NEEDS_INPUT;
  for (size_t i = 0; i < answer->hunt.attempts.count; i++) {
    if (answer->hunt.attempts.items[i]->finding->class != WH_CLASS_REJECTED)
      return WH_NOT_REPRODUCED;
  }
  return WH_NEEDS_INPUT;
}

static bool shows_signature(const wh_comparison_t *comparison, const char *signature) {
  for (size_t side = 0; side < 2; side++) {
    wh_attempts_t attempts = comparison->modules[side].attempts;
    for (size_t i = 0; i < attempts.count; i++) {
      if (wh_findings_find(attempts.items[i]->compile.findings, signature)) return true;
    }
  }
  return false;
}

static void find_known_bugs(wh_arena_t *arena, wh_bugs_t corpus, wh_answer_t *answer) {
  const wh_report_t *report = &answer->report;
  wh_buffer_t text = {.arena = arena};
  wh_buffer_add(&text, report->text);
  if (answer->hunt.attempts.count)
    wh_buffer_append(&text, answer->hunt.attempts.items[0]->variant->text);
  for (size_t i = 0; i < corpus.count && answer->known_bugs.count < MOST_KNOWN_BUGS; i++) {
    const char *signature = corpus.items[i]->signature;
    bool is_alike =
        answer->status == WH_REPRODUCED
            ? wh_finding_has_signature(&answer->study.reduction.finding, signature)
        : answer->status == WH_COMPARED
            ? shows_signature(&answer->comparison, signature)
            : wh_symptom_resembles(arena, &report->symptom, signature, wh_buffer_string(&text));
    if (is_alike) WH_PUSH(arena, answer->known_bugs, corpus.items[i]);
  }
}

static void add_repairs(wh_arena_t *arena, wh_answer_t *answer, wh_strings_t repairs) {
  for (size_t i = 0; i < repairs.count; i++) {
    if (repairs.items[i] && !wh_strings_contain(answer->repairs, repairs.items[i]))
      WH_PUSH(arena, answer->repairs, repairs.items[i]);
  }
}

static void add_origin(wh_arena_t *arena, wh_answer_t *answer, const wh_listing_t *listing) {
  if (listing->file)
    WH_PUSH(arena, answer->repairs,
            wh_string_format(arena, "Took the IR from the file %s.",
                             wh_markdown_code(arena, listing->file)));
  if (!listing->file && listing->post)
    WH_PUSH(arena, answer->repairs,
            wh_string_format(arena, "Took the IR from comment %zu.", listing->post));
  if (listing->kind == WH_LISTING_DUMP)
    WH_PUSH(arena, answer->repairs, "Used IR that the compiler had dumped as its input.");
}

static void add_attempt(wh_arena_t *arena, wh_answer_t *answer, const wh_attempt_t *attempt) {
  add_repairs(arena, answer, attempt->variant->repairs);
  add_repairs(arena, answer, attempt->invocation->repairs);
  if (attempt->run) add_repairs(arena, answer, attempt->run->repairs);
  const char *release = wh_path_name(attempt->compile.release);
  for (size_t i = 0; i < attempt->compile.unknown.count; i++) {
    WH_PUSH(arena, answer->repairs,
            wh_string_format(arena, "Left out %s on releases that do not have it, such as %s.",
                             wh_markdown_code(arena, attempt->compile.unknown.items[i]), release));
  }
  for (size_t i = 0; answer->hunt.found && i < attempt->compile.spelled.count; i++) {
    const char *flag = attempt->compile.spelled.items[i];
    if (!wh_strings_contain(attempt->compile.flags, flag))
      WH_PUSH(arena, answer->repairs,
              wh_string_format(arena, "Used %s, as %s spells that flag.",
                               wh_markdown_code(arena, flag), release));
  }
}

// Those of the attempt that found the failure, of the modules compared, or else of the first
// attempt.
static void list_repairs(wh_arena_t *arena, wh_answer_t *answer) {
  const wh_hunt_t *hunt = &answer->hunt;
  if (!hunt->attempts.count) return;
  if (answer->status == WH_COMPARED) {
    for (size_t side = 0; side < 2; side++)
      add_attempt(arena, answer, answer->comparison.modules[side].attempts.items[0]);
    // With nothing to look for, there was no search.
    if (!hunt->itinerary.is_named) return;
  } else {
    const wh_attempt_t *attempt = hunt->found ? hunt->found : hunt->attempts.items[0];
    add_origin(arena, answer, attempt->variant->listing);
    add_attempt(arena, answer, attempt);
  }
  add_repairs(arena, answer, WH_STRINGS(hunt->itinerary.repair));
}

wh_status_t wh_answer_reach(wh_arena_t *arena, const wh_thread_t *thread,
                            const wh_triage_settings_t *settings, wh_answer_t *out_answer,
                            wh_error_t *err) {
  *out_answer = (wh_answer_t){.bench = {arena, settings,
                                        .limits = wh_limits_complete((wh_limits_t){
                                            settings->timeout, settings->memory_bytes})}};
  wh_bench_t *bench = &out_answer->bench;
  wh_bugs_t corpus = {0};
  wh_strings_t problems = {0};
  if (settings->corpus) WH_TRY(wh_corpus_salvage(arena, settings->corpus, &corpus, &problems, err));
  for (size_t i = 0; i < problems.count; i++)
    wh_console_note("leaving out a known bug: %s", problems.items[i]);
  WH_TRY(wh_rules_load(arena, (wh_strings_t){0}, &bench->rules, err));
  WH_TRY(wh_report_read(arena, thread, bench->rules, settings->unpacked_bytes, &out_answer->report,
                        err));
  if (out_answer->report.listings.count)
    WH_TRY(wh_history_of_releases(arena, &bench->releases, err));
  WH_TRY(wh_hunt(bench, &out_answer->report, &out_answer->hunt, err));
  if (out_answer->hunt.found)
    WH_TRY(wh_study(bench, &out_answer->report, out_answer->hunt.found, &out_answer->study, err));
  // Results that differ may be those of two modules that do.
  const wh_symptom_t *symptom = &out_answer->report.symptom;
  if (!out_answer->hunt.found && (symptom->kind == WH_SYMPTOM_NONE || symptom->run.is_wrong))
    WH_TRY(wh_comparison_make(bench, &out_answer->report, &out_answer->hunt,
                              &out_answer->comparison, err));
  out_answer->status = status_of(out_answer);
  find_known_bugs(arena, corpus, out_answer);
  list_repairs(arena, out_answer);
  return WH_OK;
}
