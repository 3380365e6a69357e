// oracle/ops/lowered/interface.c: executables, and how their functions reach what a dispatch gives.
#include <string.h>

#include "base/regex.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/lowered/launch.h"
#include "oracle/ops/program/control.h"

// The first result is the binding's elements from `offset` on, which is in bytes.
static void give_subspan(wh_call_t *call, int64_t binding, int64_t offset, wh_data_t sizes) {
  WH_REQUIRE(call, call->op->results.count, "lacks its result");
  const char *type = wh_module_resolve(call->module, call->op->results.items[0]->type);
  wh_match_t match;
  if (wh_regex_find(wh_regex_of("\\A![\\w.]+<\\w+:(.*)>\\z"), wh_text_of(type), &match))
    type = wh_intern(match.groups[1]);
  // One executable may have chosen the layout already, while the next has not.
  if (wh_string_starts_with(type, "tensor<") && strchr(type, ',') &&
      wh_string_starts_with(call->op->name, "hal."))
    wh_unsupported(call, "a tensor whose layout is not chosen yet");
  wh_memref_t memref = {binding, wh_element_of_type(call, type),
                        wh_layout_row_major(wh_shape_with_sizes(call, type, &sizes))};
  if (strstr(type, "offset: ")) {
    memref.layout.offset = offset / wh_stored_bytes(call, memref.element);
  } else {
    memref.address = (int64_t)((uint64_t)binding + (uint64_t)offset);
  }
  wh_give_memref(call, memref);
}

static void stream_subspan(wh_call_t *call) {
  wh_data_t operands = wh_operand_data(call);
  give_subspan(call, wh_data_int(call, operands, 0), wh_data_int(call, operands, 1),
               wh_data_from(call, operands, 2));
}

static void hal_subspan(wh_call_t *call) {
  wh_ignore(call, "layout|descriptor_flags|descriptor_type");
  wh_ints_t bindings = wh_launch_of(call)->bindings;
  uint64_t binding = (uint64_t)wh_int_needed(call, "binding");
  if (wh_int_from(call, "set", 0) || binding >= bindings.count)
    wh_unsupported(call, "a binding that its dispatch does not give");
  wh_data_t offset = wh_operand_segment(call, 0);
  give_subspan(call, bindings.items[binding], offset.count ? wh_data_int(call, offset, 0) : 0,
               wh_operand_segment(call, 1));
}

static void load_constant(wh_call_t *call) {
  wh_ignore(call, "layout|values");
  wh_data_t constants = wh_launch_of(call)->constants;
  uint64_t ordinal = (uint64_t)wh_int_needed(call, "ordinal|index");
  WH_REQUIRE(call, ordinal < constants.count, "asks for a constant that it is not given");
  wh_give_datum(call, constants.items[ordinal]);
}

static void give_along(wh_call_t *call, const int64_t *grid) {
  wh_ignore(call, "upper_bound|range");
  uint64_t axis = (uint64_t)wh_int_from(call, "dimension", (int64_t)call->row->variant.axis);
  WH_REQUIRE(call, axis < WH_GRID_RANK, "has no such dimension");
  wh_give(call, wh_integer(call, grid[axis]));
}

static void id(wh_call_t *call) {
  give_along(call, wh_launch_of(call)->workgroup);
}

static void count(wh_call_t *call) {
  give_along(call, wh_launch_of(call)->workgroup_count);
}

static void size(wh_call_t *call) {
  give_along(call, wh_launch_of(call)->workgroup_size);
}

#define ID .kernel = id, .traits.asks_workgroup = true

// clang-format off
const wh_op_row_t wh_interface_ops[] = {
    {"hal.executable", .kernel = wh_define},
    {"stream.executable", .kernel = wh_define},
    {"iree_codegen.workgroup_count_hint", .kernel = wh_define},

    {"stream.binding.subspan", .kernel = stream_subspan},
    {"hal.interface.binding.subspan", .kernel = hal_subspan},
    {"hal.interface.constant.load", .kernel = load_constant},

    {"hal.interface.workgroup.id", ID},
    {"stream.dispatch.workgroup.id", ID},
    {"rocdl.workgroup.id.x", ID, .variant.axis = 0},
    {"rocdl.workgroup.id.y", ID, .variant.axis = 1},
    {"rocdl.workgroup.id.z", ID, .variant.axis = 2},
    {"hal.interface.workgroup.count", .kernel = count},
    {"stream.dispatch.workgroup.count", .kernel = count},
    {"rocdl.grid.dim.x", .kernel = count, .variant.axis = 0},
    {"rocdl.grid.dim.y", .kernel = count, .variant.axis = 1},
    {"rocdl.grid.dim.z", .kernel = count, .variant.axis = 2},
    {"hal.interface.workgroup.size", .kernel = size},
    {"rocdl.workgroup.dim.x", .kernel = size, .variant.axis = 0},
    {"rocdl.workgroup.dim.y", .kernel = size, .variant.axis = 1},
    {"rocdl.workgroup.dim.z", .kernel = size, .variant.axis = 2},
    {0},
};
// clang-format on
