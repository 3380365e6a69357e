// oracle/ops/indexing/features.c: the ops of ai.onnx.ml that pick, recode or rescale features.
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/indexing/positions.h"
#include "oracle/ops/indexing/rules.h"

// The first of several attributes that the op has, in the type `element`.
static wh_tensor_t *numbers_from(wh_call_t *call, const char *place, const wh_element_t *element) {
  wh_tensor_t *numbers = wh_tensor_from(call, place);
  if (!numbers) wh_unsupported(call, "working without numbers in %s", place);
  return wh_flatten(call, wh_cast(call, numbers, element));
}

static wh_tensor_t *number_from(wh_call_t *call, const char *place, const wh_element_t *element,
                                double absent) {
  if (wh_has(call, place)) return wh_reshape(call, numbers_from(call, place, element), WH_SCALAR);
  return wh_cast(call, wh_number(call, wh_tensor_new(call, &wh_f64, WH_SCALAR), absent), element);
}

// Equality, but NaN matches NaN.
static wh_tensor_t *matches(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *key) {
  bool is_nan = isnan(wh_real_at(wh_unpack(call, key), 0));
  return is_nan ? wh_unary(call, is_nan, x) : wh_equal(call, x, key);
}

// A vector counts as one row.
static void extract_features(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  if (x->shape.rank < 2) x = wh_reshape(call, x, WH_SHAPE(1, x->count));
  wh_tensor_t *indices = wh_flatten(call, wh_index_copy(call, wh_operand(call, 1)));
  wh_give(call, wh_take_along(call, x, x->shape.rank - 1, indices, NULL));
}

static void binarize(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_tensor_t *threshold = number_from(call, "threshold", &wh_f32, 0);
  wh_tensor_t *reals = x->element->kind == WH_REAL ? x : wh_cast(call, x, &wh_f64);
  wh_give(call, wh_cast(call, wh_less(call, threshold, reals), x->element));
}

// Of keys that repeat, the last counts. Strings are unsupported.
static void encode_labels(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  const wh_element_t *element = wh_result_element(call, 0);
  wh_tensor_t *keys = numbers_from(call, "keys_int64s|keys_floats|keys_tensor", x->element);
  wh_tensor_t *values = numbers_from(call, "values_int64s|values_floats|values_tensor", element);
  WH_REQUIRE(call, keys->count == values->count, "needs a value for each key");
  wh_ignore(call, "default_float|default_int64|default_string");
  wh_tensor_t *labels = element->kind == WH_REAL
                            ? number_from(call, "default_tensor|default_float", element, -0.0)
                            : number_from(call, "default_tensor|default_int64", element, -1);
  labels = wh_broadcast(call, labels, x->shape);
  size_t scope = wh_scope_open(call);
  for (int64_t i = 0; i < keys->count; i++) {
    wh_tensor_t *key = wh_take(call, keys, wh_integer(call, i), NULL);
    wh_tensor_t *value = wh_take(call, values, wh_integer(call, i), NULL);
    labels = wh_select(call, matches(call, x, key), value, labels);
    wh_scope_close(call, scope, WH_TENSORS(labels));
  }
  wh_give(call, labels);
}

static void impute(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_ignore(call, "replaced_value_float|replaced_value_int64");
  const char *place = x->element->kind == WH_REAL ? "replaced_value_float" : "replaced_value_int64";
  wh_tensor_t *is_missing = matches(call, x, number_from(call, place, x->element, 0));
  wh_tensor_t *values = numbers_from(call, "imputed_value_floats|imputed_value_int64s", x->element);
  wh_give(call, wh_select(call, is_missing, values, x));
}

static void scale(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  if (x->element->kind != WH_REAL) x = wh_cast(call, x, &wh_f32);
  x = wh_sub(call, x, numbers_from(call, "offset", &wh_f32));
  wh_give(call, wh_mul(call, x, numbers_from(call, "scale", &wh_f32)));
}

// clang-format off
const wh_op_row_t wh_feature_ops[] = {
    {"onnx.ArrayFeatureExtractor", .kernel = extract_features, WH_LETTERS("*n.->*n.")},
    {"onnx.Binarizer", .kernel = binarize, .error_model = WH_DISCONTINUOUS, WH_LETTERS("*->*")},
    {"onnx.Imputer", .kernel = impute, .error_model = WH_DISCONTINUOUS, WH_LETTERS("*.->*.")},
    {"onnx.LabelEncoder", .kernel = encode_labels, .error_model = WH_DISCONTINUOUS,
     WH_LETTERS("*->*")},
    {"onnx.Scaler", .kernel = scale, .error_model = WH_COMPOSITE, WH_LETTERS("*.->*.")},
    {0},
};
// clang-format on
