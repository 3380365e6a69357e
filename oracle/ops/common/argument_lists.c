// oracle/ops/common/argument_lists.c: the lists of arguments that ops in several files share.
#include "oracle/ops/common/argument_lists.h"

// clang-format off
const wh_op_argument_t wh_unary_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {0}};
const wh_op_argument_t wh_variadic_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSORS}, {0}};
const wh_op_argument_t wh_accurate_unary_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, WH_HINT("result_accuracy"), {0}};
const wh_op_argument_t wh_axes_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INTS}, {0}};
const wh_op_argument_t wh_axis_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT}, {0}};
const wh_op_argument_t wh_binary_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR}, {0}};
const wh_op_argument_t wh_fastmath_unary_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, WH_HINT("fastmath"), {0}};
const wh_op_argument_t wh_number_tensor_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_NUMBER}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR}, {0}};
const wh_op_argument_t wh_onnx_axis_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"axis", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true},
    {0}};
const wh_op_argument_t wh_sizes_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS}, {0}};
const wh_op_argument_t wh_tensor_number_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_NUMBER}, {0}};
const wh_op_argument_t wh_aten_reduction_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL}, {0}};
const wh_op_argument_t wh_chlo_binary_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"broadcast_dimensions", WH_ROLE_AXES, WH_KIND_INTS, .is_optional = true}, {0}};
const wh_op_argument_t wh_exact_binary_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR}, WH_HINT("isExact"),
    {0}};
const wh_op_argument_t wh_fastmath_binary_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR}, WH_HINT("fastmath"),
    {0}};
const wh_op_argument_t wh_scaled_binary_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {0}};
// clang-format on
