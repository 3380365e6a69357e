// oracle/ops/lowered/reduction.c: reductions and contractions of vectors.
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/lowered/vector.h"

typedef struct {
  const char *name;
  const char *op;  // The op of two elements whose function it folds.
  const wh_function_t *function;
  double neutral;  // An infinity is the greatest or least integer.
  bool is_unsigned;
} kind_t;

static const kind_t kinds[] = {
    {"add", NULL, &wh_fn_add, 0},
    {"mul", NULL, &wh_fn_mul, 1},
    {"and", NULL, &wh_fn_and, -1},
    {"or", NULL, &wh_fn_or, 0},
    {"xor", NULL, &wh_fn_xor, 0},
    {"maxsi", NULL, &wh_fn_max, -INFINITY},
    {"minsi", NULL, &wh_fn_min, INFINITY},
    {"maxui", NULL, &wh_fn_max, -INFINITY, true},
    {"minui", NULL, &wh_fn_min, INFINITY, true},
    {"maximumf", NULL, &wh_fn_max, -INFINITY},
    {"minimumf", NULL, &wh_fn_min, INFINITY},
    {"maxnumf", "arith.maxnumf", NULL, NAN},
    {"minnumf", "arith.minnumf", NULL, NAN},
};

static const kind_t *find_kind(wh_call_t *call, const char *name) {
  for (size_t i = 0; i < WH_COUNT_OF(kinds); i++) {
    if (wh_string_equal(kinds[i].name, name)) return &kinds[i];
  }
  wh_unsupported(call, "the kind '%s'", name);
}

wh_tensor_t *wh_vector_reduce(wh_call_t *call, const char *kind_name, wh_tensor_t *x,
                              wh_axes_t axes, wh_tensor_t *mask, wh_tensor_t *first) {
  const kind_t *kind = find_kind(call, kind_name);
  const wh_element_t *element = x->element;
  // A signless i1 is -1 if it is true.
  if (element == WH_BOOL && kind->function != &wh_fn_and && kind->function != &wh_fn_or &&
      kind->function != &wh_fn_xor && !kind->is_unsigned)
    wh_unsupported(call, "'%s' on i1", kind->name);
  if (kind->is_unsigned) x = wh_as_unsigned(call, x);
  if (mask) x = wh_select(call, mask, x, wh_number(call, x, kind->neutral));
  wh_shape_t kept = x->shape;
  for (size_t axis = 0; axis < kept.rank; axis++) {
    if (axes & WH_AXIS(axis)) kept.dims[axis] = 1;
  }
  if (first) first = wh_reshape(call, wh_cast(call, first, x->element), kept);
  const wh_function_t *function = kind->op ? wh_op_row_named(kind->op)->function : kind->function;
  return wh_promote(call, wh_squeeze(call, wh_fold(call, function, x, axes, first), axes), element);
}

static const char *kind_of(wh_call_t *call) {
  wh_ignore(call, "fastmath");
  return wh_string_from(call, "kind", "add");
}

static void reduction(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_axes_t axes = wh_has(call, "reduction_dims")
                       ? wh_axes_from(call, "reduction_dims", x->shape.rank)
                       : WH_AXES(0, x->shape.rank);
  wh_give(call, wh_vector_reduce(call, kind_of(call), x, axes, wh_enclosing_mask(call),
                                 wh_operand_optional(call, 1)));
}

// The operands are a vector, or a start and a vector, and then perhaps a mask and a length.
static void llvm_reduction(wh_call_t *call) {
  wh_ignore(call, "fastmathFlags");
  bool has_start = call->op->operands.count > 1;
  wh_tensor_t *x = wh_of_rank(call, wh_operand(call, has_start), 1);
  wh_tensor_t *mask = wh_operand_optional(call, 2);
  if (mask) {
    wh_tensor_t *length = wh_cast(call, wh_operand(call, 3), WH_I64);
    mask = wh_and(call, mask, wh_less(call, wh_iota(call, 1, 0, x->count), length));
  }
  wh_give(call, wh_vector_reduce(call, call->row->variant.namesake, x, WH_AXIS(0), mask,
                                 has_start ? wh_operand(call, 0) : NULL));
}

// The axes of an operand in the order of their loops. `out_loops` gets those loops.
static wh_ints_t order_by_loop(wh_call_t *call, wh_ints_t loops, size_t count,
                               wh_axes_t *out_loops) {
  wh_ints_t order = {0};
  *out_loops = 0;
  for (size_t loop = 0; loop < count; loop++) {
    for (size_t axis = 0; axis < loops.count; axis++) {
      if (loops.items[axis] != (int64_t)loop) continue;
      WH_PUSH(call->arena, order, (int64_t)axis);
      *out_loops |= WH_AXIS(loop);
    }
  }
  return order;
}

