// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: torch.aten.embedding_bag.padding_idx in the front end
// input: 10x2xf32=1
// input: 5xi64=1
// input: 2xi64=0 3
// input: 5xf32=1 2 3 4 5
// right: 2x2xf32=6 6 9 9
// stock: iree-compile aten-embedding-bag.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input=10x2xf32=1 --input=5xi64=1 --input='2xi64=0 3' --input='5xf32=1 2 3 4 5' --expected_output='2x2xf32=6 6 9 9'
// whittle-corpus: 1
// source: PyTorch's OpInfo sample nn.functional.embedding_bag-float32-0
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[10,2],f32>, %arg1: !torch.vtensor<[5],si64>, %arg2: !torch.vtensor<[2],si64>, %arg3: !torch.vtensor<[5],f32>) -> !torch.vtensor<[2,2],f32> {
    %false = torch.constant.bool false
    %int0 = torch.constant.int 0
    %none = torch.constant.none
    %result0, %result1, %result2, %result3 = torch.aten.embedding_bag.padding_idx %arg0, %arg1, %arg2, %false, %int0, %false, %arg3, %false, %none : !torch.vtensor<[10,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[2],si64>, !torch.bool, !torch.int, !torch.bool, !torch.vtensor<[5],f32>, !torch.bool, !torch.none -> !torch.vtensor<[2,2],f32>, !torch.vtensor<[0],si64>, !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>
    return %result0 : !torch.vtensor<[2,2],f32>
  }
}
