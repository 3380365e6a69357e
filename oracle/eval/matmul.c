// oracle/eval/matmul.c: batched matrix products of every element type, with their error bounds.
#include <math.h>
#include <stdlib.h>

#include "oracle/eval/blas.h"
#include "oracle/eval/machine.h"
#include "oracle/eval/movement.h"
#include "oracle/eval/rounding.h"
#include "oracle/eval/walk.h"

// Packed weights are widened this many at a time, into a buffer that stays in the cache.
enum { PANEL_ELEMENTS = 1 << 18 };
static const int64_t MOST_PRODUCTS_AT_ONCE = INT64_C(1) << 33;

// What is taken of each element. REACH is its magnitude and its doubt together, and UNDEFINED
// numbers the causes from one up.
typedef enum { VALUES, MAGNITUDES, DOUBTS, REACH, UNDEFINED } aspect_t;

typedef struct {
  wh_call_t *call;
  wh_shape_t batch;
  int64_t m, n, k;
  wh_shape_t shape;  // The result's.
  aspect_t packed_aspect;
} product_t;

static wh_layout_t batch_layout(const product_t *product, const wh_tensor_t *x) {
  wh_layout_t layout = x->packed ? x->packed->layout : wh_layout_row_major(x->shape);
  layout.shape.rank -= 2;
  return wh_layout_broadcast(layout, product->batch);
}

static wh_walk_t walk_batches(const product_t *product, const wh_tensor_t *a,
                              const wh_tensor_t *b) {
  return wh_walk_start((wh_layout_t[]){batch_layout(product, a), batch_layout(product, b)}, 2);
}

// In bands of rows, so that a huge product still keeps to the time limit. `a` is m by k.
static void add_product(const product_t *product, int64_t m, int64_t n, int64_t k,
                        wh_blas_matrix_t a, wh_blas_matrix_t b, double *c) {
  int64_t band = WH_MAX(MOST_PRODUCTS_AT_ONCE / n / k, 1);
  for (int64_t row = 0; row < m; row += band) {
    wh_keep_limits(product->call);
    wh_blas_matrix_t rows = a;
    rows.data += a.is_transposed ? row : row * a.stride;
    wh_blas_multiply(WH_MIN(band, m - row), n, k, rows, b, c + row * product->n, product->n);
  }
}

// A weight's only doubt is that it may be flushed.
static void read_panel(const wh_packed_t *panel, aspect_t aspect, double *buffer) {
  wh_packed_read(panel, buffer);
  int64_t count = aspect == VALUES ? 0 : wh_shape_count(panel->layout.shape);
  double ceiling = aspect == DOUBTS ? wh_real_least_normal(panel->array.element) : INFINITY;
  for (int64_t i = 0; i < count; i++) buffer[i] = fabs(buffer[i]) > ceiling ? 0 : fabs(buffer[i]);
}

// Multiplies one matrix of each operand, one of which is packed. That one is cut across its outer
// axis in memory, so that each panel is read in order.
static void multiply_in_panels(const product_t *product, const wh_tensor_t *const *operands,
                               const int64_t *starts, double *buffer, double *c) {
  size_t side = operands[1]->packed != NULL;
  wh_packed_t panel = *operands[side]->packed;
  const int64_t *strides = operands[side]->packed->layout.strides + operands[side]->shape.rank - 2;
  const int64_t *dims = operands[side]->shape.dims + operands[side]->shape.rank - 2;
  size_t outer = llabs(strides[1]) > llabs(strides[0]);
  bool cuts_sum = outer != side;
  int64_t rows = WH_MAX(PANEL_ELEMENTS / dims[!outer], 1);
  for (int64_t first = 0; first < dims[outer]; first += rows) {
    int64_t count = WH_MIN(rows, dims[outer] - first);
    panel.layout = (wh_layout_t){WH_SHAPE(count, dims[!outer]),
                                 {strides[outer], strides[!outer]},
                                 starts[side] + first * strides[outer]};
    read_panel(&panel, product->packed_aspect, buffer);
    wh_blas_matrix_t matrices[2];
    matrices[side] = (wh_blas_matrix_t){buffer, dims[!outer], outer};
    matrices[!side] =
        (wh_blas_matrix_t){operands[!side]->reals + starts[!side], side ? product->k : product->n};
    if (cuts_sum) matrices[!side].data += first * (side ? 1 : product->n);
    add_product(product, !cuts_sum && !side ? count : product->m,
                !cuts_sum && side ? count : product->n, cuts_sum ? count : product->k, matrices[0],
                matrices[1], c + (cuts_sum ? 0 : first * (side ? 1 : product->n)));
  }
}

