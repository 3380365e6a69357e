// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 20240724.964
// whittle-case: 1
// class: verifier
// signature: verifier: 'tensor.concat' op static concatenation size mismatch along non-concatenated dimension N in torch.aten.replication_pad2d
// expect: 'tensor.concat' op static concatenation size mismatch along non-concatenated dimension 0
// whittle-corpus: 1
// source: llvm/torch-mlir#3537
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: !torch.vtensor<[2,2,2,2],f32>) -> !torch.vtensor<[2,2,5,7],f32> {
    %int1 = torch.constant.int 1
    %int2 = torch.constant.int 2
    %int3 = torch.constant.int 3
    %0 = torch.prim.ListConstruct %int2, %int3, %int1, %int2 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %1 = torch.aten.replication_pad2d %arg0, %0 : !torch.vtensor<[2,2,2,2],f32>, !torch.list<int> -> !torch.vtensor<[2,2,5,7],f32>
    return %1 : !torch.vtensor<[2,2,5,7],f32>
  }
}
