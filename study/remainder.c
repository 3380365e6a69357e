// study/remainder.c: cuts ops out of a module, and puts stand-ins in the place of their results.
#include "study/remainder.h"

#include "cases/data.h"
#include "ir/constant.h"
#include "ir/edit/cut.h"
#include "oracle/compare/recording.h"
#include "oracle/inputs/draw.h"
#include "oracle/run/device_runner.h"
#include "oracle/run/reference.h"
#include "oracle/run/run_verdict.h"

// An op whose result is a list, say, can go only with its users, and perhaps with theirs.
enum { MOST_WIDENINGS = 8 };

size_t wh_remainder_original(const wh_remainder_t *remainder, size_t index) {
  if (!remainder->originals.count) return index;
  return index < remainder->originals.count ? remainder->originals.items[index] : SIZE_MAX;
}

// The evaluator's values of a module.
typedef struct {
  wh_reference_t reference;
  wh_recording_t recording;  // It has no arrays if there were no inputs to evaluate on.
  uint64_t seed;
} values_t;

// On the inputs of the verdict's run if there was one, and else on those that a run would start
// with.
static wh_status_t evaluate(wh_arena_t *arena, const wh_subject_t *subject,
                            const wh_verdict_t *verdict, values_t *out_values, wh_error_t *err) {
  const wh_module_t *module = verdict->module;
  const wh_exercise_t *exercise = subject->run ? &subject->run->exercise : &(wh_exercise_t){0};
  wh_weights_t *weights =
      verdict->record ? verdict->record->weights : WH_NEW(arena, wh_weights_t, 1);
  *out_values =
      (values_t){wh_reference_of(subject, module, weights), .seed = wh_exercise_seed(exercise)};
  wh_draw_t drawn = {verdict->record ? verdict->record->calls : (wh_entry_calls_t){0}};
  if (!verdict->record) {
    WH_TRY(wh_exercise_calls(arena, exercise, module, false, &drawn.calls, err));
    WH_TRY(wh_weights_open(arena, exercise->parameters, weights, err));
    WH_TRY(wh_parameters_draw(arena, module, out_values->seed, subject->limits.bytes, weights,
                              &(size_t){0}, err));
  }
  WH_TRY(wh_entry_calls_move(arena, drawn.calls, module, &drawn.calls, err));
  if (wh_calls_lack_inputs(drawn.calls))
    WH_TRY(wh_inputs_draw(arena, module, &out_values->reference, drawn.calls, 0, out_values->seed,
                          &drawn, err));
  return wh_record(arena, module, out_values->reference.settings, drawn.calls,
                   &out_values->recording, err);
}

// By op: whether it follows from constants alone.
static const bool *find_foldable(wh_arena_t *arena, const wh_module_t *module) {
  bool *is_foldable = WH_NEW(arena, bool, module->ops.count);
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    is_foldable[i] = wh_op_is(op, WH_CONSTANT) || (op->operands.count && !op->regions.count);
    for (size_t j = 0; j < op->operands.count; j++) {
      const wh_op_t *producer = op->operands.items[j]->producer;
      is_foldable[i] &= producer && is_foldable[producer->index];
    }
  }
  return is_foldable;
}

// Front ends need shapes and axes to be constant. As arguments, they would make sound ops fail.
static wh_values_t find_shapes(wh_arena_t *arena, const wh_module_t *module, wh_ops_t ops) {
  const bool *is_foldable = find_foldable(arena, module);
  wh_values_t shapes = {0};
  for (size_t i = 0; i < ops.count; i++) {
    const wh_op_t *op = ops.items[i];
    if (!is_foldable[op->index] || wh_op_is(op, WH_CONSTANT)) continue;
    for (size_t r = 0; r < op->results.count; r++) {
      wh_port_t port = wh_port_of_type(module, op->results.items[r]->type);
      int64_t count = port.has_shape ? wh_shape_count(port.shape) : -1;
      if (port.element && port.element->kind == WH_INTEGER && count >= 0 &&
          count <= WH_MOST_SMALL_ELEMENTS)
        WH_PUSH(arena, shapes, op->results.items[r]);
    }
  }
  return shapes;
}

static void fold_shapes(wh_module_t *clone, wh_values_t shapes, const wh_recording_t *recording) {
  for (size_t i = 0; recording->arrays && i < shapes.count; i++) {
    wh_value_t *value = clone->values.items[shapes.items[i]->index];
    const wh_array_t *array = &recording->arrays[value->index];
    if (array->element)
      value->replacement = wh_constant_make_tensor(clone, array, value->type, value->producer);
  }
  wh_module_commit(clone);
}

static bool is_in(const wh_module_t *module, const wh_op_t *op) {
  return op->index < module->ops.count && module->ops.items[op->index] == op;
}

