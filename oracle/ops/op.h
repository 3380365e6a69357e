// oracle/ops/op.h: what whittle knows about each op, one row an op.
#ifndef WH_ORACLE_OPS_OP_H
#define WH_ORACLE_OPS_OP_H

#include "ir/attribute.h"
#include "ir/module.h"
#include "oracle/ops/arguments.h"
#include "oracle/ops/variant.h"

typedef struct wh_site wh_site_t;
typedef struct wh_call wh_call_t;

// Which element types may give way to f32 or i32 without making the op nonsense.
typedef enum {
  WH_TYPES_FIXED,  // An attribute or operand spells them, or they are the op's point.
  WH_TYPES_FLOATS,
  WH_TYPES_FLOATS_UNLESS_NAMED,  // Floats, if the last operand, a dtype, is none.
  WH_TYPES_ANY,
} wh_retyping_t;

// How far a correct implementation may be from the kernel's answer. The routines in oracle/eval/
// work out the amounts.
typedef enum {
  WH_EXACT,          // It moves or selects elements, or computes with integers.
  WH_ULPS,           // One function of each element, which states its own bound.
  WH_DOT_PRODUCT,    // A sum, in any order.
  WH_DISCONTINUOUS,  // Exact, but an operand on a knife edge may go either way.
  WH_COMPOSITE,      // What follows from the steps that it is made of.
} wh_error_model_t;

// What an op's meaning implies. What its syntax hides, which holds for ops with no row too, is in
// ir/traits.h.
typedef struct {
  bool is_elementwise;
  bool takes_lanes;  // See wh_run_lanes. An elementwise op does without saying so.
  bool defines_nan;  // Its specification says what NaN and infinities give, and no formula for it
                     // lets an infinity cancel.
  bool subtracts;
  bool converts;          // It only changes each element's type.
  bool passes_values_on;  // It casts, reshapes, repeats or slices its first operand.
  bool ends_with_shape;   // Its last operand is its result's shape.
  bool is_uninitialized;
  bool joins_any_loop;  // It makes or moves a tensor, and adds no reduction to a dispatch.

  // For lowered IR.
  bool asks_workgroup;  // Its result differs from one workgroup to the next.
  bool asks_thread;     // Likewise, from one thread to the next.
  bool meets_threads;

  // How PyTorch stores its result. An elementwise op keeps the order of its operands' strides.
  bool is_row_major;
  bool keeps_storage_order;
  bool views_one_part;    // Of each complex number, so its elements are not adjacent.
  bool ends_with_format;  // Its last operand may ask for another order.
  bool works_in_place;    // No table sets this: see wh_op_row.
} wh_op_traits_t;

typedef struct {
  const char *name;

  void (*kernel)(wh_call_t *call);     // See oracle/eval/call.h. NULL if it cannot be evaluated.
  const struct wh_function *function;  // For a kernel that applies one.
  wh_error_model_t error_model;

  void (*shape_rule)(wh_site_t *site);  // See oracle/shapes/site.h. NULL keeps every shape.
  const char *letters;                  // For a rule that names axes so, as wh_rule_letters does.
  size_t broadcast_operands;            // For wh_rule_broadcast: how many do, if not all.
  wh_retyping_t retyping;

  wh_op_variant_t variant;
  wh_op_traits_t traits;

  // The types that the specification allows for its data. If any are given, `arguments` has every
  // operand and attribute of the op's newest form. Otherwise it has only those that the kernel or
  // the rule finds by their roles.
  wh_elements_t elements;
  const wh_op_argument_t *arguments;
} wh_op_row_t;

// The columns of an elementwise op whose operands broadcast.
#define WH_EACH(its_kernel) \
  .kernel = (its_kernel), .shape_rule = wh_rule_broadcast, .traits.is_elementwise = true
// Those of an op whose shape rule is in letters.
#define WH_LETTERS(its_letters) .shape_rule = wh_rule_letters, .letters = (its_letters)

// Each family lists its tables, and then NULL. A table ends with a row that has no name.
extern const wh_op_row_t *const wh_contraction_tables[];
extern const wh_op_row_t *const wh_elementwise_tables[];
extern const wh_op_row_t *const wh_indexing_tables[];
extern const wh_op_row_t *const wh_layout_tables[];
extern const wh_op_row_t *const wh_lowered_tables[];
extern const wh_op_row_t *const wh_program_tables[];
extern const wh_op_row_t *const wh_reduction_tables[];
extern const wh_op_row_t *const wh_structured_tables[];
extern const wh_op_row_t *const wh_window_tables[];

typedef WH_LIST(const wh_op_row_t *) wh_op_rows_t;

// Every row, by name.
wh_op_rows_t wh_op_rows(void);
// NULL if the op has no row. An `mhlo` op has that of its StableHLO namesake, and an aten op that
// works in place has one made from that of the op that does not.
const wh_op_row_t *wh_op_row(const wh_op_t *op);
// By the name that wh_op_kind gives.
const wh_op_row_t *wh_op_row_named(const char *name);
// All false if it has no row.
wh_op_traits_t wh_op_traits(const wh_op_t *op);
bool wh_op_is_elementwise(const wh_op_t *op);
// Whether it only moves or selects elements.
bool wh_op_only_moves(const wh_op_t *op);
// Whether an element of its result may be a rounded sum of several of its operands' elements.
bool wh_op_may_sum(const wh_op_t *op);
// Whether its specification, or that of each op in its body, says what NaN and infinities give.
bool wh_op_defines_nan(const wh_module_t *module, const wh_op_t *op);

// Whether any other content would do for the constant `op`, as for weights and unlike for a shape.
bool wh_constant_is_data(const wh_op_t *op, const wh_dense_t *dense);

#endif
