// cli/eval.c: `whittle eval`.
#include <string.h>

#include "base/clock.h"
#include "cli/commands.h"
#include "cli/eval_report.h"
#include "ir/data/array_form.h"
#include "ir/text/parse.h"
#include "ir/text/vhlo.h"
#include "oracle/inputs/draw.h"
#include "oracle/inputs/elided.h"
#include "oracle/inputs/sizes.h"
#include "oracle/ops/op.h"
#include "oracle/run/gaps.h"

// Generic text needs no toolchain. The module is NULL if the toolchain rejects it.
static wh_status_t read_module(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                               wh_eval_report_t *report, wh_module_t **out_module,
                               wh_error_t *err) {
  const wh_subject_t *source = &setup->subject;
  if (wh_module_parse(arena, source->name, source->text, (wh_resources_t){0}, out_module, err) ==
      WH_OK)
    return WH_OK;
  WH_TRY(wh_setup_open(arena, options, setup, err));
  wh_printer_t printer = wh_subject_printer(&setup->subject);
  wh_status_t status = wh_syntax_read(arena, &printer, source->name, source->text, out_module, err);
  if (status != WH_INVALID) return status;
  report->evaluation =
      (wh_evaluation_t){WH_IS_REJECTED, wh_string_copy(arena, wh_text_of(err->message))};
  return WH_OK;
}

// Lowers the ops that the evaluator lacks or else, as when it lacks a type that they pass to each
// other, the whole module. Keeps the first outcome unless that does better.
static wh_status_t evaluate_lowered(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, wh_entry_calls_t calls,
                                    wh_rounding_t rounding, wh_reference_t *reference,
                                    wh_eval_report_t *report, wh_error_t *err) {
  WH_TRY(wh_setup_open_lowerer(arena, options, setup, err));
  wh_subject_t *lowerer = wh_arena_copy(arena, &setup->subject, 1, sizeof *lowerer);
  lowerer->flags = wh_strings_copy(arena, lowerer->flags);
  // A demoted module would misread its f64 arguments.
  if (wh_toolchain_has_flag(lowerer->program->toolchain, "iree-input-demote-f64-to-f32"))
    WH_PUSH(arena, lowerer->flags, "--iree-input-demote-f64-to-f32=false");
  wh_reference_t lowered = *reference;
  wh_gaps_allow(arena, (wh_gap_policy_t){lowerer}, &lowered);
  wh_evaluation_t evaluation;
  WH_TRY(wh_reference_evaluate(arena, &lowered, calls, rounding, &evaluation, err));
  if (evaluation.outcome == WH_IS_UNSUPPORTED) {
    WH_TRY(wh_reference_lower(arena, lowerer, reference, "input", &lowered, err));
    if (!lowered.module) return WH_OK;
    WH_TRY(wh_reference_evaluate(arena, &lowered, calls, rounding, &evaluation, err));
  }
  if (evaluation.outcome != WH_EVALUATED) return WH_OK;
  *reference = lowered;
  report->lowered_because = report->evaluation.message;
  report->evaluation = evaluation;
  return WH_OK;
}

static wh_status_t evaluate(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                            wh_entry_calls_t calls, wh_reference_t reference,
                            wh_eval_report_t *report, wh_error_t *err) {
  wh_evaluation_t *evaluation = &report->evaluation;
  wh_rounding_t rounding = options->rounds_each_op ? WH_ROUNDING_EACH_OP : WH_ROUNDING_NONE;
  WH_TRY(wh_reference_evaluate(arena, &reference, calls, rounding, evaluation, err));
  if (evaluation->outcome == WH_IS_UNSUPPORTED && !options->is_strict) {
    wh_status_t status =
        evaluate_lowered(arena, options, setup, calls, rounding, &reference, report, err);
    if (status != WH_UNAVAILABLE) WH_TRY(status);
  }
  if (!evaluation->checks || rounding == WH_ROUNDING_EACH_OP) return WH_OK;
  // What a module's own checks expect was computed in the declared types.
  wh_evaluation_t rounded;
  WH_TRY(wh_reference_evaluate(arena, &reference, calls, WH_ROUNDING_EACH_OP, &rounded, err));
  evaluation->failed_checks = rounded.failed_checks;
  return WH_OK;
}

// Rounding after each op gives one answer only for real arithmetic. Nothing prescribes the last
// digits of a transcendental function, a complex one, a Fourier transform or a solver, nor the
// order of a tie.
static bool has_open_rounding(const wh_module_t *module) {
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    const wh_op_row_t *row = wh_op_row(op);
    if (!row || row->error_model == WH_EXACT ||
        (op->regions.count && row->error_model != WH_DISCONTINUOUS) || !op->results.count ||
        wh_op_is(op, WH_CALL))
      continue;
    bool is_transcendental =
        row->error_model == WH_ULPS &&
        !wh_regex_test("\\.(add|sub|mul|div|sqrt|neg|abs|convert|ext|trunc)", op->name);
    if (is_transcendental || row->error_model == WH_COMPOSITE ||
        row->error_model == WH_DISCONTINUOUS || strstr(op->results.items[0]->type, "complex"))
      return true;
  }
  return false;
}

