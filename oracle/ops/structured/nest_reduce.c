// oracle/ops/structured/nest_reduce.c: loop nests that are sums of products, or folds.
#include "oracle/ops/elementwise/functions.h"
#include "oracle/ops/structured/nest.h"

// The most elements that a tile's terms may have, unless its reduction alone is longer.
enum { MOST_TILE_ELEMENTS = 1 << 22 };

// An output whose body yields `combiner(output, terms)`.
typedef struct {
  size_t operand;
  wh_axes_t parallel;
  wh_axes_t reduced;
  const wh_function_t *combiner;  // NULL if nothing is reduced, and the term is the output.
  bool is_unsigned;
  wh_nest_part_t parts[2];  // The term, or its two factors.
  size_t part_count;
} reduction_t;

// Recognising one.

// The ops that give the same in any order, rounding aside.
static const struct {
  const char *name;
  const wh_function_t *function;
  bool is_unsigned;
} combiners[] = {
    {"arith.addf", &wh_fn_add},           {"arith.addi", &wh_fn_add},
    {"complex.add", &wh_fn_add},          {"arith.mulf", &wh_fn_mul},
    {"arith.muli", &wh_fn_mul},           {"complex.mul", &wh_fn_mul},
    {"arith.maximumf", &wh_fn_max},       {"arith.minimumf", &wh_fn_min},
    {"arith.maxnumf", &wh_fn_max_number}, {"arith.minnumf", &wh_fn_min_number},
    {"arith.maxsi", &wh_fn_max},          {"arith.minsi", &wh_fn_min},
    {"arith.maxui", &wh_fn_max, true},    {"arith.minui", &wh_fn_min, true},
    {"arith.andi", &wh_fn_and},           {"arith.ori", &wh_fn_or},
    {"arith.xori", &wh_fn_xor},
};

// The function that gives `value`, if it is one of `combiners` and in the body.
static const wh_function_t *combiner_of(const wh_nest_t *nest, const wh_value_t *value,
                                        bool *out_is_unsigned) {
  const wh_op_t *op = value->producer;
  if (!op || op->block->region != nest->body || op->operands.count != 2) return NULL;
  // Its own kernel must see to a promise not to overflow.
  const char *flags = wh_op_attr(op, "overflowFlags");
  if (flags && !wh_string_ends_with(flags, "<none>")) return NULL;
  for (size_t i = 0; i < WH_COUNT_OF(combiners); i++) {
    if (!wh_string_equal(op->name, combiners[i].name)) continue;
    const wh_function_t *function = combiners[i].function;
    // In arith, a true i1 is -1, and twice that wraps to false.
    if (wh_element_find(value->type) == WH_BOOL && function != &wh_fn_and && function != &wh_fn_or)
      return function == &wh_fn_xor || wh_string_equal(op->name, "arith.addi") ? &wh_fn_xor : NULL;
    *out_is_unsigned = combiners[i].is_unsigned;
    return function;
  }
  return NULL;
}

static bool reads_outputs(const wh_nest_t *nest, const wh_nest_part_t *part) {
  for (size_t i = nest->input_count; i < nest->operands.count; i++) {
    if (part->reads[i]) return true;
  }
  return false;
}

static bool is_all_zero(wh_call_t *call, wh_tensor_t *x) {
  x = wh_unpack(call, x);
  for (int64_t i = 0; i < x->count; i++) {
    bool is_zero = x->element->kind == WH_COMPLEX ? x->complexes[i] == 0 : wh_real_at(x, i) == 0;
    if (!is_zero || wh_doubt_at(x, i) != 0) return false;
  }
  return true;
}

// Splits a sum's term into two factors, where a matrix product would do better than a fold.
static void find_factors(const wh_nest_t *nest, const wh_value_t *term, reduction_t *reduction) {
  bool is_unsigned = false;
  if (reduction->combiner != &wh_fn_add || combiner_of(nest, term, &is_unsigned) != &wh_fn_mul)
    return;
  // Rounding each step starts from the output, and a matrix product starts from zero.
  wh_call_t *call = nest->call;
  if (call->rounds_steps && !is_all_zero(call, nest->operands.items[reduction->operand])) return;
  wh_value_t **factors = term->producer->operands.items;
  wh_nest_part_t a = wh_nest_part(nest, (wh_values_t){&factors[0], 1});
  wh_nest_part_t b = wh_nest_part(nest, (wh_values_t){&factors[1], 1});
  if (!((a.loops ^ b.loops) & wh_tile_varying(&nest->whole))) return;
  reduction->parts[0] = a;
  reduction->parts[1] = b;
  reduction->part_count = 2;
}

static bool recognise(const wh_nest_t *nest, size_t operand, reduction_t *out_reduction) {
  const wh_block_t *block = nest->body->blocks.items[0];
  wh_axes_t parallel = wh_nest_parallel_loops(nest, operand);
  wh_axes_t reduced = wh_tile_varying(&nest->whole) & ~parallel;
  if (reduced & wh_nest_loops_of(nest, operand)) return false;
  *out_reduction = (reduction_t){operand, parallel, reduced, .part_count = 1};

  wh_value_t **term = &wh_block_terminator(block)->operands.items[operand - nest->input_count];
  if (reduced) {
    out_reduction->combiner = combiner_of(nest, *term, &out_reduction->is_unsigned);
    if (!out_reduction->combiner || operand >= block->arguments.count) return false;
    wh_value_t **combined = (*term)->producer->operands.items;
    const wh_value_t *output = block->arguments.items[operand];
    if (combined[0] != output && combined[1] != output) return false;
    term = &combined[combined[0] == output];
  }
  wh_nest_part_t part = wh_nest_part(nest, (wh_values_t){term, 1});
  if (reads_outputs(nest, &part)) return false;
  out_reduction->parts[0] = part;
  find_factors(nest, *term, out_reduction);
  return true;
}

