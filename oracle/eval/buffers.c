// oracle/eval/buffers.c: lets the kernel of an op on tensors serve for its form on buffers, which
// has no results and writes to its last operands.
#include "ir/attribute.h"
#include "oracle/eval/machine.h"
#include "oracle/eval/memory.h"

static size_t count_outputs(wh_arena_t *arena, const wh_op_t *op) {
  const wh_op_t *yield = wh_op_body(op) ? wh_block_terminator(wh_op_body(op)) : NULL;
  if (yield && wh_string_equal(yield->name, "linalg.yield")) return yield->operands.count;
  const char *segments = wh_op_attr(op, WH_OPERAND_SEGMENTS);
  wh_ints_t sizes;
  if (segments && wh_attr_read_ints(arena, segments, &sizes) && sizes.count == 2)
    return (size_t)sizes.items[1];
  if (wh_string_ends_with(op->name, ".sort")) return op->operands.count;
  return wh_string_ends_with(op->name, ".scan") ? 2 : 1;
}

const wh_op_t *wh_op_with_results(wh_arena_t *arena, const wh_op_t *op) {
  if (!wh_op_is(op, WH_PAYLOAD) || op->results.count || !op->operands.count ||
      !wh_string_starts_with(op->operands.items[op->operands.count - 1]->type, "memref<"))
    return NULL;
  size_t outputs = count_outputs(arena, op);
  if (outputs > op->operands.count) return NULL;
  wh_op_t *copy = wh_arena_copy(arena, op, 1, sizeof *op);
  copy->results = (wh_values_t){op->operands.items + op->operands.count - outputs, outputs};
  return copy;
}

void wh_call_write_results(wh_call_t *call) {
  for (size_t i = 0; i < call->op->results.count; i++) {
    const wh_datum_t *output = wh_value_get(call, call->op->results.items[i]);
    wh_memref_write(call, wh_datum_as_memref(call, output),
                    wh_datum_tensor(call, call->given.items[i]));
  }
}
