// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-hip-target=gfx942
// iree: 3.10.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: linalg.generic in code generation
// pass: DecomposeIm2colPass
// input: 2x2x4x4xf32=1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
// input: 2x2x2x2x2xf32=1
// input: 2x3x3xf32=1
// right: 2x3x3xf32=441 457 473 505 521 537 569 585 601 441 457 473 505 521 537 569 585 601
// stock: iree-compile rocm-conv-weight-grad-3d.mlir --iree-hal-target-backends=rocm --iree-hip-target=gfx942 -o case.vmfb
// stock: whittle emulate -- iree-run-module --module=case.vmfb --device=hip --function=main --input='2x2x4x4xf32=1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64' --input=2x2x2x2x2xf32=1 --input=2x3x3xf32=1 --expected_output='2x3x3xf32=441 457 473 505 521 537 569 585 601 441 457 473 505 521 537 569 585 601'
// whittle-corpus: 1
// source: iree-org/iree#23706
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
#map = affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d3, d4, d1 + d5, d2 + d6)>
#map1 = affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d3, d0, d4, d5, d6)>
#map2 = affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: tensor<2x2x4x4xf32>, %arg1: tensor<2x2x2x2x2xf32>, %arg2: tensor<2x3x3xf32>) -> tensor<2x3x3xf32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "reduction", "reduction"]} ins(%arg0, %arg1 : tensor<2x2x4x4xf32>, tensor<2x2x2x2x2xf32>) outs(%arg2 : tensor<2x3x3xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %1 = arith.mulf %in, %in_0 : f32
      %2 = arith.addf %out, %1 : f32
      linalg.yield %2 : f32
    } -> tensor<2x3x3xf32>
    return %0 : tensor<2x3x3xf32>
  }
}
