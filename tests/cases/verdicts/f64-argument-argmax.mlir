// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// class: mismatch
// input: 2xf64=2 1
// source: iree-org/iree#24180
// note: IREE reads the bytes of an f64 argument as f32.
func.func @main(%arg0: !torch.vtensor<[2],f64>) -> !torch.vtensor<[],si64> attributes {torch.onnx_meta.ir_version = 8 : si64, torch.onnx_meta.opset_version = 17 : si64} {
  %r = torch.operator "onnx.ArgMax"(%arg0) {torch.onnx.keepdims = 0 : si64} : (!torch.vtensor<[2],f64>) -> !torch.vtensor<[],si64>
  return %r : !torch.vtensor<[],si64>
}
