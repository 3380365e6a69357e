// input: 1x2x4xf32=0.25 0.25 1.25 -1.75 0 1.5 0.5 0.25
// input: 1x2x2xf32=-2 1.75 -1.25 -0.75
// input: 1x2x2xf32=0.75 -0.25 0.25 0.5
// input: 2x3xf32=-1.5 -2 2 1.25 -1.5 0.75
// input: 1x1x1x2xf32=0 1
// input: 1x1x1x2xf32=-1.5 0.75
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[2,3],f32>, !torch.vtensor<[1,1,1,2],f32>, !torch.vtensor<[1,1,1,2],f32>) -> (!torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,2,2,3],f32>), sym_name = "main"}> ({
^bb0(%arg45: !torch.vtensor<[1,2,4],f32>, %arg46: !torch.vtensor<[1,2,2],f32>, %arg47: !torch.vtensor<[1,2,2],f32>, %arg48: !torch.vtensor<[2,3],f32>, %arg49: !torch.vtensor<[1,1,1,2],f32>, %arg50: !torch.vtensor<[1,1,1,2],f32>):
%15:4 = "torch.operator"(%arg45, %arg46, %arg47, %arg48, %arg49, %arg50) <{name = "onnx.Attention"}> {torch.onnx.is_causal = 1 : si64, torch.onnx.kv_num_heads = 1 : si64, torch.onnx.q_num_heads = 2 : si64, torch.onnx.qk_matmul_output_mode = 2 : si64, torch.onnx.softcap = 2.000000e+00 : f32} : (!torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[2,3],f32>, !torch.vtensor<[1,1,1,2],f32>, !torch.vtensor<[1,1,1,2],f32>) -> (!torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,2,2,3],f32>)
"func.return"(%15#0, %15#1, %15#2, %15#3) : (!torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,2,2,3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 23 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x1x1xf32=1.75
// input: 1x1x1xf32=2
// input: 1x1x1xf32=-0.5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,1,1],f32>) -> !torch.vtensor<[1,1,1],f32>, sym_name = "main"}> ({
^bb0(%arg51: !torch.vtensor<[1,1,1],f32>, %arg52: !torch.vtensor<[1,1,1],f32>, %arg53: !torch.vtensor<[1,1,1],f32>):
%16 = "torch.constant.none"() : () -> !torch.none
%17 = "torch.constant.float"() <{value = 5.000000e-01 : f64}> : () -> !torch.float
%18 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
%19 = "torch.aten.scaled_dot_product_attention"(%arg51, %arg52, %arg53, %16, %17, %18, %16, %18) : (!torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,1,1],f32>, !torch.none, !torch.float, !torch.bool, !torch.none, !torch.bool) -> !torch.vtensor<[1,1,1],f32>
"func.return"(%19) : (!torch.vtensor<[1,1,1],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x2x6xf32=-2 0.5 1.25 1.75 1.25 -0.25 1.75 -2 0.75 0 0.75 1.5
// input: 1xi32=1
// input: i32=2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2,6],f32>, !torch.vtensor<[1],si32>, !torch.vtensor<[],si32>) -> (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,1,2,2],f32>, !torch.vtensor<[1,1,2,2],f32>), sym_name = "main"}> ({
^bb0(%arg17: !torch.vtensor<[1,2,6],f32>, %arg18: !torch.vtensor<[1],si32>, %arg19: !torch.vtensor<[],si32>):
%7 = "torch.constant.none"() : () -> !torch.none
%8:3 = "torch.operator"(%arg17, %7, %7, %7, %7, %arg18, %arg19) <{name = "onnx.GroupQueryAttention"}> {torch.onnx.kv_num_heads = 1 : si64, torch.onnx.num_heads = 1 : si64} : (!torch.vtensor<[1,2,6],f32>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.vtensor<[1],si32>, !torch.vtensor<[],si32>) -> (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,1,2,2],f32>, !torch.vtensor<[1,1,2,2],f32>)
"func.return"(%8#0, %8#1, %8#2) : (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,1,2,2],f32>, !torch.vtensor<[1,1,2,2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 17 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x2x2xf32=-1.5 1.25 -2 -0.25
// input: 1x3x2xf32=-1.75 -1 2 -0.5 0.5 2
// input: 1x3x2xf32=2 -1.75 -0.75 2 1 -0.25
// input: 3x2xi1=1 0 1 1 0 1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x2x2xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>, tensor<3x2xi1>) -> tensor<1x2x2xf32>, sym_name = "main"}> ({
^bb0(%arg7: tensor<1x2x2xf32>, %arg8: tensor<1x3x2xf32>, %arg9: tensor<1x3x2xf32>, %arg10: tensor<3x2xi1>):
%3 = "arith.constant"() <{value = 5.000000e-01 : f32}> : () -> f32
%4 = "iree_linalg_ext.attention"(%arg7, %arg8, %arg9, %3, %arg10, %arg7) <{indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d3, d2)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> ()>, affine_map<(d0, d1, d2, d3, d4) -> (d3, d1)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d4, d1)>]}> ({
^bb0(%arg11: f32):
%5 = "arith.negf"(%arg11) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
"iree_linalg_ext.yield"(%5) : (f32) -> ()
}) : (tensor<1x2x2xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>, f32, tensor<3x2xi1>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
"func.return"(%4) : (tensor<1x2x2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x1x2x6xf32=-1.75 1.25 1 0.25 0.75 -1.75 0.5 -0.25 -2 -2 -0.25 1
// input: 3x2xf32=0.75 -1.5 -1.5 -1 -0.5 -1.5
// input: 3x2xf32=-2 -0.5 -1.75 -1.25 -1.25 -0.5
// input: 1x2xi64=2 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,2,6],f32>, !torch.vtensor<[3,2],f32>, !torch.vtensor<[3,2],f32>, !torch.vtensor<[1,2],si64>) -> !torch.vtensor<[1,1,2,6],f32>, sym_name = "main"}> ({
^bb0(%arg33: !torch.vtensor<[1,1,2,6],f32>, %arg34: !torch.vtensor<[3,2],f32>, %arg35: !torch.vtensor<[3,2],f32>, %arg36: !torch.vtensor<[1,2],si64>):
%11 = "torch.operator"(%arg33, %arg34, %arg35, %arg36) <{name = "onnx.RotaryEmbedding"}> {torch.onnx.interleaved = 1 : si64, torch.onnx.rotary_embedding_dim = 4 : si64} : (!torch.vtensor<[1,1,2,6],f32>, !torch.vtensor<[3,2],f32>, !torch.vtensor<[3,2],f32>, !torch.vtensor<[1,2],si64>) -> !torch.vtensor<[1,1,2,6],f32>
"func.return"(%11) : (!torch.vtensor<[1,1,2,6],f32>) -> ()
}) {torch.onnx_meta.opset_version = 23 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x1x4x1xf32=-0.5 -1.5 -1.75 1.75
// input: 1x1x4x1xf32=0.5 -2 -1 0.75
// input: 1x1x4x1xf32=-1 1 -1 0.5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,4,1],f32>, !torch.vtensor<[1,1,4,1],f32>, !torch.vtensor<[1,1,4,1],f32>) -> !torch.vtensor<[1,1,4,1],f32>, sym_name = "main"}> ({
^bb0(%arg37: !torch.vtensor<[1,1,4,1],f32>, %arg38: !torch.vtensor<[1,1,4,1],f32>, %arg39: !torch.vtensor<[1,1,4,1],f32>):
%12 = "torch.operator"(%arg37, %arg38, %arg39) <{name = "onnx.Attention"}> {torch.onnx.left_window_size = 1 : si64, torch.onnx.right_window_size = 0 : si64} : (!torch.vtensor<[1,1,4,1],f32>, !torch.vtensor<[1,1,4,1],f32>, !torch.vtensor<[1,1,4,1],f32>) -> !torch.vtensor<[1,1,4,1],f32>
"func.return"(%12) : (!torch.vtensor<[1,1,4,1],f32>) -> ()
}) {torch.onnx_meta.opset_version = 25 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x2x2xf32=-1.5 1.25 -2 -0.25
// input: 1x3x2xf32=-1.75 -1 2 -0.5 0.5 2
// input: 1x3x2xf32=2 -1.75 -0.75 2 1 -0.25
// input: 1x2x3xf32=-1.75 0.75 -1.5 1.75 -1 -0.25
// input: 1x2x2xf32=-0 0 -0 -0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x2x2xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>, tensor<1x2x3xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>, sym_name = "main"}> ({
^bb0(%arg12: tensor<1x2x2xf32>, %arg13: tensor<1x3x2xf32>, %arg14: tensor<1x3x2xf32>, %arg15: tensor<1x2x3xf32>, %arg16: tensor<1x2x2xf32>):
%6 = "tm_tensor.attention"(%arg12, %arg13, %arg14, %arg15, %arg16) <{operandSegmentSizes = array<i32: 4, 1>}> : (tensor<1x2x2xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>, tensor<1x2x3xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
"func.return"(%6) : (tensor<1x2x2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x3xf32=4 0 0 2 10 0 -2 2 6
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3x3xf32>) -> tensor<3x3xf32>, sym_name = "main"}> ({
^bb0(%arg5: tensor<3x3xf32>):
%3 = "stablehlo.cholesky"(%arg5) <{lower = true}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
"func.return"(%3) : (tensor<3x3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x2xf32=1 1.75 -0.25 1 -1.25 -0.25
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[3,2],f32>) -> (!torch.vtensor<[3,3],f32>, !torch.vtensor<[3,2],f32>), sym_name = "main"}> ({
^bb0(%arg6: !torch.vtensor<[3,2],f32>):
%4 = "torch.constant.str"() <{value = "complete"}> : () -> !torch.str
%5:2 = "torch.aten.linalg_qr"(%arg6, %4) : (!torch.vtensor<[3,2],f32>, !torch.str) -> (!torch.vtensor<[3,3],f32>, !torch.vtensor<[3,2],f32>)
"func.return"(%5#0, %5#1) : (!torch.vtensor<[3,3],f32>, !torch.vtensor<[3,2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2x2xf32=0 1 2 3 0 2 0 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2,2],f32>) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>), sym_name = "main"}> ({
^bb0(%arg7: !torch.vtensor<[2,2,2],f32>):
%6:2 = "torch.aten.linalg_slogdet"(%arg7) : (!torch.vtensor<[2,2,2],f32>) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>)
"func.return"(%6#0, %6#1) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 3x3xf32=1.75 -0.5 -2 1.25 -0.75 -0.25 2 -0.5 -1
// input: 3x2xf32=-1.25 1.5 -1.25 0.5 -1 1.25
"builtin.module"() ({
"func.func"() <{function_type = (tensor<3x3xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>, sym_name = "main"}> ({
^bb0(%arg0: tensor<3x3xf32>, %arg1: tensor<3x2xf32>):
%0 = "stablehlo.triangular_solve"(%arg0, %arg1) <{left_side = true, lower = false, transpose_a = #stablehlo<transpose TRANSPOSE>, unit_diagonal = true}> : (tensor<3x3xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
"func.return"(%0) : (tensor<3x2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2x2xf32=0 1 2 3 1 2 2 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,2,2],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg8: !torch.vtensor<[2,2,2],f32>):
%7 = "torch.operator"(%arg8) <{name = "onnx.Det"}> : (!torch.vtensor<[2,2,2],f32>) -> !torch.vtensor<[2],f32>
"func.return"(%7) : (!torch.vtensor<[2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 22 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x1x2xi8=3 -128
// input: 1x2x1xi8=1 127
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x1x2xi8>, tensor<1x2x1xi8>) -> tensor<1x1x1xi32>, sym_name = "main"}> ({
^bb0(%arg3: tensor<1x1x2xi8>, %arg4: tensor<1x2x1xi8>):
%2 = "tosa.matmul"(%arg3, %arg4) <{quantization_info = #tosa.matmul_quant<a_zp = 1, b_zp = -2>}> : (tensor<1x1x2xi8>, tensor<1x2x1xi8>) -> tensor<1x1x1xi32>
"func.return"(%2) : (tensor<1x1x1xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2x3xf32=0.25 1.5 -1.25 1 2 -1.75 -1 -1.5 -1 -0.75 -1.75 1.75
// input: 3x1x2xf32=-1 1.75 1 -1.5 0.75 1.25
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x2x3xf32>, tensor<3x1x2xf32>) -> tensor<2x2x1xf32>, sym_name = "main"}> ({
^bb0(%arg43: tensor<2x2x3xf32>, %arg44: tensor<3x1x2xf32>):
%21 = "stablehlo.dot_general"(%arg43, %arg44) <{dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [1], rhs_batching_dimensions = [2], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [0]>}> : (tensor<2x2x3xf32>, tensor<3x1x2xf32>) -> tensor<2x2x1xf32>
"func.return"(%21) : (tensor<2x2x1xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x2xi8=127 -128
// input: 2x1xi8=127 -128
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2],si8>, !torch.vtensor<[2,1],si8>) -> !torch.vtensor<[1,1],si32>, sym_name = "main"}> ({
^bb0(%arg33: !torch.vtensor<[1,2],si8>, %arg34: !torch.vtensor<[2,1],si8>):
%15 = "torch.aten._int_mm"(%arg33, %arg34) : (!torch.vtensor<[1,2],si8>, !torch.vtensor<[2,1],si8>) -> !torch.vtensor<[1,1],si32>
"func.return"(%15) : (!torch.vtensor<[1,1],si32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x1x2xf32=0.75 1 1.25 -0.5
// input: 3x2x1xf32=1.5 0.5 0.5 -0.5 -0.75 -0.5
// input: 2xf32=1 0
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,1,2],f32>, !torch.vtensor<[3,2,1],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[1,2,3],f32>, sym_name = "main"}> ({
^bb0(%arg7: !torch.vtensor<[2,1,2],f32>, %arg8: !torch.vtensor<[3,2,1],f32>, %arg9: !torch.vtensor<[2],f32>):
%4 = "torch.constant.str"() <{value = "...i,...ij,k->j..."}> : () -> !torch.str
%5 = "torch.prim.ListConstruct"(%arg7, %arg8, %arg9) : (!torch.vtensor<[2,1,2],f32>, !torch.vtensor<[3,2,1],f32>, !torch.vtensor<[2],f32>) -> !torch.list<vtensor>
%6 = "torch.constant.none"() : () -> !torch.none
%7 = "torch.aten.einsum"(%4, %5, %6) : (!torch.str, !torch.list<vtensor>, !torch.none) -> !torch.vtensor<[1,2,3],f32>
"func.return"(%7) : (!torch.vtensor<[1,2,3],f32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x18xf32=0.5 1.5 1.25 -1.5 2 1 0.75 -1.25 1.75 -0.5 2 -1.25 -1.75 1.5 0.25 -0.5 2 2
// input: 1x2x8xui8=229 191 133 24 113 56 36 142 196 79 206 140 46 241 103 75
// input: 2xf32=0.5 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,18],f32>, !torch.vtensor<[1,2,8],ui8>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[1,1],f32>, sym_name = "main"}> ({
^bb0(%arg17: !torch.vtensor<[1,18],f32>, %arg18: !torch.vtensor<[1,2,8],ui8>, %arg19: !torch.vtensor<[2],f32>):
%11 = "torch.operator"(%arg17, %arg18, %arg19) <{name = "onnx.MatMulNBits"}> {torch.onnx.K = 18 : si64, torch.onnx.N = 1 : si64, torch.onnx.bits = 4 : si64, torch.onnx.block_size = 16 : si64} : (!torch.vtensor<[1,18],f32>, !torch.vtensor<[1,2,8],ui8>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[1,1],f32>
"func.return"(%11) : (!torch.vtensor<[1,1],f32>) -> ()
}) {torch.onnx_meta.opset_version = 17 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x3x2xf32=-0.5 -1 -1.25 -0.75 1 -0.75 1.75 0.25 -1.5 2 1.5 1.25
// input: 3x1x2xf32=-1.5 1.25 0.75 1 1 0.5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,3,2],f32>, !torch.vtensor<[3,1,2],f32>) -> !torch.vtensor<[3,2,1],f32>, sym_name = "main"}> ({
^bb0(%arg31: !torch.vtensor<[2,3,2],f32>, %arg32: !torch.vtensor<[3,1,2],f32>):
%14 = "torch.operator"(%arg31, %arg32) <{name = "onnx.FusedMatMul"}> {torch.onnx.alpha = 5.000000e-01 : f32, torch.onnx.transA = 1 : si64, torch.onnx.transB = 1 : si64, torch.onnx.transBatchA = 1 : si64} : (!torch.vtensor<[2,3,2],f32>, !torch.vtensor<[3,1,2],f32>) -> !torch.vtensor<[3,2,1],f32>
"func.return"(%14) : (!torch.vtensor<[3,2,1],f32>) -> ()
}) {torch.onnx_meta.opset_version = 17 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2xf32=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%arg0: !torch.vtensor<[2],f32>):
%0 = "torch.operator"(%arg0) <{name = "onnx.Einsum"}> {torch.onnx.equation = "i->j"} : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
"func.return"(%0) : (!torch.vtensor<[2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
// -----
// input: 2x0xf32
// input: 3x0xf32
// input: 3xf32=-0.25 -1.25 0.25
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2,0],f32>, !torch.vtensor<[3,0],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,3],f32>, sym_name = "main"}> ({
^bb0(%arg37: !torch.vtensor<[2,0],f32>, %arg38: !torch.vtensor<[3,0],f32>, %arg39: !torch.vtensor<[3],f32>):
%17 = "torch.aten.linear"(%arg37, %arg38, %arg39) : (!torch.vtensor<[2,0],f32>, !torch.vtensor<[3,0],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,3],f32>
"func.return"(%17) : (!torch.vtensor<[2,3],f32>) -> ()
}) : () -> ()
}) : () -> ()
