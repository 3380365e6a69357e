// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 20240724.964
// whittle-case: 1
// class: legalization
// signature: legalization: failed to legalize 'torch.aten.convolution' in onnx.Conv
// expect: failed to legalize operation 'torch.aten.convolution' that was explicitly marked illegal
// whittle-corpus: 1
// source: iree-org/iree#17944
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: !torch.vtensor<[1,4,2],f32>, %arg1: !torch.vtensor<[4,2,2],f32>, %arg2: !torch.vtensor<[4],f32>) -> !torch.vtensor<[1,4,9],f32> attributes {torch.onnx_meta.ir_version = 8 : si64, torch.onnx_meta.opset_version = 17 : si64} {
    %0 = torch.operator "onnx.Conv"(%arg0, %arg1, %arg2) {torch.onnx.group = 2 : si64, torch.onnx.kernel_shape = [2 : si64], torch.onnx.pads = [4 : si64, 4 : si64]} : (!torch.vtensor<[1,4,2],f32>, !torch.vtensor<[4,2,2],f32>, !torch.vtensor<[4],f32>) -> !torch.vtensor<[1,4,9],f32> 
    return %0 : !torch.vtensor<[1,4,9],f32>
  }
}
