// oracle/ops/op.h: what whittle knows about each op, one row an op.
#ifndef WH_ORACLE_OPS_OP_H
#define WH_ORACLE_OPS_OP_H

#include "ir/attribute.h"
#include "ir/module.h"

typedef struct wh_site wh_site_t;

// Which element types may give way to f32 or i32 without making the op nonsense.
typedef enum {
  WH_TYPES_FIXED,  // An attribute or operand spells them, or they are the op's point.
  WH_TYPES_FLOATS,
  WH_TYPES_FLOATS_UNLESS_NAMED,  // Floats, if the last operand, a dtype, is none.
  WH_TYPES_ANY,
} wh_retyping_t;

typedef struct {
  const char *name;
  void (*shape_rule)(wh_site_t *site);  // See oracle/ops/shapes/site.h.
  wh_retyping_t retyping;
  const char *detail;  // For the rule, which says what it means.
} wh_op_row_t;

// Each family ends with a row that has no name.
extern const wh_op_row_t wh_contraction_ops[];
extern const wh_op_row_t wh_convolution_ops[];
extern const wh_op_row_t wh_elementwise_ops[];
extern const wh_op_row_t wh_indexing_ops[];
extern const wh_op_row_t wh_layout_ops[];
extern const wh_op_row_t wh_reduction_ops[];
extern const wh_op_row_t wh_reshape_ops[];
extern const wh_op_row_t wh_structured_ops[];
extern const wh_op_row_t wh_value_ops[];

// NULL if the op has no row.
const wh_op_row_t *wh_op_row(const wh_op_t *op);
bool wh_op_is_elementwise(const wh_op_t *op);

// Whether any other content would do for the constant `op`, as for weights and unlike for a shape.
bool wh_constant_is_data(const wh_op_t *op, const wh_dense_t *dense);

#endif