static wh_tensor_t *multiply_reals(const product_t *product, const wh_tensor_t *a,
                                   const wh_tensor_t *b) {
  wh_call_t *call = product->call;
  wh_tensor_t *c = wh_tensor_new(
      call, b->element->bits > a->element->bits ? b->element : a->element, product->shape);
  if (c->count == 0 || product->k == 0) return c;
  size_t widest = (size_t)WH_MAX(WH_MAX(product->m, product->n), product->k);
  double *buffer = a->packed || b->packed
                       ? wh_machine_alloc(call, WH_MAX(widest, PANEL_ELEMENTS), sizeof(double))
                       : NULL;
  for (wh_walk_t walk = walk_batches(product, a, b); walk.length; wh_walk_next(&walk)) {
    for (int64_t i = 0; i < walk.length; i++) {
      int64_t starts[] = {wh_walk_at(&walk, 0, i), wh_walk_at(&walk, 1, i)};
      double *out = c->reals + (walk.done + i) * product->m * product->n;
      if (buffer) {
        multiply_in_panels(product, (const wh_tensor_t *[]){a, b}, starts, buffer, out);
      } else {
        add_product(product, product->m, product->n, product->k,
                    (wh_blas_matrix_t){a->reals + starts[0], product->k},
                    (wh_blas_matrix_t){b->reals + starts[1], product->n}, out);
      }
    }
  }
  return c;
}

// For what float64 cannot hold: wide integers, which wrap, and complex numbers.
static wh_tensor_t *multiply_plainly(const product_t *product, const wh_tensor_t *a,
                                     const wh_tensor_t *b, const wh_element_t *element) {
  wh_tensor_t *c = wh_tensor_new(product->call, element, product->shape);
  int64_t size = product->m * product->n;
  for (wh_walk_t walk = walk_batches(product, a, b); walk.length; wh_walk_next(&walk)) {
    for (int64_t i = 0; i < walk.length * size; i++) {
      int64_t row = wh_walk_at(&walk, 0, i / size) + i % size / product->n * product->k;
      int64_t column = wh_walk_at(&walk, 1, i / size) + i % product->n;
      int64_t to = walk.done * size + i;
      uint64_t sum = 0;
      if (i % product->n == 0) wh_keep_limits(product->call);
      for (int64_t k = 0; k < product->k; k++, column += product->n) {
        if (element->part) {
          c->complexes[to] += a->complexes[row + k] * b->complexes[column];
        } else {
          sum += (uint64_t)a->ints[row + k] * (uint64_t)b->ints[column];
        }
      }
      if (!element->part) c->ints[to] = (int64_t)sum;
    }
  }
  return c;
}

// A plain float64 tensor of one aspect of each element.
static wh_tensor_t *aspect_of(wh_call_t *call, const wh_tensor_t *x, aspect_t aspect) {
  wh_tensor_t *result = wh_tensor_blank(call, &wh_f64, x->shape);
  for (int64_t i = 0; i < x->count; i++) {
    switch (aspect) {
      case VALUES: result->reals[i] = wh_real_at(x, i); break;
      case MAGNITUDES: result->reals[i] = wh_magnitude_at(x, i); break;
      case DOUBTS: result->reals[i] = fmax(wh_doubt_at(x, i), 0); break;
      case REACH: result->reals[i] = wh_magnitude_at(x, i) + fmax(wh_doubt_at(x, i), 0); break;
      case UNDEFINED: result->reals[i] = fmax(-wh_doubt_at(x, i), 0); break;
    }
  }
  return result;
}

static double largest_magnitude(const wh_tensor_t *x) {
  double largest = 0;
  for (int64_t i = 0; i < x->count; i++) largest = fmax(largest, wh_magnitude_at(x, i));
  return largest;
}

