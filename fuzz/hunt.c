// fuzz/hunt.c: screens graphs at the end of the front end, and compiles and runs what is worth it.
#include "fuzz/hunt.h"

#include "base/file.h"
#include "base/regex.h"
#include "fuzz/entrants.h"
#include "oracle/compare/allowance.h"
#include "oracle/compile.h"
#include "oracle/run/run_verdict.h"
#include "runners/toolchain/flags.h"

#define END_OF_FRONT_END "input"

// Graphs seldom fail after the front end, so a few of them share each whole compile.
enum { GRAPHS_IN_FULL = 4 };

typedef struct {
  wh_arena_t *arena;
  const wh_campaign_t *campaign;
  wh_variation_t variation;
  json_t *report;
} hunt_t;

static bool has_graphs(const hunt_t *hunt) {
  return hunt->variation.source < WH_SOURCE_LINALG;
}

static void report(const hunt_t *hunt, const wh_entrant_t *entrant, size_t ingredient,
                   wh_feature_outcome_t outcome) {
  wh_batch_report_features(hunt->report,
                           wh_program_features(hunt->arena, &entrant->program, ingredient), outcome,
                           (wh_strings_t){0});
}

// `calls` are empty unless the failure needs a run.
static void suspect(const hunt_t *hunt, const wh_entrant_t *entrant, wh_suspect_t suspect,
                    wh_entry_calls_t calls) {
  wh_header_t header = {0};
  wh_header_add_inputs(hunt->arena, &header, calls);
  const wh_fuzz_program_t *program = &entrant->program;
  const char *text = program->name
                         ? wh_string_replace(hunt->arena, program->text, program->name, "main")
                         : program->text;
  suspect.text = wh_string_format(hunt->arena, "%s%s", wh_header_print(hunt->arena, header), text);

  suspect.needs_run = calls.count;
  wh_batch_report_suspect(hunt->report, &suspect);
}

// The front end does the same for every target, and anyone can run a case for a generic CPU. The
// user's own choice of a target or of flags holds.
static wh_strings_t front_end_flags(const hunt_t *hunt) {
  const wh_campaign_t *campaign = hunt->campaign;
  bool is_free = !campaign->overrides.flags.count && wh_strings_contain(campaign->targets, "cpu");
  return is_free ? wh_flags_default(hunt->arena) : hunt->variation.flags;
}

static void suspect_failure(const hunt_t *hunt, const wh_entrant_t *entrant,
                            const wh_finding_t *failure, wh_arising_t arising,
                            wh_entry_calls_t calls) {
  const char *cause = wh_cause_of(hunt->arena, failure, arising, entrant->subject.flags, NULL);
  wh_strings_t flags =
      arising == WH_ARISES_IN_FRONT_END ? front_end_flags(hunt) : hunt->variation.flags;
  suspect(hunt, entrant, (wh_suspect_t){cause, wh_found_kind_of(failure), .flags = flags}, calls);
}

static size_t maker_of(const wh_entrant_t *entrant, size_t result) {
  wh_indices_t makers = entrant->program.makers;
  return result < makers.count ? makers.items[result] : 0;
}

static size_t ingredient_named(const wh_entrant_t *entrant, const char *name) {
  wh_ingredients_t ingredients = entrant->program.ingredients;
  for (size_t i = 0; i < ingredients.count; i++) {
    if (wh_string_equal(ingredients.items[i].name, name)) return i;
  }
  return SIZE_MAX;
}

static wh_status_t join(const hunt_t *hunt, wh_entrants_t entrants, wh_subject_t *out_subject,
                        wh_error_t *err) {
  wh_buffer_t text = {hunt->arena};
  for (size_t i = 0; i < entrants.count; i++) wh_buffer_add(&text, entrants.items[i]->program.text);
  WH_TRY(wh_campaign_subject(hunt->arena, hunt->campaign, wh_buffer_string(&text),
                             hunt->variation.flags, WH_RUN_ALWAYS, out_subject, err));
  out_subject->may_embed = true;
  return WH_OK;
}

