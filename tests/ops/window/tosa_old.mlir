// iree: 3.0.0
// Before 1.0, TOSA kept zero points and sizes in attributes.

// input: 1x1x3x2xi8=65 84 -112 77 86 -105
// input: 2x1x2x2xi8=-85 -13 -111 -61 52 -87 -13 8
// input: 2xi32=6 8
// gives: 1x1x2x2xi32=-11056 277 6512 -14495
func.func @conv(%a: tensor<1x1x3x2xi8>, %b: tensor<2x1x2x2xi8>, %c: tensor<2xi32>) -> tensor<1x1x2x2xi32> {
  %r = "tosa.conv2d"(%a, %b, %c) {pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 2>, dilation = array<i64: 1, 1>, quantization_info = #tosa.conv_quant<input_zp = 5, weight_zp = -3>} : (tensor<1x1x3x2xi8>, tensor<2x1x2x2xi8>, tensor<2xi32>) -> tensor<1x1x2x2xi32>
  return %r : tensor<1x1x2x2xi32>
}

// input: 1x1x2x2xf32=-3 -6 -3 0
// input: 1x1x3x2xf32=-1 -4 -6 6 3 -7
// input: 1xf32=0.5
// gives: 1x1x6x1xf32=-17.5 36.5 18.5 -8.5 0.5 0.5
func.func @transposed(%a: tensor<1x1x2x2xf32>, %b: tensor<1x1x3x2xf32>, %c: tensor<1xf32>) -> tensor<1x1x6x1xf32> {
  %r = "tosa.transpose_conv2d"(%a, %b, %c) {out_pad = array<i64: 0, 0, -1, 2>, stride = array<i64: 1, 2>, out_shape = array<i64: 1, 1, 6, 1>} : (tensor<1x1x2x2xf32>, tensor<1x1x3x2xf32>, tensor<1xf32>) -> tensor<1x1x6x1xf32>
  return %r : tensor<1x1x6x1xf32>
}

// input: 1x1x5x1xi8=2 3 -2 127 127
// gives: 1x1x5x1xi8=4 5 2 65 127
func.func @average(%a: tensor<1x1x5x1xi8>) -> tensor<1x1x5x1xi8> {
  %r = "tosa.avg_pool2d"(%a) {kernel = array<i64: 1, 2>, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>, acc_type = i32, quantization_info = #tosa.unary_quant<input_zp = 1, output_zp = 3>} : (tensor<1x1x5x1xi8>) -> tensor<1x1x5x1xi8>
  return %r : tensor<1x1x5x1xi8>
}

// input: 1x1x2x1xi8=10 -20
// gives: 1x1x4x1xi32=40 10 -50 -80
func.func @resize(%a: tensor<1x1x2x1xi8>) -> tensor<1x1x4x1xi32> {
  %r = "tosa.resize"(%a) {mode = "BILINEAR", scale = array<i64: 1, 1, 4, 2>, offset = array<i64: 0, -1>, border = array<i64: 0, 1>} : (tensor<1x1x2x1xi8>) -> tensor<1x1x4x1xi32>
  return %r : tensor<1x1x4x1xi32>
}
