// oracle/ops/elementwise/elementwise.c: ops that act on each element alone.
#include "oracle/ops/shapes/site.h"

// Scales and statistics have one element, or one for each entry of a channel axis.
static void along_channel(wh_site_t *site, wh_dim_t channel) {
  wh_dims_equal(site, wh_site_operand(site, 0), wh_site_result(site, 0));
  for (size_t i = 1; i < site->op->operands.count; i++) {
    wh_dims_t dims = wh_site_operand(site, i);
    if (dims.rank && wh_site_require(site, dims.rank == 1))
      wh_dim_broadcast(site, dims.first, channel);
  }
}

// `detail` is the channel's place, which defaults to the second axis.
static void per_channel(wh_site_t *site) {
  bool is_per_tensor = true;
  for (size_t i = 1; i < site->op->operands.count; i++)
    is_per_tensor &= wh_site_operand(site, i).rank == 0;
  along_channel(site, is_per_tensor
                          ? 0
                          : wh_site_spell_axis(site, site->detail, wh_site_operand(site, 0), 1));
}

static void rescale(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_equal(site, input, wh_site_result(site, 0));
  if (wh_site_int(site, "per_channel", 0)) wh_dim_freeze(site, wh_dim_at(site, input, -1));
}

static void dynamic_quantize(wh_site_t *site) {
  wh_dims_equal(site, wh_site_operand(site, 0), wh_site_result(site, 0));
}

// clang-format off
#define ANY(name) {name, wh_rule_broadcast, WH_TYPES_ANY}
#define FLOATS(name) {name, wh_rule_broadcast, WH_TYPES_FLOATS}
#define FIXED(name) {name, wh_rule_broadcast, WH_TYPES_FIXED}
#define FIRST(name, operands) {name, wh_rule_broadcast, WH_TYPES_FIXED, operands}

