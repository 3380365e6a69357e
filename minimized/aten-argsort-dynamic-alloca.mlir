// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: alloca
// signature: alloca: unbounded stack allocation in torch.aten.sort
// expect: 'func.func' op exceeded stack allocation limit of 32768 bytes for function. Got 36028797018963968 bytes
// whittle-corpus: 1
// source: iree-org/iree#24735
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[?],f32>) -> !torch.vtensor<[?],si64> {
    %int0 = torch.constant.int 0
    %false = torch.constant.bool false
    %values, %indices = torch.aten.sort %arg0, %int0, %false : !torch.vtensor<[?],f32>, !torch.int, !torch.bool -> !torch.vtensor<[?],f32>, !torch.vtensor<[?],si64>
    return %indices : !torch.vtensor<[?],si64>
  }
}
