// input: 1x1x3x2xf32=-9 -8 6 1 0 5
// input: 1x2x2x2xf32=-8 4 -3 8 -7 -5 -9 3
// input: 1xf32=0.5
// input: 1xf32=0
// input: 1xf32=0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x1x3x2xf32>, tensor<1x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2x4xf32>, sym_name = "main"}> ({
^bb0(%arg23: tensor<1x1x3x2xf32>, %arg24: tensor<1x2x2x2xf32>, %arg25: tensor<1xf32>, %arg26: tensor<1xf32>, %arg27: tensor<1xf32>):
%22 = "tosa.depthwise_conv2d"(%arg23, %arg24, %arg25, %arg26, %arg27) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<1x1x3x2xf32>, tensor<1x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2x4xf32>
"func.return"(%22) : (tensor<1x1x2x4xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x2x4xf32=-9 -1 5 -6 -1 -5 7 2
// input: 1x2x4xf32=-6 -5 -1 -9 -8 -8 -3 -1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>), sym_name = "main"}> ({
^bb0(%arg1: tensor<1x2x4xf32>, %arg2: tensor<1x2x4xf32>):
%1:2 = "tosa.fft2d"(%arg1, %arg2) <{inverse = true}> : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
"func.return"(%1#0, %1#1) : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x3x1xf32=-1 nan nan
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x1x3x1xf32>) -> tensor<1x1x2x1xf32>, sym_name = "main"}> ({
^bb0(%arg6: tensor<1x1x3x1xf32>):
%14 = "tosa.max_pool2d"(%arg6) <{kernel = array<i64: 1, 2>, nan_mode = #tosa.nan_mode<IGNORE>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<1x1x3x1xf32>) -> tensor<1x1x2x1xf32>
"func.return"(%14) : (tensor<1x1x2x1xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x2x4xf32=-9 -1 5 -6 -1 -5 7 2
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>), sym_name = "main"}> ({
^bb0(%arg0: tensor<1x2x4xf32>):
%0:2 = "tosa.rfft2d"(%arg0) : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
"func.return"(%0#0, %0#1) : (tensor<1x2x3xf32>, tensor<1x2x3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x2x1x2x1xf32=4 1 -9 -3
// input: 1x2x1x2x1xf32=-9 -9 7 -6
// input: 1xf32=0.5
// input: 1xf32=0
// input: 1xf32=0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x2x1x2x1xf32>, tensor<1x2x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x1x2x1xf32>, sym_name = "main"}> ({
^bb0(%arg18: tensor<1x2x1x2x1xf32>, %arg19: tensor<1x2x1x2x1xf32>, %arg20: tensor<1xf32>, %arg21: tensor<1xf32>, %arg22: tensor<1xf32>):
%21 = "tosa.conv3d"(%arg18, %arg19, %arg20, %arg21, %arg22) <{acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 1, 0, 0, 0, 0, 1>, stride = array<i64: 1, 1, 1>}> : (tensor<1x2x1x2x1xf32>, tensor<1x2x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x1x2x1xf32>
"func.return"(%21) : (tensor<1x2x1x2x1xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x3x1xf32=1 2 3
// input: 1xf32=0
// input: 1xf32=0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x1x3x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2x1xf32>, sym_name = "main"}> ({
^bb0(%arg7: tensor<1x1x3x1xf32>, %arg8: tensor<1xf32>, %arg9: tensor<1xf32>):
%15 = "tosa.const_shape"() <{values = dense<[1, 2]> : tensor<2xindex>}> : () -> !tosa.shape<2>
%16 = "tosa.const_shape"() <{values = dense<[1, 2]> : tensor<2xindex>}> : () -> !tosa.shape<2>
%17 = "tosa.const_shape"() <{values = dense<[0, 0, 1, 0]> : tensor<4xindex>}> : () -> !tosa.shape<4>
%18 = "tosa.avg_pool2d_adaptive"(%arg7, %arg8, %arg9, %15, %16, %17) <{acc_type = f32}> : (tensor<1x1x3x1xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x1x2x1xf32>
"func.return"(%18) : (tensor<1x1x2x1xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x5x1xi8=2 3 -2 127 127
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x1x5x1xi8>) -> tensor<1x1x5x1xi8>, sym_name = "main"}> ({
^bb0(%arg1: tensor<1x1x5x1xi8>):
%1 = "tosa.avg_pool2d"(%arg1) <{acc_type = i32, kernel = array<i64: 1, 2>, pad = array<i64: 0, 0, 1, 0>, quantization_info = #tosa.unary_quant<input_zp = 1, output_zp = 3>, stride = array<i64: 1, 1>}> : (tensor<1x1x5x1xi8>) -> tensor<1x1x5x1xi8>
"func.return"(%1) : (tensor<1x1x5x1xi8>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x3x2xi8=65 84 -112 77 86 -105
// input: 2x1x2x2xi8=-85 -13 -111 -61 52 -87 -13 8
// input: 2xi32=6 8
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x1x3x2xi8>, tensor<2x1x2x2xi8>, tensor<2xi32>) -> tensor<1x1x2x2xi32>, sym_name = "main"}> ({
^bb0(%arg5: tensor<1x1x3x2xi8>, %arg6: tensor<2x1x2x2xi8>, %arg7: tensor<2xi32>):
%3 = "tosa.conv2d"(%arg5, %arg6, %arg7) <{dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>, quantization_info = #tosa.conv_quant<input_zp = 5, weight_zp = -3>, stride = array<i64: 1, 2>}> : (tensor<1x1x3x2xi8>, tensor<2x1x2x2xi8>, tensor<2xi32>) -> tensor<1x1x2x2xi32>
"func.return"(%3) : (tensor<1x1x2x2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x2x1xi8=10 -20
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x1x2x1xi8>) -> tensor<1x1x4x1xi32>, sym_name = "main"}> ({
^bb0(%arg0: tensor<1x1x2x1xi8>):
%0 = "tosa.resize"(%arg0) <{border = array<i64: 0, 1>, mode = "BILINEAR", offset = array<i64: 0, -1>, scale = array<i64: 1, 1, 4, 2>}> : (tensor<1x1x2x1xi8>) -> tensor<1x1x4x1xi32>
"func.return"(%0) : (tensor<1x1x4x1xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x2x2xf32=-3 -6 -3 0
// input: 1x1x3x2xf32=-1 -4 -6 6 3 -7
// input: 1xf32=0.5
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x1x2x2xf32>, tensor<1x1x3x2xf32>, tensor<1xf32>) -> tensor<1x1x6x1xf32>, sym_name = "main"}> ({
^bb0(%arg2: tensor<1x1x2x2xf32>, %arg3: tensor<1x1x3x2xf32>, %arg4: tensor<1xf32>):
%2 = "tosa.transpose_conv2d"(%arg2, %arg3, %arg4) <{out_pad = array<i64: 0, 0, -1, 2>, out_shape = array<i64: 1, 1, 6, 1>, stride = array<i64: 1, 2>}> : (tensor<1x1x2x2xf32>, tensor<1x1x3x2xf32>, tensor<1xf32>) -> tensor<1x1x6x1xf32>
"func.return"(%2) : (tensor<1x1x6x1xf32>) -> ()
}) : () -> ()
}) : () -> ()
