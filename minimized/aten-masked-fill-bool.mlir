// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: torch.aten.masked_fill.Scalar in the front end
// input: 2xi1=01 01
// input: 2xi1=01 01
// right: 2xi1=01 01
// stock: iree-compile aten-masked-fill-bool.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input='2xi1=01 01' --input='2xi1=01 01' --expected_output='2xi1=01 01'
// whittle-corpus: 1
// source: PyTorch's OpInfo sample masked_fill-bool-0
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2],i1>, %arg1: !torch.vtensor<[2],i1>) -> !torch.vtensor<[2],i1> {
    %int10 = torch.constant.int 10
    %0 = torch.aten.masked_fill.Scalar %arg0, %arg1, %int10 : !torch.vtensor<[2],i1>, !torch.vtensor<[2],i1>, !torch.int -> !torch.vtensor<[2],i1>
    return %0 : !torch.vtensor<[2],i1>
  }
}
