// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: verifier
// signature: verifier: 'torch.tensor_static_info_cast' op operand type '!torch.vtensor<...>' and result type '!torch.vtensor<...>' are cast incompatible in torch.aten.unflatten.int
// expect: 'torch.tensor_static_info_cast' op operand type '!torch.vtensor<[2,1],f32>' and result type '!torch.vtensor<[1,2],f32>'
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2],f32>) -> !torch.vtensor<[1,2],f32> {
    %int-1 = torch.constant.int -1
    %int1 = torch.constant.int 1
    %int2 = torch.constant.int 2
    %0 = torch.prim.ListConstruct %int1, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
    %1 = torch.aten.unflatten.int %arg0, %int-1, %0 : !torch.vtensor<[2],f32>, !torch.int, !torch.list<int> -> !torch.vtensor<[1,2],f32>
    return %1 : !torch.vtensor<[1,2],f32>
  }
}
