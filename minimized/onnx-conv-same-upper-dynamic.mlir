// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.2.0
// whittle-case: 1
// class: legalization
// signature: legalization: failed to legalize 'onnx.Conv'
// expect: failed to legalize operation 'torch.operator' that was explicitly marked illegal
// whittle-corpus: 1
// source: nod-ai/AMD-SHARK-ModelDev#911
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=other
// releases: 2.9.0=other 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: !torch.vtensor<[2,2,2,?],f32>, %arg1: !torch.vtensor<[2,2,2,2],f32>) -> !torch.vtensor<[2,2,2,?],f32> attributes {torch.onnx_meta.ir_version = 8 : si64, torch.onnx_meta.opset_version = 11 : si64} {
    %0 = torch.operator "onnx.Conv"(%arg0, %arg1) {torch.onnx.auto_pad = "SAME_UPPER", torch.onnx.kernel_shape = [2 : si64, 2 : si64]} : (!torch.vtensor<[2,2,2,?],f32>, !torch.vtensor<[2,2,2,2],f32>) -> !torch.vtensor<[2,2,2,?],f32> 
    return %0 : !torch.vtensor<[2,2,2,?],f32>
  }
}
