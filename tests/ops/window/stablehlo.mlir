// Windows and transforms in StableHLO. The results are worked from the specification, or NumPy's.

// input: 2x1x3xf32=3 -1 -5 8 -9 5
// input: 2x1x2xf32=-7 1 -8 8
// gives: 2x1x2xf32=-22 -136 2 112
func.func @batch_groups(%a: tensor<2x1x3xf32>, %b: tensor<2x1x2xf32>) -> tensor<2x1x2xf32> {
  %r = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[0, b, f]>, feature_group_count = 1 : i64, batch_group_count = 2 : i64} : (tensor<2x1x3xf32>, tensor<2x1x2xf32>) -> tensor<2x1x2xf32>
  return %r : tensor<2x1x2xf32>
}

// input: 1x1x3xf32=1 2 3
// input: 1x1x2xf32=1 10
// gives: 1x1x5xf32=2 20 3 30 0
func.func @reversed_spread_and_cropped(%a: tensor<1x1x3xf32>, %b: tensor<1x1x2xf32>) -> tensor<1x1x5xf32> {
  %r = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>, feature_group_count = 1 : i64, batch_group_count = 1 : i64, lhs_dilation = array<i64: 2>, padding = dense<[[-1, 2]]> : tensor<1x2xi64>, window_reversal = array<i1: true>} : (tensor<1x1x3xf32>, tensor<1x1x2xf32>) -> tensor<1x1x5xf32>
  return %r : tensor<1x1x5xf32>
}

// input: 1x1x2xi8=100 -100
// input: 1x1x2xi8=100 3
// input: 1x2xi64=1 0
// gives: 1x1x2xi32=300 9700
func.func @padding_from_an_operand(%a: tensor<1x1x2xi8>, %b: tensor<1x1x2xi8>, %c: tensor<1x2xi64>) -> tensor<1x1x2xi32> {
  %r = "stablehlo.dynamic_conv"(%a, %b, %c) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>, feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<1x1x2xi8>, tensor<1x1x2xi8>, tensor<1x2xi64>) -> tensor<1x1x2xi32>
  return %r : tensor<1x1x2xi32>
}

// input: 3xi32=1 2 3
// input: i32=0
// gives: 4xi32=2 1 3 2
func.func @dilated_both_ways(%a: tensor<3xi32>, %b: tensor<i32>) -> tensor<4xi32> {
  %r = "stablehlo.reduce_window"(%a, %b) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %z = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %z : tensor<i32>
  }) {window_dimensions = array<i64: 2>, base_dilations = array<i64: 2>, window_dilations = array<i64: 3>, padding = dense<[[1, 1]]> : tensor<1x2xi64>} : (tensor<3xi32>, tensor<i32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// input: 3xi32=-3 -1 -1
// input: 5xi32=1 10 100 1000 10000
// input: i32=0
// gives: 3xi32=10 1100 10000
func.func @padding_is_never_selected(%a: tensor<3xi32>, %b: tensor<5xi32>, %c: tensor<i32>) -> tensor<3xi32> {
  %r = "stablehlo.select_and_scatter"(%a, %b, %c) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %z = stablehlo.compare GE, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %z : tensor<i1>
  }, {
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %z = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %z : tensor<i32>
  }) {window_dimensions = array<i64: 2>, padding = dense<[[2, 1]]> : tensor<1x2xi64>} : (tensor<3xi32>, tensor<5xi32>, tensor<i32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// input: 2x2xcf64=(-1,2) (-5,0) (-2,2) (6,9)
// gives: 2x3xf32=-0.1666667 -3.264743 1.93141 -3.5 4.598076 -0.5980762
func.func @inverse_from_a_half(%a: tensor<2x2xcomplex<f32>>) -> tensor<2x3xf32> {
  %r = "stablehlo.fft"(%a) {fft_type = #stablehlo<fft_type IRFFT>, fft_length = array<i64: 2, 3>} : (tensor<2x2xcomplex<f32>>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// input: 2x3xcf64=(-5,-3) (0,1) (3,-4) (4,-2) (-7,-2) (-9,5)
// gives: 2x3xcf64=(-2.333333,-0.8333333) (1.205342,-0.9776709) (0.6279916,-0.6889958) (1.666667,-1.166667) (-4.815384,-0.3883545) (-1.351283,1.055021)
func.func @inverse(%a: tensor<2x3xcomplex<f32>>) -> tensor<2x3xcomplex<f32>> {
  %r = "stablehlo.fft"(%a) {fft_type = #stablehlo<fft_type IFFT>, fft_length = array<i64: 2, 3>} : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xcomplex<f32>>
  return %r : tensor<2x3xcomplex<f32>>
}

// The windows are too many to make at once. Each row of the image holds its own number.
// gives: 1x1x7x1xf32=3 2394 4788 7182 9576 11970 14364
func.func @bands_of_rows() -> tensor<1x1x7x1xf32> {
  %image = stablehlo.iota dim = 2 : tensor<1x1x1600x640xf32>
  %filter = stablehlo.constant dense<1.0> : tensor<1x1x3x3xf32>
  %y = stablehlo.convolution(%image, %filter) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {stride = [2, 1], pad = [[1, 1], [0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x1600x640xf32>, tensor<1x1x3x3xf32>) -> tensor<1x1x800x638xf32>
  %rows = stablehlo.slice %y [0:1, 0:1, 0:800:133, 5:6] : (tensor<1x1x800x638xf32>) -> tensor<1x1x7x1xf32>
  return %rows : tensor<1x1x7x1xf32>
}

// Tap by tap, 1e8 cancels before it meets the ones. Channel by channel, it would swallow one.
// options: --round-each-op
// input: 1x2x2xf32=1e8 1 -1e8 1
// input: 1x2x2xf32=1
// gives: 1x1x1xf32=2
func.func @rounded_in_order(%a: tensor<1x2x2xf32>, %b: tensor<1x2x2xf32>) -> tensor<1x1x1xf32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}
