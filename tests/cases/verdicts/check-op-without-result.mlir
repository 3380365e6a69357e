// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// class: mismatch
// execute: yes
// source: written for whittle
// note: (-2)^3 is -8, and IREE gives NaN.
func.func @main() {
  %a = util.unfoldable_constant dense<[-2.0, -3.0]> : tensor<2xf32>
  %b = util.unfoldable_constant dense<[3.0, 2.0]> : tensor<2xf32>
  %r = math.powf %a, %b : tensor<2xf32>
  check.expect_almost_eq_const(%r, dense<[-8.0, 9.0]> : tensor<2xf32>) : tensor<2xf32>
  return
}
