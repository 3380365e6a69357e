// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: torch.aten.scatter_add in the front end
// input: 8x8xi1=01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01
// input: 8x6xi1=01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01
// right: 8x8xi1=01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01
// stock: iree-compile aten-scatter-add-bool.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input='8x8xi1=01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01' --input='8x6xi1=01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01' --expected_output='8x8xi1=01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01 01'
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=other 3.8.0=other
// releases: 3.9.0=other 3.10.0=other 3.11.0=other 3.12.0=other 3.13.0=other
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[8,8],i1>, %arg1: !torch.vtensor<[8,6],i1>) -> !torch.vtensor<[8,8],i1> {
    %int-1 = torch.constant.int -1
    %0 = torch.vtensor.literal(dense<[[7, 0, 6, 2, 1, 3], [0, 6, 2, 1, 3, 4], [6, 2, 1, 3, 4, 5], [2, 1, 3, 4, 5, 7], [1, 3, 4, 5, 7, 0], [3, 4, 5, 7, 0, 6], [4, 5, 7, 0, 6, 2], [5, 7, 0, 6, 2, 1]]> : tensor<8x6xsi64>) : !torch.vtensor<[8,6],si64>
    %1 = torch.aten.scatter_add %arg0, %int-1, %0, %arg1 : !torch.vtensor<[8,8],i1>, !torch.int, !torch.vtensor<[8,6],si64>, !torch.vtensor<[8,6],i1> -> !torch.vtensor<[8,8],i1>
    return %1 : !torch.vtensor<[8,8],i1>
  }
}
