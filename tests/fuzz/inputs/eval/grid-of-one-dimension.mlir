// says: makes grids only of two or three dimensions
// input: 1x1x2xf32=1 0
// input: 3xi64=1 1 2
"builtin.module"() ({
"func.func"() <{function_type = (!torch.vtensor<[1,1,2],f32>, !torch.vtensor<[3],si64>) -> !torch.vtensor<[1,2,1],f32>, sym_name = "main"}> ({
^bb0(%x0: !torch.vtensor<[1,1,2],f32>, %x1: !torch.vtensor<[3],si64>):
%y = "torch.operator"(%x0, %x1) <{name = "onnx.AffineGrid"}> : (!torch.vtensor<[1,1,2],f32>, !torch.vtensor<[3],si64>) -> !torch.vtensor<[1,2,1],f32>
"func.return"(%y) : (!torch.vtensor<[1,2,1],f32>) -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
