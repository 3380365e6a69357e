// input: 2x3xf32=0 0 1 2 -2 -1.5
// gives: 2xf32=1 -1.5
func.func @axes_were_an_attribute(%a: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.opset_version = 11 : si64} {
  %0 = torch.operator "onnx.ReduceSum"(%a) {torch.onnx.axes = [-1 : si64], torch.onnx.keepdims = 0 : si64} : (!torch.vtensor<[2,3],f32>) -> (!torch.vtensor<[2],f32>)
  return %0 : !torch.vtensor<[2],f32>
}

// input: 3xf32=1.25 2 -1
// input: 0xi64
// gives: 3xf32=1.5625 4 1
func.func @no_axes_may_mean_none(%a: !torch.vtensor<[3],f32>, %b: !torch.vtensor<[0],si64>) -> !torch.vtensor<[3],f32> attributes {torch.onnx_meta.opset_version = 18 : si64} {
  %0 = torch.operator "onnx.ReduceSumSquare"(%a, %b) {torch.onnx.noop_with_empty_axes = 1 : si64} : (!torch.vtensor<[3],f32>, !torch.vtensor<[0],si64>) -> (!torch.vtensor<[3],f32>)
  return %0 : !torch.vtensor<[3],f32>
}

// input: 2x0xf32
// input: 1xi64=1
// gives: 2xf32=-inf -inf
func.func @largest_of_nothing(%a: !torch.vtensor<[2,0],f32>, %b: !torch.vtensor<[1],si64>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.opset_version = 20 : si64} {
  %0 = torch.operator "onnx.ReduceMax"(%a, %b) {torch.onnx.keepdims = 0 : si64} : (!torch.vtensor<[2,0],f32>, !torch.vtensor<[1],si64>) -> (!torch.vtensor<[2],f32>)
  return %0 : !torch.vtensor<[2],f32>
}

// input: 1x0xi32
// input: 1xi64=1
// gives: 1xi32=2147483647
func.func @smallest_of_no_integers(%a: !torch.vtensor<[1,0],si32>, %b: !torch.vtensor<[1],si64>) -> !torch.vtensor<[1],si32> attributes {torch.onnx_meta.opset_version = 20 : si64} {
  %0 = torch.operator "onnx.ReduceMin"(%a, %b) {torch.onnx.keepdims = 0 : si64} : (!torch.vtensor<[1,0],si32>, !torch.vtensor<[1],si64>) -> (!torch.vtensor<[1],si32>)
  return %0 : !torch.vtensor<[1],si32>
}

// input: 2x2xi32=1 2 -1 -2
// gives: 2xi32=1 -1
func.func @mean_of_integers_truncates(%a: !torch.vtensor<[2,2],si32>) -> !torch.vtensor<[2],si32> attributes {torch.onnx_meta.opset_version = 13 : si64} {
  %0 = torch.operator "onnx.ReduceMean"(%a) {torch.onnx.axes = [1 : si64], torch.onnx.keepdims = 0 : si64} : (!torch.vtensor<[2,2],si32>) -> (!torch.vtensor<[2],si32>)
  return %0 : !torch.vtensor<[2],si32>
}

// input: 2x2xf32=1000 1000 -inf -inf
// gives: 2xf32=1000.693 -inf
func.func @log_sum_exp_does_not_overflow(%a: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.opset_version = 13 : si64} {
  %0 = torch.operator "onnx.ReduceLogSumExp"(%a) {torch.onnx.axes = [1 : si64], torch.onnx.keepdims = 0 : si64} : (!torch.vtensor<[2,2],f32>) -> (!torch.vtensor<[2],f32>)
  return %0 : !torch.vtensor<[2],f32>
}

// input: 5xf16=2048 1 1 1 1
// gives: f16=2052
func.func @sum_of_halves_is_kept_in_f32(%a: !torch.vtensor<[5],f16>) -> !torch.vtensor<[],f16> {
  %none = torch.constant.none
  %0 = "torch.aten.sum"(%a, %none) : (!torch.vtensor<[5],f16>, !torch.none) -> (!torch.vtensor<[],f16>)
  return %0 : !torch.vtensor<[],f16>
}

