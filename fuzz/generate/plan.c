// fuzz/generate/plan.c: makes an op's plan, and goes through its arguments.
#include "fuzz/generate/plan.h"

#include <string.h>

#include "base/regex.h"
#include "fuzz/generate/fine_print.h"
#include "fuzz/generate/recipes.h"

enum { MOST_ELEMENTS = 600, CHANNEL_AXIS = 1 };

wh_shape_t wh_step_draw_shape(const wh_step_t *step, size_t rank) {
  static const int64_t sizes[] = {1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 17};
  wh_dice_t *dice = step->swarm->dice;
  wh_shape_t shape = {rank};
  for (size_t i = 0; i < rank; i++) shape.dims[i] = WH_DICE_PICK(dice, sizes);
  if (rank && step->is_dynamic) shape.dims[wh_dice_below(dice, rank)] = WH_VARYING_SIZE;
  while (wh_shape_count(shape) > MOST_ELEMENTS) {
    int64_t *size = &shape.dims[wh_dice_below(dice, rank)];
    *size = (*size + 1) / 2;
  }
  return shape;
}

const wh_op_argument_t *wh_plan_argument(const wh_plan_t *plan, wh_role_t role) {
  return wh_arguments_find(plan->step->row->arguments, role);
}

int64_t wh_plan_axis_size(const wh_plan_t *plan) {
  return plan->shape.rank ? plan->shape.dims[plan->axes.items[0]] : 1;
}

static void choose_spatial_rank(wh_plan_t *plan) {
  const wh_step_t *step = plan->step;
  const wh_op_argument_t *window = wh_plan_argument(plan, WH_ROLE_WINDOW);
  plan->has_window =
      wh_plan_argument(plan, WH_ROLE_FILTER) || (window && window->kind == WH_KIND_INTS);
  wh_match_t match;
  if (wh_regex_find(wh_regex_of("(?<!atleast_)([123])d"), wh_text_of(step->row->name), &match)) {
    plan->spatial_rank = (size_t)(match.groups[1].data[0] - '0');
  } else if (plan->has_window) {
    static const size_t ranks[] = {1, 2, 2, 2, 3};
    plan->spatial_rank = WH_DICE_PICK(plan->dice, ranks);
  }
}

static bool choose_shape(wh_plan_t *plan) {
  static const size_t ranks[] = {0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4};
  const wh_step_t *step = plan->step;
  const char *letters = plan->letters.operands.count ? plan->letters.operands.items[0] : NULL;
  size_t rank = WH_DICE_PICK(plan->dice, ranks);
  if (plan->spatial_rank) rank = plan->spatial_rank + 2;
  if (letters) rank = wh_letters_rank(letters) + (strchr(letters, '*') ? rank % 3 : 0);
  plan->shape = step->previous ? step->previous->samples[0].shape : wh_step_draw_shape(step, rank);
  if (plan->spatial_rank && plan->shape.rank != plan->spatial_rank + 2) return false;
  // Dialects differ in whether a scalar has an axis to speak of.
  if (!letters) return plan->shape.rank || step->row->traits.is_elementwise;
  if (!step->previous) {
    // A letter may stand twice, as for a square matrix.
    wh_letters_bind(&plan->letters, letters, plan->shape);
    wh_shape_t named = wh_shape_without(plan->shape, WH_AXES(0, plan->letters.batch.rank));
    plan->shape = wh_letters_shape(&plan->letters, letters, named);
  }
  return wh_letters_bind(&plan->letters, letters, plan->shape);
}

static void add_spatial_axis(wh_plan_t *plan, int64_t size) {
  static const int64_t strides[] = {1, 1, 1, 2, 2, 3};
  wh_arena_t *arena = plan->step->arena;
  wh_dice_t *dice = plan->dice;
  int64_t window = wh_dice_between(dice, 1, WH_MIN(size, 3)), stride = WH_DICE_PICK(dice, strides);
  int64_t dilation = wh_plan_argument(plan, WH_ROLE_DILATIONS) && wh_dice_chance(dice, 0.2) ? 2 : 1;
  int64_t before = wh_dice_between(dice, 0, window / 2),
          after = wh_dice_between(dice, 0, window / 2);
  // In TOSA the last window must end where the padding does.
  if (plan->step->dialect->id == WH_IN_TOSA &&
      (size + before + after - (window - 1) * dilation - 1) % stride)
    stride = 1;
  WH_PUSH(arena, plan->window, window);
  WH_PUSH(arena, plan->strides, stride);
  WH_PUSH(arena, plan->dilations, dilation);
  WH_PUSH(arena, plan->padding[0], before);
  WH_PUSH(arena, plan->padding[1], after);
}

static void choose_window(wh_plan_t *plan) {
  wh_dice_t *dice = plan->dice;
  // TOSA has its channels last.
  size_t end = plan->shape.rank - (plan->step->dialect->id == WH_IN_TOSA);
  for (size_t i = 0; i < plan->spatial_rank; i++)
    add_spatial_axis(plan, plan->shape.dims[end - plan->spatial_rank + i]);
  plan->groups = 1;
  if (plan->shape.rank > CHANNEL_AXIS && wh_plan_argument(plan, WH_ROLE_GROUPS) &&
      wh_dice_chance(dice, 0.5))
    plan->groups = wh_dice_divisor(dice, plan->shape.dims[CHANNEL_AXIS]);
  plan->channels = plan->groups * wh_dice_between(dice, 1, 3);
  plan->is_transposed = wh_plan_argument(plan, WH_ROLE_IS_TRANSPOSED)
                            ? wh_dice_chance(dice, 0.4)
                            : wh_plan_argument(plan, WH_ROLE_OUTPUT_PADDING) != NULL;
  plan->pads_itself = wh_plan_argument(plan, WH_ROLE_AUTO_PAD) && wh_dice_chance(dice, 0.25);
}

static bool is_tensor(const wh_op_argument_t *argument) {
  return argument->kind == WH_KIND_TENSOR || argument->kind == WH_KIND_TENSORS;
}

bool wh_step_propose(wh_step_t *step) {
  wh_recipe_t *recipe = wh_recipe_find(step->row);
  if (recipe) return recipe(step) && !step->previous;
  wh_dice_t *dice = step->swarm->dice;
  wh_plan_t plan = {step, dice, .letters = wh_letters_choose(step->arena, dice, step->row)};
  choose_spatial_rank(&plan);
  if (!choose_shape(&plan)) return false;
  plan.axes = wh_dice_permutation(step->arena, dice, WH_MAX(plan.shape.rank, 1));
  plan.axes.count = 1 + wh_dice_below(dice, plan.axes.count);
  plan.trailing = wh_shape_without(plan.shape, WH_AXES(0, plan.axes.items[0]));
  choose_window(&plan);
  for (const wh_op_argument_t *each = step->row->arguments; each && each->place; each++) {
    if (!(is_tensor(each) ? wh_plan_add_tensor : wh_plan_add_setting)(&plan, each)) return false;
  }
  if (step->row->traits.converts && !step->dialect->has_torch_types)
    step->result_element = wh_elements_pick(
        dice, step->row->elements & step->swarm->elements & step->dialect->elements);
  if (!step->result_element) step->result_element = wh_fine_print_result(step);
  return !step->previous && !wh_fine_print_forbids(step);
}
