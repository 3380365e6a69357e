// input: 2x2x2xf32=0 1 2 3 1 2 2 4
// gives: 2xf32=-2 0
func.func @zero_pivot_is_swapped(%a: !torch.vtensor<[2,2,2],f32>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %0 = torch.operator "onnx.Det"(%a) : (!torch.vtensor<[2,2,2],f32>) -> (!torch.vtensor<[2],f32>)
  return %0 : !torch.vtensor<[2],f32>
}

// input: 2x2x2xf32=0 1 2 3 0 2 0 4
// gives: 2xf32=-1 -0
// gives: 2xf32=0.6931472 -inf
func.func @singular_log_determinant(%a: !torch.vtensor<[2,2,2],f32>) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) {
  %0:2 = "torch.aten.linalg_slogdet"(%a) : (!torch.vtensor<[2,2,2],f32>) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>)
  return %0#0, %0#1 : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>
}

// input: 3x2xf32=1 1.75 -0.25 1 -1.25 -0.25
// gives: 3x3xf32=-0.6172135 -0.6250349 0.4778902 0.1543033 -0.691752 -0.7054571 0.7715167 -0.3616775 0.5234036
// gives: 3x2xf32=-1.620185 -1.1187 0 -1.695143 0 0
// rtol: 1e-4
func.func @complete_qr(%a: !torch.vtensor<[3,2],f32>) -> (!torch.vtensor<[3,3],f32>, !torch.vtensor<[3,2],f32>) {
  %str0 = torch.constant.str "complete"
  %0:2 = "torch.aten.linalg_qr"(%a, %str0) : (!torch.vtensor<[3,2],f32>, !torch.str) -> (!torch.vtensor<[3,3],f32>, !torch.vtensor<[3,2],f32>)
  return %0#0, %0#1 : !torch.vtensor<[3,3],f32>, !torch.vtensor<[3,2],f32>
}

// input: 3x3xf32=4 0 0 2 10 0 -2 2 6
// gives: 3x3xf32=2 0 0 1 3 0 -1 1 2
func.func @cholesky_reads_one_triangle(%a: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %0 = "stablehlo.cholesky"(%a) {lower = true} : (tensor<3x3xf32>) -> (tensor<3x3xf32>)
  return %0 : tensor<3x3xf32>
}

// input: 2x2xcf64=(4,0) (2,2) (0,0) (11,0)
// gives: 2x2xcf64=(2,-0) (1,1) (0,-0) (3,-0)
func.func @upper_complex_cholesky(%a: tensor<2x2xcomplex<f32>>) -> tensor<2x2xcomplex<f32>> {
  %0 = "stablehlo.cholesky"(%a) {lower = false} : (tensor<2x2xcomplex<f32>>) -> (tensor<2x2xcomplex<f32>>)
  return %0 : tensor<2x2xcomplex<f32>>
}

// input: 2x2xcf64=(2,0) (9,0) (1,1) (0,4)
// input: 1x2xcf64=(1,0) (0,2)
// gives: 1x2xcf64=(0.5,0) (-0.625,-0.125)
func.func @solve_by_adjoint_on_the_right(%a: tensor<2x2xcomplex<f32>>, %b: tensor<1x2xcomplex<f32>>) -> tensor<1x2xcomplex<f32>> {
  %0 = "stablehlo.triangular_solve"(%a, %b) {left_side = false, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false} : (tensor<2x2xcomplex<f32>>, tensor<1x2xcomplex<f32>>) -> (tensor<1x2xcomplex<f32>>)
  return %0 : tensor<1x2xcomplex<f32>>
}

// input: 3x3xf32=1.75 -0.5 -2 1.25 -0.75 -0.25 2 -0.5 -1
// input: 3x2xf32=-1.25 1.5 -1.25 0.5 -1 1.25
// gives: 3x2xf32=-1.25 1.5 -1.875 1.25 -3.96875 4.5625
func.func @solve_with_unit_diagonal(%a: tensor<3x3xf32>, %b: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = "stablehlo.triangular_solve"(%a, %b) {left_side = true, lower = false, transpose_a = #stablehlo<transpose TRANSPOSE>, unit_diagonal = true} : (tensor<3x3xf32>, tensor<3x2xf32>) -> (tensor<3x2xf32>)
  return %0 : tensor<3x2xf32>
}
