// oracle/run_verdict.c: for each set of inputs, the reference first, then the run, then the judge.
#include "oracle/run_verdict.h"

#include "base/console.h"
#include "base/file.h"
#include "ir/array_form.h"
#include "ir/constant.h"
#include "oracle/inputs/draw.h"
#include "oracle/inputs/sizes.h"
#include "runners/devices.h"
#include "runners/driver.h"

typedef struct {
  wh_arena_t *arena;
  const wh_subject_t *subject;
  const wh_module_t *module;
  bool is_quick;
  wh_verdict_t *verdict;
  wh_run_record_t *record;
  wh_reference_t reference;
  wh_rig_t rig;
  const char *compiled;
  wh_rig_t rival_rig;
  const char *rival_compiled;
} runner_t;

static void conclude(const runner_t *runner, wh_class_t class, const char *message) {
  runner->record->judgement =
      (wh_judgement_t){wh_finding_make(runner->arena, class, NULL, message)};
}

static wh_status_t read_expected(const runner_t *runner, wh_entry_calls_t calls,
                                 wh_results_t *out_answers, wh_error_t *err) {
  wh_strings_t forms = runner->subject->run->exercise.expected;
  wh_ports_t ports = wh_calls_outputs(runner->arena, calls);
  if (forms.count != ports.count)
    return wh_error_set(err, WH_INVALID, "give one --expected for each result: %zu, not %zu",
                        ports.count, forms.count);
  for (size_t i = 0; i < forms.count; i++) {
    const wh_element_t *element = ports.items[i].element;
    wh_result_t answer = {0};
    wh_status_t status = wh_form_read(runner->arena, forms.items[i], element, &answer.array, err);
    if (status != WH_OK) return wh_error_wrap(err, status, "the expected result %zu", i);
    if (element && element->kind != answer.array.element->kind) {
      return wh_error_set(err, WH_INVALID, "result %zu is a %s, but its --expected is %s", i,
                          wh_port_spell(runner->arena, &ports.items[i]),
                          wh_form_spell_type(runner->arena, &answer.array));
    }
    if (element) answer.array = wh_array_convert(runner->arena, &answer.array, element);
    WH_PUSH(runner->arena, *out_answers, answer);
  }
  return WH_OK;
}

// Leaves the answers empty, and concludes, if the rival does not run.
static wh_status_t ask_rival(const runner_t *runner, wh_entry_calls_t calls,
                             wh_results_t *out_answers, wh_error_t *err) {
  wh_execution_t execution;
  wh_finding_t finding;
  WH_TRY(wh_rig_run(runner->arena, &runner->rival_rig, runner->rival_compiled, runner->module,
                    calls, &execution, &finding, err));
  if (finding.class != WH_CLASS_PASS) {
    conclude(runner, finding.class == WH_CLASS_NO_DEVICE ? finding.class : WH_CLASS_INCONCLUSIVE,
             wh_string_format(runner->arena, "with what --against names, %s", finding.message));
    return WH_OK;
  }
  for (size_t i = 0; i < execution.results.count; i++)
    WH_PUSH(runner->arena, *out_answers, (wh_result_t){execution.results.items[i]});
  return WH_OK;
}

static bool may_be_training(const wh_module_t *module, const wh_op_t *op) {
  for (size_t i = 1; i < op->operands.count; i++) {
    const wh_value_t *operand = op->operands.items[i];
    if (wh_port_of_type(module, operand->type).element != WH_BOOL) continue;
    wh_ints_t flag;
    return !wh_constant_read_ints(module, operand, &flag) || flag.count != 1 || flag.items[0];
  }
  return false;
}

// No two implementations need draw the same numbers.
static void excuse_chance(const runner_t *runner) {
  const wh_module_t *module = runner->module;
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    if (!wh_op_is(op, WH_RANDOM) &&
        !(wh_op_is(op, WH_RANDOM_IN_TRAINING) && may_be_training(module, op)))
      continue;
    conclude(runner, WH_CLASS_INCONCLUSIVE,
             wh_string_format(runner->arena, "the results differ, but %s draws random numbers",
                              wh_op_kind(op)));
    return;
  }
}

static const char *name_reference(const runner_t *runner) {
  return runner->reference.lowered_because ? "lowered" : "independent";
}