// Computing one, in loop space.

static wh_shape_t shape_along(const wh_tile_t *tile, wh_axes_t loops) {
  wh_shape_t shape = tile->sizes;
  for (size_t loop = 0; loop < shape.rank; loop++) {
    if (!(loops & WH_AXIS(loop))) shape.dims[loop] = 1;
  }
  return shape;
}

static const char *letters_of(wh_call_t *call, wh_axes_t loops) {
  char *letters = WH_NEW(call->arena, char, WH_MAX_RANK + 1);
  for (size_t loop = 0, count = 0; loop < WH_MAX_RANK; loop++) {
    if (loops & WH_AXIS(loop)) letters[count++] = (char)('a' + loop);
  }
  return letters;
}

static wh_tensor_t *sum_products(const wh_nest_t *nest, const reduction_t *reduction,
                                 const wh_tile_t *tile) {
  wh_call_t *call = nest->call;
  wh_tensor_t *factors[2];
  wh_axes_t loops[2];
  for (size_t i = 0; i < 2; i++) {
    wh_tensor_t *x = wh_nest_run_part(nest, &reduction->parts[i], tile).items[0];
    loops[i] = wh_tile_varying(&(wh_tile_t){x->shape}) | reduction->reduced;
    x = wh_broadcast(call, x, shape_along(tile, loops[i]));
    factors[i] = wh_reshape(call, x, wh_shape_without(x->shape, ~loops[i]));
  }
  wh_axes_t kept = (loops[0] | loops[1]) & reduction->parallel;
  wh_tensor_t *sum = wh_contract(call, factors[0], letters_of(call, loops[0]), factors[1],
                                 letters_of(call, loops[1]), letters_of(call, kept));
  wh_tensor_t *first = wh_nest_read(nest, reduction->operand, tile);
  sum = wh_add(call, first, wh_reshape(call, sum, shape_along(tile, kept)));
  if (sum->element->kind == WH_INTEGER || is_all_zero(call, first)) return sum;
  // The output may be a part of every partial sum, and so of every rounding.
  return wh_allow(call, sum, (double)wh_shape_count_along(tile->sizes, reduction->reduced), first);
}

static wh_tensor_t *fold_terms(const wh_nest_t *nest, const reduction_t *reduction,
                               const wh_tile_t *tile) {
  wh_call_t *call = nest->call;
  wh_tensor_t *terms = wh_nest_run_part(nest, &reduction->parts[0], tile).items[0];
  terms = wh_broadcast(call, terms, tile->sizes);
  if (!reduction->combiner) return terms;
  wh_tensor_t *first = wh_nest_read(nest, reduction->operand, tile);
  if (!reduction->is_unsigned)
    return wh_fold(call, reduction->combiner, terms, reduction->reduced, first);
  wh_tensor_t *folded = wh_fold(call, reduction->combiner, wh_as_unsigned(call, terms),
                                reduction->reduced, wh_as_unsigned(call, first));
  return wh_cast(call, folded, first->element);
}

// The loops of the largest tensor that `tile` needs.
static wh_axes_t widest_loops(const reduction_t *reduction, const wh_tile_t *tile) {
  if (reduction->part_count == 1) return reduction->parallel | reduction->reduced;
  wh_axes_t a = reduction->parts[0].loops | reduction->reduced;
  wh_axes_t b = reduction->parts[1].loops | reduction->reduced;
  return wh_shape_count_along(tile->sizes, a) >= wh_shape_count_along(tile->sizes, b) ? a : b;
}

// Only parallel loops are split, since a bound on rounding must hold for any order of the rest.
static wh_tensor_t *reduce_tile(const wh_nest_t *nest, const reduction_t *reduction,
                                const wh_tile_t *tile) {
  wh_call_t *call = nest->call;
  wh_axes_t widest = widest_loops(reduction, tile);
  wh_axes_t splittable = widest & reduction->parallel & wh_tile_varying(tile);
  int64_t elements = wh_shape_count_along(tile->sizes, widest);
  if (elements <= MOST_TILE_ELEMENTS || !splittable)
    return (reduction->part_count == 2 ? sum_products : fold_terms)(nest, reduction, tile);

  size_t loop = (size_t)__builtin_ctz(splittable);
  int64_t size = tile->sizes.dims[loop];
  int64_t step = WH_MAX(1, MOST_TILE_ELEMENTS / (elements / size));
  wh_tensors_t pieces = {0};
  for (int64_t done = 0; done < size; done += step) {
    wh_tile_t piece = *tile;
    piece.starts[loop] += done;
    piece.sizes.dims[loop] = WH_MIN(step, size - done);
    size_t scope = wh_scope_open(call);
    WH_PUSH(call->arena, pieces, reduce_tile(nest, reduction, &piece));
    wh_scope_close(call, scope, (wh_tensors_t){&pieces.items[pieces.count - 1], 1});
  }
  return wh_concat(call, pieces, loop);
}

bool wh_nest_reduce(wh_nest_t *nest) {
  size_t count = nest->operands.count - nest->input_count;
  reduction_t *reductions = WH_NEW(nest->call->arena, reduction_t, count);
  for (size_t i = 0; i < count; i++) {
    if (!recognise(nest, nest->input_count + i, &reductions[i])) return false;
  }
  for (size_t i = 0; i < count; i++) {
    size_t operand = reductions[i].operand;
    wh_tensor_t *value = reduce_tile(nest, &reductions[i], &nest->whole);
    nest->operands.items[operand] = wh_nest_write(nest, operand, &nest->whole, value);
  }
  return true;
}
