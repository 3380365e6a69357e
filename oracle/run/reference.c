// oracle/run/reference.c: evaluates the user's module, or the compiler's IR after one of its
// phases.
#include "oracle/run/reference.h"

#include "base/regex.h"
#include "ir/text/resources.h"
#include "oracle/run/gaps.h"
#include "runners/toolchain/flags.h"

static bool is_set(wh_strings_t flags, const char *demotion, bool by_default) {
  for (size_t i = flags.count; i-- > 0;) {
    if (wh_string_ends_with(wh_flag_name(flags.items[i]), demotion))
      return !wh_regex_test("^(?i)(0|false)$", wh_flag_value(flags.items[i]));
  }
  return by_default;
}

wh_reference_t wh_reference_of(const wh_subject_t *subject, const wh_module_t *module,
                               wh_weights_t *weights) {
  wh_eval_settings_t settings = {weights, .bytes = subject->limits.bytes,
                                 .seconds = wh_subject_printer(subject).limits.seconds};
  if (is_set(subject->flags, "-demote-f64-to-f32", true)) settings.for_f64 = &wh_f32;
  if (is_set(subject->flags, "-demote-f32-to-f16", false)) settings.for_f32 = &wh_f16;
  if (is_set(subject->flags, "-demote-contraction-inputs-to-bf16", false))
    settings.for_f32 = &wh_bf16;
  return (wh_reference_t){module, settings};
}

bool wh_reference_can_pass(const wh_reference_t *reference, const char *type) {
  wh_port_t port = wh_port_of_type(reference->module, type);
  if (!port.element || !port.has_shape || port.is_mutable ||
      wh_regex_test("quant|qu?int|#|^(memref|vector)", port.type))
    return false;
  const wh_element_t *number = wh_element_number(port.element);
  if (number == &wh_f64) return !reference->settings.for_f64;
  return number->bits % 8 == 0 || number == WH_BOOL;
}

// Lowering loses the signedness of results.
static void restore_signs(wh_results_t answers, wh_entry_calls_t calls) {
  size_t next = 0;
  for (size_t c = 0; c < calls.count; c++) {
    wh_ports_t ports = calls.items[c].entry.results;
    for (size_t i = 0; i < ports.count && next < answers.count; i++) {
      wh_array_t *array = &answers.items[next++].array;
      const wh_element_t *declared = ports.items[i].element;
      if (declared && wh_element_can_stand_for(array->element, declared)) array->element = declared;
    }
    while (next < answers.count && answers.items[next].is_argument) next++;
  }
}

wh_status_t wh_reference_evaluate(wh_arena_t *arena, const wh_reference_t *reference,
                                  wh_entry_calls_t calls, wh_rounding_t rounding,
                                  wh_evaluation_t *out_evaluation, wh_error_t *err) {
  wh_entry_calls_t own;
  if (wh_entry_calls_move(arena, calls, reference->module, &own, err) != WH_OK) {
    *out_evaluation =
        (wh_evaluation_t){WH_IS_UNSUPPORTED, wh_string_copy(arena, wh_text_of(err->message))};
    return WH_OK;
  }
  wh_eval_settings_t settings = reference->settings;
  settings.rounding = rounding;
  for (bool is_worth_trying = true; is_worth_trying;) {
    WH_TRY(wh_evaluate(arena, reference->module, own, &settings, out_evaluation, err));
    WH_TRY(wh_gaps_fill(reference, out_evaluation, &is_worth_trying, err));
  }
  restore_signs(out_evaluation->answers, calls);
  return WH_OK;
}

wh_reference_t wh_reference_on(wh_arena_t *arena, const wh_reference_t *source,
                               const wh_module_t *lowered) {
  wh_reference_t reference = {lowered, source->settings};
  reference.settings.substitutes = NULL;
  reference.settings.is_lowered = true;
  // What is decoded from this module must not outlive it.
  reference.settings.weights = WH_NEW(arena, wh_weights_t, 1);
  *reference.settings.weights = (wh_weights_t){{arena}, source->settings.weights->parameters};
  return reference;
}

// Older releases leave the weights out of what they print.
wh_status_t wh_reference_read(wh_arena_t *arena, const wh_subject_t *subject,
                              const wh_reference_t *source, const char *path,
                              wh_reference_t *out_lowered, wh_error_t *err) {
  wh_text_t text;
  WH_TRY(wh_file_read(arena, path, &text, err));
  wh_printed_t printed = {0};
  wh_resources_split(arena, text, &text, &printed.resources);
  wh_resources_t own = source->module->definitions->resources;
  for (size_t i = 0; i < own.count; i++) WH_PUSH(arena, printed.resources, own.items[i]);
  wh_printer_t printer = wh_subject_printer(subject);
  wh_module_t *module = NULL;
  wh_status_t status = wh_syntax_read_back(arena, &printer, &printed, text, &module, err);
  *out_lowered = wh_reference_on(arena, source, status == WH_OK ? module : NULL);
  return status == WH_INTERRUPTED || status == WH_SYSTEM ? status : WH_OK;
}

wh_status_t wh_reference_lower(wh_arena_t *arena, const wh_subject_t *subject,
                               const wh_reference_t *reference, const char *phase,
                               wh_reference_t *out_lowered, wh_error_t *err) {
  *out_lowered = wh_reference_on(arena, reference, NULL);
  wh_request_t request = {subject->path,
                          wh_flags_without(arena, subject->flags, "^mlir-(elide|print)"), phase,
                          subject->limits};
  wh_run_t run;
  WH_TRY(wh_program_run(arena, subject->program, &request, &run, err));
  return wh_job_succeeded(wh_job_result(run.job))
             ? wh_reference_read(arena, subject, reference, run.output, out_lowered, err)
             : WH_OK;
}

wh_finding_t wh_evaluation_finding(wh_arena_t *arena, const wh_evaluation_t *evaluation) {
  static const wh_class_t classes[] = {[WH_EVALUATED] = WH_CLASS_PASS,
                                       [WH_IS_UNSUPPORTED] = WH_CLASS_UNSUPPORTED,
                                       [WH_IS_UNDEFINED] = WH_CLASS_UNDEFINED,
                                       [WH_IS_REJECTED] = WH_CLASS_REJECTED,
                                       [WH_IS_PAST_LIMIT] = WH_CLASS_INCONCLUSIVE};
  const wh_op_t *op = evaluation->op;
  wh_finding_t finding =
      wh_finding_make(arena, classes[evaluation->outcome], op ? wh_op_kind(op) : NULL,
                      evaluation->message ? evaluation->message : "it was evaluated");
  if (op) finding.culprit = (wh_culprit_t){wh_op_kind(op), op->index, op->line, true};
  return finding;
}
