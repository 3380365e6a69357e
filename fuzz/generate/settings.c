// fuzz/generate/settings.c: proposes an op's axes, sizes, numbers and options, by their roles.
#include <string.h>

#include "fuzz/generate/plan.h"

static wh_ints_t draw_ints(const wh_plan_t *plan, size_t count, int64_t least, int64_t greatest) {
  wh_ints_t ints = {0};
  while (ints.count < count)
    WH_PUSH(plan->step->arena, ints, wh_dice_between(plan->dice, least, greatest));
  return ints;
}

static bool may_count_from_end(const wh_plan_t *plan) {
  return plan->step->dialect->has_torch_types && wh_dice_chance(plan->dice, 0.3);
}

static int64_t spell_axis(const wh_plan_t *plan, int64_t axis) {
  return may_count_from_end(plan) ? axis - (int64_t)WH_MAX(plan->shape.rank, 1) : axis;
}

static bool has_list_of_axes(const wh_plan_t *plan) {
  const wh_op_argument_t *axes = wh_plan_argument(plan, WH_ROLE_AXES);
  return axes && axes->kind == WH_KIND_INTS;
}

// How many items a list has that speaks of axes.
static size_t count_axes(const wh_plan_t *plan) {
  return has_list_of_axes(plan) ? plan->axes.count : plan->shape.rank;
}

static int64_t size_of_item(const wh_plan_t *plan, size_t item) {
  if (!plan->shape.rank) return 1;
  return plan->shape.dims[has_list_of_axes(plan) ? (size_t)plan->axes.items[item] : item];
}

static wh_ints_t factors_of(const wh_plan_t *plan, int64_t number) {
  wh_ints_t factors = {0};
  for (size_t left = wh_dice_below(plan->dice, 4); left > 0; left--) {
    WH_PUSH(plan->step->arena, factors, wh_dice_divisor(plan->dice, number));
    number /= factors.items[factors.count - 1];
  }
  WH_PUSH(plan->step->arena, factors, number);
  if (may_count_from_end(plan)) WH_DICE_ITEM(plan->dice, factors) = -1;
  return factors;
}

static wh_ints_t parts_of(const wh_plan_t *plan, int64_t number) {
  wh_ints_t parts = {0};
  while (number > 0) {
    WH_PUSH(plan->step->arena, parts, wh_dice_between(plan->dice, (number + 2) / 3, number));
    number -= parts.items[parts.count - 1];
  }
  return parts;
}

static wh_ints_t wider_shape(const wh_plan_t *plan) {
  wh_ints_t sizes = draw_ints(plan, wh_dice_below(plan->dice, 2), 1, 3);
  for (size_t i = 0; i < plan->shape.rank; i++) {
    int64_t size = plan->shape.dims[i];
    WH_PUSH(plan->step->arena, sizes, size == 1 ? wh_dice_between(plan->dice, 1, 4) : size);
  }
  return sizes;
}

static wh_ints_t propose_sizes(const wh_plan_t *plan) {
  wh_arena_t *arena = plan->step->arena;
  if (plan->spatial_rank) return draw_ints(plan, plan->spatial_rank, 1, 6);
  if (wh_plan_argument(plan, WH_ROLE_EPSILON)) return wh_ints_of_shape(arena, plan->trailing);
  if (wh_plan_argument(plan, WH_ROLE_OFFSETS) || wh_plan_argument(plan, WH_ROLE_INDICES) ||
      has_list_of_axes(plan)) {
    wh_ints_t sizes = {0};
    while (sizes.count < count_axes(plan))
      WH_PUSH(arena, sizes, wh_dice_between(plan->dice, 1, size_of_item(plan, sizes.count)));
    return sizes;
  }
  bool is_factored = wh_dice_chance(plan->dice, 0.5);
  if (wh_plan_argument(plan, WH_ROLE_AXES))
    return (is_factored ? factors_of : parts_of)(plan, wh_plan_axis_size(plan));
  return is_factored ? factors_of(plan, wh_shape_count(plan->shape)) : wider_shape(plan);
}

static int64_t draw_offset(const wh_plan_t *plan, int64_t size) {
  if (!plan->step->dialect->has_torch_types) return wh_dice_between(plan->dice, 0, (size - 1) / 2);
  return wh_dice_between(plan->dice, -size - 1, size + 1);
}

// PyTorch pads both ends alike, ONNX lists all starts first, and TOSA goes axis by axis.
static wh_ints_t pad_window(const wh_plan_t *plan) {
  wh_dialect_id_t dialect = plan->step->dialect->id;
  size_t rank = plan->spatial_rank;
  wh_ints_t padding = {0};
  for (size_t i = 0; i < rank * (dialect == WH_IN_TORCH ? 1 : 2); i++)
    WH_PUSH(plan->step->arena, padding,
            dialect == WH_IN_TOSA ? plan->padding[i % 2].items[i / 2]
                                  : plan->padding[i / rank].items[i % rank]);
  return padding;
}

