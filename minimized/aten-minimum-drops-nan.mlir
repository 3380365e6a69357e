// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=x86-64-v3
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: torch.aten.minimum in the front end, on NaN or infinity
// input: 2x2xf32=-1 0 nan inf
// input: 2x2xf32=1
// right: 2x2xf32=-1 0 nan 1
// stock: iree-compile aten-minimum-drops-nan.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=x86-64-v3 -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input='2x2xf32=-1 0 nan inf' --input=2x2xf32=1 --expected_output='2x2xf32=-1 0 nan 1'
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2,2],f32>, %arg1: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32> {
    %0 = torch.aten.minimum %arg0, %arg1 : !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2,2],f32>
    return %0 : !torch.vtensor<[2,2],f32>
  }
}
