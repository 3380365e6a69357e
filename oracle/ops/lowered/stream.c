// oracle/ops/lowered/stream.c: IREE's `stream` dialect, in which tensors have become resources.
//
// A resource is a memref of bytes. All work is done at once and in order, so a timepoint is none.
#include <string.h>

#include "ir/text/scan.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/lowered/launch.h"
#include "oracle/ops/program/control.h"

#define BYTE wh_element_of_integer(8, false)
#define PLACEMENT "source_affinity|result_affinity|target_affinity|consume|uninitialized|once|sync"

static int64_t int_at(wh_call_t *call, size_t position) {
  return wh_int_of(call, wh_operand(call, position));
}

static int64_t last_int(wh_call_t *call) {
  return int_at(call, call->op->operands.count - 1);
}

static wh_memref_t resource_at(int64_t address, int64_t size) {
  return (wh_memref_t){address, BYTE, {{1, {size}}, {1}}};
}

static int64_t size_of(const wh_memref_t *resource) {
  return wh_shape_count(resource->layout.shape);
}

// The address in a resource that the operand at `offset` names.
static int64_t address_at(wh_call_t *call, const wh_memref_t *resource, size_t offset) {
  return wh_size_add(call, resource->address, int_at(call, offset));
}

static wh_memref_t new_resource(wh_call_t *call, int64_t size) {
  return resource_at(wh_memory_allocate(call, size), size);
}

static wh_memref_t copy_of(wh_call_t *call, int64_t address, int64_t size) {
  wh_memref_t copy = new_resource(call, size);
  wh_memory_copy(call, copy.address, address, size);
  return copy;
}

// What an op writes to, for a result that is tied to `datum`.
static wh_memref_t tied(wh_call_t *call, const wh_datum_t *datum) {
  const wh_memref_t *resource = wh_datum_as_memref(call, datum);
  bool is_in_place = wh_ties_are_in_place(call) || !call->op->results.count;
  return is_in_place ? *resource : copy_of(call, resource->address, size_of(resource));
}

static void fill_bytes(wh_call_t *call, int64_t address, int64_t size, wh_tensor_t *pattern) {
  wh_shape_t shape = WH_SHAPE(size / wh_stored_bytes(call, pattern->element));
  wh_memref_write(call, &(wh_memref_t){address, pattern->element, wh_layout_row_major(shape)},
                  pattern);
}

// Of a dense tensor, or of a `#util.composite` of them.
static wh_memref_t constant_of(wh_call_t *call, const char *attr) {
  WH_REQUIRE(call, attr, "lacks its value");
  bool is_composite = wh_string_starts_with(attr, "#util.composite<") && strchr(attr, '[');
  wh_strings_t parts =
      is_composite ? wh_scan_items(call->arena, strchr(attr, '[')) : WH_STRINGS(attr);
  wh_tensors_t tensors = {0};
  int64_t size = 0;
  for (size_t i = 0; i < parts.count; i++) {
    if (!*parts.items[i]) continue;
    wh_tensor_t *part = wh_tensor_of_attr(call, parts.items[i]);
    WH_PUSH(call->arena, tensors, part);
    size = wh_size_add(call, size, part->count * wh_stored_bytes(call, part->element));
  }
  wh_memref_t resource = new_resource(call, size);
  int64_t address = resource.address;
  for (size_t i = 0; i < tensors.count; i++) {
    wh_tensor_t *part = tensors.items[i];
    wh_memref_write(call, &(wh_memref_t){address, part->element, wh_layout_row_major(part->shape)},
                    part);
    address += part->count * wh_stored_bytes(call, part->element);
  }
  return resource;
}

// Tensors in resources. Each has its type in an attribute, and its dynamic sizes among the
// operands.

static wh_memref_t encoded(wh_call_t *call, int64_t address, const char *place, wh_data_t sizes) {
  const char *type = wh_attr_text(call, place);
  WH_REQUIRE(call, type, "has no %s", place);
  return (wh_memref_t){address, wh_element_of_type(call, type),
                       wh_layout_row_major(wh_shape_with_sizes(call, type, &sizes))};
}

