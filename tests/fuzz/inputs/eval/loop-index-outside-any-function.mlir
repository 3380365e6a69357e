// says: is in no loop nest
"builtin.module"() ({
%i = "linalg.index"() <{dim = 0 : i64}> : () -> index
"func.func"() <{function_type = () -> (), sym_name = "main"}> ({
^bb0():

"func.return"() : () -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
