// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-enable-ukernels=all --iree-llvmcpu-disable-distribution
// iree: 3.0.0
// whittle-case: 1
// class: alloca
// signature: alloca: unbounded stack allocation in torch.aten.bmm
// expect: 'memref.alloca' op expected no unbounded stack allocations
// whittle-corpus: 1
// source: a bug report on a batched matmul with microkernels, with distribution turned off in place of its thread count
// releases: 20240410.859=other 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: !torch.vtensor<[2,2,2],f32>, %arg1: !torch.vtensor<[2,2,?],f32>) -> !torch.vtensor<[2,2,?],f32> {
    %0 = torch.aten.bmm %arg0, %arg1 : !torch.vtensor<[2,2,2],f32>, !torch.vtensor<[2,2,?],f32> -> !torch.vtensor<[2,2,?],f32>
    return %0 : !torch.vtensor<[2,2,?],f32>
  }
}