// The dump names the op to blame, but printing the broken IR of a failed pass can itself crash.
static wh_status_t compile(const hunt_t *hunt, const wh_subject_t *subject, const char *stop_after,
                           wh_verdict_t *verdict, wh_error_t *err) {
  WH_TRY(wh_compile(hunt->arena, subject, (wh_compile_mode_t){stop_after, .wants_dump = true},
                    verdict, err));
  if (wh_verdict_class(verdict) != WH_CLASS_CRASH || !wh_text_find(verdict->log, "IR Dump After"))
    return WH_OK;
  return wh_compile(hunt->arena, subject, (wh_compile_mode_t){stop_after, .is_plain = true},
                    verdict, err);
}

// Each has a fork of the compiler to itself, so one that fails costs no other its turn.
static wh_status_t screen_failures(const hunt_t *hunt, wh_entrants_t entrants,
                                   wh_entrants_t *out_passed, wh_error_t *err) {
  *out_passed = (wh_entrants_t){0};
  for (size_t i = 0; i < entrants.count && !wh_campaign_is_over(hunt->campaign); i++) {
    wh_entrant_t *entrant = entrants.items[i];
    wh_verdict_t verdict = {.module = entrant->module};
    WH_TRY(compile(hunt, &entrant->subject, END_OF_FRONT_END, &verdict, err));
    const wh_finding_t *finding = verdict.findings.items;
    if (finding->class == WH_CLASS_PASS) WH_PUSH(hunt->arena, *out_passed, entrant);
    if (!wh_class_is_failure(finding->class)) continue;
    suspect_failure(hunt, entrant, finding, WH_ARISES_IN_FRONT_END, (wh_entry_calls_t){0});
    report(hunt, entrant, ingredient_named(entrant, finding->culprit.kind), WH_FEATURE_FAILED);
  }
  return WH_OK;
}

typedef enum { LOWERING_RIGHT, LOWERING_UNJUDGED, LOWERING_WRONG } lowering_t;

static wh_status_t judge_lowering(const hunt_t *hunt, const wh_entrant_t *entrant,
                                  const wh_reference_t *lowered, wh_entry_calls_t calls,
                                  lowering_t *out_lowering, wh_error_t *err) {
  wh_arena_t *arena = hunt->arena;
  wh_reference_t lenient = entrant->reference;
  lenient.settings.sums_narrowly = true;
  wh_evaluation_t right, got;
  *out_lowering = LOWERING_UNJUDGED;
  wh_status_t status = wh_allow_by_bounds(arena, &lenient, calls, &right, err);
  if (status == WH_OK)
    status = wh_reference_evaluate(arena, lowered, calls, WH_ROUNDING_NONE, &got, err);
  if (status != WH_OK) return status == WH_LIMIT || status == WH_INVALID ? WH_OK : status;
  // Where the lowering has no answer, only a run can show what comes of it.
  if (!right.has_answers || got.outcome != WH_EVALUATED || got.answers.count != right.answers.count)
    return WH_OK;
  wh_difference_t difference =
      wh_compare(arena, right.answers, wh_results_arrays(arena, got.answers));
  *out_lowering = difference.is_wrong ? LOWERING_WRONG : LOWERING_RIGHT;
  if (!difference.is_wrong) return WH_OK;
  size_t maker = maker_of(entrant, difference.result);
  const char *key =
      wh_string_format(arena, "a wrong lowering of %s",
                       wh_op_family(arena, entrant->program.ingredients.items[maker].name));
  suspect(hunt, entrant, (wh_suspect_t){key, WH_FOUND_WRONG_RESULT, .flags = front_end_flags(hunt)},
          calls);
  report(hunt, entrant, maker, WH_FEATURE_FAILED);
  return WH_OK;
}

static const char *feature_in_full(const hunt_t *hunt, const wh_entrant_t *entrant) {
  return wh_string_format(hunt->arena, "%s for %s", entrant->program.ingredients.items[0].name,
                          hunt->variation.swarm.target);
}

