// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=x86-64-v4
// iree: 3.14.0
// whittle-case: 1
// class: verifier
// signature: verifier: 'linalg.generic' op inferred input/output operand #N has shape's dimension #N to be N, but found N in stablehlo.convolution
// expect: 'linalg.generic' op inferred input/output operand #1 has shape's dimension #0 to be 4, but found 3
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=other 3.11.0=other 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: tensor<2x2x4x2xui32>, %arg1: tensor<1x2x2x3xui32>) -> tensor<2x1x1x2xui32> {
    %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [f, 0, 1, b]x[0, o, i, 1]->[f, 0, 1, b], window = {stride = [2, 2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x2x4x2xui32>, tensor<1x2x2x3xui32>) -> tensor<2x1x1x2xui32>
    return %0 : tensor<2x1x1x2xui32>
  }
}
