// input: 3xi8=100 100 100
// input: i8=1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi8>, tensor<i8>) -> tensor<i32>, sym_name = "main"}> ({
^bb0(%arg26: tensor<3xi8>, %arg27: tensor<i8>):
%11 = "stablehlo.reduce"(%arg26, %arg27) <{dimensions = array<i64: 0>}> ({
^bb0(%arg28: tensor<i32>, %arg29: tensor<i32>):
%12 = "stablehlo.add"(%arg29, %arg28) : (tensor<i32>, tensor<i32>) -> tensor<i32>
"stablehlo.return"(%12) : (tensor<i32>) -> ()
}) : (tensor<3xi8>, tensor<i8>) -> tensor<i32>
"func.return"(%11) : (tensor<i32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xi32=1 2 3 4 5 6
// input: 2x3xi32=0 0 0 0 0 0
// input: 2xi32=10 20
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2xi32>) -> (tensor<2x3xi32>, tensor<2xi32>), sym_name = "main"}> ({
^bb0(%arg4: tensor<2x3xi32>, %arg5: tensor<2x3xi32>, %arg6: tensor<2xi32>):
%4:2 = "tm_tensor.scan"(%arg4, %arg5, %arg6) <{dimension = 1 : i64, inclusive = false, operandSegmentSizes = array<i32: 1, 2>}> ({
^bb0(%arg7: i32, %arg8: i32):
%5 = "arith.addi"(%arg7, %arg8) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
"tm_tensor.yield"(%5) : (i32) -> ()
}) : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2xi32>) -> (tensor<2x3xi32>, tensor<2xi32>)
"func.return"(%4#0, %4#1) : (tensor<2x3xi32>, tensor<2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xi32=1 2 3 4 5 6
// input: 2x3xi32=0 0 0 0 0 0
// input: 2xi32=10 20
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2xi32>) -> (tensor<2x3xi32>, tensor<2xi32>), sym_name = "main"}> ({
^bb0(%arg9: tensor<2x3xi32>, %arg10: tensor<2x3xi32>, %arg11: tensor<2xi32>):
%6:2 = "iree_linalg_ext.scan"(%arg9, %arg10, %arg11) <{dimension = 1 : i64, inclusive = true}> ({
^bb0(%arg12: i32, %arg13: i32):
%7 = "arith.addi"(%arg12, %arg13) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
"iree_linalg_ext.yield"(%7) : (i32) -> ()
}) {operandSegmentSizes = array<i32: 1, 2>} : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2xi32>) -> (tensor<2x3xi32>, tensor<2xi32>)
"func.return"(%6#0, %6#1) : (tensor<2x3xi32>, tensor<2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 2 -1.75 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[2,2],f32>):
%0 = "torch.operator"(%arg0) <{name = "onnx.LogCumSumExp"}> : (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>
"func.return"(%0) : (!torch.vtensor<[2,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 29 : si64} : () -> ()
}) : () -> ()
// -----
// input: 4xf32=-inf -inf 1 500
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>, sym_name = "main"}> ({
^bb0(%arg1: !torch.vtensor<[4],f32>):
%1 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%2 = "torch.aten.logcumsumexp"(%arg1, %1) : (!torch.vtensor<[4],f32>, !torch.int) -> !torch.vtensor<[4],f32>
"func.return"(%2) : (!torch.vtensor<[4],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=-0.25 0.5 -0.25 1.25 -0.5 0.5
// input: i64=-1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>, !torch.vtensor<[],si64>) -> !torch.vtensor<[2,3],f32>, sym_name = "main"}> ({
^bb0(%arg2: !torch.vtensor<[2,3],f32>, %arg3: !torch.vtensor<[],si64>):
%3 = "torch.operator"(%arg2, %arg3) <{name = "onnx.CumProd"}> {torch.onnx.exclusive = 1 : si64, torch.onnx.reverse = 1 : si64} : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[],si64>) -> !torch.vtensor<[2,3],f32>
"func.return"(%3) : (!torch.vtensor<[2,3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 26 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x0xf32
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,0],f32>) -> !torch.vtensor<[2,1],i1>, sym_name = "main"}> ({
^bb0(%arg22: !torch.vtensor<[2,0],f32>):
%64 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%65 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%66 = "torch.aten.all.dim"(%arg22, %64, %65) : (!torch.vtensor<[2,0],f32>, !torch.int, !torch.bool) -> !torch.vtensor<[2,1],i1>
"func.return"(%66) : (!torch.vtensor<[2,1],i1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=0 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],i1>, sym_name = "main"}> ({
^bb0(%arg23: !torch.vtensor<[2],f32>):
%67 = "torch.prim.ListConstruct"() : () -> !torch.list<int>
%68 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%69 = "torch.aten.any.dims"(%arg23, %67, %68) : (!torch.vtensor<[2],f32>, !torch.list<int>, !torch.bool) -> !torch.vtensor<[2],i1>
"func.return"(%69) : (!torch.vtensor<[2],i1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=2 -1.75 1 -1 0.25 1.75
// input: 1x1xf32=-1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>, !torch.vtensor<[1,1],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg5: !torch.vtensor<[2,3],f32>, %arg6: !torch.vtensor<[1,1],f32>):
%5 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%6 = "torch.constant.float"() <{value = 1.000000e-08 : f64}> : () -> !torch.float
%7 = "torch.aten.cosine_similarity"(%arg5, %arg6, %5, %6) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[1,1],f32>, !torch.int, !torch.float) -> !torch.vtensor<[2],f32>
"func.return"(%7) : (!torch.vtensor<[2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 nan 2 -3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>), sym_name = "main"}> ({
^bb0(%arg21: !torch.vtensor<[2,2],f32>):
%61 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%62 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%63:2 = "torch.aten.aminmax"(%arg21, %61, %62) : (!torch.vtensor<[2,2],f32>, !torch.int, !torch.bool) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>)
"func.return"(%63#0, %63#1) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=-1 0 0 -1.75 2 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>) -> !torch.vtensor<[],f32>, sym_name = "main"}> ({
^bb0(%arg7: !torch.vtensor<[2,3],f32>):
%8 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%9 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%10 = "torch.prim.ListConstruct"(%8, %9) : (!torch.int, !torch.int) -> !torch.list<int>
%11 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%12 = "torch.aten.frobenius_norm.dim"(%arg7, %10, %11) : (!torch.vtensor<[2,3],f32>, !torch.list<int>, !torch.bool) -> !torch.vtensor<[],f32>
"func.return"(%12) : (!torch.vtensor<[],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x0xf32
// input: 1xi64=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,0],f32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg30: !torch.vtensor<[2,0],f32>, %arg31: !torch.vtensor<[1],si64>):
%80 = "torch.operator"(%arg30, %arg31) <{name = "onnx.ReduceMax"}> {torch.onnx.keepdims = 0 : si64} : (!torch.vtensor<[2,0],f32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[2],f32>
"func.return"(%80) : (!torch.vtensor<[2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 20 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1000 1000 -inf -inf
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg26: !torch.vtensor<[2,2],f32>):
%77 = "torch.operator"(%arg26) <{name = "onnx.ReduceLogSumExp"}> {torch.onnx.axes = [1 : si64], torch.onnx.keepdims = 0 : si64} : (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2],f32>
"func.return"(%77) : (!torch.vtensor<[2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 13 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x2xi32=1 2 -1 -2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],si32>) -> !torch.vtensor<[2],si32>, sym_name = "main"}> ({
^bb0(%arg27: !torch.vtensor<[2,2],si32>):
%78 = "torch.operator"(%arg27) <{name = "onnx.ReduceMean"}> {torch.onnx.axes = [1 : si64], torch.onnx.keepdims = 0 : si64} : (!torch.vtensor<[2,2],si32>) -> !torch.vtensor<[2],si32>
"func.return"(%78) : (!torch.vtensor<[2],si32>) -> ()
}) {torch.onnx_meta.opset_version = 13 : si64} : () -> ()
}) : () -> ()
// -----
// input: 3xf32=1.25 2 -1
// input: 0xi64
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>, !torch.vtensor<[0],si64>) -> !torch.vtensor<[3],f32>, sym_name = "main"}> ({
^bb0(%arg32: !torch.vtensor<[3],f32>, %arg33: !torch.vtensor<[0],si64>):
%81 = "torch.operator"(%arg32, %arg33) <{name = "onnx.ReduceSumSquare"}> {torch.onnx.noop_with_empty_axes = 1 : si64} : (!torch.vtensor<[3],f32>, !torch.vtensor<[0],si64>) -> !torch.vtensor<[3],f32>
"func.return"(%81) : (!torch.vtensor<[3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 18 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1.75 1.75 1.25 1.75 0.75 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,1],f32>, sym_name = "main"}> ({
^bb0(%arg12: !torch.vtensor<[2,3],f32>):
%37 = "torch.constant.float"() <{value = -1.500000e+00 : f64}> : () -> !torch.float
%38 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%39 = "torch.prim.ListConstruct"(%38) : (!torch.int) -> !torch.list<int>
%40 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%41 = "torch.aten.norm.ScalarOpt_dim"(%arg12, %37, %39, %40) : (!torch.vtensor<[2,3],f32>, !torch.float, !torch.list<int>, !torch.bool) -> !torch.vtensor<[2,1],f32>
"func.return"(%41) : (!torch.vtensor<[2,1],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=0 2 -3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>) -> !torch.vtensor<[],f32>, sym_name = "main"}> ({
^bb0(%arg13: !torch.vtensor<[3],f32>):
%42 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%43 = "torch.constant.none"() : () -> !torch.none
%44 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%45 = "torch.aten.linalg_vector_norm"(%arg13, %42, %43, %44, %43) : (!torch.vtensor<[3],f32>, !torch.int, !torch.none, !torch.bool, !torch.none) -> !torch.vtensor<[],f32>
"func.return"(%45) : (!torch.vtensor<[],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 3 4 5
// input: 1xi64=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[2,2],f32>, %arg1: !torch.vtensor<[1],si64>):
%0 = "torch.operator"(%arg0, %arg1) <{name = "onnx.ReduceSum"}> {torch.onnx.keepdims = 0 : si64} : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[],f32>
%1 = "torch.operator"(%0) <{name = "onnx.Sqrt"}> : (!torch.vtensor<[],f32>) -> !torch.vtensor<[2],f32>
"func.return"(%1) : (!torch.vtensor<[2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 18 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=-1.5 -0.5 -0.5 1.75 -1.25 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>) -> !torch.vtensor<[1,1],f32>, sym_name = "main"}> ({
^bb0(%arg10: !torch.vtensor<[2,3],f32>):
%26 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%27 = "torch.constant.none"() : () -> !torch.none
%28 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%29 = "torch.aten.linalg_norm"(%arg10, %26, %27, %28, %27) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.none, !torch.bool, !torch.none) -> !torch.vtensor<[1,1],f32>
"func.return"(%29) : (!torch.vtensor<[1,1],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x0xi32
// input: 1xi64=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,0],si32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[1],si32>, sym_name = "main"}> ({
^bb0(%arg28: !torch.vtensor<[1,0],si32>, %arg29: !torch.vtensor<[1],si64>):
%79 = "torch.operator"(%arg28, %arg29) <{name = "onnx.ReduceMin"}> {torch.onnx.keepdims = 0 : si64} : (!torch.vtensor<[1,0],si32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[1],si32>
"func.return"(%79) : (!torch.vtensor<[1],si32>) -> ()
}) {torch.onnx_meta.opset_version = 20 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x2xi8=127 127 -128 -128
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],si8>) -> !torch.vtensor<[2],si64>, sym_name = "main"}> ({
^bb0(%arg24: !torch.vtensor<[2,2],si8>):
%70 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%71 = "torch.prim.ListConstruct"(%70) : (!torch.int) -> !torch.list<int>
%72 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%73 = "torch.constant.none"() : () -> !torch.none
%74 = "torch.aten.sum.dim_IntList"(%arg24, %71, %72, %73) : (!torch.vtensor<[2,2],si8>, !torch.list<int>, !torch.bool, !torch.none) -> !torch.vtensor<[2],si64>
"func.return"(%74) : (!torch.vtensor<[2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 5xf16=2048 1 1 1 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[5],f16>) -> !torch.vtensor<[],f16>, sym_name = "main"}> ({
^bb0(%arg25: !torch.vtensor<[5],f16>):
%75 = "torch.constant.none"() : () -> !torch.none
%76 = "torch.aten.sum"(%arg25, %75) : (!torch.vtensor<[5],f16>, !torch.none) -> !torch.vtensor<[],f16>
"func.return"(%76) : (!torch.vtensor<[],f16>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xi1=1 0 1 1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x2xi1>) -> tensor<2x1xi1>, sym_name = "main"}> ({
^bb0(%arg14: tensor<2x2xi1>):
%46 = "tosa.reduce_all"(%arg14) <{axis = 1 : i32}> : (tensor<2x2xi1>) -> tensor<2x1xi1>
"func.return"(%46) : (tensor<2x1xi1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 nan 3 nan nan nan
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xf32>) -> tensor<2x1xf32>, sym_name = "main"}> ({
^bb0(%arg17: tensor<2x3xf32>):
%49 = "tosa.reduce_max"(%arg17) <{axis = 1 : i32, nan_mode = #tosa.nan_mode<IGNORE>}> : (tensor<2x3xf32>) -> tensor<2x1xf32>
"func.return"(%49) : (tensor<2x1xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 nan 3 nan nan nan
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xf32>) -> tensor<2x1xf32>, sym_name = "main"}> ({
^bb0(%arg16: tensor<2x3xf32>):
%48 = "tosa.reduce_min"(%arg16) <{axis = 1 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x3xf32>) -> tensor<2x1xf32>
"func.return"(%48) : (tensor<2x1xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=-0.5 0.5 0.25 -1.75 -2 1.5
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xf32>) -> tensor<1x3xf32>, sym_name = "main"}> ({
^bb0(%arg15: tensor<2x3xf32>):
%47 = "tosa.reduce_product"(%arg15) <{axis = 0 : i32}> : (tensor<2x3xf32>) -> tensor<1x3xf32>
"func.return"(%47) : (tensor<1x3xf32>) -> ()
}) : () -> ()
}) : () -> ()
