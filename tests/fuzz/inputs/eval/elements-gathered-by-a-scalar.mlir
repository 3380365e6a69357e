// says: has a scalar where it needs an axis
// input: 2xf32=1 2
// input: i64=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[2],f32>, !torch.vtensor<[],si64>) -> !torch.vtensor<[],f32>, sym_name = "main"}> ({
^bb0(%x0: !torch.vtensor<[2],f32>, %x1: !torch.vtensor<[],si64>):
%y = "torch.operator"(%x0, %x1) <{name = "onnx.GatherElements"}> : (!torch.vtensor<[2],f32>, !torch.vtensor<[],si64>) -> !torch.vtensor<[],f32>
"func.return"(%y) : (!torch.vtensor<[],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
