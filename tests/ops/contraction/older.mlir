// iree: 20240828.999

// input: 1x1x2xi8=3 -128
// input: 1x2x1xi8=1 127
// gives: 1x1x1xi32=-16635
func.func @zero_points_in_one_attribute(%a: tensor<1x1x2xi8>, %b: tensor<1x2x1xi8>) -> tensor<1x1x1xi32> {
  %0 = tosa.matmul %a, %b {quantization_info = #tosa.matmul_quant<a_zp = 1, b_zp = -2>} : (tensor<1x1x2xi8>, tensor<1x2x1xi8>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}

// The scores are 0 and 1, so the result is (10 + 20e) / (1 + e).
// input: 1x1x1xf32=2
// input: 1x2x1xf32=0 1
// input: 1x1x2xf32=10 20
// gives: 1x1x1xf32=17.310586
func.func @scale_without_a_map(%q: tensor<1x1x1xf32>, %k: tensor<1x2x1xf32>, %v: tensor<1x1x2xf32>) -> tensor<1x1x1xf32> {
  %scale = arith.constant 0.5 : f32
  %0 = iree_linalg_ext.attention {indexing_maps = [affine_map<(b, m, k, s, n) -> (b, m, k)>, affine_map<(b, m, k, s, n) -> (b, s, k)>, affine_map<(b, m, k, s, n) -> (b, n, s)>, affine_map<(b, m, k, s, n) -> (b, m, n)>]} ins(%q, %k, %v, %scale : tensor<1x1x1xf32>, tensor<1x2x1xf32>, tensor<1x1x2xf32>, f32) outs(%q : tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}
