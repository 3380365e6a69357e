// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: torch.aten.renorm in the front end
// input: 2x2x2xf32=1
// right: 2x2x2xf32=0.24999999 0.24999999 0.24999999 0.24999999 0.24999999 0.24999999 0.24999999 0.24999999
// stock: iree-compile aten-renorm.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input=2x2x2xf32=1 --expected_output='2x2x2xf32=0.24999999 0.24999999 0.24999999 0.24999999 0.24999999 0.24999999 0.24999999 0.24999999'
// whittle-corpus: 1
// source: PyTorch's OpInfo sample renorm-float32-1
// releases: 20240410.859=other 20240621.931=other 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2,2,2],f32>) -> !torch.vtensor<[2,2,2],f32> {
    %int2 = torch.constant.int 2
    %int-1 = torch.constant.int -1
    %float5.000000e-01 = torch.constant.float 5.000000e-01
    %0 = torch.aten.renorm %arg0, %int2, %int-1, %float5.000000e-01 : !torch.vtensor<[2,2,2],f32>, !torch.int, !torch.int, !torch.float -> !torch.vtensor<[2,2,2],f32>
    return %0 : !torch.vtensor<[2,2,2],f32>
  }
}
