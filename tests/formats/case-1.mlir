// RUN: iree-compile %s --iree-hal-target-backends=vmvx \
// RUN:   --iree-input-type='auto'
// iree: 3.14.0
// whittle-case: 1
// timeout: 120.5
// class: mismatch
// signature: mismatch: what was seen is never taken for a verdict
// expect: nothing
// execute: yes
// function: scale
// seed: 7
// input: 2xf32=1.5 -2
// input: 2xf32=@case-1.input1.bin
// expected: 2xf32=3 -8
// right: 2xf32=3 -8
// stock: iree-run-module --function=scale
// source: a sample of version 1, which every later whittle must open
// some-later-key: is kept
// A comment of no form.
func.func @other() {
  return
}
func.func @scale(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %0 = arith.mulf %x, %y : tensor<2xf32>
  return %0 : tensor<2xf32>
}
