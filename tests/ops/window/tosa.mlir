// Windows, resizes and transforms in TOSA. The results follow its pseudocode, or are NumPy's.

// input: 1x1x3x2xi8=65 84 -112 77 86 -105
// input: 2x1x2x2xi8=-85 -13 -111 -61 52 -87 -13 8
// input: 2xi32=6 8
// input: 1xi8=5
// input: 1xi8=-3
// gives: 1x1x2x2xi32=-11056 277 6512 -14495
func.func @padding_is_the_zero_point(%a: tensor<1x1x3x2xi8>, %b: tensor<2x1x2x2xi8>, %c: tensor<2xi32>, %d: tensor<1xi8>, %e: tensor<1xi8>) -> tensor<1x1x2x2xi32> {
  %r = "tosa.conv2d"(%a, %b, %c, %d, %e) {pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 2>, dilation = array<i64: 1, 1>, acc_type = i32} : (tensor<1x1x3x2xi8>, tensor<2x1x2x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x2x2xi32>
  return %r : tensor<1x1x2x2xi32>
}

// input: 1x1x3x2xf32=-9 -8 6 1 0 5
// input: 1x2x2x2xf32=-8 4 -3 8 -7 -5 -9 3
// input: 1xf32=0.5
// input: 1xf32=0
// input: 1xf32=0
// gives: 1x1x2x4xf32=30.5 -65.5 15.5 -60.5 -47.5 24.5 -47.5 23.5
func.func @depthwise_multiplier(%a: tensor<1x1x3x2xf32>, %b: tensor<1x2x2x2xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) -> tensor<1x1x2x4xf32> {
  %r = "tosa.depthwise_conv2d"(%a, %b, %c, %d, %e) {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x3x2xf32>, tensor<1x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2x4xf32>
  return %r : tensor<1x1x2x4xf32>
}

// input: 1x2x1x2x1xf32=4 1 -9 -3
// input: 1x2x1x2x1xf32=-9 -9 7 -6
// input: 1xf32=0.5
// input: 1xf32=0
// input: 1xf32=0
// gives: 1x2x1x2x1xf32=22.5 7.5 -89.5 -29.5
func.func @three_axes(%a: tensor<1x2x1x2x1xf32>, %b: tensor<1x2x1x2x1xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) -> tensor<1x2x1x2x1xf32> {
  %r = "tosa.conv3d"(%a, %b, %c, %d, %e) {pad = array<i64: 1, 0, 0, 0, 0, 1>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>, acc_type = f32} : (tensor<1x2x1x2x1xf32>, tensor<1x2x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x1x2x1xf32>
  return %r : tensor<1x2x1x2x1xf32>
}

// input: 1x1x2x2xf32=-3 -6 -3 0
// input: 1x1x3x2xf32=-1 -4 -6 6 3 -7
// input: 1xf32=0.5
// input: 1xf32=0
// input: 1xf32=0
// gives: 1x1x6x1xf32=-17.5 36.5 18.5 -8.5 0.5 0.5
func.func @out_pad_adds(%a: tensor<1x1x2x2xf32>, %b: tensor<1x1x3x2xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) -> tensor<1x1x6x1xf32> {
  %r = "tosa.transpose_conv2d"(%a, %b, %c, %d, %e) {out_pad = array<i64: 0, 0, -1, 2>, stride = array<i64: 1, 2>, acc_type = f32} : (tensor<1x1x2x2xf32>, tensor<1x1x3x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x6x1xf32>
  return %r : tensor<1x1x6x1xf32>
}

// input: 1x1x5x1xi8=2 3 -2 127 127
// input: 1xi8=1
// input: 1xi8=3
// gives: 1x1x5x1xi8=4 5 2 65 127
func.func @integer_average_rounds_away_and_saturates(%a: tensor<1x1x5x1xi8>, %b: tensor<1xi8>, %c: tensor<1xi8>) -> tensor<1x1x5x1xi8> {
  %r = "tosa.avg_pool2d"(%a, %b, %c) {kernel = array<i64: 1, 2>, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>, acc_type = i32} : (tensor<1x1x5x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x5x1xi8>
  return %r : tensor<1x1x5x1xi8>
}

// input: 1x1x3x1xf32=1 2 3
// input: 1xf32=0
// input: 1xf32=0
// gives: 1x1x2x1xf32=1 2.5
func.func @window_from_operands(%a: tensor<1x1x3x1xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) -> tensor<1x1x2x1xf32> {
  %s0 = "tosa.const_shape"() {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s1 = "tosa.const_shape"() {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = "tosa.const_shape"() {values = dense<[0, 0, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %r = "tosa.avg_pool2d_adaptive"(%a, %b, %c, %s0, %s1, %s2) {acc_type = f32} : (tensor<1x1x3x1xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x1x2x1xf32>
  return %r : tensor<1x1x2x1xf32>
}

// input: 1x1x3x1xf32=-1 nan nan
// gives: 1x1x2x1xf32=-1 nan
func.func @maximum_ignores_nan(%a: tensor<1x1x3x1xf32>) -> tensor<1x1x2x1xf32> {
  %r = "tosa.max_pool2d"(%a) {kernel = array<i64: 1, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<1x1x3x1xf32>) -> tensor<1x1x2x1xf32>
  return %r : tensor<1x1x2x1xf32>
}

// input: 1x1x2x1xi8=10 -20
// gives: 1x1x4x1xi32=40 10 -50 -80
func.func @integer_resize_keeps_its_scale(%a: tensor<1x1x2x1xi8>) -> tensor<1x1x4x1xi32> {
  %s0 = "tosa.const_shape"() {values = dense<[1, 1, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s1 = "tosa.const_shape"() {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = "tosa.const_shape"() {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = "tosa.resize"(%a, %s0, %s1, %s2) {mode = #tosa.resize_mode<BILINEAR>} : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x4x1xi32>
  return %r : tensor<1x1x4x1xi32>
}

// input: 1x1x2x1xf32=10 -20
// gives: 1x1x4x1xf32=10 2.5 -12.5 -20
func.func @float_resize(%a: tensor<1x1x2x1xf32>) -> tensor<1x1x4x1xf32> {
  %s0 = "tosa.const_shape"() {values = dense<[1, 1, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s1 = "tosa.const_shape"() {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = "tosa.const_shape"() {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = "tosa.resize"(%a, %s0, %s1, %s2) {mode = #tosa.resize_mode<BILINEAR>} : (tensor<1x1x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x4x1xf32>
  return %r : tensor<1x1x4x1xf32>
}

// input: 1x1x2x1xi8=10 -20
// gives: 1x1x3x1xi8=10 -20 -20
func.func @nearest_rounds_half_up(%a: tensor<1x1x2x1xi8>) -> tensor<1x1x3x1xi8> {
  %s0 = "tosa.const_shape"() {values = dense<[1, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s1 = "tosa.const_shape"() {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = "tosa.const_shape"() {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = "tosa.resize"(%a, %s0, %s1, %s2) {mode = #tosa.resize_mode<NEAREST_NEIGHBOR>} : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x3x1xi8>
  return %r : tensor<1x1x3x1xi8>
}

// input: 1x2x4xf32=-9 -1 5 -6 -1 -5 7 2
// input: 1x2x4xf32=-6 -5 -1 -9 -8 -8 -3 -1
// gives: 1x2x4xf32=-8 -19 12 -25 -14 -17 -6 5
// gives: 1x2x4xf32=-41 -12 5 -8 -1 12 9 -12
func.func @inverse_is_not_normalised(%a: tensor<1x2x4xf32>, %b: tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>) {
  %r:2 = "tosa.fft2d"(%a, %b) {inverse = true} : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
  return %r#0, %r#1 : tensor<1x2x4xf32>, tensor<1x2x4xf32>
}

// input: 1x2x4xf32=-9 -1 5 -6 -1 -5 7 2
// gives: 1x2x3xf32=-8 -22 12 -14 -6 -6
// gives: 1x2x3xf32=0 2 0 0 -12 0
func.func @real_transform(%a: tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>) {
  %r:2 = "tosa.rfft2d"(%a) {} : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
  return %r#0, %r#1 : tensor<1x2x3xf32>, tensor<1x2x3xf32>
}
