// oracle/ops/indexing/counting.c: ops that count elements, or find which bucket each falls in.
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/indexing/positions.h"
#include "oracle/ops/indexing/rules.h"
#include "oracle/ops/indexing/scatter.h"

static void bincount(wh_call_t *call) {
  wh_tensor_t *bins = wh_decisive(call, wh_index_copy(call, wh_operand(call, 0)));
  int64_t size = WH_MAX(wh_int_from(call, "#2", 0), 0);
  for (int64_t i = 0; i < bins->count; i++) {
    WH_REQUIRE(call, bins->ints[i] < INT64_MAX, "needs too many bins");
    size = WH_MAX(size, bins->ints[i] + 1);
  }
  wh_tensor_t *weights = wh_has(call, "#1") ? wh_operand(call, 1) : wh_integer(call, 1);
  wh_tensor_t *zeros = wh_tensor_new(call, wh_result_element(call, 0), WH_SHAPE(size));
  wh_give(call, wh_scatter(call, &(wh_scatter_t){bins, .function = &wh_fn_add}, zeros, weights));
}

// Without a range it takes that of the elements, and it widens a range that is one point.
static void histogram(wh_call_t *call) {
  wh_tensor_t *x = wh_widen(call, wh_flatten(call, wh_operand(call, 0)));
  if (x->element->kind == WH_INTEGER) x = wh_cast(call, x, &wh_f64);
  int64_t count = wh_int_from(call, "#1", 100);
  double least = wh_real_from(call, "#2", 0), greatest = wh_real_from(call, "#3", 0);
  WH_REQUIRE(call, count > 0, "has no bins");
  WH_REQUIRE(call, least <= greatest && isfinite(greatest - least), "has no finite range");
  wh_tensor_t *low = wh_cast(call, wh_scalar_operand(call, 2), x->element);
  wh_tensor_t *high = wh_cast(call, wh_scalar_operand(call, 3), x->element);
  if (least == greatest && x->count) {
    low = wh_fold(call, &wh_fn_min, x, WH_AXIS(0), NULL);
    high = wh_fold(call, &wh_fn_max, x, WH_AXIS(0), NULL);
  }
  wh_tensor_t *margin = wh_cast(call, wh_equal(call, low, high), x->element);
  low = wh_sub(call, low, margin);
  high = wh_add(call, high, margin);

  wh_tensor_t *is_inside = wh_and(call, wh_at_most(call, low, x), wh_at_most(call, x, high));
  wh_tensor_t *offsets = wh_sub(call, wh_select(call, is_inside, x, low), low);
  wh_tensor_t *places = wh_div(call, wh_mul(call, offsets, wh_number(call, x, (double)count)),
                               wh_sub(call, high, low));
  // The last bin includes its upper edge.
  places = wh_min(call, places, wh_number(call, x, (double)count - 0.5));
  wh_scatter_t scatter = {wh_cast(call, places, WH_I64), is_inside, &wh_fn_add};
  wh_tensor_t *zeros = wh_tensor_new(call, WH_I64, WH_SHAPE(count));
  wh_tensor_t *counts = wh_scatter(call, &scatter, zeros, wh_integer(call, 1));
  wh_give(call, wh_cast(call, counts, wh_result_element(call, 0)));
}

// Gives both operands the type that they are compared in. A scalar yields to a tensor of its kind.
static void promote_pair(wh_call_t *call, wh_tensor_t **a, wh_tensor_t **b) {
  const wh_element_t *first = (*a)->element;
  const wh_element_t *second = (*b)->element;
  if (first->kind == WH_INTEGER && second->kind == WH_INTEGER) {
    first = WH_I64;
  } else if (first->kind != second->kind) {
    first = first->kind > second->kind ? first : second;
  } else if (!(*a)->shape.rank != !(*b)->shape.rank) {
    first = (*a)->shape.rank ? first : second;
  } else if (second->bits > first->bits) {
    first = second;
  }
  *a = wh_cast(call, *a, first);
  *b = wh_cast(call, *b, first);
}

