// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// class: inconclusive
// execute: yes
// source: written for whittle
// note: The op does not define the order of the three 7s, so several lists of indices are right.
func.func @main() {
  %x = util.unfoldable_constant dense<[2.0, 4.0, 7.0, 7.0, 1.0, 7.0, 3.0, 9.0]> : tensor<8xf32>
  %low = arith.constant dense<0xFF800000> : tensor<4xf32>
  %zero = arith.constant dense<0> : tensor<4xi32>
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<8xf32>)
      outs(%low, %zero : tensor<4xf32>, tensor<4xi32>) {
  ^bb0(%a: f32, %b: f32):
    %before = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %before : i1
  } -> tensor<4xf32>, tensor<4xi32>
  check.expect_eq_const(%r#1, dense<[7, 5, 3, 2]> : tensor<4xi32>) : tensor<4xi32>
  return
}
