// oracle/ops/lowered/memref.c: buffers, their views, and single elements of them.
#include <string.h>

#include "oracle/eval/kernel.h"
#include "oracle/eval/memory.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/layout/slice.h"
#include "oracle/ops/program/control.h"

static const char *result_type(wh_call_t *call) {
  WH_REQUIRE(call, call->op->results.count, "lacks its result");
  return wh_module_resolve(call->module, call->op->results.items[0]->type);
}

static wh_shape_t allocated_shape(wh_call_t *call) {
  wh_data_t sizes = wh_operand_segment(call, 0);
  return wh_shape_with_sizes(call, result_type(call), &sizes);
}

// Every thread comes to the allocation of shared memory, and all get the same.
static void allocate(wh_call_t *call) {
  const char *type = result_type(call);
  if (strstr(type, "strided") || strstr(type, "affine_map")) wh_unsupported(call, "a layout");
  wh_datum_t *shared =
      call->thread && strstr(type, "<workgroup>") ? wh_global_cell(call, call->op) : NULL;
  wh_datum_t *buffer = shared ? shared->content : NULL;
  if (!buffer || !buffer->memref) {
    buffer = wh_datum_memref(
        call, wh_memref_allocate(call, wh_result_element(call, 0), allocated_shape(call)));
  }
  if (shared) wh_cell_set(call, shared, buffer);
  wh_give_datum(call, buffer);
}

static void allocate_tensor(wh_call_t *call) {
  wh_ignore(call, "memory_space");
  wh_data_t copied = wh_operand_segment(call, 1);
  wh_give(call, copied.count ? wh_datum_tensor(call, copied.items[0])
                             : wh_undefined(call, wh_result_element(call, 0), allocated_shape(call),
                                            "leaves it uninitialised"));
}

static void get_global(wh_call_t *call) {
  const char *name = wh_attr_text(call, "name");
  const wh_op_t *global = wh_symbol_resolve(call, name);
  wh_datum_t *cell = wh_global_cell(call, global);
  if (!cell->content->memref) {
    wh_memref_t memref =
        wh_memref_allocate(call, wh_result_element(call, 0), wh_static_result_shape(call));
    const char *value = wh_op_attr(global, "initial_value");
    if (value && *value) wh_memref_write(call, &memref, wh_tensor_of_attr(call, value));
    wh_cell_set(call, cell, wh_datum_memref(call, memref));
  }
  wh_give_datum(call, cell->content);
}

static void give_view(wh_call_t *call, wh_layout_t layout) {
  const wh_memref_t *source = wh_operand_memref(call, 0);
  wh_give_memref(call, (wh_memref_t){source->address, source->element, layout});
}

static void subview(wh_call_t *call) {
  give_view(call, wh_strided_view(call, wh_operand_memref(call, 0)->layout));
}

static void reinterpret(wh_call_t *call) {
  size_t next = 1;
  wh_ints_t offset = wh_mixed_ints(call, "static_offsets", &next);
  wh_layout_t layout = {wh_shape_of_ints(call, wh_mixed_ints(call, "static_sizes", &next))};
  wh_ints_t strides = wh_mixed_ints(call, "static_strides", &next);
  WH_REQUIRE(call, offset.count == 1 && strides.count == layout.shape.rank, "lacks a stride");
  for (size_t i = 0; i < strides.count; i++) layout.strides[i] = strides.items[i];
  layout.offset = offset.items[0];
  give_view(call, layout);
}

static void metadata(wh_call_t *call) {
  wh_layout_t layout = wh_operand_memref(call, 0)->layout;
  give_view(call, (wh_layout_t){0});
  wh_give(call, wh_integer(call, layout.offset));
  for (size_t i = 0; i < layout.shape.rank; i++)
    wh_give(call, wh_integer(call, layout.shape.dims[i]));
  for (size_t i = 0; i < layout.shape.rank; i++) wh_give(call, wh_integer(call, layout.strides[i]));
}

