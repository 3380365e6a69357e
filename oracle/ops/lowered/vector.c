// oracle/ops/lowered/vector.c: ops that make vectors, and move their elements.
#include "oracle/ops/lowered/vector.h"

#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/elementwise/bitcast.h"
#include "oracle/ops/program/control.h"

static void broadcast(wh_call_t *call) {
  wh_give(call, wh_broadcast(call, wh_operand(call, 0), wh_static_result_shape(call)));
}

static void shape_cast(wh_call_t *call) {
  wh_give(call, wh_reshape(call, wh_operand(call, 0), wh_static_result_shape(call)));
}

static void bitcast(wh_call_t *call) {
  wh_give(call, wh_bitcast(call, wh_operand(call, 0), wh_result_element(call, 0),
                           wh_static_result_shape(call)));
}

static void transpose(wh_call_t *call) {
  wh_give(call, wh_permute(call, wh_operand(call, 0), wh_ints_from(call, "permutation|transp")));
}

static void step(wh_call_t *call) {
  wh_give(call, wh_iota(call, 1, 0, wh_shape_count(wh_static_result_shape(call))));
}

static void from_elements(wh_call_t *call) {
  wh_tensor_t *result =
      wh_tensor_blank(call, wh_result_element(call, 0), wh_static_result_shape(call));
  for (int64_t i = 0; i < result->count; i++) {
    wh_tensor_t *element = wh_promote(call, wh_scalar_operand(call, (size_t)i), result->element);
    wh_element_copy(call, result, i, element, 0);
  }
  wh_give(call, result);
}

static void to_elements(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  for (int64_t i = 0; i < x->count; i++)
    wh_give(call, wh_view(call, x, (wh_layout_t){.offset = i}));
}

// The part at `position`, which names the first axes. False if that is out of range.
static bool locate(wh_shape_t shape, wh_ints_t position, wh_layout_t *out_layout) {
  wh_layout_t whole = wh_layout_row_major(shape);
  if (position.count > shape.rank) return false;
  *out_layout = wh_layout_row_major(wh_shape_without(shape, WH_AXES(0, position.count)));
  for (size_t i = 0; i < position.count; i++) {
    if (position.items[i] < 0 || position.items[i] >= shape.dims[i]) return false;
    out_layout->offset += position.items[i] * whole.strides[i];
  }
  return true;
}

static wh_ints_t position_from(wh_call_t *call, size_t next) {
  if (wh_has(call, "static_position")) return wh_mixed_ints(call, "static_position", &next);
  return wh_operand_ints(call, next,
                         call->op->operands.count - WH_MIN(next, call->op->operands.count));
}

static void give_out_of_range(wh_call_t *call) {
  wh_give(call, wh_undefined(call, wh_result_element(call, 0), wh_static_result_shape(call),
                             "has a position that is out of range"));
}

static void extract(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_layout_t layout;
  if (locate(x->shape, position_from(call, 1), &layout)) {
    wh_give(call, wh_view(call, x, layout));
  } else {
    give_out_of_range(call);
  }
}

// The row's axis says which of the first two operands is the vector.
static void insert(wh_call_t *call) {
  wh_tensor_t *whole = wh_operand(call, call->row->variant.axis);
  wh_layout_t layout;
  if (locate(whole->shape, position_from(call, 2), &layout)) {
    wh_give(call, wh_overwrite(call, whole, layout, wh_operand(call, !call->row->variant.axis)));
  } else {
    give_out_of_range(call);
  }
}

// The part lies along the last axes, and has strides of one.
static wh_layout_t box_at(wh_call_t *call, wh_shape_t whole, wh_shape_t part) {
  wh_ignore(call, "strides|sizes");
  wh_ints_t offsets = wh_ints_from(call, "offsets");
  WH_REQUIRE(call, offsets.count <= whole.rank && part.rank <= whole.rank, "has too many axes");
  wh_layout_t all = wh_layout_row_major(whole), box = {part};
  for (size_t i = 0; i < offsets.count; i++) {
    WH_REQUIRE(call, offsets.items[i] >= 0 && offsets.items[i] < whole.dims[i], "is out of range");
    box.offset += offsets.items[i] * all.strides[i];
  }
  for (size_t i = 0; i < part.rank; i++) box.strides[i] = all.strides[whole.rank - part.rank + i];
  return box;
}

static void extract_slice(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_give(call, wh_view(call, x, box_at(call, x->shape, wh_static_result_shape(call))));
}

static void insert_slice(wh_call_t *call) {
  wh_tensor_t *part = wh_operand(call, 0), *whole = wh_operand(call, 1);
  wh_give(call, wh_overwrite(call, whole, box_at(call, whole->shape, part->shape), part));
}

