// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: torch.aten.logcumsumexp in the front end
// input: 2xf32=10000 10000
// right: 2xf32=10000 10000.693
// stock: iree-compile aten-logcumsumexp-overflow.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input='2xf32=10000 10000' --expected_output='2xf32=10000 10000.693' --expected_f32_threshold=0.00098 --expected_f16_threshold=0.00098
// whittle-corpus: 1
// source: PyTorch's OpInfo sample logcumsumexp-float32-0
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> {
    %int0 = torch.constant.int 0
    %0 = torch.aten.logcumsumexp %arg0, %int0 : !torch.vtensor<[2],f32>, !torch.int -> !torch.vtensor<[2],f32>
    return %0 : !torch.vtensor<[2],f32>
  }
}