static wh_memref_t part_of(wh_call_t *call, wh_memref_t whole, wh_data_t starts, wh_shape_t shape) {
  WH_REQUIRE(call, shape.rank == whole.layout.shape.rank, "has a part of another rank");
  int64_t index[WH_MAX_RANK];
  for (size_t i = 0; i < shape.rank; i++) index[i] = wh_data_int(call, starts, i);
  whole.address = wh_memref_address(&whole, index);
  whole.layout.shape = shape;
  return whole;
}

static int64_t bytes_of(wh_call_t *call, const wh_memref_t *tensor) {
  return wh_size_mul(call, size_of(tensor), wh_stored_bytes(call, tensor->element));
}

static void tensor_size(wh_call_t *call) {
  wh_memref_t tensor = encoded(call, 0, "encoding", wh_operand_data(call));
  wh_give(call, wh_integer(call, bytes_of(call, &tensor)));
}

// The buffer and the resource are one, so that a write to either shows in both.
static void import(wh_call_t *call) {
  wh_ignore(call, PLACEMENT "|result_encoding");
  const wh_memref_t *buffer = wh_datum_place(call, wh_operand_datum(call, 0));
  wh_give_memref(call,
                 resource_at(buffer->address, WH_MIN(last_int(call), bytes_of(call, buffer))));
}

static void export(wh_call_t *call) {
  wh_give_memref(call, encoded(call, wh_operand_memref(call, 0)->address, "source_encoding",
                               wh_data_from(call, wh_operand_data(call), 1)));
}

static void tensor_slice(wh_call_t *call) {
  wh_memref_t result = new_resource(call, last_int(call));
  wh_memref_t to = encoded(call, result.address, "result_encoding", wh_operand_segment(call, 5));
  wh_memref_t from = encoded(call, wh_operand_memref(call, 0)->address, "source_encoding",
                             wh_operand_segment(call, 1));
  from = part_of(call, from, wh_operand_segment(call, 3), to.layout.shape);
  wh_memref_write(call, &to, wh_memref_read(call, &from));
  wh_give_memref(call, result);
}

static void tensor_update(wh_call_t *call) {
  wh_memref_t result = tied(call, wh_operand_datum(call, 0));
  wh_data_t update = wh_operand_segment(call, 4);
  WH_REQUIRE(call, update.count == 1, "lacks its update");
  wh_memref_t from = encoded(call, wh_datum_as_memref(call, update.items[0])->address,
                             "update_encoding", wh_operand_segment(call, 5));
  wh_memref_t to = encoded(call, result.address, "target_encoding", wh_operand_segment(call, 1));
  to = part_of(call, to, wh_operand_segment(call, 3), from.layout.shape);
  wh_memref_write(call, &to, wh_memref_read(call, &from));
  wh_give_memref(call, result);
}

static int64_t element_address(wh_call_t *call, int64_t resource, const char *place) {
  wh_memref_t whole = encoded(call, resource, place, wh_operand_segment(call, 1));
  return part_of(call, whole, wh_operand_segment(call, 3), whole.layout.shape).address;
}

static void give_loaded(wh_call_t *call, int64_t address) {
  wh_tensor_t *number = wh_tensor_blank(call, wh_result_element(call, 0), WH_SCALAR);
  wh_memory_load(call, address, number, 0);
  wh_give(call, number);
}

static void tensor_load(wh_call_t *call) {
  give_loaded(call, element_address(call, wh_operand_memref(call, 0)->address, "source_encoding"));
}

static void tensor_store(wh_call_t *call) {
  wh_memref_t result = tied(call, wh_operand_datum(call, 0));
  wh_memory_store(call, element_address(call, result.address, "target_encoding"),
                  wh_scalar_operand(call, call->op->operands.count - 1), 0);
  wh_give_memref(call, result);
}

// Bytes in resources. A resource among the operands is followed by its size.

#define ENCODINGS "source_encoding|result_encoding"

