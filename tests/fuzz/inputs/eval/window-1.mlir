// input: 4xf32=4 -2 7 -3
// input: 4xf32=0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>), sym_name = "main"}> ({
^bb0(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>):
%0 = "arith.constant"() <{value = 2 : index}> : () -> index
%1:2 = "iree_linalg_ext.fft"(%0, %arg0, %arg1) <{operandSegmentSizes = array<i32: 1, 0, 0, 1, 1>}> : (index, tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
"func.return"(%1#0, %1#1) : (tensor<4xf32>, tensor<4xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 7xf32=-3 -1 2 6 9 -4 -3
// input: 1xi64=3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[7],f32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[3],f32>, sym_name = "main"}> ({
^bb0(%arg8: !torch.vtensor<[7],f32>, %arg9: !torch.vtensor<[1],si64>):
%5 = "torch.constant.none"() : () -> !torch.none
%6 = "torch.operator"(%arg8, %5, %5, %arg9) <{name = "onnx.Resize"}> {torch.onnx.antialias = 1 : si64, torch.onnx.exclude_outside = 1 : si64, torch.onnx.mode = "linear"} : (!torch.vtensor<[7],f32>, !torch.none, !torch.none, !torch.vtensor<[1],si64>) -> !torch.vtensor<[3],f32>
"func.return"(%6) : (!torch.vtensor<[3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x1x2x3xf32=-1 -2 -3 -4 -5 -6
// input: 1x5xf32=0 1 0 6 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,2,3],f32>, !torch.vtensor<[1,5],f32>) -> !torch.vtensor<[1,1,1,3],f32>, sym_name = "main"}> ({
^bb0(%arg4: !torch.vtensor<[1,1,2,3],f32>, %arg5: !torch.vtensor<[1,5],f32>):
%2 = "torch.operator"(%arg4, %arg5) <{name = "onnx.MaxRoiPool"}> {torch.onnx.pooled_shape = [1 : si64, 3 : si64]} : (!torch.vtensor<[1,1,2,3],f32>, !torch.vtensor<[1,5],f32>) -> !torch.vtensor<[1,1,1,3],f32>
"func.return"(%2) : (!torch.vtensor<[1,1,1,3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x5x2xf32=-6 5 -4 -9 6 4 9 7 0 2
// input: i64=2
// input: 3xf32=1 2 1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,5,2],f32>, !torch.vtensor<[],si64>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[1,2,3,2],f32>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[1,5,2],f32>, %arg1: !torch.vtensor<[],si64>, %arg2: !torch.vtensor<[3],f32>):
%0 = "torch.operator"(%arg0, %arg1, %arg2) <{name = "onnx.STFT"}> {torch.onnx.onesided = 0 : si64} : (!torch.vtensor<[1,5,2],f32>, !torch.vtensor<[],si64>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[1,2,3,2],f32>
"func.return"(%0) : (!torch.vtensor<[1,2,3,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x5xf32=1 2 3 4 5
// input: 2xi64=2 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,5],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,2],f32>, sym_name = "main"}> ({
^bb0(%arg17: !torch.vtensor<[1,5],f32>, %arg18: !torch.vtensor<[2],si64>):
%12 = "torch.operator"(%arg17, %arg18) <{name = "onnx.CenterCropPad"}> {torch.onnx.axes = [-1 : si64, 0 : si64]} : (!torch.vtensor<[1,5],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,2],f32>
"func.return"(%12) : (!torch.vtensor<[2,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x1x2x2xf32=1 2 3 4
// input: 1x1x1x2xf32=1 10
// input: 1x4x2x1xf32=-0.25 0.75 -0.75 -0.75 0.25 -0.75 -0.5 -0.5
// input: 1xf32=0.5
// input: 1x2x2x1xf32=-6 6 -3 -8
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,2,2],f32>, !torch.vtensor<[1,1,1,2],f32>, !torch.vtensor<[1,4,2,1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1,2,2,1],f32>) -> !torch.vtensor<[1,1,2,1],f32>, sym_name = "main"}> ({
^bb0(%arg27: !torch.vtensor<[1,1,2,2],f32>, %arg28: !torch.vtensor<[1,1,1,2],f32>, %arg29: !torch.vtensor<[1,4,2,1],f32>, %arg30: !torch.vtensor<[1],f32>, %arg31: !torch.vtensor<[1,2,2,1],f32>):
%18 = "torch.operator"(%arg27, %arg28, %arg29, %arg30, %arg31) <{name = "onnx.DeformConv"}> : (!torch.vtensor<[1,1,2,2],f32>, !torch.vtensor<[1,1,1,2],f32>, !torch.vtensor<[1,4,2,1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1,2,2,1],f32>) -> !torch.vtensor<[1,1,2,1],f32>
"func.return"(%18) : (!torch.vtensor<[1,1,2,1],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 4xf32=1 2 3 4
// input: 1xi64=2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[4],f32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg10: !torch.vtensor<[4],f32>, %arg11: !torch.vtensor<[1],si64>):
%7 = "torch.constant.none"() : () -> !torch.none
%8 = "torch.operator"(%arg10, %7, %7, %arg11) <{name = "onnx.Resize"}> {torch.onnx.nearest_mode = "round_prefer_ceil"} : (!torch.vtensor<[4],f32>, !torch.none, !torch.none, !torch.vtensor<[1],si64>) -> !torch.vtensor<[2],f32>
"func.return"(%8) : (!torch.vtensor<[2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 3xf32=1 5 2
// input: 2xf32=0.25 1.25
// input: 1xi64=5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[5],f32>, sym_name = "main"}> ({
^bb0(%arg12: !torch.vtensor<[3],f32>, %arg13: !torch.vtensor<[2],f32>, %arg14: !torch.vtensor<[1],si64>):
%9 = "torch.constant.none"() : () -> !torch.none
%10 = "torch.operator"(%arg12, %arg13, %9, %arg14) <{name = "onnx.Resize"}> {torch.onnx.coordinate_transformation_mode = "tf_crop_and_resize", torch.onnx.extrapolation_value = 9.000000e+00 : f32, torch.onnx.mode = "linear"} : (!torch.vtensor<[3],f32>, !torch.vtensor<[2],f32>, !torch.none, !torch.vtensor<[1],si64>) -> !torch.vtensor<[5],f32>
"func.return"(%10) : (!torch.vtensor<[5],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x2x2x3xf32=-9 8 4 -6 -1 -7 -2 -7 0 2 4 -4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2,2,3],f32>) -> (!torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,2,1,2],si64>), sym_name = "main"}> ({
^bb0(%arg26: !torch.vtensor<[1,2,2,3],f32>):
%17:2 = "torch.operator"(%arg26) <{name = "onnx.MaxPool"}> {torch.onnx.kernel_shape = [2 : si64, 2 : si64], torch.onnx.storage_order = 1 : si64} : (!torch.vtensor<[1,2,2,3],f32>) -> (!torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,2,1,2],si64>)
"func.return"(%17#0, %17#1) : (!torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,2,1,2],si64>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x1x2xf32=1 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[1,1,1],f32>, sym_name = "main"}> ({
^bb0(%arg25: !torch.vtensor<[1,1,2],f32>):
%16 = "torch.operator"(%arg25) <{name = "onnx.AveragePool"}> {torch.onnx.ceil_mode = 1 : si64, torch.onnx.count_include_pad = 1 : si64, torch.onnx.kernel_shape = [3 : si64], torch.onnx.pads = [1 : si64, 1 : si64], torch.onnx.strides = [3 : si64]} : (!torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[1,1,1],f32>
"func.return"(%16) : (!torch.vtensor<[1,1,1],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x2x3xf32=-8 7 5 -8 -6 3
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2,3],f32>) -> !torch.vtensor<[1,2,1],f32>, sym_name = "main"}> ({
^bb0(%arg24: !torch.vtensor<[1,2,3],f32>):
%15 = "torch.operator"(%arg24) <{name = "onnx.GlobalLpPool"}> {torch.onnx.p = 3 : si64} : (!torch.vtensor<[1,2,3],f32>) -> !torch.vtensor<[1,2,1],f32>
"func.return"(%15) : (!torch.vtensor<[1,2,1],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x1x3xf32=1 2 3
// input: 1x1x3xf32=1 10 100
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,3],f32>, !torch.vtensor<[1,1,3],f32>) -> !torch.vtensor<[1,1,6],f32>, sym_name = "main"}> ({
^bb0(%arg47: !torch.vtensor<[1,1,3],f32>, %arg48: !torch.vtensor<[1,1,3],f32>):
%22 = "torch.operator"(%arg47, %arg48) <{name = "onnx.ConvTranspose"}> {torch.onnx.output_shape = [6 : si64], torch.onnx.strides = [2 : si64]} : (!torch.vtensor<[1,1,3],f32>, !torch.vtensor<[1,1,3],f32>) -> !torch.vtensor<[1,1,6],f32>
"func.return"(%22) : (!torch.vtensor<[1,1,6],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x2x3xf32=1 2 3 4 5 6
// input: 2xi64=1 3
// input: 2xi64=1 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[1,1,1,3],f32>, sym_name = "main"}> ({
^bb0(%arg19: !torch.vtensor<[1,2,3],f32>, %arg20: !torch.vtensor<[2],si64>, %arg21: !torch.vtensor<[2],si64>):
%13 = "torch.operator"(%arg19, %arg20, %arg21) <{name = "onnx.Col2Im"}> {torch.onnx.pads = [0 : si64, 1 : si64, 0 : si64, 0 : si64]} : (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[1,1,1,3],f32>
"func.return"(%13) : (!torch.vtensor<[1,1,1,3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x1x4xf32=1 2 3 4
// input: 1x1x2xf32=1 10
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[1,1,4],f32>, sym_name = "main"}> ({
^bb0(%arg49: !torch.vtensor<[1,1,4],f32>, %arg50: !torch.vtensor<[1,1,2],f32>):
%23 = "torch.operator"(%arg49, %arg50) <{name = "onnx.Conv"}> {torch.onnx.auto_pad = "SAME_LOWER"} : (!torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[1,1,4],f32>
"func.return"(%23) : (!torch.vtensor<[1,1,4],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x3x2xf32=-8 -4 -4 1 7 -1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,3,2],f32>) -> !torch.vtensor<[1,4,1],f32>, sym_name = "main"}> ({
^bb0(%arg3: !torch.vtensor<[1,3,2],f32>):
%1 = "torch.operator"(%arg3) <{name = "onnx.DFT"}> {torch.onnx.inverse = 1 : si64, torch.onnx.onesided = 1 : si64} : (!torch.vtensor<[1,3,2],f32>) -> !torch.vtensor<[1,4,1],f32>
"func.return"(%1) : (!torch.vtensor<[1,4,1],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x2x2xf32=1 2 3 4
// input: 1x2x2xi64=1 2 4 7
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],si64>) -> !torch.vtensor<[1,2,4],f32>, sym_name = "main"}> ({
^bb0(%arg22: !torch.vtensor<[1,2,2],f32>, %arg23: !torch.vtensor<[1,2,2],si64>):
%14 = "torch.operator"(%arg22, %arg23) <{name = "onnx.MaxUnpool"}> {torch.onnx.kernel_shape = [2 : si64], torch.onnx.strides = [2 : si64]} : (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],si64>) -> !torch.vtensor<[1,2,4],f32>
"func.return"(%14) : (!torch.vtensor<[1,2,4],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x2xf32=1 2
// input: 2xf32=1 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[1,4],f32>, sym_name = "main"}> ({
^bb0(%arg15: !torch.vtensor<[1,2],f32>, %arg16: !torch.vtensor<[2],f32>):
%11 = "torch.operator"(%arg15, %arg16) <{name = "onnx.Upsample"}> {torch.onnx.mode = "linear"} : (!torch.vtensor<[1,2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[1,4],f32>
"func.return"(%11) : (!torch.vtensor<[1,4],f32>) -> ()
}) {torch.onnx_meta.opset_version = 9 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x1x1x3xui8=1 2 3
// input: 2x1x1x2xui8=1 2 3 4
// input: ui8=2
// input: 2xui8=0 9
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,1,3],ui8>, !torch.vtensor<[2,1,1,2],ui8>, !torch.vtensor<[],ui8>, !torch.vtensor<[2],ui8>) -> !torch.vtensor<[1,2,1,3],si32>, sym_name = "main"}> ({
^bb0(%arg43: !torch.vtensor<[1,1,1,3],ui8>, %arg44: !torch.vtensor<[2,1,1,2],ui8>, %arg45: !torch.vtensor<[],ui8>, %arg46: !torch.vtensor<[2],ui8>):
%21 = "torch.operator"(%arg43, %arg44, %arg45, %arg46) <{name = "onnx.ConvInteger"}> {torch.onnx.pads = [0 : si64, 1 : si64, 0 : si64, 0 : si64]} : (!torch.vtensor<[1,1,1,3],ui8>, !torch.vtensor<[2,1,1,2],ui8>, !torch.vtensor<[],ui8>, !torch.vtensor<[2],ui8>) -> !torch.vtensor<[1,2,1,3],si32>
"func.return"(%21) : (!torch.vtensor<[1,2,1,3],si32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
"func.func"() <{function_type = () -> tensor<1x1x7x1xf32>, sym_name = "main"}> ({
%1 = "stablehlo.iota"() <{iota_dimension = 2 : i64}> : () -> tensor<1x1x1600x640xf32>
%2 = "stablehlo.constant"() <{value = dense<1.000000e+00> : tensor<1x1x3x3xf32>}> : () -> tensor<1x1x3x3xf32>
%3 = "stablehlo.convolution"(%1, %2) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1]>, feature_group_count = 1 : i64, padding = dense<[[1, 1], [0, 0]]> : tensor<2x2xi64>, window_strides = array<i64: 2, 1>}> : (tensor<1x1x1600x640xf32>, tensor<1x1x3x3xf32>) -> tensor<1x1x800x638xf32>
%4 = "stablehlo.slice"(%3) <{limit_indices = array<i64: 1, 1, 800, 6>, start_indices = array<i64: 0, 0, 0, 5>, strides = array<i64: 1, 1, 133, 1>}> : (tensor<1x1x800x638xf32>) -> tensor<1x1x7x1xf32>
"func.return"(%4) : (tensor<1x1x7x1xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3xi32=1 2 3
// input: i32=0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3xi32>, tensor<i32>) -> tensor<4xi32>, sym_name = "main"}> ({
^bb0(%arg11: tensor<3xi32>, %arg12: tensor<i32>):
%10 = "stablehlo.reduce_window"(%arg11, %arg12) <{base_dilations = array<i64: 2>, padding = dense<1> : tensor<1x2xi64>, window_dilations = array<i64: 3>, window_dimensions = array<i64: 2>}> ({
^bb0(%arg13: tensor<i32>, %arg14: tensor<i32>):
%11 = "stablehlo.add"(%arg13, %arg14) : (tensor<i32>, tensor<i32>) -> tensor<i32>
"stablehlo.return"(%11) : (tensor<i32>) -> ()
}) : (tensor<3xi32>, tensor<i32>) -> tensor<4xi32>
"func.return"(%10) : (tensor<4xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xcf64=(-1,2) (-5,0) (-2,2) (6,9)
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x2xcomplex<f32>>) -> tensor<2x3xf32>, sym_name = "main"}> ({
^bb0(%arg3: tensor<2x2xcomplex<f32>>):
%6 = "stablehlo.fft"(%arg3) <{fft_length = array<i64: 2, 3>, fft_type = #stablehlo<fft_type IRFFT>}> : (tensor<2x2xcomplex<f32>>) -> tensor<2x3xf32>
"func.return"(%6) : (tensor<2x3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x2xi8=100 -100
// input: 1x1x2xi8=100 3
// input: 1x2xi64=1 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x1x2xi8>, tensor<1x1x2xi8>, tensor<1x2xi64>) -> tensor<1x1x2xi32>, sym_name = "main"}> ({
^bb0(%arg15: tensor<1x1x2xi8>, %arg16: tensor<1x1x2xi8>, %arg17: tensor<1x2xi64>):
%12 = "stablehlo.dynamic_conv"(%arg15, %arg16, %arg17) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>, feature_group_count = 1 : i64}> : (tensor<1x1x2xi8>, tensor<1x1x2xi8>, tensor<1x2xi64>) -> tensor<1x1x2xi32>
"func.return"(%12) : (tensor<1x1x2xi32>) -> ()
}) : () -> ()
}) : () -> ()