static wh_status_t excuse_checks(wh_arena_t *arena, const wh_reference_t *reference,
                                 wh_entry_calls_t calls, wh_eval_report_t *report,
                                 wh_error_t *err) {
  if (!report->evaluation.failed_checks.count || !has_open_rounding(reference->module))
    return WH_OK;
  wh_evaluation_t bounded;
  WH_TRY(wh_reference_evaluate(arena, reference, calls, WH_ROUNDING_BOUNDED, &bounded, err));
  report->may_be_rounding = bounded.outcome == WH_EVALUATED && !bounded.failed_checks.count;
  return WH_OK;
}

static wh_status_t write_outputs(wh_arena_t *arena, wh_strings_t outputs, wh_results_t answers,
                                 wh_error_t *err) {
  if (outputs.count && outputs.count != answers.count) {
    return wh_error_set(
        err, WH_INVALID, "there %s %zu result%s; give one --output for each, not %zu",
        answers.count == 1 ? "is" : "are", answers.count, wh_plural(answers.count), outputs.count);
  }
  for (size_t i = 0; i < outputs.count; i++) {
    const char *output = outputs.items[i];
    if (wh_string_equal(output, "-")) continue;
    if (output[0] != '@')
      return wh_error_set(err, WH_INVALID, "--output takes @FILE.npy, @FILE.bin or -, not '%s'",
                          output);
    WH_TRY(wh_array_write(arena, &answers.items[i].array, output + 1, err));
  }
  return WH_OK;
}

static wh_status_t draw_missing(wh_arena_t *arena, uint64_t seed, const wh_reference_t *reference,
                                wh_entry_calls_t *calls, wh_strings_t *sizes, wh_error_t *err) {
  WH_TRY(wh_parameters_draw(arena, reference->module, seed, reference->settings.bytes,
                            reference->settings.weights, &(size_t){0}, err));
  wh_draw_t drawn = {*calls};
  if (wh_calls_lack_inputs(*calls))
    WH_TRY(wh_inputs_draw(arena, reference->module, reference, *calls, 0, seed, &drawn, err));
  wh_sizes_record(arena, *calls, drawn.calls, sizes);
  *calls = drawn.calls;
  return WH_OK;
}

static wh_status_t generate_weights(wh_arena_t *arena, const wh_options_t *options,
                                    wh_exercise_t exercise, wh_setup_t *setup,
                                    wh_eval_report_t *report, wh_module_t **module,
                                    wh_error_t *err) {
  WH_TRY(wh_run_plan_make(arena, setup->subject.source, (wh_run_plan_t){exercise}, true,
                          &setup->subject.run, err));
  WH_TRY(wh_elided_generate(arena, &setup->subject, *module, &setup->generated_weights, err));
  return setup->generated_weights.count ? read_module(arena, options, setup, report, module, err)
                                        : WH_OK;
}

static wh_status_t run(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                       wh_module_t *module, wh_eval_report_t *report, wh_error_t *err) {
  wh_exercise_t exercise = options->exercise;
  WH_TRY(wh_exercise_complete(arena, setup->subject.source, &exercise, err));
  if (exercise.seed)
    WH_TRY(generate_weights(arena, options, exercise, setup, report, &module, err));
  if (!module) return WH_OK;
  wh_module_respell_vhlo(module);
  wh_entry_calls_t calls;
  WH_TRY(wh_exercise_calls(arena, &exercise, module, !exercise.seed, &calls, err));
  wh_weights_t weights;
  WH_TRY(wh_weights_open(arena, exercise.parameters, &weights, err));
  wh_weights_preload(&weights, module);
  wh_reference_t reference = {
      module,
      {&weights, .bytes = setup->subject.limits.bytes,
       .seconds = options->timeout > 0 ? options->timeout
                                       : wh_subject_printer(&setup->subject).limits.seconds}};
  if (exercise.seed)
    WH_TRY(
        draw_missing(arena, wh_exercise_seed(&exercise), &reference, &calls, &report->sizes, err));
  report->parsed = wh_clock_now();
  WH_TRY(evaluate(arena, options, setup, calls, reference, report, err));
  WH_TRY(excuse_checks(arena, &reference, calls, report, err));
  report->evaluated = wh_clock_now();
  if (report->evaluation.outcome != WH_EVALUATED) return WH_OK;
  return write_outputs(arena, options->outputs, report->evaluation.answers, err);
}

wh_status_t wh_command_eval(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                            wh_error_t *err) {
  if (options->wants_op_list) {
    wh_report_ops(arena, options->wants_json);
    return WH_OK;
  }
  wh_setup_t setup;
  wh_eval_report_t report = {options, &setup, .started = wh_clock_now()};
  WH_TRY(wh_setup_load_to_read(arena, options, &setup, err));
  wh_module_t *module = NULL;
  WH_TRY(read_module(arena, options, &setup, &report, &module, err));
  report.parsed = report.evaluated = wh_clock_now();
  wh_status_t status = module ? run(arena, options, &setup, module, &report, err) : WH_OK;
  if (status == WH_LIMIT)
    report.evaluation =
        (wh_evaluation_t){WH_IS_PAST_LIMIT, wh_message_clean(arena, wh_text_of(err->message))};
  if (status != WH_LIMIT) WH_TRY(status);
  *out_code = wh_report_evaluation(arena, &report);
  return WH_OK;
}
