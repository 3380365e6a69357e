// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// class: mismatch
// input: 2xf32=-1 4
// source: written for whittle
// note: Result 0 is undefined. In result 1, IREE gives -1.5 where PyTorch gives NaN.
func.func @main(%arg0: !torch.vtensor<[2],f32>) -> (!torch.vtensor<[2],si32>, !torch.vtensor<[2],f32>) {
  %s = torch.aten.sqrt %arg0 : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
  %int3 = torch.constant.int 3
  %false = torch.constant.bool false
  %none = torch.constant.none
  %c = torch.aten.to.dtype %s, %int3, %false, %false, %none : !torch.vtensor<[2],f32>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[2],si32>
  %lo = torch.constant.float -1.500000e+00
  %hi = torch.constant.float 1.500000e+00
  %r = torch.aten.clamp %s, %lo, %hi : !torch.vtensor<[2],f32>, !torch.float, !torch.float -> !torch.vtensor<[2],f32>
  return %c, %r : !torch.vtensor<[2],si32>, !torch.vtensor<[2],f32>
}
