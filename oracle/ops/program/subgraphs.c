// oracle/ops/program/subgraphs.c: ONNX's loops, which carry some values and collect others.
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/program/control.h"

typedef struct {
  wh_data_t carried;
  wh_tensors_t *collected;  // For each of the op's other results, a tensor for each round.
  size_t collected_count;
  int64_t rounds;
} loop_t;

static loop_t begin(wh_call_t *call, wh_data_t carried, size_t carried_results) {
  const wh_blocks_t blocks = wh_region_at(call, 0)->blocks;
  const wh_op_t *yield = wh_block_terminator(blocks.items[0]);
  WH_REQUIRE(call, yield && yield->operands.count >= carried.count, "yields too few values");
  size_t count = yield->operands.count - carried.count;
  WH_REQUIRE(call, call->op->results.count <= carried_results + count, "has too many results");
  return (loop_t){carried, WH_NEW(call->arena, wh_tensors_t, count), count};
}

// Runs the body on `before`, the carried values and `after`.
static void run_round(wh_call_t *call, loop_t *loop, wh_data_t before, wh_data_t after) {
  const wh_data_t parts[] = {before, loop->carried, after};
  wh_data_t arguments = {0};
  for (size_t part = 0; part < WH_COUNT_OF(parts); part++) {
    for (size_t i = 0; i < parts[part].count; i++)
      WH_PUSH(call->arena, arguments, parts[part].items[i]);
  }
  wh_data_t yielded = wh_run_region(call, wh_region_at(call, 0), arguments);
  WH_REQUIRE(call, yielded.count == loop->carried.count + loop->collected_count,
             "has a body that gives %zu values", yielded.count);
  loop->carried = (wh_data_t){yielded.items, loop->carried.count};
  for (size_t i = 0; i < loop->collected_count; i++) {
    WH_PUSH(call->arena, loop->collected[i],
            wh_datum_tensor(call, yielded.items[loop->carried.count + i]));
  }
  loop->rounds++;
}

// Frees all that the rounds so far made, but for what the loop holds.
static void tidy(wh_call_t *call, size_t scope, loop_t *loop) {
  // Each time costs as much as has been collected, so it is done ever more seldom.
  if (loop->collected_count && loop->rounds % (loop->rounds / 16 + 1)) return;
  wh_data_t kept = {0};
  for (size_t i = 0; i < loop->carried.count; i++)
    WH_PUSH(call->arena, kept, loop->carried.items[i]);
  for (size_t i = 0; i < loop->collected_count; i++)
    WH_PUSH(call->arena, kept, wh_datum_list_of(call, loop->collected[i]));
  wh_scope_close_data(call, scope, kept);
}

// Puts `pieces`, of which there is one at least, along a new axis.
static wh_tensor_t *stack(wh_call_t *call, wh_tensors_t pieces, int64_t axis, bool is_reversed) {
  size_t along = wh_axis_of(call, axis, pieces.items[0]->shape.rank + 1);
  wh_tensors_t slices = {0};
  for (size_t i = 0; i < pieces.count; i++) {
    wh_tensor_t *piece = pieces.items[is_reversed ? pieces.count - 1 - i : i];
    WH_PUSH(call->arena, slices, wh_unsqueeze(call, piece, WH_AXIS(along)));
  }
  return wh_concat(call, slices, along);
}

static void give_stacked(wh_call_t *call, wh_tensors_t pieces, int64_t axis, bool is_reversed) {
  size_t position = call->given.count;
  if (position >= call->op->results.count) return;
  if (pieces.count) {
    wh_give(call, stack(call, pieces, axis, is_reversed));
    return;
  }
  wh_shape_t shape = wh_result_shape(call, position);
  shape.dims[wh_axis_of(call, axis, shape.rank)] = 0;
  if (wh_shape_count(shape) < 0) wh_unsupported(call, "no rounds and a dynamic result");
  wh_give(call, wh_tensor_new(call, wh_result_element(call, position), shape));
}

// The condition is carried like the other values. If the op has none, the body's is ignored.
static void onnx_loop(wh_call_t *call) {
  wh_tensor_t *limit = wh_operand_optional(call, 0);
  bool has_condition = wh_operand_optional(call, 1) != NULL;
  WH_REQUIRE(call, call->op->operands.count >= 2 && (limit || has_condition), "never ends");
  wh_data_t carried = wh_data_from(call, wh_operand_data(call), 1);
  carried.items = wh_arena_copy(call->arena, carried.items, carried.count, sizeof(wh_datum_t *));
  if (!has_condition) carried.items[0] = wh_datum_of(call, wh_truth(call, true));
  loop_t loop = begin(call, carried, carried.count - 1);
  int64_t rounds = limit ? wh_int_of(call, limit) : INT64_MAX;
  size_t scope = wh_scope_open(call);
  while (loop.rounds < rounds && (!has_condition || wh_data_int(call, loop.carried, 0))) {
    wh_datum_t *counter = wh_datum_of(call, wh_integer(call, loop.rounds));
    run_round(call, &loop, (wh_data_t){&counter, 1}, (wh_data_t){0});
    tidy(call, scope, &loop);
  }
  wh_give_data(call, wh_data_from(call, loop.carried, 1));
  for (size_t i = 0; i < loop.collected_count; i++) give_stacked(call, loop.collected[i], 0, false);
}

