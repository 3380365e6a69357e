// StableHLO's ops on quantized tensors.

// input: 3xf32=1 3 1000
// gives: 3xf32=2 2 252
func.func @odd_zero_point_turns_ties(%a: tensor<3xf32>) -> tensor<3xf32> {
  %q = stablehlo.uniform_quantize %a : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 2.0:1>>
  %r = stablehlo.uniform_dequantize %q : (tensor<3x!quant.uniform<i8:f32, 2.0:1>>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// input: 2xf32=-5 20
// gives: 2xf32=0 7
func.func @narrow_range(%a: tensor<2xf32>) -> tensor<2xf32> {
  %q = stablehlo.uniform_quantize %a : (tensor<2xf32>) -> tensor<2x!quant.uniform<u8<2:9>:f32, 1.0:2>>
  %r = stablehlo.uniform_dequantize %q : (tensor<2x!quant.uniform<u8<2:9>:f32, 1.0:2>>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// input: 2x2xf32=1.2 7 1.2 7
// gives: 2x2xf32=1 7 0 8
func.func @per_axis(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %q = stablehlo.uniform_quantize %a : (tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8:f32:0, {0.5:3, 4.0}>>
  %r = stablehlo.uniform_dequantize %q : (tensor<2x2x!quant.uniform<i8:f32:0, {0.5:3, 4.0}>>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// input: 2xf32=1.5 4.5
// gives: 2xf32=4 8
func.func @sum_is_quantized_again(%a: tensor<2xf32>) -> tensor<2xf32> {
  %q = stablehlo.uniform_quantize %a : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5:3>>
  %p = stablehlo.add %q, %q : (tensor<2x!quant.uniform<i8:f32, 0.5:3>>, tensor<2x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<2x!quant.uniform<i8:f32, 4.0:-2>>
  %r = stablehlo.uniform_dequantize %p : (tensor<2x!quant.uniform<i8:f32, 4.0:-2>>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// input: 2xf32=1.5 0.5
// gives: f32=2.5
func.func @product_of_fractions(%a: tensor<2xf32>) -> tensor<f32> {
  %q = stablehlo.uniform_quantize %a : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  %p = stablehlo.dot_general %q, %q, contracting_dims = [0] x [0] : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<!quant.uniform<i32:f32, 0.25>>
  %r = stablehlo.uniform_dequantize %p : (tensor<!quant.uniform<i32:f32, 0.25>>) -> tensor<f32>
  return %r : tensor<f32>
}
