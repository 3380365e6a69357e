// input: 4xi64=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[4],si64>) -> !torch.vtensor<[4],si64>, sym_name = "main"}> ({
^bb0(%arg6: !torch.vtensor<[4],si64>):
%10 = "torch.constant.int"() <{value = 4611686018427387904 : i64}> : () -> !torch.int
%11 = "torch.prim.ListConstruct"(%10) : (!torch.int) -> !torch.list<int>
%12 = "torch.aten.repeat"(%arg6, %11) : (!torch.vtensor<[4],si64>, !torch.list<int>) -> !torch.vtensor<[4],si64>
"func.return"(%12) : (!torch.vtensor<[4],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x4xi64=1 2 3 4 5 6 7 8 9 10 11 12
// input: 12xi64=1 2 3 4 5 6 7 8 9 10 11 12
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,4],si64>, !torch.vtensor<[12],si64>) -> !torch.vtensor<[12],si64>, sym_name = "main"}> ({
^bb0(%arg21: !torch.vtensor<[3,4],si64>, %arg22: !torch.vtensor<[12],si64>):
%52 = "torch.aten.reshape_as"(%arg21, %arg22) : (!torch.vtensor<[3,4],si64>, !torch.vtensor<[12],si64>) -> !torch.vtensor<[12],si64>
"func.return"(%52) : (!torch.vtensor<[12],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xi64=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],si64>) -> !torch.vtensor<[2,3],si64>, sym_name = "main"}> ({
^bb0(%arg17: !torch.vtensor<[2,3],si64>):
%40 = "torch.constant.int"() <{value = -8 : i64}> : () -> !torch.int
%41 = "torch.prim.ListConstruct"(%40) : (!torch.int) -> !torch.list<int>
%42 = "torch.prim.ListConstruct"() : () -> !torch.list<int>
%43 = "torch.aten.roll"(%arg17, %41, %42) : (!torch.vtensor<[2,3],si64>, !torch.list<int>, !torch.list<int>) -> !torch.vtensor<[2,3],si64>
"func.return"(%43) : (!torch.vtensor<[2,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xi64=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],si64>) -> !torch.vtensor<[3,2],si64>, sym_name = "main"}> ({
^bb0(%arg15: !torch.vtensor<[2,3],si64>):
%31 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%32 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%33 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%34 = "torch.prim.ListConstruct"(%32, %33) : (!torch.int, !torch.int) -> !torch.list<int>
%35 = "torch.aten.rot90"(%arg15, %31, %34) : (!torch.vtensor<[2,3],si64>, !torch.int, !torch.list<int>) -> !torch.vtensor<[3,2],si64>
"func.return"(%35) : (!torch.vtensor<[3,2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x4xi64=1 2 3 4 5 6 7 8 9 10 11 12
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,4],si64>) -> !torch.vtensor<[3,2,2],si64>, sym_name = "main"}> ({
^bb0(%arg26: !torch.vtensor<[3,4],si64>):
%59 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%60 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%61 = "torch.prims.split_dim"(%arg26, %59, %60) : (!torch.vtensor<[3,4],si64>, !torch.int, !torch.int) -> !torch.vtensor<[3,2,2],si64>
"func.return"(%61) : (!torch.vtensor<[3,2,2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x3x1xi64=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,3,1],si64>) -> !torch.vtensor<[3],si64>, sym_name = "main"}> ({
^bb0(%arg23: !torch.vtensor<[1,3,1],si64>):
%53 = "torch.aten.squeeze"(%arg23) : (!torch.vtensor<[1,3,1],si64>) -> !torch.vtensor<[3],si64>
"func.return"(%53) : (!torch.vtensor<[3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x3xi64=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,3],si64>) -> !torch.vtensor<[1,3],si64>, sym_name = "main"}> ({
^bb0(%arg24: !torch.vtensor<[1,3],si64>):
%54 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%55 = "torch.aten.squeeze.dim"(%arg24, %54) : (!torch.vtensor<[1,3],si64>, !torch.int) -> !torch.vtensor<[1,3],si64>
"func.return"(%55) : (!torch.vtensor<[1,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x1xi64=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,1],si64>) -> !torch.vtensor<[3,2],si64>, sym_name = "main"}> ({
^bb0(%arg7: !torch.vtensor<[3,1],si64>):
%13 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%14 = "torch.prim.ListConstruct"(%13) : (!torch.int) -> !torch.list<int>
%15 = "torch.aten.tile"(%arg7, %14) : (!torch.vtensor<[3,1],si64>, !torch.list<int>) -> !torch.vtensor<[3,2],si64>
"func.return"(%15) : (!torch.vtensor<[3,2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 0x6xi64
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[0,6],si64>) -> !torch.vtensor<[0,2,3],si64>, sym_name = "main"}> ({
^bb0(%arg28: !torch.vtensor<[0,6],si64>):
%66 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%67 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%68 = "torch.prim.ListConstruct"(%67, %66) : (!torch.int, !torch.int) -> !torch.list<int>
%69 = "torch.aten.unflatten.int"(%arg28, %66, %68) : (!torch.vtensor<[0,6],si64>, !torch.int, !torch.list<int>) -> !torch.vtensor<[0,2,3],si64>
"func.return"(%69) : (!torch.vtensor<[0,2,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xi64=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],si64>) -> !torch.vtensor<[3,2],si64>, sym_name = "main"}> ({
^bb0(%arg31: !torch.vtensor<[2,3],si64>):
%77 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%78 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%79 = "torch.prim.ListConstruct"(%77, %78) : (!torch.int, !torch.int) -> !torch.list<int>
%80 = "torch.aten.view"(%arg31, %79) : (!torch.vtensor<[2,3],si64>, !torch.list<int>) -> !torch.vtensor<[3,2],si64>
"func.return"(%80) : (!torch.vtensor<[3,2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[2,2],f32>):
%0 = "torch.constant.none"() : () -> !torch.none
%1 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%2 = "torch.prim.ListConstruct"(%1) : (!torch.int) -> !torch.list<int>
%3 = "torch.aten.t"(%arg0) : (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>
%4 = "torch.aten.neg"(%3) : (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>
%5 = "torch.aten.as_strided"(%4, %2, %2, %0) : (!torch.vtensor<[2,2],f32>, !torch.list<int>, !torch.list<int>, !torch.none) -> !torch.vtensor<[2],f32>
"func.return"(%5) : (!torch.vtensor<[2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi64=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si64>) -> !torch.vtensor<[6],si64>, sym_name = "main"}> ({
^bb0(%arg3: !torch.vtensor<[3],si64>):
%14 = "torch.constant.none"() : () -> !torch.none
%15 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%16 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%17 = "torch.constant.int"() <{value = -2 : i64}> : () -> !torch.int
%18 = "torch.prim.tolist"(%arg3) : (!torch.vtensor<[3],si64>) -> !torch.list<int>
%19 = "torch.aten.mul.left_t"(%18, %16) : (!torch.list<int>, !torch.int) -> !torch.list<int>
%20 = "torch.aten.slice.t"(%19, %14, %14, %17) : (!torch.list<int>, !torch.none, !torch.none, !torch.int) -> !torch.list<int>
%21 = "torch.aten.add.t"(%20, %18) : (!torch.list<int>, !torch.list<int>) -> !torch.list<int>
%22 = "torch.aten.tensor"(%21, %14, %14, %15) : (!torch.list<int>, !torch.none, !torch.none, !torch.bool) -> !torch.vtensor<[6],si64>
"func.return"(%22) : (!torch.vtensor<[6],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xi64=1 2 3 4 5 6
// input: i64=-1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],si64>, !torch.vtensor<[],si64>) -> (!torch.vtensor<[2,3],si64>, !torch.vtensor<[2,3],si64>, !torch.vtensor<[],si64>), sym_name = "main"}> ({
^bb0(%arg1: !torch.vtensor<[2,3],si64>, %arg2: !torch.vtensor<[],si64>):
%6 = "torch.vtensor.literal"() <{value = dense<0> : tensor<si64>}> : () -> !torch.vtensor<[],si64>
%7 = "torch.operator"(%arg1) <{name = "onnx.SplitToSequence"}> {torch.onnx.axis = 1 : si64, torch.onnx.keepdims = 0 : si64} : (!torch.vtensor<[2,3],si64>) -> !torch.list<vtensor<[2],si64>>
%8 = "torch.operator"(%7) <{name = "onnx.ConcatFromSequence"}> {torch.onnx.axis = -1 : si64, torch.onnx.new_axis = 1 : si64} : (!torch.list<vtensor<[2],si64>>) -> !torch.vtensor<[2,3],si64>
%9 = "torch.operator"(%7, %6) <{name = "onnx.SequenceAt"}> : (!torch.list<vtensor<[2],si64>>, !torch.vtensor<[],si64>) -> !torch.vtensor<[2],si64>
%10 = "torch.operator"(%7, %9, %arg2) <{name = "onnx.SequenceInsert"}> : (!torch.list<vtensor<[2],si64>>, !torch.vtensor<[2],si64>, !torch.vtensor<[],si64>) -> !torch.list<vtensor<[2],si64>>
%11 = "torch.operator"(%10) <{name = "onnx.SequenceErase"}> : (!torch.list<vtensor<[2],si64>>) -> !torch.list<vtensor<[2],si64>>
%12 = "torch.operator"(%11) <{name = "onnx.ConcatFromSequence"}> {torch.onnx.axis = 1 : si64, torch.onnx.new_axis = 1 : si64} : (!torch.list<vtensor<[2],si64>>) -> !torch.vtensor<[2,3],si64>
%13 = "torch.operator"(%10) <{name = "onnx.SequenceLength"}> : (!torch.list<vtensor<[2],si64>>) -> !torch.vtensor<[],si64>
"func.return"(%8, %12, %13) : (!torch.vtensor<[2,3],si64>, !torch.vtensor<[2,3],si64>, !torch.vtensor<[],si64>) -> ()
}) {torch.onnx_meta.opset_version = 17 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3x1xf32=0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[?,?,1],f32>) -> !torch.vtensor<[4],si64>, sym_name = "main"}> ({
^bb0(%arg4: !torch.vtensor<[?,?,1],f32>):
%23 = "torch.constant.none"() : () -> !torch.none
%24 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%25 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%26 = "torch.aten.size"(%arg4) : (!torch.vtensor<[?,?,1],f32>) -> !torch.list<int>
%27 = "torch.aten.__getitem__.t"(%26, %25) : (!torch.list<int>, !torch.int) -> !torch.int
%28 = "torch.prim.max.self_int"(%26) : (!torch.list<int>) -> !torch.int
%29 = "torch.aten.numel"(%arg4) : (!torch.vtensor<[?,?,1],f32>) -> !torch.int
%30 = "torch.prim.dtype"(%arg4) : (!torch.vtensor<[?,?,1],f32>) -> !torch.int
%31 = "torch.prim.ListConstruct"(%27, %28, %29, %30) : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
%32 = "torch.aten.tensor"(%31, %23, %23, %24) : (!torch.list<int>, !torch.none, !torch.none, !torch.bool) -> !torch.vtensor<[4],si64>
"func.return"(%32) : (!torch.vtensor<[4],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi32=1 2 3
// input: 2
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi32>, index) -> tensor<?x?xi32>, sym_name = "main"}> ({
^bb0(%arg0: tensor<3xi32>, %arg1: index):
%0 = "arith.constant"() <{value = 0 : i32}> : () -> i32
%1 = "tensor.empty"(%arg1, %arg1) : (index, index) -> tensor<?x?xi32>
%2 = "tensor.pack"(%arg0, %1, %0, %arg1) <{inner_dims_pos = array<i64: 0>, operandSegmentSizes = array<i32: 1, 1, 1, 1>, static_inner_tiles = array<i64: -9223372036854775808>}> : (tensor<3xi32>, tensor<?x?xi32>, i32, index) -> tensor<?x?xi32>
"func.return"(%2) : (tensor<?x?xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xi8=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xi8>) -> tensor<2x4xi8>, sym_name = "main"}> ({
^bb0(%arg3: tensor<2x3xi8>):
%7 = "tosa.const"() <{value = dense<[[0, 0], [1, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
%8 = "tosa.slice"(%arg3) <{size = array<i64: 2, -1>, start = array<i64: 0, 1>}> : (tensor<2x3xi8>) -> tensor<2x2xi8>
%9 = "tosa.pad"(%8, %7) <{quantization_info = #tosa.pad_quant<input_zp = -5>}> : (tensor<2x2xi8>, tensor<2x2xi32>) -> tensor<2x4xi8>
"func.return"(%9) : (tensor<2x4xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi32=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi32>) -> tensor<3x2xi32>, sym_name = "main"}> ({
^bb0(%arg2: tensor<3xi32>):
%3 = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
%4 = "tosa.reshape"(%arg2) <{new_shape = array<i64: 1, -1>}> : (tensor<3xi32>) -> tensor<1x3xi32>
%5 = "tosa.tile"(%4) <{multiples = array<i64: 2, 1>}> : (tensor<1x3xi32>) -> tensor<2x3xi32>
%6 = "tosa.transpose"(%5, %3) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<3x2xi32>
"func.return"(%6) : (tensor<3x2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x1xi64=1 2
// input: 2x1xi64=1 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,1],si64>, !torch.vtensor<[2,1],si64>) -> !torch.vtensor<[2,2],si64>, sym_name = "main"}> ({
^bb0(%arg33: !torch.vtensor<[2,1],si64>, %arg34: !torch.vtensor<[2,1],si64>):
%16 = "torch.operator"(%arg33, %arg34) <{name = "onnx.Concat"}> : (!torch.vtensor<[2,1],si64>, !torch.vtensor<[2,1],si64>) -> !torch.vtensor<[2,2],si64>
"func.return"(%16) : (!torch.vtensor<[2,2],si64>) -> ()
}) {torch.onnx_meta.opset_version = 1 : si64} : () -> ()
}) : () -> ()
// -----
// input: 0xi64
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[0],si64>) -> !torch.vtensor<[],f32>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[0],si64>):
%1 = "torch.operator"(%arg0) <{name = "onnx.ConstantOfShape"}> : (!torch.vtensor<[0],si64>) -> !torch.vtensor<[],f32>
"func.return"(%1) : (!torch.vtensor<[],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x6x1x1xi64=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,6,1,1],si64>) -> !torch.vtensor<[1,1,2,2],si64>, sym_name = "main"}> ({
^bb0(%arg38: !torch.vtensor<[1,6,1,1],si64>):
%18 = "torch.operator"(%arg38) <{name = "onnx.DepthToSpace"}> {torch.onnx.blocksize = 2 : si64} : (!torch.vtensor<[1,6,1,1],si64>) -> !torch.vtensor<[1,1,2,2],si64>
"func.return"(%18) : (!torch.vtensor<[1,1,2,2],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 3x1xi64=1 2 3
// input: 1xi64=2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,1],si64>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[3,2],si64>, sym_name = "main"}> ({
^bb0(%arg40: !torch.vtensor<[3,1],si64>, %arg41: !torch.vtensor<[1],si64>):
%20 = "torch.operator"(%arg40, %arg41) <{name = "onnx.Expand"}> : (!torch.vtensor<[3,1],si64>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[3,2],si64>
"func.return"(%20) : (!torch.vtensor<[3,2],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x2xi64=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],si64>) -> !torch.vtensor<[4,1],si64>, sym_name = "main"}> ({
^bb0(%arg47: !torch.vtensor<[2,2],si64>):
%25 = "torch.operator"(%arg47) <{name = "onnx.Flatten"}> {torch.onnx.axis = 2 : si64} : (!torch.vtensor<[2,2],si64>) -> !torch.vtensor<[4,1],si64>
"func.return"(%25) : (!torch.vtensor<[4,1],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> !torch.vtensor<[1],si64>, sym_name = "main"}> ({
%0 = "torch.operator"() <{name = "onnx.OptionalGetElement"}> : () -> !torch.vtensor<[1],si64>
"func.return"(%0) : (!torch.vtensor<[1],si64>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
