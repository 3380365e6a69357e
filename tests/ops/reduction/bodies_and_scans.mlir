// input: 2x3xi32=1 2 3 4 5 6
// input: i32=0
// gives: i32=123456
func.func @body_runs_in_order(%a: tensor<2x3xi32>, %b: tensor<i32>) -> tensor<i32> {
  %0 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %ten = stablehlo.constant dense<10> : tensor<i32>
    %s = stablehlo.multiply %x, %ten : tensor<i32>
    %t = stablehlo.add %s, %y : tensor<i32>
    stablehlo.return %t : tensor<i32>
  }) {dimensions = array<i64: 0, 1>} : (tensor<2x3xi32>, tensor<i32>) -> (tensor<i32>)
  return %0 : tensor<i32>
}

// input: 3xi8=100 100 100
// input: i8=1
// gives: i32=301
func.func @body_may_be_wider(%a: tensor<3xi8>, %b: tensor<i8>) -> tensor<i32> {
  %0 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %s = stablehlo.add %y, %x : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) {dimensions = array<i64: 0>} : (tensor<3xi8>, tensor<i8>) -> (tensor<i32>)
  return %0 : tensor<i32>
}

// input: 2x3xi32=1 2 3 4 5 6
// input: i32=1
// gives: 2xi32=8 8
func.func @doubling_is_no_sum(%a: tensor<2x3xi32>, %b: tensor<i32>) -> tensor<2xi32> {
  %0 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %s = stablehlo.add %x, %x : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) {dimensions = array<i64: 1>} : (tensor<2x3xi32>, tensor<i32>) -> (tensor<2xi32>)
  return %0 : tensor<2xi32>
}

// input: 2x0xi32
// input: 2x0xi32
// input: i32=7
// input: i32=8
// gives: 2xi32=7 7
// gives: 2xi32=8 8
func.func @two_results_of_nothing(%a: tensor<2x0xi32>, %b: tensor<2x0xi32>, %c: tensor<i32>, %d: tensor<i32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %0:2 = "stablehlo.reduce"(%a, %b, %c, %d) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>, %z: tensor<i32>, %w: tensor<i32>):
    stablehlo.return %z, %w : tensor<i32>, tensor<i32>
  }) {dimensions = array<i64: 1>} : (tensor<2x0xi32>, tensor<2x0xi32>, tensor<i32>, tensor<i32>) -> (tensor<2xi32>, tensor<2xi32>)
  return %0#0, %0#1 : tensor<2xi32>, tensor<2xi32>
}

// input: 2x3xi32=1 2 3 4 5 6
// input: 2x3xi32=0 0 0 0 0 0
// input: 2xi32=10 20
// gives: 2x3xi32=1 3 6 4 9 15
// gives: 2xi32=6 15
func.func @inclusive_scan(%a: tensor<2x3xi32>, %b: tensor<2x3xi32>, %c: tensor<2xi32>) -> (tensor<2x3xi32>, tensor<2xi32>) {
  %0:2 = "iree_linalg_ext.scan"(%a, %b, %c) ({
  ^bb0(%x: i32, %y: i32):
    %s = arith.addi %x, %y : i32
    iree_linalg_ext.yield %s : i32
  }) {dimension = 1 : i64, inclusive = true, operandSegmentSizes = array<i32: 1, 2>} : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2xi32>) -> (tensor<2x3xi32>, tensor<2xi32>)
  return %0#0, %0#1 : tensor<2x3xi32>, tensor<2xi32>
}

// input: 2x3xi32=1 2 3 4 5 6
// input: 2x3xi32=0 0 0 0 0 0
// input: 2xi32=10 20
// gives: 2x3xi32=10 11 13 20 24 29
// gives: 2xi32=13 29
func.func @exclusive_scan(%a: tensor<2x3xi32>, %b: tensor<2x3xi32>, %c: tensor<2xi32>) -> (tensor<2x3xi32>, tensor<2xi32>) {
  %0:2 = "tm_tensor.scan"(%a, %b, %c) ({
  ^bb0(%x: i32, %y: i32):
    %s = arith.addi %x, %y : i32
    tm_tensor.yield %s : i32
  }) {dimension = 1 : i64, inclusive = false, operandSegmentSizes = array<i32: 1, 2>} : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2xi32>) -> (tensor<2x3xi32>, tensor<2xi32>)
  return %0#0, %0#1 : tensor<2x3xi32>, tensor<2xi32>
}

// input: 2x3xf32=-0.25 0.5 -0.25 1.25 -0.5 0.5
// input: i64=-1
// gives: 2x3xf32=-0.125 -0.25 1 -0.25 0.5 1
func.func @running_product_backwards(%a: !torch.vtensor<[2,3],f32>, %b: !torch.vtensor<[],si64>) -> !torch.vtensor<[2,3],f32> attributes {torch.onnx_meta.opset_version = 26 : si64} {
  %0 = torch.operator "onnx.CumProd"(%a, %b) {torch.onnx.exclusive = 1 : si64, torch.onnx.reverse = 1 : si64} : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[],si64>) -> (!torch.vtensor<[2,3],f32>)
  return %0 : !torch.vtensor<[2,3],f32>
}

// input: 4xf32=-inf -inf 1 500
// gives: 4xf32=-inf -inf 1 500
func.func @running_log_sum_exp(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %int0 = torch.constant.int 0
  %0 = "torch.aten.logcumsumexp"(%a, %int0) : (!torch.vtensor<[4],f32>, !torch.int) -> (!torch.vtensor<[4],f32>)
  return %0 : !torch.vtensor<[4],f32>
}

// input: 2x2xf32=1 2 -1.75 1
// gives: 2x2xf32=1 2 1.061968 2.313262
func.func @onnx_running_log_sum_exp(%a: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32> attributes {torch.onnx_meta.opset_version = 29 : si64} {
  %0 = torch.operator "onnx.LogCumSumExp"(%a) : (!torch.vtensor<[2,2],f32>) -> (!torch.vtensor<[2,2],f32>)
  return %0 : !torch.vtensor<[2,2],f32>
}