// How many axes each group of the reassociation has. They must come to `rank`, unless there are
// none.
static wh_ints_t group_sizes(wh_call_t *call, size_t rank) {
  wh_strings_t groups = wh_attr_items(call, "reassociation");
  wh_ints_t sizes = {0};
  size_t total = 0;
  for (size_t i = 0; i < groups.count; i++) {
    WH_PUSH(call->arena, sizes, wh_tensor_of_attr(call, groups.items[i])->count);
    total += (size_t)sizes.items[i];
  }
  WH_REQUIRE(call, !groups.count || total == rank, "has groups that do not fit its axes");
  return sizes;
}

static void expand(wh_call_t *call) {
  wh_layout_t from = wh_operand_memref(call, 0)->layout;
  size_t next = 1;
  wh_shape_t shape = wh_has(call, "static_output_shape")
                         ? wh_shape_of_ints(call, wh_mixed_ints(call, "static_output_shape", &next))
                         : wh_static_result_shape(call);
  wh_layout_t to = {shape, .offset = from.offset};
  wh_ints_t groups = group_sizes(call, shape.rank);
  WH_REQUIRE(call, groups.count == from.shape.rank, "has groups that do not fit its axes");
  for (size_t group = groups.count, axis = shape.rank; group-- > 0;) {
    int64_t stride = from.strides[group];
    for (int64_t i = 0; i < groups.items[group]; i++) {
      to.strides[--axis] = stride;
      stride = wh_size_mul(call, stride, shape.dims[axis]);
    }
  }
  give_view(call, to);
}

static void collapse(wh_call_t *call) {
  wh_layout_t from = wh_operand_memref(call, 0)->layout, to = {.offset = from.offset};
  wh_ints_t groups = group_sizes(call, from.shape.rank);
  for (size_t group = 0, axis = 0; group < groups.count; group++) {
    wh_shape_append(call, &to.shape, 1);
    for (int64_t i = 0; i < groups.items[group]; i++, axis++) {
      if (from.shape.dims[axis] != 1 || to.shape.dims[group] == 1)
        to.strides[group] = from.strides[axis];
      to.shape.dims[group] = wh_size_mul(call, to.shape.dims[group], from.shape.dims[axis]);
    }
  }
  give_view(call, to);
}

static void view_bytes(wh_call_t *call) {
  wh_data_t operands = wh_operand_data(call), sizes = wh_data_from(call, operands, 2);
  int64_t address = wh_memref_address(wh_operand_memref(call, 0),
                                      (int64_t[WH_MAX_RANK]){wh_data_int(call, operands, 1)});
  wh_shape_t shape = wh_shape_with_sizes(call, result_type(call), &sizes);
  wh_give_memref(call,
                 (wh_memref_t){address, wh_result_element(call, 0), wh_layout_row_major(shape)});
}

// The hardware checks each access against the bytes that the memref spans, or is said to.
static void buffer_cast(wh_call_t *call) {
  wh_memref_t memref = *wh_operand_memref(call, 0);
  wh_ignore(call, "boundsCheck");
  if (wh_has(call, "resetOffset")) {
    memref.address = wh_memref_address(&memref, (int64_t[WH_MAX_RANK]){0});
    memref.layout.offset = 0;
  }
  int64_t span = 1;
  for (size_t i = 0; i < memref.layout.shape.rank; i++)
    span = WH_MAX(span, wh_size_mul(call, memref.layout.shape.dims[i], memref.layout.strides[i]));
  wh_data_t valid = wh_operand_segment(call, 1);
  int64_t size = valid.count ? wh_data_int(call, valid, 0)
                             : wh_size_mul(call, wh_size_add(call, memref.layout.offset, span),
                                           wh_stored_bytes(call, memref.element));
  memref.address = wh_memory_window(call, memref.address, size, true);
  wh_give_memref(call, memref);
}

static void dim(wh_call_t *call) {
  wh_shape_t shape = wh_operand_memref(call, 0)->layout.shape;
  uint64_t axis = (uint64_t)wh_int_needed(call, "#1");
  if (axis >= shape.rank) wh_trap(call, "asks for an axis that is not there");
  wh_give(call, wh_integer(call, shape.dims[axis]));
}

