// tests/unit/reducer_test.c: properties of the search, on generated modules, with no compiler.
#include <math.h>

#include "base/janitor.h"
#include "ir/edit/function.h"
#include "ir/text/parse.h"
#include "reducer/passes/table.h"
#include "tests/unit/expect.h"
#include "tests/unit/generated.h"

enum { SEEDS = 40, MOST_TESTS = 5000 };

static bool dominates(const wh_value_t *value, const wh_op_t *user) {
  for (; user; user = wh_op_parent(user)) {
    if (user->block == wh_value_block(value))
      return !value->producer || value->producer->index < user->index;
    if (wh_op_parent(user) && wh_op_is(wh_op_parent(user), WH_ISOLATED)) break;
  }
  return false;
}

static const char *types_of(wh_arena_t *arena, wh_values_t values) {
  wh_strings_t types = {0};
  for (size_t i = 0; i < values.count; i++) WH_PUSH(arena, types, values.items[i]->type);
  return wh_strings_join(arena, types, ", ");
}

static bool has_signature(wh_arena_t *arena, const wh_op_t *function, wh_values_t arguments,
                          wh_values_t results) {
  const char *form = results.count == 1 ? "(%s) -> %s" : "(%s) -> (%s)";
  const char *type =
      wh_string_format(arena, form, types_of(arena, arguments), types_of(arena, results));
  return function && wh_string_equal(wh_op_attr(function, "function_type"), type);
}

// What MLIR's verifier asks of the ops that the generator uses.
static bool is_well_formed(const wh_module_t *module, const wh_op_t *op) {
  wh_arena_t *arena = module->arena;
  for (size_t i = 0; i < op->operands.count; i++) {
    if (!dominates(op->operands.items[i], op)) return false;
  }
  const wh_op_t *parent = wh_op_parent(op);
  if (wh_string_equal(op->name, "func.return"))
    return has_signature(arena, parent, op->block->arguments, op->operands);
  if (wh_string_equal(op->name, "scf.yield"))
    return wh_string_equal(types_of(arena, op->operands), types_of(arena, parent->results));
  if (wh_string_equal(op->name, "func.call")) {
    return has_signature(arena, wh_symbol_find(module, wh_op_attr(op, "callee") + 1), op->operands,
                         op->results);
  }
  if (wh_string_equal(op->name, "arith.addf")) {
    return op->operands.items[0]->type == op->results.items[0]->type &&
           op->operands.items[1]->type == op->results.items[0]->type;
  }
  for (size_t i = 0; parent && i < op->regions.count; i++) {
    if (!wh_block_terminator(op->regions.items[i]->blocks.items[0])) return false;
  }
  return true;
}

typedef struct {
  wh_strings_t planted;
  size_t tests;
  size_t interrupt_at;
} predicate_t;

static size_t count_planted(const predicate_t *predicate, const wh_module_t *module) {
  size_t count = 0;
  for (size_t i = 0; i < module->ops.count; i++)
    count += wh_strings_contain(predicate->planted, module->ops.items[i]->name);
  return count;
}

// Judges the candidate's text, and not the graph that it was printed from.
static wh_status_t has_planted(void *context, wh_trial_t *trial, wh_error_t *err) {
  predicate_t *predicate = context;
  if (predicate->tests == predicate->interrupt_at)
    return wh_error_set(err, WH_INTERRUPTED, "stopped");
  predicate->tests++;
  const char *text = wh_string_copy(trial->arena, trial->candidate->printed.outline);
  wh_module_t *module = NULL;
  WH_TRY(wh_module_parse(trial->arena, text, wh_text_of(text), (wh_resources_t){0}, &module, err));
  for (size_t i = 0; i < module->ops.count; i++)
    EXPECT(is_well_formed(module, module->ops.items[i]), text);
  trial->answer = count_planted(predicate, module) == predicate->planted.count;
  return WH_OK;
}

