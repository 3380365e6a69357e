// says: has parts of a negative size
// input: 0xf32
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[0],f32>) -> (), sym_name = "main"}> ({
^bb0(%x: !torch.vtensor<[0],f32>):
%s = "torch.constant.int"() <{value = -9223372036854775808 : i64}> : () -> !torch.int
%d = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
%y = "torch.aten.split.Tensor"(%x, %s, %d) : (!torch.vtensor<[0],f32>, !torch.int, !torch.int) -> !torch.list<vtensor>
"func.return"() : () -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
