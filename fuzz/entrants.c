// fuzz/entrants.c: asks a batch's generator for programs, and admits those that are sound.
#include "fuzz/entrants.h"

#include <math.h>

#include "base/event.h"
#include "base/regex.h"
#include "fuzz/generate/graph.h"
#include "fuzz/generate/kernel.h"
#include "fuzz/generate/mutate.h"
#include "ir/data/array_form.h"

// A program that stops at the front end costs a hundredth of one that does not.
enum { GRAPHS = 80, KERNELS = 6, MUTANTS = 4, ATTEMPTS_FOR_A_MUTANT = 6, OPS_OF_A_BATCH = 40 };

typedef struct {
  wh_arena_t *arena;
  const wh_campaign_t *campaign;
  const wh_variation_t *variation;
  json_t *report;
  wh_entrants_t entrants;
} intake_t;

wh_strings_t wh_program_features(wh_arena_t *arena, const wh_fuzz_program_t *program,
                                 size_t ingredient) {
  wh_strings_t features =
      ingredient == SIZE_MAX ? wh_strings_copy(arena, program->table_ops) : (wh_strings_t){0};
  for (size_t i = 0; i < program->ingredients.count; i++) {
    wh_ingredient_t each = program->ingredients.items[i];
    if (ingredient != SIZE_MAX && ingredient != i) continue;
    WH_PUSH(arena, features, each.name);
    if (!wh_string_equal(each.name, each.feature)) WH_PUSH(arena, features, each.feature);
  }
  return features;
}

void wh_header_add_inputs(wh_arena_t *arena, wh_header_t *header, wh_entry_calls_t calls) {
  for (const wh_entry_call_t *call = calls.items; call < WH_END(calls); call++) {
    for (size_t i = 0; i < call->inputs.count; i++)
      wh_header_add(arena, header, "input",
                    wh_form_spell(arena, &call->inputs.items[i], INT64_MAX));
  }
}

// An op that the toolchain does not have is never tried again, and counts as no program.
static void refuse(const intake_t *intake, const wh_fuzz_program_t *program,
                   const char *complaint) {
  wh_arena_t *arena = intake->arena;
  wh_match_t match;
  if (wh_regex_find(
          wh_regex_of("(?|unregistered operation '([\\w.]+)'|custom op '([\\w.]+)' is unknown)"),
          wh_text_of(complaint), &match)) {
    wh_batch_report_features(intake->report, WH_STRINGS(wh_string_copy(arena, match.groups[1])),
                             WH_FEATURE_ABSENT, (wh_strings_t){0});
    return;
  }
  wh_event_note("left out an invalid program: %s", complaint);
  wh_batch_report_count(intake->report, WH_TOTAL_PROGRAMS);
  wh_batch_report_count(intake->report, WH_TOTAL_INVALID);
  wh_batch_report_features(intake->report, wh_program_features(arena, program, SIZE_MAX),
                           WH_FEATURE_FAILED, (wh_strings_t){0});
}

static bool defines_nan(const wh_module_t *module, const wh_op_t *function) {
  wh_ops_t ops = wh_op_body(function)->ops;
  for (size_t i = 0; i < ops.count; i++) {
    const wh_op_t *op = ops.items[i];
    bool has_no_say = !wh_op_is_compute(op) || (wh_op_only_moves(op) && !op->regions.count &&
                                                wh_op_traits(op).joins_any_loop);
    if (!has_no_say && !wh_op_defines_nan(module, op)) return false;
  }
  return true;
}

static bool is_finite(wh_results_t answers) {
  for (const wh_result_t *answer = answers.items; answer < WH_END(answers); answer++) {
    for (int64_t i = 0, count = wh_array_count_numbers(&answer->array); i < count; i++) {
      if (!isfinite(wh_array_real(&answer->array, i))) return false;
    }
  }
  return true;
}

// Keeps the draw if it has a right answer.
static wh_status_t add_draw(const intake_t *intake, wh_entrant_t *entrant, wh_entry_call_t given,
                            size_t set, bool must_be_finite, wh_error_t *err) {
  wh_draw_t draw = {0};
  wh_status_t status = wh_inputs_draw(
      intake->arena, entrant->module, &entrant->reference, (wh_entry_calls_t){&given, 1}, set,
      wh_random_bits(&intake->variation->swarm.dice->state), &draw, err);
  if (status == WH_LIMIT || status == WH_INVALID) return WH_OK;
  if (status == WH_OK && draw.evaluation.outcome == WH_EVALUATED &&
      (!must_be_finite || is_finite(draw.evaluation.answers)))
    WH_PUSH(intake->arena, entrant->draws, draw);
  return status;
}

