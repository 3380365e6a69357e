// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=x86-64-v3
// iree: 3.14.0
// whittle-case: 1
// class: codegen
// signature: codegen: undefined symbol fmaxf
// expect: undefined symbol: fmaxf
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
#map = affine_map<(d0) -> (d0)>
module {
  func.func @main(%arg0: tensor<2xf16>, %arg1: tensor<2xf16>) -> tensor<2xf16> {
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<2xf16>) outs(%arg1 : tensor<2xf16>) {
    ^bb0(%in: f16, %out: f16):
      %1 = arith.maxnumf %in, %out : f16
      linalg.yield %1 : f16
    } -> tensor<2xf16>
    return %0 : tensor<2xf16>
  }
}
