// fuzz/generate/tensors.c: proposes an op's tensor operands, by their roles.
#include <string.h>

#include "fuzz/generate/plan.h"

static wh_dialect_id_t dialect_of(const wh_plan_t *plan) {
  return plan->step->dialect->id;
}

static wh_shape_t scalar_shape(const wh_plan_t *plan) {
  return dialect_of(plan) == WH_IN_TOSA ? WH_SHAPE(1) : WH_SCALAR;
}

// One that broadcasts to `shape`, as far as the dialect lets it.
static wh_shape_t narrower(const wh_plan_t *plan, wh_shape_t shape) {
  bool is_chlo = wh_string_starts_with(plan->step->row->name, "chlo.broadcast_");
  if ((dialect_of(plan) == WH_IN_STABLEHLO && !is_chlo) || wh_dice_chance(plan->dice, 0.5))
    return shape;
  for (size_t i = 0; i < shape.rank; i++) {
    if (wh_dice_chance(plan->dice, 0.3)) shape.dims[i] = 1;
  }
  if (dialect_of(plan) == WH_IN_TOSA || wh_dice_chance(plan->dice, 0.5)) return shape;
  return wh_shape_without(shape, WH_AXES(0, wh_dice_below(plan->dice, shape.rank + 1)));
}

static wh_shape_t along_axis(const wh_plan_t *plan, int64_t size) {
  wh_shape_t shape = plan->shape;
  if (shape.rank) shape.dims[plan->axes.items[0]] = size;
  return shape;
}

static wh_shape_t filter_shape(wh_plan_t *plan) {
  int64_t taken = plan->shape.dims[1];
  wh_shape_t shape = plan->is_transposed ? WH_SHAPE(taken, plan->channels / plan->groups)
                                         : WH_SHAPE(plan->channels, taken / plan->groups);
  if (dialect_of(plan) != WH_IN_TOSA) {
    for (size_t i = 0; i < plan->window.count; i++)
      shape.dims[shape.rank++] = plan->window.items[i];
    return shape;
  }
  // TOSA has channels last, and a depthwise filter has its window first.
  bool is_depthwise = plan->letters.operands.count == 1;
  taken = plan->shape.dims[plan->shape.rank - 1];
  shape = is_depthwise ? WH_SCALAR : WH_SHAPE(plan->channels);
  for (size_t i = 0; i < plan->window.count; i++) shape.dims[shape.rank++] = plan->window.items[i];
  shape.dims[shape.rank++] = taken;
  if (!is_depthwise) return shape;
  shape.dims[shape.rank++] = plan->channels;
  plan->channels *= taken;
  return shape;
}

// The scale, the bias or a statistic of a normalization.
static wh_shape_t parameter_shape(const wh_plan_t *plan) {
  bool has_axis = wh_plan_argument(plan, WH_ROLE_AXES);
  if (has_axis && dialect_of(plan) == WH_IN_STABLEHLO) return WH_SHAPE(wh_plan_axis_size(plan));
  if (has_axis || wh_plan_argument(plan, WH_ROLE_SIZES)) return plan->trailing;
  return WH_SHAPE(plan->shape.rank > 1 ? plan->shape.dims[1] : 1);
}

// For an operand that goes into a part of the first, or beside it.
static wh_shape_t part_shape(const wh_plan_t *plan) {
  switch (wh_dice_below(plan->dice, 3)) {
    case 0: return plan->shape;
    case 1: return along_axis(plan, wh_dice_between(plan->dice, 1, wh_plan_axis_size(plan)));
    default: return wh_shape_without(plan->shape, WH_AXIS(plan->axes.items[0]));
  }
}

static wh_shape_t slices_shape(const wh_plan_t *plan) {
  if (plan->has_last && plan->last.rank == plan->shape.rank) return plan->last;
  if (plan->has_last) return along_axis(plan, wh_shape_count(plan->last));
  wh_shape_t shape = plan->shape;
  for (size_t i = 0; i < shape.rank; i++)
    shape.dims[i] = wh_dice_between(plan->dice, 1, shape.dims[i]);
  return shape;
}

