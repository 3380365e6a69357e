// reducer/passes/focus.c: tries the blamed op alone, and then ever wider neighbourhoods of it.
#include "ir/edit/cut.h"
#include "ir/likeness.h"
#include "oracle/classify/culprit.h"
#include "reducer/passes/table.h"

enum { FEW_GUESSES = 8, MOST_GUESSES = 32 };

// The first `count` of `ops`, which are indices, nearest first.
typedef struct {
  wh_indices_t ops;
  size_t count;
} neighbourhood_t;

typedef WH_LIST(neighbourhood_t) neighbourhoods_t;

typedef struct {
  wh_arena_t *arena;
  bool *is_seen;
  wh_indices_t queue;
} walk_t;

// Constants are left out, since they would join everything to everything.
static void visit(walk_t *walk, const wh_op_t *op) {
  if (!op || walk->is_seen[op->index] || wh_op_is(op, WH_CONSTANT | WH_FUNCTION | WH_MODULE))
    return;
  walk->is_seen[op->index] = true;
  WH_PUSH(walk->arena, walk->queue, op->index);
}

static wh_indices_t by_distance(wh_arena_t *arena, const wh_module_t *module, const wh_op_t *seed) {
  walk_t walk = {arena, WH_NEW(arena, bool, module->ops.count)};
  visit(&walk, seed);
  for (size_t next = 0; next < walk.queue.count; next++) {
    const wh_op_t *op = module->ops.items[walk.queue.items[next]];
    if (wh_op_is(op, WH_RETURN)) continue;
    for (size_t i = 0; i < op->operands.count; i++) visit(&walk, op->operands.items[i]->producer);
    for (size_t r = 0; r < op->results.count; r++) {
      wh_ops_t users = op->results.items[r]->users;
      for (size_t i = 0; i < users.count; i++) visit(&walk, users.items[i]);
    }
    visit(&walk, wh_op_parent(op));
  }
  return walk.queue;
}

static bool keep_neighbourhood(wh_candidate_t *candidate, size_t index, const void *context) {
  const neighbourhood_t *kept = &((const neighbourhoods_t *)context)->items[index];
  wh_module_t *module = candidate->module;
  for (size_t i = 0; i < module->ops.count; i++) {
    module->ops.items[i]->is_erased = wh_op_can_be_cut(module->ops.items[i]);
  }
  for (size_t i = 0; i < kept->count; i++) {
    wh_op_t *op = module->ops.items[kept->ops.items[i]];
    for (size_t inner = op->index; inner < op->end; inner++)
      module->ops.items[inner]->is_erased = false;
    while ((op = wh_op_parent(op))) op->is_erased = false;
  }
  wh_module_cut(module);
  return true;
}

static wh_ops_t find_seeds(wh_arena_t *arena, const wh_module_t *module,
                           const wh_finding_t *finding) {
  wh_ops_t seeds = {0};
  if (finding->culprit.kind && finding->culprit.index < module->ops.count) {
    const wh_op_t *culprit = module->ops.items[finding->culprit.index];
    if (wh_op_is(culprit, WH_CONSTANT)) culprit = wh_op_real_user(culprit);
    WH_PUSH(arena, seeds, module->ops.items[culprit->index]);
  } else {
    seeds = wh_dispatch_roots(arena, module, finding->dispatch);
    if (!seeds.count) seeds = wh_ops_named_by_stack(arena, module, finding->frames);
    if (seeds.count > FEW_GUESSES) seeds = wh_ops_distinct(arena, module, seeds);
  }
  return seeds.count <= MOST_GUESSES ? seeds : (wh_ops_t){0};
}

wh_status_t wh_pass_focus(wh_search_t *search, wh_error_t *err) {
  const wh_module_t *module = search->best->module;
  if (!search->hints.finding || module != search->hints.blamed_module) return WH_OK;
  wh_arena_t *arena = search->arena;
  wh_ops_t seeds = find_seeds(arena, module, search->hints.finding);
  wh_indices_t *orders = WH_NEW(arena, wh_indices_t, seeds.count);
  for (size_t i = 0; i < seeds.count; i++) orders[i] = by_distance(arena, module, seeds.items[i]);

  // Past a quarter of the module, halving does as well.
  size_t widest =
      WH_MAX(1, (size_t)search->best->size[WH_SIZE_COMPUTE_OPS] / 4 / WH_MAX(seeds.count, 1));
  neighbourhoods_t neighbourhoods = {0};
  for (size_t count = 1; count <= widest; count *= 2) {
    for (size_t i = 0; i < seeds.count; i++) {
      if (count / 2 >= orders[i].count) continue;
      WH_PUSH(arena, neighbourhoods, (neighbourhood_t){orders[i], WH_MIN(count, orders[i].count)});
    }
  }
  size_t winner = 0;
  return wh_search_first(search, keep_neighbourhood, &neighbourhoods, neighbourhoods.count, &winner,
                         err);
}
