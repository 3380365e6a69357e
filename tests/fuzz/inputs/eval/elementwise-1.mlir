// input: 2xf32=1 -0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xf32>) -> tensor<2xi32>, sym_name = "main"}> ({
^bb0(%arg13: tensor<2xf32>):
%22 = "arith.bitcast"(%arg13) : (tensor<2xf32>) -> tensor<2xi32>
"func.return"(%22) : (tensor<2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi32=16909060
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xi32>) -> tensor<1x4xi8>, sym_name = "main"}> ({
^bb0(%arg12: tensor<1xi32>):
%21 = "stablehlo.bitcast_convert"(%arg12) : (tensor<1xi32>) -> tensor<1x4xi8>
"func.return"(%21) : (tensor<1x4xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=1e6 -1e6
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg5: !torch.vtensor<[2],f32>):
%10 = "torch.operator"(%arg5) <{name = "onnx.Cast"}> {torch.onnx.saturate = 0 : si64, torch.onnx.to = 19 : si64} : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f8E5M2>
%11 = "torch.operator"(%10) <{name = "onnx.Cast"}> {torch.onnx.to = 1 : si64} : (!torch.vtensor<[2],f8E5M2>) -> !torch.vtensor<[2],f32>
"func.return"(%11) : (!torch.vtensor<[2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2xi1=0 1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xi1>) -> tensor<2xi8>, sym_name = "main"}> ({
^bb0(%arg22: tensor<2xi1>):
%32 = "arith.extsi"(%arg22) : (tensor<2xi1>) -> tensor<2xi8>
"func.return"(%32) : (tensor<2xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi8=-1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xi8>) -> tensor<1xi32>, sym_name = "main"}> ({
^bb0(%arg21: tensor<1xi8>):
%31 = "arith.extui"(%arg21) : (tensor<1xi8>) -> tensor<1xi32>
"func.return"(%31) : (tensor<1xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xf32=128
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xf32>) -> tensor<1xi8>, sym_name = "main"}> ({
^bb0(%arg15: tensor<1xf32>):
%25 = "arith.fptosi"(%arg15) : (tensor<1xf32>) -> tensor<1xi8>
"func.return"(%25) : (tensor<1xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=255.9 -0.9
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xf32>) -> tensor<2xi8>, sym_name = "main"}> ({
^bb0(%arg16: tensor<2xf32>):
%26 = "arith.fptoui"(%arg16) : (tensor<2xf32>) -> tensor<2xi8>
"func.return"(%26) : (tensor<2xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=2049 2051 65520
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xf32>) -> tensor<3xf32>, sym_name = "main"}> ({
^bb0(%arg14: tensor<3xf32>):
%23 = "arith.truncf"(%arg14) : (tensor<3xf32>) -> tensor<3xf16>
%24 = "arith.extf"(%23) : (tensor<3xf16>) -> tensor<3xf32>
"func.return"(%24) : (tensor<3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi1=1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xi1>) -> tensor<1xf32>, sym_name = "main"}> ({
^bb0(%arg17: tensor<1xi1>):
%27 = "arith.sitofp"(%arg17) : (tensor<1xi1>) -> tensor<1xf32>
"func.return"(%27) : (tensor<1xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=1e30 -1e30
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xf32>) -> tensor<2xi64>, sym_name = "main"}> ({
^bb0(%arg8: tensor<2xf32>):
%16 = "tosa.cast"(%arg8) : (tensor<2xf32>) -> tensor<2xi64>
"func.return"(%16) : (tensor<2xi64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi32=256
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xi32>) -> tensor<1xi8>, sym_name = "main"}> ({
^bb0(%arg19: tensor<1xi32>):
%29 = "arith.trunci"(%arg19) <{overflowFlags = #arith.overflow<nuw>}> : (tensor<1xi32>) -> tensor<1xi8>
"func.return"(%29) : (tensor<1xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi64=-1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xi64>) -> tensor<1xf32>, sym_name = "main"}> ({
^bb0(%arg18: tensor<1xi64>):
%28 = "arith.uitofp"(%arg18) : (tensor<1xi64>) -> tensor<1xf32>
"func.return"(%28) : (tensor<1xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xf32=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1],f32>) -> !torch.vtensor<[2],si16>, sym_name = "main"}> ({
^bb0(%arg10: !torch.vtensor<[1],f32>):
%18 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%19 = "torch.aten.view.dtype"(%arg10, %18) : (!torch.vtensor<[1],f32>, !torch.int) -> !torch.vtensor<[2],si16>
"func.return"(%19) : (!torch.vtensor<[2],si16>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: f32=2
// input: f32=1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<f32>, tensor<f32>) -> tensor<3xf32>, sym_name = "main"}> ({
^bb0(%arg0: tensor<f32>, %arg1: tensor<f32>):
%0 = "tensor.extract"(%arg0) : (tensor<f32>) -> f32
%1 = "tensor.extract"(%arg1) : (tensor<f32>) -> f32
%2 = "complex.create"(%0, %1) : (f32, f32) -> complex<f32>
%3 = "complex.mul"(%2, %2) <{fastmath = #arith.fastmath<none>}> : (complex<f32>, complex<f32>) -> complex<f32>
%4 = "complex.conj"(%3) <{fastmath = #arith.fastmath<none>}> : (complex<f32>) -> complex<f32>
%5 = "complex.re"(%4) <{fastmath = #arith.fastmath<none>}> : (complex<f32>) -> f32
%6 = "complex.im"(%4) <{fastmath = #arith.fastmath<none>}> : (complex<f32>) -> f32
%7 = "complex.abs"(%4) <{fastmath = #arith.fastmath<none>}> : (complex<f32>) -> f32
%8 = "tensor.from_elements"(%5, %6, %7) : (f32, f32, f32) -> tensor<3xf32>
"func.return"(%8) : (tensor<3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xf32=2
// input: 1xf32=3
// input: 1xf32=4
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>, sym_name = "main"}> ({
^bb0(%arg5: tensor<1xf32>, %arg6: tensor<1xf32>, %arg7: tensor<1xf32>):
%11 = "math.fma"(%arg5, %arg6, %arg7) <{fastmath = #arith.fastmath<none>}> : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
"func.return"(%11) : (tensor<1xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=-2 2
// input: 2xi32=3 -2
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>, sym_name = "main"}> ({
^bb0(%arg3: tensor<2xf32>, %arg4: tensor<2xi32>):
%10 = "math.fpowi"(%arg3, %arg4) <{fastmath = #arith.fastmath<none>}> : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
"func.return"(%10) : (tensor<2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xf16=1 0 1e-5 inf
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xf16>) -> tensor<4xi1>, sym_name = "main"}> ({
^bb0(%arg2: tensor<4xf16>):
%9 = "math.isnormal"(%arg2) <{fastmath = #arith.fastmath<none>}> : (tensor<4xf16>) -> tensor<4xi1>
"func.return"(%9) : (tensor<4xi1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=nan -0
// input: 2xf32=1 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>, sym_name = "main"}> ({
^bb0(%arg18: tensor<2xf32>, %arg19: tensor<2xf32>):
%18 = "arith.maximumf"(%arg18, %arg19) <{fastmath = #arith.fastmath<none>}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
"func.return"(%18) : (tensor<2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=nan 3
// input: 2xf32=1 nan
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>, sym_name = "main"}> ({
^bb0(%arg16: tensor<2xf32>, %arg17: tensor<2xf32>):
%17 = "arith.minnumf"(%arg16, %arg17) <{fastmath = #arith.fastmath<none>}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
"func.return"(%17) : (tensor<2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xf32=0
// input: 1xf32=0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>, sym_name = "main"}> ({
^bb0(%arg14: tensor<1xf32>, %arg15: tensor<1xf32>):
%16 = "arith.divf"(%arg14, %arg15) <{fastmath = #arith.fastmath<nnan>}> : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
"func.return"(%16) : (tensor<1xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=5.5 -5.5 1
// input: 3xf32=2 2 inf
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>, sym_name = "main"}> ({
^bb0(%arg10: tensor<3xf32>, %arg11: tensor<3xf32>):
%14 = "arith.remf"(%arg10, %arg11) <{fastmath = #arith.fastmath<none>}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
"func.return"(%14) : (tensor<3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=0.5 -2.5 1.4
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xf32>) -> tensor<3xf32>, sym_name = "main"}> ({
^bb0(%arg9: tensor<3xf32>):
%13 = "math.round"(%arg9) <{fastmath = #arith.fastmath<none>}> : (tensor<3xf32>) -> tensor<3xf32>
"func.return"(%13) : (tensor<3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=0.5 -2.5 1.5
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xf32>) -> tensor<3xf32>, sym_name = "main"}> ({
^bb0(%arg8: tensor<3xf32>):
%12 = "math.roundeven"(%arg8) <{fastmath = #arith.fastmath<none>}> : (tensor<3xf32>) -> tensor<3xf32>
"func.return"(%12) : (tensor<3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi8=-1 100
// input: 2xi8=1 100
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xi8>, tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi1>), sym_name = "main"}> ({
^bb0(%arg9: tensor<2xi8>, %arg10: tensor<2xi8>):
%6:2 = "arith.addui_extended"(%arg9, %arg10) : (tensor<2xi8>, tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi1>)
"func.return"(%6#0, %6#1) : (tensor<2xi8>, tensor<2xi1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>, sym_name = "main"}> ({
^bb0(%arg41: tensor<4xi8>, %arg42: tensor<4xi8>):
%22 = "arith.ceildivsi"(%arg41, %arg42) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
"func.return"(%22) : (tensor<4xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>, sym_name = "main"}> ({
^bb0(%arg35: tensor<4xi8>, %arg36: tensor<4xi8>):
%19 = "arith.ceildivui"(%arg35, %arg36) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
"func.return"(%19) : (tensor<4xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi16=0 -1 12
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi16>) -> tensor<3xi16>, sym_name = "main"}> ({
^bb0(%arg4: tensor<3xi16>):
%3 = "math.ctlz"(%arg4) : (tensor<3xi16>) -> tensor<3xi16>
"func.return"(%3) : (tensor<3xi16>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi16=0 -1 12
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi16>) -> tensor<3xi16>, sym_name = "main"}> ({
^bb0(%arg2: tensor<3xi16>):
%1 = "math.ctpop"(%arg2) : (tensor<3xi16>) -> tensor<3xi16>
"func.return"(%1) : (tensor<3xi16>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi16=0 -1 12
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi16>) -> tensor<3xi16>, sym_name = "main"}> ({
^bb0(%arg3: tensor<3xi16>):
%2 = "math.cttz"(%arg3) : (tensor<3xi16>) -> tensor<3xi16>
"func.return"(%2) : (tensor<3xi16>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>, sym_name = "main"}> ({
^bb0(%arg37: tensor<4xi8>, %arg38: tensor<4xi8>):
%20 = "arith.divui"(%arg37, %arg38) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
"func.return"(%20) : (tensor<4xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 0xi8=
// input: 0xi8=
"builtin.module"() ({
"func.func"() <{function_type = (tensor<0xi8>, tensor<0xi8>) -> tensor<0xi8>, sym_name = "main"}> ({
^bb0(%arg21: tensor<0xi8>, %arg22: tensor<0xi8>):
%12 = "arith.divsi"(%arg21, %arg22) : (tensor<0xi8>, tensor<0xi8>) -> tensor<0xi8>
"func.return"(%12) : (tensor<0xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>, sym_name = "main"}> ({
^bb0(%arg43: tensor<4xi8>, %arg44: tensor<4xi8>):
%23 = "arith.floordivsi"(%arg43, %arg44) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
"func.return"(%23) : (tensor<4xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xi32=3 -1 2 0
// input: 4xi32=4 -3 -1 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>, sym_name = "main"}> ({
^bb0(%arg0: tensor<4xi32>, %arg1: tensor<4xi32>):
%0 = "math.ipowi"(%arg0, %arg1) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
"func.return"(%0) : (tensor<4xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>, sym_name = "main"}> ({
^bb0(%arg29: tensor<4xi8>, %arg30: tensor<4xi8>):
%16 = "arith.minsi"(%arg29, %arg30) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
"func.return"(%16) : (tensor<4xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi8=1
// input: 1xi8=8
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>, sym_name = "main"}> ({
^bb0(%arg15: tensor<1xi8>, %arg16: tensor<1xi8>):
%9 = "arith.shli"(%arg15, %arg16) <{overflowFlags = #arith.overflow<none>}> : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
"func.return"(%9) : (tensor<1xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi32=1
// input: 1xi32=0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>, sym_name = "main"}> ({
^bb0(%arg25: tensor<1xi32>, %arg26: tensor<1xi32>):
%14 = "arith.remui"(%arg25, %arg26) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
"func.return"(%14) : (tensor<1xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>, sym_name = "main"}> ({
^bb0(%arg39: tensor<4xi8>, %arg40: tensor<4xi8>):
%21 = "arith.remsi"(%arg39, %arg40) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
"func.return"(%21) : (tensor<4xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi8=-128 -1
// input: 2xi8=7 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>, sym_name = "main"}> ({
^bb0(%arg17: tensor<2xi8>, %arg18: tensor<2xi8>):
%10 = "arith.shrui"(%arg17, %arg18) : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
"func.return"(%10) : (tensor<2xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi64=-1 4294967296
// input: 2xi64=2 4294967296
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xi64>, tensor<2xi64>) -> (tensor<2xi64>, tensor<2xi64>), sym_name = "main"}> ({
^bb0(%arg7: tensor<2xi64>, %arg8: tensor<2xi64>):
%5:2 = "arith.mulsi_extended"(%arg7, %arg8) : (tensor<2xi64>, tensor<2xi64>) -> (tensor<2xi64>, tensor<2xi64>)
"func.return"(%5#0, %5#1) : (tensor<2xi64>, tensor<2xi64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi64=-1
// input: 1xi64=-1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xi64>, tensor<1xi64>) -> (tensor<1xi64>, tensor<1xi64>), sym_name = "main"}> ({
^bb0(%arg5: tensor<1xi64>, %arg6: tensor<1xi64>):
%4:2 = "arith.mului_extended"(%arg5, %arg6) : (tensor<1xi64>, tensor<1xi64>) -> (tensor<1xi64>, tensor<1xi64>)
"func.return"(%4#0, %4#1) : (tensor<1xi64>, tensor<1xi64>) -> ()
}) : () -> ()
}) : () -> ()
