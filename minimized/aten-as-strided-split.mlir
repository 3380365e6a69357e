// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: legalization
// signature: legalization: failed to legalize 'torch.aten.as_strided'
// expect: failed to legalize operation 'torch.constant.int'
// whittle-corpus: 1
// source: iree-org/iree#21907
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=other 3.8.0=other
// releases: 3.9.0=other 3.10.0=other 3.11.0=pass 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[7],f32>) -> !torch.vtensor<[3],f32> {
    %int1 = torch.constant.int 1
    %int3 = torch.constant.int 3
    %int4 = torch.constant.int 4
    %0 = torch.prim.ListConstruct %int3 : (!torch.int) -> !torch.list<int>
    %1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
    %2 = torch.aten.as_strided %arg0, %0, %1, %int4 : !torch.vtensor<[7],f32>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[3],f32>
    return %2 : !torch.vtensor<[3],f32>
  }
}
