// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-hip-target=gfx942 --iree-hip-specialize-dispatches
// iree: 3.6.0
// whittle-case: 1
// class: codegen
// signature: codegen: 'vector.transfer_write' op write affecting operations on global resources are restricted to workgroup distributed contexts in linalg.generic
// expect: 'vector.transfer_write' op write affecting operations on global resources are restricted to workgroup distributed
// whittle-corpus: 1
// source: iree-org/iree#23051
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=same 3.7.1=same 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=other 3.12.0=other 3.13.0=other
// releases: 3.14.0=other
#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: tensor<?x2x64xf16>, %arg1: tensor<1024x64xf16>, %arg2: tensor<?x2x1024xf32>, %arg3: tensor<?x2x1024xf16>) -> tensor<?x2x1024xf16> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<?x2x64xf16>, tensor<1024x64xf16>) outs(%arg2 : tensor<?x2x1024xf32>) {
    ^bb0(%in: f16, %in_0: f16, %out: f32):
      %2 = arith.extf %in : f16 to f32
      %3 = arith.extf %in_0 : f16 to f32
      %4 = arith.mulf %2, %3 : f32
      %5 = arith.addf %out, %4 : f32
      linalg.yield %5 : f32
    } -> tensor<?x2x1024xf32>
    %1 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%0 : tensor<?x2x1024xf32>) outs(%arg3 : tensor<?x2x1024xf16>) {
    ^bb0(%in: f32, %out: f16):
      %2 = arith.truncf %in : f32 to f16
      linalg.yield %2 : f16
    } -> tensor<?x2x1024xf16>
    return %1 : tensor<?x2x1024xf16>
  }
}