static const char *letters_of(const wh_plan_t *plan, const wh_op_argument_t *argument) {
  size_t position = wh_place_position(wh_text_of(argument->place));
  return position < plan->letters.operands.count ? plan->letters.operands.items[position] : NULL;
}

static wh_shape_t shape_by_letters(wh_plan_t *plan, const char *letters) {
  wh_shape_t shape = wh_letters_shape(&plan->letters, letters,
                                      wh_step_draw_shape(plan->step, wh_letters_rank(letters)));
  return letters[0] == '?' && shape.rank > 1 ? narrower(plan, shape) : shape;
}

static wh_shape_t data_shape(wh_plan_t *plan, const wh_op_argument_t *argument) {
  const wh_op_row_t *row = plan->step->row;
  const char *letters = letters_of(plan, argument);
  bool is_bound = argument->role == WH_ROLE_LEAST || argument->role == WH_ROLE_GREATEST;
  if (argument->role == WH_ROLE_VALUE || (is_bound && dialect_of(plan) == WH_IN_ONNX))
    return scalar_shape(plan);
  if (argument == row->arguments) return plan->shape;
  if (argument->role == WH_ROLE_FILTER) return filter_shape(plan);
  if (argument->role == WH_ROLE_BIAS && plan->has_window) return WH_SHAPE(plan->channels);
  if (letters) return shape_by_letters(plan, letters);
  if (row->traits.is_elementwise || wh_string_starts_with(row->name, "chlo."))
    return narrower(plan, plan->shape);
  if (wh_plan_argument(plan, WH_ROLE_REDUCTION)) return plan->shape;
  if (wh_plan_argument(plan, WH_ROLE_EPSILON)) return parameter_shape(plan);
  if (argument->role == WH_ROLE_SLICES || plan->has_last) return slices_shape(plan);
  if (wh_plan_argument(plan, WH_ROLE_OFFSETS)) return part_shape(plan);
  if (row->error_model != WH_DOT_PRODUCT) return plan->shape;
  // It is a product that the letters cannot spell, as where a factor may be transposed.
  wh_shape_t shape = wh_step_draw_shape(plan->step, plan->shape.rank);
  for (size_t i = 0; i < shape.rank; i++) {
    if (wh_dice_chance(plan->dice, 0.6))
      shape.dims[i] = plan->shape.dims[wh_dice_below(plan->dice, shape.rank)];
  }
  return shape;
}

static bool sums_bytes(const wh_plan_t *plan) {
  const wh_element_t *element = plan->step->element;
  return element->kind == WH_INTEGER && wh_plan_argument(plan, WH_ROLE_ZERO_POINT);
}

static const wh_element_t *element_of(wh_plan_t *plan, const wh_op_argument_t *argument) {
  wh_step_t *step = plan->step;
  if (argument->role == WH_ROLE_CONDITION) return WH_BOOL;
  if (argument->role == WH_ROLE_MASK && wh_dice_chance(plan->dice, 0.5)) return WH_BOOL;
  if (argument->role == WH_ROLE_BIAS && sums_bytes(plan)) return WH_I32;
  // The second factor of a product of bytes, which is summed in 32 bits.
  if (argument == step->row->arguments + 1 && sums_bytes(plan) &&
      !wh_plan_argument(plan, WH_ROLE_SCALE))
    step->result_element = WH_I32;
  return step->element;
}