// Lowers them all in one module, and holds that to the right answers. Gives those that a whole
// compile is most likely to say more about.
static wh_status_t screen_results(const hunt_t *hunt, wh_entrants_t entrants,
                                  wh_entrants_t *out_chosen, wh_error_t *err) {
  *out_chosen = (wh_entrants_t){0};
  if (!entrants.count) return WH_OK;
  wh_subject_t all;
  wh_reference_t lowered;
  WH_TRY(join(hunt, entrants, &all, err));
  WH_TRY(wh_reference_lower(hunt->arena, &all, &entrants.items[0]->reference, END_OF_FRONT_END,
                            &lowered, err));
  double *weights = WH_NEW(hunt->arena, double, entrants.count);
  for (size_t i = 0; i < entrants.count; i++) {
    const wh_entrant_t *entrant = entrants.items[i];
    lowering_t lowering = lowered.module ? LOWERING_RIGHT : LOWERING_UNJUDGED;
    for (size_t d = 0; d < entrant->draws.count && lowering == LOWERING_RIGHT; d++)
      WH_TRY(
          judge_lowering(hunt, entrant, &lowered, entrant->draws.items[d].calls, &lowering, err));
    if (lowering == LOWERING_WRONG) continue;
    report(hunt, entrant, SIZE_MAX, WH_FEATURE_PASSED);
    weights[i] =
        wh_coverage_weight(hunt->variation.swarm.coverage, feature_in_full(hunt, entrant)) *
        (lowering == LOWERING_UNJUDGED ? 100 : 1);
  }
  while (out_chosen->count < GRAPHS_IN_FULL) {
    size_t next = wh_dice_weighted(hunt->variation.swarm.dice, weights, entrants.count);
    if (weights[next] <= 0) break;
    WH_PUSH(hunt->arena, *out_chosen, entrants.items[next]);
    weights[next] = 0;
  }
  return WH_OK;
}

// The compiler names a dispatch after its root, its sizes and its types.
static wh_strings_t dispatches_of(const hunt_t *hunt, const wh_entrant_t *entrant,
                                  wh_text_t compiled) {
  wh_strings_t kinds = {0};
  const wh_regex_t *regex = wh_regex_of(
      "(main\\d*)(?:\\$async)?_dispatch_\\d+_([a-z]\\w*?)_[\\dD][\\dDx]*_((?:x?b?[fi]\\d+)+)");
  for (wh_match_t match; wh_regex_next(regex, &compiled, &match);) {
    const char *kind = wh_string_format(hunt->arena, "%s for %s",
                                        wh_match_expand(hunt->arena, &match, "dispatch $2 of $3"),
                                        hunt->variation.swarm.target);
    if ((!entrant->program.name || wh_text_equal(match.groups[1], entrant->program.name)) &&
        !wh_strings_contain(kinds, kind))
      WH_PUSH(hunt->arena, kinds, kind);
  }
  return kinds;
}

static void report_in_full(const hunt_t *hunt, const wh_entrant_t *entrant, bool has_failed,
                           wh_text_t compiled) {
  wh_arena_t *arena = hunt->arena;
  wh_strings_t features = has_graphs(hunt)
                              ? wh_strings_copy(arena, WH_STRINGS(feature_in_full(hunt, entrant)))
                              : wh_program_features(arena, &entrant->program, SIZE_MAX);
  wh_strings_extend(arena, &features, hunt->variation.features);
  wh_batch_report_count(hunt->report, WH_TOTAL_COMPILED);
  wh_batch_report_features(hunt->report, features,
                           has_failed ? WH_FEATURE_FAILED : WH_FEATURE_PASSED,
                           dispatches_of(hunt, entrant, compiled));
}

// A graph's first wrong result names its op. In a kernel, any motif up to there may be at fault.
static void suspect_result(const hunt_t *hunt, const wh_entrant_t *entrant,
                           const wh_run_record_t *record) {
  wh_arena_t *arena = hunt->arena;
  size_t maker = maker_of(entrant, record->judgement.difference.result);
  wh_strings_t names = {0};
  for (size_t i = has_graphs(hunt) ? maker : 0; i <= maker; i++) {
    const char *name = wh_op_family(arena, entrant->program.ingredients.items[i].name);
    if (!wh_strings_contain(names, name)) WH_PUSH(arena, names, name);
  }
  const char *key =
      wh_string_format(arena, "a wrong result of %s for %s", wh_strings_join(arena, names, ", "),
                       hunt->variation.swarm.target);
  suspect(hunt, entrant,
          (wh_suspect_t){key, WH_FOUND_WRONG_RESULT, .is_vague = !has_graphs(hunt),
                         .flags = hunt->variation.flags},
          record->calls);
}

