// says: lacks region 0
// input: i64=1
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[],si64>) -> (), sym_name = "main"}> ({
^bb0(%n: !torch.vtensor<[],si64>):
%c = "torch.constant.none"() : () -> !torch.none
"torch.operator"(%n, %c) <{name = "onnx.Loop"}> ({
}) : (!torch.vtensor<[],si64>, !torch.none) -> ()
"func.return"() : () -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
