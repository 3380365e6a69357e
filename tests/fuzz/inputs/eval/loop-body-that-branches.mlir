// says: has a body that gives 0 values
"builtin.module"() ({
"func.func"() <{function_type = () -> (), sym_name = "main"}> ({
^bb0():
%n = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%c = "torch.constant.none"() : () -> !torch.none
"torch.operator"(%n, %c) <{name = "onnx.Loop"}> ({
^bb0(%i: !torch.int, %go: !torch.bool):
"cf.br"(%go)[^bb1] : (!torch.bool) -> ()
^bb1(%unused: !torch.bool):
"torch.operator_terminator"() : () -> ()
}) : (!torch.int, !torch.none) -> ()
"func.return"() : () -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
