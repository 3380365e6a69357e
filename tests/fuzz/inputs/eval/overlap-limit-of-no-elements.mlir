// says: needs a value of one element
// input: 1x4xf32=1
// input: 1xf32=1
// input: 0xf32
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,4],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[0],f32>) -> (), sym_name = "main"}> ({
^bb0(%b: !torch.vtensor<[1,4],f32>, %s: !torch.vtensor<[1],f32>, %t: !torch.vtensor<[0],f32>):
%y = "torch.torchvision.nms"(%b, %s, %t) : (!torch.vtensor<[1,4],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[0],f32>) -> !torch.vtensor<[?],si64>
"func.return"() : () -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
