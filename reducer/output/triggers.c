// reducer/output/triggers.c: changes one thing of the result at a time, and tests it.
#include "reducer/output/triggers.h"

#include <inttypes.h>

#include "base/event.h"
#include "ir/edit/cut.h"
#include "ir/type.h"
#include "oracle/shapes/shapes.h"
#include "runners/toolchain/flags.h"

enum { MOST_OF_A_KIND = 8 };

typedef struct {
  wh_candidate_t *candidate;
  wh_trigger_t trigger;
} variant_t;

typedef struct {
  wh_arena_t *arena;
  const wh_candidate_t *best;
  const char *verb;
  WH_LIST(variant_t) variants;
} explainer_t;

static wh_candidate_t *draft(const explainer_t *explainer) {
  wh_candidate_t *candidate = wh_candidate_clone(explainer->best);
  wh_candidate_keep(explainer->arena, candidate);
  return candidate;
}

static void add(explainer_t *explainer, wh_candidate_t *candidate, wh_trigger_kind_t kind,
                const char *change) {
  wh_candidate_seal(candidate);
  const char *sentence = wh_string_format(explainer->arena, "%s %s", explainer->verb, change);
  WH_PUSH(explainer->arena, explainer->variants, (variant_t){candidate, {kind, sentence}});
}

static void vary_dynamic_dimensions(explainer_t *explainer) {
  for (size_t i = 0; i < WH_COUNT_OF(wh_static_sizes); i++) {
    wh_candidate_t *candidate = draft(explainer);
    if (!wh_module_make_static(candidate->module, WH_EVERY_VARIABLE, wh_static_sizes[i])) continue;
    add(explainer, candidate, WH_TRIGGER_MODULE, "with static shapes");
    if (candidate->size[WH_SIZE_DYNAMIC_DIMS] > 0) explainer->variants.count--;
    return;
  }
}

// As MLIR prints it.
static const char *name_value(wh_arena_t *arena, const wh_value_t *value) {
  if (value->producer) return wh_string_format(arena, "%s's result", wh_op_kind(value->producer));
  return wh_string_format(arena, "%%arg%zu",
                          value->index - value->owner->arguments.items[0]->index);
}

static void vary_sizes(explainer_t *explainer) {
  wh_variables_t variables = wh_module_variables(draft(explainer)->module);
  for (size_t i = 0, count = 0; i < variables.count && count < MOST_OF_A_KIND; i++) {
    const wh_variable_t *variable = &variables.items[i];
    if (variable->size <= WH_LEAST_SIZE || !variable->value) continue;
    wh_candidate_t *candidate = draft(explainer);
    if (!wh_module_resize(candidate->module, i, variable->size - 1)) continue;
    count++;
    add(explainer, candidate, WH_TRIGGER_MODULE,
        wh_string_format(explainer->arena,
                         "with dimension %zu of %s at %" PRId64 ", and fails at %" PRId64,
                         variable->axis, name_value(explainer->arena, variable->value),
                         variable->size - 1, variable->size));
  }
}

static void vary_types(explainer_t *explainer) {
  wh_strings_t types = wh_module_unusual_types(draft(explainer)->module);
  for (size_t i = 0; i < types.count; i++) {
    wh_candidate_t *candidate = draft(explainer);
    wh_module_simplify_type(candidate->module, types.items[i]);
    add(explainer, candidate, WH_TRIGGER_MODULE,
        wh_string_format(explainer->arena, "in %s rather than %s", wh_type_simplest(types.items[i]),
                         types.items[i]));
  }
}

static void vary_ops(explainer_t *explainer) {
  wh_indices_t ops = {0};
  const wh_module_t *module = explainer->best->module;
  for (size_t i = 0; i < module->ops.count; i++) {
    if (wh_op_can_be_cut(module->ops.items[i])) WH_PUSH(explainer->arena, ops, i);
  }
  for (size_t i = 0; ops.count > 1 && ops.count <= MOST_OF_A_KIND && i < ops.count; i++) {
    wh_candidate_t *candidate = draft(explainer);
    candidate->module->ops.items[ops.items[i]]->is_erased = true;
    wh_module_cut(candidate->module);
    add(explainer, candidate, WH_TRIGGER_MODULE,
        wh_string_format(explainer->arena, "without op %zu, %s", i + 1,
                         wh_op_kind(module->ops.items[ops.items[i]])));
  }
}