static wh_tensor_t *multiply_ints(const product_t *product, const wh_tensor_t *a,
                                  const wh_tensor_t *b, const wh_element_t *element) {
  wh_call_t *call = product->call;
  wh_tensor_t *c = NULL;
  if (largest_magnitude(a) * largest_magnitude(b) * (double)product->k < 0x1p53) {
    const wh_tensor_t *exact =
        multiply_reals(product, aspect_of(call, a, VALUES), aspect_of(call, b, VALUES));
    c = wh_tensor_blank(call, element, product->shape);
    for (int64_t i = 0; i < c->count; i++) c->ints[i] = (int64_t)exact->reals[i];
  } else {
    c = multiply_plainly(product, a, b, element);
  }
  for (int64_t i = 0; i < c->count; i++)
    c->ints[i] = element->bits == 1 ? c->ints[i] != 0 : wh_int_wrap(element, c->ints[i]);
  return c;
}

// An undefined element spoils its row, or its column, of the result.
static void spread_undefined(const product_t *product, const wh_tensor_t *x, size_t summed_axis,
                             wh_tensor_t *c) {
  wh_call_t *call = product->call;
  if (wh_tensor_find_undefined(x) < 0) return;
  const wh_tensor_t *causes = wh_broadcast(
      call, wh_fold(call, &wh_fn_max, aspect_of(call, x, UNDEFINED), WH_AXIS(summed_axis), NULL),
      c->shape);
  for (int64_t i = 0; i < c->count; i++) wh_doubt_add(call, c, i, -causes->reals[i]);
}

static const wh_tensor_t *multiply_aspects(product_t product, const wh_tensor_t *a, aspect_t of_a,
                                           const wh_tensor_t *b, aspect_t of_b) {
  product.packed_aspect = a->packed ? of_a : of_b;
  return multiply_reals(&product, a->packed ? a : aspect_of(product.call, a, of_a),
                        b->packed ? b : aspect_of(product.call, b, of_b));
}

// The subnormals of a type with the range of f32 are too small to be worth a pass over the weights.
static bool is_in_doubt(const wh_tensor_t *x) {
  return x->packed ? x->packed->array.element->least_exponent > wh_f32.least_exponent
                   : x->doubts != NULL;
}

// The most elements of one line along `axis`, one of the last two, that may be other than zero.
static int64_t count_terms(wh_call_t *call, const wh_tensor_t *x, size_t axis) {
  int64_t length = x->shape.dims[axis];
  if (x->packed || x->count == 0) return length;
  int64_t step = wh_shape_count_along(x->shape, WH_AXES(axis + 1, x->shape.rank));
  int64_t most = 0;
  for (int64_t line = 0; line < x->count / length && most < length; line++) {
    int64_t count = 0;
    for (int64_t k = 0, i = line / step * step * length + line % step; k < length; k++, i += step)
      count += wh_magnitude_at(x, i) != 0 || wh_doubt_at(x, i) != 0;
    most = WH_MAX(most, count);
  }
  wh_keep_limits(call);
  return most;
}

// Weights are unpacked for this only beside numbers of so few digits that the sums may be exact.
static double product_granule(wh_call_t *call, wh_tensor_t *a, wh_tensor_t *b) {
  const wh_tensor_t *plain = a->packed ? b : a;
  wh_tensor_t *other = a->packed ? a : b;
  double granule = wh_granule(plain);
  if (other->packed && (plain->doubts || granule < largest_magnitude(plain) * 0x1p-12)) return 0;
  return granule * wh_granule(wh_unpack(call, other));
}

// The spread is that of (a + da)(b + db), and the weight the product of the magnitudes.
static void add_doubts(const product_t *product, wh_tensor_t *a, wh_tensor_t *b, wh_tensor_t *c) {
  wh_call_t *call = product->call;
  const wh_tensor_t *weights = multiply_aspects(*product, a, MAGNITUDES, b, MAGNITUDES);
  const wh_tensor_t *from_a =
      is_in_doubt(a) ? multiply_aspects(*product, a, DOUBTS, b, REACH) : NULL;
  const wh_tensor_t *from_b =
      is_in_doubt(b) ? multiply_aspects(*product, a, MAGNITUDES, b, DOUBTS) : NULL;
  int64_t terms =
      WH_MIN(count_terms(call, a, a->shape.rank - 1), count_terms(call, b, b->shape.rank - 2));
  wh_sum_t sum = {terms + 1, product_granule(call, a, b)};
  for (int64_t i = 0; i < c->count; i++) {
    sum.value = wh_magnitude_at(c, i);
    sum.weight = weights->reals[i];
    sum.spread = (from_a ? from_a->reals[i] : 0) + (from_b ? from_b->reals[i] : 0);
    wh_sum_account(call, c, i, sum);
  }
  spread_undefined(product, a, a->shape.rank - 1, c);
  spread_undefined(product, b, b->shape.rank - 2, c);
}