// None repeats along the axis, if they fit, since a scatter may leave that undefined.
static void add_indices(wh_plan_t *plan, wh_shape_t shape, int64_t size, size_t axis) {
  wh_step_t *step = plan->step;
  wh_ints_t order = wh_dice_permutation(step->arena, plan->dice, (size_t)size), indices = {0};
  bool counts_from_end = dialect_of(plan) == WH_IN_ONNX && wh_dice_chance(plan->dice, 0.3);
  int64_t index[WH_MAX_RANK] = {0};
  do {
    int64_t place = shape.rank ? index[WH_MIN(axis, shape.rank - 1)] + (axis ? index[0] : 0) : 0;
    WH_PUSH(step->arena, indices, order.items[place % size] - (counts_from_end ? size : 0));
  } while (wh_shape_next(&shape, index));
  wh_array_t array = wh_array_of_ints(step->arena, step->dialect->has_torch_types ? WH_I64 : WH_I32,
                                      shape, indices);
  wh_step_add_constant(step, &array);
}

static void propose_indices(wh_plan_t *plan, const wh_op_argument_t *argument) {
  const char *letters = letters_of(plan, argument);
  if (letters) {
    add_indices(plan, shape_by_letters(plan, letters), plan->shape.dims[1], 1);
  } else if (argument->kind == WH_KIND_TENSORS) {
    for (size_t i = 0; i < plan->shape.rank; i++)
      add_indices(plan, WH_SCALAR, plan->shape.dims[i], 0);
  } else {
    int64_t size = wh_plan_axis_size(plan), count = wh_dice_between(plan->dice, 1, size);
    size_t axis = (size_t)plan->axes.items[0];
    // A loss takes one class for each place along the other axes.
    plan->last = wh_dice_chance(plan->dice, 0.2)   ? wh_shape_without(plan->shape, WH_AXIS(axis))
                 : wh_dice_chance(plan->dice, 0.5) ? WH_SHAPE(count)
                                                   : along_axis(plan, count);
    plan->has_last = true;
    add_indices(plan, plan->last, size, axis);
  }
}

static void add_quantization(wh_plan_t *plan, bool is_scale) {
  static const double scales[] = {0.25, 0.5, 0.125, 2};
  wh_step_t *step = plan->step;
  // TOSA allows a zero point only for bytes.
  double number = is_scale                   ? WH_DICE_PICK(plan->dice, scales)
                  : step->element->bits == 8 ? (double)wh_dice_between(plan->dice, 0, 5)
                                             : 0;
  wh_array_t array = wh_array_of_number(step->arena, is_scale ? &wh_f32 : step->element,
                                        scalar_shape(plan), number);
  wh_step_add_constant(step, &array);
}

static void add_several(wh_plan_t *plan) {
  size_t count = 1 + wh_dice_below(plan->dice, 3);
  for (size_t i = 0; i < count; i++) {
    wh_shape_t shape = plan->shape;
    if (i && plan->step->row->traits.is_elementwise) {
      shape = narrower(plan, shape);
    } else if (i && wh_dice_chance(plan->dice, 0.5)) {
      shape = along_axis(plan, wh_dice_between(plan->dice, 1, 4));
    }
    wh_step_add_tensor(plan->step, plan->step->element, shape);
  }
  wh_step_gather_list(plan->step, count);
}

bool wh_plan_add_tensor(wh_plan_t *plan, const wh_op_argument_t *argument) {
  wh_role_t role = argument->role;
  if (argument->is_optional && argument->kind == WH_KIND_TENSOR &&
      wh_dice_chance(plan->dice, 0.4)) {
    wh_step_add_setting(plan->step, argument, (wh_setting_t){0});
  } else if (role == WH_ROLE_INDICES) {
    propose_indices(plan, argument);
  } else if (role == WH_ROLE_SCALE || role == WH_ROLE_FILTER_SCALE) {
    add_quantization(plan, true);
  } else if (role == WH_ROLE_ZERO_POINT || role == WH_ROLE_FILTER_ZERO_POINT) {
    add_quantization(plan, false);
  } else if (argument->kind == WH_KIND_TENSORS) {
    add_several(plan);
  } else {
    wh_shape_t shape = data_shape(plan, argument);
    wh_step_add_tensor(plan->step, element_of(plan, argument), shape);
  }
  // Only bytes are summed in a type that every back end has.
  return plan->step->result_element != WH_I32 || plan->step->element->bits == 8;
}
