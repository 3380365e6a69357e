// input: 4xf32=5 8 1 7
// input: 4xi32=10 20 30 40
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xf32>, tensor<4xi32>) -> (tensor<2xf32>, tensor<2xi32>), sym_name = "main"}> ({
^bb0(%arg0: tensor<4xf32>, %arg1: tensor<4xi32>):
%0 = "arith.constant"() <{value = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
%1 = "tensor.empty"() : () -> tensor<2xi32>
%2:2 = "iree_linalg_ext.topk_v2"(%arg0, %arg1, %0, %1) <{dimension = 0 : i64, is_sorted, operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
^bb0(%arg2: f32, %arg3: f32):
%3 = "arith.cmpf"(%arg2, %arg3) <{fastmath = #arith.fastmath<none>, predicate = 2 : i64}> : (f32, f32) -> i1
"iree_linalg_ext.yield"(%3) : (i1) -> ()
}) : (tensor<4xf32>, tensor<4xi32>, tensor<2xf32>, tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>)
"func.return"(%2#0, %2#1) : (tensor<2xf32>, tensor<2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=-1 1 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>, sym_name = "main"}> ({
^bb0(%arg3: !torch.vtensor<[3],f32>):
%3 = "torch.operator"(%arg3) <{name = "onnx.Binarizer"}> {torch.onnx.threshold = 1.000000e+00 : f32} : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
"func.return"(%3) : (!torch.vtensor<[3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3x1xf32=0 0 0 0 0 0
// input: 2x2x1xf32=1 2 3 4
// input: 2xi64=2 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3,1],f32>, !torch.vtensor<[2,2,1],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,3,1],f32>, sym_name = "main"}> ({
^bb0(%arg24: !torch.vtensor<[2,3,1],f32>, %arg25: !torch.vtensor<[2,2,1],f32>, %arg26: !torch.vtensor<[2],si64>):
%14 = "torch.operator"(%arg24, %arg25, %arg26) <{name = "onnx.TensorScatter"}> {torch.onnx.mode = "circular"} : (!torch.vtensor<[2,3,1],f32>, !torch.vtensor<[2,2,1],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,3,1],f32>
"func.return"(%14) : (!torch.vtensor<[2,3,1],f32>) -> ()
}) {torch.onnx_meta.opset_version = 24 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 2 3 4
// input: 3xi1=0 1 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>, !torch.vtensor<[3],i1>) -> !torch.vtensor<[?],f32>, sym_name = "main"}> ({
^bb0(%arg15: !torch.vtensor<[2,2],f32>, %arg16: !torch.vtensor<[3],i1>):
%9 = "torch.operator"(%arg15, %arg16) <{name = "onnx.Compress"}> : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[3],i1>) -> !torch.vtensor<[?],f32>
"func.return"(%9) : (!torch.vtensor<[?],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 2 3 4 5 6
// input: 2xi64=2 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg4: !torch.vtensor<[2,3],f32>, %arg5: !torch.vtensor<[2],si64>):
%4 = "torch.operator"(%arg4, %arg5) <{name = "onnx.ArrayFeatureExtractor"}> : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,2],f32>
"func.return"(%4) : (!torch.vtensor<[2,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3x2xf32=1 2 3 4 5 6 7 8 9 10 11 12
// input: 2x2x1xi64=-1 0 1 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3,2],f32>, !torch.vtensor<[2,2,1],si64>) -> !torch.vtensor<[2,2,2],f32>, sym_name = "main"}> ({
^bb0(%arg33: !torch.vtensor<[2,3,2],f32>, %arg34: !torch.vtensor<[2,2,1],si64>):
%17 = "torch.operator"(%arg33, %arg34) <{name = "onnx.GatherND"}> {torch.onnx.batch_dims = 1 : si64} : (!torch.vtensor<[2,3,2],f32>, !torch.vtensor<[2,2,1],si64>) -> !torch.vtensor<[2,2,2],f32>
"func.return"(%17) : (!torch.vtensor<[2,2,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 3xf32=1 2 3
// input: 1xi64=-4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[1],f32>, sym_name = "main"}> ({
^bb0(%arg35: !torch.vtensor<[3],f32>, %arg36: !torch.vtensor<[1],si64>):
%18 = "torch.operator"(%arg35, %arg36) <{name = "onnx.Gather"}> : (!torch.vtensor<[3],f32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[1],f32>
"func.return"(%18) : (!torch.vtensor<[1],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 9 9 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg1: !torch.vtensor<[2,2],f32>):
%1 = "torch.operator"(%arg1) <{name = "onnx.Imputer"}> {torch.onnx.imputed_value_floats = [3.000000e+00 : f32, 4.000000e+00 : f32], torch.onnx.replaced_value_float = 9.000000e+00 : f32} : (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>
"func.return"(%1) : (!torch.vtensor<[2,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 3xi64=1 5 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si64>) -> !torch.vtensor<[3],si64>, sym_name = "main"}> ({
^bb0(%arg2: !torch.vtensor<[3],si64>):
%2 = "torch.operator"(%arg2) <{name = "onnx.LabelEncoder"}> {torch.onnx.default_int64 = 7 : si64, torch.onnx.keys_int64s = [1 : si64, 2 : si64], torch.onnx.values_int64s = [10 : si64, 20 : si64]} : (!torch.vtensor<[3],si64>) -> !torch.vtensor<[3],si64>
"func.return"(%2) : (!torch.vtensor<[3],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 0 0 2 2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2],si64>, sym_name = "main"}> ({
^bb0(%arg23: !torch.vtensor<[2,3],f32>):
%13 = "torch.operator"(%arg23) <{name = "onnx.ArgMin"}> {torch.onnx.axis = -1 : si64, torch.onnx.keepdims = 0 : si64, torch.onnx.select_last_index = 1 : si64} : (!torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2],si64>
"func.return"(%13) : (!torch.vtensor<[2],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x2x2xf32=1 4 3 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2,2],f32>) -> !torch.vtensor<[1,2,2],f32>, sym_name = "main"}> ({
^bb0(%arg22: !torch.vtensor<[1,2,2],f32>):
%12 = "torch.operator"(%arg22) <{name = "onnx.Hardmax"}> : (!torch.vtensor<[1,2,2],f32>) -> !torch.vtensor<[1,2,2],f32>
"func.return"(%12) : (!torch.vtensor<[1,2,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 11 : si64} : () -> ()
}) : () -> ()
// -----
// input: 3xi64=-1 3 1
// input: i64=3
// input: 2xf32=5 7
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si64>, !torch.vtensor<[],si64>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[3,3],f32>, sym_name = "main"}> ({
^bb0(%arg17: !torch.vtensor<[3],si64>, %arg18: !torch.vtensor<[],si64>, %arg19: !torch.vtensor<[2],f32>):
%10 = "torch.operator"(%arg17, %arg18, %arg19) <{name = "onnx.OneHot"}> {torch.onnx.axis = 0 : si64} : (!torch.vtensor<[3],si64>, !torch.vtensor<[],si64>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[3,3],f32>
"func.return"(%10) : (!torch.vtensor<[3,3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[2,2],f32>):
%0 = "torch.operator"(%arg0) <{name = "onnx.Scaler"}> {torch.onnx.offset = [1.000000e+00 : f32, 2.000000e+00 : f32], torch.onnx.scale = [5.000000e-01 : f32, 2.000000e+00 : f32]} : (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>
"func.return"(%0) : (!torch.vtensor<[2,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 2 3 4 5 6
// input: 2xi64=2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,3],f32>, sym_name = "main"}> ({
^bb0(%arg12: !torch.vtensor<[2,3],f32>, %arg13: !torch.vtensor<[2],si64>):
%7 = "torch.operator"(%arg12, %arg13) <{name = "onnx.ReverseSequence"}> {torch.onnx.batch_axis = 0 : si64, torch.onnx.time_axis = 1 : si64} : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,3],f32>
"func.return"(%7) : (!torch.vtensor<[2,3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 2 3 4
// input: 1x2xi64=-1 1
// input: 1x2xf32=9 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>, !torch.vtensor<[1,2],si64>, !torch.vtensor<[1,2],f32>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg30: !torch.vtensor<[2,2],f32>, %arg31: !torch.vtensor<[1,2],si64>, %arg32: !torch.vtensor<[1,2],f32>):
%16 = "torch.operator"(%arg30, %arg31, %arg32) <{name = "onnx.ScatterElements"}> {torch.onnx.reduction = "max"} : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[1,2],si64>, !torch.vtensor<[1,2],f32>) -> !torch.vtensor<[2,2],f32>
"func.return"(%16) : (!torch.vtensor<[2,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 2 3 4
// input: 2x1xi64=1 -1
// input: 2x2xf32=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,1],si64>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg27: !torch.vtensor<[2,2],f32>, %arg28: !torch.vtensor<[2,1],si64>, %arg29: !torch.vtensor<[2,2],f32>):
%15 = "torch.operator"(%arg27, %arg28, %arg29) <{name = "onnx.ScatterND"}> {torch.onnx.reduction = "add"} : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,1],si64>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>
"func.return"(%15) : (!torch.vtensor<[2,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x4x4xf32=1 1 2 2 1 1.25 2 2 9 9 2 2 5 5 1 1
// input: 1x1x4xf32=0.5 0.75 0.625 0.125
// input: 1xi64=5
// input: 1xf32=0.5
// input: 1xf32=0.25
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,4,4],f32>, !torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>) -> !torch.vtensor<[?,?],si64>, sym_name = "main"}> ({
^bb0(%arg7: !torch.vtensor<[1,4,4],f32>, %arg8: !torch.vtensor<[1,1,4],f32>, %arg9: !torch.vtensor<[1],si64>, %arg10: !torch.vtensor<[1],f32>, %arg11: !torch.vtensor<[1],f32>):
%6 = "torch.operator"(%arg7, %arg8, %arg9, %arg10, %arg11) <{name = "onnx.NonMaxSuppression"}> {torch.onnx.center_point_box = 1 : si64} : (!torch.vtensor<[1,4,4],f32>, !torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>) -> !torch.vtensor<[?,?],si64>
"func.return"(%6) : (!torch.vtensor<[?,?],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 4xi64=2 1 1 0
// input: 1xi64=3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[4],si64>, !torch.vtensor<[1],si64>) -> (!torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>), sym_name = "main"}> ({
^bb0(%arg20: !torch.vtensor<[4],si64>, %arg21: !torch.vtensor<[1],si64>):
%11:2 = "torch.operator"(%arg20, %arg21) <{name = "onnx.TopK"}> {torch.onnx.largest = 0 : si64} : (!torch.vtensor<[4],si64>, !torch.vtensor<[1],si64>) -> (!torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>)
"func.return"(%11#0, %11#1) : (!torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 5xf32=2 1 1 3 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[5],f32>) -> (!torch.vtensor<[?],f32>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>), sym_name = "main"}> ({
^bb0(%arg14: !torch.vtensor<[5],f32>):
%8:4 = "torch.operator"(%arg14) <{name = "onnx.Unique"}> {torch.onnx.sorted = 0 : si64} : (!torch.vtensor<[5],f32>) -> (!torch.vtensor<[?],f32>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>)
"func.return"(%8#0, %8#1, %8#2, %8#3) : (!torch.vtensor<[?],f32>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x4xi64=1 2 1 2 2 2 3 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,4],si64>) -> !torch.vtensor<[2,3],f32>, sym_name = "main"}> ({
^bb0(%arg6: !torch.vtensor<[2,4],si64>):
%5 = "torch.operator"(%arg6) <{name = "onnx.TfIdfVectorizer"}> {torch.onnx.max_gram_length = 2 : si64, torch.onnx.max_skip_count = 1 : si64, torch.onnx.min_gram_length = 1 : si64, torch.onnx.mode = "TFIDF", torch.onnx.ngram_counts = [0 : si64, 1 : si64], torch.onnx.ngram_indexes = [0 : si64, 1 : si64, 2 : si64], torch.onnx.pool_int64s = [2 : si64, 1 : si64, 2 : si64, 2 : si64, 1 : si64], torch.onnx.weights = [5.000000e-01 : f32, 2.000000e+00 : f32, 4.000000e+00 : f32]} : (!torch.vtensor<[2,4],si64>) -> !torch.vtensor<[2,3],f32>
"func.return"(%5) : (!torch.vtensor<[2,3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 5xi32=10 11 12 13 14
// input: 3xi64=-2 1 9
"builtin.module"() ({
"func.func"() <{function_type = (tensor<5xi32>, tensor<3xi64>) -> tensor<3x2xi32>, sym_name = "main"}> ({
^bb0(%arg25: tensor<5xi32>, %arg26: tensor<3xi64>):
%12 = "stablehlo.gather"(%arg25, %arg26) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2>}> : (tensor<5xi32>, tensor<3xi64>) -> tensor<3x2xi32>
"func.return"(%12) : (tensor<3x2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xi32=1 2 3 4 5 6
// input: 1x2xi32=2 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xi32>, tensor<1x2xi32>) -> tensor<2xi32>, sym_name = "main"}> ({
^bb0(%arg23: tensor<2x3xi32>, %arg24: tensor<1x2xi32>):
%11 = "stablehlo.gather"(%arg23, %arg24) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [1], start_index_map = [1]>, slice_sizes = array<i64: 1, 1>}> : (tensor<2x3xi32>, tensor<1x2xi32>) -> tensor<2xi32>
"func.return"(%11) : (tensor<2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xi32=1 2 3 4 5 6
// input: 2x2xi32=2 0 1 1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>, sym_name = "main"}> ({
^bb0(%arg21: tensor<2x3xi32>, %arg22: tensor<2x2xi32>):
%10 = "stablehlo.torch_index_select"(%arg21, %arg22) <{batch_dims = 1 : i64, dim = 1 : i64}> : (tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
"func.return"(%10) : (tensor<2x2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi32=1 1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xi32>) -> tensor<2xi32>, sym_name = "main"}> ({
^bb0(%arg6: tensor<2xi32>):
%4 = "stablehlo.scatter"(%arg6, %arg6, %arg6) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = true}> ({
^bb0(%arg7: tensor<i32>, %arg8: tensor<i32>):
"stablehlo.return"(%arg8) : (tensor<i32>) -> ()
}) : (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
"func.return"(%4) : (tensor<2xi32>) -> ()
}) : () -> ()
}) : () -> ()
