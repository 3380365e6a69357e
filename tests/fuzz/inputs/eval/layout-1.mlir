"builtin.module"() ({
"func.func"() <{function_type = () -> !torch.vtensor<[5],si64>, sym_name = "main"}> ({
%40 = "torch.constant.int"() <{value = 5 : i64}> : () -> !torch.int
%41 = "torch.constant.none"() : () -> !torch.none
%42 = "torch.aten.arange"(%40, %41, %41, %41, %41) : (!torch.int, !torch.none, !torch.none, !torch.none, !torch.none) -> !torch.vtensor<[5],si64>
"func.return"(%42) : (!torch.vtensor<[5],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> !torch.vtensor<[1],si64>, sym_name = "main"}> ({
%27 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%28 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%29 = "torch.constant.none"() : () -> !torch.none
%30 = "torch.aten.arange.start_step"(%27, %28, %27, %29, %29, %29, %29) : (!torch.int, !torch.int, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none) -> !torch.vtensor<[1],si64>
"func.return"(%30) : (!torch.vtensor<[1],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
%43 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%44 = "torch.prim.ListConstruct"(%43) : (!torch.int) -> !torch.list<int>
%45 = "torch.constant.none"() : () -> !torch.none
%46 = "torch.aten.empty.memory_format"(%44, %45, %45, %45, %45, %45) : (!torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.none) -> !torch.vtensor<[2],f32>
"func.return"(%46) : (!torch.vtensor<[2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> !torch.vtensor<[3,4],f32>, sym_name = "main"}> ({
%7 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%8 = "torch.constant.int"() <{value = 4 : i64}> : () -> !torch.int
%9 = "torch.constant.none"() : () -> !torch.none
%10 = "torch.aten.eye.m"(%7, %8, %9, %9, %9, %9) : (!torch.int, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none) -> !torch.vtensor<[3,4],f32>
"func.return"(%10) : (!torch.vtensor<[3,4],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi64=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si64>) -> !torch.vtensor<[3],i1>, sym_name = "main"}> ({
^bb0(%arg2: !torch.vtensor<[3],si64>):
%52 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%53 = "torch.constant.int"() <{value = 11 : i64}> : () -> !torch.int
%54 = "torch.constant.none"() : () -> !torch.none
%55 = "torch.aten.full_like"(%arg2, %52, %53, %54, %54, %54, %54) : (!torch.vtensor<[3],si64>, !torch.int, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none) -> !torch.vtensor<[3],i1>
"func.return"(%55) : (!torch.vtensor<[3],i1>) -> ()
}) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> !torch.vtensor<[3],si64>, sym_name = "main"}> ({
%56 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%57 = "torch.prim.ListConstruct"(%56) : (!torch.int) -> !torch.list<int>
%58 = "torch.constant.float"() <{value = -2.700000e+00 : f64}> : () -> !torch.float
%59 = "torch.constant.int"() <{value = 4 : i64}> : () -> !torch.int
%60 = "torch.constant.none"() : () -> !torch.none
%61 = "torch.aten.full"(%57, %58, %59, %60, %60, %60) : (!torch.list<int>, !torch.float, !torch.int, !torch.none, !torch.none, !torch.none) -> !torch.vtensor<[3],si64>
"func.return"(%61) : (!torch.vtensor<[3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> !torch.vtensor<[1],f32>, sym_name = "main"}> ({
%17 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%18 = "torch.constant.int"() <{value = 9 : i64}> : () -> !torch.int
%19 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%20 = "torch.constant.none"() : () -> !torch.none
%21 = "torch.aten.linspace"(%17, %18, %19, %20, %20, %20, %20) : (!torch.int, !torch.int, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none) -> !torch.vtensor<[1],f32>
"func.return"(%21) : (!torch.vtensor<[1],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xf32=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>) -> !torch.vtensor<[4,1],f32>, sym_name = "main"}> ({
^bb0(%arg1: !torch.vtensor<[3],f32>):
%47 = "torch.constant.int"() <{value = 4 : i64}> : () -> !torch.int
%48 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%49 = "torch.prim.ListConstruct"(%47, %48) : (!torch.int, !torch.int) -> !torch.list<int>
%50 = "torch.constant.none"() : () -> !torch.none
%51 = "torch.aten.new_ones"(%arg1, %49, %50, %50, %50, %50) : (!torch.vtensor<[3],f32>, !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none) -> !torch.vtensor<[4,1],f32>
"func.return"(%51) : (!torch.vtensor<[4,1],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x3xi64=1 2 3 4 5 6 7 8 9
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,3],si64>) -> !torch.vtensor<[3,3],si64>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[3,3],si64>):
%5 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%6 = "torch.aten.tril"(%arg0, %5) : (!torch.vtensor<[3,3],si64>, !torch.int) -> !torch.vtensor<[3,3],si64>
"func.return"(%6) : (!torch.vtensor<[3,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> !torch.vtensor<[2,6],si64>, sym_name = "main"}> ({
%0 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%1 = "torch.constant.int"() <{value = 4 : i64}> : () -> !torch.int
%2 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%3 = "torch.constant.none"() : () -> !torch.none
%4 = "torch.aten.triu_indices"(%0, %1, %2, %3, %3, %3, %3) : (!torch.int, !torch.int, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none) -> !torch.vtensor<[2,6],si64>
"func.return"(%4) : (!torch.vtensor<[2,6],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 6xi64=1 2 3 4 5 6
// input: 2xi64=-1 -2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[6],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[6],si64>, sym_name = "main"}> ({
^bb0(%arg7: !torch.vtensor<[6],si64>, %arg8: !torch.vtensor<[2],si64>):
%28 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%29 = "torch.prim.ListConstruct"(%28) : (!torch.int) -> !torch.list<int>
%30 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%31 = "torch.prim.ListConstruct"(%30) : (!torch.int) -> !torch.list<int>
%32 = "torch.constant.none"() : () -> !torch.none
%33 = "torch.aten.as_strided_scatter"(%arg7, %arg8, %29, %31, %32) : (!torch.vtensor<[6],si64>, !torch.vtensor<[2],si64>, !torch.list<int>, !torch.list<int>, !torch.none) -> !torch.vtensor<[6],si64>
"func.return"(%33) : (!torch.vtensor<[6],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 0xi64
// input: 2x1xi64=1 2
// input: 2x2xf32=0.25 0.5 0.75 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[0],si64>, !torch.vtensor<[2,1],si64>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,3],f32>, sym_name = "main"}> ({
^bb0(%arg40: !torch.vtensor<[0],si64>, %arg41: !torch.vtensor<[2,1],si64>, %arg42: !torch.vtensor<[2,2],f32>):
%123 = "torch.prim.ListConstruct"(%arg40, %arg41, %arg42) : (!torch.vtensor<[0],si64>, !torch.vtensor<[2,1],si64>, !torch.vtensor<[2,2],f32>) -> !torch.list<vtensor>
%124 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%125 = "torch.aten.cat"(%123, %124) : (!torch.list<vtensor>, !torch.int) -> !torch.vtensor<[2,3],f32>
"func.return"(%125) : (!torch.vtensor<[2,3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 0xi64
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[0],si64>) -> (!torch.vtensor<[0],si64>, !torch.vtensor<[0],si64>), sym_name = "main"}> ({
^bb0(%arg32: !torch.vtensor<[0],si64>):
%108 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%109 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%110 = "torch.aten.chunk"(%arg32, %108, %109) : (!torch.vtensor<[0],si64>, !torch.int, !torch.int) -> !torch.list<vtensor>
%111:2 = "torch.prim.ListUnpack"(%110) : (!torch.list<vtensor>) -> (!torch.vtensor<[0],si64>, !torch.vtensor<[0],si64>)
"func.return"(%111#0, %111#1) : (!torch.vtensor<[0],si64>, !torch.vtensor<[0],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x4xf32=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,4],f32>) -> !torch.vtensor<[1,1,5],f32>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[1,1,4],f32>):
%0 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%1 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%2 = "torch.prim.ListConstruct"(%0, %1) : (!torch.int, !torch.int) -> !torch.list<int>
%3 = "torch.constant.str"() <{value = "circular"}> : () -> !torch.str
%4 = "torch.constant.none"() : () -> !torch.none
%5 = "torch.aten.pad"(%arg0, %2, %3, %4) : (!torch.vtensor<[1,1,4],f32>, !torch.list<int>, !torch.str, !torch.none) -> !torch.vtensor<[1,1,5],f32>
"func.return"(%5) : (!torch.vtensor<[1,1,5],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2xi64=1 2
// input: 2x2xi64=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],si64>, !torch.vtensor<[2,2],si64>) -> !torch.vtensor<[2,3],si64>, sym_name = "main"}> ({
^bb0(%arg36: !torch.vtensor<[2],si64>, %arg37: !torch.vtensor<[2,2],si64>):
%118 = "torch.prim.ListConstruct"(%arg36, %arg37) : (!torch.vtensor<[2],si64>, !torch.vtensor<[2,2],si64>) -> !torch.list<vtensor>
%119 = "torch.aten.column_stack"(%118) : (!torch.list<vtensor>) -> !torch.vtensor<[2,3],si64>
"func.return"(%119) : (!torch.vtensor<[2,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xi64=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],si64>) -> !torch.vtensor<[3,4],si64>, sym_name = "main"}> ({
^bb0(%arg3: !torch.vtensor<[2,3],si64>):
%15 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%16 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%17 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%18 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%19 = "torch.prim.ListConstruct"(%15, %16, %17, %18) : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
%20 = "torch.constant.float"() <{value = 9.500000e+00 : f64}> : () -> !torch.float
%21 = "torch.aten.constant_pad_nd"(%arg3, %19, %20) : (!torch.vtensor<[2,3],si64>, !torch.list<int>, !torch.float) -> !torch.vtensor<[3,4],si64>
"func.return"(%21) : (!torch.vtensor<[3,4],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xi64=1 2 3 4 5 6
// input: 3xf32=1.5 3 4.5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3],si64>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,3],si64>, sym_name = "main"}> ({
^bb0(%arg5: !torch.vtensor<[2,3],si64>, %arg6: !torch.vtensor<[3],f32>):
%26 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%27 = "torch.aten.copy"(%arg5, %arg6, %26) : (!torch.vtensor<[2,3],si64>, !torch.vtensor<[3],f32>, !torch.bool) -> !torch.vtensor<[2,3],si64>
"func.return"(%27) : (!torch.vtensor<[2,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi64=1 2 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],si64>) -> !torch.vtensor<[3,3],si64>, sym_name = "main"}> ({
^bb0(%arg14: !torch.vtensor<[3],si64>):
%51 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%52 = "torch.aten.diag"(%arg14, %51) : (!torch.vtensor<[3],si64>, !torch.int) -> !torch.vtensor<[3,3],si64>
"func.return"(%52) : (!torch.vtensor<[3,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x2xi64=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,2],si64>) -> !torch.vtensor<[3,3,3],si64>, sym_name = "main"}> ({
^bb0(%arg15: !torch.vtensor<[3,2],si64>):
%53 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%54 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%55 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%56 = "torch.aten.diag_embed"(%arg15, %53, %54, %55) : (!torch.vtensor<[3,2],si64>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[3,3,3],si64>
"func.return"(%56) : (!torch.vtensor<[3,3,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xi64=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2],si64>) -> !torch.vtensor<[0],si64>, sym_name = "main"}> ({
^bb0(%arg18: !torch.vtensor<[2,2],si64>):
%61 = "torch.constant.int"() <{value = -5 : i64}> : () -> !torch.int
%62 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%63 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%64 = "torch.aten.diagonal"(%arg18, %61, %62, %63) : (!torch.vtensor<[2,2],si64>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[0],si64>
"func.return"(%64) : (!torch.vtensor<[0],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x3xi64=1 2 3 4 5 6 7 8 9
// input: 2xi64=-1 -2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,3],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[3,3],si64>, sym_name = "main"}> ({
^bb0(%arg16: !torch.vtensor<[3,3],si64>, %arg17: !torch.vtensor<[2],si64>):
%57 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%58 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%59 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%60 = "torch.aten.diagonal_scatter"(%arg16, %arg17, %57, %58, %59) : (!torch.vtensor<[3,3],si64>, !torch.vtensor<[2],si64>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[3,3],si64>
"func.return"(%60) : (!torch.vtensor<[3,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x1xi64=1 2 3
// input: 3x3xi64=1 2 3 4 5 6 7 8 9
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,1],si64>, !torch.vtensor<[3,3],si64>) -> !torch.vtensor<[3,4],si64>, sym_name = "main"}> ({
^bb0(%arg34: !torch.vtensor<[3,1],si64>, %arg35: !torch.vtensor<[3,3],si64>):
%116 = "torch.prim.ListConstruct"(%arg34, %arg35) : (!torch.vtensor<[3,1],si64>, !torch.vtensor<[3,3],si64>) -> !torch.list<vtensor>
%117 = "torch.aten.hstack"(%116) : (!torch.list<vtensor>) -> !torch.vtensor<[3,4],si64>
"func.return"(%117) : (!torch.vtensor<[3,4],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 5xi64=1 2 3 4 5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[5],si64>) -> !torch.vtensor<[2],si64>, sym_name = "main"}> ({
^bb0(%arg24: !torch.vtensor<[5],si64>):
%76 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%77 = "torch.constant.int"() <{value = -3 : i64}> : () -> !torch.int
%78 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%79 = "torch.aten.narrow"(%arg24, %76, %77, %78) : (!torch.vtensor<[5],si64>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[2],si64>
"func.return"(%79) : (!torch.vtensor<[2],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x4xf32=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,4],f32>) -> !torch.vtensor<[1,5],f32>, sym_name = "main"}> ({
^bb0(%arg2: !torch.vtensor<[1,4],f32>):
%11 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%12 = "torch.constant.int"() <{value = -2 : i64}> : () -> !torch.int
%13 = "torch.prim.ListConstruct"(%11, %12) : (!torch.int, !torch.int) -> !torch.list<int>
%14 = "torch.aten.reflection_pad1d"(%arg2, %13) : (!torch.vtensor<[1,4],f32>, !torch.list<int>) -> !torch.vtensor<[1,5],f32>
"func.return"(%14) : (!torch.vtensor<[1,5],f32>) -> ()
}) : () -> ()
}) : () -> ()