static void allocate_last(wh_call_t *call) {
  wh_ignore(call, ENCODINGS);
  wh_give_memref(call, new_resource(call, last_int(call)));
}

static void allocate_each(wh_call_t *call) {
  wh_ignore(call, PLACEMENT "|indeterminate_lifetime");
  for (size_t i = 0; i < call->op->results.count; i++) {
    bool is_resource = wh_string_starts_with(call->op->results.items[i]->type, "!stream.resource");
    wh_give_datum(call,
                  is_resource ? wh_datum_memref(call, new_resource(call, int_at(call, i))) : NULL);
  }
}

static void constant(wh_call_t *call) {
  wh_ignore(call, ENCODINGS);
  wh_give_memref(call, constant_of(call, wh_attr_text(call, "value")));
}

static void constants(wh_call_t *call) {
  wh_strings_t values = wh_attr_items(call, "values");
  for (size_t i = 0; i < values.count; i++)
    wh_give_memref(call, constant_of(call, values.items[i]));
  wh_give_datum(call, NULL);
}

static void splat(wh_call_t *call) {
  wh_ignore(call, ENCODINGS);
  wh_memref_t result = new_resource(call, last_int(call));
  fill_bytes(call, result.address, size_of(&result), wh_scalar_operand(call, 0));
  wh_give_memref(call, result);
}

static void clone(wh_call_t *call) {
  wh_ignore(call, ENCODINGS "|" PLACEMENT);
  const wh_memref_t *source = wh_operand_memref(call, 0);
  wh_give_memref(call, copy_of(call, source->address, size_of(source)));
}

static void slice(wh_call_t *call) {
  wh_give_memref(call,
                 copy_of(call, address_at(call, wh_operand_memref(call, 0), 2), last_int(call)));
}

static void subview(wh_call_t *call) {
  wh_give_memref(call,
                 resource_at(address_at(call, wh_operand_memref(call, 0), 2), last_int(call)));
}

static void try_map(wh_call_t *call) {
  wh_give(call, wh_integer(call, 1));
  wh_give_memref(call,
                 resource_at(address_at(call, wh_operand_memref(call, 0), 1), last_int(call)));
}

static void resource_size(wh_call_t *call) {
  wh_give(call, wh_integer(call, size_of(wh_operand_memref(call, 0))));
}

// The last operands are a length and the pattern.
static void fill(wh_call_t *call) {
  size_t last = call->op->operands.count - 1;
  wh_memref_t result = tied(call, wh_operand_datum(call, 0));
  fill_bytes(call, address_at(call, &result, 2), int_at(call, last - 1),
             wh_scalar_operand(call, last));
  wh_give_memref(call, result);
}

// An update is a whole resource, and a copy has an offset in one.
static void overwrite(wh_call_t *call) {
  wh_memref_t result = tied(call, wh_operand_datum(call, 0));
  const wh_memref_t *source = wh_operand_memref(call, 4);
  bool has_offset = call->op->operands.count > 6;
  wh_memory_copy(call, address_at(call, &result, 2),
                 has_offset ? address_at(call, source, 6) : source->address, last_int(call));
  wh_give_memref(call, result);
}

static void command_copy(wh_call_t *call) {
  wh_memory_copy(call, address_at(call, wh_operand_memref(call, 3), 5),
                 address_at(call, wh_operand_memref(call, 0), 2), last_int(call));
}

static void load(wh_call_t *call) {
  give_loaded(call, address_at(call, wh_operand_memref(call, 0), 2));
}

static void store(wh_call_t *call) {
  wh_memref_t result = tied(call, wh_operand_datum(call, 0));
  wh_memory_store(call, address_at(call, &result, 2), wh_scalar_operand(call, 3), 0);
  wh_give_memref(call, result);
}

static int64_t aligned(wh_call_t *call, int64_t size, int64_t alignment) {
  return wh_size_mul(call, wh_size_div_up(call, size, alignment), alignment);
}

static void align(wh_call_t *call) {
  wh_give(call, wh_integer(call, aligned(call, int_at(call, 0), int_at(call, 1))));
}

