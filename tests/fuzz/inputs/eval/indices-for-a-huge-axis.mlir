// input: 0x3xi64
// input: -1xi64=3 0
"builtin.module"() ({
  "func.func"() <{function_type = (!torch.vtensor<[0,1],si64>, !torch.vtensor<[2],si64>) -> (), sym_name = "main"}> ({
  ^bb0(%0: !torch.vtensor<[0,1],si64>, %1: !torch.vtensor<[2],si64>):
    %2 = "index.shrs"(%2, %1) <{name = "onnx.Reshape"}> : (!torch.vtensor<[3,9223372036854775807],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[3,9223372036854775807],si64>
  }) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
