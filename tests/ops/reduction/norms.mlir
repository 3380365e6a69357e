// input: 2x2x2xf32=1.25 1.75 -0.25 -2 1 0 1.5 -0.25
// gives: 2x2x2xf32=0.3435687 0.5664491 0.07666054 0.0133216 0.3027454 0.1113738 0.4991427 0.08673801
func.func @softmax_used_to_flatten(%a: !torch.vtensor<[2,2,2],f32>) -> !torch.vtensor<[2,2,2],f32> attributes {torch.onnx_meta.opset_version = 11 : si64} {
  %0 = torch.operator "onnx.Softmax"(%a) : (!torch.vtensor<[2,2,2],f32>) -> (!torch.vtensor<[2,2,2],f32>)
  return %0 : !torch.vtensor<[2,2,2],f32>
}

// input: 2x2xf32=-inf -inf 0 -inf
// gives: 2x2xf32=0 0 1 0
func.func @safe_softmax(%a: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32> {
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %0 = "torch.aten._safe_softmax"(%a, %int1, %none) : (!torch.vtensor<[2,2],f32>, !torch.int, !torch.none) -> (!torch.vtensor<[2,2],f32>)
  return %0 : !torch.vtensor<[2,2],f32>
}

// input: 2x3xf32=-0.5 -1.75 -0.25 0.5 1.25 1.5
// gives: 2x3xf32=0.2689414 0.04742587 0.1480472 0.7310586 0.9525741 0.8519527
func.func @linalg_softmax(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.softmax dimension(0) ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// input: 3x2xf32=-1.25 0.5 1.25 -1 -0.75 1.5
// input: 2xf32=0.25 0
// input: 2xf32=0.75 0
// input: 2xf32=2 1
// input: 2xf32=0.25 0.5
// gives: 3x2xf32=-0.3990486 0 0.4848349 0 -0.2222719 0
func.func @batch_norm_inference(%a: tensor<3x2xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>, %d: tensor<2xf32>, %e: tensor<2xf32>) -> tensor<3x2xf32> {
  %0 = "stablehlo.batch_norm_inference"(%a, %b, %c, %d, %e) {epsilon = 0.25 : f32, feature_index = 1 : i64} : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<3x2xf32>)
  return %0 : tensor<3x2xf32>
}

// input: 2x3xf32=-1.25 1.25 -0.75 0.5 -1 1.5
// input: 2xf32=0.25 0
// input: 2xf32=0.75 0
// gives: 2x3xf32=0.539958 1.065063 0.644979 0 0 0
// gives: 2xf32=-0.25 0.3333333
// gives: 2xf32=1.166667 1.055556
func.func @batch_norm_training(%a: tensor<2x3xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>) -> (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>) {
  %0:3 = "stablehlo.batch_norm_training"(%a, %b, %c) {epsilon = 0.25 : f32, feature_index = 0 : i64} : (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>)
  return %0#0, %0#1, %0#2 : tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>
}

// input: 3x2xf32=-1.25 0.5 1.25 -1 -0.75 1.5
// input: 2xf32=0.25 0
// input: 2xf32=-0.25 0.3333333
// input: 2xf32=1.166667 1.055556
// input: 3x2xf32=0.25 1.25 -1.75 0.75 1 1.25
// gives: 3x2xf32=-0.07928057 0 -0.08236941 -0 0.16165 -0
// gives: 2xf32=-2.835567 0.5834599
// gives: 2xf32=-0.5 3.25
func.func @batch_norm_grad(%a: tensor<3x2xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>, %d: tensor<2xf32>, %e: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %0:3 = "stablehlo.batch_norm_grad"(%a, %b, %c, %d, %e) {epsilon = 0.25 : f32, feature_index = 1 : i64} : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %0#0, %0#1, %0#2 : tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>
}

// input: 3x2xf32=-1.25 0.5 1.25 -1 -0.75 1.5
// input: 2xf32=2 1
// input: 2xf32=0.25 0.5
// gives: 3x2xf32=-6.49987 -0.7070997 -1.49997 -2.828399 -5.49989 0.7070997
func.func @batch_norm_without_scale(%a: !torch.vtensor<[3,2],f32>, %b: !torch.vtensor<[2],f32>, %c: !torch.vtensor<[2],f32>) -> !torch.vtensor<[3,2],f32> {
  %none = torch.constant.none
  %false = torch.constant.bool false
  %float2 = torch.constant.float 1.000000e-01
  %float3 = torch.constant.float 1.000000e-05
  %0 = "torch.aten.batch_norm"(%a, %none, %none, %b, %c, %false, %float2, %float3, %false) : (!torch.vtensor<[3,2],f32>, !torch.none, !torch.none, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.bool, !torch.float, !torch.float, !torch.bool) -> (!torch.vtensor<[3,2],f32>)
  return %0 : !torch.vtensor<[3,2],f32>
}

// input: 3x2xf32=-1.25 0.5 1.25 -1 -0.75 1.5
// input: 2xf32=0.25 0
// input: 2xf32=0.75 0
// input: 2xf32=2 1
// input: 2xf32=0.25 0.5
// gives: 3x2xf32=-0.8749675 0 0.3750075 0 -0.6249725 0
// gives: 0xf32
// gives: 0xf32
func.func @exported_batch_norm(%a: !torch.vtensor<[3,2],f32>, %b: !torch.vtensor<[2],f32>, %c: !torch.vtensor<[2],f32>, %d: !torch.vtensor<[2],f32>, %e: !torch.vtensor<[2],f32>) -> (!torch.vtensor<[3,2],f32>, !torch.vtensor<[0],f32>, !torch.vtensor<[0],f32>) {
  %float0 = torch.constant.float 1.000000e-01
  %float1 = torch.constant.float 1.000000e-05
  %0:3 = torch.operator "torch.aten._native_batch_norm_legit_no_training"(%a, %b, %c, %d, %e, %float0, %float1) : (!torch.vtensor<[3,2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.float, !torch.float) -> (!torch.vtensor<[3,2],f32>, !torch.vtensor<[0],f32>, !torch.vtensor<[0],f32>)
  return %0#0, %0#1, %0#2 : !torch.vtensor<[3,2],f32>, !torch.vtensor<[0],f32>, !torch.vtensor<[0],f32>
}

// input: 1x2x2xf32=1.5 -1.25 0.25 1.25
// input: 2xf32=0.25 0
// input: 2xf32=0.75 0
// input: 2xf32=2 1
// input: 2xf32=0.25 0.5
// gives: 1x2x2xf32=0.500005 -0.8749675 0 0
func.func @instance_norm_by_stored_statistics(%a: !torch.vtensor<[1,2,2],f32>, %b: !torch.vtensor<[2],f32>, %c: !torch.vtensor<[2],f32>, %d: !torch.vtensor<[2],f32>, %e: !torch.vtensor<[2],f32>) -> !torch.vtensor<[1,2,2],f32> {
  %false = torch.constant.bool false
  %float1 = torch.constant.float 1.000000e-01
  %float2 = torch.constant.float 1.000000e-05
  %0 = "torch.aten.instance_norm"(%a, %b, %c, %d, %e, %false, %float1, %float2, %false) : (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.bool, !torch.float, !torch.float, !torch.bool) -> (!torch.vtensor<[1,2,2],f32>)
  return %0 : !torch.vtensor<[1,2,2],f32>
}

// input: 2xf16=0.007812 -0.003906
// gives: 2xf16=1.263 -0.6313
func.func @rms_norm_of_tiny_halves(%a: !torch.vtensor<[2],f16>) -> !torch.vtensor<[2],f16> {
  %int2 = torch.constant.int 2
  %list1 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %0 = "torch.aten.rms_norm"(%a, %list1, %none, %none) : (!torch.vtensor<[2],f16>, !torch.list<int>, !torch.none, !torch.none) -> (!torch.vtensor<[2],f16>)
  return %0 : !torch.vtensor<[2],f16>
}

// input: 1x4x2xf32=-0.5 -1.25 0 -1.75 -1.25 1.5 0.75 1.5
// input: 2xf32=0.25 0
// input: 2xf32=0.75 0
// gives: 1x4x2xf32=0.8892699 0.61073 1.074963 0.4250367 0 0 0 0
func.func @scale_for_each_group(%a: !torch.vtensor<[1,4,2],f32>, %b: !torch.vtensor<[2],f32>, %c: !torch.vtensor<[2],f32>) -> !torch.vtensor<[1,4,2],f32> attributes {torch.onnx_meta.opset_version = 18 : si64} {
  %0 = torch.operator "onnx.GroupNormalization"(%a, %b, %c) {torch.onnx.num_groups = 2 : si64} : (!torch.vtensor<[1,4,2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> (!torch.vtensor<[1,4,2],f32>)
  return %0 : !torch.vtensor<[1,4,2],f32>
}

// input: 1x4x1x1xf32=1.5 1.5 -0.75 0
// gives: 1x4x1x1xf32=0.619696 0.7764003 -0.6227817 0
func.func @even_response_window(%a: !torch.vtensor<[1,4,1,1],f32>) -> !torch.vtensor<[1,4,1,1],f32> attributes {torch.onnx_meta.opset_version = 13 : si64} {
  %0 = torch.operator "onnx.LRN"(%a) {torch.onnx.size = 2 : si64, torch.onnx.alpha = 1.000000e+00 : f32} : (!torch.vtensor<[1,4,1,1],f32>) -> (!torch.vtensor<[1,4,1,1],f32>)
  return %0 : !torch.vtensor<[1,4,1,1],f32>
}

// input: 2x2x1x2xf32=0.5 -1 1.75 -2 1.5 0.5 -1 1
// gives: 2x2x1x2xf32=0.140028 -1.540308 1.205199 -1.288316 1.260252 0.140028 -0.6233788 0.7064959
func.func @mean_and_variance(%a: !torch.vtensor<[2,2,1,2],f32>) -> !torch.vtensor<[2,2,1,2],f32> attributes {torch.onnx_meta.opset_version = 13 : si64} {
  %0 = torch.operator "onnx.MeanVarianceNormalization"(%a) : (!torch.vtensor<[2,2,1,2],f32>) -> (!torch.vtensor<[2,2,1,2],f32>)
  return %0 : !torch.vtensor<[2,2,1,2],f32>
}

// input: 2x2x2xf32=-0.25 1.5 2 -1 -0.25 -1.25 0.75 0.5
// input: 2x2xf32=1.5 1.25 2 2
// gives: 2x2x2xf32=-0.2773493 1.386747 2.958393 -1.479196 -0.4803805 -2.001585 1.921522 1.281015
func.func @onnx_rms_norm(%a: !torch.vtensor<[2,2,2],f32>, %b: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2,2],f32> attributes {torch.onnx_meta.opset_version = 23 : si64} {
  %0 = torch.operator "onnx.RMSNormalization"(%a, %b) {torch.onnx.axis = 1 : si64} : (!torch.vtensor<[2,2,2],f32>, !torch.vtensor<[2,2],f32>) -> (!torch.vtensor<[2,2,2],f32>)
  return %0 : !torch.vtensor<[2,2,2],f32>
}

// input: 1x2x3xf32=1.75 -1.5 -2 0 -0.75 1.75
// input: 1x2x3xf32=1.25 -0.25 0.25 0.5 1.75 -2
// input: 3xf32=0 0.75 -0.25
// input: 3xf32=1.75 2 1.5
// gives: 1x2x3xf32=0 0.06708204 0.02236068 0 0.9630581 -0.1337581
// gives: 1x2x3xf32=4.75 0.25 -0.25 2.25 3 1.25
func.func @skip_rms_norm(%a: !torch.vtensor<[1,2,3],f32>, %b: !torch.vtensor<[1,2,3],f32>, %c: !torch.vtensor<[3],f32>, %d: !torch.vtensor<[3],f32>) -> (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>) attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %0:4 = torch.operator "onnx.SkipSimplifiedLayerNormalization"(%a, %b, %c, %d) {torch.onnx.epsilon = 2.500000e-01 : f32} : (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> (!torch.vtensor<[1,2,3],f32>, !torch.none, !torch.none, !torch.vtensor<[1,2,3],f32>)
  return %0#0, %0#3 : !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>
}

// input: 1x2x3xf32=1.75 -1.5 -2 0 -0.75 1.75
// input: 1x2x3xf32=1.25 -0.25 0.25 0.5 1.75 -2
// input: 3xf32=0 0.75 -0.25
// input: 3xf32=1.75 2 1.5
// input: 3xf32=1.75 2 1.5
// gives: 1x2x3xf32=1.75 1.565855 1.698983 1.75 2.715097 1.762202
func.func @skip_layer_norm(%a: !torch.vtensor<[1,2,3],f32>, %b: !torch.vtensor<[1,2,3],f32>, %c: !torch.vtensor<[3],f32>, %d: !torch.vtensor<[3],f32>, %e: !torch.vtensor<[3],f32>) -> !torch.vtensor<[1,2,3],f32> attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %0 = torch.operator "onnx.SkipLayerNormalization"(%a, %b, %c, %d, %e) {torch.onnx.epsilon = 2.500000e-01 : f32} : (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> (!torch.vtensor<[1,2,3],f32>)
  return %0 : !torch.vtensor<[1,2,3],f32>
}

// input: 1x3x2xf32=1
// input: 3xf32=1
// input: 3xf32=1
// rejected: cannot split its channels into 2 groups
func.func @groups_do_not_divide(%a: !torch.vtensor<[1,3,2],f32>, %b: !torch.vtensor<[3],f32>, %c: !torch.vtensor<[3],f32>) -> !torch.vtensor<[1,3,2],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.GroupNormalization"(%a, %b, %c) {torch.onnx.num_groups = 2 : si64} : (!torch.vtensor<[1,3,2],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[1,3,2],f32>
  return %0 : !torch.vtensor<[1,3,2],f32>
}

// input: 2xf32=1
// rejected: names axis 1
func.func @axis_past_the_last(%a: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Softmax"(%a) {torch.onnx.axis = 1 : si64} : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
  return %0 : !torch.vtensor<[2],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// input: 2x1xf32=2 3
// gives: 2x3xf32=0.2020305 0.808122 1.818275 1.648327 -2.47249 0.4120817
func.func @weight_norm_of_rows(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[2,1],f32>) -> !torch.vtensor<[2,3],f32> {
  %int0 = torch.constant.int 0
  %r = torch.operator "torch.aten._weight_norm"(%x0, %x1, %int0) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1],f32>, !torch.int) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// input: f32=2
// gives: 2x3xf32=0.1896182 0.7584728 1.706564 0.3792364 -0.5688546 0.0948091
func.func @weight_norm_of_everything(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[],f32>) -> !torch.vtensor<[2,3],f32> {
  %int-1 = torch.constant.int -1
  %r = torch.operator "torch.aten._weight_norm"(%x0, %x1, %int-1) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[],f32>, !torch.int) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}
