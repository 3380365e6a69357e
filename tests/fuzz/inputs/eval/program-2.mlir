// input: 2xf32=0 0
// input: 2x3xf32=1 2 3 10 20 30
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>, !torch.vtensor<[2,3],f32>) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2,3],f32>), sym_name = "main"}> ({
^bb0(%arg15: !torch.vtensor<[2],f32>, %arg16: !torch.vtensor<[2,3],f32>):
%12:2 = "torch.operator"(%arg15, %arg16) <{name = "onnx.Scan"}> ({
^bb0(%arg17: !torch.vtensor<[2],f32>, %arg18: !torch.vtensor<[2],f32>):
%13 = "torch.operator"(%arg17, %arg18) <{name = "onnx.Add"}> : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
"torch.operator_terminator"(%13, %13) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> ()
}) {torch.onnx.num_scan_inputs = 1 : si64, torch.onnx.scan_input_axes = [1 : si64], torch.onnx.scan_input_directions = [1 : si64], torch.onnx.scan_output_axes = [-1 : si64], torch.onnx.scan_output_directions = [1 : si64]} : (!torch.vtensor<[2],f32>, !torch.vtensor<[2,3],f32>) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2,3],f32>)
"func.return"(%12#0, %12#1) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2,3],f32>) -> ()
}) {torch.onnx_meta.opset_version = 17 : si64} : () -> ()
}) : () -> ()
