// RUN: iree-opt %s --pass-pipeline='builtin.module(iree-verify-input-legality)'
// iree: 3.14.0
// whittle-case: 1
// class: verifier
// signature: verifier: 'tosa.abs' op : illegal op still exists
// expect: 'tosa.abs' op : illegal op still exists
// whittle-corpus: 1
// source: a check that fails on purpose
// releases: 3.14.0=same
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = tosa.abs %arg0 : (tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