static wh_ints_t propose_padding(const wh_plan_t *plan) {
  wh_dialect_id_t dialect = plan->step->dialect->id;
  if (plan->has_window) return pad_window(plan);
  size_t axes = dialect != WH_IN_TORCH ? count_axes(plan)
                : plan->spatial_rank   ? plan->spatial_rank
                                       : WH_MIN(plan->axes.count, plan->shape.rank);
  // Any other padding is made of the elements, so it can neither crop nor be as long as an axis.
  bool is_constant =
      wh_plan_argument(plan, WH_ROLE_VALUE) && !wh_plan_argument(plan, WH_ROLE_OPTION);
  int64_t most = 2;
  for (size_t i = dialect == WH_IN_TORCH ? plan->shape.rank - axes : 0;
       !is_constant && i < plan->shape.rank; i++)
    most = WH_MIN(most, plan->shape.dims[i] - 1);
  bool crops = is_constant && dialect != WH_IN_TOSA && wh_dice_chance(plan->dice, 0.2);
  return draw_ints(plan, dialect == WH_IN_STABLEHLO ? axes : 2 * axes, crops ? -1 : 0, most);
}

static wh_ints_t propose_ints(wh_plan_t *plan, wh_role_t role) {
  wh_arena_t *arena = plan->step->arena;
  wh_ints_t ints = {0};
  switch (role) {
    case WH_ROLE_AXES:
      for (size_t i = 0; i < plan->axes.count; i++)
        WH_PUSH(arena, ints, spell_axis(plan, plan->axes.items[i]));
      return ints;
    case WH_ROLE_PERMUTATION: return wh_dice_permutation(arena, plan->dice, plan->shape.rank);
    case WH_ROLE_SIZES: return propose_sizes(plan);
    case WH_ROLE_OFFSETS:
      while (ints.count < count_axes(plan))
        WH_PUSH(arena, ints, draw_offset(plan, size_of_item(plan, ints.count)));
      return ints;
    case WH_ROLE_COUNT:
      if (wh_plan_argument(plan, WH_ROLE_AXES))
        return draw_ints(plan, 1, 1, wh_plan_axis_size(plan));
      return draw_ints(plan, plan->shape.rank, wh_plan_argument(plan, WH_ROLE_PADDING) ? 0 : 1, 2);
    case WH_ROLE_WINDOW: return plan->window;
    case WH_ROLE_STRIDES:
      if (plan->spatial_rank) return plan->strides;
      ints = draw_ints(plan, count_axes(plan), 1, 3);
      if (ints.count && may_count_from_end(plan)) ints.items[0] *= -1;
      return ints;
    case WH_ROLE_DILATIONS: return plan->dilations;
    case WH_ROLE_PADDING: return propose_padding(plan);
    case WH_ROLE_OUTPUT_PADDING:
      for (size_t i = 0; i < plan->strides.count; i++)
        WH_PUSH(
            arena, ints,
            wh_dice_between(plan->dice, 0, plan->is_transposed ? plan->strides.items[i] - 1 : 0));
      return ints;
    default: return ints;
  }
}

static int64_t propose_int(wh_plan_t *plan, wh_role_t role) {
  wh_dice_t *dice = plan->dice;
  int64_t size = wh_plan_axis_size(plan);
  switch (role) {
    case WH_ROLE_AXES:
      return spell_axis(plan, plan->axes.items[plan->axes_named++ % plan->axes.count]);
    case WH_ROLE_SIZES: return wh_dice_between(dice, 1, size);
    case WH_ROLE_OFFSETS: return draw_offset(plan, size);
    // TOSA's is a shift, which only products of i32 may have.
    case WH_ROLE_COUNT:
      return wh_dice_between(
          dice, 0, plan->step->dialect->id == WH_IN_TOSA && plan->step->element != WH_I32 ? 0 : 3);
    case WH_ROLE_GROUPS:
      return wh_plan_argument(plan, WH_ROLE_AXES) ? wh_dice_between(dice, 1, 3) : plan->groups;
    case WH_ROLE_PADDING:
    case WH_ROLE_REDUCTION: return wh_dice_between(dice, 0, 2);
    case WH_ROLE_COEFFICIENT: return wh_dice_between(dice, -1, 2);
    default: return wh_dice_between(dice, 1, 3);
  }
}

