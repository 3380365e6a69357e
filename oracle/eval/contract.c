// oracle/eval/contract.c: any sum of products of two tensors, rearranged into one matrix product.
#include <string.h>

#include "oracle/eval/arithmetic.h"
#include "oracle/eval/movement.h"

// A tensor, and a letter for each of its axes.
typedef struct {
  wh_tensor_t *tensor;
  char letters[WH_MAX_RANK + 1];
} labelled_t;

static void append(char *letters, char letter) {
  letters[strlen(letters)] = letter;
}

// Notes each letter's size, and drops the axes of size one, since those broadcast.
static labelled_t label(wh_call_t *call, wh_tensor_t *x, const char *letters, int64_t *sizes) {
  WH_REQUIRE(call, strlen(letters) == x->shape.rank, "names %zu axes of a tensor of rank %zu",
             strlen(letters), x->shape.rank);
  labelled_t labelled = {0};
  wh_axes_t units = 0;
  for (size_t axis = 0; axis < x->shape.rank; axis++) {
    int64_t *size = &sizes[(unsigned char)letters[axis]];
    if (x->shape.dims[axis] == 1) {
      units |= WH_AXIS(axis);
      continue;
    }
    WH_REQUIRE(call, *size == 1 || *size == x->shape.dims[axis],
               "contracts axes of different sizes");
    *size = x->shape.dims[axis];
    append(labelled.letters, letters[axis]);
  }
  labelled.tensor = wh_squeeze(call, x, units);
  return labelled;
}

// Those of `letters` that are in `other`, and in `result`, as asked.
static const char *pick(wh_call_t *call, const char *letters, const char *other, bool is_in_other,
                        const char *result, bool is_in_result) {
  char *picked = WH_NEW(call->arena, char, strlen(letters) + 1);
  for (; *letters; letters++) {
    if (!!strchr(other, *letters) == is_in_other && !!strchr(result, *letters) == is_in_result)
      append(picked, *letters);
  }
  return picked;
}

static wh_shape_t shape_of(wh_call_t *call, const char *letters, const int64_t *sizes) {
  wh_shape_t shape = {0};
  for (; *letters; letters++) wh_shape_append(call, &shape, sizes[(unsigned char)*letters]);
  return shape;
}

// Puts the axes in the order of `order`, which may name others too.
static wh_tensor_t *arrange(wh_call_t *call, wh_tensor_t *x, const char *letters,
                            const char *order) {
  wh_ints_t sources = {0};
  for (; *order; order++) {
    if (strchr(letters, *order)) WH_PUSH(call->arena, sources, strchr(letters, *order) - letters);
  }
  return wh_permute(call, x, sources);
}

// `groups` are the batch, the rows and the columns. Axes in none of them are summed first.
static wh_tensor_t *as_matrices(wh_call_t *call, const labelled_t *x, const char *const *groups,
                                const int64_t *sizes) {
  const char *order = wh_string_format(call->arena, "%s%s%s", groups[0], groups[1], groups[2]);
  wh_axes_t alone = 0;
  for (size_t axis = 0; x->letters[axis]; axis++) {
    if (!strchr(order, x->letters[axis])) alone |= WH_AXIS(axis);
  }
  wh_tensor_t *tensor = alone ? wh_squeeze(call, wh_sum(call, x->tensor, alone), alone) : x->tensor;
  wh_shape_t shape = {3};
  for (size_t i = 0; i < 3; i++) shape.dims[i] = wh_shape_count(shape_of(call, groups[i], sizes));
  return wh_reshape(
      call, arrange(call, tensor, pick(call, x->letters, order, true, order, true), order), shape);
}

wh_tensor_t *wh_contract(wh_call_t *call, wh_tensor_t *a, const char *a_letters, wh_tensor_t *b,
                         const char *b_letters, const char *result_letters) {
  size_t scope = wh_scope_open(call);
  int64_t sizes[256];
  for (size_t i = 0; i < WH_COUNT_OF(sizes); i++) sizes[i] = 1;
  labelled_t left = label(call, a, a_letters, sizes);
  labelled_t right = label(call, b, b_letters, sizes);
  const char *batch = pick(call, left.letters, right.letters, true, result_letters, true);
  const char *rows = pick(call, left.letters, right.letters, false, result_letters, true);
  const char *columns = pick(call, right.letters, left.letters, false, result_letters, true);
  // In the order of the operand that it would cost most to rearrange.
  bool follows_right = b->packed || (!a->packed && b->count > a->count);
  const char *summed = pick(call, (follows_right ? &right : &left)->letters,
                            (follows_right ? &left : &right)->letters, true, result_letters, false);
  wh_tensor_t *product =
      wh_matmul(call, as_matrices(call, &left, (const char *[]){batch, rows, summed}, sizes),
                as_matrices(call, &right, (const char *[]){batch, summed, columns}, sizes));
  const char *letters = wh_string_format(call->arena, "%s%s%s", batch, rows, columns);
  product = arrange(call, wh_reshape(call, product, shape_of(call, letters, sizes)), letters,
                    result_letters);
  product = wh_reshape(call, product, shape_of(call, result_letters, sizes));
  wh_scope_close(call, scope, WH_TENSORS(product));
  return product;
}
