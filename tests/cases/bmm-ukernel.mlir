// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-opt-data-tiling --iree-llvmcpu-enable-ukernels=all --output-format=vm-bytecode --iree-llvmcpu-disable-distribution
// iree: 3.0.0
// class: alloca
// expect: expected no unbounded stack allocations
// source: a bug report on a batched matmul with microkernels
// probes: 20240410.859=other, 20240621.931=fail, 3.3.0=fail, 3.4.0=ok, 3.14.0=ok
func.func @scores(%queries: !torch.vtensor<[32,?,64],f32>, %keys: !torch.vtensor<[32,64,?],f32>) -> !torch.vtensor<[32,?,?],f32> {
  %scores = torch.aten.bmm %queries, %keys : !torch.vtensor<[32,?,64],f32>, !torch.vtensor<[32,64,?],f32> -> !torch.vtensor<[32,?,?],f32>
  return %scores : !torch.vtensor<[32,?,?],f32>
}