// Slices that do not overlap are right whatever their lifetimes.
static void pack(wh_call_t *call) {
  enum { ALIGNMENT = 64 };
  wh_ignore(call, "lifetime_intervals");
  wh_data_t base = wh_operand_segment(call, 0), sizes = wh_operand_segment(call, 1);
  int64_t *offsets = WH_NEW(call->arena, int64_t, sizes.count + 1);
  offsets[0] = base.count ? wh_data_int(call, base, 0) : 0;
  for (size_t i = 0; i < sizes.count; i++)
    offsets[i + 1] =
        aligned(call, wh_size_add(call, offsets[i], wh_data_int(call, sizes, i)), ALIGNMENT);
  wh_give(call, wh_integer(call, offsets[sizes.count]));
  for (size_t i = 0; i < sizes.count; i++) wh_give(call, wh_integer(call, offsets[i]));
}

// The body takes the first operands, and yields resources and then their sizes.
static void execute(wh_call_t *call) {
  wh_ignore(call, PLACEMENT "|tied_operands");
  const wh_region_t *body = wh_region_at(call, 0);
  wh_data_t captured = wh_operand_data(call);
  captured.count = WH_MIN(captured.count, body->blocks.items[0]->arguments.count);
  wh_data_t yielded = wh_run_region(call, body, captured);
  for (size_t i = 0; i < call->op->results.count; i++)
    wh_give_datum(call, i < yielded.count / 2 ? yielded.items[i] : NULL);
}

// Dispatches.

static int64_t bind(wh_call_t *call, const wh_memref_t *resource, int64_t offset, int64_t size) {
  return wh_memory_window(call, wh_size_add(call, resource->address, offset), size, false);
}

// The resources among the operands are bound first, and then the results that are tied to none.
static void dispatch_values(wh_call_t *call, wh_data_t offsets, wh_data_t result_sizes) {
  wh_data_t operands = wh_operand_segment(call, 1), constants = {0};
  wh_ints_t ties = wh_ints_from(call, "tied_operands"), bindings = {0};
  wh_data_t results = {0};
  for (size_t i = 0; i < call->op->results.count; i++) {
    uint64_t tie = i < ties.count ? (uint64_t)ties.items[i] : UINT64_MAX;
    wh_memref_t result = tie < operands.count
                             ? tied(call, operands.items[tie])
                             : new_resource(call, wh_data_int(call, result_sizes, i));
    WH_PUSH(call->arena, results, wh_datum_memref(call, result));
    if (tie < operands.count) {
      operands.items[tie] = results.items[i];
    } else {
      WH_PUSH(call->arena, operands, results.items[i]);
    }
  }
  for (size_t i = 0; i < operands.count; i++) {
    const wh_memref_t *resource = operands.items[i]->memref;
    if (!resource) WH_PUSH(call->arena, constants, operands.items[i]);
    if (!resource) continue;
    int64_t offset =
        bindings.count < offsets.count ? wh_data_int(call, offsets, bindings.count) : 0;
    int64_t binding = bind(call, resource, offset, INT64_MAX);
    WH_PUSH(call->arena, bindings, binding);
  }
  wh_launch(call, wh_operand_segment(call, 0), bindings, constants);
  wh_give_data(call, results);
}

static void tensor_dispatch(wh_call_t *call) {
  wh_ignore(call, "operand_encodings|result_encodings");
  dispatch_values(call, (wh_data_t){0}, wh_operand_segment(call, 4));
}

static void async_dispatch(wh_call_t *call) {
  dispatch_values(call, wh_operand_segment(call, 3), wh_operand_segment(call, 6));
}

static void command_dispatch(wh_call_t *call) {
  wh_ignore(call, "resource_accesses");
  wh_data_t resources = wh_operand_segment(call, 2);
  wh_data_t offsets = wh_operand_segment(call, 4), sizes = wh_operand_segment(call, 5);
  wh_ints_t bindings = {0};
  for (size_t i = 0; i < resources.count; i++) {
    WH_PUSH(call->arena, bindings,
            bind(call, wh_datum_as_memref(call, resources.items[i]), wh_data_int(call, offsets, i),
                 wh_data_int(call, sizes, i)));
  }
  wh_launch(call, wh_operand_segment(call, 0), bindings, wh_operand_segment(call, 1));
}