static void vary_flags(explainer_t *explainer) {
  wh_strings_t flags = explainer->best->flags;
  for (size_t i = 0; i < flags.count; i++) {
    if (wh_flag_is_target(flags.items[i])) continue;
    wh_candidate_t *candidate = draft(explainer);
    candidate->flags = wh_strings_without(candidate->arena, flags, i);
    add(explainer, candidate, WH_TRIGGER_FLAG,
        wh_string_format(explainer->arena, "without %s", flags.items[i]));
  }
}

static void vary_target(explainer_t *explainer) {
  wh_candidate_t *candidate = draft(explainer);
  wh_strings_t flags = wh_flags_default(candidate->arena);
  bool differs = false;
  for (size_t i = 0; i < candidate->flags.count; i++) {
    const char *flag = candidate->flags.items[i];
    if (!wh_flag_is_target(flag)) WH_PUSH(candidate->arena, flags, flag);
    differs |= !wh_strings_contain(flags, flag);
  }
  candidate->flags = flags;
  if (differs) add(explainer, candidate, WH_TRIGGER_TARGET, "for a generic llvm-cpu");
}

static wh_candidate_t *lend_variant(void *context, size_t index) {
  const explainer_t *explainer = context;
  return wh_candidate_lend(explainer->variants.items[index].candidate);
}

wh_status_t wh_triggers_find(wh_arena_t *arena, wh_trials_t *trials, const wh_tester_t *tester,
                             wh_triggers_t *out_triggers, wh_error_t *err) {
  bool is_compiler = tester->task->subject.program->kind == WH_IREE_COMPILE;
  explainer_t explainer = {arena, *tester->best,
                           tester->witnesses ? "is right"
                           : is_compiler     ? "compiles"
                                             : "passes"};
  *out_triggers = (wh_triggers_t){0};
  // Where the failure is a message and not an error, or comes and goes, a pass explains nothing.
  if (tester->goal.kind != WH_GOAL_MATCH && tester->mode.chances == 1) {
    if (explainer.best->size[WH_SIZE_DYNAMIC_DIMS] > 0) vary_dynamic_dimensions(&explainer);
    vary_sizes(&explainer);
    vary_types(&explainer);
    vary_ops(&explainer);
    if (is_compiler || explainer.best->flags.count > 1) vary_flags(&explainer);
    if (is_compiler) vary_target(&explainer);
  }

  wh_tester_t compiler = wh_tester_exact(tester, 1);
  compiler.goal = (wh_goal_t){0};
  compiler.wants_pass = true;
  compiler.good.count = 0;
  compiler.mode.is_exact = false;
  compiler.mode.seconds = WH_MIN(tester->mode.seconds, compiler.mode.seconds);
  wh_test_t test = wh_tester_test(&compiler, "explanation");
  wh_candidates_t candidates = {lend_variant, &explainer, explainer.variants.count};
  bool *passes = WH_NEW(arena, bool, candidates.count);
  wh_event_step("compiling %zu variants of the result", candidates.count);
  WH_TRY(wh_trials_run(trials, &test, &candidates, passes, err));
  for (size_t i = 0; i < candidates.count; i++) {
    if (passes[i]) WH_PUSH(arena, *out_triggers, explainer.variants.items[i].trigger);
  }
  for (size_t i = 0; i < tester->good.count; i++) {
    const wh_program_t *good = tester->good.items[i];
    const char *sentence =
        wh_string_format(arena, "%s with %s%s", explainer.verb, good->toolchain ? "IREE " : "",
                         wh_program_origin(good));
    WH_PUSH(arena, *out_triggers, (wh_trigger_t){WH_TRIGGER_TOOLCHAIN, sentence});
  }
  return WH_OK;
}
