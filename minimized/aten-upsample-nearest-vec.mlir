// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.8.0
// whittle-case: 1
// class: legalization
// signature: legalization: failed to legalize 'torch.aten.upsample_nearest2d.vec'
// expect: failed to legalize operation 'torch.constant.float'
// whittle-corpus: 1
// source: llvm/torch-mlir#4327
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: !torch.vtensor<[2,2,8,8],f32>) -> !torch.vtensor<[2,2,16,16],f32> {
    %float2.000000e00 = torch.constant.float 2.000000e+00
    %none = torch.constant.none
    %0 = torch.prim.ListConstruct %float2.000000e00, %float2.000000e00 : (!torch.float, !torch.float) -> !torch.list<float>
    %1 = torch.aten.upsample_nearest2d.vec %arg0, %none, %0 : !torch.vtensor<[2,2,8,8],f32>, !torch.none, !torch.list<float> -> !torch.vtensor<[2,2,16,16],f32>
    return %1 : !torch.vtensor<[2,2,16,16],f32>
  }
}
