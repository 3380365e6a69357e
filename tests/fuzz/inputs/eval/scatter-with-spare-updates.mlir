// says: has updates and indices of different shapes
// input: 2xf32=1 2
// input: 1xi64=1
// input: 2xf32=3 4
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>, !torch.vtensor<[1],si64>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>, sym_name = "main"}> ({
^bb0(%x0: !torch.vtensor<[2],f32>, %x1: !torch.vtensor<[1],si64>, %x2: !torch.vtensor<[2],f32>):
%y = "torch.operator"(%x0, %x1, %x2) <{name = "onnx.ScatterElements"}> : (!torch.vtensor<[2],f32>, !torch.vtensor<[1],si64>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
"func.return"(%y) : (!torch.vtensor<[2],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