// `ops` are the clone's own. Sets `bystander` to the kind of any other op that had to go.
static bool cut_out(wh_module_t *clone, wh_ops_t ops, const char **bystander) {
  for (size_t round = 0; round < MOST_WIDENINGS; round++) {
    for (size_t i = 0; i < ops.count; i++) ops.items[i]->is_erased = true;
    wh_module_cut(clone);
    wh_ops_t wider = {0};
    for (size_t i = 0; i < ops.count; i++) {
      wh_op_t *op = ops.items[i];
      if (!is_in(clone, op)) continue;
      WH_PUSH(clone->arena, wider, op);
      for (size_t r = 0; r < op->results.count; r++) {
        wh_ops_t users = op->results.items[r]->users;
        for (size_t u = 0; u < users.count; u++) {
          if (wh_op_is(users.items[u], WH_TERMINATOR) || wider.count >= clone->ops.count) continue;
          WH_PUSH(clone->arena, wider, users.items[u]);
          if (wh_op_can_be_cut(users.items[u])) *bystander = wh_op_kind(users.items[u]);
        }
      }
    }
    if (!wider.count) return true;
    ops = wider;
  }
  return false;
}

wh_status_t wh_subject_take_variant(wh_arena_t *arena, wh_module_t *variant, wh_entry_calls_t calls,
                                    wh_subject_t *subject, bool *out_is_taken, wh_error_t *err) {
  const wh_subject_t *printed = NULL;
  WH_TRY(wh_subject_of_variant(arena, subject, variant, &printed, err));
  *out_is_taken = printed != NULL;
  if (!printed) return WH_OK;
  wh_case_t *source = wh_arena_copy(arena, subject->source, 1, sizeof *source);
  source->path = printed->path;
  source->located = (wh_text_t){0};
  WH_TRY(wh_file_read(arena, source->path, &source->text, err));
  source->body = source->text;
  wh_subject_take_text(subject, source);
  if (!subject->run) return WH_OK;
  wh_run_plan_t *plan = wh_arena_copy(arena, subject->run, 1, sizeof *plan);
  subject->run = plan;
  // The user's inputs and answers are for the untouched file.
  plan->exercise.inputs.count = plan->exercise.expected.count = 0;
  wh_data_writer_t writer = {arena, source->path, .is_absolute = true};
  return calls.count ? wh_calls_spell(&writer, calls, &plan->exercise, err) : WH_OK;
}

static wh_status_t feed(wh_arena_t *arena, values_t values, const wh_module_t *clone,
                        wh_lineage_t lineage, wh_entry_calls_t *out_calls, wh_error_t *err) {
  wh_draw_t drawn = {wh_recording_feed(arena, &values.recording, clone, lineage)};
  values.reference.module = clone;
  if (wh_calls_lack_inputs(drawn.calls))
    WH_TRY(
        wh_inputs_draw(arena, clone, &values.reference, drawn.calls, 0, values.seed, &drawn, err));
  *out_calls = drawn.calls;
  return WH_OK;
}

// Without values, the next probe draws its own, or says why it cannot.
static wh_status_t unless_unfit(wh_status_t status) {
  return status == WH_INVALID || status == WH_LIMIT ? WH_OK : status;
}

static wh_indices_t trace_originals(wh_arena_t *arena, const wh_remainder_t *remainder,
                                    const wh_module_t *clone, wh_lineage_t lineage) {
  wh_indices_t originals = {WH_NEW(arena, size_t, clone->ops.count), clone->ops.count};
  for (size_t i = 0; i < originals.count; i++) originals.items[i] = SIZE_MAX;
  for (size_t i = 0; i < lineage.ops.count; i++) {
    if (is_in(clone, lineage.ops.items[i]))
      originals.items[lineage.ops.items[i]->index] = wh_remainder_original(remainder, i);
  }
  return originals;
}

wh_status_t wh_remainder_cut(wh_arena_t *arena, const wh_verdict_t *verdict, wh_ops_t ops,
                             wh_remainder_t *remainder, bool *out_is_cut, wh_error_t *err) {
  wh_subject_t *subject = &remainder->subject;
  wh_values_t shapes = find_shapes(arena, verdict->module, ops);
  values_t values = {0};
  if (subject->run || shapes.count)
    WH_TRY(unless_unfit(evaluate(arena, subject, verdict, &values, err)));

  wh_module_t *clone = wh_module_clone(arena, verdict->module);
  wh_lineage_t lineage = wh_lineage_of(clone);
  wh_ops_t own = {0};
  for (size_t i = 0; i < ops.count; i++) WH_PUSH(arena, own, clone->ops.items[ops.items[i]->index]);
  fold_shapes(clone, shapes, &values.recording);
  *out_is_cut = own.count && cut_out(clone, own, &remainder->bystander);
  if (!*out_is_cut) return WH_OK;

  wh_entry_calls_t calls = {0};
  if (subject->run && values.recording.arrays)
    WH_TRY(unless_unfit(feed(arena, values, clone, lineage, &calls, err)));
  remainder->is_fed = calls.count > 0;
  remainder->originals = trace_originals(arena, remainder, clone, lineage);
  return wh_subject_take_variant(arena, clone, calls, subject, out_is_cut, err);
}