static wh_status_t judge_results(const runner_t *runner, const wh_draw_t *drawn, wh_arrays_t got,
                                 wh_error_t *err) {
  const wh_run_plan_t *plan = runner->subject->run;
  bool is_evaluated = drawn->evaluation.outcome == WH_EVALUATED;
  wh_inquiry_t inquiry = {runner->rig, runner->reference, drawn->calls, got,
                          is_evaluated ? drawn->evaluation.answers : (wh_results_t){0}};
  wh_judgement_t *judgement = &runner->record->judgement;
  runner->verdict->reference = name_reference(runner);
  wh_results_t expected = {0};
  if (plan->exercise.expected.count) {
    runner->verdict->reference = "user";
    WH_TRY(read_expected(runner, drawn->calls, &expected, err));
  } else if (plan->rival) {
    runner->verdict->reference = "against";
    WH_TRY(ask_rival(runner, drawn->calls, &expected, err));
    if (expected.count != got.count) return WH_OK;
  } else if (!is_evaluated) {
    *judgement = (wh_judgement_t){wh_evaluation_finding(runner->arena, &drawn->evaluation)};
    return WH_OK;
  } else if (plan->atol + plan->rtol > 0) {
    expected = inquiry.right;
  } else {
    return wh_judge_by_reference(runner->arena, inquiry, runner->is_quick, judgement, err);
  }
  WH_TRY(wh_judge_by_answers(runner->arena, inquiry, expected, runner->is_quick, judgement, err));
  // The evaluator stops at any op that really draws.
  bool may_draw = !is_evaluated || runner->reference.lowered_because;
  if (may_draw && judgement->finding.class == WH_CLASS_MISMATCH) excuse_chance(runner);
  return WH_OK;
}

static bool has_integer_input(wh_entry_calls_t calls) {
  for (size_t c = 0; c < calls.count; c++) {
    for (size_t i = 0; i < calls.items[c].inputs.count; i++) {
      if (calls.items[c].inputs.items[i].element->kind == WH_INTEGER) return true;
    }
  }
  return false;
}

static wh_status_t judge_input_set(runner_t *runner, wh_entry_calls_t given, size_t set,
                                   wh_error_t *err) {
  wh_arena_t *arena = runner->arena;
  wh_run_record_t *record = runner->record;
  wh_draw_t drawn;
  wh_console_progress("evaluating the reference");
  WH_TRY(wh_reference_draw(arena, runner->subject, runner->subject->run, runner->module,
                           &runner->reference, given, set, &drawn, err));
  record->lowered_because = runner->reference.lowered_because;
  bool is_drawn = wh_calls_lack_inputs(given);
  record->calls = drawn.calls;
  record->input_kind = is_drawn ? wh_input_kind_name(wh_input_kind_of_set(set)) : NULL;
  wh_eval_outcome_t outcome = drawn.evaluation.outcome;
  if (outcome == WH_IS_UNDEFINED || outcome == WH_IS_REJECTED) {
    wh_finding_t *finding = &record->judgement.finding;
    record->judgement = (wh_judgement_t){wh_evaluation_finding(arena, &drawn.evaluation)};
    if (is_drawn)
      finding->message = wh_string_format(
          arena, "%s; no inputs that whittle drew avoid that, but --input may", finding->message);
    return WH_OK;
  }
  wh_console_progress("running on %s", runner->rig.runtime.device);
  wh_execution_t execution;
  record->judgement = (wh_judgement_t){0};
  WH_TRY(wh_rig_run(arena, &runner->rig, runner->compiled, runner->module, drawn.calls, &execution,
                    &record->judgement.finding, err));
  wh_class_t class = record->judgement.finding.class;
  runner->verdict->has_run |= class != WH_CLASS_NO_DEVICE;
  if (class == WH_CLASS_PASS) return judge_results(runner, &drawn, execution.results, err);
  runner->verdict->log = execution.log;
  if (outcome == WH_EVALUATED) record->judgement.right = drawn.evaluation.answers;
  if (wh_class_is_failure(class) && outcome != WH_EVALUATED && is_drawn &&
      has_integer_input(drawn.calls)) {
    conclude(runner, WH_CLASS_INCONCLUSIVE,
             wh_string_format(arena,
                              "%s; but whittle cannot tell whether its inputs were valid, since %s",
                              record->judgement.finding.message, drawn.evaluation.message));
  }
  return WH_OK;
}

static wh_entry_calls_t without_inputs(wh_arena_t *arena, wh_entry_calls_t calls) {
  wh_entry_calls_t bare = {0};
  for (size_t i = 0; i < calls.count; i++)
    WH_PUSH(arena, bare, (wh_entry_call_t){calls.items[i].entry});
  return bare;
}

// A failure ends it, and so does a run that was killed, which may have hidden one. Otherwise a
// doubt outranks a pass, and a set with no right answer is skipped.
static wh_status_t judge_input_sets(runner_t *runner, wh_entry_calls_t given,
                                    const wh_quick_run_t *quick, wh_error_t *err) {
  size_t count = quick ? 1 + quick->more_input_sets : wh_input_sets_for(runner->module, given);
  wh_run_record_t *record = runner->record;
  wh_run_record_t kept = {0};
  wh_strings_t sizes = {0};
  size_t judged = 0;
  for (size_t i = 0; i < count; i++) {
    WH_TRY(judge_input_set(runner, quick && i ? without_inputs(runner->arena, given) : given,
                           quick && i ? i - 1 : i, err));
    wh_class_t class = record->judgement.finding.class;
    bool is_cut_short = wh_finding_blames_machine(&record->judgement.finding);
    bool has_answer = class != WH_CLASS_UNDEFINED && class != WH_CLASS_REJECTED;
    bool is_news = has_answer && (judged == 0 || class != WH_CLASS_PASS);
    if (i == 0 || is_news || is_cut_short) kept = *record;
    judged += has_answer;
    if (has_answer) wh_sizes_record(runner->arena, given, record->calls, &sizes);
    if (is_cut_short || wh_class_is_failure(class) || class == WH_CLASS_NO_DEVICE ||
        class == WH_CLASS_UNSUPPORTED)
      break;
  }
  *record = kept;
  record->input_sets = judged;
  if (record->judgement.finding.class == WH_CLASS_PASS) record->sizes = sizes;
  wh_sizes_record(runner->arena, given, record->calls, &record->sizes);
  return WH_OK;
}

