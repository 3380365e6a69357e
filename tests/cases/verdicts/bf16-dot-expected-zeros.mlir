// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// class: mismatch
// input: 4x256xbf16=0.5
// input: 256x4xbf16=0.3
// expected: 4x4xbf16=0
// source: written for whittle
// note: Every element is about 38.5, and no order of summing gives the expected 0.
func.func @main(%a: tensor<4x256xbf16>, %b: tensor<256x4xbf16>) -> tensor<4x4xbf16> {
  %r = stablehlo.dot %a, %b : (tensor<4x256xbf16>, tensor<256x4xbf16>) -> tensor<4x4xbf16>
  return %r : tensor<4x4xbf16>
}