// A binary search of every row at once. A NaN goes after all the boundaries.
static wh_tensor_t *count_boundaries_before(wh_call_t *call, wh_tensor_t *boundaries,
                                            wh_tensor_t *values, bool counts_equal) {
  WH_REQUIRE(call, boundaries->shape.rank, "has a scalar for its boundaries");
  promote_pair(call, &boundaries, &values);
  size_t last = boundaries->shape.rank - 1;
  int64_t size = boundaries->shape.dims[last];
  wh_tensor_t *counts = wh_tensor_new(call, WH_I64, values->shape);
  int64_t step = 1;
  while (step <= size / 2) step *= 2;
  for (; step; step /= 2) {
    wh_tensor_t *probes = wh_add(call, counts, wh_integer(call, step - 1));
    wh_tensor_t *is_inside = wh_less(call, probes, wh_integer(call, size));
    if (last) probes = wh_element_positions(call, boundaries->shape, last, probes);
    wh_tensor_t *boundary = wh_take(call, boundaries, probes, wh_number(call, boundaries, 0));
    wh_tensor_t *stops =
        wh_apply(call, counts_equal ? &wh_fn_less : &wh_fn_at_most, values, boundary);
    wh_tensor_t *further = wh_add(call, counts, wh_integer(call, step));
    counts = wh_select(call, is_inside, wh_select(call, stops, counts, further), counts);
  }
  return counts;
}

static void bucketize(wh_call_t *call) {
  wh_give(call, count_boundaries_before(call, wh_operand(call, 1), wh_operand(call, 0),
                                        wh_int_from(call, "#3", 0)));
}

static void search_sorted(wh_call_t *call) {
  wh_tensor_t *boundaries = wh_operand(call, 0);
  if (wh_has(call, "#5")) {
    wh_tensor_t *order = wh_element_positions(call, boundaries->shape, boundaries->shape.rank - 1,
                                              wh_operand(call, 5));
    boundaries = wh_take(call, boundaries, order, NULL);
  }
  bool is_right = wh_int_from(call, "#3", 0) | (int64_t)wh_choice_from(call, "#4", "left|right");
  wh_give(call, count_boundaries_before(call, boundaries, wh_operand(call, 1), is_right));
}

static void is_in(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_tensor_t *set = wh_operand(call, 1);
  promote_pair(call, &x, &set);
  wh_axes_t last = WH_AXIS(x->shape.rank);
  wh_tensor_t *matches = wh_equal(call, wh_append_axes(call, x, 1), wh_flatten(call, set));
  wh_tensor_t *no = wh_tensor_new(call, WH_BOOL, WH_SCALAR);
  wh_tensor_t *found = wh_squeeze(call, wh_fold(call, &wh_fn_or, matches, last, no), last);
  wh_give(call, wh_int_from(call, "#3", 0) ? wh_equal(call, found, no) : found);
}

// How often `gram` occurs in `row` with its items evenly spaced, at most `skip` others apart.
static int64_t count_gram(wh_ints_t row, wh_ints_t gram, int64_t skip) {
  int64_t count = 0;
  size_t widest = gram.count == 1 ? 1 : (size_t)WH_MIN(skip, (int64_t)row.count) + 1;
  for (size_t step = 1; step <= widest; step++) {
    for (size_t start = 0; start + (gram.count - 1) * step < row.count; start++) {
      size_t same = 0;
      while (same < gram.count && row.items[start + same * step] == gram.items[same]) same++;
      count += same == gram.count;
    }
  }
  return count;
}

// The pool lists the 1-grams, then the 2-grams and so on. `ngram_counts` says where each kind
// starts.
static void count_grams(wh_call_t *call, wh_tensor_t *rows, wh_ints_t columns,
                        wh_tensor_t *counts) {
  wh_ints_t pool = wh_ints_from(call, "pool_int64s");
  wh_ints_t starts = wh_ints_from(call, "ngram_counts");
  int64_t shortest = wh_int_from(call, "min_gram_length", 1);
  int64_t longest = wh_int_from(call, "max_gram_length", 1);
  int64_t skip = wh_int_from(call, "max_skip_count", 0);
  int64_t length = rows->shape.dims[rows->shape.rank - 1];
  int64_t width = counts->shape.dims[counts->shape.rank - 1];
  WH_PUSH(call->arena, starts, (int64_t)pool.count);
  size_t gram = 0;
  for (int64_t n = 1; n < (int64_t)starts.count; n++) {
    int64_t end = starts.items[n];
    WH_REQUIRE(call, skip >= 0 && starts.items[n - 1] >= 0 && end <= (int64_t)pool.count,
               "has a negative count, or one past its pool");
    for (int64_t at = starts.items[n - 1]; at < end && at <= end - n; at += n, gram++) {
      WH_REQUIRE(call, gram < columns.count, "has too few ngram_indexes");
      for (int64_t row = 0; n >= shortest && n <= longest && row * length < rows->count; row++) {
        wh_keep_limits(call);
        counts->ints[row * width + columns.items[gram]] +=
            count_gram((wh_ints_t){rows->ints + row * length, (size_t)length},
                       (wh_ints_t){pool.items + at, (size_t)n}, skip);
      }
    }
  }
}

