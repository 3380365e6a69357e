// oracle/ops/lowered/transfer.c: reads and writes vectors, in tensors and in buffers alike.
#include "oracle/eval/memory.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/lowered/vector.h"

// Where the elements of a vector lie.
typedef struct {
  const wh_memref_t *memref;  // Or else the tensor.
  wh_tensor_t *tensor;
  wh_shape_t shape;
  wh_ints_t start;
  int64_t axes[WH_MAX_RANK];  // For each of the vector's, the one that it runs along, or -1.
  wh_axes_t checked;          // Those of the vector that may stick out, and are then left alone.
  wh_tensor_t *mask;          // May be NULL.
  wh_layout_t mask_layout;
} access_t;

// The operand at `base` is followed by an index for each axis. The vector lies along the last axes.
static access_t access_of(wh_call_t *call, size_t base, wh_shape_t vector) {
  access_t access = {wh_operand_datum(call, base)->memref};
  if (!access.memref) access.tensor = wh_operand(call, base);
  access.shape = access.memref ? access.memref->layout.shape : access.tensor->shape;
  access.start = wh_operand_ints(call, base + 1, access.shape.rank);
  for (size_t i = 0; i < vector.rank; i++)
    access.axes[i] = WH_MAX((int64_t)(access.shape.rank + i) - (int64_t)vector.rank, -1);
  access.mask_layout = wh_layout_row_major(vector);
  return access;
}

static void set_mask(wh_call_t *call, access_t *access, wh_tensor_t *mask) {
  if (!mask) return;
  WH_REQUIRE(call,
             mask->element == WH_BOOL && mask->count == wh_shape_count(access->mask_layout.shape),
             "has a mask that does not fit");
  access->mask = wh_decisive(call, mask);
}

// The mask of a transfer has its axes in the order of the base's, and none that is broadcast.
static access_t transfer_access(wh_call_t *call, size_t base, wh_shape_t vector) {
  access_t access = access_of(call, base, vector);
  wh_affine_map_t map = wh_affine_read(call, wh_attr_text(call, "permutation_map"));
  wh_ints_t in_bounds = wh_ints_from(call, "in_bounds");
  if (map.results.count != vector.rank || map.variable_count != access.shape.rank)
    wh_unsupported(call, "elements that are vectors");
  for (size_t i = 0; i < vector.rank; i++) {
    const wh_affine_t *result = map.results.items[i];
    access.axes[i] = result->kind == WH_AFFINE_VARIABLE ? result->number : -1;
    if (i >= in_bounds.count || !in_bounds.items[i]) access.checked |= WH_AXIS(i);
  }
  access.mask_layout = (wh_layout_t){vector};
  int64_t stride = 1;
  for (int64_t axis = (int64_t)access.shape.rank - 1; axis >= 0; axis--) {
    for (size_t i = 0; i < vector.rank; i++) {
      if (access.axes[i] != axis) continue;
      access.mask_layout.strides[i] = stride;
      stride *= vector.dims[i];
    }
  }
  access.mask_layout.shape = WH_SHAPE(stride);
  wh_data_t mask = wh_operand_segment(call, 3);
  set_mask(call, &access,
           mask.count ? wh_datum_tensor(call, mask.items[0]) : wh_enclosing_mask(call));
  return access;
}

// Gives false for an element that is left alone.
static bool find_index(const access_t *access, size_t rank, const int64_t *lane,
                       int64_t *out_index) {
  for (size_t axis = 0; axis < access->shape.rank; axis++)
    out_index[axis] = access->start.items[axis];
  int64_t in_mask = 0;
  for (size_t i = 0; i < rank; i++) {
    in_mask += lane[i] * access->mask_layout.strides[i];
    int64_t axis = access->axes[i];
    if (axis < 0) continue;
    out_index[axis] = (int64_t)((uint64_t)out_index[axis] + (uint64_t)lane[i]);
    if (access->checked & WH_AXIS(i) && out_index[axis] >= access->shape.dims[axis]) return false;
  }
  return !access->mask || access->mask->ints[in_mask];
}

// Negative if it lies outside the tensor.
static int64_t position_of(const access_t *access, const int64_t *index) {
  int64_t position = 0;
  for (size_t axis = 0; axis < access->shape.rank; axis++) {
    if (index[axis] < 0 || index[axis] >= access->shape.dims[axis]) return -1;
    position = position * access->shape.dims[axis] + index[axis];
  }
  return position;
}

static void read_element(wh_call_t *call, const access_t *access, const int64_t *index,
                         wh_tensor_t *fresh, int64_t to) {
  int64_t position = access->memref ? 0 : position_of(access, index);
  if (access->memref) {
    wh_memory_load(call, wh_memref_address(access->memref, index), fresh, to);
  } else if (position >= 0) {
    wh_element_copy(call, fresh, to, access->tensor, position);
  } else {
    if (fresh->doubts) fresh->doubts[to] = 0;
    wh_doubt_add(call, fresh, to,
                 wh_doubt_undefined(call, WH_REASON_INDEX, "reads outside its tensor"));
  }
}

// The result as it is where nothing is read.
static wh_tensor_t *start_result(wh_call_t *call, const access_t *access, wh_tensor_t *otherwise) {
  const wh_element_t *element = access->memref ? access->memref->element : access->tensor->element;
  wh_shape_t shape = wh_static_result_shape(call);
  if (!otherwise) return wh_tensor_new(call, element, shape);
  return wh_tensor_copy(call, wh_broadcast(call, wh_cast(call, otherwise, element), shape));
}

