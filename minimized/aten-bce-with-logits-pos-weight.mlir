// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=x86-64-v3
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: torch.aten.binary_cross_entropy_with_logits in the front end
// input: 2xf32=1
// input: 2xf32=1 2
// input: 2xf32=1 2
// right: 2xf32=0.3132617 -0.060214937
// stock: iree-compile aten-bce-with-logits-pos-weight.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=x86-64-v3 -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input=2xf32=1 --input='2xf32=1 2' --input='2xf32=1 2' --expected_output='2xf32=0.3132617 -0.060214937'
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2],f32>, %arg1: !torch.vtensor<[2],f32>, %arg2: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> {
    %none = torch.constant.none
    %int0 = torch.constant.int 0
    %0 = torch.aten.binary_cross_entropy_with_logits %arg0, %arg1, %none, %arg2, %int0 : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.none, !torch.vtensor<[2],f32>, !torch.int -> !torch.vtensor<[2],f32>
    return %0 : !torch.vtensor<[2],f32>
  }
}
