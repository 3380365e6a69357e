// RUN: iree-compile %s --iree-hal-target-backends=cuda --iree-cuda-target=sm_86
// iree: 3.1.0
// whittle-case: 1
// class: resource-limit
// signature: resource-limit: exceeded the limit of shared memory in linalg.matmul
// expect: 'func.func' op uses 229376 bytes of shared memory; exceeded the limit of 166912 bytes
// whittle-corpus: 1
// source: iree-org/iree#19575
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: tensor<2048x32xf32>, %arg1: tensor<32x2048xf32>, %arg2: tensor<2048x2048xf32>) -> tensor<2048x2048xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = linalg.fill ins(%cst : f32) outs(%arg2 : tensor<2048x2048xf32>) -> tensor<2048x2048xf32>
    %1 = linalg.matmul ins(%arg0, %arg1 : tensor<2048x32xf32>, tensor<32x2048xf32>) outs(%0 : tensor<2048x2048xf32>) -> tensor<2048x2048xf32>
    return %1 : tensor<2048x2048xf32>
  }
}
