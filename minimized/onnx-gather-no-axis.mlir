// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 20240828.999
// whittle-case: 1
// class: legalization
// signature: legalization: failed to legalize 'onnx.Gather'
// expect: failed to legalize operation 'torch.operator' that was explicitly marked illegal
// whittle-corpus: 1
// source: iree-org/iree#18295
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: !torch.vtensor<[2],si64>, %arg1: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32> attributes {torch.onnx_meta.ir_version = 8 : si64, torch.onnx_meta.opset_version = 12 : si64} {
    %0 = torch.operator "onnx.Gather"(%arg1, %arg0) : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,2],f32> 
    return %0 : !torch.vtensor<[2,2],f32>
  }
}
