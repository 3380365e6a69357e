// oracle/ops/program/dispatches.c: dispatches of `flow`, which write results in pieces.
//
// Until it is tiled, a dispatch does all its work in any one workgroup, so it runs once. One that
// asks which workgroup it is in is unsupported.
#include "ir/edit/function.h"
#include "oracle/eval/memory.h"
#include "oracle/ops/layout/slice.h"
#include "oracle/ops/program/control.h"

// Adds a cell to `arguments` for each result that does not overwrite one of them. Gives the
// results' cells.
static wh_data_t bind_results(wh_call_t *call, wh_data_t *arguments) {
  wh_ints_t ties = wh_ints_from(call, "tied_operands");
  wh_data_t sizes = wh_operand_segment(call, 3);
  size_t given = arguments->count;
  wh_data_t cells = {0};
  for (size_t i = 0; i < call->op->results.count; i++) {
    wh_shape_t shape = wh_shape_with_sizes(call, call->op->results.items[i]->type, &sizes);
    int64_t tie = i < ties.count ? ties.items[i] : -1;
    if (tie < 0) {
      wh_tensor_t *blank =
          wh_undefined(call, wh_result_element(call, i), shape, "leaves it unwritten");
      WH_PUSH(call->arena, *arguments, wh_datum_cell(call, wh_datum_of(call, blank)));
      tie = (int64_t)arguments->count - 1;
    } else {
      WH_REQUIRE(call, (size_t)tie < given && arguments->items[tie]->kind == WH_DATUM_CELL,
                 "ties result %zu to no tensor", i);
    }
    WH_PUSH(call->arena, cells, arguments->items[tie]);
  }
  return cells;
}

// The operands are a workload, the arguments, and the dynamic sizes of those and of the results.
static void dispatch_to(wh_call_t *call, const wh_region_t *body) {
  wh_data_t operands = wh_operand_segment(call, 1);
  wh_values_t declared = body->blocks.items[0]->arguments;
  wh_data_t arguments = {0};
  for (size_t i = 0; i < operands.count; i++) {
    bool is_binding = i < declared.count && *declared.items[i]->type == '!';
    WH_PUSH(call->arena, arguments,
            is_binding ? wh_datum_cell(call, operands.items[i]) : operands.items[i]);
  }
  wh_data_t cells = bind_results(call, &arguments);
  wh_run_region(call, body, arguments);
  for (size_t i = 0; i < cells.count; i++) wh_give_datum(call, cells.items[i]->content);
}

static void dispatch_workgroups(wh_call_t *call) {
  dispatch_to(call, wh_region_at(call, 0));
}

// An executable exports a function of the module inside it.
static void dispatch(wh_call_t *call) {
  wh_strings_t references = wh_attr_items(call, "entry_points");
  WH_REQUIRE(call, references.count, "has no entry point");
  const wh_op_t *export = wh_symbol_resolve(call, references.items[0]);
  const wh_op_t *executable = wh_op_parent(export);
  if (!executable || !wh_string_equal(export->name, "flow.executable.export"))
    wh_unsupported(call, "an entry point that is a %s", export->name);
  wh_strings_t names = wh_symbol_references(call->arena, export);
  for (size_t i = executable->index; i < executable->end; i++) {
    const wh_op_t *op = call->module->ops.items[i];
    if (!wh_op_is(op, WH_FUNCTION) || !wh_op_body(op) ||
        !wh_strings_contain(names, wh_symbol_name(op)))
      continue;
    dispatch_to(call, op->regions.items[0]);
    return;
  }
  wh_unsupported(call, "an executable with no source");
}

// Gives false unless the operand is in memory.
static bool view_part(wh_call_t *call, size_t position, wh_memref_t *out_part) {
  const wh_memref_t *whole = wh_operand_datum(call, position)->memref;
  if (whole)
    *out_part = (wh_memref_t){whole->address, whole->element, wh_strided_view(call, whole->layout)};
  return whole != NULL;
}

static void load(wh_call_t *call) {
  wh_memref_t view;
  wh_give(call, view_part(call, 0, &view) ? wh_memref_read(call, &view)
                                          : wh_strided_extract(call, wh_operand_packed(call, 0)));
}

static void store(wh_call_t *call) {
  wh_memref_t view;
  if (view_part(call, 1, &view)) {
    wh_memref_write(call, &view, wh_operand(call, 0));
    return;
  }
  wh_datum_t *cell = wh_operand_cell(call, 1);
  wh_tensor_t *part = wh_operand_packed(call, 0);
  wh_tensor_t *whole = wh_operand_packed(call, 1);
  wh_layout_t layout = wh_strided_layout(call, whole->shape);
  bool is_whole = part->count == whole->count && part->count == wh_shape_count(layout.shape) &&
                  wh_layout_is_row_major(&layout);
  whole = is_whole ? wh_reshape(call, part, whole->shape) : wh_strided_insert(call, whole, part);
  wh_cell_set(call, cell, wh_datum_of(call, whole));
}

// clang-format off
const wh_op_row_t wh_dispatch_ops[] = {
    {"flow.dispatch", .kernel = dispatch, .error_model = WH_COMPOSITE},
    {"flow.dispatch.tensor.load", .kernel = load},
    {"flow.dispatch.tensor.store", .kernel = store},
    {"flow.dispatch.tie_shape", .kernel = wh_pass_on},
    {"flow.dispatch.workgroups", .kernel = dispatch_workgroups, .error_model = WH_COMPOSITE},
    {"flow.dispatch.workload.ordinal", .kernel = wh_pass_on, .variant.ignored = "ordinal"},
    {"flow.executable", .kernel = wh_do_nothing, .variant.ignored = "sym_name|sym_visibility"},
    {"iree_tensor_ext.dispatch.tensor.load", .kernel = load},
    {"iree_tensor_ext.dispatch.tensor.store", .kernel = store},
    {"iree_tensor_ext.dispatch.workload.ordinal", .kernel = wh_pass_on,
     .variant.ignored = "ordinal"},
    {"tensor.parallel_insert_slice", .kernel = store, .traits.joins_any_loop = true},
    {0},
};
// clang-format on