static wh_status_t run(const hunt_t *hunt, const wh_entrant_t *entrant, const char *compiled,
                       bool *out_has_failed, wh_error_t *err) {
  *out_has_failed = false;
  for (size_t i = 0;
       i < entrant->draws.count && !*out_has_failed && !wh_campaign_is_over(hunt->campaign); i++) {
    wh_verdict_t verdict = {.module = entrant->module, .output = compiled};
    wh_quick_run_t quick = {entrant->draws.items[i].calls,
                            .weights = entrant->reference.settings.weights};
    WH_TRY(wh_verdict_run_quickly(hunt->arena, &entrant->subject, &quick, &verdict, err));
    if (!verdict.has_run) break;
    if (i == 0) wh_batch_report_count(hunt->report, WH_TOTAL_RUN);
    const wh_finding_t *finding = verdict.findings.items;
    *out_has_failed = wh_class_is_failure(finding->class);
    if (finding->class == WH_CLASS_MISMATCH) {
      suspect_result(hunt, entrant, verdict.record);
    } else if (*out_has_failed) {
      suspect_failure(hunt, entrant, finding, WH_ARISES_LATER, quick.calls);
    }
  }
  return WH_OK;
}

// A group that does not compile is split, until each failure has its one program.
static wh_status_t try_in_full(const hunt_t *hunt, wh_entrants_t group, wh_error_t *err) {
  if (!group.count || wh_campaign_is_over(hunt->campaign)) return WH_OK;
  wh_entrant_t *first = group.items[0];
  wh_subject_t subject = first->subject;
  wh_verdict_t verdict = {.module = group.count == 1 ? first->module : NULL};
  if (group.count > 1) WH_TRY(join(hunt, group, &subject, err));
  WH_TRY(compile(hunt, &subject, NULL, &verdict, err));
  const wh_finding_t *finding = verdict.findings.items;
  if (finding->class != WH_CLASS_PASS && group.count > 1) {
    size_t half = group.count / 2;
    WH_TRY(try_in_full(hunt, (wh_entrants_t){group.items, half}, err));
    return try_in_full(hunt, (wh_entrants_t){group.items + half, group.count - half}, err);
  }
  if (wh_class_is_failure(finding->class)) {
    suspect_failure(hunt, first, finding, WH_ARISES_LATER, (wh_entry_calls_t){0});
    report_in_full(hunt, first, true, (wh_text_t){"", 0});
  }
  if (finding->class != WH_CLASS_PASS) return WH_OK;
  wh_text_t compiled;
  WH_TRY(wh_file_read(hunt->arena, verdict.output, &compiled, err));
  for (size_t i = 0; i < group.count; i++) {
    bool has_failed = false;
    WH_TRY(run(hunt, group.items[i], verdict.output, &has_failed, err));
    report_in_full(hunt, group.items[i], has_failed, compiled);
  }
  return WH_OK;
}

wh_status_t wh_hunt(wh_arena_t *arena, const wh_campaign_t *campaign, size_t batch,
                    json_t **out_report, wh_error_t *err) {
  hunt_t hunt = {arena, campaign, .report = wh_json_keep(arena, wh_batch_report_create())};
  wh_entrants_t entrants = {0};
  WH_TRY(wh_variation_choose(arena, campaign, batch, &hunt.variation, err));
  if (!wh_campaign_is_over(campaign))
    WH_TRY(wh_entrants_make(arena, campaign, &hunt.variation, hunt.report, &entrants, err));
  if (hunt.variation.source != WH_SOURCE_LINALG)
    WH_TRY(screen_failures(&hunt, entrants, &entrants, err));
  if (has_graphs(&hunt)) {
    WH_TRY(screen_results(&hunt, entrants, &entrants, err));
    WH_TRY(try_in_full(&hunt, entrants, err));
  }
  for (size_t i = 0; !has_graphs(&hunt) && i < entrants.count; i++)
    WH_TRY(try_in_full(&hunt, (wh_entrants_t){&entrants.items[i], 1}, err));
  *out_report = json_incref(hunt.report);
  return WH_OK;
}