const wh_op_row_t wh_elementwise_ops[] = {
    {"onnx.BatchNormalization", per_channel, WH_TYPES_FLOATS, ""},
    {"onnx.InstanceNormalization", per_channel, WH_TYPES_FLOATS, ""},
    {"onnx.DequantizeLinear", per_channel, WH_TYPES_FIXED, "torch.onnx.axis"},
    {"onnx.QuantizeLinear", per_channel, WH_TYPES_FIXED, "torch.onnx.axis"},
    {"onnx.DynamicQuantizeLinear", dynamic_quantize, WH_TYPES_FIXED},
    {"torch.aten.batch_norm", per_channel, WH_TYPES_FLOATS, ""},
    {"torch.aten.instance_norm", per_channel, WH_TYPES_FLOATS, ""},
    {"tosa.rescale", rescale, WH_TYPES_FIXED},

    // PyTorch
    FLOATS("torch.aten.abs"), FLOATS("torch.aten.acos"), FLOATS("torch.aten.acosh"),
    FLOATS("torch.aten.add.Scalar"), FLOATS("torch.aten.add.Tensor"), FLOATS("torch.aten.addcdiv"),
    FLOATS("torch.aten.addcmul"), FLOATS("torch.aten.asin"), FLOATS("torch.aten.asinh"),
    FLOATS("torch.aten.atan"), FLOATS("torch.aten.atan2"), FLOATS("torch.aten.atanh"),
    FLOATS("torch.aten.bitwise_and.Tensor"), FLOATS("torch.aten.bitwise_not"),
    FLOATS("torch.aten.bitwise_or.Tensor"), FLOATS("torch.aten.bitwise_xor.Tensor"),
    FLOATS("torch.aten.ceil"), FLOATS("torch.aten.celu"), FLOATS("torch.aten.clamp"),
    FLOATS("torch.aten.clamp.Tensor"), FLOATS("torch.aten.clamp_max"),
    FLOATS("torch.aten.clamp_min"), FLOATS("torch.aten.clone"), FLOATS("torch.aten.contiguous"),
    FLOATS("torch.aten.cos"), FLOATS("torch.aten.cosh"), FLOATS("torch.aten.detach"),
    FLOATS("torch.aten.div.Scalar"), FLOATS("torch.aten.div.Tensor"),
    FLOATS("torch.aten.div.Tensor_mode"), FLOATS("torch.aten.dropout"), FLOATS("torch.aten.elu"),
    FLOATS("torch.aten.eq.Scalar"), FLOATS("torch.aten.eq.Tensor"), FLOATS("torch.aten.erf"),
    FLOATS("torch.aten.exp"), FLOATS("torch.aten.expm1"), FLOATS("torch.aten.floor"),
    FLOATS("torch.aten.floor_divide"), FLOATS("torch.aten.fmod.Scalar"),
    FLOATS("torch.aten.fmod.Tensor"), FLOATS("torch.aten.ge.Scalar"),
    FLOATS("torch.aten.ge.Tensor"), FLOATS("torch.aten.gelu"), FLOATS("torch.aten.gt.Scalar"),
    FLOATS("torch.aten.gt.Tensor"), FLOATS("torch.aten.hardsigmoid"),
    FLOATS("torch.aten.hardswish"), FLOATS("torch.aten.hardtanh"), FLOATS("torch.aten.isinf"),
    FLOATS("torch.aten.isnan"), FLOATS("torch.aten.le.Scalar"), FLOATS("torch.aten.le.Tensor"),
    FLOATS("torch.aten.leaky_relu"), FLOATS("torch.aten.lerp.Scalar"),
    FLOATS("torch.aten.lerp.Tensor"), FLOATS("torch.aten.log"), FLOATS("torch.aten.log10"),
    FLOATS("torch.aten.log1p"), FLOATS("torch.aten.log2"), FLOATS("torch.aten.logical_and"),
    FLOATS("torch.aten.logical_not"), FLOATS("torch.aten.logical_or"),
    FLOATS("torch.aten.logical_xor"), FLOATS("torch.aten.lt.Scalar"),
    FLOATS("torch.aten.lt.Tensor"), FLOATS("torch.aten.masked_fill.Scalar"),
    FLOATS("torch.aten.masked_fill.Tensor"), FLOATS("torch.aten.maximum"),
    FLOATS("torch.aten.minimum"), FLOATS("torch.aten.mish"), FLOATS("torch.aten.mul.Scalar"),
    FLOATS("torch.aten.mul.Tensor"), FLOATS("torch.aten.ne.Scalar"), FLOATS("torch.aten.ne.Tensor"),
    FLOATS("torch.aten.neg"), FLOATS("torch.aten.pow.Scalar"),
    FLOATS("torch.aten.pow.Tensor_Scalar"), FLOATS("torch.aten.pow.Tensor_Tensor"),
    FLOATS("torch.aten.reciprocal"), FLOATS("torch.aten.relu"), FLOATS("torch.aten.relu6"),
    FLOATS("torch.aten.remainder.Scalar"), FLOATS("torch.aten.remainder.Tensor"),
    FLOATS("torch.aten.round"), FLOATS("torch.aten.rsqrt"), FLOATS("torch.aten.rsub.Scalar"),
    FLOATS("torch.aten.selu"), FLOATS("torch.aten.sigmoid"), FLOATS("torch.aten.sign"),
    FLOATS("torch.aten.silu"), FLOATS("torch.aten.sin"), FLOATS("torch.aten.sinh"),
    FLOATS("torch.aten.softplus"), FLOATS("torch.aten.sqrt"), FLOATS("torch.aten.square"),
    FLOATS("torch.aten.sub.Scalar"), FLOATS("torch.aten.sub.Tensor"), FLOATS("torch.aten.tan"),
    FLOATS("torch.aten.tanh"), FLOATS("torch.aten.threshold"), FLOATS("torch.aten.trunc"),
    FLOATS("torch.aten.where.ScalarOther"), FLOATS("torch.aten.where.ScalarSelf"),
    FLOATS("torch.aten.where.self"),
    FIXED("torch.aten._to_copy"), FIXED("torch.aten.to.dtype"), FIXED("torch.aten.to.dtype_layout"),
    FIXED("torch.aten.dequantize.self"), FIXED("torch.aten.dequantize.tensor"),
    FIXED("torch.aten.int_repr"), FIXED("torch.aten.quantize_per_tensor"),
    FIXED("torch.aten._make_per_tensor_quantized_tensor"), FIXED("torch.aten.empty_like"),
    FIXED("torch.aten.full_like"), FIXED("torch.aten.ones_like"), FIXED("torch.aten.zeros_like"),
    FIXED("torch.prims.convert_element_type"),

    // ONNX
    FLOATS("onnx.Abs"), FLOATS("onnx.Acos"), FLOATS("onnx.Acosh"), FLOATS("onnx.Add"),
    FLOATS("onnx.And"), FLOATS("onnx.Asin"), FLOATS("onnx.Asinh"), FLOATS("onnx.Atan"),
    FLOATS("onnx.Atanh"), FLOATS("onnx.BitShift"), FLOATS("onnx.BitwiseAnd"),
    FLOATS("onnx.BitwiseNot"), FLOATS("onnx.BitwiseOr"), FLOATS("onnx.BitwiseXor"),
    FLOATS("onnx.Ceil"), FLOATS("onnx.Celu"), FLOATS("onnx.Clip"), FLOATS("onnx.Cos"),
    FLOATS("onnx.Cosh"), FLOATS("onnx.Div"), FLOATS("onnx.Elu"), FLOATS("onnx.Equal"),
    FLOATS("onnx.Erf"), FLOATS("onnx.Exp"), FLOATS("onnx.Floor"), FLOATS("onnx.Gelu"),
    FLOATS("onnx.Greater"), FLOATS("onnx.GreaterOrEqual"), FLOATS("onnx.HardSigmoid"),
    FLOATS("onnx.HardSwish"), FLOATS("onnx.Identity"), FLOATS("onnx.IsInf"), FLOATS("onnx.IsNaN"),
    FLOATS("onnx.LeakyRelu"), FLOATS("onnx.Less"), FLOATS("onnx.LessOrEqual"), FLOATS("onnx.Log"),
    FLOATS("onnx.Max"), FLOATS("onnx.Mean"), FLOATS("onnx.Min"), FLOATS("onnx.Mish"),
    FLOATS("onnx.Mod"), FLOATS("onnx.Mul"), FLOATS("onnx.Neg"), FLOATS("onnx.Not"),
    FLOATS("onnx.Or"), FLOATS("onnx.PRelu"), FLOATS("onnx.Pow"), FLOATS("onnx.Reciprocal"),
    FLOATS("onnx.Relu"), FLOATS("onnx.Round"), FLOATS("onnx.Selu"), FLOATS("onnx.Shrink"),
    FLOATS("onnx.Sigmoid"), FLOATS("onnx.Sign"), FLOATS("onnx.Sin"), FLOATS("onnx.Sinh"),
    FLOATS("onnx.Softplus"), FLOATS("onnx.Softsign"), FLOATS("onnx.Sqrt"), FLOATS("onnx.Sub"),
    FLOATS("onnx.Sum"), FLOATS("onnx.Tan"), FLOATS("onnx.Tanh"), FLOATS("onnx.ThresholdedRelu"),
    FLOATS("onnx.Where"), FLOATS("onnx.Xor"),
    FIXED("onnx.Cast"), FIXED("onnx.RandomNormalLike"), FIXED("onnx.RandomUniformLike"),

    // StableHLO and CHLO
    ANY("stablehlo.abs"), ANY("stablehlo.add"), ANY("stablehlo.and"), ANY("stablehlo.atan2"),
    ANY("stablehlo.cbrt"), ANY("stablehlo.ceil"), ANY("stablehlo.clamp"), ANY("stablehlo.compare"),
    ANY("stablehlo.convert"), ANY("stablehlo.cosine"), ANY("stablehlo.divide"),
    ANY("stablehlo.exponential"), ANY("stablehlo.exponential_minus_one"), ANY("stablehlo.floor"),
    ANY("stablehlo.is_finite"), ANY("stablehlo.log"), ANY("stablehlo.log_plus_one"),
    ANY("stablehlo.logistic"), ANY("stablehlo.maximum"), ANY("stablehlo.minimum"),
    ANY("stablehlo.multiply"), ANY("stablehlo.negate"), ANY("stablehlo.not"), ANY("stablehlo.or"),
    ANY("stablehlo.popcnt"), ANY("stablehlo.power"), ANY("stablehlo.remainder"),
    ANY("stablehlo.round_nearest_afz"), ANY("stablehlo.round_nearest_even"), ANY("stablehlo.rsqrt"),
    ANY("stablehlo.select"), ANY("stablehlo.shift_left"), ANY("stablehlo.shift_right_arithmetic"),
    ANY("stablehlo.shift_right_logical"), ANY("stablehlo.sign"), ANY("stablehlo.sine"),
    ANY("stablehlo.sqrt"), ANY("stablehlo.subtract"), ANY("stablehlo.tan"), ANY("stablehlo.tanh"),
    ANY("stablehlo.xor"),
    FIXED("stablehlo.complex"), FIXED("stablehlo.count_leading_zeros"), FIXED("stablehlo.imag"),
    FIXED("stablehlo.real"), FIXED("stablehlo.reduce_precision"),
    FIXED("stablehlo.uniform_dequantize"), FIXED("stablehlo.uniform_quantize"),
    FLOATS("chlo.acos"), FLOATS("chlo.acosh"), FLOATS("chlo.asin"), FLOATS("chlo.asinh"),
    FLOATS("chlo.atan"), FLOATS("chlo.atanh"), FLOATS("chlo.cosh"), FLOATS("chlo.digamma"),
    FLOATS("chlo.erf"), FLOATS("chlo.erf_inv"), FLOATS("chlo.erfc"), FLOATS("chlo.lgamma"),
    FLOATS("chlo.next_after"), FLOATS("chlo.sinh"), FLOATS("chlo.tan"),

    // TOSA
    FLOATS("tosa.abs"), FLOATS("tosa.add"), FLOATS("tosa.arithmetic_right_shift"),
    FLOATS("tosa.bitwise_and"), FLOATS("tosa.bitwise_not"), FLOATS("tosa.bitwise_or"),
    FLOATS("tosa.bitwise_xor"), FLOATS("tosa.cast"), FLOATS("tosa.ceil"), FLOATS("tosa.clz"),
    FLOATS("tosa.cos"), FLOATS("tosa.equal"), FLOATS("tosa.erf"), FLOATS("tosa.exp"),
    FLOATS("tosa.floor"), FLOATS("tosa.greater"), FLOATS("tosa.greater_equal"),
    FLOATS("tosa.identity"), FLOATS("tosa.int_div"), FLOATS("tosa.intdiv"), FLOATS("tosa.log"),
    FLOATS("tosa.logical_and"), FLOATS("tosa.logical_left_shift"), FLOATS("tosa.logical_not"),
    FLOATS("tosa.logical_or"), FLOATS("tosa.logical_right_shift"), FLOATS("tosa.logical_xor"),
    FLOATS("tosa.maximum"), FLOATS("tosa.minimum"), FLOATS("tosa.pow"), FLOATS("tosa.reciprocal"),
    FLOATS("tosa.rsqrt"), FLOATS("tosa.select"), FLOATS("tosa.sigmoid"), FLOATS("tosa.sin"),
    FLOATS("tosa.sub"), FLOATS("tosa.tanh"),
    FIXED("tosa.clamp"), FIRST("tosa.mul", "2"), FIRST("tosa.negate", "1"),

    // Upstream MLIR
    ANY("arith.addf"), ANY("arith.addi"), ANY("arith.andi"), ANY("arith.ceildivsi"),
    ANY("arith.ceildivui"), ANY("arith.cmpf"), ANY("arith.cmpi"), ANY("arith.divf"),
    ANY("arith.divsi"), ANY("arith.divui"), ANY("arith.floordivsi"), ANY("arith.fptosi"),
    ANY("arith.fptoui"), ANY("arith.index_cast"), ANY("arith.index_castui"), ANY("arith.maximumf"),
    ANY("arith.maxnumf"), ANY("arith.maxsi"), ANY("arith.maxui"), ANY("arith.minimumf"),
    ANY("arith.minnumf"), ANY("arith.minsi"), ANY("arith.minui"), ANY("arith.mulf"),
    ANY("arith.muli"), ANY("arith.negf"), ANY("arith.ori"), ANY("arith.remf"), ANY("arith.remsi"),
    ANY("arith.remui"), ANY("arith.select"), ANY("arith.shli"), ANY("arith.shrsi"),
    ANY("arith.shrui"), ANY("arith.sitofp"), ANY("arith.subf"), ANY("arith.subi"),
    ANY("arith.uitofp"), ANY("arith.xori"),
    FIXED("arith.bitcast"), FIXED("arith.extf"), FIXED("arith.extsi"), FIXED("arith.extui"),
    FIXED("arith.truncf"), FIXED("arith.trunci"),
    ANY("math.absf"), ANY("math.absi"), ANY("math.acos"), ANY("math.acosh"), ANY("math.asin"),
    ANY("math.asinh"), ANY("math.atan"), ANY("math.atan2"), ANY("math.atanh"), ANY("math.cbrt"),
    ANY("math.ceil"), ANY("math.copysign"), ANY("math.cos"), ANY("math.cosh"), ANY("math.erf"),
    ANY("math.exp"), ANY("math.exp2"), ANY("math.expm1"), ANY("math.floor"), ANY("math.fma"),
    ANY("math.fpowi"), ANY("math.ipowi"), ANY("math.log"), ANY("math.log10"), ANY("math.log1p"),
    ANY("math.log2"), ANY("math.powf"), ANY("math.round"), ANY("math.roundeven"), ANY("math.rsqrt"),
    ANY("math.sin"), ANY("math.sinh"), ANY("math.sqrt"), ANY("math.tan"), ANY("math.tanh"),
    ANY("math.trunc"),
    ANY("linalg.abs"), ANY("linalg.add"), ANY("linalg.ceil"), ANY("linalg.copy"), ANY("linalg.div"),
    ANY("linalg.exp"), ANY("linalg.fill"), ANY("linalg.floor"), ANY("linalg.log"),
    ANY("linalg.map"), ANY("linalg.max"), ANY("linalg.min"), ANY("linalg.mul"), ANY("linalg.negf"),
    ANY("linalg.select"), ANY("linalg.sub"), ANY("linalg.yield"),

    // Casts, and ops that only mark a value
    ANY("tensor.cast"), ANY("torch.tensor_static_info_cast"), ANY("stablehlo.return"),
    ANY("iree_linalg_ext.yield"), ANY("tensor.yield"),
    FLOATS("torch_c.from_builtin_tensor"), FLOATS("torch_c.to_builtin_tensor"),
    {0},
};
// clang-format on
