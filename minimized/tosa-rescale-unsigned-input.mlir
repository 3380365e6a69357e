// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.1.0
// whittle-case: 1
// class: verifier
// signature: verifier: 'tosa.rescale' op is not profile-aligned: element type 'ui8' is not legal
// expect: 'tosa.rescale' op is not profile-aligned: element type 'ui8' is not legal
// whittle-corpus: 1
// source: iree-org/iree#19402
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=same 3.2.0=same 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=other 3.8.0=other
// releases: 3.9.0=other 3.10.0=other 3.11.0=other 3.12.0=other 3.13.0=other
// releases: 3.14.0=other
module {
  func.func @main(%arg0: tensor<2xui8>) -> tensor<2xi8> {
    %0 = tosa.rescale %arg0 {double_round = false, input_zp = 128 : i32, multiplier = array<i32: 1073741824>, output_zp = 0 : i32, per_channel = false, scale32 = true, shift = array<i8: 30>} : (tensor<2xui8>) -> tensor<2xi8>
    return %0 : tensor<2xi8>
  }
}
