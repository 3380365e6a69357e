// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-rocm-target=gfx942
// iree: 3.14.0
// whittle-case: 1
// class: codegen
// signature: codegen: 'linalg.generic' op inferred input/output operand #N has shape's dimension #N to be N, but found N
// expect: 'linalg.generic' op inferred input/output operand #1 has shape's dimension #0 to be 6, but found 3
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=other 3.8.0=other
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
#map = affine_map<(d0, d1, d2, d3, d4, d5) -> (d2 + d5, d3, d0 * 2 + d4 * 2)>
#map1 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5, d3, d1)>
#map2 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: tensor<7x2x17xi8>, %arg1: tensor<3x3x2x2xi8>, %arg2: tensor<7x2x5xi32>) -> tensor<7x2x5xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%arg0, %arg1 : tensor<7x2x17xi8>, tensor<3x3x2x2xi8>) outs(%arg2 : tensor<7x2x5xi32>) {
    ^bb0(%in: i8, %in_0: i8, %out: i32):
      %1 = arith.extsi %in : i8 to i32
      linalg.yield %1 : i32
    } -> tensor<7x2x5xi32>
    return %0 : tensor<7x2x5xi32>
  }
}
