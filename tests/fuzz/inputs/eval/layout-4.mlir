// input: 2xf32=1 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>) -> !torch.vtensor<[5],f32>, sym_name = "main"}> ({
^bb0(%arg18: !torch.vtensor<[2],f32>):
%10 = "torch.operator"(%arg18) <{name = "onnx.Pad"}> {torch.onnx.pads = [1 : si64, 2 : si64], torch.onnx.value = 5.000000e-01 : f32} : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[5],f32>
"func.return"(%10) : (!torch.vtensor<[5],f32>) -> ()
}) {torch.onnx_meta.opset_version = 2 : si64} : () -> ()
}) : () -> ()
// -----
// input: i64=3
// input: i64=1
// input: i64=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[],si64>, !torch.vtensor<[],si64>, !torch.vtensor<[],si64>) -> !torch.vtensor<[0],si64>, sym_name = "main"}> ({
^bb0(%arg4: !torch.vtensor<[],si64>, %arg5: !torch.vtensor<[],si64>, %arg6: !torch.vtensor<[],si64>):
%4 = "torch.operator"(%arg4, %arg5, %arg6) <{name = "onnx.Range"}> : (!torch.vtensor<[],si64>, !torch.vtensor<[],si64>, !torch.vtensor<[],si64>) -> !torch.vtensor<[0],si64>
"func.return"(%4) : (!torch.vtensor<[0],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3xi64=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],si64>) -> !torch.vtensor<[2,3,1],si64>, sym_name = "main"}> ({
^bb0(%arg50: !torch.vtensor<[2,3],si64>):
%27 = "torch.operator"(%arg50) <{name = "onnx.Reshape"}> {torch.onnx.shape = [0 : si64, -1 : si64, 1 : si64]} : (!torch.vtensor<[2,3],si64>) -> !torch.vtensor<[2,3,1],si64>
"func.return"(%27) : (!torch.vtensor<[2,3,1],si64>) -> ()
}) {torch.onnx_meta.opset_version = 1 : si64} : () -> ()
}) : () -> ()
// -----
// input: 0x3xi64
// input: 2xi64=3 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[0,3],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[3,0],si64>, sym_name = "main"}> ({
^bb0(%arg48: !torch.vtensor<[0,3],si64>, %arg49: !torch.vtensor<[2],si64>):
%26 = "torch.operator"(%arg48, %arg49) <{name = "onnx.Reshape"}> {torch.onnx.allowzero = 1 : si64} : (!torch.vtensor<[0,3],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[3,0],si64>
"func.return"(%26) : (!torch.vtensor<[3,0],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x2x1xi64=1 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2,1],si64>) -> !torch.vtensor<[0],si64>, sym_name = "main"}> ({
^bb0(%arg1: !torch.vtensor<[1,2,1],si64>):
%2 = "torch.operator"(%arg1) <{name = "onnx.Shape"}> {torch.onnx.end = 1 : si64, torch.onnx.start = 2 : si64} : (!torch.vtensor<[1,2,1],si64>) -> !torch.vtensor<[0],si64>
"func.return"(%2) : (!torch.vtensor<[0],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3xi64=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],si64>) -> !torch.vtensor<[2,2],si64>, sym_name = "main"}> ({
^bb0(%arg29: !torch.vtensor<[2,3],si64>):
%13 = "torch.operator"(%arg29) <{name = "onnx.Slice"}> {torch.onnx.axes = [1 : si64], torch.onnx.ends = [99 : si64], torch.onnx.starts = [1 : si64]} : (!torch.vtensor<[2,3],si64>) -> !torch.vtensor<[2,2],si64>
"func.return"(%13) : (!torch.vtensor<[2,2],si64>) -> ()
}) {torch.onnx_meta.opset_version = 1 : si64} : () -> ()
}) : () -> ()
// -----
// input: 3xi64=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si64>) -> (!torch.vtensor<[1],si64>, !torch.vtensor<[2],si64>), sym_name = "main"}> ({
^bb0(%arg32: !torch.vtensor<[3],si64>):
%15:2 = "torch.operator"(%arg32) <{name = "onnx.Split"}> {torch.onnx.split = [1 : si64, 2 : si64]} : (!torch.vtensor<[3],si64>) -> (!torch.vtensor<[1],si64>, !torch.vtensor<[2],si64>)
"func.return"(%15#0, %15#1) : (!torch.vtensor<[1],si64>, !torch.vtensor<[2],si64>) -> ()
}) {torch.onnx_meta.opset_version = 11 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x3x1xi64=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,3,1],si64>) -> !torch.vtensor<[3],si64>, sym_name = "main"}> ({
^bb0(%arg45: !torch.vtensor<[1,3,1],si64>):
%23 = "torch.operator"(%arg45) <{name = "onnx.Squeeze"}> : (!torch.vtensor<[1,3,1],si64>) -> !torch.vtensor<[3],si64>
"func.return"(%23) : (!torch.vtensor<[3],si64>) -> ()
}) {torch.onnx_meta.opset_version = 13 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x2xi64=1 2 3 4
// input: i64=2
// input: i64=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],si64>, !torch.vtensor<[],si64>, !torch.vtensor<[],si64>) -> !torch.vtensor<[2,4],si64>, sym_name = "main"}> ({
^bb0(%arg35: !torch.vtensor<[2,2],si64>, %arg36: !torch.vtensor<[],si64>, %arg37: !torch.vtensor<[],si64>):
%17 = "torch.operator"(%arg35, %arg36, %arg37) <{name = "onnx.Tile"}> : (!torch.vtensor<[2,2],si64>, !torch.vtensor<[],si64>, !torch.vtensor<[],si64>) -> !torch.vtensor<[2,4],si64>
"func.return"(%17) : (!torch.vtensor<[2,4],si64>) -> ()
}) {torch.onnx_meta.opset_version = 1 : si64} : () -> ()
}) : () -> ()
// -----
// input: 3x1x4xi64=1 2 3 4 5 6 7 8 9 10 11 12
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,1,4],si64>) -> !torch.vtensor<[4,1,3],si64>, sym_name = "main"}> ({
^bb0(%arg42: !torch.vtensor<[3,1,4],si64>):
%21 = "torch.operator"(%arg42) <{name = "onnx.Transpose"}> : (!torch.vtensor<[3,1,4],si64>) -> !torch.vtensor<[4,1,3],si64>
"func.return"(%21) : (!torch.vtensor<[4,1,3],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3xi64=1 2 3 4 5 6
// input: i64=-7
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],si64>, !torch.vtensor<[],si64>) -> !torch.vtensor<[2,3],si64>, sym_name = "main"}> ({
^bb0(%arg2: !torch.vtensor<[2,3],si64>, %arg3: !torch.vtensor<[],si64>):
%3 = "torch.operator"(%arg2, %arg3) <{name = "onnx.Trilu"}> {torch.onnx.upper = 0 : si64} : (!torch.vtensor<[2,3],si64>, !torch.vtensor<[],si64>) -> !torch.vtensor<[2,3],si64>
"func.return"(%3) : (!torch.vtensor<[2,3],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2xi64=1 2
// input: 2xi64=-1 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[1,2,1],si64>, sym_name = "main"}> ({
^bb0(%arg43: !torch.vtensor<[2],si64>, %arg44: !torch.vtensor<[2],si64>):
%22 = "torch.operator"(%arg43, %arg44) <{name = "onnx.Unsqueeze"}> : (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[1,2,1],si64>
"func.return"(%22) : (!torch.vtensor<[1,2,1],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3xi32=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xi32>) -> tensor<3x1x2xi32>, sym_name = "main"}> ({
^bb0(%arg5: tensor<2x3xi32>):
%24 = "stablehlo.broadcast_in_dim"(%arg5) <{broadcast_dimensions = array<i64: 2, 0>}> : (tensor<2x3xi32>) -> tensor<3x1x2xi32>
"func.return"(%24) : (tensor<3x1x2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x1xi32=5 6
// input: 3xi32=0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<?x?xi32>, tensor<?xi32>) -> (tensor<?x?xi32>, tensor<?x?xf32>, tensor<i32>), sym_name = "main"}> ({
^bb0(%arg0: tensor<?x?xi32>, %arg1: tensor<?xi32>):
%3 = "shape.shape_of"(%arg0) : (tensor<?x?xi32>) -> tensor<2xindex>
%4 = "shape.shape_of"(%arg1) : (tensor<?xi32>) -> tensor<1xindex>
%5 = "shape.cstr_broadcastable"(%3, %4) : (tensor<2xindex>, tensor<1xindex>) -> !shape.witness
%6 = "shape.assuming"(%5) ({
%10 = "shape.broadcast"(%3, %4) : (tensor<2xindex>, tensor<1xindex>) -> tensor<2xindex>
"shape.assuming_yield"(%10) : (tensor<2xindex>) -> ()
}) : (!shape.witness) -> tensor<2xindex>
%7 = "stablehlo.dynamic_broadcast_in_dim"(%arg0, %6) <{broadcast_dimensions = array<i64: 0, 1>}> : (tensor<?x?xi32>, tensor<2xindex>) -> tensor<?x?xi32>
%8 = "stablehlo.dynamic_iota"(%6) <{iota_dimension = 1 : i64}> : (tensor<2xindex>) -> tensor<?x?xf32>
%9 = "stablehlo.get_dimension_size"(%7) <{dimension = 1 : i64}> : (tensor<?x?xi32>) -> tensor<i32>
"func.return"(%7, %8, %9) : (tensor<?x?xi32>, tensor<?x?xf32>, tensor<i32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi32=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi32>) -> tensor<4x3xi32>, sym_name = "main"}> ({
^bb0(%arg4: tensor<3xi32>):
%22 = "stablehlo.reverse"(%arg4) <{dimensions = array<i64: 0>}> : (tensor<3xi32>) -> tensor<3xi32>
%23 = "stablehlo.broadcast"(%22) <{broadcast_sizes = array<i64: 4>}> : (tensor<3xi32>) -> tensor<4x3xi32>
"func.return"(%23) : (tensor<4x3xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi32=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi32>) -> (tensor<?xi32>, tensor<?xi32>), sym_name = "main"}> ({
^bb0(%arg2: tensor<3xi32>):
%11 = "stablehlo.constant"() <{value = dense<9> : tensor<i32>}> : () -> tensor<i32>
%12 = "stablehlo.constant"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
%13 = "stablehlo.constant"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
%14 = "stablehlo.constant"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
%15 = "stablehlo.constant"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
%16 = "stablehlo.dynamic_pad"(%arg2, %11, %12, %13, %13) : (tensor<3xi32>, tensor<i32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
%17 = "stablehlo.real_dynamic_slice"(%16, %13, %15, %14) : (tensor<?xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
"func.return"(%16, %17) : (tensor<?xi32>, tensor<?xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xi32=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xi32>) -> (tensor<2xi32>, tensor<4xi32>), sym_name = "main"}> ({
^bb0(%arg3: tensor<4xi32>):
%18 = "stablehlo.constant"() <{value = dense<18446744073709551615> : tensor<ui64>}> : () -> tensor<ui64>
%19 = "stablehlo.constant"() <{value = dense<-1> : tensor<i64>}> : () -> tensor<i64>
%20 = "stablehlo.dynamic_slice"(%arg3, %18) <{slice_sizes = array<i64: 2>}> : (tensor<4xi32>, tensor<ui64>) -> tensor<2xi32>
%21 = "stablehlo.dynamic_update_slice"(%arg3, %20, %19) : (tensor<4xi32>, tensor<2xi32>, tensor<i64>) -> tensor<4xi32>
"func.return"(%20, %21) : (tensor<2xi32>, tensor<4xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi32=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi32>) -> tensor<2x3xi32>, sym_name = "main"}> ({
^bb0(%arg3: tensor<3xi32>):
%12 = "tensor.empty"() : () -> tensor<3x2xi32>
%13 = "tensor.empty"() : () -> tensor<2x3xi32>
%14 = "linalg.broadcast"(%arg3, %12) <{dimensions = array<i64: 1>}> ({
^bb0(%arg6: i32, %arg7: i32):
"linalg.yield"(%arg6) : (i32) -> ()
}) : (tensor<3xi32>, tensor<3x2xi32>) -> tensor<3x2xi32>
%15 = "linalg.transpose"(%14, %13) <{permutation = array<i64: 1, 0>}> ({
^bb0(%arg4: i32, %arg5: i32):
"linalg.yield"(%arg4) : (i32) -> ()
}) : (tensor<3x2xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
"func.return"(%15) : (tensor<2x3xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi32=1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1xi32>) -> tensor<2xi32>, sym_name = "main"}> ({
^bb0(%arg15: tensor<1xi32>):
%35 = "tensor.empty"() : () -> tensor<2xi32>
%36 = "tensor.insert_slice"(%arg15, %35) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 1>, static_strides = array<i64: 1>}> : (tensor<1xi32>, tensor<2xi32>) -> tensor<2xi32>
"func.return"(%36) : (tensor<2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xi32=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xi32>) -> tensor<2x3xi32>, sym_name = "main"}> ({
^bb0(%arg2: tensor<2x3xi32>):
%6 = "arith.constant"() <{value = 0 : index}> : () -> index
%7 = "arith.constant"() <{value = 1 : index}> : () -> index
%8 = "arith.constant"() <{value = 3 : index}> : () -> index
%9 = "flow.tensor.slice"(%arg2, %7, %6, %7, %8) <{operandSegmentSizes = array<i32: 1, 0, 2, 2, 0>}> : (tensor<2x3xi32>, index, index, index, index) -> tensor<1x3xi32>
%10 = "flow.tensor.update"(%arg2, %6, %6, %9) <{operandSegmentSizes = array<i32: 1, 0, 2, 1, 0>}> : (tensor<2x3xi32>, index, index, tensor<1x3xi32>) -> tensor<2x3xi32>
%11 = "flow.tensor.clone"(%10) : (tensor<2x3xi32>) -> tensor<2x3xi32>
"func.return"(%11) : (tensor<2x3xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi16=1 2 3
// input: 2
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi16>, index) -> (tensor<?x1xi16>, tensor<6xi8>), sym_name = "main"}> ({
^bb0(%arg0: tensor<3xi16>, %arg1: index):
%0 = "arith.constant"() <{value = 0 : index}> : () -> index
%1 = "flow.tensor.load"(%arg0, %arg1) <{operandSegmentSizes = array<i32: 1, 0, 1>}> : (tensor<3xi16>, index) -> i16
%2 = "flow.tensor.splat"(%1, %arg1) : (i16, index) -> tensor<?xi16>
%3 = "flow.tensor.reshape"(%2, %arg1, %arg1) <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (tensor<?xi16>, index, index) -> tensor<?x1xi16>
%4 = "flow.tensor.store"(%1, %arg0, %0) <{operandSegmentSizes = array<i32: 1, 1, 0, 1>}> : (i16, tensor<3xi16>, index) -> tensor<3xi16>
%5 = "flow.tensor.bitcast"(%4) <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<3xi16>) -> tensor<6xi8>
"func.return"(%3, %5) : (tensor<?x1xi16>, tensor<6xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x2xi32=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3x2xi32>) -> tensor<3x1x2xi32>, sym_name = "main"}> ({
^bb0(%arg8: tensor<3x2xi32>):
%16 = "tensor.empty"() : () -> tensor<3x1x2xi32>
%17 = "linalg.pack"(%arg8, %16) <{inner_dims_pos = array<i64: 1>, operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_inner_tiles = array<i64: 2>}> : (tensor<3x2xi32>, tensor<3x1x2xi32>) -> tensor<3x1x2xi32>
"func.return"(%17) : (tensor<3x1x2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4x3xi32=1 2 3 4 5 6 7 8 9 10 11 12
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4x3xi32>) -> (tensor<2x2x2x2xi32>, tensor<4x3xi32>), sym_name = "main"}> ({
^bb0(%arg9: tensor<4x3xi32>):
%18 = "arith.constant"() <{value = 0 : i32}> : () -> i32
%19 = "tensor.empty"() : () -> tensor<2x2x2x2xi32>
%20 = "tensor.empty"() : () -> tensor<4x3xi32>
%21 = "linalg.pack"(%arg9, %19, %18) <{inner_dims_pos = array<i64: 1, 0>, operandSegmentSizes = array<i32: 1, 1, 1, 0>, outer_dims_perm = array<i64: 1, 0>, static_inner_tiles = array<i64: 2, 2>}> : (tensor<4x3xi32>, tensor<2x2x2x2xi32>, i32) -> tensor<2x2x2x2xi32>
%22 = "linalg.unpack"(%21, %20) <{inner_dims_pos = array<i64: 1, 0>, outer_dims_perm = array<i64: 1, 0>, static_inner_tiles = array<i64: 2, 2>}> {operandSegmentSizes = array<i32: 1, 1, 0, 0>} : (tensor<2x2x2x2xi32>, tensor<4x3xi32>) -> tensor<4x3xi32>
"func.return"(%21, %22) : (tensor<2x2x2x2xi32>, tensor<4x3xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi32=8 9
// input: 2
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xi32>, index) -> (tensor<?xi32>, tensor<3xi32>), sym_name = "main"}> ({
^bb0(%arg10: tensor<2xi32>, %arg11: index):
%23 = "arith.constant"() <{value = 7 : i32}> : () -> i32
%24 = "tensor.pad"(%arg10, %arg11) <{operandSegmentSizes = array<i32: 1, 1, 0>, static_high = array<i64: 1>, static_low = array<i64: -9223372036854775808>}> ({
^bb0(%arg13: index):
%26 = "arith.index_cast"(%arg13) : (index) -> i32
"tensor.yield"(%26) : (i32) -> ()
}) : (tensor<2xi32>, index) -> tensor<?xi32>
%25 = "tensor.pad"(%arg10) <{nofold, operandSegmentSizes = array<i32: 1, 0, 0>, static_high = array<i64: 1>, static_low = array<i64: 0>}> ({
^bb0(%arg12: index):
"tensor.yield"(%23) : (i32) -> ()
}) : (tensor<2xi32>) -> tensor<3xi32>
"func.return"(%24, %25) : (tensor<?xi32>, tensor<3xi32>) -> ()
}) : () -> ()
}) : () -> ()
