// input: 3xf16=2048 1 1
// input: 3xf16=1 1 1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xf16>, tensor<3xf16>) -> tensor<f16>, sym_name = "main"}> ({
^bb0(%arg3: tensor<3xf16>, %arg4: tensor<3xf16>):
%2 = "stablehlo.dot"(%arg3, %arg4) : (tensor<3xf16>, tensor<3xf16>) -> tensor<f16>
"func.return"(%2) : (tensor<f16>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=-2 -2 -1.25 0 0.5 2
// input: 3xf32=1.25 -1 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>, sym_name = "main"}> ({
^bb0(%arg5: tensor<2x3xf32>, %arg6: tensor<3xf32>):
%3 = "stablehlo.einsum"(%arg5, %arg6) <{einsum_config = "ab,b->a"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
"func.return"(%3) : (tensor<2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x2x2xi8=1 -2 127 -128
// input: 1x1x2xi8=3 -128
// input: 1xi8=1
// input: 1xi8=-2
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x2x2xi8>, tensor<1x1x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x1xi32>, sym_name = "main"}> ({
^bb0(%arg47: tensor<1x2x2xi8>, %arg48: tensor<1x1x2xi8>, %arg49: tensor<1xi8>, %arg50: tensor<1xi8>):
%23 = "tosa.matmul_t"(%arg47, %arg48, %arg49, %arg50) : (tensor<1x2x2xi8>, tensor<1x1x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x1xi32>
"func.return"(%23) : (tensor<1x2x1xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=-0.25 1.5
// input: 2x2x3xf32=0.75 1 0.25 -0.5 -1 -0.25 0.25 -0.5 -1.5 -1.75 -2 -1.25
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>, !torch.vtensor<[2,2,3],f32>) -> !torch.vtensor<[2,3],f32>, sym_name = "main"}> ({
^bb0(%arg35: !torch.vtensor<[2],f32>, %arg36: !torch.vtensor<[2,2,3],f32>):
%16 = "torch.aten.matmul"(%arg35, %arg36) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2,2,3],f32>) -> !torch.vtensor<[2,3],f32>
"func.return"(%16) : (!torch.vtensor<[2,3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xf32=nan
// input: 2x2xf32=-1.5 -1.5 -0.5 -1.75
// input: 2x2xf32=-0.25 0 0.75 0.25
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg40: !torch.vtensor<[1],f32>, %arg41: !torch.vtensor<[2,2],f32>, %arg42: !torch.vtensor<[2,2],f32>):
%18 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%19 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%20 = "torch.aten.addmm"(%arg40, %arg41, %arg42, %18, %19) : (!torch.vtensor<[1],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>, !torch.int, !torch.int) -> !torch.vtensor<[2,2],f32>
"func.return"(%20) : (!torch.vtensor<[2,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xui8=1 2 3 255
// input: 2x2xi8=5 -6 7 8
// input: 2xui8=1 200
// input: 2xi8=-1 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],ui8>, !torch.vtensor<[2,2],si8>, !torch.vtensor<[2],ui8>, !torch.vtensor<[2],si8>) -> !torch.vtensor<[2,2],si32>, sym_name = "main"}> ({
^bb0(%arg27: !torch.vtensor<[2,2],ui8>, %arg28: !torch.vtensor<[2,2],si8>, %arg29: !torch.vtensor<[2],ui8>, %arg30: !torch.vtensor<[2],si8>):
%13 = "torch.operator"(%arg27, %arg28, %arg29, %arg30) <{name = "onnx.MatMulInteger"}> : (!torch.vtensor<[2,2],ui8>, !torch.vtensor<[2,2],si8>, !torch.vtensor<[2],ui8>, !torch.vtensor<[2],si8>) -> !torch.vtensor<[2,2],si32>
"func.return"(%13) : (!torch.vtensor<[2,2],si32>) -> ()
}) {torch.onnx_meta.opset_version = 10 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x1x1xf32=1 -3
// input: 1x1x1xf32=1
// input: 1x1x1xf32=0.5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,1,1],f32>, !torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,1,1],f32>) -> (!torch.vtensor<[2,1,1,1],f32>, !torch.vtensor<[1,1,1],f32>), sym_name = "main"}> ({
^bb0(%arg3: !torch.vtensor<[2,1,1],f32>, %arg4: !torch.vtensor<[1,1,1],f32>, %arg5: !torch.vtensor<[1,1,1],f32>):
%1:2 = "torch.operator"(%arg3, %arg4, %arg5) <{name = "onnx.RNN"}> {torch.onnx.activation_alpha = [2.500000e-01 : f32], torch.onnx.activations = ["LeakyRelu"], torch.onnx.clip = 2.000000e+00 : f32, torch.onnx.direction = "reverse", torch.onnx.hidden_size = 1 : si64} : (!torch.vtensor<[2,1,1],f32>, !torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,1,1],f32>) -> (!torch.vtensor<[2,1,1,1],f32>, !torch.vtensor<[1,1,1],f32>)
"func.return"(%1#0, %1#1) : (!torch.vtensor<[2,1,1,1],f32>, !torch.vtensor<[1,1,1],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3x1xf32=0.25 2 -0.25 -0.25 -1 2
// input: 2x3x1xf32=-1.75 -1.5 -1.75 0 -1 1.5
// input: 2x3x1xf32=0.25 -0.75 1.25 -1.25 -1 -1.5
// input: 2x6xf32=-1 -0.5 1.5 -0.5 1 1.5 -1.5 1 1.25 -0.75 1.5 1.25
// input: 2xi32=2 3
// input: 2x2x1xf32=1.5 -2 0.25 0.25
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3,1],f32>, !torch.vtensor<[2,3,1],f32>, !torch.vtensor<[2,3,1],f32>, !torch.vtensor<[2,6],f32>, !torch.vtensor<[2],si32>, !torch.vtensor<[2,2,1],f32>) -> (!torch.vtensor<[2,3,2,1],f32>, !torch.vtensor<[2,2,1],f32>), sym_name = "main"}> ({
^bb0(%arg16: !torch.vtensor<[2,3,1],f32>, %arg17: !torch.vtensor<[2,3,1],f32>, %arg18: !torch.vtensor<[2,3,1],f32>, %arg19: !torch.vtensor<[2,6],f32>, %arg20: !torch.vtensor<[2],si32>, %arg21: !torch.vtensor<[2,2,1],f32>):
%5:2 = "torch.operator"(%arg16, %arg17, %arg18, %arg19, %arg20, %arg21) <{name = "onnx.GRU"}> {torch.onnx.direction = "bidirectional", torch.onnx.hidden_size = 1 : si64, torch.onnx.layout = 1 : si64, torch.onnx.linear_before_reset = 1 : si64} : (!torch.vtensor<[2,3,1],f32>, !torch.vtensor<[2,3,1],f32>, !torch.vtensor<[2,3,1],f32>, !torch.vtensor<[2,6],f32>, !torch.vtensor<[2],si32>, !torch.vtensor<[2,2,1],f32>) -> (!torch.vtensor<[2,3,2,1],f32>, !torch.vtensor<[2,2,1],f32>)
"func.return"(%5#0, %5#1) : (!torch.vtensor<[2,3,2,1],f32>, !torch.vtensor<[2,2,1],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x1x1xf32=1
// input: 1x3x1xf32=1
// input: 1x3x1xf32=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,3,1],f32>, !torch.vtensor<[1,3,1],f32>) -> !torch.vtensor<[1,1,1,1],f32>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[1,1,1],f32>, %arg1: !torch.vtensor<[1,3,1],f32>, %arg2: !torch.vtensor<[1,3,1],f32>):
%0 = "torch.operator"(%arg0, %arg1, %arg2) <{name = "onnx.LSTM"}> {torch.onnx.hidden_size = 1 : si64} : (!torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,3,1],f32>, !torch.vtensor<[1,3,1],f32>) -> !torch.vtensor<[1,1,1,1],f32>
"func.return"(%0) : (!torch.vtensor<[1,1,1,1],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
