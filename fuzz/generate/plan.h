// fuzz/generate/plan.h: the choices that an op's arguments have to agree on.
//
// Each argument is then proposed from its role alone. Some proposals do not suit their op, and the
// evaluator turns those down.
#ifndef WH_FUZZ_GENERATE_PLAN_H
#define WH_FUZZ_GENERATE_PLAN_H

#include "fuzz/generate/letters.h"
#include "fuzz/generate/step.h"

typedef struct {
  wh_step_t *step;
  wh_dice_t *dice;
  wh_shape_t shape;      // Of its first data operand.
  wh_ints_t axes;        // Distinct, and at least one.
  size_t axes_named;     // By the arguments so far.
  wh_letters_t letters;  // Without operands if the row has none.

  size_t spatial_rank;  // From its name, or because it has a window. Otherwise zero.
  bool has_window;
  wh_ints_t window;
  wh_ints_t strides;
  wh_ints_t dilations;
  wh_ints_t padding[2];  // Before and after.
  int64_t groups;
  int64_t channels;  // Of the result of an op with a filter.
  bool is_transposed;
  bool pads_itself;

  wh_shape_t trailing;  // Some of the last axes.
  wh_shape_t last;      // Of the latest indices, for the data that goes with them.
  bool has_last;
} wh_plan_t;

// Gives the step all its arguments. False if this attempt came to nothing.
bool wh_step_propose(wh_step_t *step);

// A small shape of that rank.
wh_shape_t wh_step_draw_shape(const wh_step_t *step, size_t rank);

// NULL unless the op has an argument with that role.
const wh_op_argument_t *wh_plan_argument(const wh_plan_t *plan, wh_role_t role);
// The size of the first data operand along the plan's first axis. One for a scalar.
int64_t wh_plan_axis_size(const wh_plan_t *plan);

// Each adds one argument to the plan's step.
bool wh_plan_add_tensor(wh_plan_t *plan, const wh_op_argument_t *argument);
bool wh_plan_add_setting(wh_plan_t *plan, const wh_op_argument_t *argument);

#endif
