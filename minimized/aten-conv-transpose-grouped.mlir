// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: verifier
// signature: verifier: 'tensor.collapse_shape' op expected reassociation map #N to have size equal to the expanded rank (N), but it is N in torch.aten.conv_transpose2d.input
// expect: 'tensor.collapse_shape' op expected reassociation map #0 to have size equal to the expanded rank (5), but it is  4.
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2,2,2,2],f32>, %arg1: !torch.vtensor<[2,1,2,2],f32>) -> !torch.vtensor<[2,2,2,4],f32> {
    %int0 = torch.constant.int 0
    %int1 = torch.constant.int 1
    %none = torch.constant.none
    %int2 = torch.constant.int 2
    %0 = torch.prim.ListConstruct %int2, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
    %1 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
    %2 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
    %3 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
    %4 = torch.aten.conv_transpose2d.input %arg0, %arg1, %none, %0, %1, %2, %int2, %3 : !torch.vtensor<[2,2,2,2],f32>, !torch.vtensor<[2,1,2,2],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int, !torch.list<int> -> !torch.vtensor<[2,2,2,4],f32>
    return %4 : !torch.vtensor<[2,2,2,4],f32>
  }
}
