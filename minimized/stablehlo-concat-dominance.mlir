// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.1.0
// whittle-case: 1
// class: verifier
// signature: verifier: an operand does not dominate its use in stablehlo.concatenate
// expect: operand #4 does not dominate this use
// whittle-corpus: 1
// source: iree-org/iree#19570
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=same 20241104.1068=same
// releases: 2.9.0=pass 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: tensor<1xui32>, %arg1: tensor<1xf32>) -> (tensor<2xf32>, tensor<1xui32>) {
    %0 = stablehlo.add %arg0, %arg0 : tensor<1xui32>
    %1 = stablehlo.convert %0 : (tensor<1xui32>) -> tensor<1xf32>
    %2 = stablehlo.multiply %arg1, %arg1 : tensor<1xf32>
    %3 = stablehlo.concatenate %1, %2, dim = 0 : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
    %4 = stablehlo.add %arg0, %0 : tensor<1xui32>
    return %3, %4 : tensor<2xf32>, tensor<1xui32>
  }
}
