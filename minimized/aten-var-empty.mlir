// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: torch.aten.var in the front end
// input: 0x5xf32
// right: f32=nan
// stock: iree-compile aten-var-empty.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input=0x5xf32 --expected_output=f32=nan
// whittle-corpus: 1
// source: PyTorch's OpInfo sample var.unbiased-float32-3
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=other 3.8.0=other
// releases: 3.9.0=other 3.10.0=other 3.11.0=other 3.12.0=other 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[0,5],f32>) -> !torch.vtensor<[],f32> {
    %true = torch.constant.bool true
    %0 = torch.aten.var %arg0, %true : !torch.vtensor<[0,5],f32>, !torch.bool -> !torch.vtensor<[],f32>
    return %0 : !torch.vtensor<[],f32>
  }
}
