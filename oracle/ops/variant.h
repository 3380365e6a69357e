// oracle/ops/variant.h: what tells apart the ops that share a kernel or a shape rule.
#ifndef WH_ORACLE_OPS_VARIANT_H
#define WH_ORACLE_OPS_VARIANT_H

#include <stdbool.h>
#include <stdint.h>

// In the order in which StableHLO and `arith` list them.
typedef enum {
  WH_EQUAL,
  WH_UNEQUAL,
  WH_LESS,
  WH_AT_MOST,
  WH_GREATER,
  WH_AT_LEAST,
  WH_RELATION_COUNT,
} wh_relation_t;

// The first `length` / 2 + 1 frequencies of a real signal decide the others.
typedef enum { WH_FORWARD, WH_INVERSE, WH_FORWARD_TO_HALF, WH_INVERSE_FROM_HALF } wh_transform_t;

// A row sets the one member that its kernel and its rule read. Each struct is defined beside the
// kernel that reads it.
typedef union {
  const struct wh_activation *activation;
  const struct wh_cell_kind *cell;
  const struct wh_cosines *cosines;
  const struct wh_expanded *expanded;
  const struct wh_operation *operation;
  const struct wh_order *order;
  const struct wh_pool_reader *pool;
  const struct wh_aten_resize *resize;
  const struct wh_sort_form *sort;
  const struct wh_unique_form *unique;
  const struct wh_update *update;
  const struct wh_view *view;

  wh_relation_t relation;
  wh_transform_t transform;
  const char *activation_name;  // As ONNX's attributes spell it.
  const char *ignored;          // Attributes that cannot change the result, joined by `|`.
  const char *namesake;         // The op whose kernel it uses, or a name of its own for its kind.
  size_t axis;
  double factor;
  int64_t default_least;

  bool holds_if_same;
  bool is_grid;        // Each operand is one axis of the results.
  bool is_like_first;  // The result has the first operand's shape.
  bool is_transposed;
  bool is_unsigned;
  bool is_upper;
  bool keeps_padded_axes;  // The padding is taken from the input, or lies between its elements.
  bool leaves_rest_undefined;
  bool minus_one_is_no_axis;
  bool resizes_last_axis;
  bool scatters;
  bool skips_nans;
} wh_op_variant_t;

#endif
