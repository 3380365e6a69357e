// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: torch.aten.sort in the front end
// input: 2xi1=00 01
// right: 2xi1=00 01
// stock: iree-compile aten-sort-bool.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input='2xi1=00 01' --expected_output='2xi1=00 01'
// whittle-corpus: 1
// source: PyTorch's OpInfo sample sort-bool-0
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2],i1>) -> !torch.vtensor<[2],i1> {
    %int-1 = torch.constant.int -1
    %false = torch.constant.bool false
    %values, %indices = torch.aten.sort %arg0, %int-1, %false : !torch.vtensor<[2],i1>, !torch.int, !torch.bool -> !torch.vtensor<[2],i1>, !torch.vtensor<[2],si64>
    return %values : !torch.vtensor<[2],i1>
  }
}
