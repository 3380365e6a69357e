// oracle/run/run_verdict.c: runs a compiled module. For each set of inputs, the reference first,
// then the run, then the judge.
#include "oracle/run/run_verdict.h"

#include "base/event.h"
#include "base/file.h"
#include "ir/constant.h"
#include "ir/data/array_form.h"
#include "oracle/compare/judge.h"
#include "oracle/inputs/draw.h"
#include "oracle/inputs/sizes.h"
#include "oracle/ops/op.h"
#include "oracle/run/gaps.h"
#include "oracle/run/head_start.h"
#include "oracle/run/own_checks.h"
#include "oracle/run/symptoms.h"
#include "runners/device/devices.h"
#include "runners/device/driver.h"
#include "runners/toolchain/targets.h"

typedef struct {
  wh_arena_t *arena;
  const wh_subject_t *subject;
  const wh_module_t *module;
  wh_judge_t judge;
  wh_verdict_t *verdict;
  wh_run_record_t *record;
  wh_reference_t reference;
  wh_device_runner_t device_runner;
  const char *compiled;
  const wh_head_start_t *head_start;
  wh_exposure_t checks;
  wh_device_runner_t rival_runner;
  const char *rival_compiled;
  bool has_reversed;  // The order of the emulated GPU's waves.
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
  WH_TRY(wh_device_runner_run(runner->arena, &runner->rival_runner, runner->rival_compiled,
                              runner->module, calls, &execution, &finding, err));
  if (finding.class != WH_CLASS_PASS) {
    conclude(runner, finding.class == WH_CLASS_NO_DEVICE ? finding.class : WH_CLASS_INCONCLUSIVE,
             wh_string_format(runner->arena, "with what --against names, %s", finding.message));
    return WH_OK;
  }
  *out_answers = wh_results_of_arrays(runner->arena, execution.results);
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

static wh_reference_kind_t kind_of_reference(const runner_t *runner) {
  const wh_run_plan_t *plan = runner->subject->run;
  return plan->exercise.expected.count               ? WH_REFERENCE_USER
         : plan->rival                               ? WH_REFERENCE_AGAINST
         : wh_gaps_first_lowered(&runner->reference) ? WH_REFERENCE_LOWERED
                                                     : WH_REFERENCE_INDEPENDENT;
}

static wh_status_t judge_by_chosen_reference(runner_t *runner, wh_inquiry_t inquiry,
                                             wh_error_t *err) {
  wh_judgement_t *judgement = &runner->record->judgement;
  wh_results_t expected = {0};
  if (runner->subject->run->exercise.expected.count) {
    WH_TRY(read_expected(runner, inquiry.calls, &expected, err));
  } else {
    WH_TRY(ask_rival(runner, inquiry.calls, &expected, err));
    if (expected.count != inquiry.got.count) return WH_OK;
  }
  // An open gap would allow anything.
  if (wh_gaps_first_open(&runner->reference)) inquiry.right.count = 0;
  WH_TRY(wh_judge_by_answers(&runner->judge, inquiry, expected, judgement, err));
  // The evaluator stops at any op that really draws.
  if (!inquiry.right.count && judgement->finding.class == WH_CLASS_MISMATCH) excuse_chance(runner);
  return WH_OK;
}

static wh_status_t judge_results(runner_t *runner, const wh_device_runner_t *device_runner,
                                 const wh_draw_t *drawn, wh_arrays_t got, wh_error_t *err) {
  const wh_run_plan_t *plan = runner->subject->run;
  const wh_evaluation_t *evaluation = &drawn->evaluation;
  wh_inquiry_t inquiry = {*device_runner,
                          runner->compiled,
                          runner->reference,
                          drawn->calls,
                          got,
                          evaluation->has_answers ? evaluation->answers : (wh_results_t){0}};
  wh_judgement_t *judgement = &runner->record->judgement;
  runner->record->inquiry = wh_arena_copy(runner->arena, &inquiry, 1, sizeof inquiry);
  if (wh_run_plan_has_reference(plan)) return judge_by_chosen_reference(runner, inquiry, err);
  if (!evaluation->has_answers) {
    *judgement = (wh_judgement_t){wh_evaluation_finding(runner->arena, evaluation)};
    return WH_OK;
  }
  WH_TRY(wh_run_plan_has_tolerance(plan) && inquiry.right.count
             ? wh_judge_by_answers(&runner->judge, inquiry, inquiry.right, judgement, err)
             : wh_judge_by_reference(&runner->judge, inquiry, judgement, err));
  // What a check expects of an argument says nothing about one that was made up.
  if (!runner->checks.module || runner->record->input_kind) return WH_OK;
  return wh_checks_judge(runner->arena, &inquiry, judgement, err);
}

static bool has_integer_input(wh_entry_calls_t calls) {
  for (size_t c = 0; c < calls.count; c++) {
    for (size_t i = 0; i < calls.items[c].inputs.count; i++) {
      if (calls.items[c].inputs.items[i].element->kind == WH_INTEGER) return true;
    }
  }
  return false;
}

static bool has_defined_element(const wh_evaluation_t *evaluation) {
  for (size_t r = 0; evaluation->has_answers && r < evaluation->answers.count; r++) {
    const wh_result_t *answer = &evaluation->answers.items[r];
    for (int64_t i = 0, count = wh_array_count_numbers(&answer->array); i < count; i++) {
      if (wh_result_allowance(answer, i) >= 0) return true;
    }
  }
  return false;
}

// `finding` is how the run itself ended.
static wh_status_t judge_run(runner_t *runner, const wh_device_runner_t *device_runner,
                             const wh_draw_t *drawn, const wh_execution_t *execution,
                             wh_finding_t finding, wh_error_t *err) {
  wh_run_record_t *record = runner->record;
  record->judgement =
      (wh_judgement_t){finding, .is_cut_short = finding.class == WH_CLASS_INCONCLUSIVE};
  record->is_reversed = device_runner->runtime.emulation.is_reversed;
  if (finding.class != WH_CLASS_PASS) {
    runner->verdict->log = execution->log;
    return WH_OK;
  }
  WH_TRY(judge_results(runner, device_runner, drawn, execution->results, err));
  if (wh_device_kind(device_runner->runtime.device) == WH_DEVICE_EMULATED)
    wh_judgement_add_symptoms(runner->arena, execution, &record->judgement);
  return WH_OK;
}

// The other order of waves shows what a race does, and a race in global memory shows no other way.
// Orders seldom matter, so one set of inputs is enough unless there is a hazard.
static wh_status_t try_reversed(runner_t *runner, const wh_draw_t *drawn,
                                const wh_execution_t *forward, wh_error_t *err) {
  wh_run_record_t first = *runner->record;
  wh_set_standing_t standing = wh_judgement_standing(&first.judgement);
  if (wh_device_kind(runner->device_runner.runtime.device) != WH_DEVICE_EMULATED ||
      standing == WH_SET_ENDS_IT || (runner->has_reversed && !forward->report.kind))
    return WH_OK;
  runner->has_reversed = true;
  wh_device_runner_t device_runner = runner->device_runner;
  device_runner.runtime.emulation.is_reversed = true;
  wh_execution_t execution;
  wh_finding_t finding;
  WH_TRY(wh_device_runner_run(runner->arena, &device_runner, runner->compiled, runner->module,
                              drawn->calls, &execution, &finding, err));
  if (finding.class == WH_CLASS_PASS && wh_executions_agree(runner->arena, forward, &execution))
    return WH_OK;
  WH_TRY(judge_run(runner, &device_runner, drawn, &execution, finding, err));
  if (wh_judgement_standing(&runner->record->judgement) <= standing) *runner->record = first;
  return WH_OK;
}

static wh_status_t run_draw(runner_t *runner, const wh_draw_t *drawn, wh_error_t *err) {
  wh_arena_t *arena = runner->arena;
  wh_run_record_t *record = runner->record;
  wh_event_step("running on %s", runner->device_runner.runtime.device);
  wh_execution_t execution;
  wh_finding_t finding;
  WH_TRY(wh_device_runner_run(arena, &runner->device_runner, runner->compiled, runner->module,
                              drawn->calls, &execution, &finding, err));
  runner->verdict->has_run |= finding.class != WH_CLASS_NO_DEVICE;
  WH_TRY(judge_run(runner, &runner->device_runner, drawn, &execution, finding, err));
  if (finding.class == WH_CLASS_PASS) WH_TRY(try_reversed(runner, drawn, &execution, err));
  wh_class_t class = record->judgement.finding.class;
  if (finding.class == WH_CLASS_PASS && class != WH_CLASS_RUNTIME_ERROR) return WH_OK;
  const wh_evaluation_t *gap = drawn->evaluation.outcome == WH_IS_UNSUPPORTED
                                   ? &drawn->evaluation
                                   : wh_gaps_first_open(&runner->reference);
  if (!gap) record->judgement.right = drawn->evaluation.answers;
  if (wh_class_is_failure(class) && gap && record->input_kind && has_integer_input(drawn->calls)) {
    conclude(runner, WH_CLASS_INCONCLUSIVE,
             wh_string_format(arena,
                              "%s; but whittle cannot tell whether its inputs were valid, since %s",
                              record->judgement.finding.message, gap->message));
  }
  return WH_OK;
}

// The defined elements beside an undefined one can be wrong. But such a run may crash, and no pass
// of it counts.
static wh_status_t judge_draw(runner_t *runner, const wh_draw_t *drawn, wh_error_t *err) {
  wh_run_record_t *record = runner->record;
  wh_judgement_t *judgement = &record->judgement;
  record->calls = drawn->calls;
  *judgement = (wh_judgement_t){0};
  wh_eval_outcome_t outcome = drawn->evaluation.outcome;
  bool is_valid = outcome != WH_IS_UNDEFINED && outcome != WH_IS_REJECTED;
  if (is_valid || has_defined_element(&drawn->evaluation)) WH_TRY(run_draw(runner, drawn, err));
  if (judgement->calls.count) {
    record->calls = judgement->calls;
    record->input_kind = wh_input_kind_name(WH_INPUTS_SPARSE);
  }
  if (is_valid || (judgement->finding.class == WH_CLASS_MISMATCH && judgement->is_proven))
    return WH_OK;
  *judgement = (wh_judgement_t){wh_evaluation_finding(runner->arena, &drawn->evaluation)};
  if (record->input_kind)
    judgement->finding.message = wh_string_format(
        runner->arena, "%s; no inputs that whittle drew avoid that, but --input may",
        judgement->finding.message);
  return WH_OK;
}

static wh_status_t judge_input_set(runner_t *runner, wh_entry_calls_t given, size_t set,
                                   wh_error_t *err) {
  wh_draw_t drawn;
  wh_event_step("evaluating the reference");
  WH_TRY(wh_inputs_draw(runner->arena, runner->module, &runner->reference, given, set,
                        wh_exercise_seed(&runner->subject->run->exercise), &drawn, err));
  runner->record->input_kind =
      wh_calls_lack_inputs(given) ? wh_input_kind_name(wh_input_kind_of_set(set)) : NULL;
  if (drawn.unnarrowed) WH_TRY(judge_draw(runner, drawn.unnarrowed, err));
  if (drawn.unnarrowed && runner->record->judgement.finding.class == WH_CLASS_MISMATCH)
    return WH_OK;
  return judge_draw(runner, &drawn, err);
}

static wh_entry_calls_t without_inputs(wh_arena_t *arena, wh_entry_calls_t calls) {
  wh_entry_calls_t bare = {0};
  for (size_t i = 0; i < calls.count; i++)
    WH_PUSH(arena, bare, (wh_entry_call_t){calls.items[i].entry});
  return bare;
}

// NaN and infinities convict only an op whose specification says what they give.
static wh_set_standing_t standing_of(const runner_t *runner, size_t set) {
  const wh_judgement_t *judgement = &runner->record->judgement;
  if (wh_input_kind_of_set(set) != WH_INPUTS_NON_FINITE ||
      wh_finding_blames_machine(&judgement->finding))
    return wh_judgement_standing(judgement);
  const wh_culprit_t *culprit = &judgement->finding.culprit;
  bool is_specified = judgement->needs_non_finite && culprit->kind &&
                      wh_op_defines_nan(runner->module, runner->module->ops.items[culprit->index]);
  return judgement->finding.class == WH_CLASS_MISMATCH && is_specified ? WH_SET_ENDS_IT
                                                                       : WH_SET_SAYS_NOTHING;
}

// A search's first set is its own inputs.
static wh_indices_t sets_of_search(wh_arena_t *arena, const wh_quick_run_t *quick) {
  wh_indices_t sets = {0};
  for (size_t i = 0; i <= quick->more_input_sets; i++) WH_PUSH(arena, sets, i ? i - 1 : 0);
  return sets;
}

// Keeps the record of the first set that has the most to say.
static wh_status_t judge_input_sets(runner_t *runner, wh_entry_calls_t given,
                                    const wh_quick_run_t *quick, wh_error_t *err) {
  wh_arena_t *arena = runner->arena;
  wh_indices_t sets =
      quick ? sets_of_search(arena, quick) : wh_input_sets_for(arena, runner->module, given);
  wh_run_record_t kept = {0};
  wh_strings_t sizes = {0};
  wh_set_standing_t most = WH_SET_SAYS_NOTHING;
  size_t judged = 0;
  for (size_t i = 0; i < sets.count && most != WH_SET_ENDS_IT; i++) {
    // Each further set would only find that fault again, at the cost of its compiles.
    if (most == WH_SET_FAILS_MILDLY && i >= WH_INPUT_KIND_COUNT) break;
    WH_TRY(judge_input_set(runner, quick && i ? without_inputs(arena, given) : given, sets.items[i],
                           err));
    wh_set_standing_t standing = standing_of(runner, sets.items[i]);
    if (i == 0 || standing > most) kept = *runner->record;
    most = WH_MAX(most, standing);
    wh_class_t class = runner->record->judgement.finding.class;
    if (class == WH_CLASS_UNDEFINED || class == WH_CLASS_REJECTED) continue;
    judged++;
    wh_sizes_record(arena, given, runner->record->calls, &sizes);
  }
  *runner->record = kept;
  runner->record->input_sets = judged;
  if (most == WH_SET_PASSES) runner->record->sizes = sizes;
  wh_sizes_record(arena, given, kept.calls, &runner->record->sizes);
  return WH_OK;
}

// IREE is never its own witness, and what was not judged has not passed.
static void withhold_for_gaps(const runner_t *runner) {
  wh_arena_t *arena = runner->arena;
  wh_judgement_t *judgement = &runner->record->judgement;
  const wh_evaluation_t *open = wh_gaps_first_open(&runner->reference);
  const wh_evaluation_t *lowered = wh_gaps_first_lowered(&runner->reference);
  runner->record->lowered_because = lowered ? lowered->message : NULL;
  bool is_unjudged = judgement->finding.class == WH_CLASS_PASS || judgement->is_blunt;
  if (!is_unjudged || wh_run_plan_has_reference(runner->subject->run)) return;
  if (open) {
    judgement->finding = wh_evaluation_finding(arena, open);
  } else if (lowered) {
    judgement->finding = wh_evaluation_finding(arena, lowered);
    wh_culprit_t culprit = judgement->finding.culprit;
    judgement->finding = wh_finding_make(
        arena, WH_CLASS_INCONCLUSIVE, culprit.kind,
        wh_string_format(arena,
                         "nothing is seen to be wrong, but for %s whittle has only IREE's own "
                         "lowering to go by; --expected or --against gives another reference",
                         culprit.kind));
    judgement->finding.culprit = culprit;
  } else if (runner->checks.hidden) {
    judgement->finding = wh_finding_make(
        arena, WH_CLASS_INCONCLUSIVE, NULL,
        wh_string_format(
            arena,
            "the check on line %u is not in the function's outermost block, so whittle "
            "cannot see what it tests",
            runner->checks.hidden->line));
  }
}

// Goes on with a build that returns what the module's checks test, if it has any.
static wh_status_t expose_checks(runner_t *runner, wh_entry_calls_t *calls, wh_error_t *err) {
  if (wh_run_plan_has_reference(runner->subject->run)) return WH_OK;
  runner->checks = wh_checks_expose(runner->arena, runner->module, *calls);
  wh_module_t *module = runner->checks.module;
  if (!module) return WH_OK;
  runner->module = runner->reference.module = module;
  WH_TRY(wh_entry_calls_move(runner->arena, *calls, module, calls, err));
  return wh_device_runner_compile_variant(runner->arena, &runner->device_runner,
                                          wh_module_clone(runner->arena, module), &runner->compiled,
                                          err);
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
  const char *problem = wh_device_runner_open(
      arena, rival, runner->device_runner.runtime.parameters, &runner->rival_runner);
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
  bool may_lower = !runner->subject->run->is_strict && wh_subject_is_compile(runner->subject);
  wh_gaps_allow(arena, (wh_gap_policy_t){may_lower ? runner->subject : NULL, true},
                &runner->reference);
  const char *no_device = wh_device_runner_open(
      arena, runner->subject, record->weights->parameters.sources, &runner->device_runner);
  runner->verdict->device = runner->device_runner.runtime.device;
  if (!no_device) WH_TRY(expose_checks(runner, &given, err));
  const char *obstacle =
      wh_subject_is_compile(runner->subject) ? wh_runtime_obstacle(arena, given) : NULL;
  if (!runner->compiled) obstacle = "it compiles, but not once it returns what its checks test";
  if (no_device || obstacle) {
    conclude(runner, no_device ? WH_CLASS_NO_DEVICE : WH_CLASS_UNSUPPORTED,
             no_device ? no_device : obstacle);
    return WH_OK;
  }
  if (!runner->checks.module)
    runner->judge.reviewer.build = wh_head_start_build(runner->head_start);
  bool is_ready = true;
  if (runner->subject->run->rival) WH_TRY(open_rival(runner, &is_ready, err));
  if (is_ready) WH_TRY(judge_input_sets(runner, given, quick, err));
  withhold_for_gaps(runner);
  return WH_OK;
}

static wh_status_t run_and_conclude(wh_arena_t *arena, const wh_subject_t *subject,
                                    const wh_head_start_t *head_start, const wh_quick_run_t *quick,
                                    wh_verdict_t *verdict, wh_error_t *err) {
  wh_thoroughness_t thoroughness = !quick                   ? WH_JUDGE_FULLY
                                   : quick->more_input_sets ? WH_JUDGE_QUICKLY
                                                            : WH_JUDGE_QUICKLY_AS_GIVEN;
  runner_t runner = {arena,
                     subject,
                     verdict->module,
                     wh_judge_make(arena, thoroughness),
                     verdict,
                     WH_NEW(arena, wh_run_record_t, 1),
                     .compiled = verdict->output,
                     .head_start = head_start};
  wh_status_t status = run(&runner, quick, err);
  if (status == WH_LIMIT)
    conclude(&runner, WH_CLASS_INCONCLUSIVE,
             wh_string_format(arena, "it compiles, but %s", err->message));
  if (status != WH_LIMIT) WH_TRY(status);
  const wh_judgement_t *judgement = &runner.record->judgement;
  wh_verdict_conclude(arena, verdict, judgement->finding);
  verdict->stage = judgement->stage.name;
  verdict->phase = judgement->stage.phase;
  if (verdict->has_run) verdict->reference = kind_of_reference(&runner);
  verdict->record = runner.record;
  return WH_OK;
}

wh_status_t wh_verdict_run(wh_arena_t *arena, const wh_subject_t *subject,
                           const wh_head_start_t *head_start, wh_verdict_t *verdict,
                           wh_error_t *err) {
  return run_and_conclude(arena, subject, head_start, NULL, verdict, err);
}

wh_status_t wh_verdict_run_quickly(wh_arena_t *arena, const wh_subject_t *subject,
                                   const wh_quick_run_t *quick, wh_verdict_t *verdict,
                                   wh_error_t *err) {
  verdict->is_unblamed = true;
  return run_and_conclude(arena, subject, NULL, quick, verdict, err);
}