// input: 2x2xi8=127 127 -128 -128
// gives: 2xi64=254 -256
func.func @sum_of_bytes_is_wide(%a: !torch.vtensor<[2,2],si8>) -> !torch.vtensor<[2],si64> {
  %int1 = torch.constant.int 1
  %list1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %none = torch.constant.none
  %0 = "torch.aten.sum.dim_IntList"(%a, %list1, %false, %none) : (!torch.vtensor<[2,2],si8>, !torch.list<int>, !torch.bool, !torch.none) -> (!torch.vtensor<[2],si64>)
  return %0 : !torch.vtensor<[2],si64>
}

// input: 2xf32=0 2
// gives: 2xi1=0 1
func.func @any_of_no_axes(%a: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],i1> {
  %list0 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %false = torch.constant.bool false
  %0 = "torch.aten.any.dims"(%a, %list0, %false) : (!torch.vtensor<[2],f32>, !torch.list<int>, !torch.bool) -> (!torch.vtensor<[2],i1>)
  return %0 : !torch.vtensor<[2],i1>
}

// input: 2x0xf32
// gives: 2x1xi1=1 1
func.func @all_of_nothing(%a: !torch.vtensor<[2,0],f32>) -> !torch.vtensor<[2,1],i1> {
  %int1 = torch.constant.int 1
  %true = torch.constant.bool true
  %0 = "torch.aten.all.dim"(%a, %int1, %true) : (!torch.vtensor<[2,0],f32>, !torch.int, !torch.bool) -> (!torch.vtensor<[2,1],i1>)
  return %0 : !torch.vtensor<[2,1],i1>
}

// input: 2x2xf32=1 nan 2 -3
// gives: 2xf32=nan -3
// gives: 2xf32=nan 2
func.func @extremes_pass_nan_on(%a: !torch.vtensor<[2,2],f32>) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) {
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %0:2 = "torch.aten.aminmax"(%a, %int1, %false) : (!torch.vtensor<[2,2],f32>, !torch.int, !torch.bool) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>)
  return %0#0, %0#1 : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>
}

// input: 2x3xf32=-0.75 1.5 -0.25 -1 1.5 -1
// gives: 2x1xf32=0.9305556 1.388889
// gives: 2x1xf32=0.1666667 -0.1666667
func.func @variance_and_mean(%a: !torch.vtensor<[2,3],f32>) -> (!torch.vtensor<[2,1],f32>, !torch.vtensor<[2,1],f32>) {
  %int1 = torch.constant.int 1
  %list1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %true = torch.constant.bool true
  %0:2 = "torch.aten.var_mean.dim"(%a, %list1, %false, %true) : (!torch.vtensor<[2,3],f32>, !torch.list<int>, !torch.bool, !torch.bool) -> (!torch.vtensor<[2,1],f32>, !torch.vtensor<[2,1],f32>)
  return %0#0, %0#1 : !torch.vtensor<[2,1],f32>, !torch.vtensor<[2,1],f32>
}

// input: 1xf32=3
// gives: f32=nan
func.func @variance_of_one_element(%a: !torch.vtensor<[1],f32>) -> !torch.vtensor<[],f32> {
  %true = torch.constant.bool true
  %0 = "torch.aten.var"(%a, %true) : (!torch.vtensor<[1],f32>, !torch.bool) -> (!torch.vtensor<[],f32>)
  return %0 : !torch.vtensor<[],f32>
}

// input: 3xcf64=(1,2) (3,-1) (0,0)
// gives: f32=3.733333
func.func @variance_of_complex_numbers(%a: !torch.vtensor<[3],complex<f32>>) -> !torch.vtensor<[],f32> {
  %none = torch.constant.none
  %float1 = torch.constant.float 5.000000e-01
  %false = torch.constant.bool false
  %0 = "torch.aten.var.correction"(%a, %none, %float1, %false) : (!torch.vtensor<[3],complex<f32>>, !torch.none, !torch.float, !torch.bool) -> (!torch.vtensor<[],f32>)
  return %0 : !torch.vtensor<[],f32>
}

// input: 2x3xf32=1 nan 3 nan nan nan
// gives: 2x1xf32=3 nan
func.func @tosa_ignores_nan(%a: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %0 = "tosa.reduce_max"(%a) {axis = 1 : i32, nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<2x3xf32>) -> (tensor<2x1xf32>)
  return %0 : tensor<2x1xf32>
}

