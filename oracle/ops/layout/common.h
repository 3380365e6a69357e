// oracle/ops/layout/common.h: the sizes, axes and shape rules that this family's files share.
#ifndef WH_ORACLE_OPS_LAYOUT_COMMON_H
#define WH_ORACLE_OPS_LAYOUT_COMMON_H

#include "oracle/eval/kernel.h"
#include "oracle/ops/layout/slice.h"
#include "oracle/ops/shapes/site.h"

// These reject an overflow.
int64_t wh_size_add(wh_call_t *call, int64_t a, int64_t b);
int64_t wh_size_mul(wh_call_t *call, int64_t a, int64_t b);
// Rounds up. `size` is not negative, and a `divisor` below one is rejected.
int64_t wh_size_div_up(wh_call_t *call, int64_t size, int64_t divisor);

// These reject a place that is not there.
int64_t wh_int_needed(wh_call_t *call, const char *place);
wh_shape_t wh_shape_from(wh_call_t *call, const char *place);
// Exactly `count` integers.
wh_ints_t wh_ints_needed(wh_call_t *call, const char *place, size_t count);
// Like wh_axis_from, but a scalar has no axis.
size_t wh_axis_within(wh_call_t *call, const char *place, size_t rank, int64_t absent);
// A place among `count` items. A negative one counts from the end.
int64_t wh_position_among(wh_call_t *call, int64_t position, int64_t count);
// The integers that `count` operands from `first` on hold.
wh_ints_t wh_operand_ints(wh_call_t *call, size_t first, size_t count);
// The first result's shape, whose dynamic sizes are the op's last operands.
wh_shape_t wh_sized_result_shape(wh_call_t *call);
// The first result's shape, which must be static.
wh_shape_t wh_static_result_shape(wh_call_t *call);
wh_shape_t wh_shape_with(wh_call_t *call, wh_shape_t shape, size_t axis, int64_t size);

// `size` places along an axis.
typedef struct {
  int64_t start;
  int64_t size;
  int64_t step;
} wh_span_t;

// From `start` up to `end`, which count from the end if they are negative, and are then clamped.
wh_span_t wh_span_between(wh_call_t *call, int64_t start, int64_t end, int64_t step, int64_t limit);
// False if the span does not lie within the axis.
bool wh_layout_narrow(wh_layout_t *layout, size_t axis, wh_span_t span);

wh_tensor_t *wh_zero_of(wh_call_t *call, const wh_element_t *element);
// The one element of `x`, in rank zero.
wh_tensor_t *wh_scalar_of(wh_call_t *call, wh_tensor_t *x);
wh_tensor_t *wh_flattened(wh_call_t *call, wh_tensor_t *x);
// Adds axes of size one in front, up to `rank`.
wh_tensor_t *wh_at_least_rank(wh_call_t *call, wh_tensor_t *x, size_t rank);
void wh_give_truth(wh_call_t *call, bool truth);

// The result has the first operand's shape, and keeps every axis.
void wh_rule_same_axes(wh_site_t *site);
// Each size of the first operand and the result, aligned at their ends, keeps its ratio.
void wh_rule_in_proportion(wh_site_t *site);
// `detail` is the place of the result's shape.
void wh_rule_filled(wh_site_t *site);
// The work of wh_rule_cut, for any two values. `part` lacks the axes that are cut if its rank is
// lower.
void wh_dims_pass_uncut(wh_site_t *site, wh_dims_t whole, wh_dims_t part);
// The first result, which a linalg op has as its last operand too.
wh_dims_t wh_site_destination(wh_site_t *site);
// For an op that gives the size of the axis at the place in `detail`.
void wh_rule_dim(wh_site_t *site);
// The op's operands, or the items of the first if that is a list.
wh_values_t wh_site_listed(const wh_site_t *site);
// Each tensor of a list broadcasts to one shape. With a `detail`, each is one axis of that shape.
void wh_rule_stretched_together(wh_site_t *site);
// For a `torch.prim.ListUnpack`.
void wh_rule_unpacked(wh_site_t *site);

#endif
