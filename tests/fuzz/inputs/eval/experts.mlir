// input: 2x3xf32=1 4 9 2 -3 0.5
// input: 1x3xi64=1 2 3
// input: 2x3xf32=7 0 1 1 1 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>, !torch.vtensor<[1,3],si64>, !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[3,3],f32>, sym_name = "diff_twice_between_ends_of_other_types"}> ({
^bb0(%arg0: !torch.vtensor<[2,3],f32>, %arg1: !torch.vtensor<[1,3],si64>, %arg2: !torch.vtensor<[2,3],f32>):
%0 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%1 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%2 = "torch.operator"(%arg0, %0, %1, %arg1, %arg2) <{name = "torch.aten.diff"}> : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.int, !torch.vtensor<[1,3],si64>, !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[3,3],f32>
"func.return"(%2) : (!torch.vtensor<[3,3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 4 9 2 -3 0.5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],f32>) -> (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,0],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,0],f32>), sym_name = "split_at_indices_that_overlap"}> ({
^bb0(%arg0: !torch.vtensor<[2,3],f32>):
%0 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%1 = "torch.constant.int"() <{value = -2 : i64}> : () -> !torch.int
%2 = "torch.constant.int"() <{value = 7 : i64}> : () -> !torch.int
%3 = "torch.prim.ListConstruct"(%0, %1, %2) : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
%4 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%5 = "torch.operator"(%arg0, %3, %4) <{name = "torch.aten.tensor_split.indices"}> : (!torch.vtensor<[2,3],f32>, !torch.list<int>, !torch.int) -> !torch.list<vtensor>
%6:4 = "torch.prim.ListUnpack"(%5) : (!torch.list<vtensor>) -> (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,0],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,0],f32>)
"func.return"(%6#0, %6#1, %6#2, %6#3) : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,0],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,0],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 9xf32=0 3 1 1 3 3 2 0 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[9],f32>) -> !torch.vtensor<[4],f32>, sym_name = "tokens_for_each_expert"}> ({
^bb0(%arg0: !torch.vtensor<[9],f32>):
%0 = "torch.constant.int"() <{value = 4 : i64}> : () -> !torch.int
%1 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%2 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%3 = "torch.operator"(%arg0, %0, %1, %2) <{name = "torch.aten.histc"}> : (!torch.vtensor<[9],f32>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[4],f32>
"func.return"(%3) : (!torch.vtensor<[4],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x4xf32=1 0 -3 -1 -2 -1 3 0 1 2 -1 -3
// input: 3x4x4xf32=-2 2 -1 1 1 -1 1 -1 3 -1 1 -1 1 1 -2 0 -2 1 -2 -3 1 2 0 1 0 -1 -2 1 1 -3 -3 2 3 1 2 1 1 2 3 1 0 2 0 2 -2 1 -1 -1
// input: 3xi32=1 1 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,4],f32>, !torch.vtensor<[3,4,4],f32>, !torch.vtensor<[3],si32>) -> !torch.vtensor<[3,4],f32>, sym_name = "rows_with_an_empty_group"}> ({
^bb0(%arg0: !torch.vtensor<[3,4],f32>, %arg1: !torch.vtensor<[3,4,4],f32>, %arg2: !torch.vtensor<[3],si32>):
%0 = "torch.constant.none"() : () -> !torch.none
%1 = "torch.operator"(%arg0, %arg1, %arg2, %0, %0) <{name = "torch.aten._grouped_mm"}> : (!torch.vtensor<[3,4],f32>, !torch.vtensor<[3,4,4],f32>, !torch.vtensor<[3],si32>, !torch.none, !torch.none) -> !torch.vtensor<[3,4],f32>
"func.return"(%1) : (!torch.vtensor<[3,4],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x8xf32=0 2 -3 1 -1 3 -2 2
// input: 8x4xf32=-1 0 1 -1 3 -2 -1 1 0 1 -1 0 1 1 -2 3 -3 2 -2 2 -3 -2 -3 1 3 -1 -3 -1 1 3 -1 1
// input: 2xi32=4 8
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,8],f32>, !torch.vtensor<[8,4],f32>, !torch.vtensor<[2],si32>) -> !torch.vtensor<[2,1,4],f32>, sym_name = "terms"}> ({
^bb0(%arg0: !torch.vtensor<[1,8],f32>, %arg1: !torch.vtensor<[8,4],f32>, %arg2: !torch.vtensor<[2],si32>):
%0 = "torch.constant.none"() : () -> !torch.none
%1 = "torch.operator"(%arg0, %arg1, %arg2, %0, %0) <{name = "torch.aten._grouped_mm"}> : (!torch.vtensor<[1,8],f32>, !torch.vtensor<[8,4],f32>, !torch.vtensor<[2],si32>, !torch.none, !torch.none) -> !torch.vtensor<[2,1,4],f32>
"func.return"(%1) : (!torch.vtensor<[2,1,4],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=0.25 -0.5 0.75
// input: 2xi64=2 0
// input: 2xf32=7 8
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>, !torch.vtensor<[2],si64>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[3],f32>, sym_name = "index_copy_in_place"}> ({
^bb0(%arg0: !torch.vtensor<[3],f32>, %arg1: !torch.vtensor<[2],si64>, %arg2: !torch.vtensor<[2],f32>):
%0 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%1 = "torch.operator"(%arg0, %0, %arg1, %arg2) <{name = "torch.aten.index_copy_"}> : (!torch.vtensor<[3],f32>, !torch.int, !torch.vtensor<[2],si64>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[3],f32>
"func.return"(%1) : (!torch.vtensor<[3],f32>) -> ()
}) : () -> ()
}) : () -> ()
