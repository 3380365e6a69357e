// input: 1x2x3xf32=1.75 -1.5 -2 0 -0.75 1.75
// input: 1x2x3xf32=1.25 -0.25 0.25 0.5 1.75 -2
// input: 3xf32=0 0.75 -0.25
// input: 3xf32=1.75 2 1.5
// input: 3xf32=1.75 2 1.5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[1,2,3],f32>, sym_name = "main"}> ({
^bb0(%arg4: !torch.vtensor<[1,2,3],f32>, %arg5: !torch.vtensor<[1,2,3],f32>, %arg6: !torch.vtensor<[3],f32>, %arg7: !torch.vtensor<[3],f32>, %arg8: !torch.vtensor<[3],f32>):
%2 = "torch.operator"(%arg4, %arg5, %arg6, %arg7, %arg8) <{name = "onnx.SkipLayerNormalization"}> {torch.onnx.epsilon = 2.500000e-01 : f32} : (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[1,2,3],f32>
"func.return"(%2) : (!torch.vtensor<[1,2,3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 17 : si64} : () -> ()
}) : () -> ()
// -----
// input: 1x2x3xf32=1.75 -1.5 -2 0 -0.75 1.75
// input: 1x2x3xf32=1.25 -0.25 0.25 0.5 1.75 -2
// input: 3xf32=0 0.75 -0.25
// input: 3xf32=1.75 2 1.5
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>), sym_name = "main"}> ({
^bb0(%arg9: !torch.vtensor<[1,2,3],f32>, %arg10: !torch.vtensor<[1,2,3],f32>, %arg11: !torch.vtensor<[3],f32>, %arg12: !torch.vtensor<[3],f32>):
%3:4 = "torch.operator"(%arg9, %arg10, %arg11, %arg12) <{name = "onnx.SkipSimplifiedLayerNormalization"}> {torch.onnx.epsilon = 2.500000e-01 : f32} : (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> (!torch.vtensor<[1,2,3],f32>, !torch.none, !torch.none, !torch.vtensor<[1,2,3],f32>)
"func.return"(%3#0, %3#3) : (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 17 : si64} : () -> ()
}) : () -> ()