static void read_whole(wh_call_t *call) {
  wh_ignore(call, "restrict|writable");
  wh_give(call, wh_operand(call, 0));
}

static void write_whole(wh_call_t *call) {
  wh_memref_write(call, wh_operand_memref(call, 1), wh_operand(call, 0));
}

static void to_buffer(wh_call_t *call) {
  wh_ignore(call, "read_only");
  wh_datum_t *copy = wh_datum_of(call, wh_operand(call, 0));
  wh_datum_place(call, copy);
  wh_give_datum(call, copy);
}

// In the body of a linalg op, the indices are tensors.
static void load(wh_call_t *call) {
  const wh_memref_t *memref = wh_operand_memref(call, 0);
  size_t rank = memref->layout.shape.rank;
  wh_shape_t lanes = WH_SCALAR;
  wh_tensor_t *indices[WH_MAX_RANK];
  for (size_t i = 0; i < rank; i++) {
    indices[i] = wh_operand(call, 1 + i);
    WH_REQUIRE(call, indices[i]->element->kind == WH_INTEGER, "has an index that is no integer");
    lanes = wh_broadcast_shapes(call, lanes, indices[i]->shape);
  }
  for (size_t i = 0; lanes.rank && i < rank; i++)
    indices[i] = wh_broadcast(call, indices[i], lanes);
  wh_tensor_t *result = wh_tensor_blank(call, memref->element, lanes);
  for (int64_t lane = 0; lane < result->count; lane++) {
    int64_t index[WH_MAX_RANK];
    for (size_t i = 0; i < rank; i++) index[i] = indices[i]->ints[lane];
    wh_memory_load(call, wh_memref_address(memref, index), result, lane);
    for (size_t i = 0; i < rank; i++) {
      wh_doubt_t doubt = wh_doubt_at(indices[i], lane);
      wh_doubt_add(call, result, lane, doubt > 0 ? INFINITY : doubt);
    }
  }
  wh_give(call, result);
}

static void store(wh_call_t *call) {
  if (call->is_in_lanes) wh_unsupported(call, "its use in the body of a linalg op");
  const wh_memref_t *memref = wh_operand_memref(call, 1);
  wh_ints_t index = wh_operand_ints(call, 2, memref->layout.shape.rank);
  wh_memory_store(call, wh_memref_address(memref, index.items), wh_scalar_operand(call, 0), 0);
}

// clang-format off
const wh_op_row_t wh_memref_ops[] = {
    {"memref.alloc", .kernel = allocate},
    {"memref.alloca", .kernel = allocate},
    {"memref.dealloc", .kernel = wh_do_nothing},
    {"memref.global", .kernel = wh_define},
    {"memref.get_global", .kernel = get_global},

    {"memref.assume_alignment", .kernel = wh_pass_on},
    {"memref.cast", .kernel = wh_pass_on},
    {"memref.memory_space_cast", .kernel = wh_pass_on},
    {"memref.subview", .kernel = subview},
    {"memref.reinterpret_cast", .kernel = reinterpret},
    {"memref.expand_shape", .kernel = expand},
    {"memref.collapse_shape", .kernel = collapse},
    {"memref.view", .kernel = view_bytes},
    {"memref.extract_strided_metadata", .kernel = metadata},
    {"iree_codegen.extract_strided_metadata", .kernel = metadata},
    {"amdgpu.fat_raw_buffer_cast", .kernel = buffer_cast},
    {"memref.dim", .kernel = dim},

    {"memref.load", .kernel = load, .traits.takes_lanes = true},
    {"memref.store", .kernel = store},
    {"memref.copy", .kernel = write_whole},
    {"iree_codegen.load_from_buffer", .kernel = read_whole},
    {"iree_codegen.store_to_buffer", .kernel = write_whole},
    {"bufferization.alloc_tensor", .kernel = allocate_tensor},
    {"bufferization.to_tensor", .kernel = read_whole},
    {"bufferization.to_buffer", .kernel = to_buffer},
    {"bufferization.to_memref", .kernel = to_buffer},
    {0},
};
// clang-format on
