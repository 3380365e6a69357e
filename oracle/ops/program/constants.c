// oracle/ops/program/constants.c: constants, in every dialect's spelling.
#include "base/regex.h"
#include "ir/constant.h"
#include "ir/data/parameters.h"
#include "oracle/eval/kernel.h"
#include "oracle/shapes/site.h"

static void reshape_splat(const wh_shape_change_t *change, wh_op_t *op, wh_dims_t dims) {
  wh_module_t *module = change->system->module;
  wh_dense_t dense;
  if (!wh_constant_dense(module, op, &dense)) return;
  dense.type.rank = 0;
  for (wh_dim_t dim = dims.first; dim < dims.first + dims.rank; dim++) {
    if (!wh_shape_change_removes(change, dim))
      dense.type.dims[dense.type.rank++] = wh_shape_change_spelled(change, dim);
  }
  wh_constant_attr(op)->value = wh_intern_string(wh_attr_encode_dense(module->arena, &dense));
}

// Only a splat has a content for every shape.
static void splat(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_dense_t dense;
  if (!wh_constant_dense(site->system->module, site->op, &dense) || !dense.is_splat ||
      dense.type.rank != result.rank)
    return;
  for (size_t i = 0; i < result.rank; i++)
    wh_site_require(site, dense.type.dims[i] == wh_dim_size(site, result.first + i));
  wh_dims_free(site, result);
  wh_site_follow(site, reshape_splat, result);
}

// As in `#flow.parameter.named<"scope"::"key"> : tensor<4xf32>`. NULL for any other attribute.
static wh_tensor_t *named_parameter(wh_call_t *call, const char *attr) {
  wh_match_t match;
  if (!wh_regex_find(wh_regex_of(WH_NAMED_PARAMETER), wh_text_of(attr), &match)) return NULL;
  return wh_parameter(call, wh_match_expand(call->arena, &match, "$1"),
                      wh_match_expand(call->arena, &match, "$2"), wh_result_element(call, 0),
                      wh_result_shape(call, 0));
}

static void constant(wh_call_t *call) {
  const char *attr =
      wh_attr_text(call, "value|values|value_float|value_floats|value_int|value_ints");
  if (!attr) wh_unsupported(call, "a value that is no number and no dense tensor");
  wh_tensor_t *tensor = named_parameter(call, attr);
  wh_give(call, tensor ? tensor : wh_tensor_of_attr(call, attr));
}

static void complex_constant(wh_call_t *call) {
  const wh_tensor_t *parts = wh_tensor_from(call, "value");
  wh_tensor_t *number = wh_tensor_new(call, wh_result_element(call, 0), WH_SCALAR);
  WH_REQUIRE(call, parts && parts->count == 2 && number->element->part,
             "has no real and imaginary part");
  for (int64_t i = 0; i < 2; i++) number->reals[i] = wh_real_at(parts, i);
  wh_give(call, number);
}

static void mutable_constant(wh_call_t *call) {
  wh_give_datum(call, wh_datum_cell(call, wh_datum_of(call, wh_tensor_from(call, "value"))));
}

static void string(wh_call_t *call) {
  wh_give_datum(call, wh_datum_string(call, wh_string_from(call, "value", "")));
}

static void none(wh_call_t *call) {
  wh_give_datum(call, NULL);
}

static void poison(wh_call_t *call) {
  wh_ignore(call, "value");
  wh_give(call,
          wh_undefined(call, wh_result_element(call, 0), wh_result_shape(call, 0), "is poison"));
}

// clang-format off
const wh_op_row_t wh_constant_ops[] = {
    {"arith.constant", .kernel = constant, .shape_rule = splat, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true},
    {"chlo.constant", .kernel = constant, .shape_rule = splat, .retyping = WH_TYPES_ANY},
    {"flow.tensor.constant", .kernel = constant, .shape_rule = splat, .retyping = WH_TYPES_ANY},
    {"onnx.Constant", .kernel = constant, .shape_rule = splat, .retyping = WH_TYPES_ANY},
    {"stablehlo.constant", .kernel = constant, .shape_rule = splat, .retyping = WH_TYPES_ANY},
    {"torch.vtensor.literal", .kernel = constant, .shape_rule = splat, .retyping = WH_TYPES_ANY},
    {"tosa.const", .kernel = constant, .shape_rule = splat, .retyping = WH_TYPES_ANY},
    {"util.unfoldable_constant", .kernel = constant, .shape_rule = splat, .retyping = WH_TYPES_ANY},
    {"complex.constant", .kernel = complex_constant},
    {"index.bool.constant", .kernel = constant},
    {"index.constant", .kernel = constant},
    {"torch.constant.bool", .kernel = constant},
    {"torch.constant.device", .kernel = string},
    {"torch.constant.float", .kernel = constant},
    {"torch.constant.int", .kernel = constant},
    {"torch.constant.none", .kernel = none},
    {"torch.constant.number", .kernel = constant},
    {"torch.constant.str", .kernel = string},
    {"torch.tensor.literal", .kernel = mutable_constant},
    {"tosa.const_shape", .kernel = constant},
    {"ub.poison", .kernel = poison},
    {0},
};
// clang-format on
