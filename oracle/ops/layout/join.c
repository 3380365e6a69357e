// oracle/ops/layout/join.c: ops that join tensors along an axis, or split one into parts.
#include <inttypes.h>

#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/layout/rules.h"
#include "oracle/ops/layout/span.h"

// The result is shorter by `lost`.
static void join_along(wh_site_t *site, wh_values_t parts, wh_dim_t joined, int64_t lost) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_formula_t sum = {joined, .constant = -lost};
  for (size_t p = 0; p < parts.count; p++) {
    wh_dims_t part = wh_site_value(site, parts.items[p]);
    if (!wh_site_require(site, part.rank == result.rank)) return;
    for (size_t i = 0; i < part.rank; i++) {
      if (result.first + i == sum.result) {
        WH_PUSH(site->arena, sum.terms, (wh_term_t){part.first + i, 1});
      } else {
        wh_dim_equal(site, part.first + i, result.first + i);
      }
    }
  }
  wh_dim_derive(site, sum);
}

static void concatenate(wh_site_t *site) {
  wh_dim_t joined =
      wh_site_spell_axis(site, wh_site_place(site, WH_ROLE_AXES), wh_site_result(site, 0), 0);
  join_along(site, wh_site_listed(site), joined, 0);
}

static void join_columns(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_dims_keep_axes(site, result);
  join_along(site, wh_site_listed(site), wh_dim_at(site, result, result.rank > 1), 0);
}

static void join_rows(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_dims_keep_axes(site, result);
  join_along(site, wh_site_listed(site), wh_dim_at(site, result, 0), 0);
}

// The operands of `diff` that it puts before its input, the input, and after it.
static const size_t parts_of_diff[] = {3, 0, 4};

static void diff(wh_site_t *site) {
  int64_t order = wh_site_int(site, "#1", 1);
  if (!wh_site_require(site, order > 0)) return;
  wh_values_t parts = {0};
  for (size_t i = 0; i < WH_COUNT_OF(parts_of_diff); i++) {
    if (wh_site_operand(site, parts_of_diff[i]).is_shaped)
      WH_PUSH(site->arena, parts, site->op->operands.items[parts_of_diff[i]]);
  }
  join_along(site, parts, wh_site_spell_axis(site, "#2", wh_site_result(site, 0), -1), order);
}

static void stack(wh_site_t *site) {
  wh_values_t parts = wh_site_listed(site);
  if (!wh_site_require(site, parts.count > 0)) return;
  wh_dims_t first = wh_site_value(site, parts.items[0]);
  wh_site_require(site, first.is_shaped);
  for (size_t i = 1; i < parts.count; i++)
    wh_dims_equal(site, first, wh_site_value(site, parts.items[i]));
  wh_dims_pass_uncut(site, wh_site_result(site, 0), first);
}

// The tensors to join, in the result's type.
static wh_tensors_t read_parts(wh_call_t *call) {
  wh_tensors_t given = wh_operand_tensors(call);
  WH_REQUIRE(call, given.count > 0, "has nothing to join");
  wh_tensors_t parts = {0};
  for (size_t i = 0; i < given.count; i++)
    WH_PUSH(call->arena, parts, wh_promote(call, given.items[i], wh_result_element(call, 0)));
  return parts;
}

// PyTorch lets a tensor of shape [0] stand beside any others.
static wh_tensors_t without_empty_vectors(wh_call_t *call, wh_tensors_t parts) {
  wh_tensors_t kept = {0};
  for (size_t i = 0; i < parts.count; i++) {
    if (!wh_shape_equal(parts.items[i]->shape, WH_SHAPE(0)))
      WH_PUSH(call->arena, kept, parts.items[i]);
  }
  return kept;
}

static void give_joined(wh_call_t *call, wh_tensors_t parts, int64_t axis) {
  wh_tensors_t kept = call->is_torch ? without_empty_vectors(call, parts) : parts;
  if (kept.count == 0) {
    wh_give(call, parts.items[0]);
    return;
  }
  WH_REQUIRE(call, kept.items[0]->shape.rank > 0, "cannot join scalars");
  wh_give(call, wh_concat(call, kept, wh_axis_of(call, axis, kept.items[0]->shape.rank)));
}

static void eval_concat(wh_call_t *call) {
  give_joined(call, read_parts(call), wh_int_needed(call, wh_place(call, WH_ROLE_AXES)));
}