static wh_tensor_t *multiply_in_steps(const product_t *product, wh_tensor_t *a, wh_tensor_t *b) {
  wh_call_t *call = product->call;
  size_t scope = wh_scope_open(call);
  wh_tensor_t *c = wh_tensor_new(call, a->element, product->shape);
  for (int64_t k = 0; k < product->k; k++) {
    // A fused multiply-add rounds once, but there is none for complex numbers.
    call->rounds_steps = a->element->kind == WH_COMPLEX;
    wh_tensor_t *term = wh_mul(call, wh_slice(call, a, a->shape.rank - 1, k, 1, 1),
                               wh_slice(call, b, b->shape.rank - 2, k, 1, 1));
    call->rounds_steps = true;
    c = wh_add(call, c, term);
    wh_scope_close(call, scope, WH_TENSORS(c));
  }
  return c;
}

static wh_tensor_t *multiply(const product_t *product, wh_tensor_t *a, wh_tensor_t *b) {
  wh_call_t *call = product->call;
  const wh_element_t *element = b->element->bits > a->element->bits ? b->element : a->element;
  if (call->rounds_steps && element->kind != WH_INTEGER) return multiply_in_steps(product, a, b);
  bool has_doubts =
      a->doubts || b->doubts || (element->kind != WH_INTEGER && wh_tracks_rounding(call));
  bool may_stay_packed = element->kind == WH_REAL && (!has_doubts || wh_tracks_rounding(call));
  if (!may_stay_packed || (b->packed && b->count >= a->count)) a = wh_unpack(call, a);
  if (!may_stay_packed || a->packed) b = wh_unpack(call, b);
  a = wh_flushable(call, a);
  b = wh_flushable(call, b);
  wh_tensor_t *c = element->kind == WH_REAL      ? multiply_reals(product, a, b)
                   : element->kind == WH_INTEGER ? multiply_ints(product, a, b, element)
                                                 : multiply_plainly(product, a, b, element);
  if (has_doubts) add_doubts(product, a, b, c);
  return wh_settle(call, c);
}

static wh_shape_t leading_axes(const wh_tensor_t *x) {
  return wh_shape_without(x->shape, WH_AXES(x->shape.rank - 2, x->shape.rank));
}

wh_tensor_t *wh_matmul(wh_call_t *call, wh_tensor_t *a, wh_tensor_t *b) {
  size_t a_rank = a->shape.rank;
  size_t b_rank = b->shape.rank;
  WH_REQUIRE(call,
             a_rank >= 2 && b_rank >= 2 && a->shape.dims[a_rank - 1] == b->shape.dims[b_rank - 2] &&
                 a->element->kind == b->element->kind,
             "cannot multiply %s by %s", wh_shape_spell(call->arena, a->shape, a->element->name),
             wh_shape_spell(call->arena, b->shape, b->element->name));
  size_t scope = wh_scope_open(call);
  product_t product = {call, wh_broadcast_shapes(call, leading_axes(a), leading_axes(b)),
                       a->shape.dims[a_rank - 2], b->shape.dims[b_rank - 1],
                       a->shape.dims[a_rank - 1]};
  wh_shape_t shape = product.batch;
  wh_shape_append(call, &shape, product.m);
  wh_shape_append(call, &shape, product.n);
  product.shape = shape;
  // With one right-hand matrix, the batch is only more rows.
  if (wh_shape_count(leading_axes(b)) == 1) {
    product.m *= wh_shape_count(product.batch);
    product.batch = WH_SCALAR;
    product.shape = WH_SHAPE(product.m, product.n);
    a = wh_reshape(call, a, WH_SHAPE(product.m, product.k));
    b = wh_reshape(call, b, WH_SHAPE(product.k, product.n));
  }
  if (call->is_torch) {
    a = wh_widen(call, a);
    b = wh_widen(call, b);
  }
  wh_tensor_t *c = wh_reshape(call, multiply(&product, a, b), shape);
  wh_scope_close(call, scope, WH_TENSORS(c));
  return c;
}
