// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// class: pass
// input: 2xf16=-0.001 -1.5
// source: written for whittle
// note: IREE gives -0 for -1e-05, which is an f16 subnormal.
func.func @main(%arg0: !torch.vtensor<[2],f16>) -> !torch.vtensor<[2],f16> {
  %s = torch.constant.float 1.000000e-02
  %r = torch.aten.mul.Scalar %arg0, %s : !torch.vtensor<[2],f16>, !torch.float -> !torch.vtensor<[2],f16>
  return %r : !torch.vtensor<[2],f16>
}
