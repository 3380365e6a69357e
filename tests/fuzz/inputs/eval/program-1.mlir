"builtin.module"() ({
"func.func"() <{function_type = () -> i64, sym_name = "main"}> ({
%26 = "arith.constant"() <{value = 0 : index}> : () -> index
%27 = "affine.for"(%26) <{lowerBoundMap = affine_map<() -> (1)>, operandSegmentSizes = array<i32: 0, 0, 1>, step = 2 : index, upperBoundMap = affine_map<() -> (7)>}> ({
^bb0(%arg12: index, %arg13: index):
%29 = "affine.if"(%arg12) <{condition = affine_set<(d0) : (d0 - 2 >= 0)>}> ({
"affine.yield"(%arg12) : (index) -> ()
}, {
"affine.yield"(%26) : (index) -> ()
}) : (index) -> index
%30 = "arith.addi"(%arg13, %29) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
"affine.yield"(%30) : (index) -> ()
}) : (index) -> index
%28 = "arith.index_cast"(%27) : (index) -> i64
"func.return"(%28) : (i64) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: i32=4
"builtin.module"() ({
"func.func"() <{function_type = (i32) -> i32, sym_name = "main"}> ({
^bb0(%arg11: i32):
%18 = "arith.constant"() <{value = 1 : i32}> : () -> i32
"cf.br"(%arg11, %18)[^bb1] : (i32, i32) -> ()
^bb1(%19: i32, %20: i32):  // 2 preds: ^bb0, ^bb2
"cf.switch"(%19, %19, %18, %20)[^bb2, ^bb3, ^bb3] <{case_operand_segments = array<i32: 1, 1>, case_values = dense<[0, 1]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 1, 2>}> : (i32, i32, i32, i32) -> ()
^bb2(%21: i32):  // pred: ^bb1
%22 = "arith.muli"(%20, %21) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
%23 = "arith.subi"(%21, %18) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
%24 = "arith.cmpi"(%22, %18) <{predicate = 4 : i64}> : (i32, i32) -> i1
"cf.cond_br"(%24, %23, %22, %arg11)[^bb1, ^bb3] <{operandSegmentSizes = array<i32: 1, 2, 1>}> : (i1, i32, i32, i32) -> ()
^bb3(%25: i32):  // 3 preds: ^bb1, ^bb1, ^bb2
"func.return"(%25) : (i32) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: i32=-1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<i32>) -> tensor<i32>, sym_name = "main"}> ({
^bb0(%arg10: tensor<i32>):
%16 = "stablehlo.case"(%arg10) ({
"stablehlo.return"(%arg10) : (tensor<i32>) -> ()
}, {
%17 = "stablehlo.constant"() <{value = dense<9> : tensor<i32>}> : () -> tensor<i32>
"stablehlo.return"(%17) : (tensor<i32>) -> ()
}) : (tensor<i32>) -> tensor<i32>
"func.return"(%16) : (tensor<i32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: i32=5
"builtin.module"() ({
"func.func"() <{function_type = (i32) -> i32, sym_name = "main"}> ({
^bb0(%arg14: i32):
%31 = "arith.index_cast"(%arg14) : (i32) -> index
%32 = "scf.index_switch"(%31) <{cases = array<i64: 2, 5>}> ({
"scf.yield"(%arg14) : (i32) -> ()
}, {
%34 = "arith.constant"() <{value = 20 : i32}> : () -> i32
"scf.yield"(%34) : (i32) -> ()
}, {
%33 = "arith.constant"() <{value = 50 : i32}> : () -> i32
"scf.yield"(%33) : (i32) -> ()
}) : (index) -> i32
"func.return"(%32) : (i32) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi32=1 2
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xi32>) -> (tensor<2xi32>, i32), sym_name = "main"}> ({
^bb0(%arg22: tensor<2xi32>):
%47 = "arith.constant"() <{value = 0 : i32}> : () -> i32
%48 = "arith.constant"() <{value = 1 : i32}> : () -> i32
%49 = "arith.constant"() <{value = 3 : i32}> : () -> i32
%50 = "arith.constant"() <{value = 8 : i32}> : () -> i32
%51:2 = "scf.for"(%48, %50, %49, %arg22, %47) ({
^bb0(%arg23: i32, %arg24: tensor<2xi32>, %arg25: i32):
%52 = "arith.addi"(%arg24, %arg24) <{overflowFlags = #arith.overflow<none>}> : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
%53 = "arith.addi"(%arg25, %arg23) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
"scf.yield"(%52, %53) : (tensor<2xi32>, i32) -> ()
}) : (i32, i32, i32, tensor<2xi32>, i32) -> (tensor<2xi32>, i32)
"func.return"(%51#0, %51#1) : (tensor<2xi32>, i32) -> ()
}) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> tensor<4xi32>, sym_name = "main"}> ({
%35 = "tensor.empty"() : () -> tensor<4xi32>
%36 = "scf.forall"(%35) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 2>, staticUpperBound = array<i64: 4>}> ({
^bb0(%arg15: index, %arg16: tensor<4xi32>):
%37 = "arith.index_cast"(%arg15) : (index) -> i32
%38 = "tensor.extract_slice"(%arg16, %arg15) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<4xi32>, index) -> tensor<2xi32>
%39 = "linalg.fill"(%37, %38) <{operandSegmentSizes = array<i32: 1, 1>}> ({
^bb0(%arg17: i32, %arg18: i32):
"linalg.yield"(%arg17) : (i32) -> ()
}) : (i32, tensor<2xi32>) -> tensor<2xi32>
"scf.forall.in_parallel"() ({
"tensor.parallel_insert_slice"(%39, %arg16, %arg15) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<2xi32>, tensor<4xi32>, index) -> ()
}) : () -> ()
}) : (tensor<4xi32>) -> tensor<4xi32>
"func.return"(%36) : (tensor<4xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: i32=3
"builtin.module"() ({
"func.func"() <{function_type = (i32) -> i32, sym_name = "main"}> ({
^bb0(%arg19: i32):
%40 = "arith.constant"() <{value = 100 : i32}> : () -> i32
%41 = "scf.while"(%arg19) ({
^bb0(%arg21: i32):
%44 = "arith.muli"(%arg21, %arg21) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
%45 = "arith.addi"(%44, %44) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
%46 = "arith.cmpi"(%45, %40) <{predicate = 2 : i64}> : (i32, i32) -> i1
"scf.condition"(%46, %45) : (i1, i32) -> ()
}, {
^bb0(%arg20: i32):
%42 = "arith.constant"() <{value = 1 : i32}> : () -> i32
%43 = "arith.shrsi"(%arg20, %42) : (i32, i32) -> i32
"scf.yield"(%43) : (i32) -> ()
}) : (i32) -> i32
"func.return"(%41) : (i32) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: i32=3
"builtin.module"() ({
"func.func"() <{function_type = (tensor<i32>) -> tensor<i32>, sym_name = "main"}> ({
^bb0(%arg7: tensor<i32>):
%10 = "stablehlo.constant"() <{value = dense<20> : tensor<i32>}> : () -> tensor<i32>
%11 = "stablehlo.while"(%arg7) ({
^bb0(%arg9: tensor<i32>):
%15 = "stablehlo.compare"(%arg9, %10) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
"stablehlo.return"(%15) : (tensor<i1>) -> ()
}, {
^bb0(%arg8: tensor<i32>):
%14 = "stablehlo.composite"(%arg8) <{decomposition = @twice, name = "my.twice"}> : (tensor<i32>) -> tensor<i32>
"stablehlo.return"(%14) : (tensor<i32>) -> ()
}) : (tensor<i32>) -> tensor<i32>
%12 = "stablehlo.tuple"(%arg7, %11) : (tensor<i32>, tensor<i32>) -> tuple<tensor<i32>, tensor<i32>>
%13 = "stablehlo.get_tuple_element"(%12) <{index = 1 : i32}> : (tuple<tensor<i32>, tensor<i32>>) -> tensor<i32>
"func.return"(%13) : (tensor<i32>) -> ()
}) : () -> ()
"func.func"() <{function_type = (tensor<i32>) -> tensor<i32>, sym_name = "twice", sym_visibility = "private"}> ({
^bb0(%arg6: tensor<i32>):
%9 = "stablehlo.add"(%arg6, %arg6) : (tensor<i32>, tensor<i32>) -> tensor<i32>
"func.return"(%9) : (tensor<i32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=1 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg2: !torch.vtensor<[2],f32>):
%4 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
"torch.runtime.assert"(%4) <{message = "never true"}> : (!torch.bool) -> ()
"func.return"(%arg2) : (!torch.vtensor<[2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=1 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg3: !torch.vtensor<[2],f32>):
%5 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%6 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%7 = "torch.prim.Loop"(%5, %6, %arg3) ({
^bb0(%arg4: !torch.int, %arg5: !torch.vtensor<[2],f32>):
%8 = "torch.aten.mul.Tensor"(%arg5, %arg5) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
"torch.prim.Loop.condition"(%6, %8) : (!torch.bool, !torch.vtensor<[2],f32>) -> ()
}) : (!torch.int, !torch.bool, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
"func.return"(%7) : (!torch.vtensor<[2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[?],f32>) -> !torch.vtensor<[?],f32>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[?],f32>):
%0 = "torch.constant.none"() : () -> !torch.none
%1 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%2 = "torch.prim.ListConstruct"(%1) : (!torch.int) -> !torch.list<int>
"torch.aten.sym_constrain_range"(%1, %1, %0) : (!torch.int, !torch.int, !torch.none) -> ()
"torch.aten._assert_tensor_metadata"(%arg0, %2, %0, %0, %0, %0) : (!torch.vtensor<[?],f32>, !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none) -> ()
"func.return"(%arg0) : (!torch.vtensor<[?],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=1 2
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xf32>) -> tensor<2xf32>, sym_name = "main"}> ({
^bb0(%arg1: tensor<2xf32>):
%3 = "stablehlo.custom_call"(%arg1) <{call_target_name = "my_kernel"}> : (tensor<2xf32>) -> tensor<2xf32>
"func.return"(%3) : (tensor<2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> (), sym_name = "main"}> ({
"func.call"() <{callee = @endless}> : () -> ()
"func.return"() : () -> ()
}) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> i32, sym_name = "main"}> ({
%0 = "ub.poison"() <{value = #ub.poison}> : () -> i32
"func.return"(%0) : (i32) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf64=1 2
"builtin.module"() ({
"func.func"() <{function_type = (!hal.buffer_view) -> tensor<2xf32>, sym_name = "main"}> ({
^bb0(%arg0: !hal.buffer_view):
%0 = "hal.tensor.import"(%arg0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, target_encoding = tensor<2xf64>}> : (!hal.buffer_view) -> tensor<2xf32>
"func.return"(%0) : (tensor<2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"util.global"() <{initial_value = dense<[1, 2]> : tensor<2xi32>, is_mutable, sym_name = "total", sym_visibility = "private", type = tensor<2xi32>}> : () -> ()
"util.global"() <{sym_name = "doubled", sym_visibility = "private", type = tensor<2xi32>}> : () -> ()
"ml_program.global"() <{is_mutable, sym_name = "count", sym_visibility = "private", type = tensor<i32>, value = dense<5> : tensor<i32>}> : () -> ()
"util.initializer"() <{function_type = () -> ()}> ({
%13 = "util.global.load"() <{global = @total}> : () -> tensor<2xi32>
%14 = "arith.addi"(%13, %13) <{overflowFlags = #arith.overflow<none>}> : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
"util.global.store"(%14) <{global = @doubled}> : (tensor<2xi32>) -> ()
"util.return"() : () -> ()
}) : () -> ()
"func.func"() <{function_type = () -> tensor<i32>, sym_name = "main"}> ({
%6 = "ml_program.global_load"() <{global = @count}> : () -> tensor<i32>
%7 = "arith.muli"(%6, %6) <{overflowFlags = #arith.overflow<none>}> : (tensor<i32>, tensor<i32>) -> tensor<i32>
"ml_program.global_store"(%7) <{global = @count}> : (tensor<i32>) -> ()
%8 = "ml_program.global_load"() <{global = @count}> : () -> tensor<i32>
"func.return"(%8) : (tensor<i32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=1 2
// input: 2xf32=3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.tensor<[2],f32>, !torch.vtensor<[2],f32>) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>), sym_name = "main"}> ({
^bb0(%arg4: !torch.tensor<[2],f32>, %arg5: !torch.vtensor<[2],f32>):
%4 = "torch.copy.to_vtensor"(%arg4) : (!torch.tensor<[2],f32>) -> !torch.vtensor<[2],f32>
"torch.overwrite.tensor.contents"(%arg5, %arg4) : (!torch.vtensor<[2],f32>, !torch.tensor<[2],f32>) -> ()
%5 = "torch.copy.to_vtensor"(%arg4) : (!torch.tensor<[2],f32>) -> !torch.vtensor<[2],f32>
"func.return"(%4, %5) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> tensor<2xi32>, sym_name = "main"}> ({
%1 = "flow.dispatch.workgroups"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, tied_operands = [-1 : index]}> ({
^bb0(%arg1: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xi32>>):
"flow.return"() : () -> ()
}, {
}) : () -> tensor<2xi32>
"func.return"(%1) : (tensor<2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xi32=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>), sym_name = "main"}> ({
^bb0(%arg2: tensor<4xi32>):
%2 = "flow.dispatch.workgroups"(%arg2) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>, tied_operands = [0 : index]}> ({
^bb0(%arg3: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xi32>>):
%3 = "iree_tensor_ext.dispatch.tensor.load"(%arg3) <{operandSegmentSizes = array<i32: 1, 0, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (!iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xi32>>) -> tensor<2xi32>
"iree_tensor_ext.dispatch.tensor.store"(%3, %arg3) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0, 0>, static_offsets = array<i64: 2>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<2xi32>, !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xi32>>) -> ()
"flow.return"() : () -> ()
}, {
}) : (tensor<4xi32>) -> tensor<4xi32>
"func.return"(%2, %arg2) : (tensor<4xi32>, tensor<4xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: i64=2
// input: i1=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[],si64>, !torch.vtensor<[],i1>) -> !torch.vtensor<[?],si64>, sym_name = "main"}> ({
^bb0(%arg7: !torch.vtensor<[],si64>, %arg8: !torch.vtensor<[],i1>):
%6 = "torch.constant.none"() : () -> !torch.none
%7 = "torch.operator"(%6, %arg8) <{name = "onnx.Loop"}> ({
^bb0(%arg9: !torch.vtensor<[],si64>, %arg10: !torch.vtensor<[],i1>):
%8 = "torch.operator"(%arg9, %arg7) <{name = "onnx.Less"}> : (!torch.vtensor<[],si64>, !torch.vtensor<[],si64>) -> !torch.vtensor<[],i1>
"torch.operator_terminator"(%8, %arg9) : (!torch.vtensor<[],i1>, !torch.vtensor<[],si64>) -> ()
}) : (!torch.none, !torch.vtensor<[],i1>) -> !torch.vtensor<[?],si64>
"func.return"(%7) : (!torch.vtensor<[?],si64>) -> ()
}) {torch.onnx_meta.opset_version = 17 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2xf32=1 2
// input: 2xf32=10 20
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[4],f32>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[2],f32>, %arg1: !torch.vtensor<[2],f32>):
%0 = "torch.operator"(%arg0, %arg1) <{name = "onnx.SequenceConstruct"}> : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.list<vtensor<[2],f32>>
%1 = "torch.operator"(%0, %arg1) <{name = "onnx.SequenceMap"}> ({
^bb0(%arg2: !torch.vtensor<[2],f32>, %arg3: !torch.vtensor<[2],f32>):
%3 = "torch.operator"(%arg2, %arg3) <{name = "onnx.Add"}> : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
"torch.operator_terminator"(%3) : (!torch.vtensor<[2],f32>) -> ()
}) : (!torch.list<vtensor<[2],f32>>, !torch.vtensor<[2],f32>) -> !torch.list<vtensor<[2],f32>>
%2 = "torch.operator"(%1) <{name = "onnx.ConcatFromSequence"}> {torch.onnx.axis = 0 : si64} : (!torch.list<vtensor<[2],f32>>) -> !torch.vtensor<[4],f32>
"func.return"(%2) : (!torch.vtensor<[4],f32>) -> ()
}) {torch.onnx_meta.opset_version = 17 : si64} : () -> ()
}) : () -> ()
