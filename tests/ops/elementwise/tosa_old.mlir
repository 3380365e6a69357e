// iree: 20240828.999
// TOSA before 1.0, whose settings are attributes.

// input: 2x2xi32=5 10 -6 -6
// gives: 2x2xi8=3 11 -1 -5
func.func @rescale(%a: tensor<2x2xi32>) -> tensor<2x2xi8> {
  %r = "tosa.rescale"(%a) {input_zp = 0 : i32, output_zp = 1 : i32, multiplier = array<i32: 1073741824, 1073741824>, shift = array<i8: 32, 30>, scale32 = true, double_round = true, per_channel = true} : (tensor<2x2xi32>) -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

// input: 2xui8=255 0
// gives: 2xi8=127 -128
func.func @rescale_from_unsigned(%a: tensor<2xui8>) -> tensor<2xi8> {
  %r = "tosa.rescale"(%a) {input_zp = 128 : i32, output_zp = 0 : i32, multiplier = array<i32: 1073741824>, shift = array<i8: 30>, scale32 = true, double_round = false, per_channel = false} : (tensor<2xui8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// input: 1xi32=-3
// input: 1xi32=1073741824
// input: 1xi8=31
// gives: 1xi32=-1
func.func @apply_scale(%a: tensor<1xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>) -> tensor<1xi32> {
  %r = "tosa.apply_scale"(%a, %b, %c) {double_round = false} : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// input: 1xi32=7
// input: 1xi32=9
// gives: 1xi32=8
func.func @multiply(%a: tensor<1xi32>, %b: tensor<1xi32>) -> tensor<1xi32> {
  %r = "tosa.mul"(%a, %b) {shift = 3 : i8} : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// input: 1xi8=15
// gives: 1xi8=-8
func.func @negate(%a: tensor<1xi8>) -> tensor<1xi8> {
  %r = "tosa.negate"(%a) {quantization_info = #tosa.unary_quant<input_zp = 10, output_zp = -3>} : (tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// input: 2xi8=-9 127
// gives: 2xi8=-1 127
func.func @clamp_integers(%a: tensor<2xi8>) -> tensor<2xi8> {
  %r = "tosa.clamp"(%a) {min_int = -1 : i64, max_int = 2147483647 : i64, min_fp = 0.5 : f32, max_fp = 6.0 : f32} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// input: 2xf16=-9 127
// gives: 2xf16=0.5 6
func.func @clamp_floats(%a: tensor<2xf16>) -> tensor<2xf16> {
  %r = "tosa.clamp"(%a) {min_int = -1 : i64, max_int = 2147483647 : i64, min_fp = 0.5 : f32, max_fp = 6.0 : f32} : (tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}
