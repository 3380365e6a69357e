// input: 6xf32=1 nan -0 1 0 inf
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[6],f32>) -> (!torch.vtensor<[6],f32>, !torch.vtensor<[6],si64>), sym_name = "main"}> ({
^bb0(%arg18: !torch.vtensor<[6],f32>):
%41 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%42 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%43:2 = "torch.operator"(%arg18, %41, %42, %41) <{name = "torch.aten.sort.stable"}> : (!torch.vtensor<[6],f32>, !torch.bool, !torch.int, !torch.bool) -> (!torch.vtensor<[6],f32>, !torch.vtensor<[6],si64>)
"func.return"(%43#0, %43#1) : (!torch.vtensor<[6],f32>, !torch.vtensor<[6],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xi64=3 1 3 -2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],si64>) -> (!torch.vtensor<[?],si64>, !torch.vtensor<[?,?],si64>, !torch.vtensor<[?],si64>), sym_name = "main"}> ({
^bb0(%arg11: !torch.vtensor<[2,2],si64>):
%20 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%21:3 = "torch.operator"(%arg11, %20, %20, %20) <{name = "torch.aten._unique2"}> : (!torch.vtensor<[2,2],si64>, !torch.bool, !torch.bool, !torch.bool) -> (!torch.vtensor<[?],si64>, !torch.vtensor<[?,?],si64>, !torch.vtensor<[?],si64>)
"func.return"(%21#0, %21#1, %21#2) : (!torch.vtensor<[?],si64>, !torch.vtensor<[?,?],si64>, !torch.vtensor<[?],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xi64=2 1 2 0 5 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],si64>) -> (!torch.vtensor<[?,?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>), sym_name = "main"}> ({
^bb0(%arg10: !torch.vtensor<[2,3],si64>):
%17 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%18 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%19:3 = "torch.operator"(%arg10, %17, %18, %18, %18) <{name = "torch.aten.unique_dim"}> : (!torch.vtensor<[2,3],si64>, !torch.int, !torch.bool, !torch.bool, !torch.bool) -> (!torch.vtensor<[?,?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>)
"func.return"(%19#0, %19#1, %19#2) : (!torch.vtensor<[?,?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xi64=1 1 2 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[4],si64>) -> (!torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>), sym_name = "main"}> ({
^bb0(%arg9: !torch.vtensor<[4],si64>):
%13 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%14 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%15 = "torch.constant.none"() : () -> !torch.none
%16:3 = "torch.operator"(%arg9, %13, %14, %15) <{name = "torch.aten.unique_consecutive"}> : (!torch.vtensor<[4],si64>, !torch.bool, !torch.bool, !torch.none) -> (!torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>)
"func.return"(%16#0, %16#1, %16#2) : (!torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi64=1 3 1
// input: 3xf32=0.5 2 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[?],f32>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[3],si64>, %arg1: !torch.vtensor<[3],f32>):
%0 = "torch.constant.int"() <{value = 6 : i64}> : () -> !torch.int
%1 = "torch.operator"(%arg0, %arg1, %0) <{name = "torch.aten.bincount"}> : (!torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>, !torch.int) -> !torch.vtensor<[?],f32>
"func.return"(%1) : (!torch.vtensor<[?],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4x2xf32=1 2 3 4 5 6 7 8
// input: 4xi64=2 0 2 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[4,2],f32>, !torch.vtensor<[4],si64>) -> !torch.vtensor<[3,2],f32>, sym_name = "main"}> ({
^bb0(%arg2: !torch.vtensor<[4,2],f32>, %arg3: !torch.vtensor<[4],si64>):
%2 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%3 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%4 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%5 = "torch.operator"(%arg2, %arg3, %2, %3, %4) <{name = "torch.aten.embedding_dense_backward"}> : (!torch.vtensor<[4,2],f32>, !torch.vtensor<[4],si64>, !torch.int, !torch.int, !torch.bool) -> !torch.vtensor<[3,2],f32>
"func.return"(%5) : (!torch.vtensor<[3,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 2 3 4 5 6
// input: 2xi64=2 2
// input: 2x2xf32=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2],si64>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,3],f32>, sym_name = "main"}> ({
^bb0(%arg24: !torch.vtensor<[2,3],f32>, %arg25: !torch.vtensor<[2],si64>, %arg26: !torch.vtensor<[2,2],f32>):
%25 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%26 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%27 = "torch.operator"(%arg24, %25, %arg25, %arg26, %26) <{name = "torch.aten.index_add"}> : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[2],si64>, !torch.vtensor<[2,2],f32>, !torch.int) -> !torch.vtensor<[2,3],f32>
"func.return"(%27) : (!torch.vtensor<[2,3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x2xf32=0 0 0 0 0 0
// input: 2xi64=2 0
// input: 2x2xf32=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,2],f32>, !torch.vtensor<[2],si64>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[3,2],f32>, sym_name = "main"}> ({
^bb0(%arg21: !torch.vtensor<[3,2],f32>, %arg22: !torch.vtensor<[2],si64>, %arg23: !torch.vtensor<[2,2],f32>):
%23 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%24 = "torch.operator"(%arg21, %23, %arg22, %arg23) <{name = "torch.aten.index_copy"}> : (!torch.vtensor<[3,2],f32>, !torch.int, !torch.vtensor<[2],si64>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[3,2],f32>
"func.return"(%24) : (!torch.vtensor<[3,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 2 3 4 5 6
// input: 1xi64=-1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[2,3],f32>, sym_name = "main"}> ({
^bb0(%arg19: !torch.vtensor<[2,3],f32>, %arg20: !torch.vtensor<[1],si64>):
%20 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%21 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%22 = "torch.operator"(%arg19, %20, %arg20, %21) <{name = "torch.aten.index_fill.int_Scalar"}> : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[1],si64>, !torch.int) -> !torch.vtensor<[2,3],f32>
"func.return"(%22) : (!torch.vtensor<[2,3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 2 3 4
// input: 2x2xi1=1 0 0 1
// input: f32=0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],i1>, !torch.vtensor<[],f32>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg7: !torch.vtensor<[2,2],f32>, %arg8: !torch.vtensor<[2,2],i1>, %arg9: !torch.vtensor<[],f32>):
%7 = "torch.prim.ListConstruct"(%arg8) : (!torch.vtensor<[2,2],i1>) -> !torch.list<optional<vtensor>>
%8 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%9 = "torch.operator"(%arg7, %7, %arg9, %8) <{name = "torch.aten.index_put"}> : (!torch.vtensor<[2,2],f32>, !torch.list<optional<vtensor>>, !torch.vtensor<[],f32>, !torch.bool) -> !torch.vtensor<[2,2],f32>
"func.return"(%9) : (!torch.vtensor<[2,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 2 3 4
// input: 2xi64=1 1
// input: 2x2xf32=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],si64>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg16: !torch.vtensor<[2,2],f32>, %arg17: !torch.vtensor<[2],si64>, %arg18: !torch.vtensor<[2,2],f32>):
%16 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%17 = "torch.constant.str"() <{value = "prod"}> : () -> !torch.str
%18 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%19 = "torch.operator"(%arg16, %16, %arg17, %arg18, %17, %18) <{name = "torch.aten.index_reduce"}> : (!torch.vtensor<[2,2],f32>, !torch.int, !torch.vtensor<[2],si64>, !torch.vtensor<[2,2],f32>, !torch.str, !torch.bool) -> !torch.vtensor<[2,2],f32>
"func.return"(%19) : (!torch.vtensor<[2,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=0 0 0 0
// input: 2xi1=0 1
// input: 3xf32=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],i1>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg4: !torch.vtensor<[2,2],f32>, %arg5: !torch.vtensor<[2],i1>, %arg6: !torch.vtensor<[3],f32>):
%6 = "torch.operator"(%arg4, %arg5, %arg6) <{name = "torch.aten.masked_scatter"}> : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],i1>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,2],f32>
"func.return"(%6) : (!torch.vtensor<[2,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=1 2 3
// input: 3xi64=0 0 1
// input: 3xf32=4 7 5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>, !torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>, sym_name = "main"}> ({
^bb0(%arg30: !torch.vtensor<[3],f32>, %arg31: !torch.vtensor<[3],si64>, %arg32: !torch.vtensor<[3],f32>):
%32 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%33 = "torch.constant.str"() <{value = "mean"}> : () -> !torch.str
%34 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%35 = "torch.operator"(%arg30, %32, %arg31, %arg32, %33, %34) <{name = "torch.aten.scatter_reduce.two"}> : (!torch.vtensor<[3],f32>, !torch.int, !torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>, !torch.str, !torch.bool) -> !torch.vtensor<[3],f32>
"func.return"(%35) : (!torch.vtensor<[3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 2 3 4
// input: 2xi64=-1 3
// input: 2xf32=10 20
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],si64>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg13: !torch.vtensor<[2,2],f32>, %arg14: !torch.vtensor<[2],si64>, %arg15: !torch.vtensor<[2],f32>):
%14 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%15 = "torch.operator"(%arg13, %arg14, %arg15, %14) <{name = "torch.aten.put"}> : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],si64>, !torch.vtensor<[2],f32>, !torch.bool) -> !torch.vtensor<[2,2],f32>
"func.return"(%15) : (!torch.vtensor<[2,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi64=0 0 0
// input: 2xi64=2 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[3],si64>, sym_name = "main"}> ({
^bb0(%arg39: !torch.vtensor<[3],si64>, %arg40: !torch.vtensor<[2],si64>):
%42 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%43 = "torch.constant.float"() <{value = 2.500000e+00 : f64}> : () -> !torch.float
%44 = "torch.operator"(%arg39, %42, %arg40, %43) <{name = "torch.aten.scatter.value"}> : (!torch.vtensor<[3],si64>, !torch.int, !torch.vtensor<[2],si64>, !torch.float) -> !torch.vtensor<[3],si64>
"func.return"(%44) : (!torch.vtensor<[3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xf32=0 0
// input: 1xi64=2
// input: 1xf32=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg36: !torch.vtensor<[2],f32>, %arg37: !torch.vtensor<[1],si64>, %arg38: !torch.vtensor<[1],f32>):
%40 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%41 = "torch.operator"(%arg36, %40, %arg37, %arg38) <{name = "torch.aten.scatter.src"}> : (!torch.vtensor<[2],f32>, !torch.int, !torch.vtensor<[1],si64>, !torch.vtensor<[1],f32>) -> !torch.vtensor<[2],f32>
"func.return"(%41) : (!torch.vtensor<[2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 7 7 -3 nan -1
// input: 2xf32=-inf -inf
// input: 2xi32=0 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xf32>, tensor<2xf32>, tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>), sym_name = "main"}> ({
^bb0(%arg14: tensor<2x3xf32>, %arg15: tensor<2xf32>, %arg16: tensor<2xi32>):
%6 = "arith.constant"() <{value = 10 : index}> : () -> index
%7:2 = "iree_linalg_ext.arg_compare"(%arg14, %arg15, %arg16, %6) <{dimension = 1 : i64, operandSegmentSizes = array<i32: 1, 0, 1, 1, 1>}> ({
^bb0(%arg17: f32, %arg18: f32):
%8 = "arith.cmpf"(%arg17, %arg18) <{fastmath = #arith.fastmath<none>, predicate = 2 : i64}> : (f32, f32) -> i1
"iree_linalg_ext.yield"(%8) : (i1) -> ()
}) : (tensor<2x3xf32>, tensor<2xf32>, tensor<2xi32>, index) -> (tensor<2xf32>, tensor<2xi32>)
"func.return"(%7#0, %7#1) : (tensor<2xf32>, tensor<2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x2xf32=1 2 3 4 5 6
// input: 2x1xi32=2 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3x2xf32>, tensor<2x1xi32>) -> tensor<2x2xf32>, sym_name = "main"}> ({
^bb0(%arg27: tensor<3x2xf32>, %arg28: tensor<2x1xi32>):
%14 = "tensor.empty"() : () -> tensor<2x2xf32>
%15 = "iree_linalg_ext.gather"(%arg27, %arg28, %14) <{dimension_map = array<i64: 0>}> : (tensor<3x2xf32>, tensor<2x1xi32>, tensor<2x2xf32>) -> tensor<2x2xf32>
"func.return"(%15) : (tensor<2x2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi32=7 8
// input: 2x2xi32=2 0 0 1
// input: 2x3xi32=0 0 0 0 0 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xi32>, tensor<2x2xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>, sym_name = "main"}> ({
^bb0(%arg29: tensor<2xi32>, %arg30: tensor<2x2xi32>, %arg31: tensor<2x3xi32>):
%16 = "iree_linalg_ext.scatter"(%arg29, %arg30, %arg31) <{dimension_map = array<i64: 1, 0>, unique_indices = true}> ({
^bb0(%arg32: i32, %arg33: i32):
"iree_linalg_ext.yield"(%arg32) : (i32) -> ()
}) : (tensor<2xi32>, tensor<2x2xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
"func.return"(%16) : (tensor<2x3xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 5x2xf32=3 0 1 9 3 -2 2 4 0 4
"builtin.module"() ({
"func.func"() <{function_type = (tensor<5x2xf32>) -> tensor<5x2xf32>, sym_name = "main"}> ({
^bb0(%arg24: tensor<5x2xf32>):
%11 = "tensor.empty"() : () -> tensor<5x2xf32>
%12 = "iree_linalg_ext.sort"(%arg24, %11) <{dimension = 0 : i64, is_stable = false, operandSegmentSizes = array<i32: 1, 1>}> ({
^bb0(%arg25: f32, %arg26: f32):
%13 = "arith.cmpf"(%arg25, %arg26) <{fastmath = #arith.fastmath<none>, predicate = 5 : i64}> : (f32, f32) -> i1
"iree_linalg_ext.yield"(%13) : (i1) -> ()
}) : (tensor<5x2xf32>, tensor<5x2xf32>) -> tensor<5x2xf32>
"func.return"(%12) : (tensor<5x2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xf32=5 8 1 8
// input: 3xf32=6 -inf -inf
// input: 3xi32=70 0 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xf32>, tensor<3xf32>, tensor<3xi32>) -> (tensor<3xf32>, tensor<3xi32>), sym_name = "main"}> ({
^bb0(%arg19: tensor<4xf32>, %arg20: tensor<3xf32>, %arg21: tensor<3xi32>):
%9:2 = "iree_linalg_ext.topk"(%arg19, %arg20, %arg21) <{dimension = 0 : i64}> ({
^bb0(%arg22: f32, %arg23: f32):
%10 = "arith.cmpf"(%arg22, %arg23) <{fastmath = #arith.fastmath<none>, predicate = 2 : i64}> : (f32, f32) -> i1
"iree_linalg_ext.yield"(%10) : (i1) -> ()
}) : (tensor<4xf32>, tensor<3xf32>, tensor<3xi32>) -> (tensor<3xf32>, tensor<3xi32>)
"func.return"(%9#0, %9#1) : (tensor<3xf32>, tensor<3xi32>) -> ()
}) : () -> ()
}) : () -> ()
