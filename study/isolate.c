// study/isolate.c: cuts a module down to the ops that fail, and finds their like in the whole.
#include "study/isolate.h"

#include "base/clock.h"
#include "base/event.h"
#include "base/janitor.h"
#include "ir/edit/cut.h"
#include "ir/likeness.h"
#include "oracle/probe.h"

static void add_like(wh_arena_t *arena, const wh_module_t *module, const wh_op_t *model,
                     wh_ops_t *ops) {
  wh_key_t likeness = wh_op_likeness(module, model);
  WH_PUSH(arena, *ops, module->ops.items[model->index]);
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    if (op != model && op->name == model->name &&
        wh_key_equal(wh_op_likeness(module, op), likeness))
      WH_PUSH(arena, *ops, op);
  }
}

static const wh_op_t *culprit_of(const wh_module_t *module, const wh_finding_t *failure) {
  wh_culprit_t culprit = failure->culprit;
  return culprit.kind && culprit.index < module->ops.count ? module->ops.items[culprit.index]
                                                           : NULL;
}

wh_ops_t wh_culprit_and_its_like(wh_arena_t *arena, const wh_module_t *module,
                                 const wh_finding_t *failure) {
  wh_ops_t ops = {0};
  if (culprit_of(module, failure)) add_like(arena, module, culprit_of(module, failure), &ops);
  return ops;
}

// Each op of a cut is needed for the failure, so cutting any out ends it. The culprit's kind says
// most, and else the last op, which the others lead to.
static const wh_op_t *choose_anchor(const wh_module_t *cut, const char *kind) {
  const wh_op_t *last = NULL;
  for (size_t i = cut->ops.count; i-- > 0;) {
    const wh_op_t *op = cut->ops.items[i];
    if (!wh_op_can_be_cut(op)) continue;
    if (wh_string_equal(wh_op_kind(op), kind)) return op;
    if (!last && op->results.count && !wh_op_is(op, WH_CAST)) last = op;
  }
  return last;
}

static bool contains(wh_ops_t ops, const wh_op_t *op) {
  for (size_t i = 0; i < ops.count; i++) {
    if (ops.items[i] == op) return true;
  }
  return false;
}

static wh_status_t fails_alone(wh_arena_t *arena, const wh_task_t *task, wh_op_t *op,
                               const wh_finding_t *failure, bool *out_fails, wh_error_t *err) {
  wh_shortcut_t shortcut = {wh_module_clone(arena, task->verdict->module),
                            {task->verdict->phase, .wants_dump = failure->needs_dump}};
  wh_module_cut_to(shortcut.module, (wh_ops_t){&op, 1});
  wh_printed_t printed = wh_module_print(arena, shortcut.module);
  wh_subject_t subject = task->subject;
  subject.text = (wh_text_t){0};
  subject.may_embed = true;
  subject.generates_weights = false;
  WH_TRY(wh_scratch_file(arena, "op.mlir", wh_text_of(""), &subject.path, err));
  WH_TRY(wh_file_write_pieces(subject.path, wh_printed_pieces(arena, &printed), err));
  wh_verdict_t verdict;
  WH_TRY(wh_probe(arena, &subject, &shortcut, &verdict, err));
  *out_fails = wh_goal_judge(&task->goal, &verdict, NULL) == WH_SAME;
  return WH_OK;
}

// One op fails to compile by itself. So each distinct op of its kind is tried alone, which costs
// far less than the whole compile that would find it later.
static wh_status_t add_siblings(wh_arena_t *arena, const wh_task_t *task,
                                const wh_finding_t *failure, wh_ops_t *ops, wh_error_t *err) {
  const wh_module_t *module = task->verdict->module;
  wh_ops_t siblings = {0};
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    if (wh_string_equal(wh_op_kind(op), wh_op_kind(ops->items[0])) && wh_op_can_be_cut(op) &&
        wh_op_enclosing(op, WH_FUNCTION) && !contains(*ops, op))
      WH_PUSH(arena, siblings, op);
  }
  siblings = wh_ops_distinct(arena, module, siblings);
  for (size_t i = 0; i < siblings.count && wh_clock_now() < task->deadline; i++) {
    wh_event_step("trying %s alone, %zu of %zu", wh_op_kind(ops->items[0]), i + 1, siblings.count);
    wh_arena_t *own = wh_arena_create();
    bool fails = false;
    wh_status_t status = fails_alone(own, task, siblings.items[i], failure, &fails, err);
    wh_arena_destroy(own);
    WH_TRY(status);
    if (fails) add_like(arena, module, siblings.items[i], ops);
  }
  return WH_OK;
}

static void put_first(wh_ops_t ops, const wh_op_t *op) {
  for (size_t i = 0; i < ops.count; i++) {
    if (ops.items[i] != op) continue;
    wh_op_t *first = ops.items[0];
    ops.items[0] = ops.items[i];
    ops.items[i] = first;
  }
}

wh_status_t wh_isolate(wh_arena_t *arena, const wh_subject_t *subject, const wh_verdict_t *verdict,
                       const wh_finding_t *failure, size_t jobs, double seconds,
                       wh_isolation_t *out_isolation, wh_error_t *err) {
  const wh_module_t *module = verdict->module;
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(arena, &folder, err));
  wh_task_t task = wh_task_make(subject, wh_path_join(arena, folder, "cut.mlir"), jobs, seconds);
  if (!wh_class_needs_run(failure->class)) task.subject.run = NULL;
  task.goal = wh_goal_of(failure);
  task.verdict = verdict;
  task.stops_at_cut = task.skips_others = true;
  wh_reduction_t *reduction = WH_NEW(arena, wh_reduction_t, 1);
  WH_TRY(wh_reduce(arena, &task, reduction, err));
  if (reduction->ending == WH_ENDED_INTERRUPTED)
    return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  *out_isolation = (wh_isolation_t){wh_culprit_and_its_like(arena, module, failure),
                                    wh_reduction_has_result(reduction) ? task.output : NULL,
                                    .is_at_culprit = true};
  const wh_op_t *culprit = culprit_of(module, failure);
  if (reduction->ending != WH_ENDED_DONE || (culprit && wh_op_is(culprit, WH_CONSTANT)))
    return WH_OK;

  const wh_module_t *cut = reduction->result->module;
  const wh_op_t *anchor = choose_anchor(cut, failure->culprit.kind);
  wh_ops_t ops = anchor ? wh_ops_matching(arena, module, cut, anchor) : (wh_ops_t){0};
  if (!ops.count) return WH_OK;
  put_first(ops, culprit);
  out_isolation->ops = ops;
  out_isolation->is_at_culprit = wh_string_equal(wh_op_kind(anchor), failure->culprit.kind);
  if (wh_module_count_compute_ops(cut) > anchor->end - anchor->index ||
      !wh_class_is_compilers_own(failure->class))
    return WH_OK;
  return add_siblings(arena, &task, failure, &out_isolation->ops, err);
}
