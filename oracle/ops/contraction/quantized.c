// oracle/ops/contraction/quantized.c: matrix products with zero points, scales and packed bits.
#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/contraction/product.h"
#include "oracle/ops/elementwise/quantize.h"
#include "oracle/shapes/site.h"

// A vector of scales or zero points for the left side has one for each row.
static wh_tensor_t *by_row(wh_call_t *call, wh_tensor_t *parameter) {
  if (!parameter || parameter->shape.rank > 1) return parameter;
  return wh_per_axis(call, parameter, 2, 0);
}

static wh_tensor_t *centred_product(wh_call_t *call, size_t a_zero, size_t b, size_t b_zero) {
  wh_tensor_t *a = wh_operand(call, 0);
  a = wh_remove_zero_point(call, a, by_row(call, wh_operand_optional(call, a_zero)));
  return wh_product(
      call, a, wh_remove_zero_point(call, wh_operand(call, b), wh_operand_optional(call, b_zero)));
}

// The allowance is for multiplying by the scales in another order.
static wh_tensor_t *rescaled(wh_call_t *call, wh_tensor_t *product, size_t a_scale,
                             size_t b_scale) {
  wh_tensor_t *scale = wh_mul(call, wh_widen(call, by_row(call, wh_operand(call, a_scale))),
                              wh_operand(call, b_scale));
  return wh_mul(call, wh_promote(call, product, scale->element), wh_loosen(call, scale, 2));
}

static void matmul_integer(wh_call_t *call) {
  wh_give(call, centred_product(call, 2, 1, 3));
}

static void matmul_integer_to_float(wh_call_t *call) {
  wh_tensor_t *product = rescaled(call, centred_product(call, 4, 1, 5), 2, 3);
  wh_give(call, wh_add_optional(call, product, wh_operand_optional(call, 6)));
}

static void qlinear_matmul(wh_call_t *call) {
  wh_tensor_t *product = rescaled(call, centred_product(call, 2, 3, 5), 1, 4);
  wh_give(call, wh_quantize(call, product, wh_widen(call, by_row(call, wh_operand(call, 6))),
                            by_row(call, wh_operand(call, 7)), wh_result_element(call, 0)));
}

// The zero points are operands since TOSA 1.0, and were in one attribute before.
static wh_tensor_t *tosa_factor(wh_call_t *call, size_t position, const char *zero_point) {
  wh_tensor_t *x = wh_factor(call, position);
  int64_t offset = x->element->kind == WH_INTEGER ? wh_int_from(call, zero_point, 0) : 0;
  return offset ? wh_sub(call, x, wh_number(call, x, (double)offset)) : x;
}

static void tosa_matmul(wh_call_t *call) {
  wh_tensor_t *a = tosa_factor(call, 0, "#2|a_zp|quantization_info.a_zp");
  wh_tensor_t *b = tosa_factor(call, 1, "#3|b_zp|quantization_info.b_zp");
  wh_give(call, wh_matmul(call, a, call->row->variant.is_transposed ? wh_transposed(call, b) : b));
}

// The scales are for whole tensors, or for the rows of one and the columns of the other.
static void scaled_mm(wh_call_t *call) {
  wh_tensor_t *product = wh_product(call, wh_promote(call, wh_operand(call, 0), &wh_f32),
                                    wh_promote(call, wh_operand(call, 1), &wh_f32));
  wh_tensor_t *rows = wh_operand(call, 2);
  wh_tensor_t *columns = wh_operand(call, 3);
  if (rows->element != &wh_f32 || (rows->count != 1 && wh_size_from_end(call, rows, 0) != 1) ||
      (columns->count != 1 && wh_size_from_end(call, columns, 1) != 1))
    wh_unsupported(call, "scales for blocks");
  if (wh_has(call, "#5")) wh_unsupported(call, "scale_result");
  wh_give(call, wh_add_optional(call, rescaled(call, product, 2, 3), wh_operand_optional(call, 4)));
}

// Each byte holds several numbers, the first in its lowest bits. Gives `count` of them a row.
static wh_tensor_t *unpack_bits(wh_call_t *call, wh_tensor_t *bytes, int64_t rows, int64_t bits,
                                int64_t count) {
  WH_REQUIRE(call, bytes->element->kind == WH_INTEGER && bytes->element->bits == 8,
             "needs its weights packed in bytes");
  int64_t per_byte = 8 / bits;
  bytes = wh_reshape(call, bytes, WH_SHAPE(rows, -1));
  int64_t width = bytes->shape.dims[1];
  WH_REQUIRE(call, count <= width * per_byte, "has too few packed bytes");
  wh_tensor_t *numbers = wh_tensor_blank(call, WH_I32, WH_SHAPE(rows, count));
  for (int64_t i = 0; i < numbers->count; i++) {
    int64_t byte = i / count * width + i % count / per_byte;
    numbers->ints[i] = ((uint8_t)bytes->ints[byte] >> (i % count % per_byte * bits)) % (1 << bits);
  }
  wh_doubt_inherit(call, numbers, bytes);
  return numbers;
}

