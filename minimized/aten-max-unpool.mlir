// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: torch.aten.max_unpool2d in the front end
// input: 1x2x1x1xf32=1
// input: 1x2x1x1xi64=1 2
// right: 1x2x3x1xf32=0 1 0 0 0 1
// stock: iree-compile aten-max-unpool.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input=1x2x1x1xf32=1 --input='1x2x1x1xi64=1 2' --expected_output='1x2x3x1xf32=0 1 0 0 0 1'
// whittle-corpus: 1
// source: PyTorch's OpInfo sample nn.functional.max_unpool1d-float32-0
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[1,2,1,1],f32>, %arg1: !torch.vtensor<[1,2,1,1],si64>) -> !torch.vtensor<[1,2,3,1],f32> {
    %int3 = torch.constant.int 3
    %int1 = torch.constant.int 1
    %0 = torch.prim.ListConstruct %int3, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
    %1 = torch.aten.max_unpool2d %arg0, %arg1, %0 : !torch.vtensor<[1,2,1,1],f32>, !torch.vtensor<[1,2,1,1],si64>, !torch.list<int> -> !torch.vtensor<[1,2,3,1],f32>
    return %1 : !torch.vtensor<[1,2,3,1],f32>
  }
}
