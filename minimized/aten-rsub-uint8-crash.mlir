// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=x86-64-v4
// iree: 3.14.0
// whittle-case: 1
// class: crash
// signature: crash: SIGSEGV in SubIOp::build < SubIOp::create < createLinalgPayloadCalculationForElementwiseOp under ConvertElementwiseOp
// expect: SIGSEGV
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=other 3.8.0=other
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[1],ui8>) -> !torch.vtensor<[1],ui8> {
    %int1 = torch.constant.int 1
    %int2 = torch.constant.int 2
    %0 = torch.aten.rsub.Scalar %arg0, %int1, %int2 : !torch.vtensor<[1],ui8>, !torch.int, !torch.int -> !torch.vtensor<[1],ui8>
    return %0 : !torch.vtensor<[1],ui8>
  }
}
