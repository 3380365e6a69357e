// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: torch.aten._to_copy in the front end
// input: 2x2x2xf32=7 102 93 15 13 119 85 200
// right: 2x2x2xi8=7 102 93 15 13 119 85 -56
// stock: iree-compile aten-to-uint8-saturates.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input='2x2x2xf32=7 102 93 15 13 119 85 200' --expected_output='2x2x2xi8=7 102 93 15 13 119 85 -56'
// whittle-corpus: 1
// source: PyTorch's OpInfo sample byte-float32-4
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2,2,2],f32>) -> !torch.vtensor<[2,2,2],ui8> {
    %int0 = torch.constant.int 0
    %none = torch.constant.none
    %false = torch.constant.bool false
    %int2 = torch.constant.int 2
    %0 = torch.aten._to_copy %arg0, %int0, %none, %none, %none, %false, %int2 : !torch.vtensor<[2,2,2],f32>, !torch.int, !torch.none, !torch.none, !torch.none, !torch.bool, !torch.int -> !torch.vtensor<[2,2,2],ui8>
    return %0 : !torch.vtensor<[2,2,2],ui8>
  }
}
