// says: needs a 0x4611686018427387904xf32, which is past whittle's limit of 2^40
// input: 0xf32
"builtin.module"() ({
"func.func"() <{function_type = (tensor<0xf32>) -> (), sym_name = "main"}> ({
^bb0(%x: tensor<0xf32>):
%y = "stablehlo.reshape"(%x) : (tensor<0xf32>) -> tensor<0x4611686018427387904xf32>
"func.return"() : () -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
