// cli/diff.c: `whittle diff`.
#include "cli/commands.h"
#include "cli/report.h"
#include "ir/text/vhlo.h"
#include "oracle/compare/equivalence.h"
#include "oracle/inputs/elided.h"
#include "oracle/verdict_json.h"

// Leaves the module NULL, and sets the finding, if the toolchain rejects it.
static wh_status_t load_side(wh_arena_t *arena, wh_options_t options, size_t position,
                             wh_setup_t *setup, wh_side_t *out_side, wh_finding_t *finding,
                             wh_error_t *err) {
  options.operands = (wh_strings_t){options.operands.items + position, 1};
  if (options.members.count == 2)
    options.members = (wh_strings_t){options.members.items + position, 1};
  if (options.parts.count == 2) options.parts = (wh_strings_t){options.parts.items + position, 1};
  options.wants_run = true;
  WH_TRY(wh_setup_load_to_read(arena, &options, setup, err));
  WH_TRY(wh_setup_open_lowerer(arena, &options, setup, err));
  wh_module_t *module = NULL;
  wh_status_t status =
      wh_elided_read(arena, &setup->subject, &module, &setup->generated_weights, err);
  if (status == WH_OK) wh_module_respell_vhlo(module);
  *out_side = (wh_side_t){&setup->subject, module};
  if (status == WH_INVALID)
    *finding = wh_finding_make(arena, WH_CLASS_REJECTED, NULL,
                               wh_string_copy(arena, wh_text_of(err->message)));
  return status == WH_INVALID ? WH_OK : status;
}

static bool has_parting(const wh_equivalence_t *equivalence) {
  return equivalence->judgement.finding.class != WH_CLASS_PASS && equivalence->parting[WH_FIRST];
}

static json_t *parting_to_json(const wh_equivalence_t *equivalence) {
  if (!has_parting(equivalence)) return json_null();
  json_t *json = json_array();
  for (size_t side = WH_FIRST; side < WH_SIDES; side++) {
    const wh_op_t *op = equivalence->parting[side]->producer;
    wh_culprit_t place =
        op ? (wh_culprit_t){wh_op_kind(op), op->index, op->line, true} : (wh_culprit_t){0};
    json_array_append_new(json, wh_culprit_to_json(&place));
  }
  return json;
}

static void print_json(const wh_setup_t *setup, const wh_equivalence_t *equivalence) {
  wh_class_t class = equivalence->judgement.finding.class;
  json_t *json = wh_finding_to_json(&equivalence->judgement.finding);
  json_object_set_new(json, "same",
                      class == WH_CLASS_PASS       ? json_true()
                      : class == WH_CLASS_MISMATCH ? json_false()
                                                   : json_null());
  wh_json_set_string(json, "iree", setup->subject.program->toolchain->name);
  json_object_set_new(json, "ran", json_false());
  wh_json_set_string(json, "reference", equivalence->is_lowered ? "lowered" : "independent");
  wh_json_set_count(json, "input_sets", equivalence->input_sets);
  json_object_set_new(json, "sizes", wh_json_strings(equivalence->sizes));
  wh_json_set_count(json, "generated_weights", setup->generated_weights.count);
  wh_json_add_comparison(json, equivalence->calls, &equivalence->judgement);
  json_object_set_new(json, "parting", parting_to_json(equivalence));
  wh_report_json(json);
}

static void print_text(wh_arena_t *arena, const wh_setup_t *setup,
                       const wh_equivalence_t *equivalence) {
  wh_class_t class = equivalence->judgement.finding.class;
  wh_report_headline(wh_exit_code_of(class), "%s: %s",
                     class == WH_CLASS_PASS       ? "same"
                     : class == WH_CLASS_MISMATCH ? "different"
                                                  : wh_class_name(class),
                     equivalence->judgement.finding.message);
  if (class == WH_CLASS_PASS) {
    wh_report_agreement(arena, &equivalence->judgement.difference,
                        &equivalence->judgement.agreement);
    wh_report_row("inputs", "%zu set%s", equivalence->input_sets,
                  wh_plural(equivalence->input_sets));
  } else {
    for (size_t side = WH_FIRST; has_parting(equivalence) && side < WH_SIDES; side++) {
      const wh_op_t *op = equivalence->parting[side]->producer;
      wh_report_row(side ? "" : "part at", "%s in the %s",
                    op ? wh_op_describe(arena, op) : "an argument", side ? "second" : "first");
    }
    wh_report_inputs(arena, equivalence->calls);
  }
  wh_report_sizes(arena, equivalence->sizes);
  wh_report_weights(arena, &setup->generated_weights);
  if (equivalence->is_lowered) wh_report_row("reference", "lowered, so it trusts IREE's front end");
  wh_report_program(setup);
}

wh_status_t wh_command_diff(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                            wh_error_t *err) {
  if (options->operands.count != 2)
    return wh_error_set(err, WH_INVALID, "name two modules to compare, as in 'whittle diff A B'");
  wh_setup_t setups[2];
  wh_side_t sides[2];
  wh_equivalence_t equivalence = {0};
  for (size_t i = 0; i < 2; i++)
    WH_TRY(
        load_side(arena, *options, i, &setups[i], &sides[i], &equivalence.judgement.finding, err));
  if (sides[0].module && sides[1].module)
    WH_TRY(wh_equivalence_judge(arena, sides[0], sides[1], &equivalence, err));
  wh_elided_excuse_difference(arena, &setups[0].generated_weights, &setups[1].generated_weights,
                              &equivalence.judgement.finding);
  if (options->wants_json) {
    print_json(&setups[0], &equivalence);
  } else {
    print_text(arena, &setups[0], &equivalence);
  }
  *out_code = wh_exit_code_of(equivalence.judgement.finding.class);
  return WH_OK;
}