// The axis is optional before opset 4.
static void eval_onnx_concat(wh_call_t *call) {
  bool has_default = !wh_has(call, "axis") && wh_onnx_opset(call) < 4;
  give_joined(call, read_parts(call), has_default ? 1 : wh_int_needed(call, "axis"));
}

static void eval_stack(wh_call_t *call) {
  wh_tensors_t parts = read_parts(call);
  size_t axis = wh_axis_from(call, wh_place(call, WH_ROLE_AXES), parts.items[0]->shape.rank + 1, 0);
  for (size_t i = 0; i < parts.count; i++)
    parts.items[i] = wh_unsqueeze(call, parts.items[i], WH_AXIS(axis));
  wh_give(call, wh_concat(call, parts, axis));
}

static void eval_concat_sequence(wh_call_t *call) {
  (wh_int_from(call, "new_axis", 0) ? eval_stack : eval_concat)(call);
}

static void eval_hstack(wh_call_t *call) {
  wh_tensors_t parts = read_parts(call);
  for (size_t i = 0; i < parts.count; i++)
    parts.items[i] = wh_at_least_rank(call, parts.items[i], 1);
  give_joined(call, parts, parts.items[0]->shape.rank > 1);
}

static void eval_column_stack(wh_call_t *call) {
  wh_tensors_t parts = read_parts(call);
  for (size_t i = 0; i < parts.count; i++) {
    wh_tensor_t *part = parts.items[i];
    if (part->shape.rank < 2) parts.items[i] = wh_reshape(call, part, WH_SHAPE(part->count, 1));
  }
  give_joined(call, parts, 1);
}

static void eval_vstack(wh_call_t *call) {
  wh_tensors_t parts = read_parts(call);
  for (size_t i = 0; i < parts.count; i++)
    parts.items[i] = wh_at_least_rank(call, parts.items[i], 2);
  give_joined(call, parts, 0);
}

// Of order zero it is its input, with nothing joined to it.
static void eval_diff(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  int64_t order = wh_int_from(call, "#1", 1);
  WH_REQUIRE(call, order >= 0, "has a negative order");
  size_t axis = wh_axis_within(call, "#2", x->shape.rank, -1);
  wh_tensors_t parts = {0};
  for (size_t i = 0; i < WH_COUNT_OF(parts_of_diff); i++) {
    wh_tensor_t *part = wh_operand_optional(call, parts_of_diff[i]);
    if (part) WH_PUSH(call->arena, parts, wh_promote(call, part, wh_result_element(call, 0)));
  }
  if (order) x = wh_concat(call, parts, axis);
  const wh_function_t *minus = x->element == WH_BOOL ? &wh_fn_xor : &wh_fn_sub;
  for (; order && x->shape.dims[axis]; order--) {
    int64_t size = x->shape.dims[axis] - 1;
    wh_tensor_t *later = wh_slice(call, x, axis, size ? 1 : 0, size, 1);
    x = wh_apply(call, minus, later, wh_slice(call, x, axis, 0, size, 1));
  }
  wh_give(call, x);
}

// The first operand, and the axis along which it is split.
typedef struct {
  wh_tensor_t *x;
  size_t axis;
  int64_t size;
} whole_t;

static whole_t read_whole(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  size_t axis = wh_axis_within(call, wh_place(call, WH_ROLE_AXES), x->shape.rank, 0);
  return (whole_t){x, axis, x->shape.dims[axis]};
}

static wh_tensors_t split_by_sizes(wh_call_t *call, whole_t whole, wh_ints_t sizes) {
  wh_tensors_t parts = {0};
  int64_t start = 0;
  for (size_t i = 0; i < sizes.count; i++) {
    int64_t size = sizes.items[i];
    WH_REQUIRE(call, size >= 0 && size <= whole.size - start,
               "has parts that do not fit in %" PRId64, whole.size);
    WH_PUSH(call->arena, parts, wh_slice(call, whole.x, whole.axis, size ? start : 0, size, 1));
    start += size;
  }
  WH_REQUIRE(call, start == whole.size, "has parts that do not add up to %" PRId64, whole.size);
  return parts;
}

static wh_ints_t new_sizes(wh_call_t *call, int64_t count) {
  WH_REQUIRE(call, count >= 0, "has a negative number of parts");
  return (wh_ints_t){wh_tensor_new(call, WH_I64, WH_SHAPE(count))->ints, (size_t)count};
}