wh_tensor_t *wh_vector_contract(wh_call_t *call, wh_tensors_t abc, const wh_ints_t *loops,
                                size_t loop_count, wh_tensor_t *mask) {
  if (loop_count > WH_MAX_RANK) wh_unsupported(call, "so many loops");
  wh_tensor_t *spread[3];
  wh_axes_t present = 0, all = WH_AXES(0, loop_count);
  wh_ints_t order = {0};
  for (size_t i = 0; i < WH_COUNT_OF(spread); i++) {
    order = order_by_loop(call, loops[i], loop_count, &present);
    wh_tensor_t *x = wh_cast(call, abc.items[i], abc.items[2]->element);
    spread[i] = wh_unsqueeze(call, wh_permute(call, x, order), all & ~present);
  }
  wh_tensor_t *sum = wh_vector_reduce(call, "add", wh_mul(call, spread[0], spread[1]),
                                      all & ~present, mask, spread[2]);
  wh_ints_t back = {WH_NEW(call->arena, int64_t, order.count), order.count};
  for (size_t i = 0; i < order.count; i++) back.items[order.items[i]] = (int64_t)i;
  return wh_permute(call, sum, back);
}

size_t wh_contraction_loops(wh_call_t *call, wh_ints_t *out_loops) {
  wh_ignore(call, "iterator_types");
  wh_strings_t maps = wh_attr_items(call, "indexing_maps");
  if (maps.count != 3) wh_unsupported(call, "%zu operands", maps.count);
  size_t count = 0;
  for (size_t i = 0; i < maps.count; i++) {
    uint32_t mixed = 0;
    if (!wh_attr_read_map(call->arena, maps.items[i], &count, &out_loops[i], &mixed) || mixed)
      wh_unsupported(call, "the map %s", maps.items[i]);
  }
  return count;
}

static void contract(wh_call_t *call) {
  if (!wh_string_equal(kind_of(call), "add")) wh_unsupported(call, "a kind other than 'add'");
  wh_ints_t loops[3];
  size_t count = wh_contraction_loops(call, loops);
  wh_tensors_t abc = WH_TENSORS(wh_operand(call, 0), wh_operand(call, 1), wh_operand(call, 2));
  wh_give(call, wh_vector_contract(call, abc, loops, count, wh_enclosing_mask(call)));
}

// The second operand may be a scalar.
static void outer_product(wh_call_t *call) {
  if (!wh_string_equal(kind_of(call), "add")) wh_unsupported(call, "a kind other than 'add'");
  wh_tensor_t *b = wh_operand(call, 1), *c = wh_operand_optional(call, 2);
  wh_tensor_t *result = wh_mul(call, wh_append_axes(call, wh_operand(call, 0), b->shape.rank), b);
  wh_tensor_t *mask = wh_enclosing_mask(call);
  if (c) result = wh_add(call, c, result);
  wh_give(call, c && mask ? wh_select(call, mask, result, c) : result);
}

#define LLVM(kind) .kernel = llvm_reduction, .error_model = WH_COMPOSITE, .variant.namesake = (kind)
#define BOTH(name, kind)                           \
  {"llvm.intr.vector.reduce." name, LLVM(kind)}, { \
    "llvm.intr.vp.reduce." name, LLVM(kind)        \
  }

// clang-format off
const wh_op_row_t wh_vector_reduction_ops[] = {
    {"vector.reduction", .kernel = reduction, .error_model = WH_COMPOSITE},
    {"vector.multi_reduction", .kernel = reduction, .error_model = WH_COMPOSITE},
    {"vector.contract", .kernel = contract, .error_model = WH_DOT_PRODUCT},
    {"vector.outerproduct", .kernel = outer_product, .error_model = WH_COMPOSITE},
    BOTH("add", "add"), BOTH("fadd", "add"), BOTH("mul", "mul"), BOTH("fmul", "mul"),
    BOTH("and", "and"), BOTH("or", "or"), BOTH("xor", "xor"),
    BOTH("smax", "maxsi"), BOTH("smin", "minsi"), BOTH("umax", "maxui"), BOTH("umin", "minui"),
    BOTH("fmax", "maxnumf"), BOTH("fmin", "minnumf"),
    BOTH("fmaximum", "maximumf"), BOTH("fminimum", "minimumf"),
    {0},
};
// clang-format on
