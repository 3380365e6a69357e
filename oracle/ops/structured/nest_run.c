// oracle/ops/structured/nest_run.c: runs a loop nest, as one reduction or else step by step.
#include "oracle/ops/structured/nest.h"

// Runs any body: at once across the parallel loops, and in order through the rest.
static void step_through(wh_nest_t *nest, wh_axes_t parallel) {
  wh_call_t *call = nest->call;
  wh_nest_part_t all =
      wh_nest_part(nest, wh_block_terminator(nest->body->blocks.items[0])->operands);
  wh_tensors_t outputs = {nest->operands.items + nest->input_count, all.values.count};
  wh_tile_t tile = nest->whole;
  wh_shape_t steps = tile.sizes;
  for (size_t loop = 0; loop < steps.rank; loop++)
    (parallel & WH_AXIS(loop) ? &steps : &tile.sizes)->dims[loop] = 1;
  size_t scope = wh_scope_open(call);
  do {
    wh_tensors_t values = wh_nest_run_part(nest, &all, &tile);
    for (size_t i = 0; i < outputs.count; i++)
      outputs.items[i] = wh_nest_write(nest, nest->input_count + i, &tile, values.items[i]);
    wh_scope_close(call, scope, outputs);
  } while (wh_shape_next(&steps, tile.starts));
}

void wh_nest_run(wh_call_t *call, wh_affine_map_t *maps) {
  wh_nest_t nest = wh_nest_of(call, maps);
  nest.body = wh_region_at(call, 0);
  const wh_block_t *block = nest.body->blocks.count == 1 ? nest.body->blocks.items[0] : NULL;
  const wh_op_t *yield = block ? wh_block_terminator(block) : NULL;
  WH_REQUIRE(call,
             yield && yield->operands.count == call->op->results.count &&
                 block->arguments.count <= nest.operands.count,
             "has a body that does not fit its operands and results");

  // The outputs' maps say which loops reduce, whatever `iterator_types` claims.
  wh_axes_t varying = wh_tile_varying(&nest.whole);
  wh_axes_t parallel = varying;
  for (size_t i = nest.input_count; i < nest.operands.count; i++)
    parallel &= wh_nest_parallel_loops(&nest, i);
  if (wh_shape_count(nest.whole.sizes) && (parallel == varying || !wh_nest_reduce(&nest)))
    step_through(&nest, parallel);
  for (size_t i = nest.input_count; i < nest.operands.count; i++)
    wh_give(call, nest.operands.items[i]);
}