// `count` parts of `size`, but for those at the end, which get what is left.
static wh_tensors_t split_evenly(wh_call_t *call, whole_t whole, int64_t size, int64_t count) {
  WH_REQUIRE(call, size >= 0, "has parts of a negative size");
  wh_ints_t sizes = new_sizes(call, count);
  int64_t left = whole.size;
  for (size_t i = 0; i < sizes.count; i++) left -= sizes.items[i] = WH_MIN(size, left);
  return split_by_sizes(call, whole, sizes);
}

static wh_tensors_t split_into(wh_call_t *call, whole_t whole, int64_t size) {
  return split_evenly(call, whole, size, wh_size_div_up(call, whole.size, size));
}

static wh_tensors_t unbound(wh_call_t *call, whole_t whole) {
  wh_tensors_t parts = split_into(call, whole, 1);
  for (size_t i = 0; i < parts.count; i++)
    parts.items[i] = wh_squeeze(call, parts.items[i], WH_AXIS(whole.axis));
  return parts;
}

static void give_list(wh_call_t *call, wh_tensors_t parts) {
  wh_give_datum(call, wh_datum_list_of(call, parts));
}

// Only with `num_outputs` may the last part be smaller.
static void eval_onnx_split(wh_call_t *call) {
  whole_t whole = read_whole(call);
  wh_ints_t sizes = wh_ints_from(call, "split|#1");
  int64_t count = wh_int_from(call, "num_outputs", (int64_t)call->op->results.count);
  int64_t size = wh_size_div_up(call, whole.size, count);
  WH_REQUIRE(call, sizes.count || wh_has(call, "num_outputs") || whole.size % count == 0,
             "cannot divide %" PRId64 " by %" PRId64, whole.size, count);
  wh_tensors_t parts =
      sizes.count ? split_by_sizes(call, whole, sizes) : split_evenly(call, whole, size, count);
  for (size_t i = 0; i < parts.count; i++) wh_give(call, parts.items[i]);
}

static void eval_split_to_sequence(wh_call_t *call) {
  whole_t whole = read_whole(call);
  wh_tensor_t *split = wh_operand_optional(call, 1);
  bool keeps_axis = wh_int_from(call, "keepdims", 1);
  if (!split) {
    give_list(call, keeps_axis ? split_into(call, whole, 1) : unbound(call, whole));
  } else if (split->shape.rank == 0) {
    give_list(call, split_into(call, whole, wh_int_of(call, split)));
  } else {
    give_list(call, split_by_sizes(call, whole, wh_ints_of(call, split)));
  }
}

// An empty axis gives one part.
static void eval_split(wh_call_t *call) {
  whole_t whole = read_whole(call);
  int64_t size = wh_int_needed(call, "#1");
  give_list(call, whole.size ? split_into(call, whole, size) : split_evenly(call, whole, size, 1));
}

static void eval_split_with_sizes(wh_call_t *call) {
  give_list(call, split_by_sizes(call, read_whole(call), wh_ints_from(call, "#1")));
}

// It may give fewer parts than it is asked for, unless the axis is empty.
static void eval_chunk(wh_call_t *call) {
  whole_t whole = read_whole(call);
  int64_t count = wh_int_needed(call, "#1");
  int64_t size = wh_size_div_up(call, whole.size, count);
  give_list(call, size ? split_into(call, whole, size) : split_evenly(call, whole, 0, count));
}

// The first parts are larger by one.
static void eval_split_sections(wh_call_t *call) {
  whole_t whole = read_whole(call);
  int64_t count = wh_int_needed(call, "#1");
  wh_ints_t sizes = new_sizes(call, count);
  for (int64_t i = 0; i < count; i++)
    sizes.items[i] = whole.size / count + (i < whole.size % count);
  give_list(call, split_by_sizes(call, whole, sizes));
}

// Each part is a slice from one index to the next, so parts may be empty or overlap.
static void eval_split_at(wh_call_t *call) {
  whole_t whole = read_whole(call);
  wh_ints_t ends = wh_ints_from(call, "#1");
  WH_PUSH(call->arena, ends, whole.size);
  wh_tensors_t parts = {0};
  for (size_t i = 0; i < ends.count; i++) {
    wh_span_t span = wh_span_between(call, i ? ends.items[i - 1] : 0, ends.items[i], 1, whole.size);
    WH_PUSH(call->arena, parts,
            wh_slice(call, whole.x, whole.axis, span.size ? span.start : 0, span.size, 1));
  }
  give_list(call, parts);
}

