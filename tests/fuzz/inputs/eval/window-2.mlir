// input: 3xi32=-3 -1 -1
// input: 5xi32=1 10 100 1000 10000
// input: i32=0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi32>, tensor<5xi32>, tensor<i32>) -> tensor<3xi32>, sym_name = "main"}> ({
^bb0(%arg4: tensor<3xi32>, %arg5: tensor<5xi32>, %arg6: tensor<i32>):
%7 = "stablehlo.select_and_scatter"(%arg4, %arg5, %arg6) <{padding = dense<[[2, 1]]> : tensor<1x2xi64>, window_dimensions = array<i64: 2>}> ({
^bb0(%arg9: tensor<i32>, %arg10: tensor<i32>):
%9 = "stablehlo.compare"(%arg9, %arg10) <{comparison_direction = #stablehlo<comparison_direction GE>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
"stablehlo.return"(%9) : (tensor<i1>) -> ()
}, {
^bb0(%arg7: tensor<i32>, %arg8: tensor<i32>):
%8 = "stablehlo.add"(%arg7, %arg8) : (tensor<i32>, tensor<i32>) -> tensor<i32>
"stablehlo.return"(%8) : (tensor<i32>) -> ()
}) : (tensor<3xi32>, tensor<5xi32>, tensor<i32>) -> tensor<3xi32>
"func.return"(%7) : (tensor<3xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x3xf32=1 2 3
// input: 1x1x2xf32=1 10
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x1x3xf32>, tensor<1x1x2xf32>) -> tensor<1x1x5xf32>, sym_name = "main"}> ({
^bb0(%arg18: tensor<1x1x3xf32>, %arg19: tensor<1x1x2xf32>):
%13 = "stablehlo.convolution"(%arg18, %arg19) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 2>, padding = dense<[[-1, 2]]> : tensor<1x2xi64>, window_reversal = array<i1: true>}> : (tensor<1x1x3xf32>, tensor<1x1x2xf32>) -> tensor<1x1x5xf32>
"func.return"(%13) : (tensor<1x1x5xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x5xf32=1 9 2 7 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,5],f32>) -> (!torch.vtensor<[1,3],f32>, !torch.vtensor<[1,3],si64>), sym_name = "main"}> ({
^bb0(%arg20: !torch.vtensor<[1,5],f32>):
%74 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%75 = "torch.prim.ListConstruct"(%74) : (!torch.int) -> !torch.list<int>
%76:2 = "torch.aten.adaptive_max_pool1d"(%arg20, %75) : (!torch.vtensor<[1,5],f32>, !torch.list<int>) -> (!torch.vtensor<[1,3],f32>, !torch.vtensor<[1,3],si64>)
"func.return"(%76#0, %76#1) : (!torch.vtensor<[1,3],f32>, !torch.vtensor<[1,3],si64>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x1x7xf32=-3 -4 -8 -1 6 -7 -7
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,1,7],f32>) -> !torch.vtensor<[1,1,1,3],f32>, sym_name = "main"}> ({
^bb0(%arg11: !torch.vtensor<[1,1,1,7],f32>):
%39 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%40 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%41 = "torch.prim.ListConstruct"(%39, %40) : (!torch.int, !torch.int) -> !torch.list<int>
%42 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%43 = "torch.constant.none"() : () -> !torch.none
%44 = "torch.operator"(%arg11, %41, %42, %43, %43) <{name = "torch.aten._upsample_bicubic2d_aa"}> : (!torch.vtensor<[1,1,1,7],f32>, !torch.list<int>, !torch.bool, !torch.none, !torch.none) -> !torch.vtensor<[1,1,1,3],f32>
"func.return"(%44) : (!torch.vtensor<[1,1,1,3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 5xf32=-5 -2 -8 9 8
// input: 2xf32=1 0.5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[5],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[3,2],complex<f32>>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[5],f32>, %arg1: !torch.vtensor<[2],f32>):
%4 = "torch.constant.int"() <{value = 4 : i64}> : () -> !torch.int
%5 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%6 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%7 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%8 = "torch.constant.str"() <{value = "reflect"}> : () -> !torch.str
%9 = "torch.constant.none"() : () -> !torch.none
%10 = "torch.aten.stft.center"(%arg0, %4, %5, %6, %arg1, %7, %8, %7, %9, %7, %9) : (!torch.vtensor<[5],f32>, !torch.int, !torch.int, !torch.int, !torch.vtensor<[2],f32>, !torch.bool, !torch.str, !torch.bool, !torch.none, !torch.bool, !torch.none) -> !torch.vtensor<[3,2],complex<f32>>
"func.return"(%10) : (!torch.vtensor<[3,2],complex<f32>>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x2x3xf32=-5 -5 -8 -7 8 3
// input: 1x1x2x2xf32=-1.75 0.25 0.5 2.5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,2,3],f32>, !torch.vtensor<[1,1,2,2],f32>) -> !torch.vtensor<[1,1,1,2],f32>, sym_name = "main"}> ({
^bb0(%arg8: !torch.vtensor<[1,1,2,3],f32>, %arg9: !torch.vtensor<[1,1,2,2],f32>):
%29 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%30 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%31 = "torch.aten.grid_sampler"(%arg8, %arg9, %29, %29, %30) : (!torch.vtensor<[1,1,2,3],f32>, !torch.vtensor<[1,1,2,2],f32>, !torch.int, !torch.int, !torch.bool) -> !torch.vtensor<[1,1,1,2],f32>
"func.return"(%31) : (!torch.vtensor<[1,1,1,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 0x1x4xf32
// input: 1x1x2xf32=6 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[0,1,4],f32>, !torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[0,1,3],f32>, sym_name = "main"}> ({
^bb0(%arg33: !torch.vtensor<[0,1,4],f32>, %arg34: !torch.vtensor<[1,1,2],f32>):
%121 = "torch.constant.none"() : () -> !torch.none
%122 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%123 = "torch.prim.ListConstruct"(%122) : (!torch.int) -> !torch.list<int>
%124 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%125 = "torch.prim.ListConstruct"(%124) : (!torch.int) -> !torch.list<int>
%126 = "torch.aten.conv1d"(%arg33, %arg34, %121, %123, %125, %123, %122) : (!torch.vtensor<[0,1,4],f32>, !torch.vtensor<[1,1,2],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int) -> !torch.vtensor<[0,1,3],f32>
"func.return"(%126) : (!torch.vtensor<[0,1,3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x5xf32=1 2 3 4 5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,5],f32>) -> !torch.vtensor<[1,1,3],f32>, sym_name = "main"}> ({
^bb0(%arg12: !torch.vtensor<[1,1,5],f32>):
%45 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%46 = "torch.prim.ListConstruct"(%45) : (!torch.int) -> !torch.list<int>
%47 = "torch.constant.none"() : () -> !torch.none
%48 = "torch.operator"(%arg12, %46, %47) <{name = "torch.aten._upsample_nearest_exact1d"}> : (!torch.vtensor<[1,1,5],f32>, !torch.list<int>, !torch.none) -> !torch.vtensor<[1,1,3],f32>
"func.return"(%48) : (!torch.vtensor<[1,1,3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x1x5xf32=1 2 3 4 5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,1,5],f32>) -> !torch.vtensor<[1,1,1,2],f32>, sym_name = "main"}> ({
^bb0(%arg10: !torch.vtensor<[1,1,1,5],f32>):
%32 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%33 = "torch.constant.int"() <{value = 5 : i64}> : () -> !torch.int
%34 = "torch.prim.ListConstruct"(%32, %33) : (!torch.int, !torch.int) -> !torch.list<int>
%35 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%36 = "torch.prim.ListConstruct"(%32, %32, %32, %35) : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
%37 = "torch.constant.none"() : () -> !torch.none
%38 = "torch.aten.upsample_nearest2d_backward"(%arg10, %34, %36, %37, %37) : (!torch.vtensor<[1,1,1,5],f32>, !torch.list<int>, !torch.list<int>, !torch.none, !torch.none) -> !torch.vtensor<[1,1,1,2],f32>
"func.return"(%38) : (!torch.vtensor<[1,1,1,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xcf64=(-3,-1) (-2,-6) (-9,-2)
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],complex<f32>>) -> !torch.vtensor<[5],f32>, sym_name = "main"}> ({
^bb0(%arg3: !torch.vtensor<[3],complex<f32>>):
%15 = "torch.constant.int"() <{value = 5 : i64}> : () -> !torch.int
%16 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%17 = "torch.constant.str"() <{value = "ortho"}> : () -> !torch.str
%18 = "torch.operator"(%arg3, %15, %16, %17) <{name = "torch.aten.fft_irfft"}> : (!torch.vtensor<[3],complex<f32>>, !torch.int, !torch.int, !torch.str) -> !torch.vtensor<[5],f32>
"func.return"(%18) : (!torch.vtensor<[5],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x4xf32=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,4],f32>) -> !torch.vtensor<[1,1,3],f32>, sym_name = "main"}> ({
^bb0(%arg24: !torch.vtensor<[1,1,4],f32>):
%95 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
%96 = "torch.prim.ListConstruct"(%95) : (!torch.int) -> !torch.list<int>
%97 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%98 = "torch.prim.ListConstruct"(%97) : (!torch.int) -> !torch.list<int>
%99 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%100 = "torch.prim.ListConstruct"(%99) : (!torch.int) -> !torch.list<int>
%101 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%102 = "torch.aten.avg_pool1d"(%arg24, %96, %98, %100, %101, %101) : (!torch.vtensor<[1,1,4],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool) -> !torch.vtensor<[1,1,3],f32>
"func.return"(%102) : (!torch.vtensor<[1,1,3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x1xcf64=(2,4) (-4,-8) (1,-6)
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,1],complex<f32>>) -> !torch.vtensor<[6,1],complex<f32>>, sym_name = "main"}> ({
^bb0(%arg2: !torch.vtensor<[3,1],complex<f32>>):
%11 = "torch.constant.int"() <{value = 6 : i64}> : () -> !torch.int
%12 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%13 = "torch.constant.str"() <{value = "forward"}> : () -> !torch.str
%14 = "torch.aten.fft_ifft"(%arg2, %11, %12, %13) : (!torch.vtensor<[3,1],complex<f32>>, !torch.int, !torch.int, !torch.str) -> !torch.vtensor<[6,1],complex<f32>>
"func.return"(%14) : (!torch.vtensor<[6,1],complex<f32>>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x1x3x3xf32=7 -1 7 -2 -3 9 4 9 -1 5 6 2 -7 1 -6 6 9 1
// input: 1x5xf32=1 0.5 -3 3.25 2.5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,1,3,3],f32>, !torch.vtensor<[1,5],f32>) -> !torch.vtensor<[1,1,1,2],f32>, sym_name = "main"}> ({
^bb0(%arg4: !torch.vtensor<[2,1,3,3],f32>, %arg5: !torch.vtensor<[1,5],f32>):
%19 = "torch.constant.float"() <{value = 1.000000e+00 : f64}> : () -> !torch.float
%20 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%21 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%22 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
%23 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
%24 = "torch.torchvision.roi_align"(%arg4, %arg5, %19, %20, %21, %22, %23) : (!torch.vtensor<[2,1,3,3],f32>, !torch.vtensor<[1,5],f32>, !torch.float, !torch.int, !torch.int, !torch.int, !torch.bool) -> !torch.vtensor<[1,1,1,2],f32>
"func.return"(%24) : (!torch.vtensor<[1,1,1,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x4xf32=-8 8 -9 -7
// input: 1x1x2xf32=3 -9
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,4],f32>, !torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[1,4],f32>, sym_name = "main"}> ({
^bb0(%arg35: !torch.vtensor<[1,4],f32>, %arg36: !torch.vtensor<[1,1,2],f32>):
%127 = "torch.constant.none"() : () -> !torch.none
%128 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%129 = "torch.prim.ListConstruct"(%128) : (!torch.int) -> !torch.list<int>
%130 = "torch.constant.str"() <{value = "same"}> : () -> !torch.str
%131 = "torch.aten.conv1d.padding"(%arg35, %arg36, %127, %129, %130, %129, %128) : (!torch.vtensor<[1,4],f32>, !torch.vtensor<[1,1,2],f32>, !torch.none, !torch.list<int>, !torch.str, !torch.list<int>, !torch.int) -> !torch.vtensor<[1,4],f32>
"func.return"(%131) : (!torch.vtensor<[1,4],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x3xf32=1 5 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,3],f32>) -> !torch.vtensor<[1,1,5],f32>, sym_name = "main"}> ({
^bb0(%arg13: !torch.vtensor<[1,1,3],f32>):
%49 = "torch.constant.none"() : () -> !torch.none
%50 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%51 = "torch.constant.float"() <{value = 1.700000e+00 : f64}> : () -> !torch.float
%52 = "torch.prim.ListConstruct"(%51) : (!torch.float) -> !torch.list<float>
%53 = "torch.operator"(%arg13, %49, %50, %52) <{name = "torch.aten.upsample_linear1d.vec"}> : (!torch.vtensor<[1,1,3],f32>, !torch.none, !torch.bool, !torch.list<float>) -> !torch.vtensor<[1,1,5],f32>
"func.return"(%53) : (!torch.vtensor<[1,1,5],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x1x2xf32=-2 1 -7 -3 9 -2
// input: 2x2x1xf32=-2 -5 8 5
// input: 1xf32=-7
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,1,2],f32>, !torch.vtensor<[2,2,1],f32>, !torch.vtensor<[1],f32>) -> !torch.vtensor<[4,1,1],f32>, sym_name = "main"}> ({
^bb0(%arg30: !torch.vtensor<[3,1,2],f32>, %arg31: !torch.vtensor<[2,2,1],f32>, %arg32: !torch.vtensor<[1],f32>):
%119 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%120 = "torch.aten.conv_tbc"(%arg30, %arg31, %arg32, %119) : (!torch.vtensor<[3,1,2],f32>, !torch.vtensor<[2,2,1],f32>, !torch.vtensor<[1],f32>, !torch.int) -> !torch.vtensor<[4,1,1],f32>
"func.return"(%120) : (!torch.vtensor<[4,1,1],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x2x3xf32=-7 1 6 8 -6 2
// input: 2x2x2xf32=4 1 -3 8 6 5 7 -1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2,2,2],f32>) -> !torch.vtensor<[1,4,6],f32>, sym_name = "main"}> ({
^bb0(%arg37: !torch.vtensor<[1,2,3],f32>, %arg38: !torch.vtensor<[2,2,2],f32>):
%132 = "torch.constant.none"() : () -> !torch.none
%133 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%134 = "torch.prim.ListConstruct"(%133) : (!torch.int) -> !torch.list<int>
%135 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%136 = "torch.prim.ListConstruct"(%135) : (!torch.int) -> !torch.list<int>
%137 = "torch.aten.conv_transpose1d"(%arg37, %arg38, %132, %134, %136, %136, %133, %134) : (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2,2,2],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int, !torch.list<int>) -> !torch.vtensor<[1,4,6],f32>
"func.return"(%137) : (!torch.vtensor<[1,4,6],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x1xf32=1
// input: 1x1x1xi64=4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,1,1],si64>) -> !torch.vtensor<[1,2,2],f32>, sym_name = "main"}> ({
^bb0(%arg15: !torch.vtensor<[1,1,1],f32>, %arg16: !torch.vtensor<[1,1,1],si64>):
%63 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
%64 = "torch.prim.ListConstruct"(%63, %63) : (!torch.int, !torch.int) -> !torch.list<int>
%65 = "torch.aten.max_unpool2d"(%arg15, %arg16, %64) : (!torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,1,1],si64>, !torch.list<int>) -> !torch.vtensor<[1,2,2],f32>
"func.return"(%65) : (!torch.vtensor<[1,2,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> !torch.vtensor<[1],f32>, sym_name = "main"}> ({
%0 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%1 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%2 = "torch.constant.none"() : () -> !torch.none
%3 = "torch.aten.hann_window.periodic"(%0, %1, %2, %2, %2, %2) : (!torch.int, !torch.bool, !torch.none, !torch.none, !torch.none, !torch.none) -> !torch.vtensor<[1],f32>
"func.return"(%3) : (!torch.vtensor<[1],f32>) -> ()
}) : () -> ()
}) : () -> ()
