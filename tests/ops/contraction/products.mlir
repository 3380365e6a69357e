// input: 1x2x2xi8=1 -2 127 -128
// input: 1x2x1xi8=3 -128
// input: 1xi8=1
// input: 1xi8=-2
// gives: 1x2x1xi32=378 16884
func.func @tosa_zero_points(%a: tensor<1x2x2xi8>, %b: tensor<1x2x1xi8>, %c: tensor<1xi8>, %d: tensor<1xi8>) -> tensor<1x2x1xi32> {
  %0 = "tosa.matmul"(%a, %b, %c, %d) : (tensor<1x2x2xi8>, tensor<1x2x1xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<1x2x1xi32>)
  return %0 : tensor<1x2x1xi32>
}

// input: 1x2x2xi8=1 -2 127 -128
// input: 1x1x2xi8=3 -128
// input: 1xi8=1
// input: 1xi8=-2
// gives: 1x2x1xi32=378 16884
func.func @tosa_transposed(%a: tensor<1x2x2xi8>, %b: tensor<1x1x2xi8>, %c: tensor<1xi8>, %d: tensor<1xi8>) -> tensor<1x2x1xi32> {
  %0 = "tosa.matmul_t"(%a, %b, %c, %d) : (tensor<1x2x2xi8>, tensor<1x1x2xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<1x2x1xi32>)
  return %0 : tensor<1x2x1xi32>
}

// input: 2x2xi8=1 -2 127 -128
// input: 2xi8=3 -128
// gives: 2xi32=259 16765
func.func @dot_widens(%a: tensor<2x2xi8>, %b: tensor<2xi8>) -> tensor<2xi32> {
  %0 = "stablehlo.dot"(%a, %b) : (tensor<2x2xi8>, tensor<2xi8>) -> (tensor<2xi32>)
  return %0 : tensor<2xi32>
}

// input: 2x2x3xf32=0.25 1.5 -1.25 1 2 -1.75 -1 -1.5 -1 -0.75 -1.75 1.75
// input: 3x1x2xf32=-1 1.75 1 -1.5 0.75 1.25
// gives: 2x2x1xf32=0.3125 -1.25 -3.4375 3.5
func.func @batch_axes_come_first(%a: tensor<2x2x3xf32>, %b: tensor<3x1x2xf32>) -> tensor<2x2x1xf32> {
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [1], rhs_batching_dimensions = [2], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [0]>} : (tensor<2x2x3xf32>, tensor<3x1x2xf32>) -> (tensor<2x2x1xf32>)
  return %0 : tensor<2x2x1xf32>
}

// input: 1xf32=nan
// input: 2x2xf32=-1.5 -1.5 -0.5 -1.75
// input: 2x2xf32=-0.25 0 0.75 0.25
// gives: 2x2xf32=-1.5 -0.75 -2.375 -0.875
func.func @zero_beta_drops_nan(%a: !torch.vtensor<[1],f32>, %b: !torch.vtensor<[2,2],f32>, %c: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32> {
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %0 = "torch.aten.addmm"(%a, %b, %c, %int0, %int2) : (!torch.vtensor<[1],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>, !torch.int, !torch.int) -> (!torch.vtensor<[2,2],f32>)
  return %0 : !torch.vtensor<[2,2],f32>
}

// input: 2x0xf32
// input: 3x0xf32
// input: 3xf32=-0.25 -1.25 0.25
// gives: 2x3xf32=-0.25 -1.25 0.25 -0.25 -1.25 0.25
func.func @nothing_to_sum(%a: !torch.vtensor<[2,0],f32>, %b: !torch.vtensor<[3,0],f32>, %c: !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,3],f32> {
  %0 = "torch.aten.linear"(%a, %b, %c) : (!torch.vtensor<[2,0],f32>, !torch.vtensor<[3,0],f32>, !torch.vtensor<[3],f32>) -> (!torch.vtensor<[2,3],f32>)
  return %0 : !torch.vtensor<[2,3],f32>
}

// input: 2xf32=-0.25 1.5
// input: 2x2x3xf32=0.75 1 0.25 -0.5 -1 -0.25 0.25 -0.5 -1.5 -1.75 -2 -1.25
// gives: 2x3xf32=-0.9375 -1.75 -0.4375 -2.6875 -2.875 -1.5
func.func @vector_times_batch(%a: !torch.vtensor<[2],f32>, %b: !torch.vtensor<[2,2,3],f32>) -> !torch.vtensor<[2,3],f32> {
  %0 = "torch.aten.matmul"(%a, %b) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2,2,3],f32>) -> (!torch.vtensor<[2,3],f32>)
  return %0 : !torch.vtensor<[2,3],f32>
}

// input: 1x2xi8=127 -128
// input: 2x1xi8=127 -128
// gives: 1x1xi32=32513
func.func @bytes_to_words(%a: !torch.vtensor<[1,2],si8>, %b: !torch.vtensor<[2,1],si8>) -> !torch.vtensor<[1,1],si32> {
  %0 = "torch.aten._int_mm"(%a, %b) : (!torch.vtensor<[1,2],si8>, !torch.vtensor<[2,1],si8>) -> (!torch.vtensor<[1,1],si32>)
  return %0 : !torch.vtensor<[1,1],si32>
}