// input: 2x3xf32=1 nan 3 nan nan nan
// gives: 2x1xf32=nan nan
func.func @tosa_passes_nan_on(%a: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %0 = "tosa.reduce_min"(%a) {axis = 1 : i32} : (tensor<2x3xf32>) -> (tensor<2x1xf32>)
  return %0 : tensor<2x1xf32>
}

// input: 2x3xf32=-0.5 0.5 0.25 -1.75 -2 1.5
// gives: 1x3xf32=0.875 -1 0.375
func.func @tosa_product(%a: tensor<2x3xf32>) -> tensor<1x3xf32> {
  %0 = "tosa.reduce_product"(%a) {axis = 0 : i32} : (tensor<2x3xf32>) -> (tensor<1x3xf32>)
  return %0 : tensor<1x3xf32>
}

// input: 2x2xi1=1 0 1 1
// gives: 2x1xi1=0 1
func.func @tosa_all(%a: tensor<2x2xi1>) -> tensor<2x1xi1> {
  %0 = "tosa.reduce_all"(%a) {axis = 1 : i32} : (tensor<2x2xi1>) -> (tensor<2x1xi1>)
  return %0 : tensor<2x1xi1>
}

// input: 3xf32=0 2 -3
// gives: f32=2
func.func @norm_of_order_zero(%a: !torch.vtensor<[3],f32>) -> !torch.vtensor<[],f32> {
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %false = torch.constant.bool false
  %0 = "torch.aten.linalg_vector_norm"(%a, %int0, %none, %false, %none) : (!torch.vtensor<[3],f32>, !torch.int, !torch.none, !torch.bool, !torch.none) -> (!torch.vtensor<[],f32>)
  return %0 : !torch.vtensor<[],f32>
}

// input: 2x3xf32=1.75 1.75 1.25 1.75 0.75 1
// gives: 2x1xf32=0.7373281 0.4838124
func.func @norm_of_negative_order(%a: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,1],f32> {
  %float0 = torch.constant.float -1.500000e+00
  %int1 = torch.constant.int 1
  %list2 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %0 = "torch.aten.norm.ScalarOpt_dim"(%a, %float0, %list2, %true) : (!torch.vtensor<[2,3],f32>, !torch.float, !torch.list<int>, !torch.bool) -> (!torch.vtensor<[2,1],f32>)
  return %0 : !torch.vtensor<[2,1],f32>
}

