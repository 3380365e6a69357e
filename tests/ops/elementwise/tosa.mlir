// TOSA's integer arithmetic and NaN modes.

// input: 4xi32=3 -3 1000 -1000
// gives: 4xi8=3 0 127 -128
func.func @rescale_rounds_up(%a: tensor<4xi32>) -> tensor<4xi8> {
  %m = "tosa.const"() {values = dense<[1073741824]> : tensor<1xi32>} : () -> tensor<1xi32>
  %n = "tosa.const"() {values = dense<[31]> : tensor<1xi8>} : () -> tensor<1xi8>
  %zi = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %zo = "tosa.const"() {values = dense<1> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = "tosa.rescale"(%a, %m, %n, %zi, %zo) {scale32 = true, rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// input: 2x2xi8=10 10 -6 -6
// gives: 2x2xi8=8 2 -8 -2
func.func @rescale_per_channel(%a: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %m = "tosa.const"() {values = dense<[1073741824, 1073741824]> : tensor<2xi32>} : () -> tensor<2xi32>
  %n = "tosa.const"() {values = dense<[30, 32]> : tensor<2xi8>} : () -> tensor<2xi8>
  %zi = "tosa.const"() {values = dense<2> : tensor<1xi8>} : () -> tensor<1xi8>
  %zo = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = "tosa.rescale"(%a, %m, %n, %zi, %zo) {scale32 = true, rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<2x2xi8>, tensor<2xi32>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

// input: 2xi32=5 -6
// gives: 2xi8=1 -1
func.func @rescale_rounds_once(%a: tensor<2xi32>) -> tensor<2xi8> {
  %m = "tosa.const"() {values = dense<[1073741824]> : tensor<1xi32>} : () -> tensor<1xi32>
  %n = "tosa.const"() {values = dense<[32]> : tensor<1xi8>} : () -> tensor<1xi8>
  %zi = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %zo = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = "tosa.rescale"(%a, %m, %n, %zi, %zo) {scale32 = true, rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// input: 2xi32=5 -6
// gives: 2xi8=2 -2
func.func @rescale_rounds_twice(%a: tensor<2xi32>) -> tensor<2xi8> {
  %m = "tosa.const"() {values = dense<[1073741824]> : tensor<1xi32>} : () -> tensor<1xi32>
  %n = "tosa.const"() {values = dense<[32]> : tensor<1xi8>} : () -> tensor<1xi8>
  %zi = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %zo = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = "tosa.rescale"(%a, %m, %n, %zi, %zo) {scale32 = true, rounding_mode = #tosa.rounding_mode<DOUBLE_ROUND>, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// input: 2xi8=-1 0
// gives: 2xi8=127 -128
func.func @rescale_unsigned_input(%a: tensor<2xi8>) -> tensor<2xi8> {
  %m = "tosa.const"() {values = dense<[1073741824]> : tensor<1xi32>} : () -> tensor<1xi32>
  %n = "tosa.const"() {values = dense<[30]> : tensor<1xi8>} : () -> tensor<1xi8>
  %zi = "tosa.const"() {values = dense<-128> : tensor<1xi8>} : () -> tensor<1xi8>
  %zo = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = "tosa.rescale"(%a, %m, %n, %zi, %zo) {scale32 = true, rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// input: 1xi32=0
// undefined: shift
func.func @rescale_bad_shift(%a: tensor<1xi32>) -> tensor<1xi8> {
  %m = "tosa.const"() {values = dense<[1073741824]> : tensor<1xi32>} : () -> tensor<1xi32>
  %n = "tosa.const"() {values = dense<[1]> : tensor<1xi8>} : () -> tensor<1xi8>
  %zi = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %zo = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = "tosa.rescale"(%a, %m, %n, %zi, %zo) {scale32 = true, rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// input: 2xi32=7 -4
// input: 1xi32=9
// gives: 2xi32=8 -4
func.func @multiply_shifts(%a: tensor<2xi32>, %b: tensor<1xi32>) -> tensor<2xi32> {
  %n = "tosa.const"() {values = dense<3> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %n : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// input: 1xi8=-128
// input: 1xi8=-128
// gives: 1xi32=16384
func.func @multiply_widens(%a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<1xi32> {
  %n = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %n : (tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// input: 2xi8=15 -128
// gives: 2xi8=-8 127
func.func @negate_with_zero_points(%a: tensor<2xi8>) -> tensor<2xi8> {
  %zi = "tosa.const"() {values = dense<10> : tensor<1xi8>} : () -> tensor<1xi8>
  %zo = "tosa.const"() {values = dense<-3> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = tosa.negate %a, %zi, %zo : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// input: 3xi8=7 -7 5
// input: 3xi8=1 1 0
// gives: 3xi8=4 -3 5
func.func @shift_rounds(%a: tensor<3xi8>, %b: tensor<3xi8>) -> tensor<3xi8> {
  %r = "tosa.arithmetic_right_shift"(%a, %b) {round = true} : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// input: 1xi8=-128
// input: 1xi8=4
// gives: 1xi8=8
func.func @logical_shift(%a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<1xi8> {
  %r = "tosa.logical_right_shift"(%a, %b) : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// input: 1xi32=2147483647
// input: 1xi32=1
// undefined: overflows
func.func @sum_must_fit(%a: tensor<1xi32>, %b: tensor<1xi32>) -> tensor<1xi32> {
  %r = "tosa.add"(%a, %b) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// input: 3xf32=nan 9 0.5
// gives: 3xf32=0 6 0.5
func.func @clamp_ignores_nan(%a: tensor<3xf32>) -> tensor<3xf32> {
  %r = "tosa.clamp"(%a) {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// input: 2xf32=nan 1
// input: 1xf32=2
// gives: 2xf32=nan 2
func.func @maximum_passes_nan(%a: tensor<2xf32>, %b: tensor<1xf32>) -> tensor<2xf32> {
  %r = "tosa.maximum"(%a, %b) : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// input: 3xi8=-128 -125 127
// gives: 3xi8=0 9 1
func.func @table_of_bytes(%a: tensor<3xi8>) -> tensor<3xi8> {
  %table = tensor.generate {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    %entry = arith.index_cast %square : index to i8
    tensor.yield %entry : i8
  } : tensor<256xi8>
  %r = tosa.table %a, %table : (tensor<3xi8>, tensor<256xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// Halfway from entry 2 to entry 3 is 6.5, with seven bits of fraction.
// input: 2xi16=-32768 -32448
// gives: 2xi32=0 832
func.func @table_interpolates(%a: tensor<2xi16>) -> tensor<2xi32> {
  %table = tensor.generate {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    %entry = arith.index_cast %square : index to i16
    tensor.yield %entry : i16
  } : tensor<513xi16>
  %r = tosa.table %a, %table : (tensor<2xi16>, tensor<513xi16>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