// input: 2x3x2xf32=-0.5 -1 -1.25 -0.75 1 -0.75 1.75 0.25 -1.5 2 1.5 1.25
// input: 3x1x2xf32=-1.5 1.25 0.75 1 1 0.5
// gives: 3x2x1xf32=1.46875 0.90625 -1.21875 0.71875 0.875 -0.0625
func.func @fused_transposes(%a: !torch.vtensor<[2,3,2],f32>, %b: !torch.vtensor<[3,1,2],f32>) -> !torch.vtensor<[3,2,1],f32> attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %0 = torch.operator "onnx.FusedMatMul"(%a, %b) {torch.onnx.alpha = 5.000000e-01 : f32, torch.onnx.transA = 1 : si64, torch.onnx.transBatchA = 1 : si64, torch.onnx.transB = 1 : si64} : (!torch.vtensor<[2,3,2],f32>, !torch.vtensor<[3,1,2],f32>) -> (!torch.vtensor<[3,2,1],f32>)
  return %0 : !torch.vtensor<[3,2,1],f32>
}

// input: 2x2xui8=1 2 3 255
// input: 2x2xi8=5 -6 7 8
// input: 2xui8=1 200
// input: 2xi8=-1 2
// gives: 2x2xi32=8 6 -742 1906
func.func @zero_points_by_row_and_column(%a: !torch.vtensor<[2,2],ui8>, %b: !torch.vtensor<[2,2],si8>, %c: !torch.vtensor<[2],ui8>, %d: !torch.vtensor<[2],si8>) -> !torch.vtensor<[2,2],si32> attributes {torch.onnx_meta.opset_version = 10 : si64} {
  %0 = torch.operator "onnx.MatMulInteger"(%a, %b, %c, %d) : (!torch.vtensor<[2,2],ui8>, !torch.vtensor<[2,2],si8>, !torch.vtensor<[2],ui8>, !torch.vtensor<[2],si8>) -> (!torch.vtensor<[2,2],si32>)
  return %0 : !torch.vtensor<[2,2],si32>
}

// input: 2x2xui8=1 2 3 255
// input: 2x2xi8=5 -6 7 8
// input: 1xf32=0.5
// input: 2xf32=2 0.25
// input: 1xui8=1
// input: 2xi8=-1 2
// input: 2xf32=1 2
// gives: 2x2xf32=9 2.75 2045 190.5
func.func @integers_to_floats(%a: !torch.vtensor<[2,2],ui8>, %b: !torch.vtensor<[2,2],si8>, %c: !torch.vtensor<[1],f32>, %d: !torch.vtensor<[2],f32>, %e: !torch.vtensor<[1],ui8>, %f: !torch.vtensor<[2],si8>, %g: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2,2],f32> attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %0 = torch.operator "onnx.MatMulIntegerToFloat"(%a, %b, %c, %d, %e, %f, %g) : (!torch.vtensor<[2,2],ui8>, !torch.vtensor<[2,2],si8>, !torch.vtensor<[1],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[1],ui8>, !torch.vtensor<[2],si8>, !torch.vtensor<[2],f32>) -> (!torch.vtensor<[2,2],f32>)
  return %0 : !torch.vtensor<[2,2],f32>
}

// input: 1x18xf32=0.5 1.5 1.25 -1.5 2 1 0.75 -1.25 1.75 -0.5 2 -1.25 -1.75 1.5 0.25 -0.5 2 2
// input: 1x2x8xui8=229 191 133 24 113 56 36 142 196 79 206 140 46 241 103 75
// input: 2xf32=0.5 2
// gives: 1x1xf32=4.25
func.func @four_bit_weights(%a: !torch.vtensor<[1,18],f32>, %b: !torch.vtensor<[1,2,8],ui8>, %c: !torch.vtensor<[2],f32>) -> !torch.vtensor<[1,1],f32> attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %0 = torch.operator "onnx.MatMulNBits"(%a, %b, %c) {torch.onnx.K = 18 : si64, torch.onnx.N = 1 : si64, torch.onnx.bits = 4 : si64, torch.onnx.block_size = 16 : si64} : (!torch.vtensor<[1,18],f32>, !torch.vtensor<[1,2,8],ui8>, !torch.vtensor<[2],f32>) -> (!torch.vtensor<[1,1],f32>)
  return %0 : !torch.vtensor<[1,1],f32>
}