// input: 2x3xf32=1.25 -1.5 -0.75 -1.5 -0.25 2
// gives: f32=2.75
func.func @largest_row_sum(%a: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[],f32> {
  %float0 = torch.constant.float 0x7FF0000000000000
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %list3 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %none = torch.constant.none
  %0 = "torch.aten.linalg_norm"(%a, %float0, %list3, %false, %none) : (!torch.vtensor<[2,3],f32>, !torch.float, !torch.list<int>, !torch.bool, !torch.none) -> (!torch.vtensor<[],f32>)
  return %0 : !torch.vtensor<[],f32>
}

// input: 2x3xf32=-1.5 -0.5 -0.5 1.75 -1.25 0
// gives: 1x1xf32=0.5
func.func @smallest_column_sum(%a: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[1,1],f32> {
  %int-1 = torch.constant.int -1
  %none = torch.constant.none
  %true = torch.constant.bool true
  %0 = "torch.aten.linalg_norm"(%a, %int-1, %none, %true, %none) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.none, !torch.bool, !torch.none) -> (!torch.vtensor<[1,1],f32>)
  return %0 : !torch.vtensor<[1,1],f32>
}

// input: 3x2x4xf32=0 0 1 2 -2 -1.5 1.25 2 -1 -0.75 1.5 -0.25 -1 1.5 -1 -0.5 0.5 0.25 -1.75 -2 1.5 1 1.5 0.25
// gives: 2xf32=3.597087 3.596654
func.func @largest_singular_values(%a: !torch.vtensor<[3,2,4],f32>) -> !torch.vtensor<[2],f32> {
  %int2 = torch.constant.int 2
  %int0 = torch.constant.int 0
  %list2 = torch.prim.ListConstruct %int2, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %none = torch.constant.none
  %0 = "torch.aten.linalg_norm"(%a, %int2, %list2, %false, %none) : (!torch.vtensor<[3,2,4],f32>, !torch.int, !torch.list<int>, !torch.bool, !torch.none) -> (!torch.vtensor<[2],f32>)
  return %0 : !torch.vtensor<[2],f32>
}

// input: 4x3x2xf32=1.25 -0.75 -0.25 1.25 -1.5 -0.75 -1.5 -0.25 2 -1.5 -0.5 -0.5 1.75 -1.25 0 -1 -2 1 -1.75 -1 0 0 -1.75 2
// gives: 1x1x2xf32=1.537714 1.273009
func.func @smallest_singular_values(%a: !torch.vtensor<[4,3,2],f32>) -> !torch.vtensor<[1,1,2],f32> {
  %int-2 = torch.constant.int -2
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %list3 = torch.prim.ListConstruct %int0, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %none = torch.constant.none
  %0 = "torch.aten.linalg_norm"(%a, %int-2, %list3, %true, %none) : (!torch.vtensor<[4,3,2],f32>, !torch.int, !torch.list<int>, !torch.bool, !torch.none) -> (!torch.vtensor<[1,1,2],f32>)
  return %0 : !torch.vtensor<[1,1,2],f32>
}

// input: 2x3xf32=-1 0 0 -1.75 2 1
// gives: f32=3.010399
func.func @frobenius(%a: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[],f32> {
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %list2 = torch.prim.ListConstruct %int0, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %0 = "torch.aten.frobenius_norm.dim"(%a, %list2, %false) : (!torch.vtensor<[2,3],f32>, !torch.list<int>, !torch.bool) -> (!torch.vtensor<[],f32>)
  return %0 : !torch.vtensor<[],f32>
}

// input: 2x3xf32=2 -1.75 1 -1 0.25 1.75
// input: 1x1xf32=-1
// gives: 2xf32=-0.2541643 -0.2842676
func.func @cosine_broadcasts(%a: !torch.vtensor<[2,3],f32>, %b: !torch.vtensor<[1,1],f32>) -> !torch.vtensor<[2],f32> {
  %int1 = torch.constant.int 1
  %float1 = torch.constant.float 1.000000e-08
  %0 = "torch.aten.cosine_similarity"(%a, %b, %int1, %float1) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[1,1],f32>, !torch.int, !torch.float) -> (!torch.vtensor<[2],f32>)
  return %0 : !torch.vtensor<[2],f32>
}

// input: 2x3xf32=1 -1.5 -0.75 2 -0.25 0
// input: 2x1xf32=-1 -1.75
// gives: 2x3xf32=-0.5121475 0.7682213 0.3841106 -1.736486 0.2170608 -0
// gives: 2x1xf32=1.952562 2.015564
func.func @weight_norm(%a: !torch.vtensor<[2,3],f32>, %b: !torch.vtensor<[2,1],f32>) -> (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1],f32>) {
  %int0 = torch.constant.int 0
  %0:2 = "torch.aten._weight_norm_interface"(%a, %b, %int0) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1],f32>, !torch.int) -> (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1],f32>)
  return %0#0, %0#1 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1],f32>
}

// input: 2x2xf32=0 0 1 -3
// gives: 2x2xf32=0 0 0.25 -0.75
func.func @zeros_stay_when_normalised(%a: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %0 = torch.operator "onnx.LpNormalization"(%a) {torch.onnx.p = 1 : si64} : (!torch.vtensor<[2,2],f32>) -> (!torch.vtensor<[2,2],f32>)
  return %0 : !torch.vtensor<[2,2],f32>
}

// The importer writes `[]` where it could not infer a rank.
// input: 2x2xf32=1 3 4 5
// input: 1xi64=1
// gives: 2xf32=2 3
func.func @rank_was_not_inferred(%a: !torch.vtensor<[2,2],f32>, %b: !torch.vtensor<[1],si64>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.opset_version = 18 : si64} {
  %0 = torch.operator "onnx.ReduceSum"(%a, %b) {torch.onnx.keepdims = 0 : si64} : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[],f32>
  %1 = torch.operator "onnx.Sqrt"(%0) : (!torch.vtensor<[],f32>) -> !torch.vtensor<[2],f32>
  return %1 : !torch.vtensor<[2],f32>
}
