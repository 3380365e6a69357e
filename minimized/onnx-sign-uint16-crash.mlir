// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: crash
// signature: crash: Unhandled type in getScalarTypeForType: ui16
// expect: Unhandled type in getScalarTypeForType: ui16
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2],ui16>) -> !torch.vtensor<[2],ui16> attributes {torch.onnx_meta.ir_version = 12 : si64, torch.onnx_meta.opset_version = 24 : si64} {
    %0 = torch.operator "onnx.Sign"(%arg0) : (!torch.vtensor<[2],ui16>) -> !torch.vtensor<[2],ui16> 
    return %0 : !torch.vtensor<[2],ui16>
  }
}
