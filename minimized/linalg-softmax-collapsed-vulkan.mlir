// RUN: iree-compile %s --iree-hal-target-backends=vulkan-spirv
// iree: 3.1.0
// whittle-case: 1
// class: legalization
// signature: legalization: failed to legalize 'arith.constant' in linalg.softmax
// expect: failed to legalize operation 'arith.constant'
// whittle-corpus: 1
// source: iree-org/iree#19409
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=other 3.12.0=other 3.13.0=other
// releases: 3.14.0=other
module {
  func.func @main(%arg0: tensor<2x?xf32>) -> tensor<2x?xf32> {
    %0 = linalg.softmax dimension(1) ins(%arg0 : tensor<2x?xf32>) outs(%arg0 : tensor<2x?xf32>) -> tensor<2x?xf32>
    return %0 : tensor<2x?xf32>
  }
}
