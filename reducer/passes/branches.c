// reducer/passes/branches.c: makes a two-way branch take one side, then tidies the blocks.
#include "ir/edit/cut.h"
#include "reducer/passes/table.h"

// The operands are the condition, then those for each successor.
static void take_side(wh_module_t *module, wh_op_t *branch, size_t side) {
  size_t first = 1 + (side ? branch->successors.items[0]->arguments.count : 0);
  wh_block_t *target = branch->successors.items[side];
  if (first + target->arguments.count > branch->operands.count) return;
  wh_op_t *jump = wh_op_create(module, wh_string_replace(module->arena, branch->name, "cond_", ""));
  WH_PUSH(module->arena, jump->successors, target);
  for (size_t i = 0; i < target->arguments.count; i++) {
    WH_PUSH(module->arena, jump->operands, branch->operands.items[first + i]);
  }
  jump->block = branch->block;
  branch->block->ops.items[branch->block->ops.count - 1] = jump;
  branch->is_erased = true;
}

static size_t position_of(wh_blocks_t blocks, const wh_block_t *block) {
  size_t position = 0;
  while (position < blocks.count && blocks.items[position] != block) position++;
  return position;
}

static wh_blocks_t successors_of(const wh_block_t *block) {
  const wh_op_t *last = wh_block_terminator(block);
  return last ? last->successors : (wh_blocks_t){0};
}

// Gives the number of ways into each block that is left.
static size_t *drop_unreachable(wh_arena_t *arena, wh_region_t *region) {
  wh_blocks_t reached = {0};
  size_t *entries = WH_NEW(arena, size_t, region->blocks.count);
  WH_PUSH(arena, reached, region->blocks.items[0]);
  for (size_t next = 0; next < reached.count; next++) {
    wh_blocks_t successors = successors_of(reached.items[next]);
    for (size_t i = 0; i < successors.count; i++) {
      size_t position = position_of(reached, successors.items[i]);
      if (position == reached.count) WH_PUSH(arena, reached, successors.items[i]);
      entries[position]++;
    }
  }
  region->blocks = reached;
  return entries;
}

static void append_block(wh_arena_t *arena, wh_block_t *block, wh_block_t *next) {
  const wh_op_t *jump = block->ops.items[--block->ops.count];
  for (size_t i = 0; i < next->arguments.count; i++) {
    next->arguments.items[i]->replacement = jump->operands.items[i];
  }
  for (size_t i = 0; i < next->ops.count; i++) {
    next->ops.items[i]->block = block;
    WH_PUSH(arena, block->ops, next->ops.items[i]);
  }
  next->ops.count = 0;
}

static void tidy(wh_arena_t *arena, wh_region_t *region) {
  const size_t *entries = drop_unreachable(arena, region);
  for (size_t i = 0; i < region->blocks.count; i++) {
    wh_block_t *block = region->blocks.items[i];
    for (const wh_op_t *jump; (jump = wh_block_terminator(block)) && wh_op_is(jump, WH_BRANCH);) {
      wh_block_t *next = jump->successors.count == 1 ? jump->successors.items[0] : block;
      if (next == block || entries[position_of(region->blocks, next)] != 1) break;
      if (jump->operands.count != next->arguments.count) break;
      append_block(arena, block, next);
    }
  }
  drop_unreachable(arena, region);
}

static void edit_region(wh_module_t *module, wh_region_t *region, wh_choices_t *choices) {
  bool is_edited = wh_choices_take(choices);  // Only tidies.
  for (size_t i = 0; i < region->blocks.count; i++) {
    wh_op_t *branch = wh_block_terminator(region->blocks.items[i]);
    if (!branch || !wh_op_is(branch, WH_TWO_WAY_BRANCH) || branch->successors.count != 2) continue;
    for (size_t side = 0; side < 2; side++) {
      if (!wh_choices_take(choices) || branch->is_erased) continue;
      take_side(module, branch, side);
      is_edited = true;
    }
  }
  if (is_edited) tidy(module->arena, region);
}

void wh_pass_branches(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_module_t *module = candidate->module;
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    for (size_t r = 0; r < op->regions.count; r++) {
      if (op->regions.items[r]->blocks.count > 1)
        edit_region(module, op->regions.items[r], choices);
    }
  }
  wh_module_sweep(module);
}
