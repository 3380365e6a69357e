// input: 2x3xf32=-0.75 1.5 -0.25 -1 1.5 -1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>) -> (!torch.vtensor<[2,1],f32>, !torch.vtensor<[2,1],f32>), sym_name = "main"}> ({
^bb0(%arg20: !torch.vtensor<[2,3],f32>):
%56 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%57 = "torch.prim.ListConstruct"(%56) : (!torch.int) -> !torch.list<int>
%58 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%59 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%60:2 = "torch.aten.var_mean.dim"(%arg20, %57, %58, %59) : (!torch.vtensor<[2,3],f32>, !torch.list<int>, !torch.bool, !torch.bool) -> (!torch.vtensor<[2,1],f32>, !torch.vtensor<[2,1],f32>)
"func.return"(%60#0, %60#1) : (!torch.vtensor<[2,1],f32>, !torch.vtensor<[2,1],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xcf64=(1,2) (3,-1) (0,0)
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],complex<f32>>) -> !torch.vtensor<[],f32>, sym_name = "main"}> ({
^bb0(%arg18: !torch.vtensor<[3],complex<f32>>):
%50 = "torch.constant.none"() : () -> !torch.none
%51 = "torch.constant.float"() <{value = 5.000000e-01 : f64}> : () -> !torch.float
%52 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%53 = "torch.aten.var.correction"(%arg18, %50, %51, %52) : (!torch.vtensor<[3],complex<f32>>, !torch.none, !torch.float, !torch.bool) -> !torch.vtensor<[],f32>
"func.return"(%53) : (!torch.vtensor<[],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xf32=3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1],f32>) -> !torch.vtensor<[],f32>, sym_name = "main"}> ({
^bb0(%arg19: !torch.vtensor<[1],f32>):
%54 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%55 = "torch.aten.var"(%arg19, %54) : (!torch.vtensor<[1],f32>, !torch.bool) -> !torch.vtensor<[],f32>
"func.return"(%55) : (!torch.vtensor<[],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 -1.5 -0.75 2 -0.25 0
// input: 2x1xf32=-1 -1.75
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1],f32>) -> (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1],f32>), sym_name = "main"}> ({
^bb0(%arg3: !torch.vtensor<[2,3],f32>, %arg4: !torch.vtensor<[2,1],f32>):
%3 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%4:2 = "torch.aten._weight_norm_interface"(%arg3, %arg4, %3) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1],f32>, !torch.int) -> (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1],f32>)
"func.return"(%4#0, %4#1) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=0 0 1 -3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg2: !torch.vtensor<[2,2],f32>):
%2 = "torch.operator"(%arg2) <{name = "onnx.LpNormalization"}> {torch.onnx.p = 1 : si64} : (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>
"func.return"(%2) : (!torch.vtensor<[2,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x2xf32=-1.5 -0.5
// input: 1xi64=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2],f32>, !torch.vtensor<[1],si64>) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>), sym_name = "main"}> ({
^bb0(%arg18: !torch.vtensor<[1,2],f32>, %arg19: !torch.vtensor<[1],si64>):
%22 = "torch.constant.none"() : () -> !torch.none
%23 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%24:2 = "torch.aten.nll_loss_forward"(%arg18, %arg19, %22, %23, %23) : (!torch.vtensor<[1,2],f32>, !torch.vtensor<[1],si64>, !torch.none, !torch.int, !torch.int) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>)
"func.return"(%24#0, %24#1) : (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=0.5 -1.75 1.25
// input: 3xf32=-1 -0.75 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[],f32>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[3],f32>, %arg1: !torch.vtensor<[3],f32>):
%0 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%1 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%2 = "torch.aten.kl_div"(%arg0, %arg1, %0, %1) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int, !torch.bool) -> !torch.vtensor<[],f32>
"func.return"(%2) : (!torch.vtensor<[],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=-200 200 0.5
// input: 3xf32=1 0 0.25
// input: 3xf32=0.25 1.5 1.25
// input: 3xf32=1.5 0.5 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>, sym_name = "main"}> ({
^bb0(%arg4: !torch.vtensor<[3],f32>, %arg5: !torch.vtensor<[3],f32>, %arg6: !torch.vtensor<[3],f32>, %arg7: !torch.vtensor<[3],f32>):
%6 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%7 = "torch.aten.binary_cross_entropy_with_logits"(%arg4, %arg5, %arg6, %arg7, %6) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int) -> !torch.vtensor<[3],f32>
"func.return"(%7) : (!torch.vtensor<[3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=0 1 0.25
// input: 3xf32=1 1 0.5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>, sym_name = "main"}> ({
^bb0(%arg8: !torch.vtensor<[3],f32>, %arg9: !torch.vtensor<[3],f32>):
%8 = "torch.constant.none"() : () -> !torch.none
%9 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%10 = "torch.aten.binary_cross_entropy"(%arg8, %arg9, %8, %9) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.none, !torch.int) -> !torch.vtensor<[3],f32>
"func.return"(%10) : (!torch.vtensor<[3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x3xf32=-2 0.75 1 -1.25 0.25 -0.5 0 -2 0.5
// input: 3xi64=2 1 0
// input: 3xf32=0.75 1.25 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,3],f32>, !torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[],f32>, sym_name = "main"}> ({
^bb0(%arg13: !torch.vtensor<[3,3],f32>, %arg14: !torch.vtensor<[3],si64>, %arg15: !torch.vtensor<[3],f32>):
%15 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%16 = "torch.constant.float"() <{value = 2.500000e-01 : f64}> : () -> !torch.float
%17 = "torch.aten.cross_entropy_loss"(%arg13, %arg14, %arg15, %15, %15, %16) : (!torch.vtensor<[3,3],f32>, !torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>, !torch.int, !torch.int, !torch.float) -> !torch.vtensor<[],f32>
"func.return"(%17) : (!torch.vtensor<[],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x2x1x2xf32=1.25 1.5 -0.25 -1.5
// input: 1x1x2xi64=1 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,1,2],si64>) -> (!torch.vtensor<[1,1,2],f32>, !torch.vtensor<[],f32>), sym_name = "main"}> ({
^bb0(%arg20: !torch.vtensor<[1,2,1,2],f32>, %arg21: !torch.vtensor<[1,1,2],si64>):
%25 = "torch.constant.none"() : () -> !torch.none
%26 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%27 = "torch.constant.int"() <{value = -100 : i64}> : () -> !torch.int
%28:2 = "torch.aten.nll_loss2d_forward"(%arg20, %arg21, %25, %26, %27) : (!torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,1,2],si64>, !torch.none, !torch.int, !torch.int) -> (!torch.vtensor<[1,1,2],f32>, !torch.vtensor<[],f32>)
"func.return"(%28#0, %28#1) : (!torch.vtensor<[1,1,2],f32>, !torch.vtensor<[],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[2],f32>):
%0 = "torch.operator"(%arg0) <{name = "onnx.Softmax"}> {torch.onnx.axis = 1 : si64} : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
"func.return"(%0) : (!torch.vtensor<[2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 3x2xf32=-1.25 0.5 1.25 -1 -0.75 1.5
// input: 2xf32=0.25 0
// input: 2xf32=-0.25 0.3333333
// input: 2xf32=1.166667 1.055556
// input: 3x2xf32=0.25 1.25 -1.75 0.75 1 1.25
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>), sym_name = "main"}> ({
^bb0(%arg34: tensor<3x2xf32>, %arg35: tensor<2xf32>, %arg36: tensor<2xf32>, %arg37: tensor<2xf32>, %arg38: tensor<3x2xf32>):
%24:3 = "stablehlo.batch_norm_grad"(%arg34, %arg35, %arg36, %arg37, %arg38) <{epsilon = 2.500000e-01 : f32, feature_index = 1 : i64}> : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>)
"func.return"(%24#0, %24#1, %24#2) : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x2xf32=-1.25 0.5 1.25 -1 -0.75 1.5
// input: 2xf32=0.25 0
// input: 2xf32=0.75 0
// input: 2xf32=2 1
// input: 2xf32=0.25 0.5
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<3x2xf32>, sym_name = "main"}> ({
^bb0(%arg42: tensor<3x2xf32>, %arg43: tensor<2xf32>, %arg44: tensor<2xf32>, %arg45: tensor<2xf32>, %arg46: tensor<2xf32>):
%26 = "stablehlo.batch_norm_inference"(%arg42, %arg43, %arg44, %arg45, %arg46) <{epsilon = 2.500000e-01 : f32, feature_index = 1 : i64}> : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
"func.return"(%26) : (tensor<3x2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=-1.25 1.25 -0.75 0.5 -1 1.5
// input: 2xf32=0.25 0
// input: 2xf32=0.75 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>), sym_name = "main"}> ({
^bb0(%arg39: tensor<2x3xf32>, %arg40: tensor<2xf32>, %arg41: tensor<2xf32>):
%25:3 = "stablehlo.batch_norm_training"(%arg39, %arg40, %arg41) <{epsilon = 2.500000e-01 : f32, feature_index = 0 : i64}> : (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>)
"func.return"(%25#0, %25#1, %25#2) : (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x2xf32=-1.25 0.5 1.25 -1 -0.75 1.5
// input: 2xf32=2 1
// input: 2xf32=0.25 0.5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[3,2],f32>, sym_name = "main"}> ({
^bb0(%arg31: !torch.vtensor<[3,2],f32>, %arg32: !torch.vtensor<[2],f32>, %arg33: !torch.vtensor<[2],f32>):
%19 = "torch.constant.none"() : () -> !torch.none
%20 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%21 = "torch.constant.float"() <{value = 1.000000e-01 : f64}> : () -> !torch.float
%22 = "torch.constant.float"() <{value = 1.000000e-05 : f64}> : () -> !torch.float
%23 = "torch.aten.batch_norm"(%arg31, %19, %19, %arg32, %arg33, %20, %21, %22, %20) : (!torch.vtensor<[3,2],f32>, !torch.none, !torch.none, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.bool, !torch.float, !torch.float, !torch.bool) -> !torch.vtensor<[3,2],f32>
"func.return"(%23) : (!torch.vtensor<[3,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x4x1x1xf32=1.5 1.5 -0.75 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,4,1,1],f32>) -> !torch.vtensor<[1,4,1,1],f32>, sym_name = "main"}> ({
^bb0(%arg16: !torch.vtensor<[1,4,1,1],f32>):
%6 = "torch.operator"(%arg16) <{name = "onnx.LRN"}> {torch.onnx.alpha = 1.000000e+00 : f32, torch.onnx.size = 2 : si64} : (!torch.vtensor<[1,4,1,1],f32>) -> !torch.vtensor<[1,4,1,1],f32>
"func.return"(%6) : (!torch.vtensor<[1,4,1,1],f32>) -> ()
}) {torch.onnx_meta.opset_version = 13 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x3x2xf32=1
// input: 3xf32=1
// input: 3xf32=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,3,2],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[1,3,2],f32>, sym_name = "main"}> ({
^bb0(%arg1: !torch.vtensor<[1,3,2],f32>, %arg2: !torch.vtensor<[3],f32>, %arg3: !torch.vtensor<[3],f32>):
%1 = "torch.operator"(%arg1, %arg2, %arg3) <{name = "onnx.GroupNormalization"}> {torch.onnx.num_groups = 2 : si64} : (!torch.vtensor<[1,3,2],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[1,3,2],f32>
"func.return"(%1) : (!torch.vtensor<[1,3,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=-0.5 -1.75 -0.25 0.5 1.25 1.5
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xf32>) -> tensor<2x3xf32>, sym_name = "main"}> ({
^bb0(%arg47: tensor<2x3xf32>):
%27 = "linalg.softmax"(%arg47, %arg47) <{dimension = 0 : i64}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
"func.return"(%27) : (tensor<2x3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2x1x2xf32=0.5 -1 1.75 -2 1.5 0.5 -1 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2,1,2],f32>) -> !torch.vtensor<[2,2,1,2],f32>, sym_name = "main"}> ({
^bb0(%arg15: !torch.vtensor<[2,2,1,2],f32>):
%5 = "torch.operator"(%arg15) <{name = "onnx.MeanVarianceNormalization"}> : (!torch.vtensor<[2,2,1,2],f32>) -> !torch.vtensor<[2,2,1,2],f32>
"func.return"(%5) : (!torch.vtensor<[2,2,1,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 13 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x2x2xf32=-0.25 1.5 2 -1 -0.25 -1.25 0.75 0.5
// input: 2x2xf32=1.5 1.25 2 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2,2],f32>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2,2],f32>, sym_name = "main"}> ({
^bb0(%arg13: !torch.vtensor<[2,2,2],f32>, %arg14: !torch.vtensor<[2,2],f32>):
%4 = "torch.operator"(%arg13, %arg14) <{name = "onnx.RMSNormalization"}> {torch.onnx.axis = 1 : si64} : (!torch.vtensor<[2,2,2],f32>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2,2],f32>
"func.return"(%4) : (!torch.vtensor<[2,2,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 23 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2xf16=0.007812 -0.003906
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f16>) -> !torch.vtensor<[2],f16>, sym_name = "main"}> ({
^bb0(%arg20: !torch.vtensor<[2],f16>):
%8 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%9 = "torch.prim.ListConstruct"(%8) : (!torch.int) -> !torch.list<int>
%10 = "torch.constant.none"() : () -> !torch.none
%11 = "torch.aten.rms_norm"(%arg20, %9, %10, %10) : (!torch.vtensor<[2],f16>, !torch.list<int>, !torch.none, !torch.none) -> !torch.vtensor<[2],f16>
"func.return"(%11) : (!torch.vtensor<[2],f16>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=-inf -inf 0 -inf
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg48: !torch.vtensor<[2,2],f32>):
%28 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%29 = "torch.constant.none"() : () -> !torch.none
%30 = "torch.aten._safe_softmax"(%arg48, %28, %29) : (!torch.vtensor<[2,2],f32>, !torch.int, !torch.none) -> !torch.vtensor<[2,2],f32>
"func.return"(%30) : (!torch.vtensor<[2,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
