// input: 3xi1=1 0 1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi1>) -> tensor<i1>, sym_name = "main"}> ({
^bb0(%arg14: tensor<3xi1>):
%13 = "arith.constant"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
%14 = "linalg.reduce"(%arg14, %13) <{dimensions = array<i64: 0>}> ({
^bb0(%arg15: i1, %arg16: i1):
"cf.assert"(%arg15) <{msg = "not all"}> : (i1) -> ()
%15 = "arith.ori"(%arg15, %arg16) : (i1, i1) -> i1
"linalg.yield"(%15) : (i1) -> ()
}) : (tensor<3xi1>, tensor<i1>) -> tensor<i1>
"func.return"(%14) : (tensor<i1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=2 nan 5
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xf32>) -> tensor<f32>, sym_name = "main"}> ({
^bb0(%arg31: tensor<3xf32>):
%36 = "arith.constant"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
%37 = "linalg.reduce"(%arg31, %36) <{dimensions = array<i64: 0>}> ({
^bb0(%arg32: f32, %arg33: f32):
%38 = "arith.maxnumf"(%arg33, %arg32) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
"linalg.yield"(%38) : (f32) -> ()
}) : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
"func.return"(%37) : (tensor<f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=5 6
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xf32>) -> tensor<4xf32>, sym_name = "main"}> ({
^bb0(%arg17: tensor<2xf32>):
%16 = "tensor.empty"() : () -> tensor<4xf32>
%17 = "arith.constant"() <{value = 2 : index}> : () -> index
%18 = "arith.constant"() <{value = -1.000000e+00 : f32}> : () -> f32
%19 = "linalg.generic"(%16) <{indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = [#linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 0, 1>}> ({
^bb0(%arg18: f32):
%20 = "linalg.index"() <{dim = 0 : i64}> : () -> index
%21 = "affine.apply"(%20) <{map = affine_map<(d0) -> (d0 - 1)>}> : (index) -> index
%22 = "arith.cmpi"(%21, %17) <{predicate = 6 : i64}> : (index, index) -> i1
%23 = "scf.if"(%22) ({
"cf.assert"(%22) <{msg = "outside"}> : (i1) -> ()
%24 = "tensor.extract"(%arg17, %21) : (tensor<2xf32>, index) -> f32
"scf.yield"(%24) : (f32) -> ()
}, {
"scf.yield"(%18) : (f32) -> ()
}) : (i1) -> f32
"linalg.yield"(%23) : (f32) -> ()
}) : (tensor<4xf32>) -> tensor<4xf32>
"func.return"(%19) : (tensor<4xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi8=1 -1 5
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi8>) -> tensor<i8>, sym_name = "main"}> ({
^bb0(%arg34: tensor<3xi8>):
%39 = "arith.constant"() <{value = dense<0> : tensor<i8>}> : () -> tensor<i8>
%40 = "linalg.reduce"(%arg34, %39) <{dimensions = array<i64: 0>}> ({
^bb0(%arg35: i8, %arg36: i8):
%41 = "arith.maxui"(%arg36, %arg35) : (i8, i8) -> i8
"linalg.yield"(%41) : (i8) -> ()
}) : (tensor<3xi8>, tensor<i8>) -> tensor<i8>
"func.return"(%40) : (tensor<i8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=1 2 3
// input: 2xf32=1 1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>, sym_name = "main"}> ({
^bb0(%arg4: tensor<?xf32>, %arg5: tensor<?xf32>):
%8 = "linalg.conv_1d"(%arg4, %arg5, %arg4) <{operandSegmentSizes = array<i32: 2, 1>}> ({
^bb0(%arg6: f32, %arg7: f32, %arg8: f32):
%9 = "arith.mulf"(%arg6, %arg7) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
%10 = "arith.addf"(%arg8, %9) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
"linalg.yield"(%10) : (f32) -> ()
}) {linalg.memoized_indexing_maps = [affine_map<(d0, d1) -> (d0 + d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>]} : (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
"func.return"(%8) : (tensor<?xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> tensor<5xi64>, sym_name = "main"}> ({
%11 = "arith.constant"() <{value = -7 : index}> : () -> index
%12 = "arith.constant"() <{value = 2 : index}> : () -> index
%13 = "affine.apply"(%11, %12) <{map = affine_map<(d0)[s0] -> (d0 floordiv s0)>}> : (index, index) -> index
%14 = "affine.apply"(%11) <{map = affine_map<(d0) -> (d0 ceildiv 2)>}> : (index) -> index
%15 = "affine.apply"(%11) <{map = affine_map<(d0) -> (d0 mod 2)>}> : (index) -> index
%16 = "affine.min"(%11, %12) <{map = affine_map<(d0)[s0] -> (s0, d0, 0)>}> : (index, index) -> index
%17 = "affine.max"(%11, %12) <{map = affine_map<(d0)[s0] -> (s0, d0, -d0 - s0 * 3)>}> : (index, index) -> index
%18 = "tensor.from_elements"(%13, %14, %15, %16, %17) : (index, index, index, index, index) -> tensor<5xindex>
%19 = "arith.index_cast"(%18) : (tensor<5xindex>) -> tensor<5xi64>
"func.return"(%19) : (tensor<5xi64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> tensor<4xi64>, sym_name = "main"}> ({
%5 = "arith.constant"() <{value = 23 : index}> : () -> index
%6 = "arith.constant"() <{value = 3 : index}> : () -> index
%7:3 = "affine.delinearize_index"(%5, %6) <{static_basis = array<i64: 2, -9223372036854775808, 4>}> : (index, index) -> (index, index, index)
%8 = "affine.linearize_index"(%7#0, %7#1, %7#2, %6) <{disjoint = false, operandSegmentSizes = array<i32: 3, 1>, static_basis = array<i64: -9223372036854775808, 4>}> : (index, index, index, index) -> index
%9 = "tensor.from_elements"(%7#0, %7#1, %7#2, %8) : (index, index, index, index) -> tensor<4xindex>
%10 = "arith.index_cast"(%9) : (tensor<4xindex>) -> tensor<4xi64>
"func.return"(%10) : (tensor<4xi64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi32=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi32>) -> tensor<3xi32>, sym_name = "main"}> ({
^bb0(%arg0: tensor<3xi32>):
%0 = "stablehlo.map"(%arg0, %arg0) <{dimensions = array<i64: 0>}> ({
^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
%1 = "stablehlo.multiply"(%arg1, %arg2) : (tensor<i32>, tensor<i32>) -> tensor<i32>
"stablehlo.return"(%1) : (tensor<i32>) -> ()
}) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
"func.return"(%0) : (tensor<3xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=5 6
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xf32>) -> tensor<3xf32>, sym_name = "main"}> ({
^bb0(%arg6: tensor<2xf32>):
%15 = "tensor.empty"() : () -> tensor<3xf32>
%16 = "iree_linalg_ext.map_load"(%arg6, %15) ({
^bb0(%arg7: index):
%17 = "affine.apply"(%arg7) <{map = affine_map<(d0) -> (d0 - 1)>}> : (index) -> index
%18 = "arith.constant"() <{value = -1.000000e+00 : f32}> : () -> f32
"iree_linalg_ext.yield"(%17, %18) : (index, f32) -> ()
}) : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
"func.return"(%16) : (tensor<3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=5 6 7
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xf32>) -> tensor<3xf32>, sym_name = "main"}> ({
^bb0(%arg4: tensor<3xf32>):
%10 = "arith.constant"() <{value = dense<0.000000e+00> : tensor<3xf32>}> : () -> tensor<3xf32>
%11 = "arith.constant"() <{value = 2 : index}> : () -> index
%12 = "iree_linalg_ext.map_store"(%arg4, %10) ({
^bb0(%arg5: index):
%13 = "arith.muli"(%arg5, %11) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
%14 = "arith.cmpi"(%arg5, %11) <{predicate = 6 : i64}> : (index, index) -> i1
"iree_linalg_ext.yield"(%13, %14) : (index, i1) -> ()
}) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
"func.return"(%12) : (tensor<3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1.25 100 -900 3
// input: 2xf32=0.5 2
// input: i8=-56
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x2xf32>, tensor<2xf32>, i8) -> (tensor<2x2xi8>, tensor<2x2xf32>), sym_name = "main"}> ({
^bb0(%arg1: tensor<2x2xf32>, %arg2: tensor<2xf32>, %arg3: i8):
%7 = "tensor.empty"() : () -> tensor<2x2xi8>
%8 = "iree_linalg_ext.quantize_affine"(%arg1, %arg2, %arg3, %7) <{indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> ()>, affine_map<(d0, d1) -> (d0, d1)>], quant_max = 250 : i64, quant_min = 1 : i64, storage_unsigned, zp_unsigned}> : (tensor<2x2xf32>, tensor<2xf32>, i8, tensor<2x2xi8>) -> tensor<2x2xi8>
%9 = "iree_linalg_ext.dequantize_affine"(%8, %arg2, %arg3, %arg1) <{indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> ()>, affine_map<(d0, d1) -> (d0, d1)>], input_unsigned, zp_unsigned}> : (tensor<2x2xi8>, tensor<2xf32>, i8, tensor<2x2xf32>) -> tensor<2x2xf32>
"func.return"(%8, %9) : (tensor<2x2xi8>, tensor<2x2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2x2xf32=4 -1 2 0 0 -3 1 2
// input: 2x2x3xf32=3 3 2 2 -3 -1 -3 3 4 -2 1 2
// input: 2x3xf32=1 0 -3 4 -3 -3
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x2x2xf32>, tensor<2x2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>, sym_name = "main"}> ({
^bb0(%arg44: tensor<2x2x2xf32>, %arg45: tensor<2x2x3xf32>, %arg46: tensor<2x3xf32>):
%25 = "linalg.batch_reduce_matmul"(%arg44, %arg45, %arg46) <{indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d1, d2)>], operandSegmentSizes = array<i32: 2, 1>}> ({
^bb0(%arg47: f32, %arg48: f32, %arg49: f32):
%26 = "arith.mulf"(%arg47, %arg48) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
%27 = "arith.addf"(%arg49, %26) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
"linalg.yield"(%27) : (f32) -> ()
}) : (tensor<2x2x2xf32>, tensor<2x2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
"func.return"(%25) : (tensor<2x3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=-2 -3
// input: 2xf32=3 4
// input: f32=2
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xf32>, tensor<2xf32>, tensor<f32>) -> tensor<f32>, sym_name = "main"}> ({
^bb0(%arg56: tensor<2xf32>, %arg57: tensor<2xf32>, %arg58: tensor<f32>):
%31 = "linalg.dot"(%arg56, %arg57, %arg58) <{operandSegmentSizes = array<i32: 2, 1>}> ({
^bb0(%arg59: f32, %arg60: f32, %arg61: f32):
%32 = "arith.mulf"(%arg59, %arg60) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
%33 = "arith.addf"(%arg61, %32) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
"linalg.yield"(%33) : (f32) -> ()
}) {linalg.memoized_indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>]} : (tensor<2xf32>, tensor<2xf32>, tensor<f32>) -> tensor<f32>
"func.return"(%31) : (tensor<f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x6x2xi32=-2 0 4 3 -4 -4 3 -1 -2 3 -3 2
// input: 2xi32=0 -2
// input: 1x2x2xi32=0 2 2 1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x6x2xi32>, tensor<2xi32>, tensor<1x2x2xi32>) -> tensor<1x2x2xi32>, sym_name = "main"}> ({
^bb0(%arg0: tensor<1x6x2xi32>, %arg1: tensor<2xi32>, %arg2: tensor<1x2x2xi32>):
%0 = "linalg.pooling_nwc_min_unsigned"(%arg0, %arg1, %arg2) <{dilations = dense<3> : tensor<1xi64>, operandSegmentSizes = array<i32: 2, 1>, strides = dense<2> : tensor<1xi64>}> ({
^bb0(%arg3: i32, %arg4: i32, %arg5: i32):
%1 = "arith.minui"(%arg5, %arg3) : (i32, i32) -> i32
"linalg.yield"(%1) : (i32) -> ()
}) {linalg.memoized_indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3 * 3, d2)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>]} : (tensor<1x6x2xi32>, tensor<2xi32>, tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
"func.return"(%0) : (tensor<1x2x2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=1 2
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xf32>) -> tensor<2xf32>, sym_name = "main"}> ({
^bb0(%arg0: tensor<2xf32>):
%5 = "arith.constant"() <{value = 2.000000e+00 : f32}> : () -> f32
%6 = "tensor.empty"() : () -> tensor<2xf32>
%7 = "linalg.elemwise_binary"(%arg0, %5, %6) <{fun = #linalg.binary_fn<add>, operandSegmentSizes = array<i32: 2, 1>}> ({
^bb0(%arg5: f32, %arg6: f32, %arg7: f32):
%12 = "arith.addf"(%arg5, %arg6) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
"linalg.yield"(%12) : (f32) -> ()
}) : (tensor<2xf32>, f32, tensor<2xf32>) -> tensor<2xf32>
%8 = "linalg.map"(%7, %arg0, %6) ({
^bb0(%arg3: f32, %arg4: f32):
%11 = "arith.mulf"(%arg3, %arg4) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
"linalg.yield"(%11) : (f32) -> ()
}) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
%9 = "linalg.square"(%8, %6) <{operandSegmentSizes = array<i32: 1, 1>}> ({
^bb0(%arg1: f32, %arg2: f32):
%10 = "arith.mulf"(%arg1, %arg1) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
"linalg.yield"(%10) : (f32) -> ()
}) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
"func.return"(%9) : (tensor<2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x2xi8=-1 2
// input: 2x2xi8=1 1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x2xi8>, tensor<2x2xi8>) -> (tensor<1x2xi32>, tensor<1x2xi32>), sym_name = "main"}> ({
^bb0(%arg8: tensor<1x2xi8>, %arg9: tensor<2x2xi8>):
%13 = "arith.constant"() <{value = dense<0> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
%14 = "linalg.matmul_transpose_b"(%arg8, %arg9, %13) <{operandSegmentSizes = array<i32: 2, 1>}> ({
^bb0(%arg13: i8, %arg14: i8, %arg15: i32):
%20 = "arith.extsi"(%arg13) : (i8) -> i32
%21 = "arith.extsi"(%arg14) : (i8) -> i32
%22 = "arith.muli"(%20, %21) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
%23 = "arith.addi"(%arg15, %22) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
"linalg.yield"(%23) : (i32) -> ()
}) {linalg.memoized_indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>]} : (tensor<1x2xi8>, tensor<2x2xi8>, tensor<1x2xi32>) -> tensor<1x2xi32>
%15 = "linalg.matmul"(%arg8, %arg9, %13) <{cast = #linalg.type_fn<cast_unsigned>, operandSegmentSizes = array<i32: 2, 1>}> ({
^bb0(%arg10: i8, %arg11: i8, %arg12: i32):
%16 = "arith.extui"(%arg10) : (i8) -> i32
%17 = "arith.extui"(%arg11) : (i8) -> i32
%18 = "arith.muli"(%16, %17) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
%19 = "arith.addi"(%arg12, %18) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
"linalg.yield"(%19) : (i32) -> ()
}) {linalg.memoized_indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>]} : (tensor<1x2xi8>, tensor<2x2xi8>, tensor<1x2xi32>) -> tensor<1x2xi32>
"func.return"(%14, %15) : (tensor<1x2xi32>, tensor<1x2xi32>) -> ()
}) : () -> ()
}) : () -> ()
