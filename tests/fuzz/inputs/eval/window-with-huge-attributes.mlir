// says: cannot have 9223372036854775807 in
// input: 1x1x4xf32=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,4],f32>) -> (), sym_name = "main"}> ({
^bb0(%x: !torch.vtensor<[1,1,4],f32>):
%y = "torch.operator"(%x) <{name = "onnx.MaxPool"}> {torch.onnx.kernel_shape = [2 : si64], torch.onnx.pads = [9223372036854775807 : si64, 9223372036854775807 : si64]} : (!torch.vtensor<[1,1,4],f32>) -> !torch.vtensor<[1,1,3],f32>
"func.return"() : () -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
