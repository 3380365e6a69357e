// oracle/ops/structured/nest.h: a loop nest that reaches its operands through affine maps.
//
// Nothing here loops over elements. In "loop space" a tensor has an axis for each loop, of size one
// where it does not vary, and the body runs on such tensors whole.
#ifndef WH_ORACLE_OPS_STRUCTURED_NEST_H
#define WH_ORACLE_OPS_STRUCTURED_NEST_H

#include "oracle/ops/structured/affine.h"

// A box of iterations.
typedef struct wh_tile {
  wh_shape_t sizes;
  int64_t starts[WH_MAX_RANK];
} wh_tile_t;

typedef struct {
  wh_call_t *call;
  const wh_region_t *body;
  wh_tensors_t operands;  // The inputs, and then the outputs so far. They may be packed.
  size_t input_count;
  const wh_affine_map_t *maps;
  wh_tile_t whole;
} wh_nest_t;

// The ops of the body that some of its values need.
typedef struct {
  wh_values_t values;
  wh_ops_t ops;
  bool *reads;      // For each operand.
  wh_axes_t loops;  // Those that the values can vary along.
} wh_nest_part_t;

// Where an op may spell a map for each operand.
#define WH_NEST_MAPS "indexing_maps|linalg.memoized_indexing_maps"
wh_affine_map_t *wh_nest_spelled_maps(wh_call_t *call);

// The nest of an op whose last operands are its outputs, without its body. It takes `maps` over.
wh_nest_t wh_nest_of(wh_call_t *call, wh_affine_map_t *maps);
// Runs that nest with the op's body, and gives the op's results.
void wh_nest_run(wh_call_t *call, wh_affine_map_t *maps);

// For the ways to run a nest.

// The loops that run more than once.
wh_axes_t wh_tile_varying(const wh_tile_t *tile);
// The values of one loop's counter, in loop space.
wh_tensor_t *wh_tile_counter(wh_call_t *call, const wh_tile_t *tile, size_t loop);

// The loops in an operand's map.
wh_axes_t wh_nest_loops_of(const wh_nest_t *nest, size_t operand);
// The loops that can all run at once, because no two of their iterations meet in this output.
wh_axes_t wh_nest_parallel_loops(const wh_nest_t *nest, size_t operand);
// What `tile` sees of an operand, in loop space.
wh_tensor_t *wh_nest_read(const wh_nest_t *nest, size_t operand, const wh_tile_t *tile);
// The operand with that replaced by `value`. Only its parallel loops of `tile` are written.
wh_tensor_t *wh_nest_write(const wh_nest_t *nest, size_t operand, const wh_tile_t *tile,
                           wh_tensor_t *value);

wh_nest_part_t wh_nest_part(const wh_nest_t *nest, wh_values_t values);
// Its values on `tile`, in loop space. Meanwhile the call holds `tile`, for linalg.index.
wh_tensors_t wh_nest_run_part(const wh_nest_t *nest, const wh_nest_part_t *part,
                              const wh_tile_t *tile);

// Computes every output as a sum of products or a fold, in place in `nest`. False, with nothing
// changed, if one of them is neither.
bool wh_nest_reduce(wh_nest_t *nest);

#endif
