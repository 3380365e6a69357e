// input: 1x2x2xf32=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2,2],f32>) -> !torch.vtensor<[1,4,3],f32>, sym_name = "main"}> ({
^bb0(%arg1: !torch.vtensor<[1,2,2],f32>):
%6 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%7 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%8 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%9 = "torch.prim.ListConstruct"(%6, %7, %7, %8) : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
%10 = "torch.aten.replication_pad2d"(%arg1, %9) : (!torch.vtensor<[1,2,2],f32>, !torch.list<int>) -> !torch.vtensor<[1,4,3],f32>
"func.return"(%10) : (!torch.vtensor<[1,4,3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi64=1 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],si64>) -> !torch.vtensor<[3],si64>, sym_name = "main"}> ({
^bb0(%arg4: !torch.vtensor<[2],si64>):
%22 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%23 = "torch.prim.ListConstruct"(%22) : (!torch.int) -> !torch.list<int>
%24 = "torch.constant.none"() : () -> !torch.none
%25 = "torch.aten.resize"(%arg4, %23, %24) : (!torch.vtensor<[2],si64>, !torch.list<int>, !torch.none) -> !torch.vtensor<[3],si64>
"func.return"(%25) : (!torch.vtensor<[3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 5xi64=1 2 3 4 5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[5],si64>) -> (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>, !torch.vtensor<[1],si64>), sym_name = "main"}> ({
^bb0(%arg30: !torch.vtensor<[5],si64>):
%98 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%99 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%100 = "torch.aten.tensor_split.sections"(%arg30, %98, %99) : (!torch.vtensor<[5],si64>, !torch.int, !torch.int) -> !torch.list<vtensor>
%101:3 = "torch.prim.ListUnpack"(%100) : (!torch.list<vtensor>) -> (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>, !torch.vtensor<[1],si64>)
"func.return"(%101#0, %101#1, %101#2) : (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>, !torch.vtensor<[1],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xi64=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],si64>) -> !torch.vtensor<[2],si64>, sym_name = "main"}> ({
^bb0(%arg25: !torch.vtensor<[2,2],si64>):
%80 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%81 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%82 = "torch.aten.select.int"(%arg25, %80, %81) : (!torch.vtensor<[2,2],si64>, !torch.int, !torch.int) -> !torch.vtensor<[2],si64>
"func.return"(%82) : (!torch.vtensor<[2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x2xi64=1 2 3 4 5 6
// input: 3xi64=-1 -2 -3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,2],si64>, !torch.vtensor<[3],si64>) -> !torch.vtensor<[3,2],si64>, sym_name = "main"}> ({
^bb0(%arg20: !torch.vtensor<[3,2],si64>, %arg21: !torch.vtensor<[3],si64>):
%69 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%70 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%71 = "torch.aten.select_scatter"(%arg20, %arg21, %69, %70) : (!torch.vtensor<[3,2],si64>, !torch.vtensor<[3],si64>, !torch.int, !torch.int) -> !torch.vtensor<[3,2],si64>
"func.return"(%71) : (!torch.vtensor<[3,2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 5xi64=1 2 3 4 5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[5],si64>) -> !torch.vtensor<[5],si64>, sym_name = "main"}> ({
^bb0(%arg26: !torch.vtensor<[5],si64>):
%83 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%84 = "torch.constant.none"() : () -> !torch.none
%85 = "torch.aten.slice.Tensor"(%arg26, %83, %84, %84, %83) : (!torch.vtensor<[5],si64>, !torch.int, !torch.none, !torch.none, !torch.int) -> !torch.vtensor<[5],si64>
"func.return"(%85) : (!torch.vtensor<[5],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x4xi64=1 2 3 4 5 6 7 8 9 10 11 12
// input: 3x2xi64=-1 -2 -3 -4 -5 -6
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,4],si64>, !torch.vtensor<[3,2],si64>) -> !torch.vtensor<[3,4],si64>, sym_name = "main"}> ({
^bb0(%arg22: !torch.vtensor<[3,4],si64>, %arg23: !torch.vtensor<[3,2],si64>):
%72 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%73 = "torch.constant.none"() : () -> !torch.none
%74 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%75 = "torch.aten.slice_scatter"(%arg22, %arg23, %72, %72, %73, %74) : (!torch.vtensor<[3,4],si64>, !torch.vtensor<[3,2],si64>, !torch.int, !torch.int, !torch.none, !torch.int) -> !torch.vtensor<[3,4],si64>
"func.return"(%75) : (!torch.vtensor<[3,4],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x3xi64=1 2 3 4 5 6 7 8 9
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,3],si64>) -> (!torch.vtensor<[3,1],si64>, !torch.vtensor<[3,0],si64>, !torch.vtensor<[3,2],si64>), sym_name = "main"}> ({
^bb0(%arg31: !torch.vtensor<[3,3],si64>):
%102 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%103 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%104 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%105 = "torch.prim.ListConstruct"(%102, %103, %104) : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
%106 = "torch.aten.split_with_sizes"(%arg31, %105, %102) : (!torch.vtensor<[3,3],si64>, !torch.list<int>, !torch.int) -> !torch.list<vtensor>
%107:3 = "torch.prim.ListUnpack"(%106) : (!torch.list<vtensor>) -> (!torch.vtensor<[3,1],si64>, !torch.vtensor<[3,0],si64>, !torch.vtensor<[3,2],si64>)
"func.return"(%107#0, %107#1, %107#2) : (!torch.vtensor<[3,1],si64>, !torch.vtensor<[3,0],si64>, !torch.vtensor<[3,2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi64=1 2 3
// input: 3xi64=6 7 8
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>) -> !torch.vtensor<[3,2],si64>, sym_name = "main"}> ({
^bb0(%arg38: !torch.vtensor<[3],si64>, %arg39: !torch.vtensor<[3],si64>):
%120 = "torch.prim.ListConstruct"(%arg38, %arg39) : (!torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>) -> !torch.list<vtensor>
%121 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%122 = "torch.aten.stack"(%120, %121) : (!torch.list<vtensor>, !torch.int) -> !torch.vtensor<[3,2],si64>
"func.return"(%122) : (!torch.vtensor<[3,2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x2xi64=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,2],si64>) -> (!torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>), sym_name = "main"}> ({
^bb0(%arg29: !torch.vtensor<[3,2],si64>):
%95 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%96 = "torch.aten.unbind.int"(%arg29, %95) : (!torch.vtensor<[3,2],si64>, !torch.int) -> !torch.list<vtensor>
%97:2 = "torch.prim.ListUnpack"(%96) : (!torch.list<vtensor>) -> (!torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>)
"func.return"(%97#0, %97#1) : (!torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: i64=7
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[],si64>) -> !torch.vtensor<[1],si64>, sym_name = "main"}> ({
^bb0(%arg12: !torch.vtensor<[],si64>):
%45 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%46 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%47 = "torch.aten.unfold"(%arg12, %45, %46, %46) : (!torch.vtensor<[],si64>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[1],si64>
"func.return"(%47) : (!torch.vtensor<[1],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x1xi64=1 2 3
// input: 4xi64=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,1],si64>, !torch.vtensor<[4],si64>) -> (!torch.vtensor<[3,4],si64>, !torch.vtensor<[3,4],si64>), sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[3,1],si64>, %arg1: !torch.vtensor<[4],si64>):
%0 = "torch.prim.ListConstruct"(%arg0, %arg1) : (!torch.vtensor<[3,1],si64>, !torch.vtensor<[4],si64>) -> !torch.list<vtensor>
%1 = "torch.aten.broadcast_tensors"(%0) : (!torch.list<vtensor>) -> !torch.list<vtensor>
%2:2 = "torch.prim.ListUnpack"(%1) : (!torch.list<vtensor>) -> (!torch.vtensor<[3,4],si64>, !torch.vtensor<[3,4],si64>)
"func.return"(%2#0, %2#1) : (!torch.vtensor<[3,4],si64>, !torch.vtensor<[3,4],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x6x3xi64=1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,6,3],si64>) -> !torch.vtensor<[1,6,3],si64>, sym_name = "main"}> ({
^bb0(%arg12: !torch.vtensor<[1,6,3],si64>):
%25 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%26 = "torch.aten.channel_shuffle"(%arg12, %25) : (!torch.vtensor<[1,6,3],si64>, !torch.int) -> !torch.vtensor<[1,6,3],si64>
"func.return"(%26) : (!torch.vtensor<[1,6,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3x2xi64=1 2 3 4 5 6 7 8 9 10 11 12
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3,2],si64>) -> !torch.vtensor<[2,6],si64>, sym_name = "main"}> ({
^bb0(%arg25: !torch.vtensor<[2,3,2],si64>):
%56 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%57 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%58 = "torch.prims.collapse"(%arg25, %56, %57) : (!torch.vtensor<[2,3,2],si64>, !torch.int, !torch.int) -> !torch.vtensor<[2,6],si64>
"func.return"(%58) : (!torch.vtensor<[2,6],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x1xi64=1 2 3
// input: 3x4xi64=1 2 3 4 5 6 7 8 9 10 11 12
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,1],si64>, !torch.vtensor<[3,4],si64>) -> !torch.vtensor<[3,4],si64>, sym_name = "main"}> ({
^bb0(%arg9: !torch.vtensor<[3,1],si64>, %arg10: !torch.vtensor<[3,4],si64>):
%19 = "torch.aten.expand_as"(%arg9, %arg10) : (!torch.vtensor<[3,1],si64>, !torch.vtensor<[3,4],si64>) -> !torch.vtensor<[3,4],si64>
"func.return"(%19) : (!torch.vtensor<[3,4],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x1xi64=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,1],si64>) -> !torch.vtensor<[2,3,2],si64>, sym_name = "main"}> ({
^bb0(%arg11: !torch.vtensor<[3,1],si64>):
%20 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%21 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%22 = "torch.prim.ListConstruct"(%20, %21, %20) : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
%23 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%24 = "torch.aten.expand"(%arg11, %22, %23) : (!torch.vtensor<[3,1],si64>, !torch.list<int>, !torch.bool) -> !torch.vtensor<[2,3,2],si64>
"func.return"(%24) : (!torch.vtensor<[2,3,2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: i64=7
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[],si64>) -> !torch.vtensor<[1],si64>, sym_name = "main"}> ({
^bb0(%arg29: !torch.vtensor<[],si64>):
%70 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%71 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%72 = "torch.aten.flatten.using_ints"(%arg29, %70, %71) : (!torch.vtensor<[],si64>, !torch.int, !torch.int) -> !torch.vtensor<[1],si64>
"func.return"(%72) : (!torch.vtensor<[1],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 0x3xi64
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[0,3],si64>) -> !torch.vtensor<[0,3],si64>, sym_name = "main"}> ({
^bb0(%arg18: !torch.vtensor<[0,3],si64>):
%44 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%45 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%46 = "torch.prim.ListConstruct"(%44, %45) : (!torch.int, !torch.int) -> !torch.list<int>
%47 = "torch.aten.flip"(%arg18, %46) : (!torch.vtensor<[0,3],si64>, !torch.list<int>) -> !torch.vtensor<[0,3],si64>
"func.return"(%47) : (!torch.vtensor<[0,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi64=1 2 3
// input: 4xi64=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si64>, !torch.vtensor<[4],si64>) -> (!torch.vtensor<[3,4],si64>, !torch.vtensor<[3,4],si64>), sym_name = "main"}> ({
^bb0(%arg4: !torch.vtensor<[3],si64>, %arg5: !torch.vtensor<[4],si64>):
%7 = "torch.prim.ListConstruct"(%arg4, %arg5) : (!torch.vtensor<[3],si64>, !torch.vtensor<[4],si64>) -> !torch.list<vtensor>
%8 = "torch.aten.meshgrid"(%7) : (!torch.list<vtensor>) -> !torch.list<vtensor>
%9:2 = "torch.prim.ListUnpack"(%8) : (!torch.list<vtensor>) -> (!torch.vtensor<[3,4],si64>, !torch.vtensor<[3,4],si64>)
"func.return"(%9#0, %9#1) : (!torch.vtensor<[3,4],si64>, !torch.vtensor<[3,4],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi64=1 2 3
// input: 2xi64=1 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si64>, !torch.vtensor<[2],si64>) -> (!torch.vtensor<[2,3],si64>, !torch.vtensor<[2,3],si64>), sym_name = "main"}> ({
^bb0(%arg2: !torch.vtensor<[3],si64>, %arg3: !torch.vtensor<[2],si64>):
%3 = "torch.prim.ListConstruct"(%arg2, %arg3) : (!torch.vtensor<[3],si64>, !torch.vtensor<[2],si64>) -> !torch.list<vtensor>
%4 = "torch.constant.str"() <{value = "xy"}> : () -> !torch.str
%5 = "torch.aten.meshgrid.indexing"(%3, %4) : (!torch.list<vtensor>, !torch.str) -> !torch.list<vtensor>
%6:2 = "torch.prim.ListUnpack"(%5) : (!torch.list<vtensor>) -> (!torch.vtensor<[2,3],si64>, !torch.vtensor<[2,3],si64>)
"func.return"(%6#0, %6#1) : (!torch.vtensor<[2,3],si64>, !torch.vtensor<[2,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x1x4xi64=1 2 3 4 5 6 7 8 9 10 11 12
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,1,4],si64>) -> !torch.vtensor<[1,4,3],si64>, sym_name = "main"}> ({
^bb0(%arg20: !torch.vtensor<[3,1,4],si64>):
%49 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%50 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%51 = "torch.aten.movedim.int"(%arg20, %49, %50) : (!torch.vtensor<[3,1,4],si64>, !torch.int, !torch.int) -> !torch.vtensor<[1,4,3],si64>
"func.return"(%51) : (!torch.vtensor<[1,4,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x1x4xi64=1 2 3 4 5 6 7 8 9 10 11 12
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,1,4],si64>) -> !torch.vtensor<[4,1,3],si64>, sym_name = "main"}> ({
^bb0(%arg19: !torch.vtensor<[3,1,4],si64>):
%48 = "torch.aten.numpy_T"(%arg19) : (!torch.vtensor<[3,1,4],si64>) -> !torch.vtensor<[4,1,3],si64>
"func.return"(%48) : (!torch.vtensor<[4,1,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 12x1x2xi64=1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[12,1,2],si64>) -> !torch.vtensor<[3,2,4],si64>, sym_name = "main"}> ({
^bb0(%arg14: !torch.vtensor<[12,1,2],si64>):
%29 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%30 = "torch.aten.pixel_shuffle"(%arg14, %29) : (!torch.vtensor<[12,1,2],si64>, !torch.int) -> !torch.vtensor<[3,2,4],si64>
"func.return"(%30) : (!torch.vtensor<[3,2,4],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2x6xi64=1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2,6],si64>) -> !torch.vtensor<[8,1,3],si64>, sym_name = "main"}> ({
^bb0(%arg13: !torch.vtensor<[2,2,6],si64>):
%27 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%28 = "torch.aten.pixel_unshuffle"(%arg13, %27) : (!torch.vtensor<[2,2,6],si64>, !torch.int) -> !torch.vtensor<[8,1,3],si64>
"func.return"(%28) : (!torch.vtensor<[8,1,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
