// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=znver3 --iree-opt-level=O3 --iree-opt-data-tiling
// iree: 3.11.0
// whittle-case: 1
// class: resource-limit
// signature: resource-limit: operations with large vector sizes in onnx.MatMul
// expect: One or more operations with large vector sizes (16384 bytes) were found:
// whittle-corpus: 1
// source: iree-org/iree#24876
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=same 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: !torch.vtensor<[2,?,32],f32>, %arg1: !torch.vtensor<[32,249],f32>) -> !torch.vtensor<[2,?,249],f32> attributes {torch.onnx_meta.ir_version = 8 : si64, torch.onnx_meta.opset_version = 14 : si64} {
    %0 = torch.operator "onnx.MatMul"(%arg0, %arg1) : (!torch.vtensor<[2,?,32],f32>, !torch.vtensor<[32,249],f32>) -> !torch.vtensor<[2,?,249],f32> 
    return %0 : !torch.vtensor<[2,?,249],f32>
  }
}