// clang-format off
const wh_op_row_t wh_stream_ops[] = {
    {"stream.tensor.import", .kernel = import},
    {"stream.tensor.export", .kernel = export},
    {"stream.tensor.sizeof", .kernel = tensor_size},
    {"stream.tensor.empty", .kernel = allocate_last},
    {"stream.tensor.constant", .kernel = constant},
    {"stream.tensor.splat", .kernel = splat},
    {"stream.tensor.clone", .kernel = clone},
    {"stream.tensor.slice", .kernel = tensor_slice},
    {"stream.tensor.update", .kernel = tensor_update},
    {"stream.tensor.load", .kernel = tensor_load},
    {"stream.tensor.store", .kernel = tensor_store},
    {"stream.tensor.dispatch", .kernel = tensor_dispatch, .error_model = WH_COMPOSITE},

    {"stream.async.alloca", .kernel = allocate_last},
    {"stream.async.constant", .kernel = constant},
    {"stream.async.splat", .kernel = splat},
    {"stream.async.clone", .kernel = clone},
    {"stream.async.transfer", .kernel = clone},
    {"stream.async.cast", .kernel = wh_pass_on},
    {"stream.async.barrier", .kernel = wh_pass_on},
    {"stream.async.slice", .kernel = slice},
    {"stream.async.fill", .kernel = fill},
    {"stream.async.update", .kernel = overwrite},
    {"stream.async.copy", .kernel = overwrite},
    {"stream.async.load", .kernel = load},
    {"stream.async.store", .kernel = store},
    {"stream.async.dispatch", .kernel = async_dispatch, .error_model = WH_COMPOSITE},
    {"stream.async.execute", .kernel = execute, .error_model = WH_COMPOSITE},
    {"stream.async.concurrent", .kernel = execute, .error_model = WH_COMPOSITE},

    {"stream.cmd.fill", .kernel = fill},
    {"stream.cmd.copy", .kernel = command_copy},
    {"stream.cmd.dispatch", .kernel = command_dispatch, .error_model = WH_COMPOSITE},
    {"stream.cmd.execute", .kernel = execute, .error_model = WH_COMPOSITE},
    {"stream.cmd.concurrent", .kernel = execute, .error_model = WH_COMPOSITE},
    {"stream.cmd.serial", .kernel = execute, .error_model = WH_COMPOSITE},
    {"stream.cmd.flush", .kernel = wh_do_nothing, .variant.ignored = PLACEMENT},
    {"stream.cmd.invalidate", .kernel = wh_do_nothing, .variant.ignored = PLACEMENT},

    {"stream.resource.alloc", .kernel = allocate_each},
    {"stream.resource.alloca", .kernel = allocate_each},
    {"stream.resource.dealloca", .kernel = wh_do_nothing, .variant.ignored = "prefer_origin"},
    {"stream.resource.constants", .kernel = constants},
    {"stream.resource.try_map", .kernel = try_map},
    {"stream.resource.size", .kernel = resource_size},
    {"stream.resource.subview", .kernel = subview},
    {"stream.resource.load", .kernel = load},
    {"stream.resource.store", .kernel = store},
    {"stream.resource.pack", .kernel = pack},
    {"util.buffer.constant", .kernel = constant},
    {"util.align", .kernel = align},

    {"stream.timepoint.await", .kernel = wh_pass_on, .variant.ignored = PLACEMENT},
    {"stream.timepoint.barrier", .kernel = wh_pass_on},
    {"stream.timepoint.chain_external", .kernel = wh_do_nothing},
    {"stream.timepoint.export", .kernel = wh_do_nothing},
    {"stream.timepoint.immediate", .kernel = wh_do_nothing},
    {"stream.timepoint.import", .kernel = wh_do_nothing},
    {"stream.timepoint.join", .kernel = wh_do_nothing},
    {0},
};
// clang-format on
