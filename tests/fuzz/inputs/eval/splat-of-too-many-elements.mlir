// says: needs a 4611686018427387904xf32, which is past whittle's limit of 2^40
"builtin.module"() ({
"func.func"() <{function_type = () -> (), sym_name = "main"}> ({
^bb0():
%y = "arith.constant"() <{value = dense<1.0> : tensor<4611686018427387904xf32>}> : () -> tensor<4611686018427387904xf32>
"func.return"() : () -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