// Each block of `block_size` weights along K has a scale and a zero point.
static void matmul_n_bits(wh_call_t *call) {
  wh_ignore(call, "accuracy_level");
  int64_t depth = wh_int_from(call, "K", 0);
  int64_t width = wh_int_from(call, "N", 0);
  int64_t block = wh_int_from(call, "block_size", 0);
  int64_t bits = wh_int_from(call, "bits", 4);
  if (bits != 2 && bits != 4 && bits != 8) wh_unsupported(call, "%lld bits", (long long)bits);
  if (wh_has(call, "#4")) wh_unsupported(call, "g_idx");
  WH_REQUIRE(call, WH_MIN(width, WH_MIN(depth, block)) > 0 && WH_MAX(depth, block) <= INT32_MAX,
             "needs K, N and block_size above zero");
  int64_t blocks = (depth + block - 1) / block;
  wh_shape_t per_block = WH_SHAPE(width, blocks, 1);
  wh_tensor_t *scales = wh_reshape(call, wh_operand(call, 2), per_block);
  wh_tensor_t *zeros = wh_operand_optional(call, 3);
  if (zeros && zeros->element->kind == WH_INTEGER)
    zeros = unpack_bits(call, zeros, width, bits, blocks);
  zeros = zeros ? wh_promote(call, wh_reshape(call, zeros, per_block), scales->element)
                : wh_number(call, scales, 1 << (bits - 1));
  wh_tensor_t *weights = unpack_bits(call, wh_operand(call, 1), width, bits, blocks * block);
  weights =
      wh_promote(call, wh_reshape(call, weights, WH_SHAPE(width, blocks, block)), scales->element);
  weights =
      wh_reshape(call, wh_mul(call, wh_sub(call, weights, zeros), scales), WH_SHAPE(width, -1));
  weights = wh_transposed(call, wh_slice(call, weights, 1, 0, depth, 1));
  wh_give(call, wh_add_optional(call, wh_product(call, wh_operand(call, 0), weights),
                                wh_operand_optional(call, 5)));
}

// clang-format off
static const wh_op_argument_t onnx_mat_mul_integer_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR, .is_optional = true},
    {"#3", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_qlinear_mat_mul_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SCALE, WH_KIND_TENSOR},
    {"#2", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR}, {"#3", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR},
    {"#4", WH_ROLE_SCALE, WH_KIND_TENSOR}, {"#5", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR},
    {"#6", WH_ROLE_SCALE, WH_KIND_TENSOR}, {"#7", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t tosa_matmul_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR}, {"#3", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR}, {0}};

const wh_op_row_t wh_quantized_product_ops[] = {
    {"onnx.MatMulInteger", .kernel = matmul_integer, WH_LETTERS("*mk,*kn,?m,?n->*mn"),
     .elements = WH_OF_I8 | WH_OF_U8, .arguments = onnx_mat_mul_integer_arguments},
    {"onnx.MatMulIntegerToFloat", .kernel = matmul_integer_to_float, .error_model = WH_COMPOSITE,
     WH_LETTERS("*mk,*kn,?m,?n,?m,?n,?n->*mn")},
    {"onnx.MatMulNBits", .kernel = matmul_n_bits, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("*m.->*m.")},
    {"onnx.QLinearMatMul", .kernel = qlinear_matmul, .error_model = WH_DISCONTINUOUS,
     WH_LETTERS("*mk,?m,?m,*kn,?n,?n,?m,?m->*mn"), .elements = WH_OF_I8 | WH_OF_U8,
     .arguments = onnx_qlinear_mat_mul_arguments},
    {"torch.aten._scaled_mm", .kernel = scaled_mm, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("mk,kn,?m.,?.n,?n->mn")},
    {"tosa.matmul", .kernel = tosa_matmul, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("bmk,bkn->bmn|*mk,*kn->*mn"), .elements = WH_OF_I8 | WH_OF_I16 | WH_OF_TOSA_FLOATS,
     .arguments = tosa_matmul_arguments},
    {"tosa.matmul_t", .kernel = tosa_matmul, .variant.is_transposed = true,
     .error_model = WH_DOT_PRODUCT, WH_LETTERS("bmk,bnk->bmn|*mk,*nk->*mn")},
    {0},
};
// clang-format on