static wh_status_t draw_inputs(const intake_t *intake, wh_entrant_t *entrant, wh_error_t *err) {
  wh_entry_call_t own = {.inputs = entrant->program.inputs};
  if (wh_entry_find(intake->arena, entrant->module, entrant->program.name, &own.entry, err) !=
      WH_OK)
    return WH_OK;
  WH_TRY(add_draw(intake, entrant, own, WH_INPUTS_ORDINARY, false, err));
  if (!entrant->draws.count || !own.entry.arguments.count) return WH_OK;
  wh_entry_call_t open = {own.entry};
  bool takes_nan = defines_nan(entrant->module, own.entry.function);
  WH_TRY(add_draw(intake, entrant, open, WH_INPUTS_EDGES, !takes_nan, err));
  bool has_floats = own.entry.arguments.items[0].element->kind == WH_REAL;
  return takes_nan && has_floats
             ? add_draw(intake, entrant, open, WH_FIRST_NON_FINITE_SET, false, err)
             : WH_OK;
}

static wh_status_t admit(intake_t *intake, wh_fuzz_program_t program, wh_error_t *err) {
  wh_arena_t *arena = intake->arena;
  wh_entrant_t *entrant = WH_NEW(arena, wh_entrant_t, 1);
  entrant->program = program;
  wh_subject_t *subject = &entrant->subject;
  WH_TRY(wh_campaign_subject(arena, intake->campaign, program.text, intake->variation->flags,
                             WH_RUN_ALWAYS, subject, err));
  subject->may_embed = true;
  wh_printer_t printer = wh_subject_printer(subject);
  wh_status_t status =
      wh_syntax_read(arena, &printer, "the program", subject->text, &entrant->module, err);
  if (status == WH_INVALID || status == WH_LIMIT) {
    refuse(intake, &program, err->message);
    return WH_OK;
  }
  WH_TRY(status);
  wh_weights_t *weights = WH_NEW(arena, wh_weights_t, 1);
  WH_TRY(wh_weights_open(arena, (wh_strings_t){0}, weights, err));
  entrant->reference = wh_reference_of(subject, entrant->module, weights);
  WH_TRY(draw_inputs(intake, entrant, err));
  wh_batch_report_count(intake->report, WH_TOTAL_PROGRAMS);
  if (entrant->draws.count) {
    WH_PUSH(arena, intake->entrants, entrant);
    return WH_OK;
  }
  wh_batch_report_count(intake->report, WH_TOTAL_UNDEFINED);
  wh_batch_report_features(intake->report, wh_program_features(arena, &program, SIZE_MAX),
                           WH_FEATURE_FAILED, (wh_strings_t){0});
  return WH_OK;
}

static const char *name_of(const intake_t *intake, size_t number) {
  return wh_string_format(intake->arena, "main%zu", number);
}

static wh_op_rows_t choose_ops(const intake_t *intake, const wh_dialect_t *dialect) {
  const wh_swarm_t *swarm = &intake->variation->swarm;
  wh_op_rows_t rows = wh_dialect_rows(intake->arena, dialect), chosen = {0};
  double *weights = WH_NEW(intake->arena, double, rows.count);
  for (size_t i = 0; i < rows.count; i++) {
    const wh_op_row_t *row = rows.items[i];
    // An op has more ways to go wrong with each argument that it takes.
    double arguments = row->arguments && row->elements ? 0 : 6;
    for (const wh_op_argument_t *each = row->arguments; row->elements && each && each->place;
         each++)
      arguments += each->role != WH_ROLE_HINT;
    if (!row->elements || row->elements & swarm->elements)
      weights[i] = sqrt(WH_MAX(arguments, 1)) * wh_coverage_weight(swarm->coverage, row->name);
  }
  while (chosen.count < OPS_OF_A_BATCH) {
    size_t next = wh_dice_weighted(swarm->dice, weights, rows.count);
    if (weights[next] <= 0) break;
    WH_PUSH(intake->arena, chosen, rows.items[next]);
    weights[next] = 0;
  }
  return chosen;
}

