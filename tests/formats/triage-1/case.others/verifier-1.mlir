// RUN: iree-opt %s --pass-pipeline='builtin.module(iree-verify-input-legality)'
// iree: 3.14.0
// whittle-case: 1
// class: verifier
// signature: verifier: 'tosa.abs' op : illegal op still exists
// expect: 'tosa.abs' op : illegal op still exists
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = tosa.abs %arg0 : (tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
