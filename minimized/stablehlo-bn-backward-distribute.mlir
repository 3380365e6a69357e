// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-rocm-target=gfx1100
// iree: 3.11.0
// whittle-case: 1
// class: codegen
// signature: codegen: 'func.func' op failed to distribute in stablehlo.reduce
// expect: 'func.func' op failed to distribute
// whittle-corpus: 1
// source: iree-org/iree#24282
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=same 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: tensor<2x2x2x8xf32>, %arg1: tensor<f32>) -> tensor<2x2x2xf32> {
    %0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.add across dimensions = [0, 2, 3] : (tensor<2x2x2x8xf32>, tensor<f32>) -> tensor<2xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [1] : (tensor<2xf32>) -> tensor<2x2x2xf32>
    return %1 : tensor<2x2x2xf32>
  }
}