// Concludes, and gives false, if the rival does not compile.
static wh_status_t open_rival(runner_t *runner, bool *out_is_ready, wh_error_t *err) {
  wh_arena_t *arena = runner->arena;
  wh_run_plan_t *plan = wh_arena_copy(arena, runner->subject->run, 1, sizeof *plan);
  wh_subject_t *rival = wh_arena_copy(arena, runner->subject, 1, sizeof *rival);
  // The device, and the machine, that the user named are for the target under test.
  if (wh_target_of_flags(plan->rival_flags) != wh_target_of_flags(rival->flags))
    *plan = (wh_run_plan_t){.rival = plan->rival, .rival_flags = plan->rival_flags};
  rival->program = plan->rival;
  rival->flags = plan->rival_flags;
  rival->run = plan;
  const char *problem =
      wh_rig_open(arena, rival, runner->rig.runtime.parameters, &runner->rival_rig);
  if (!problem) WH_TRY(wh_subject_compile(arena, rival, &runner->rival_compiled, err));
  WH_TRY(wh_file_check_holds(rival->path, rival->text, err));
  *out_is_ready = runner->rival_compiled != NULL;
  if (!*out_is_ready)
    conclude(runner, WH_CLASS_INCONCLUSIVE,
             wh_string_format(arena, "with what --against names, %s",
                              problem ? problem : "it does not compile"));
  return WH_OK;
}

static wh_status_t run(runner_t *runner, const wh_quick_run_t *quick, wh_error_t *err) {
  wh_arena_t *arena = runner->arena;
  const wh_exercise_t *exercise = &runner->subject->run->exercise;
  wh_run_record_t *record = runner->record;
  wh_entry_calls_t given = quick ? quick->calls : (wh_entry_calls_t){0};
  record->weights = quick ? quick->weights : WH_NEW(arena, wh_weights_t, 1);
  if (!quick) {
    // The user's answers cannot be for inputs that whittle makes up.
    WH_TRY(
        wh_exercise_calls(arena, exercise, runner->module, exercise->expected.count, &given, err));
    WH_TRY(wh_weights_open(arena, exercise->parameters, record->weights, err));
    WH_TRY(wh_parameters_draw(arena, runner->module, wh_exercise_seed(exercise),
                              runner->subject->limits.bytes, record->weights,
                              &record->drawn_parameters, err));
  }
  runner->reference = wh_reference_of(runner->subject, runner->module, record->weights);
  const char *no_device =
      wh_rig_open(arena, runner->subject, record->weights->parameters.sources, &runner->rig);
  runner->verdict->device = runner->rig.runtime.device;
  const char *obstacle = wh_runtime_obstacle(arena, given);
  if (no_device || obstacle) {
    conclude(runner, no_device ? WH_CLASS_NO_DEVICE : WH_CLASS_UNSUPPORTED,
             no_device ? no_device : obstacle);
    return WH_OK;
  }
  bool is_ready = true;
  if (runner->subject->run->rival) WH_TRY(open_rival(runner, &is_ready, err));
  return is_ready ? judge_input_sets(runner, given, quick, err) : WH_OK;
}

wh_status_t wh_verdict_run(wh_arena_t *arena, const wh_subject_t *subject, const char *compiled,
                           const wh_quick_run_t *quick, wh_verdict_t *verdict, wh_error_t *err) {
  runner_t runner = {arena,
                     subject,
                     verdict->module,
                     quick != NULL,
                     verdict,
                     WH_NEW(arena, wh_run_record_t, 1),
                     .compiled = compiled};
  wh_status_t status = run(&runner, quick, err);
  if (status == WH_LIMIT)
    conclude(&runner, WH_CLASS_INCONCLUSIVE,
             wh_string_format(arena, "it compiles, but %s", err->message));
  if (status != WH_LIMIT) WH_TRY(status);
  const wh_judgement_t *judgement = &runner.record->judgement;
  verdict->findings = (wh_findings_t){0};
  WH_PUSH(arena, verdict->findings, judgement->finding);
  verdict->stage = judgement->stage.name;
  verdict->phase = judgement->stage.phase;
  if (verdict->has_run && !verdict->reference) verdict->reference = name_reference(&runner);
  verdict->record = runner.record;
  return WH_OK;
}