static double propose_number(const wh_plan_t *plan, wh_role_t role, bool is_whole) {
  static const double wholes[] = {1, 2, 3, 1, 2, 5, 0, -1, -3};
  static const double fractions[] = {0.5, 1.5, 0.25, 2.5, 1, 2, -0.5, -1.5};
  if (role == WH_ROLE_EPSILON) return wh_dice_chance(plan->dice, 0.5) ? 1e-5 : 0.125;
  if (role == WH_ROLE_DROPOUT) return 0;
  double number = is_whole ? WH_DICE_PICK(plan->dice, wholes) : WH_DICE_PICK(plan->dice, fractions);
  double magnitude = number < 0 ? -number : number;
  const wh_element_t *element = plan->step->element;
  if (element == WH_BOOL) return 1;
  if (role == WH_ROLE_LEAST) return element->is_unsigned ? 0 : -magnitude;
  return role == WH_ROLE_GREATEST || element->is_unsigned ? magnitude : number;
}

static bool propose_bool(const wh_plan_t *plan, wh_role_t role) {
  if (role == WH_ROLE_IS_TRANSPOSED) return plan->is_transposed;
  return role != WH_ROLE_IS_TRAINING && wh_dice_chance(plan->dice, 0.4);
}

static const wh_element_t *propose_type(const wh_plan_t *plan) {
  wh_step_t *step = plan->step;
  bool is_float = step->element->kind == WH_REAL;
  // TOSA names only the type that it sums in.
  if (step->dialect->id == WH_IN_TOSA) return is_float ? &wh_f32 : WH_I32;
  wh_elements_t allowed = step->swarm->elements & step->dialect->elements;
  if (!step->row->traits.converts)
    allowed &= step->row->elements & (is_float ? WH_OF_FLOATS : WH_OF_REALS);
  step->result_element = step->inputs.count ? wh_elements_pick(plan->dice, allowed) : step->element;
  return step->result_element;
}

static bool is_left_out(const wh_plan_t *plan, const wh_op_argument_t *argument) {
  if (!argument->is_optional) return false;
  bool is_onnx = plan->step->dialect->id == WH_IN_ONNX;
  switch (argument->role) {
    case WH_ROLE_HINT: return true;
    case WH_ROLE_STRIDES: return !plan->is_transposed && wh_dice_chance(plan->dice, 0.3);
    case WH_ROLE_AUTO_PAD: return !plan->pads_itself;
    case WH_ROLE_PADDING: return plan->pads_itself || wh_dice_chance(plan->dice, 0.3);
    case WH_ROLE_GROUPS: return plan->groups == 1 && wh_dice_chance(plan->dice, 0.5);
    case WH_ROLE_ELEMENT_TYPE:  // An op that takes no tensor has a default type, whatever the
                                // step's is.
      return is_onnx || (plan->step->inputs.count && wh_dice_chance(plan->dice, 0.7));
    case WH_ROLE_SIZES: return !is_onnx || plan->has_window || wh_dice_chance(plan->dice, 0.3);
    default: return plan->step->dialect->id == WH_IN_STABLEHLO || wh_dice_chance(plan->dice, 0.3);
  }
}

bool wh_plan_add_setting(wh_plan_t *plan, const wh_op_argument_t *argument) {
  wh_arena_t *arena = plan->step->arena;
  wh_role_t role = argument->role;
  wh_setting_t setting = {is_left_out(plan, argument) ? WH_KIND_UNSTATED : argument->kind};
  if (setting.kind == WH_KIND_NUMBER) {
    // PyTorch would promote the booleans.
    if (plan->step->element == WH_BOOL && role != WH_ROLE_VALUE) return false;
    bool may_be_whole = plan->step->dialect->id == WH_IN_TORCH && wh_dice_chance(plan->dice, 0.4);
    bool is_whole = plan->step->element->kind == WH_INTEGER || may_be_whole;
    setting = (wh_setting_t){is_whole ? WH_KIND_INT : WH_KIND_FLOAT,
                             .real = propose_number(plan, role, is_whole)};
    WH_PUSH(arena, setting.ints, (int64_t)setting.real);
  } else if (setting.kind == WH_KIND_FLOAT) {
    setting.real = propose_number(plan, role, false);
  } else if (setting.kind == WH_KIND_INT) {
    WH_PUSH(arena, setting.ints, propose_int(plan, role));
  } else if (setting.kind == WH_KIND_BOOL) {
    WH_PUSH(arena, setting.ints, propose_bool(plan, role));
  } else if (setting.kind == WH_KIND_INTS) {
    setting.ints = propose_ints(plan, role);
  } else if (setting.kind == WH_KIND_STRING && argument->choices) {
    wh_strings_t choices = wh_strings_split(arena, argument->choices, "|");
    setting.string = WH_DICE_ITEM(plan->dice, choices);
  } else if (setting.kind == WH_KIND_TYPE) {
    setting.element = propose_type(plan);
    if (!setting.element) return false;
  } else if (setting.kind != WH_KIND_UNSTATED) {
    return false;
  }
  wh_step_add_setting(plan->step, argument, setting);
  return true;
}