static void shuffle(wh_call_t *call) {
  wh_tensors_t both = WH_TENSORS(wh_at_least_rank(call, wh_operand(call, 0), 1),
                                 wh_at_least_rank(call, wh_operand(call, 1), 1));
  wh_ints_t mask = wh_ints_from(call, "mask");
  wh_give(call, wh_take_along(call, wh_concat(call, both, 0), 0,
                              wh_integers(call, mask.items, mask.count), NULL));
}

static void interleave(wh_call_t *call) {
  wh_tensor_t *a = wh_append_axes(call, wh_operand(call, 0), 1);
  wh_tensor_t *b = wh_append_axes(call, wh_operand(call, 1), 1);
  wh_give(call, wh_reshape(call, wh_concat(call, WH_TENSORS(a, b), a->shape.rank - 1),
                           wh_static_result_shape(call)));
}

static void deinterleave(wh_call_t *call) {
  wh_tensor_t *pairs = wh_reshape(call, wh_operand(call, 0), WH_SHAPE(-1, 2));
  for (int64_t i = 0; i < 2; i++)
    wh_give(call, wh_reshape(call, wh_item_at(call, pairs, 1, i), wh_static_result_shape(call)));
}

// True for the indices that are below each limit. A vector of rank zero has one limit too.
static void make_mask(wh_call_t *call) {
  wh_ints_t limits = wh_has(call, "mask_dim_sizes")
                         ? wh_ints_from(call, "mask_dim_sizes")
                         : wh_operand_ints(call, 0, call->op->operands.count);
  wh_tensor_t *mask = wh_tensor_blank(call, WH_BOOL, wh_static_result_shape(call));
  WH_REQUIRE(call, limits.count == WH_MAX(mask->shape.rank, 1), "lacks a limit");
  int64_t index[WH_MAX_RANK] = {0};
  for (int64_t i = 0; i < mask->count; i++, wh_shape_next(&mask->shape, index)) {
    mask->ints[i] = 1;
    for (size_t axis = 0; axis < limits.count; axis++)
      mask->ints[i] &= index[axis] < limits.items[axis];
  }
  wh_give(call, mask);
}

static void masked(wh_call_t *call) {
  call->chosen_lanes = wh_operand(call, 0);
  wh_data_t results = wh_run_region(call, wh_region_at(call, 0), (wh_data_t){0});
  wh_tensor_t *otherwise = wh_operand_optional(call, 1);
  if (otherwise && results.count) {
    wh_give(call, wh_select(call, call->chosen_lanes, wh_datum_tensor(call, results.items[0]),
                            otherwise));
  } else {
    wh_give_data(call, results);
  }
}

wh_tensor_t *wh_enclosing_mask(wh_call_t *call) {
  const wh_call_t *caller = call->caller;
  return caller && caller->row && caller->row->kernel == masked ? caller->chosen_lanes : NULL;
}

// clang-format off
const wh_op_row_t wh_vector_ops[] = {
    {"vector.broadcast", .kernel = broadcast},
    {"vector.splat", .kernel = broadcast},
    {"vector.shape_cast", .kernel = shape_cast},
    {"vector.bitcast", .kernel = bitcast},
    {"llvm.bitcast", .kernel = bitcast},
    {"vector.transpose", .kernel = transpose},
    {"vector.step", .kernel = step},
    {"llvm.intr.stepvector", .kernel = step},
    {"vector.from_elements", .kernel = from_elements},
    {"vector.to_elements", .kernel = to_elements},
    {"vector.extract", .kernel = extract},
    {"vector.extractelement", .kernel = extract},
    {"llvm.extractelement", .kernel = extract},
    {"vector.insert", .kernel = insert, .variant.axis = 1},
    {"vector.insertelement", .kernel = insert, .variant.axis = 1},
    {"llvm.insertelement", .kernel = insert, .variant.axis = 0},
    {"vector.extract_strided_slice", .kernel = extract_slice},
    {"vector.insert_strided_slice", .kernel = insert_slice},
    {"vector.shuffle", .kernel = shuffle},
    {"llvm.shufflevector", .kernel = shuffle},
    {"vector.interleave", .kernel = interleave},
    {"vector.deinterleave", .kernel = deinterleave},
    {"vector.create_mask", .kernel = make_mask},
    {"vector.constant_mask", .kernel = make_mask},
    {"vector.mask", .kernel = masked, .error_model = WH_COMPOSITE},

    // Hints on where a value is to lie.
    {"iree_vector_ext.to_layout", .kernel = wh_pass_on,
     .variant.ignored = "layout|mma_kind|shared_memory_conversion"},
    {"iree_codegen.fusion_barrier", .kernel = wh_pass_on},
    {"iree_codegen.index_hint", .kernel = wh_pass_on, .variant.ignored = "hint",
     .traits.takes_lanes = true},
    {"iree_gpu.buffer_resource_cast", .kernel = wh_pass_on},
    {0},
};
// clang-format on
