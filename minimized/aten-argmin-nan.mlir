// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: torch.aten.argmin in the front end
// input: 2x2xf32=nan -2 4 nan
// right: i64=0
// stock: iree-compile aten-argmin-nan.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input='2x2xf32=nan -2 4 nan' --expected_output=i64=0
// whittle-corpus: 1
// source: PyTorch's OpInfo sample masked.argmin-float32-12
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[],si64> {
    %none = torch.constant.none
    %false = torch.constant.bool false
    %0 = torch.aten.argmin %arg0, %none, %false : !torch.vtensor<[2,2],f32>, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
    return %0 : !torch.vtensor<[],si64>
  }
}
