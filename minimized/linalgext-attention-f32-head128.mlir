// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-rocm-target=gfx942
// iree: 3.11.0
// whittle-case: 1
// class: codegen
// signature: codegen: 'func.func' op failed to distribute in iree_linalg_ext.attention
// expect: 'func.func' op failed to distribute
// whittle-corpus: 1
// source: iree-org/iree#24135
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=pass 3.2.0=pass 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=other 3.8.0=other
// releases: 3.9.0=other 3.10.0=other 3.11.0=same 3.12.0=pass 3.13.0=other
// releases: 3.14.0=other
#map = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2, d3, d4) -> (d0, d3, d2)>
#map2 = affine_map<(d0, d1, d2, d3, d4) -> (d0, d3, d4)>
#map3 = affine_map<(d0, d1, d2, d3, d4) -> ()>
#map4 = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d4)>
module {
  func.func @main(%arg0: tensor<2x2x2xf32>, %arg1: tensor<2x2x2xf32>, %arg2: tensor<2x2x2xf32>, %arg3: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
    %cst = arith.constant 2.500000e-01 : f32
    %0 = iree_linalg_ext.attention {indexing_maps = [#map, #map1, #map2, #map3, #map4]} ins(%arg0, %arg1, %arg2, %cst : tensor<2x2x2xf32>, tensor<2x2x2xf32>, tensor<2x2x2xf32>, f32) outs(%arg3 : tensor<2x2x2xf32>) {
    ^bb0(%arg4: f32):
      iree_linalg_ext.yield %arg4 : f32
    } -> tensor<2x2x2xf32>
    return %0 : tensor<2x2x2xf32>
  }
}
