// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// class: mismatch
// input: 2xf32=0 0.5
// source: written for whittle
// note: 0 to a power near 0 is 0, 1 or infinite, and IREE gives NaN.
func.func @main(%arg0: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.ir_version = 8 : si64, torch.onnx_meta.opset_version = 17 : si64} {
  %e = torch.operator "onnx.Asin"(%arg0) : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
  %r = torch.operator "onnx.Pow"(%arg0, %e) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}
