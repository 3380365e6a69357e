// oracle/ops/indexing/boxes.c: non-maximum suppression, which drops boxes that overlap better ones.
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/indexing/order.h"
#include "oracle/ops/indexing/positions.h"
#include "oracle/ops/indexing/rules.h"

typedef struct {
  wh_tensor_t *low;  // Corners, as [N, 2].
  wh_tensor_t *high;
  wh_tensor_t *most_overlap;
  wh_tensor_t *least_score;  // Only a score above it counts. May be NULL.
  int64_t most_boxes;
} suppression_t;

// One element that decides what is kept.
static int64_t decide(wh_call_t *call, wh_tensor_t *vector, int64_t i) {
  if (wh_doubt_at(vector, i) == 0) return vector->ints[i];
  return wh_int_of(call, wh_slice(call, vector, 0, i, 1, 1));
}

static wh_tensor_t *area(wh_call_t *call, wh_tensor_t *sides) {
  return wh_flatten(call, wh_fold(call, &wh_fn_mul, sides, WH_AXIS(1), NULL));
}

// Whether the intersection over the union of `box` and each box is above the limit.
static wh_tensor_t *overlaps(wh_call_t *call, const suppression_t *how, wh_tensor_t *areas,
                             int64_t box) {
  wh_tensor_t *low = wh_max(call, how->low, wh_slice(call, how->low, 0, box, 1, 1));
  wh_tensor_t *high = wh_min(call, how->high, wh_slice(call, how->high, 0, box, 1, 1));
  wh_tensor_t *shared = area(call, wh_max(call, wh_sub(call, high, low), wh_number(call, low, 0)));
  wh_tensor_t *both =
      wh_sub(call, wh_add(call, areas, wh_slice(call, areas, 0, box, 1, 1)), shared);
  wh_tensor_t *ratio = wh_cast(call, wh_div(call, shared, both), shared->element);
  return wh_less(call, how->most_overlap, ratio);
}

// The boxes that are kept, best first.
static wh_ints_t suppress(wh_call_t *call, const suppression_t *how, wh_tensor_t *scores) {
  wh_tensor_t *order = wh_sort_rows(call, scores, (wh_order_t){true, WH_NANS_OPEN}).indices;
  wh_tensor_t *counts = how->least_score ? wh_less(call, how->least_score, scores) : NULL;
  wh_tensor_t *areas = area(call, wh_sub(call, how->high, how->low));
  int64_t *is_gone = wh_tensor_new(call, WH_BOOL, scores->shape)->ints;
  int64_t *kept = wh_tensor_blank(call, WH_I64, scores->shape)->ints;
  int64_t kept_count = 0;
  for (int64_t i = 0; counts && i < scores->count; i++) is_gone[i] = !decide(call, counts, i);
  for (int64_t rank = 0; rank < scores->count && kept_count < how->most_boxes; rank++) {
    if (is_gone[order->ints[rank]]) continue;
    int64_t box = kept[kept_count++] = decide(call, order, rank);
    is_gone[box] = true;
    size_t scope = wh_scope_open(call);
    wh_tensor_t *is_covered = overlaps(call, how, areas, box);
    for (int64_t i = 0; i < scores->count; i++)
      is_gone[i] = is_gone[i] || decide(call, is_covered, i);
    wh_scope_close(call, scope, (wh_tensors_t){0});
  }
  return (wh_ints_t){kept, (size_t)kept_count};
}

// A box is two opposite corners in either order, or its centre and its size.
static void read_corners(wh_call_t *call, wh_tensor_t *boxes, suppression_t *how) {
  wh_tensor_t *a = wh_slice(call, boxes, 1, 0, 2, 1);
  wh_tensor_t *b = wh_slice(call, boxes, 1, 2, 2, 1);
  if (wh_int_from(call, "center_point_box", 0)) {
    wh_tensor_t *half = wh_mul(call, b, wh_number(call, b, 0.5));
    how->low = wh_sub(call, a, half);
    how->high = wh_add(call, a, half);
  } else {
    how->low = wh_min(call, a, b);
    how->high = wh_max(call, a, b);
  }
}

static wh_tensor_t *optional_scalar(wh_call_t *call, size_t position) {
  wh_tensor_t *x = wh_operand_optional(call, position);
  return x ? wh_reshape(call, x, WH_SCALAR) : NULL;
}

// Gives a row of batch, class and box for each box that is kept.
static void onnx_suppression(wh_call_t *call) {
  wh_tensor_t *boxes = wh_operand(call, 0);
  wh_tensor_t *scores = wh_operand(call, 1);
  const int64_t *dims = scores->shape.dims;
  WH_REQUIRE(call,
             scores->shape.rank == 3 && wh_shape_equal(boxes->shape, WH_SHAPE(dims[0], dims[2], 4)),
             "needs [batch, box, 4] boxes and [batch, class, box] scores");
  wh_ignore(call, "center_point_box");  // In case there is no batch to read it for.
  suppression_t how = {.most_overlap = optional_scalar(call, 3),
                       .least_score = optional_scalar(call, 4),
                       .most_boxes = wh_int_from(call, "#2", 0)};
  if (!how.most_overlap) how.most_overlap = wh_number(call, boxes, 0);
  wh_ints_t rows = {0};
  for (int64_t batch = 0; scores->count && batch < dims[0]; batch++) {
    read_corners(call, wh_item_at(call, boxes, 0, batch), &how);
    for (int64_t class = 0; class < dims[1]; class ++) {
      wh_ints_t kept =
          suppress(call, &how, wh_item_at(call, wh_item_at(call, scores, 0, batch), 0, class));
      for (size_t i = 0; i < kept.count; i++) {
        WH_PUSH(call->arena, rows, batch);
        WH_PUSH(call->arena, rows, class);
        WH_PUSH(call->arena, rows, kept.items[i]);
      }
    }
  }
  wh_tensor_t *result = wh_integers(call, rows.items, rows.count);
  wh_give(call, wh_reshape(call, result, WH_SHAPE(result->count / 3, 3)));
}

static void torchvision_suppression(wh_call_t *call) {
  wh_tensor_t *boxes = wh_operand(call, 0);
  wh_tensor_t *scores = wh_flatten(call, wh_operand(call, 1));
  WH_REQUIRE(call, wh_shape_equal(boxes->shape, WH_SHAPE(scores->count, 4)),
             "needs four numbers for each score");
  suppression_t how = {wh_slice(call, boxes, 1, 0, 2, 1), wh_slice(call, boxes, 1, 2, 2, 1),
                       wh_scalar_operand(call, 2), .most_boxes = INT64_MAX};
  wh_ints_t kept = suppress(call, &how, scores);
  wh_give(call, wh_integers(call, kept.items, kept.count));
}

// The number of boxes is free, if that of the results is dynamic.
static void suppression_rule(wh_site_t *site) {
  wh_dim_t kept = wh_dim_at(site, wh_site_result(site, 0), 0);
  wh_site_require(site, wh_dim_size(site, kept) == WH_DYNAMIC);
  wh_dim_follow(site, wh_dim_at(site, wh_site_operand(site, 0), -2),
                wh_dim_at(site, wh_site_operand(site, 1), -1));
}

// clang-format off
const wh_op_row_t wh_box_ops[] = {
    {"onnx.NonMaxSuppression", .kernel = onnx_suppression, .error_model = WH_DISCONTINUOUS,
     .shape_rule = suppression_rule},
    {"torch.torchvision.nms", .kernel = torchvision_suppression, .error_model = WH_DISCONTINUOUS,
     .shape_rule = suppression_rule, .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on
