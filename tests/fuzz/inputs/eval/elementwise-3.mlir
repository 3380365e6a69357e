// input: 2xi32=2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],si32>) -> !torch.vtensor<[2],i1>, sym_name = "main"}> ({
^bb0(%arg34: !torch.vtensor<[2],si32>):
%58 = "torch.constant.float"() <{value = 2.500000e+00 : f64}> : () -> !torch.float
%59 = "torch.aten.lt.Scalar"(%arg34, %58) : (!torch.vtensor<[2],si32>, !torch.float) -> !torch.vtensor<[2],i1>
"func.return"(%59) : (!torch.vtensor<[2],i1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi32=1 -3
// input: i64=2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],si32>, !torch.vtensor<[],si64>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg29: !torch.vtensor<[2],si32>, %arg30: !torch.vtensor<[],si64>):
%54 = "torch.aten.div.Tensor"(%arg29, %arg30) : (!torch.vtensor<[2],si32>, !torch.vtensor<[],si64>) -> !torch.vtensor<[2],f32>
"func.return"(%54) : (!torch.vtensor<[2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xf32=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1],f32>) -> !torch.vtensor<[],i1>, sym_name = "main"}> ({
^bb0(%arg1: !torch.vtensor<[1],f32>):
%7 = "torch.constant.none"() : () -> !torch.none
%8 = "torch.aten.__isnot__"(%arg1, %7) : (!torch.vtensor<[1],f32>, !torch.none) -> !torch.bool
%9 = "torch.aten.tensor.bool"(%8, %7, %7, %8) : (!torch.bool, !torch.none, !torch.none, !torch.bool) -> !torch.vtensor<[],i1>
"func.return"(%9) : (!torch.vtensor<[],i1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xui8=200
// input: 1xi8=-1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1],ui8>, !torch.vtensor<[1],si8>) -> !torch.vtensor<[1],i1>, sym_name = "main"}> ({
^bb0(%arg32: !torch.vtensor<[1],ui8>, %arg33: !torch.vtensor<[1],si8>):
%57 = "torch.aten.gt.Tensor"(%arg32, %arg33) : (!torch.vtensor<[1],ui8>, !torch.vtensor<[1],si8>) -> !torch.vtensor<[1],i1>
"func.return"(%57) : (!torch.vtensor<[1],i1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi64=0 -1 2
// input: 1xi64=-3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si64>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[3],si64>, sym_name = "main"}> ({
^bb0(%arg23: !torch.vtensor<[3],si64>, %arg24: !torch.vtensor<[1],si64>):
%50 = "torch.aten.pow.Tensor_Tensor"(%arg23, %arg24) : (!torch.vtensor<[3],si64>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[3],si64>
"func.return"(%50) : (!torch.vtensor<[3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi64=-7
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1],si64>) -> !torch.vtensor<[],f64>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[1],si64>):
%0 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%1 = "torch.aten.item"(%arg0) : (!torch.vtensor<[1],si64>) -> !torch.int
%2 = "torch.aten.floordiv.int"(%1, %0) : (!torch.int, !torch.int) -> !torch.int
%3 = "torch.aten.remainder.int"(%1, %0) : (!torch.int, !torch.int) -> !torch.int
%4 = "torch.aten.add"(%2, %3) : (!torch.int, !torch.int) -> !torch.number
%5 = "torch.aten.div"(%4, %0) : (!torch.number, !torch.int) -> !torch.float
%6 = "torch.prim.NumToTensor.Scalar"(%5) : (!torch.float) -> !torch.vtensor<[],f64>
"func.return"(%6) : (!torch.vtensor<[],f64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 100 1 3
// input: 2x1xf32=2 0.5
// input: 2x1xi64=1 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,1],f32>, !torch.vtensor<[2,1],si64>) -> !torch.vtensor<[2,2],si8>, sym_name = "main"}> ({
^bb0(%arg2: !torch.vtensor<[2,2],f32>, %arg3: !torch.vtensor<[2,1],f32>, %arg4: !torch.vtensor<[2,1],si64>):
%10 = "torch.constant.int"() <{value = -8 : i64}> : () -> !torch.int
%11 = "torch.constant.int"() <{value = 7 : i64}> : () -> !torch.int
%12 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%13 = "torch.quantized_decomposed.quantize_per_token"(%arg2, %arg3, %arg4, %10, %11, %12) : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,1],f32>, !torch.vtensor<[2,1],si64>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[2,2],si8>
"func.return"(%13) : (!torch.vtensor<[2,2],si8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xi8=1 2 3 4
// input: 2xf32=0.5 2
// input: 2xi8=1 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],si8>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],si8>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg8: !torch.vtensor<[2,2],si8>, %arg9: !torch.vtensor<[2],f32>, %arg10: !torch.vtensor<[2],si8>):
%20 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%21 = "torch.aten._make_per_channel_quantized_tensor"(%arg8, %arg9, %arg10, %20) : (!torch.vtensor<[2,2],si8>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],si8>, !torch.int) -> !torch.vtensor<[2,2],!torch.qint8>
%22 = "torch.aten.dequantize.self"(%21) : (!torch.vtensor<[2,2],!torch.qint8>) -> !torch.vtensor<[2,2],f32>
"func.return"(%22) : (!torch.vtensor<[2,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=1.25 -100 100
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>, sym_name = "main"}> ({
^bb0(%arg11: !torch.vtensor<[3],f32>):
%23 = "torch.constant.float"() <{value = 5.000000e-01 : f64}> : () -> !torch.float
%24 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%25 = "torch.constant.int"() <{value = 12 : i64}> : () -> !torch.int
%26 = "torch.aten.quantize_per_tensor"(%arg11, %23, %24, %25) : (!torch.vtensor<[3],f32>, !torch.float, !torch.int, !torch.int) -> !torch.vtensor<[3],!torch.qint8>
%27 = "torch.aten.dequantize.self"(%26) : (!torch.vtensor<[3],!torch.qint8>) -> !torch.vtensor<[3],f32>
"func.return"(%27) : (!torch.vtensor<[3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=0.1 0.2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],i1>, sym_name = "main"}> ({
^bb0(%arg35: !torch.vtensor<[2],f32>):
%60 = "torch.constant.float"() <{value = 1.000000e-01 : f64}> : () -> !torch.float
%61 = "torch.aten.eq.Scalar"(%arg35, %60) : (!torch.vtensor<[2],f32>, !torch.float) -> !torch.vtensor<[2],i1>
"func.return"(%61) : (!torch.vtensor<[2],i1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xf16=32768
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1],f16>) -> !torch.vtensor<[1],f16>, sym_name = "main"}> ({
^bb0(%arg31: !torch.vtensor<[1],f16>):
%55 = "torch.constant.int"() <{value = 131072 : i64}> : () -> !torch.int
%56 = "torch.aten.div.Scalar"(%arg31, %55) : (!torch.vtensor<[1],f16>, !torch.int) -> !torch.vtensor<[1],f16>
"func.return"(%56) : (!torch.vtensor<[1],f16>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=5 6
// input: 2xf32=0 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg13: !torch.vtensor<[2],f32>, %arg14: !torch.vtensor<[2],f32>):
%33 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%34 = "torch.aten.threshold_backward"(%arg13, %arg14, %33) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.int) -> !torch.vtensor<[2],f32>
"func.return"(%34) : (!torch.vtensor<[2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xf32=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1],f32>) -> !torch.vtensor<[1],f32>, sym_name = "main"}> ({
^bb0(%arg18: !torch.vtensor<[1],f32>):
%39 = "torch.constant.float"() <{value = 5.000000e-01 : f64}> : () -> !torch.float
%40 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%41 = "torch.aten.dropout"(%arg18, %39, %40) : (!torch.vtensor<[1],f32>, !torch.float, !torch.bool) -> !torch.vtensor<[1],f32>
"func.return"(%41) : (!torch.vtensor<[1],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xf32=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1],f32>) -> !torch.vtensor<[1],f32>, sym_name = "main"}> ({
^bb0(%arg17: !torch.vtensor<[1],f32>):
%37 = "torch.constant.str"() <{value = "sigmoid"}> : () -> !torch.str
%38 = "torch.aten.gelu"(%arg17, %37) : (!torch.vtensor<[1],f32>, !torch.str) -> !torch.vtensor<[1],f32>
"func.return"(%38) : (!torch.vtensor<[1],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=nan 9 0.5
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xf32>) -> tensor<3xf32>, sym_name = "main"}> ({
^bb0(%arg6: tensor<3xf32>):
%9 = "tosa.clamp"(%arg6) <{max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32, nan_mode = #tosa.nan_mode<IGNORE>}> : (tensor<3xf32>) -> tensor<3xf32>
"func.return"(%9) : (tensor<3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi8=-128
// input: 1xi8=4
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>, sym_name = "main"}> ({
^bb0(%arg9: tensor<1xi8>, %arg10: tensor<1xi8>):
%11 = "tosa.logical_right_shift"(%arg9, %arg10) : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
"func.return"(%11) : (tensor<1xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=nan 1
// input: 1xf32=2
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>, sym_name = "main"}> ({
^bb0(%arg4: tensor<2xf32>, %arg5: tensor<1xf32>):
%8 = "tosa.maximum"(%arg4, %arg5) <{nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
"func.return"(%8) : (tensor<2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi8=-1 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xi8>) -> tensor<2xi8>, sym_name = "main"}> ({
^bb0(%arg19: tensor<2xi8>):
%25 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
%26 = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
%27 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
%28 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
%29 = "tosa.rescale"(%arg19, %25, %26, %27, %28) <{input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, scale32 = true}> : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
"func.return"(%29) : (tensor<2xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi8=7 -7 5
// input: 3xi8=1 1 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>, sym_name = "main"}> ({
^bb0(%arg11: tensor<3xi8>, %arg12: tensor<3xi8>):
%12 = "tosa.arithmetic_right_shift"(%arg11, %arg12) <{round = true}> : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
"func.return"(%12) : (tensor<3xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi32=2147483647
// input: 1xi32=1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>, sym_name = "main"}> ({
^bb0(%arg7: tensor<1xi32>, %arg8: tensor<1xi32>):
%10 = "tosa.add"(%arg7, %arg8) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
"func.return"(%10) : (tensor<1xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi8=-128 -125 127
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi8>) -> tensor<3xi8>, sym_name = "main"}> ({
^bb0(%arg2: tensor<3xi8>):
%4 = "tensor.generate"() ({
^bb0(%arg3: index):
%6 = "arith.muli"(%arg3, %arg3) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
%7 = "arith.index_cast"(%6) : (index) -> i8
"tensor.yield"(%7) : (i8) -> ()
}) : () -> tensor<256xi8>
%5 = "tosa.table"(%arg2, %4) : (tensor<3xi8>, tensor<256xi8>) -> tensor<3xi8>
"func.return"(%5) : (tensor<3xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi32=-3
// input: 1xi32=1073741824
// input: 1xi8=31
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi32>, sym_name = "main"}> ({
^bb0(%arg5: tensor<1xi32>, %arg6: tensor<1xi32>, %arg7: tensor<1xi8>):
%4 = "tosa.apply_scale"(%arg5, %arg6, %arg7) <{double_round = false}> : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi32>
"func.return"(%4) : (tensor<1xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi8=-9 127
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xi8>) -> tensor<2xi8>, sym_name = "main"}> ({
^bb0(%arg1: tensor<2xi8>):
%1 = "tosa.clamp"(%arg1) <{max_fp = 6.000000e+00 : f32, max_int = 2147483647 : i64, min_fp = 5.000000e-01 : f32, min_int = -1 : i64}> : (tensor<2xi8>) -> tensor<2xi8>
"func.return"(%1) : (tensor<2xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi32=7
// input: 1xi32=9
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>, sym_name = "main"}> ({
^bb0(%arg3: tensor<1xi32>, %arg4: tensor<1xi32>):
%3 = "tosa.mul"(%arg3, %arg4) <{shift = 3 : i8}> : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
"func.return"(%3) : (tensor<1xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi8=15
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xi8>) -> tensor<1xi8>, sym_name = "main"}> ({
^bb0(%arg2: tensor<1xi8>):
%2 = "tosa.negate"(%arg2) <{quantization_info = #tosa.unary_quant<input_zp = 10, output_zp = -3>}> : (tensor<1xi8>) -> tensor<1xi8>
"func.return"(%2) : (tensor<1xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xui8=255 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xui8>) -> tensor<2xi8>, sym_name = "main"}> ({
^bb0(%arg8: tensor<2xui8>):
%5 = "tosa.rescale"(%arg8) <{double_round = false, input_zp = 128 : i32, multiplier = array<i32: 1073741824>, output_zp = 0 : i32, per_channel = false, scale32 = true, shift = array<i8: 30>}> : (tensor<2xui8>) -> tensor<2xi8>
"func.return"(%5) : (tensor<2xi8>) -> ()
}) : () -> ()
}) : () -> ()