static void tf_idf(wh_call_t *call) {
  enum { TF, IDF, TF_IDF };
  size_t mode = wh_choice_from(call, "mode", "TF|IDF|TFIDF");
  wh_tensor_t *rows = wh_index_copy(call, wh_at_least_rank(call, wh_operand(call, 0), 1));
  wh_ints_t columns = wh_ints_from(call, "ngram_indexes");
  wh_shape_t shape = rows->shape;
  int64_t *width = &shape.dims[shape.rank - 1];
  *width = 0;
  for (size_t i = 0; i < columns.count; i++) {
    WH_REQUIRE(call, columns.items[i] >= 0 && columns.items[i] < INT32_MAX,
               "has a bad ngram index");
    *width = WH_MAX(*width, columns.items[i] + 1);
  }
  wh_tensor_t *counts = wh_tensor_new(call, WH_I64, shape);
  count_grams(call, rows, columns, counts);
  wh_doubt_inherit(call, counts, rows);
  if (mode == IDF) counts = wh_min(call, counts, wh_integer(call, 1));
  wh_tensor_t *result = wh_cast(call, counts, &wh_f32);
  wh_tensor_t *weights = wh_tensor_from(call, "weights");
  if (weights && mode != TF) result = wh_mul(call, result, wh_cast(call, weights, &wh_f32));
  wh_give(call, result);
}

static void bincount_rule(wh_site_t *site) {
  wh_rule_sized_by_data(site);
  if (wh_site_has(site, "#1"))
    wh_dims_equal(site, wh_site_operand(site, 0), wh_site_operand(site, 1));
}

// The result has the shape of the first operand, and the second is any vector.
static void lookup_rule(wh_site_t *site) {
  wh_rule_like_first(site);
  wh_dims_keep_axes(site, wh_site_operand(site, 1));
}

// clang-format off
static const wh_op_argument_t aten_bincount_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR, .is_optional = true},
    {"#2", WH_ROLE_COUNT, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_isin_scalar_tensor_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_NUMBER}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_isin_tensor_scalar_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_NUMBER},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_isin_tensor_tensor_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};

const wh_op_row_t wh_counting_ops[] = {
    {"onnx.TfIdfVectorizer", .kernel = tf_idf, .error_model = WH_COMPOSITE, WH_LETTERS("*c->*.")},
    {"torch.aten.bincount", .kernel = bincount, .error_model = WH_DOT_PRODUCT,
     .shape_rule = bincount_rule, .elements = WH_OF_SIGNED | WH_OF_U8,
     .arguments = aten_bincount_arguments},
    {"torch.aten.bucketize.Scalar", .kernel = bucketize, .error_model = WH_DISCONTINUOUS,
     .shape_rule = lookup_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.bucketize.Tensor", .kernel = bucketize, .error_model = WH_DISCONTINUOUS,
     .shape_rule = lookup_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.histc", .kernel = histogram, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_any_sizes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.isin.Scalar_Tensor", .kernel = is_in, .error_model = WH_DISCONTINUOUS,
     .shape_rule = lookup_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS,
     .arguments = aten_isin_scalar_tensor_arguments},
    {"torch.aten.isin.Tensor_Scalar", .kernel = is_in, .error_model = WH_DISCONTINUOUS,
     .shape_rule = lookup_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_REALS,
     .arguments = aten_isin_tensor_scalar_arguments},
    {"torch.aten.isin.Tensor_Tensor", .kernel = is_in, .error_model = WH_DISCONTINUOUS,
     .shape_rule = lookup_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS,
     .arguments = aten_isin_tensor_tensor_arguments},
    {"torch.aten.searchsorted.Scalar", .kernel = search_sorted, .error_model = WH_DISCONTINUOUS,
     WH_LETTERS("n,*,*,*,*,?n->*"), .retyping = WH_TYPES_FLOATS},
    {"torch.aten.searchsorted.Tensor", .kernel = search_sorted, .error_model = WH_DISCONTINUOUS,
     WH_LETTERS(".,*v->*v|..,.v->.v|...,..v->..v"), .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on
