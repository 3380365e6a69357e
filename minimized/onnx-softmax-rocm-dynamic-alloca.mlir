// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-hip-target=gfx942
// iree: 3.0.0
// whittle-case: 1
// class: alloca
// signature: alloca: unsupported dynamic alloca
// expect: unsupported dynamic alloca
// whittle-corpus: 1
// source: iree-org/iree#19181
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=same 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: !torch.vtensor<[?,2],f32>) -> !torch.vtensor<[?,2],f32> attributes {torch.onnx_meta.ir_version = 8 : si64, torch.onnx_meta.opset_version = 21 : si64} {
    %0 = torch.operator "onnx.Softmax"(%arg0) {torch.onnx.axis = -1 : si64} : (!torch.vtensor<[?,2],f32>) -> !torch.vtensor<[?,2],f32> 
    return %0 : !torch.vtensor<[?,2],f32>
  }
}
