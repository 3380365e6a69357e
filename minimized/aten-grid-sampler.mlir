// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: torch.aten.grid_sampler in the front end
// input: 2x2x2x2xf32=1
// input: 2x2x2x2xf32=1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16
// right: 2x2x2x2xf32=1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
// stock: iree-compile aten-grid-sampler.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input=2x2x2x2xf32=1 --input='2x2x2x2xf32=1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16' --expected_output='2x2x2x2xf32=1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1'
// whittle-corpus: 1
// source: PyTorch's OpInfo sample nn.functional.grid_sample-float32-5
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2,2,2,2],f32>, %arg1: !torch.vtensor<[2,2,2,2],f32>) -> !torch.vtensor<[2,2,2,2],f32> {
    %int0 = torch.constant.int 0
    %int2 = torch.constant.int 2
    %true = torch.constant.bool true
    %0 = torch.aten.grid_sampler %arg0, %arg1, %int0, %int2, %true : !torch.vtensor<[2,2,2,2],f32>, !torch.vtensor<[2,2,2,2],f32>, !torch.int, !torch.int, !torch.bool -> !torch.vtensor<[2,2,2,2],f32>
    return %0 : !torch.vtensor<[2,2,2,2],f32>
  }
}
