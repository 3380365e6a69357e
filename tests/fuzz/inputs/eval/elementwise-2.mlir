// input: 3xf32=-2 0 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>, sym_name = "main"}> ({
^bb0(%arg39: !torch.vtensor<[3],f32>):
%12 = "torch.operator"(%arg39) <{name = "onnx.Clip"}> {torch.onnx.max = 1.000000e+00 : f32, torch.onnx.min = -1.000000e+00 : f32} : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
"func.return"(%12) : (!torch.vtensor<[3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 6 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2xf32=0 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>) -> (!torch.vtensor<[2],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>), sym_name = "main"}> ({
^bb0(%arg21: !torch.vtensor<[2],f32>):
%3:3 = "torch.operator"(%arg21) <{name = "onnx.DynamicQuantizeLinear"}> : (!torch.vtensor<[2],f32>) -> (!torch.vtensor<[2],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>)
"func.return"(%3#0, %3#1, %3#2) : (!torch.vtensor<[2],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 2 3 4
// input: 2xf32=10 20
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg40: !torch.vtensor<[2,2],f32>, %arg41: !torch.vtensor<[2],f32>):
%13 = "torch.operator"(%arg40, %arg41) <{name = "onnx.Add"}> {torch.onnx.axis = 0 : si64, torch.onnx.broadcast = 1 : si64} : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2,2],f32>
"func.return"(%13) : (!torch.vtensor<[2,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 6 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1xui8=1
// input: 1xui8=8
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1],ui8>, !torch.vtensor<[1],ui8>) -> !torch.vtensor<[1],ui8>, sym_name = "main"}> ({
^bb0(%arg32: !torch.vtensor<[1],ui8>, %arg33: !torch.vtensor<[1],ui8>):
%9 = "torch.operator"(%arg32, %arg33) <{name = "onnx.BitShift"}> {torch.onnx.direction = "LEFT"} : (!torch.vtensor<[1],ui8>, !torch.vtensor<[1],ui8>) -> !torch.vtensor<[1],ui8>
"func.return"(%9) : (!torch.vtensor<[1],ui8>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2xi32=9 2
// input: 2xf32=0.5 -1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],si32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],si32>, sym_name = "main"}> ({
^bb0(%arg34: !torch.vtensor<[2],si32>, %arg35: !torch.vtensor<[2],f32>):
%10 = "torch.operator"(%arg34, %arg35) <{name = "onnx.Pow"}> : (!torch.vtensor<[2],si32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],si32>
"func.return"(%10) : (!torch.vtensor<[2],si32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2xi8=-8 8
// input: f32=1
// input: i8=0
// input: f32=0.5
// input: i8=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],si8>, !torch.vtensor<[],f32>, !torch.vtensor<[],si8>, !torch.vtensor<[],f32>, !torch.vtensor<[],si8>) -> !torch.vtensor<[2],si8>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[2],si8>, %arg1: !torch.vtensor<[],f32>, %arg2: !torch.vtensor<[],si8>, %arg3: !torch.vtensor<[],f32>, %arg4: !torch.vtensor<[],si8>):
%0 = "torch.operator"(%arg0, %arg1, %arg2, %arg3, %arg4) <{name = "onnx.QLinearLeakyRelu"}> {torch.onnx.alpha = 2.500000e-01 : f32} : (!torch.vtensor<[2],si8>, !torch.vtensor<[],f32>, !torch.vtensor<[],si8>, !torch.vtensor<[],f32>, !torch.vtensor<[],si8>) -> !torch.vtensor<[2],si8>
"func.return"(%0) : (!torch.vtensor<[2],si8>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 4xf32=1 3 -5 1000
// input: f32=2
// input: ui8=3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[4],f32>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) -> !torch.vtensor<[4],ui8>, sym_name = "main"}> ({
^bb0(%arg24: !torch.vtensor<[4],f32>, %arg25: !torch.vtensor<[],f32>, %arg26: !torch.vtensor<[],ui8>):
%5 = "torch.operator"(%arg24, %arg25, %arg26) <{name = "onnx.QuantizeLinear"}> : (!torch.vtensor<[4],f32>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) -> !torch.vtensor<[4],ui8>
"func.return"(%5) : (!torch.vtensor<[4],ui8>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x3xi8=1 2 3
// input: 1x2xf32=2 10
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,3],si8>, !torch.vtensor<[1,2],f32>) -> !torch.vtensor<[1,3],f32>, sym_name = "main"}> ({
^bb0(%arg22: !torch.vtensor<[1,3],si8>, %arg23: !torch.vtensor<[1,2],f32>):
%4 = "torch.operator"(%arg22, %arg23) <{name = "onnx.DequantizeLinear"}> {torch.onnx.block_size = 2 : si64} : (!torch.vtensor<[1,3],si8>, !torch.vtensor<[1,2],f32>) -> !torch.vtensor<[1,3],f32>
"func.return"(%4) : (!torch.vtensor<[1,3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 3xi32=-3 1 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si32>) -> !torch.vtensor<[3],si32>, sym_name = "main"}> ({
^bb0(%arg29: !torch.vtensor<[3],si32>):
%7 = "torch.operator"(%arg29) <{name = "onnx.Shrink"}> {torch.onnx.bias = 1.000000e+00 : f32, torch.onnx.lambd = 1.500000e+00 : f32} : (!torch.vtensor<[3],si32>) -> !torch.vtensor<[3],si32>
"func.return"(%7) : (!torch.vtensor<[3],si32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2xf32=0 1
// input: 2xf32=5 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg27: !torch.vtensor<[2],f32>, %arg28: !torch.vtensor<[2],f32>):
%6 = "torch.operator"(%arg27, %arg28) <{name = "onnx.SwiGLU"}> : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
"func.return"(%6) : (!torch.vtensor<[2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 28 : si64} : () -> ()
}) : () -> ()
// -----
// input: 3xf32=1 3 1000
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xf32>) -> tensor<3xf32>, sym_name = "main"}> ({
^bb0(%arg4: tensor<3xf32>):
%10 = "stablehlo.uniform_quantize"(%arg4) : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 2.000000e+00:1>>
%11 = "stablehlo.uniform_dequantize"(%10) : (tensor<3x!quant.uniform<i8:f32, 2.000000e+00:1>>) -> tensor<3xf32>
"func.return"(%11) : (tensor<3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: f32=9.163
"builtin.module"() ({
"func.func"() <{function_type = (tensor<f32>) -> tensor<f32>, sym_name = "main"}> ({
^bb0(%arg1: tensor<f32>):
%1 = "chlo.cosh"(%arg1) : (tensor<f32>) -> tensor<f32>
"func.return"(%1) : (tensor<f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xf32=0.5 -19 21 1000
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xf32>) -> tensor<4xf32>, sym_name = "main"}> ({
^bb0(%arg4: tensor<4xf32>):
%2 = "chlo.bessel_i1e"(%arg4) : (tensor<4xf32>) -> tensor<4xf32>
"func.return"(%2) : (tensor<4xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi32=10 20
// input: 2x2xi32=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>, sym_name = "main"}> ({
^bb0(%arg7: tensor<2xi32>, %arg8: tensor<2x2xi32>):
%5 = "chlo.broadcast_subtract"(%arg7, %arg8) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
"func.return"(%5) : (tensor<2x2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xf32=0.125 1 -2.25 1000
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xf32>) -> tensor<4xf32>, sym_name = "main"}> ({
^bb0(%arg5: tensor<4xf32>):
%3 = "chlo.digamma"(%arg5) : (tensor<4xf32>) -> tensor<4xf32>
"func.return"(%3) : (tensor<4xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xf32=9.53674316e-07 -0.25 0.875 0.999999046
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xf32>) -> tensor<4xf32>, sym_name = "main"}> ({
^bb0(%arg6: tensor<4xf32>):
%4 = "chlo.erf_inv"(%arg6) : (tensor<4xf32>) -> tensor<4xf32>
"func.return"(%4) : (tensor<4xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi64=0 1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xi64>) -> tensor<2xi64>, sym_name = "main"}> ({
^bb0(%arg13: tensor<2xi64>):
%9 = "stablehlo.count_leading_zeros"(%arg13) : (tensor<2xi64>) -> tensor<2xi64>
"func.return"(%9) : (tensor<2xi64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf16=1 1 inf
// input: 3xf16=2 0 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xf16>, tensor<3xf16>) -> tensor<3xf16>, sym_name = "main"}> ({
^bb0(%arg9: tensor<3xf16>, %arg10: tensor<3xf16>):
%6 = "chlo.next_after"(%arg9, %arg10) : (tensor<3xf16>, tensor<3xf16>) -> tensor<3xf16>
"func.return"(%6) : (tensor<3xf16>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi8=-5 5 -5
// input: 3xi8=8 9 -1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>, sym_name = "main"}> ({
^bb0(%arg14: tensor<3xi8>, %arg15: tensor<3xi8>):
%10 = "stablehlo.shift_right_arithmetic"(%arg14, %arg15) : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
"func.return"(%10) : (tensor<3xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=0 1 2
// input: 3xf32=3 0.5 4
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>, sym_name = "main"}> ({
^bb0(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>):
%0 = "chlo.polygamma"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
"func.return"(%0) : (tensor<3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 5xf32=2049 65519 65520 1e-5 nan
"builtin.module"() ({
"func.func"() <{function_type = (tensor<5xf32>) -> tensor<5xf32>, sym_name = "main"}> ({
^bb0(%arg11: tensor<5xf32>):
%7 = "stablehlo.reduce_precision"(%arg11) <{exponent_bits = 5 : i32, mantissa_bits = 10 : i32}> : (tensor<5xf32>) -> tensor<5xf32>
"func.return"(%7) : (tensor<5xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xf32=nan -0 -3 inf
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xf32>) -> tensor<4xf32>, sym_name = "main"}> ({
^bb0(%arg12: tensor<4xf32>):
%8 = "stablehlo.sign"(%arg12) : (tensor<4xf32>) -> tensor<4xf32>
"func.return"(%8) : (tensor<4xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=-0 inf nan
// input: 3xf32=0 nan nan
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>, sym_name = "main"}> ({
^bb0(%arg16: tensor<3xf32>, %arg17: tensor<3xf32>):
%11 = "stablehlo.compare"(%arg16, %arg17) <{compare_type = #stablehlo<comparison_type TOTALORDER>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
"func.return"(%11) : (tensor<3xi1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xf32=2 1.5 3 30
// input: 4xf32=1 0.25 -2.25 2
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>, sym_name = "main"}> ({
^bb0(%arg2: tensor<4xf32>, %arg3: tensor<4xf32>):
%1 = "chlo.zeta"(%arg2, %arg3) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
"func.return"(%1) : (tensor<4xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi32=1 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],si32>) -> !torch.vtensor<[2],si32>, sym_name = "main"}> ({
^bb0(%arg22: !torch.vtensor<[2],si32>):
%47 = "torch.constant.int"() <{value = 10 : i64}> : () -> !torch.int
%48 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%49 = "torch.aten.rsub.Scalar"(%arg22, %47, %48) : (!torch.vtensor<[2],si32>, !torch.int, !torch.int) -> !torch.vtensor<[2],si32>
"func.return"(%49) : (!torch.vtensor<[2],si32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi1=1 0
// input: 2xi1=1 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],i1>, !torch.vtensor<[2],i1>) -> !torch.vtensor<[2],i1>, sym_name = "main"}> ({
^bb0(%arg20: !torch.vtensor<[2],i1>, %arg21: !torch.vtensor<[2],i1>):
%45 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%46 = "torch.aten.add.Tensor"(%arg20, %arg21, %45) : (!torch.vtensor<[2],i1>, !torch.vtensor<[2],i1>, !torch.int) -> !torch.vtensor<[2],i1>
"func.return"(%46) : (!torch.vtensor<[2],i1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=nan 1 9
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>, sym_name = "main"}> ({
^bb0(%arg19: !torch.vtensor<[3],f32>):
%42 = "torch.constant.none"() : () -> !torch.none
%43 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%44 = "torch.aten.clamp"(%arg19, %42, %43) : (!torch.vtensor<[3],f32>, !torch.none, !torch.int) -> !torch.vtensor<[3],f32>
"func.return"(%44) : (!torch.vtensor<[3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=0.25 0.75 9
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],f32>, !torch.vtensor<[3],i1>), sym_name = "main"}> ({
^bb0(%arg12: !torch.vtensor<[3],f32>):
%28 = "torch.constant.float"() <{value = 5.000000e-01 : f64}> : () -> !torch.float
%29 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%30 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%31 = "torch.constant.int"() <{value = 7 : i64}> : () -> !torch.int
%32:2 = "torch.aten.fake_quantize_per_tensor_affine_cachemask"(%arg12, %28, %29, %30, %31) : (!torch.vtensor<[3],f32>, !torch.float, !torch.int, !torch.int, !torch.int) -> (!torch.vtensor<[3],f32>, !torch.vtensor<[3],i1>)
"func.return"(%32#0, %32#1) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],i1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=1 -1
// input: 2xf32=0.1 inf
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg25: !torch.vtensor<[2],f32>, %arg26: !torch.vtensor<[2],f32>):
%51 = "torch.aten.floor_divide"(%arg25, %arg26) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
"func.return"(%51) : (!torch.vtensor<[2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi32=7 -7
// input: 1xi32=2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],si32>, !torch.vtensor<[1],si32>) -> !torch.vtensor<[2],si32>, sym_name = "main"}> ({
^bb0(%arg27: !torch.vtensor<[2],si32>, %arg28: !torch.vtensor<[1],si32>):
%52 = "torch.constant.str"() <{value = "floor"}> : () -> !torch.str
%53 = "torch.aten.div.Tensor_mode"(%arg27, %arg28, %52) : (!torch.vtensor<[2],si32>, !torch.vtensor<[1],si32>, !torch.str) -> !torch.vtensor<[2],si32>
"func.return"(%53) : (!torch.vtensor<[2],si32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=2 1
// input: 2xf32=0 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg15: !torch.vtensor<[2],f32>, %arg16: !torch.vtensor<[2],f32>):
%35 = "torch.constant.str"() <{value = "none"}> : () -> !torch.str
%36 = "torch.aten.gelu_backward"(%arg15, %arg16, %35) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.str) -> !torch.vtensor<[2],f32>
"func.return"(%36) : (!torch.vtensor<[2],f32>) -> ()
}) : () -> ()
}) : () -> ()