// input: 1x18xf32=0.5 1.5 1.25 -1.5 2 1 0.75 -1.25 1.75 -0.5 2 -1.25 -1.75 1.5 0.25 -0.5 2 2
// input: 1x2x8xui8=229 191 133 24 113 56 36 142 196 79 206 140 46 241 103 75
// input: 2xf32=0.5 2
// input: 1xui8=147
// gives: 1x1xf32=10.625
func.func @four_bit_zero_points(%a: !torch.vtensor<[1,18],f32>, %b: !torch.vtensor<[1,2,8],ui8>, %c: !torch.vtensor<[2],f32>, %d: !torch.vtensor<[1],ui8>) -> !torch.vtensor<[1,1],f32> attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %0 = torch.operator "onnx.MatMulNBits"(%a, %b, %c, %d) {torch.onnx.K = 18 : si64, torch.onnx.N = 1 : si64, torch.onnx.bits = 4 : si64, torch.onnx.block_size = 16 : si64} : (!torch.vtensor<[1,18],f32>, !torch.vtensor<[1,2,8],ui8>, !torch.vtensor<[2],f32>, !torch.vtensor<[1],ui8>) -> (!torch.vtensor<[1,1],f32>)
  return %0 : !torch.vtensor<[1,1],f32>
}

// input: 2x3xf32=-2 0.5 1.25 0.75 0.5 0
// gives: 3x2xf32=-2 0.75 0.5 0.5 1.25 0
func.func @implied_result_is_sorted(%a: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[3,2],f32> attributes {torch.onnx_meta.opset_version = 12 : si64} {
  %0 = torch.operator "onnx.Einsum"(%a) {torch.onnx.equation = "ba"} : (!torch.vtensor<[2,3],f32>) -> (!torch.vtensor<[3,2],f32>)
  return %0 : !torch.vtensor<[3,2],f32>
}

// input: 2x2x2xf32=0.25 -0.75 -1.5 -0.5 0.75 1.75 2 -1.25
// input: 2xf32=-2 2
// gives: 2xf32=-1.5 -4
func.func @diagonal_of_a_batch(%a: !torch.vtensor<[2,2,2],f32>, %b: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.opset_version = 12 : si64} {
  %0 = torch.operator "onnx.Einsum"(%a, %b) {torch.onnx.equation = "...ii, i"} : (!torch.vtensor<[2,2,2],f32>, !torch.vtensor<[2],f32>) -> (!torch.vtensor<[2],f32>)
  return %0 : !torch.vtensor<[2],f32>
}

// input: 2x1x2xf32=0.75 1 1.25 -0.5
// input: 3x2x1xf32=1.5 0.5 0.5 -0.5 -0.75 -0.5
// input: 2xf32=1 0
// gives: 1x2x3xf32=1.625 -0.125 -1.0625 1.625 0.875 -0.6875
func.func @ellipses_broadcast(%a: !torch.vtensor<[2,1,2],f32>, %b: !torch.vtensor<[3,2,1],f32>, %c: !torch.vtensor<[2],f32>) -> !torch.vtensor<[1,2,3],f32> {
  %str0 = torch.constant.str "...i,...ij,k->j..."
  %list1 = torch.prim.ListConstruct %a, %b, %c : (!torch.vtensor<[2,1,2],f32>, !torch.vtensor<[3,2,1],f32>, !torch.vtensor<[2],f32>) -> !torch.list<vtensor>
  %none = torch.constant.none
  %0 = "torch.aten.einsum"(%str0, %list1, %none) : (!torch.str, !torch.list<vtensor>, !torch.none) -> (!torch.vtensor<[1,2,3],f32>)
  return %0 : !torch.vtensor<[1,2,3],f32>
}

// input: 2x3xf32=-2 -2 -1.25 0 0.5 2
// input: 3xf32=1.25 -1 0
// gives: 2xf32=-0.5 -0.5
func.func @stablehlo_einsum(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<2xf32> {
  %0 = "stablehlo.einsum"(%a, %b) {einsum_config = "ab,b->a"} : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2xf32>)
  return %0 : tensor<2xf32>
}

// In f16, each 1 would be lost.
// options: --round-each-op
// input: 3xf16=2048 1 1
// input: 3xf16=1 1 1
// gives: f16=2050
func.func @rounded_dot_sums_in_f32(%a: tensor<3xf16>, %b: tensor<3xf16>) -> tensor<f16> {
  %0 = stablehlo.dot %a, %b : (tensor<3xf16>, tensor<3xf16>) -> tensor<f16>
  return %0 : tensor<f16>
}

// 4097 * 4097 is 16785409, which f32 does not hold.
// options: --round-each-op
// input: 2xf32=-16785408 4097
// input: 2xf32=1 4097
// gives: f32=1
func.func @rounded_dot_is_fused(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<f32> {
  %0 = stablehlo.dot %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// input: 2xf32=1
// rejected: do not fit 'i->j'
func.func @letter_from_nowhere(%a: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Einsum"(%a) {torch.onnx.equation = "i->j"} : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
  return %0 : !torch.vtensor<[2],f32>
}

// ONNX broadcasts the term to the product, and never the product to the term.
// input: 2x2xf32=1
// input: 2x1xf32=1
// rejected: does not broadcast
func.func @gemm_with_a_wider_term(%x0: !torch.vtensor<[2,2],f32>, %x1: !torch.vtensor<[2,1],f32>) -> !torch.vtensor<[2,2],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.Gemm"(%x0, %x1, %x0) : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,1],f32>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}