static void eval_unbind(wh_call_t *call) {
  give_list(call, unbound(call, read_whole(call)));
}

// clang-format off
static const wh_op_argument_t onnx_concat_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSORS}, {"axis", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t stablehlo_concatenate_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSORS}, {"dimension", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t tensor_concat_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSORS}, {"dim", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_cat_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSORS}, {"#1", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_diff_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INT},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {"#3", WH_ROLE_DATA, WH_KIND_TENSOR, .is_optional = true},
    {"#4", WH_ROLE_DATA, WH_KIND_TENSOR, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_split_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS, .is_optional = true},
    {"axis", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true},
    {"num_outputs", WH_ROLE_GROUPS, WH_KIND_INT, .is_optional = true}, {0}};
static const wh_op_argument_t aten_chunk_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_GROUPS, WH_KIND_INT},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_split_tensor_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INT},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_split_sizes_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_tensor_split_indices_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OFFSETS, WH_KIND_INTS},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {0}};

const wh_op_row_t wh_join_ops[] = {
    {"onnx.Concat", .kernel = eval_onnx_concat, .shape_rule = concatenate,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = onnx_concat_arguments},
    {"onnx.ConcatFromSequence", .kernel = eval_concat_sequence,
     .arguments = WH_ARGUMENTS({"axis", WH_ROLE_AXES})},
    {"stablehlo.concatenate", .kernel = eval_concat, .shape_rule = concatenate,
     .retyping = WH_TYPES_ANY, .elements = WH_OF_ALL, .arguments = stablehlo_concatenate_arguments},
    {"tensor.concat", .kernel = eval_concat, .shape_rule = concatenate, .retyping = WH_TYPES_ANY,
     .traits.joins_any_loop = true, .elements = WH_OF_ALL | WH_OF_INDEX,
     .arguments = tensor_concat_arguments},
    {"torch.aten.cat", .kernel = eval_concat, .shape_rule = concatenate,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_cat_arguments},
    {"torch.aten.column_stack", .kernel = eval_column_stack, .shape_rule = join_columns,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_variadic_arguments},
    {"torch.aten.diff", .kernel = eval_diff, .error_model = WH_COMPOSITE, .shape_rule = diff,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL, .arguments = aten_diff_arguments},
    {"torch.aten.hstack", .kernel = eval_hstack, .shape_rule = join_columns,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_variadic_arguments},
    {"torch.aten.stack", .kernel = eval_stack, .shape_rule = stack, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = aten_cat_arguments},
    {"torch.aten.vstack", .kernel = eval_vstack, .shape_rule = join_rows,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_variadic_arguments},
    {"tosa.concat", .kernel = eval_concat, .shape_rule = concatenate, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS,
     .arguments = onnx_concat_arguments},

    {"onnx.Split", .kernel = eval_onnx_split, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = onnx_split_arguments},
    {"onnx.SplitToSequence", .kernel = eval_split_to_sequence,
     .arguments = WH_ARGUMENTS({"axis", WH_ROLE_AXES})},
    {"torch.aten.chunk", .kernel = eval_chunk, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_chunk_arguments},
    {"torch.aten.split.Tensor", .kernel = eval_split, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_split_tensor_arguments},
    {"torch.aten.split.sizes", .kernel = eval_split_with_sizes, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_split_sizes_arguments},
    {"torch.aten.split_copy.Tensor", .kernel = eval_split, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_split_tensor_arguments},
    {"torch.aten.split_with_sizes", .kernel = eval_split_with_sizes, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_split_sizes_arguments},
    {"torch.aten.split_with_sizes_copy", .kernel = eval_split_with_sizes, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_split_sizes_arguments},
    {"torch.aten.tensor_split.indices", .kernel = eval_split_at, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_tensor_split_indices_arguments},
    {"torch.aten.tensor_split.sections", .kernel = eval_split_sections, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_chunk_arguments},
    {"torch.aten.unbind.int", .kernel = eval_unbind, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_axis_arguments},
    {"torch.aten.unbind_copy.int", .kernel = eval_unbind, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_axis_arguments},
    {0},
};
// clang-format on
