// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=x86-64-v3
// iree: 3.14.0
// whittle-case: 1
// class: verifier
// signature: verifier: 'arith.cmpf' op operand #N must be floating-point-like in torch.aten.max_pool1d_with_indices
// expect: 'arith.cmpf' op operand #0 must be floating-point-like, but got 'i32'
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=other 3.8.0=other
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2,1,9],si32>) -> !torch.vtensor<[2,1,9],si32> {
    %int1 = torch.constant.int 1
    %0 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
    %int0 = torch.constant.int 0
    %1 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
    %true = torch.constant.bool true
    %result0, %result1 = torch.aten.max_pool1d_with_indices %arg0, %0, %0, %1, %0, %true : !torch.vtensor<[2,1,9],si32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[2,1,9],si32>, !torch.vtensor<[2,1,9],si64>
    return %result0 : !torch.vtensor<[2,1,9],si32>
  }
}
