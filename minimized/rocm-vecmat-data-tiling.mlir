// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-rocm-target=gfx942 --iree-opt-data-tiling
// iree: 3.14.0
// whittle-case: 1
// class: codegen
// signature: codegen: 'tensor.collapse_shape' op expected collapsed rank (N) to equal the number of reassociation maps (N) in linalg.vecmat
// expect: 'tensor.collapse_shape' op expected collapsed rank (2) to equal the number of reassociation maps (3).
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=other
// releases: 3.9.0=other 3.10.0=other 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: tensor<2x2xbf16>, %arg1: tensor<2xbf16>, %arg2: tensor<2xf32>) -> tensor<2xf32> {
    %0 = linalg.vecmat ins(%arg1, %arg0 : tensor<2xbf16>, tensor<2x2xbf16>) outs(%arg2 : tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