// `operands` are the states, and then the tensors to scan.
static loop_t scan(wh_call_t *call, wh_data_t operands) {
  uint64_t count = (uint64_t)wh_int_from(call, "num_scan_inputs", 0);
  WH_REQUIRE(call, count && count <= operands.count, "has a wrong num_scan_inputs");
  size_t states = operands.count - count;
  wh_ints_t axes = wh_ints_for_each(call, "scan_input_axes", count, 0);
  wh_ints_t backwards = wh_ints_for_each(call, "scan_input_directions|directions", count, 0);
  wh_tensors_t inputs = {0};
  for (size_t i = 0; i < count; i++) {
    wh_tensor_t *input = wh_datum_tensor(call, operands.items[states + i]);
    WH_REQUIRE(call, input->shape.rank, "scans a scalar");
    input = wh_move_axis(call, input, wh_axis_of(call, axes.items[i], input->shape.rank), 0);
    WH_PUSH(call->arena, inputs, input);
    WH_REQUIRE(call, input->shape.dims[0] == inputs.items[0]->shape.dims[0],
               "scans tensors of different lengths");
  }
  int64_t length = inputs.items[0]->shape.dims[0];
  loop_t loop = begin(call, (wh_data_t){operands.items, states}, states);
  wh_data_t slices = {WH_NEW(call->arena, wh_datum_t *, count), count};
  size_t scope = wh_scope_open(call);
  while (loop.rounds < length) {
    for (size_t i = 0; i < count; i++) {
      int64_t index = backwards.items[i] ? length - 1 - loop.rounds : loop.rounds;
      slices.items[i] = wh_datum_of(call, wh_item_at(call, inputs.items[i], 0, index));
    }
    run_round(call, &loop, (wh_data_t){0}, slices);
    tidy(call, scope, &loop);
  }
  return loop;
}

// In opset 8 the first operand has lengths, and every other a batch axis first.
static void scan_batches(wh_call_t *call) {
  if (wh_operand_optional(call, 0)) wh_unsupported(call, "sequence_lens");
  wh_tensor_t *first = wh_operand(call, 1);
  WH_REQUIRE(call, first->shape.rank, "has no batch axis");
  size_t count = call->op->results.count;
  wh_tensors_t *batches = WH_NEW(call->arena, wh_tensors_t, count);
  for (int64_t batch = 0; batch < first->shape.dims[0]; batch++) {
    wh_data_t operands = {0};
    for (size_t i = 1; i < call->op->operands.count; i++)
      WH_PUSH(call->arena, operands,
              wh_datum_of(call, wh_item_at(call, wh_operand(call, i), 0, batch)));
    loop_t loop = scan(call, operands);
    if (!loop.rounds) wh_unsupported(call, "batches of no length");
    for (size_t i = 0; i < count; i++) {
      WH_PUSH(call->arena, batches[i],
              i < loop.carried.count
                  ? wh_datum_tensor(call, loop.carried.items[i])
                  : stack(call, loop.collected[i - loop.carried.count], 0, false));
    }
  }
  for (size_t i = 0; i < count; i++) give_stacked(call, batches[i], 0, false);
}

static void onnx_scan(wh_call_t *call) {
  // The importer may have raised the opset and left the op as it was.
  if (wh_onnx_opset(call) < 9 || !wh_operand_optional(call, 0)) {
    scan_batches(call);
    return;
  }
  loop_t loop = scan(call, wh_operand_data(call));
  wh_ints_t axes = wh_ints_for_each(call, "scan_output_axes", loop.collected_count, 0);
  wh_ints_t backwards = wh_ints_for_each(call, "scan_output_directions", loop.collected_count, 0);
  wh_give_data(call, loop.carried);
  for (size_t i = 0; i < loop.collected_count; i++)
    give_stacked(call, loop.collected[i], axes.items[i], backwards.items[i]);
}

// Each round takes an item of every sequence, and every tensor whole.
static void sequence_map(wh_call_t *call) {
  wh_data_t operands = wh_operand_data(call);
  WH_REQUIRE(call, operands.count && operands.items[0]->kind == WH_DATUM_LIST, "needs a sequence");
  size_t length = operands.items[0]->items.count;
  loop_t loop = begin(call, (wh_data_t){0}, 0);
  for (size_t round = 0; round < length; round++) {
    wh_data_t arguments = {0};
    for (size_t i = 0; i < operands.count; i++) {
      wh_datum_t *operand = operands.items[i];
      bool is_sequence = operand->kind == WH_DATUM_LIST;
      WH_REQUIRE(call, !is_sequence || operand->items.count == length,
                 "has sequences of different lengths");
      WH_PUSH(call->arena, arguments, is_sequence ? operand->items.items[round] : operand);
    }
    run_round(call, &loop, arguments, (wh_data_t){0});
  }
  for (size_t i = 0; i < loop.collected_count; i++)
    wh_give_datum(call, wh_datum_list_of(call, loop.collected[i]));
}

// clang-format off
const wh_op_row_t wh_subgraph_ops[] = {
    {"onnx.Loop", .kernel = onnx_loop, .error_model = WH_COMPOSITE},
    {"onnx.Scan", .kernel = onnx_scan, .error_model = WH_COMPOSITE},
    {"onnx.SequenceMap", .kernel = sequence_map, .error_model = WH_COMPOSITE},
    {0},
};
// clang-format on
