// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// class: pass
// input: 2x1xf16=-1.5 1e-06
// source: written for whittle
// note: IREE flushes the subnormal 1e-06.
module {
  func.func @main(%arg0: !torch.vtensor<[2,1],f16>) -> !torch.vtensor<[2],f16> {
    %false = torch.constant.bool false
    %none = torch.constant.none
    %int1 = torch.constant.int 1
    %0 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
    %1 = torch.aten.sum.dim_IntList %arg0, %0, %false, %none : !torch.vtensor<[2,1],f16>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[2],f16>
    return %1 : !torch.vtensor<[2],f16>
  }
}