static wh_status_t add_graphs(intake_t *intake, const wh_dialect_t *dialect, wh_error_t *err) {
  wh_op_rows_t rows = choose_ops(intake, dialect);
  for (size_t i = 0; rows.count && i < GRAPHS; i++) {
    const wh_op_row_t *first = rows.items[i % rows.count];
    wh_fuzz_program_t program;
    if (wh_graph_generate(intake->arena, &intake->variation->swarm, dialect, first, rows,
                          name_of(intake, i), &program)) {
      WH_TRY(admit(intake, program, err));
    } else {
      wh_batch_report_features(intake->report, WH_STRINGS(first->name), WH_FEATURE_FAILED,
                               (wh_strings_t){0});
    }
  }
  return WH_OK;
}

static wh_status_t add_kernels(intake_t *intake, wh_error_t *err) {
  const wh_swarm_t *swarm = &intake->variation->swarm;
  wh_indices_t motifs = wh_motifs_choose(intake->arena, swarm->dice);
  for (size_t i = 0; i < KERNELS; i++) {
    wh_fuzz_program_t program;
    if (wh_kernel_generate(intake->arena, swarm, motifs, name_of(intake, i), &program))
      WH_TRY(admit(intake, program, err));
  }
  return WH_OK;
}

// NULL if there is none that may be compiled and run.
static const wh_case_t *choose_parent(const intake_t *intake) {
  const wh_campaign_t *campaign = intake->campaign;
  const wh_swarm_t *swarm = &intake->variation->swarm;
  if (intake->variation->source == WH_SOURCE_MODELS)
    return WH_DICE_ITEM(swarm->dice, campaign->models);
  wh_bugs_t bugs = campaign->known_bugs;
  double *weights = WH_NEW(intake->arena, double, bugs.count);
  for (size_t i = 0; i < bugs.count; i++) {
    const wh_case_t *file = &bugs.items[i]->file;
    if (!bugs.items[i]->refusal && !file->native_code)
      weights[i] = wh_coverage_weight(swarm->coverage, wh_path_name(file->name));
  }
  size_t chosen = wh_dice_weighted(swarm->dice, weights, bugs.count);
  return weights[chosen] > 0 ? &bugs.items[chosen]->file : NULL;
}

static wh_status_t add_mutants(intake_t *intake, size_t count, wh_error_t *err) {
  wh_arena_t *arena = intake->arena;
  const wh_case_t *parent = choose_parent(intake);
  if (!parent) return WH_OK;
  const char *name = wh_path_name(parent->name);
  wh_printer_t printer = wh_subject_printer(
      &(wh_subject_t){.program = intake->campaign->compiler,
                      .limits = wh_limits_complete(intake->campaign->overrides.limits)});
  wh_module_t *module = NULL;
  wh_status_t status = wh_syntax_read(arena, &printer, name, parent->text, &module, err);
  // A known bug may be in the syntax of another release.
  if (status == WH_INVALID && intake->variation->source == WH_SOURCE_CORPUS) {
    wh_batch_report_features(intake->report, WH_STRINGS(name), WH_FEATURE_ABSENT,
                             (wh_strings_t){0});
    return WH_OK;
  }
  WH_TRY(status);
  for (size_t attempts = count * ATTEMPTS_FOR_A_MUTANT; attempts && count; attempts--) {
    wh_fuzz_program_t program;
    if (!wh_mutant_generate(arena, &intake->variation->swarm, module, name, &program)) continue;
    WH_TRY(admit(intake, program, err));
    count--;
  }
  return WH_OK;
}

wh_status_t wh_entrants_make(wh_arena_t *arena, const wh_campaign_t *campaign,
                             const wh_variation_t *variation, json_t *report,
                             wh_entrants_t *out_entrants, wh_error_t *err) {
  intake_t intake = {arena, campaign, variation, report};
  if (variation->source < WH_SOURCE_LINALG)
    WH_TRY(add_graphs(&intake, &wh_dialects[variation->source], err));
  if (variation->source == WH_SOURCE_LINALG) WH_TRY(add_kernels(&intake, err));
  if (variation->source == WH_SOURCE_MODELS) WH_TRY(add_mutants(&intake, MUTANTS, err));
  for (size_t i = 0; variation->source == WH_SOURCE_CORPUS && i < MUTANTS; i++)
    WH_TRY(add_mutants(&intake, 1, err));
  *out_entrants = intake.entrants;
  return WH_OK;
}
