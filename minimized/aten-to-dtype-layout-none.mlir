// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: verifier
// signature: verifier: 'torch.aten.to.dtype' op operand #N must be Torch IntType in torch.aten.to.dtype_layout
// expect: 'torch.aten.to.dtype' op operand #1 must be Torch IntType, but got '!torch.none'
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2],ui8>) -> !torch.vtensor<[2],ui8> {
    %none = torch.constant.none
    %true = torch.constant.bool true
    %false = torch.constant.bool false
    %0 = torch.aten.to.dtype_layout %arg0, %none, %none, %none, %none, %true, %false, %none : !torch.vtensor<[2],ui8>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[2],ui8>
    return %0 : !torch.vtensor<[2],ui8>
  }
}
