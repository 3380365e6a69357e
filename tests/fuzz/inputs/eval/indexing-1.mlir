// input: 3x2xf32=1 2 3 4 5 6
// input: 1x2xi64=2 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,2],f32>, !torch.vtensor<[1,2],si64>) -> !torch.vtensor<[1,2,2],f32>, sym_name = "main"}> ({
^bb0(%arg33: !torch.vtensor<[3,2],f32>, %arg34: !torch.vtensor<[1,2],si64>):
%49 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%50 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%51 = "torch.operator"(%arg33, %arg34, %49, %50, %50) <{name = "torch.aten.embedding"}> : (!torch.vtensor<[3,2],f32>, !torch.vtensor<[1,2],si64>, !torch.int, !torch.bool, !torch.bool) -> !torch.vtensor<[1,2,2],f32>
"func.return"(%51) : (!torch.vtensor<[1,2,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: f32=4
// input: i64=0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[],f32>, !torch.vtensor<[],si64>) -> !torch.vtensor<[],f32>, sym_name = "main"}> ({
^bb0(%arg39: !torch.vtensor<[],f32>, %arg40: !torch.vtensor<[],si64>):
%57 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%58 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%59 = "torch.operator"(%arg39, %57, %arg40, %58) <{name = "torch.aten.gather"}> : (!torch.vtensor<[],f32>, !torch.int, !torch.vtensor<[],si64>, !torch.bool) -> !torch.vtensor<[],f32>
"func.return"(%59) : (!torch.vtensor<[],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2x2xf32=1 2 3 4 5 6 7 8
// input: 2x2xi1=1 0 0 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2,2],f32>, !torch.vtensor<[2,2],i1>) -> !torch.vtensor<[?,?],f32>, sym_name = "main"}> ({
^bb0(%arg21: !torch.vtensor<[2,2,2],f32>, %arg22: !torch.vtensor<[2,2],i1>):
%38 = "torch.prim.ListConstruct"(%arg22) : (!torch.vtensor<[2,2],i1>) -> !torch.list<optional<vtensor>>
%39 = "torch.operator"(%arg21, %38) <{name = "torch.aten.index.Tensor"}> : (!torch.vtensor<[2,2,2],f32>, !torch.list<optional<vtensor>>) -> !torch.vtensor<[?,?],f32>
"func.return"(%39) : (!torch.vtensor<[?,?],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 2 3 4
// input: 2xi1=0 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],i1>) -> !torch.vtensor<[?],f32>, sym_name = "main"}> ({
^bb0(%arg17: !torch.vtensor<[2,2],f32>, %arg18: !torch.vtensor<[2],i1>):
%33 = "torch.operator"(%arg17, %arg18) <{name = "torch.aten.masked_select"}> : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],i1>) -> !torch.vtensor<[?],f32>
"func.return"(%33) : (!torch.vtensor<[?],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=0 nan -0 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[?,?],si64>, sym_name = "main"}> ({
^bb0(%arg16: !torch.vtensor<[2,2],f32>):
%32 = "torch.operator"(%arg16) <{name = "torch.aten.nonzero"}> : (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[?,?],si64>
"func.return"(%32) : (!torch.vtensor<[?,?],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi64=0 5 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si64>) -> !torch.vtensor<[3,1],si64>, sym_name = "main"}> ({
^bb0(%arg15: !torch.vtensor<[3],si64>):
%29 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%30 = "torch.constant.int"() <{value = -7 : i64}> : () -> !torch.int
%31 = "torch.operator"(%arg15, %29, %30) <{name = "torch.aten.nonzero_static"}> : (!torch.vtensor<[3],si64>, !torch.int, !torch.int) -> !torch.vtensor<[3,1],si64>
"func.return"(%31) : (!torch.vtensor<[3,1],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1xi64=3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1],si64>) -> !torch.vtensor<[1,3],si64>, sym_name = "main"}> ({
^bb0(%arg19: !torch.vtensor<[1],si64>):
%34 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%35 = "torch.operator"(%arg19, %34) <{name = "torch.aten.one_hot"}> : (!torch.vtensor<[1],si64>, !torch.int) -> !torch.vtensor<[1,3],si64>
"func.return"(%35) : (!torch.vtensor<[1,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 2 3 4 5 6
// input: 3xi64=2 0 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>, !torch.vtensor<[3],si64>) -> !torch.vtensor<[?,?],f32>, sym_name = "main"}> ({
^bb0(%arg13: !torch.vtensor<[2,3],f32>, %arg14: !torch.vtensor<[3],si64>):
%26 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%27 = "torch.constant.none"() : () -> !torch.none
%28 = "torch.operator"(%arg13, %arg14, %26, %27) <{name = "torch.aten.repeat_interleave.self_Tensor"}> : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[3],si64>, !torch.int, !torch.none) -> !torch.vtensor<[?,?],f32>
"func.return"(%28) : (!torch.vtensor<[?,?],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi64=1 0 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si64>) -> !torch.vtensor<[?],si64>, sym_name = "main"}> ({
^bb0(%arg12: !torch.vtensor<[3],si64>):
%24 = "torch.constant.none"() : () -> !torch.none
%25 = "torch.operator"(%arg12, %24) <{name = "torch.aten.repeat_interleave.Tensor"}> : (!torch.vtensor<[3],si64>, !torch.none) -> !torch.vtensor<[?],si64>
"func.return"(%25) : (!torch.vtensor<[?],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 2 3 4 5 6
// input: i64=2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>, !torch.vtensor<[],si64>) -> !torch.vtensor<[2,1],f32>, sym_name = "main"}> ({
^bb0(%arg35: !torch.vtensor<[2,3],f32>, %arg36: !torch.vtensor<[],si64>):
%52 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%53 = "torch.operator"(%arg35, %52, %arg36) <{name = "torch.aten.index_select"}> : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[],si64>) -> !torch.vtensor<[2,1],f32>
"func.return"(%53) : (!torch.vtensor<[2,1],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 2 3 4 5 6
// input: 1x2xi64=2 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>, !torch.vtensor<[1,2],si64>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg29: !torch.vtensor<[2,3],f32>, %arg30: !torch.vtensor<[1,2],si64>):
%46 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%47 = "torch.operator"(%arg29, %arg30, %46) <{name = "torch.aten.take_along_dim"}> : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[1,2],si64>, !torch.int) -> !torch.vtensor<[2,2],f32>
"func.return"(%47) : (!torch.vtensor<[2,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 2 3 4 5 6
// input: 1x2xi64=-1 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>, !torch.vtensor<[1,2],si64>) -> !torch.vtensor<[1,2],f32>, sym_name = "main"}> ({
^bb0(%arg31: !torch.vtensor<[2,3],f32>, %arg32: !torch.vtensor<[1,2],si64>):
%48 = "torch.operator"(%arg31, %arg32) <{name = "torch.aten.take"}> : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[1,2],si64>) -> !torch.vtensor<[1,2],f32>
"func.return"(%48) : (!torch.vtensor<[1,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 7 7 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[1,1],si64>, sym_name = "main"}> ({
^bb0(%arg22: !torch.vtensor<[2,2],f32>):
%51 = "torch.constant.none"() : () -> !torch.none
%52 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%53 = "torch.operator"(%arg22, %51, %52) <{name = "torch.aten.argmax"}> : (!torch.vtensor<[2,2],f32>, !torch.none, !torch.bool) -> !torch.vtensor<[1,1],si64>
"func.return"(%53) : (!torch.vtensor<[1,1],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 nan 0 2 1 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,1],si64>, sym_name = "main"}> ({
^bb0(%arg23: !torch.vtensor<[2,3],f32>):
%54 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%55 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%56 = "torch.operator"(%arg23, %54, %55) <{name = "torch.aten.argmin"}> : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.bool) -> !torch.vtensor<[2,1],si64>
"func.return"(%56) : (!torch.vtensor<[2,1],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 6xf32=0 1 2.5 5 6 nan
// input: 4xi64=1 2 2 5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[6],f32>, !torch.vtensor<[4],si64>) -> !torch.vtensor<[6],si64>, sym_name = "main"}> ({
^bb0(%arg7: !torch.vtensor<[6],f32>, %arg8: !torch.vtensor<[4],si64>):
%11 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%12 = "torch.operator"(%arg7, %arg8, %11, %11) <{name = "torch.aten.bucketize.Tensor"}> : (!torch.vtensor<[6],f32>, !torch.vtensor<[4],si64>, !torch.bool, !torch.bool) -> !torch.vtensor<[6],si64>
"func.return"(%12) : (!torch.vtensor<[6],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 6xf32=1 3 3 2 nan 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[6],f32>) -> (!torch.vtensor<[6],f32>, !torch.vtensor<[6],si64>), sym_name = "main"}> ({
^bb0(%arg20: !torch.vtensor<[6],f32>):
%46 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%47:2 = "torch.operator"(%arg20, %46) <{name = "torch.aten.cummax"}> : (!torch.vtensor<[6],f32>, !torch.int) -> (!torch.vtensor<[6],f32>, !torch.vtensor<[6],si64>)
"func.return"(%47#0, %47#1) : (!torch.vtensor<[6],f32>, !torch.vtensor<[6],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x2xi64=3 1 2 1 5 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,2],si64>) -> (!torch.vtensor<[3,2],si64>, !torch.vtensor<[3,2],si64>), sym_name = "main"}> ({
^bb0(%arg19: !torch.vtensor<[3,2],si64>):
%44 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%45:2 = "torch.operator"(%arg19, %44) <{name = "torch.aten.cummin"}> : (!torch.vtensor<[3,2],si64>, !torch.int) -> (!torch.vtensor<[3,2],si64>, !torch.vtensor<[3,2],si64>)
"func.return"(%45#0, %45#1) : (!torch.vtensor<[3,2],si64>, !torch.vtensor<[3,2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xi64=1 2 3 4
// input: 3xf32=4 1.5 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],si64>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,2],i1>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[2,2],si64>, %arg1: !torch.vtensor<[3],f32>):
%0 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%1 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%2 = "torch.operator"(%arg0, %arg1, %0, %1) <{name = "torch.aten.isin.Tensor_Tensor"}> : (!torch.vtensor<[2,2],si64>, !torch.vtensor<[3],f32>, !torch.bool, !torch.bool) -> !torch.vtensor<[2,2],i1>
"func.return"(%2) : (!torch.vtensor<[2,2],i1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xi64=7 1 4 2 9 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],si64>) -> (!torch.vtensor<[2,1],si64>, !torch.vtensor<[2,1],si64>), sym_name = "main"}> ({
^bb0(%arg14: !torch.vtensor<[2,3],si64>):
%26 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%27 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%28 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%29:2 = "torch.operator"(%arg14, %26, %27, %28) <{name = "torch.aten.kthvalue"}> : (!torch.vtensor<[2,3],si64>, !torch.int, !torch.int, !torch.bool) -> (!torch.vtensor<[2,1],si64>, !torch.vtensor<[2,1],si64>)
"func.return"(%29#0, %29#1) : (!torch.vtensor<[2,1],si64>, !torch.vtensor<[2,1],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x2xf32=3 1 nan 5 2 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,2],f32>) -> (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],si64>), sym_name = "main"}> ({
^bb0(%arg15: !torch.vtensor<[3,2],f32>):
%30 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%31 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%32 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%33 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%34:2 = "torch.operator"(%arg15, %30, %31, %32, %33) <{name = "torch.aten.topk"}> : (!torch.vtensor<[3,2],f32>, !torch.int, !torch.int, !torch.bool, !torch.bool) -> (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],si64>)
"func.return"(%34#0, %34#1) : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x4xf32=4 1 3 2 1 nan 2 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,4],f32>) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],si64>), sym_name = "main"}> ({
^bb0(%arg13: !torch.vtensor<[2,4],f32>):
%23 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%24 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%25:2 = "torch.operator"(%arg13, %23, %24) <{name = "torch.aten.median.dim"}> : (!torch.vtensor<[2,4],f32>, !torch.int, !torch.bool) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],si64>)
"func.return"(%25#0, %25#1) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xi64=3 9 3 -2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],si64>) -> (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>), sym_name = "main"}> ({
^bb0(%arg21: !torch.vtensor<[2,2],si64>):
%48 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%49 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%50:2 = "torch.operator"(%arg21, %48, %49) <{name = "torch.aten.max.dim"}> : (!torch.vtensor<[2,2],si64>, !torch.int, !torch.bool) -> (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>)
"func.return"(%50#0, %50#1) : (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 5xf32=4 nan 1 nan 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[5],f32>) -> !torch.vtensor<[],f32>, sym_name = "main"}> ({
^bb0(%arg12: !torch.vtensor<[5],f32>):
%22 = "torch.operator"(%arg12) <{name = "torch.aten.nanmedian"}> : (!torch.vtensor<[5],f32>) -> !torch.vtensor<[],f32>
"func.return"(%22) : (!torch.vtensor<[],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=5 1 3
// input: 2xf32=2 5
// input: 3xi64=1 2 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[3],si64>) -> !torch.vtensor<[2],si64>, sym_name = "main"}> ({
^bb0(%arg2: !torch.vtensor<[3],f32>, %arg3: !torch.vtensor<[2],f32>, %arg4: !torch.vtensor<[3],si64>):
%3 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%4 = "torch.constant.none"() : () -> !torch.none
%5 = "torch.operator"(%arg2, %arg3, %3, %3, %4, %arg4) <{name = "torch.aten.searchsorted.Tensor"}> : (!torch.vtensor<[3],f32>, !torch.vtensor<[2],f32>, !torch.bool, !torch.bool, !torch.none, !torch.vtensor<[3],si64>) -> !torch.vtensor<[2],si64>
"func.return"(%5) : (!torch.vtensor<[2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: f32=3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[],f32>) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],si64>), sym_name = "main"}> ({
^bb0(%arg17: !torch.vtensor<[],f32>):
%38 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%39 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%40:2 = "torch.operator"(%arg17, %38, %39) <{name = "torch.aten.sort"}> : (!torch.vtensor<[],f32>, !torch.int, !torch.bool) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],si64>)
"func.return"(%40#0, %40#1) : (!torch.vtensor<[],f32>, !torch.vtensor<[],si64>) -> ()
}) : () -> ()
}) : () -> ()
