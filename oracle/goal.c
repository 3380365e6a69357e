// oracle/goal.c: holds a verdict against a goal.
#include "oracle/goal.h"

#include <string.h>

#include "base/file.h"
#include "runners/compile/stack.h"

// The pass that a slow compile is in at the limit depends on the machine's load, and so may
// the op that loses the most time.
wh_goal_t wh_goal_of(const wh_finding_t *failure) {
  return (wh_goal_t){failure->class == WH_CLASS_TIMEOUT ? WH_GOAL_SLOW
                     : failure->class == WH_CLASS_SLOW  ? WH_GOAL_SLOWDOWN
                                                        : WH_GOAL_SIGNATURE,
                     failure->signature};
}

void wh_goal_pin(wh_goal_t *goal, const wh_finding_t *failure, const wh_module_t *module) {
  if (goal->kind != WH_GOAL_SIGNATURE) return;
  goal->text = failure->signature;
  goal->failure = failure;
  goal->module = module;
}

static bool has_constant_operand(const wh_op_t *op) {
  for (size_t i = 0; i < op->operands.count; i++) {
    const wh_op_t *producer = op->operands.items[i]->producer;
    if (producer && wh_op_is(producer, WH_CONSTANT)) return true;
  }
  return false;
}

// A compiler gives sums of products pipelines of their own, which have bugs of their own.
static bool sums_products(const wh_module_t *module, const wh_op_t *op) {
  const char *loops = wh_op_attr(op, "iterator_types");
  const wh_op_t *product = wh_op_find_nested(module, op, "^(arith|complex)\\.mul[fi]?$");
  return loops && strstr(loops, "reduction") && product && !has_constant_operand(product) &&
         wh_op_find_nested(module, op, "^(arith|complex)\\.add[fi]?$");
}

static bool has_culprit(const wh_goal_t *goal, const wh_module_t *module) {
  wh_culprit_t culprit = goal->failure->culprit;
  if (!culprit.kind) return true;
  bool must_sum_products = culprit.index < goal->module->ops.count &&
                           sums_products(goal->module, goal->module->ops.items[culprit.index]);
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    if (wh_string_equal(wh_op_kind(op), culprit.kind) &&
        (!must_sum_products || sums_products(module, op)))
      return true;
  }
  return false;
}

// Where nothing is blamed, a mismatch or a slowdown counts while the op that was blamed is still
// there.
static bool is_pinned_failure(const wh_goal_t *goal, const wh_verdict_t *verdict,
                              const wh_finding_t *finding) {
  const wh_finding_t *failure = goal->failure;
  if (finding->class != failure->class) return false;
  if (finding->class == WH_CLASS_SLOW) return has_culprit(goal, verdict->module);
  if (finding->class == WH_CLASS_MISMATCH) {
    if (!wh_string_equal(finding->symptom, failure->symptom)) return false;
    if (verdict->is_unblamed) return has_culprit(goal, verdict->module);
  }
  return wh_string_equal(finding->signature, failure->signature) ||
         (goal->takes_stray_crash && wh_string_equal(finding->pass, failure->pass));
}

// The messages of timeouts, mismatches and slowdowns say nothing of their causes.
static bool is_alike(wh_arena_t *arena, const wh_finding_t *a, const wh_finding_t *b) {
  if (a->class == WH_CLASS_TIMEOUT || a->class == WH_CLASS_MISMATCH || a->class == WH_CLASS_SLOW)
    return a->class == b->class;
  return wh_string_equal(a->signature, b->signature) ||
         wh_string_equal(wh_message_mask(arena, a->message), wh_message_mask(arena, b->message));
}

static bool is_wanted(wh_arena_t *arena, const wh_goal_t *goal, const wh_verdict_t *verdict,
                      const wh_finding_t *finding) {
  if (!wh_class_is_failure(finding->class)) return false;
  switch (goal->kind) {
    case WH_GOAL_SIGNATURE:
      return goal->failure ? is_pinned_failure(goal, verdict, finding)
                           : !goal->text || wh_finding_has_signature(finding, goal->text);
    case WH_GOAL_ANY_FAILURE: return true;
    case WH_GOAL_ALIKE: return is_alike(arena, finding, goal->failure);
    case WH_GOAL_MATCH: return wh_regex_find(goal->regex, wh_text_of(finding->message), NULL);
    case WH_GOAL_SLOW: return finding->class == WH_CLASS_TIMEOUT;
    case WH_GOAL_SLOWDOWN: return finding->class == WH_CLASS_SLOW;
  }
  return false;
}

// The user has seen names on the stack, where whittle's runs print addresses.
static bool is_printed(wh_arena_t *arena, const wh_regex_t *regex, const wh_verdict_t *verdict) {
  if (!verdict->plain_program || wh_verdict_class(verdict) == WH_CLASS_REJECTED) return false;
  if (wh_regex_find(regex, verdict->log, NULL)) return true;
  wh_strings_t frames = wh_stack_read(arena, verdict->plain_program, verdict->log);
  if (frames.count && wh_regex_find(regex, wh_text_of(wh_strings_join(arena, frames, "\n")), NULL))
    return true;
  wh_text_t written;
  wh_error_t ignored;
  return verdict->plain_program->kind == WH_OPT_TOOL &&
         wh_file_read(arena, verdict->output, &written, &ignored) == WH_OK &&
         wh_regex_find(regex, written, NULL);
}

static const wh_finding_t *find_wanted(wh_arena_t *arena, const wh_goal_t *goal,
                                       const wh_verdict_t *verdict) {
  wh_findings_t findings = verdict->findings;
  const wh_finding_t *named = wh_findings_find(findings, goal->text);
  if (named && is_wanted(arena, goal, verdict, named)) return named;
  for (size_t i = 0; i < findings.count; i++) {
    if (is_wanted(arena, goal, verdict, &findings.items[i])) return &findings.items[i];
  }
  return goal->kind == WH_GOAL_MATCH && is_printed(arena, goal->regex, verdict) ? findings.items
                                                                                : NULL;
}

wh_outcome_t wh_goal_judge(const wh_goal_t *goal, const wh_verdict_t *verdict,
                           const wh_finding_t **out_finding) {
  if (out_finding) *out_finding = verdict->findings.items;
  if (!verdict->findings.count) return WH_UNKNOWN;
  wh_arena_t *arena = wh_arena_create();
  const wh_finding_t *wanted = find_wanted(arena, goal, verdict);
  wh_arena_destroy(arena);
  if (!wanted) return wh_verdict_class(verdict) == WH_CLASS_PASS ? WH_PASSES : WH_OTHER;
  if (out_finding) *out_finding = wanted;
  return WH_SAME;
}

const char *wh_outcome_name(wh_outcome_t outcome) {
  static const char *const names[] = {
      [WH_SAME] = "same", [WH_PASSES] = "pass", [WH_OTHER] = "other"};
  return names[outcome];
}

void wh_key_add_goal(wh_key_t *key, const wh_goal_t *goal) {
  wh_key_add_number(key, goal->kind);
  wh_key_add_string(key, goal->text);
}