static void give_read(wh_call_t *call, const access_t *access, wh_tensor_t *otherwise) {
  wh_tensor_t *result =
      start_result(call, access, access->mask || access->checked ? otherwise : NULL);
  int64_t lane[WH_MAX_RANK] = {0}, index[WH_MAX_RANK];
  for (int64_t i = 0; i < result->count; i++, wh_shape_next(&result->shape, lane)) {
    if (find_index(access, result->shape.rank, lane, index))
      read_element(call, access, index, result, i);
  }
  wh_give(call, result);
}

static void write(wh_call_t *call, const access_t *access, wh_tensor_t *vector) {
  wh_tensor_t *copy = access->memref ? NULL : wh_tensor_copy(call, access->tensor);
  if (copy) vector = wh_cast(call, vector, copy->element);
  int64_t lane[WH_MAX_RANK] = {0}, index[WH_MAX_RANK];
  for (int64_t i = 0; i < vector->count; i++, wh_shape_next(&vector->shape, lane)) {
    if (!find_index(access, vector->shape.rank, lane, index)) continue;
    if (!copy) {
      wh_memory_store(call, wh_memref_address(access->memref, index), vector, i);
      continue;
    }
    int64_t position = position_of(access, index);
    if (position < 0) wh_trap_for(call, WH_REASON_INDEX, "writes outside its tensor");
    wh_element_copy(call, copy, position, vector, i);
  }
  if (copy) wh_give(call, copy);
}

static void transfer_read(wh_call_t *call) {
  access_t access = transfer_access(call, 0, wh_static_result_shape(call));
  give_read(call, &access, wh_operand(call, 1 + access.shape.rank));
}

static void transfer_write(wh_call_t *call) {
  wh_tensor_t *vector = wh_operand(call, 0);
  access_t access = transfer_access(call, 1, vector->shape);
  write(call, &access, vector);
}

// After the indices there may be a mask, and what to give where it is false.
static void load(wh_call_t *call) {
  access_t access = access_of(call, 0, wh_static_result_shape(call));
  set_mask(call, &access, wh_operand_optional(call, 1 + access.shape.rank));
  give_read(call, &access, wh_operand_optional(call, 2 + access.shape.rank));
}

static void store(wh_call_t *call) {
  wh_tensor_t *vector = wh_operand(call, 0);
  access_t access = access_of(call, 1, vector->shape);
  write(call, &access, vector);
}

static void masked_store(wh_call_t *call) {
  wh_tensor_t *vector = wh_operand(call, call->op->operands.count - 1);
  access_t access = access_of(call, 0, vector->shape);
  set_mask(call, &access, wh_operand(call, 1 + access.shape.rank));
  write(call, &access, vector);
}

// Each offset counts the base's elements in row-major order, whatever its strides.
static void index_at_offset(const access_t *access, int64_t offset, int64_t *out_index) {
  for (size_t axis = access->shape.rank; axis-- > 0;) {
    int64_t sum = (int64_t)((uint64_t)access->start.items[axis] + (uint64_t)offset);
    int64_t size = access->shape.dims[axis];
    bool wraps = axis && size > 0;
    out_index[axis] = wraps ? (sum % size + size) % size : sum;
    offset = wraps ? sum / size - (sum % size < 0) : 0;
  }
}

static void gather(wh_call_t *call) {
  access_t access = access_of(call, 0, wh_static_result_shape(call));
  size_t rank = access.shape.rank;
  wh_tensor_t *offsets = wh_cast(call, wh_operand(call, 1 + rank), WH_I64);
  wh_tensor_t *mask = wh_operand(call, 2 + rank), *outer = wh_enclosing_mask(call);
  set_mask(call, &access, outer ? wh_and(call, mask, outer) : mask);
  wh_tensor_t *result = start_result(call, &access, wh_operand(call, 3 + rank));
  WH_REQUIRE(call, rank && offsets->count == result->count, "has offsets that do not fit");
  for (int64_t i = 0; i < result->count; i++) {
    if (access.mask && !access.mask->ints[i]) continue;
    int64_t index[WH_MAX_RANK];
    index_at_offset(&access, offsets->ints[i], index);
    read_element(call, &access, index, result, i);
    wh_doubt_t doubt = wh_doubt_at(offsets, i);
    wh_doubt_add(call, result, i, doubt > 0 ? INFINITY : doubt);
  }
  wh_give(call, result);
}

static void scatter(wh_call_t *call) {
  wh_tensor_t *vector = wh_operand(call, call->op->operands.count - 1);
  access_t access = access_of(call, 0, vector->shape);
  if (!access.memref || wh_enclosing_mask(call)) wh_unsupported(call, "a tensor or an outer mask");
  size_t rank = access.shape.rank;
  wh_tensor_t *offsets = wh_decisive(call, wh_cast(call, wh_operand(call, 1 + rank), WH_I64));
  set_mask(call, &access, wh_operand(call, 2 + rank));
  WH_REQUIRE(call, rank && offsets->count == vector->count, "has offsets that do not fit");
  for (int64_t i = 0; i < vector->count; i++) {
    if (access.mask && !access.mask->ints[i]) continue;
    int64_t index[WH_MAX_RANK];
    index_at_offset(&access, offsets->ints[i], index);
    wh_memory_store(call, wh_memref_address(access.memref, index), vector, i);
  }
}

// clang-format off
const wh_op_row_t wh_transfer_ops[] = {
    {"vector.transfer_read", .kernel = transfer_read},
    {"vector.transfer_write", .kernel = transfer_write},
    {"vector.load", .kernel = load},
    {"vector.maskedload", .kernel = load},
    {"vector.store", .kernel = store},
    {"vector.maskedstore", .kernel = masked_store},
    {"vector.gather", .kernel = gather},
    {"vector.scatter", .kernel = scatter},
    {0},
};
// clang-format on
