// linalg's named ops. The results are from plain loops in NumPy.

// input: 2xf32=-2 -3
// input: 2xf32=3 4
// input: f32=2
// gives: f32=-16
func.func @dot(%x: tensor<2xf32>, %w: tensor<2xf32>, %y: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%x, %w : tensor<2xf32>, tensor<2xf32>) outs(%y : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// input: 2x2x2x2xf32=-1 1 2 3 -2 3 -3 -1 4 2 -4 -1 -4 -1 3 -3
// input: 3x2x1x2xf32=2 3 -2 -4 -1 -1 2 4 1 -1 1 -3
// input: 2x3x2x1xf32=-1 -1 4 -3 -3 1 1 -3 -3 -1 -1 -4
// gives: 2x3x2x1xf32=-8 22 12 -18 -16 0 27 -8 -21 -2 0 5
func.func @mmt4d(%x: tensor<2x2x2x2xf32>, %w: tensor<3x2x1x2xf32>, %y: tensor<2x3x2x1xf32>) -> tensor<2x3x2x1xf32> {
  %r = linalg.mmt4d ins(%x, %w : tensor<2x2x2x2xf32>, tensor<3x2x1x2xf32>) outs(%y : tensor<2x3x2x1xf32>) -> tensor<2x3x2x1xf32>
  return %r : tensor<2x3x2x1xf32>
}

// input: 2x2x2xf32=4 -1 2 0 0 -3 1 2
// input: 2x2x3xf32=3 3 2 2 -3 -1 -3 3 4 -2 1 2
// input: 2x3xf32=1 0 -3 4 -3 -3
// gives: 2x3xf32=17 12 0 3 8 9
func.func @batch_reduce_matmul(%x: tensor<2x2x2xf32>, %w: tensor<2x2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.batch_reduce_matmul ins(%x, %w : tensor<2x2x2xf32>, tensor<2x2x3xf32>) outs(%y : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// input: 1x6x2xf32=0 4 -3 -1 -1 4 -3 0 -2 -4 2 -4
// input: 2x2x2xf32=-2 0 0 -3 3 2 3 -3
// input: 1x2x2xf32=1 -1 0 2
// gives: 1x2x2xf32=-8 -19 -4 6
func.func @conv_1d_nwc_wcf(%x: tensor<1x6x2xf32>, %w: tensor<2x2x2xf32>, %y: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[3]> : tensor<1xi64>}
      ins(%x, %w : tensor<1x6x2xf32>, tensor<2x2x2xf32>) outs(%y : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %r : tensor<1x2x2xf32>
}

// input: 1x2x4x4xf32=-1 -4 2 0 3 0 -1 -4 0 1 2 3 -3 1 3 -2 -1 3 1 0 2 0 4 2 -4 -3 0 3 -4 2 2 3
// input: 2x2x2x2xf32=3 -2 0 2 -1 -2 0 -3 -2 2 1 3 2 3 -1 0
// input: 1x2x2x2xf32=1 -1 2 -2 2 1 -1 1
// gives: 1x2x2x2xf32=-21 -30 2 -21 7 3 5 1
func.func @conv_2d_nchw_fchw(%x: tensor<1x2x4x4xf32>, %w: tensor<2x2x2x2xf32>, %y: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %r = linalg.conv_2d_nchw_fchw {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
      ins(%x, %w : tensor<1x2x4x4xf32>, tensor<2x2x2x2xf32>) outs(%y : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %r : tensor<1x2x2x2xf32>
}

// input: 1x4x4x2x2xf32=-2 0 4 4 -2 4 -3 3 -1 2 1 3 -1 4 3 -4 -4 -3 1 -1 -3 -4 4 1 -4 -2 1 -2 2 -2 1 -4 3 2 0 1 -4 1 0 -4 -4 -1 2 2 -3 -3 -2 -1 -3 -4 -1 -4 -3 -3 -1 -1 -4 0 4 3 -3 -2 1 -4
// input: 2x2x2x2x2xf32=1 2 2 -3 -2 -3 0 3 2 2 2 -1 3 -3 -3 -1 0 -1 0 3 0 -1 1 -3 3 3 -3 1 3 -3 -2 -3
// input: 1x2x2x2x2xf32=2 0 2 -2 1 1 0 1 -2 -2 1 2 2 1 0 2
// gives: 1x2x2x2x2xf32=3 3 15 32 5 -2 -3 7 18 16 5 -7 12 3 15 5
func.func @conv_2d_nhwgc_gfhwc(%x: tensor<1x4x4x2x2xf32>, %w: tensor<2x2x2x2x2xf32>, %y: tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32> {
  %r = linalg.conv_2d_nhwgc_gfhwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
      ins(%x, %w : tensor<1x4x4x2x2xf32>, tensor<2x2x2x2x2xf32>) outs(%y : tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32>
  return %r : tensor<1x2x2x2x2xf32>
}

// input: 1x4x4x2xi8=-3 -1 0 1 1 4 2 4 -4 -3 1 2 0 -3 -1 -4 4 2 -4 1 2 -3 -3 0 4 -4 0 -3 0 1 -2 -1
// input: 2x2x2x2xi8=0 -2 3 2 -3 -1 1 -3 -2 -3 -2 3 2 1 -3 2
// input: 1x2x2x2xi32=1 0 -2 0 0 -2 1 0
// gives: 1x2x2x2xi32=-8 -45 1 -23 -6 -24 -18 -39
func.func @conv_2d_nhwc_hwcf_q(%x: tensor<1x4x4x2xi8>, %w: tensor<2x2x2x2xi8>, %y: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %xz = arith.constant 1 : i32
  %wz = arith.constant -2 : i32
  %r = linalg.conv_2d_nhwc_hwcf_q {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
      ins(%x, %w, %xz, %wz : tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>, i32, i32) outs(%y : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// input: 1x4x4x2xf32=0 0 0 -4 -3 -4 -1 1 3 -1 -1 4 0 -1 4 1 -2 3 2 -3 0 0 3 -1 -1 1 0 1 -1 -3 3 3
// input: 2x2x2x2xf32=3 -3 1 -1 3 1 2 1 2 -2 3 -1 -2 -1 3 -2
// input: 1x2x2x2x2xf32=-1 2 0 -2 -2 2 2 1 -1 -2 1 2 -1 -2 -1 -1
// gives: 1x2x2x2x2xf32=-4 -7 -14 -3 -15 -1 15 0 -7 7 -2 4 8 -8 6 -6
func.func @depthwise_conv_2d_nhwc_hwcm(%x: tensor<1x4x4x2xf32>, %w: tensor<2x2x2x2xf32>, %y: tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
      ins(%x, %w : tensor<1x4x4x2xf32>, tensor<2x2x2x2xf32>) outs(%y : tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32>
  return %r : tensor<1x2x2x2x2xf32>
}

// input: 1x2x4x4xf32=-2 1 1 3 4 4 -2 4 0 2 1 0 2 -2 -3 -3 1 3 0 1 1 4 -3 1 -3 2 4 3 3 4 3 3
// input: 2x2xf32=3 -2 3 2
// input: 1x2x2x2xf32=-1 2 1 2 1 2 0 2
// gives: 1x2x2x2xf32=0 14 1 -1 0 11 7 14
func.func @pooling_nchw_sum(%x: tensor<1x2x4x4xf32>, %w: tensor<2x2xf32>, %y: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %r = linalg.pooling_nchw_sum {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
      ins(%x, %w : tensor<1x2x4x4xf32>, tensor<2x2xf32>) outs(%y : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %r : tensor<1x2x2x2xf32>
}

// input: 1x6x2xi32=-2 0 4 3 -4 -4 3 -1 -2 3 -3 2
// input: 2xi32=0 -2
// input: 1x2x2xi32=0 2 2 1
// gives: 1x2x2xi32=0 0 2 1
func.func @pooling_nwc_min_unsigned(%x: tensor<1x6x2xi32>, %w: tensor<2xi32>, %y: tensor<1x2x2xi32>) -> tensor<1x2x2xi32> {
  %r = linalg.pooling_nwc_min_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[3]> : tensor<1xi64>}
      ins(%x, %w : tensor<1x6x2xi32>, tensor<2xi32>) outs(%y : tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
}