// NULL if it was interrupted.
static const wh_candidate_t *reduce(wh_arena_t *arena, wh_text_t text, predicate_t *predicate,
                                    const char *journal) {
  wh_error_t err = {""};
  wh_module_t *module = NULL;
  wh_pass_record_t *records = NULL;
  if (!EXPECT(wh_module_parse(arena, "", text, (wh_resources_t){0}, &module, &err) == WH_OK,
              err.message))
    return NULL;
  wh_passes_choose(arena, (wh_strings_t){0}, (wh_strings_t){0}, &records, &err);
  wh_candidate_t *original = wh_candidate_create(arena, module, (wh_strings_t){0});
  wh_candidate_seal(original);
  wh_trials_t trials = {wh_journal_open(arena, journal), 1, INFINITY};
  wh_search_t search = {arena, &trials, {has_planted, predicate}, .best = original};
  wh_status_t status = wh_passes_run(&search, WH_TIER_COARSE, records, &err);
  if (status == WH_OK) status = wh_passes_run(&search, WH_TIER_FINE, records, &err);
  EXPECT(status == WH_OK || status == WH_INTERRUPTED, err.message);
  return status == WH_OK ? search.best : NULL;
}

static const char *text_of(wh_arena_t *arena, const wh_candidate_t *candidate) {
  return candidate ? wh_string_copy(arena, candidate->printed.outline) : NULL;
}

static size_t count_named(const wh_module_t *module, const char *prefix) {
  size_t count = 0;
  for (size_t i = 0; i < module->ops.count; i++)
    count += wh_string_starts_with(module->ops.items[i]->name, prefix);
  return count;
}

static void test_seed(wh_arena_t *arena, uint64_t seed) {
  generator_t generator = generate_module(arena, seed);
  wh_text_t text = wh_buffer_text(&generator.text);
  wh_strings_t planted = {0};
  for (size_t i = 0, count = 1 + draw(&generator, 4); i < count; i++) {
    const char *name = wh_string_format(arena, "test.op%zu", draw(&generator, generator.ops));
    if (!wh_strings_contain(planted, name)) WH_PUSH(arena, planted, name);
  }

  predicate_t whole = {planted, .interrupt_at = MOST_TESTS};
  const wh_candidate_t *result = reduce(arena, text, &whole, NULL);
  if (!EXPECT(result, "a search that should have ended")) return;
  const char *reduced = text_of(arena, result);
  EXPECT(count_planted(&whole, result->module) == planted.count, reduced);
  // A branch stays only where planted ops are on both of its sides.
  EXPECT(wh_module_count_compute_ops(result->module) ==
             planted.count + count_named(result->module, "scf.if"),
         reduced);
  EXPECT(planted.count > 1 || !count_named(result->module, "scf.if"), reduced);

  predicate_t again = {planted, .interrupt_at = MOST_TESTS};
  EXPECT_STRING(text_of(arena, reduce(arena, wh_text_of(reduced), &again, NULL)), reduced);

  const char *journal = NULL;
  wh_error_t err;
  if (!EXPECT(wh_scratch_file(arena, "journal", wh_text_of(""), &journal, &err) == WH_OK,
              err.message))
    return;
  predicate_t resumed = {planted, .interrupt_at = draw(&generator, whole.tests)};
  wh_arena_t *first_part = wh_arena_create();
  EXPECT(!reduce(first_part, text, &resumed, journal), "an interrupted search");
  wh_arena_destroy(first_part);
  resumed.interrupt_at = MOST_TESTS;
  EXPECT_STRING(text_of(arena, reduce(arena, text, &resumed, journal)), reduced);
  EXPECT(resumed.tests == whole.tests, "a resumed search");
}

int main(void) {
  for (uint64_t seed = 1; seed <= SEEDS && !failures; seed++) {
    wh_arena_t *arena = wh_arena_create();
    test_seed(arena, seed);
    if (failures) fprintf(stderr, "with seed %d\n", (int)seed);
    wh_arena_destroy(arena);
  }
  return failures != 0;
}
