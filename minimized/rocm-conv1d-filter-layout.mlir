// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-hip-target=gfx942
// iree: 3.3.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: linalg.generic in code generation
// pass: ConvolutionToIGEMMPass
// input: 3x2xf32=1 2 3 4 5 6
// input: 2x2x2xf32=1 2 3 4 5 6 7 8
// input: 2x2xf32=1
// right: 2x2xf32=48 58 80 98
// stock: iree-compile rocm-conv1d-filter-layout.mlir --iree-hal-target-backends=rocm --iree-hip-target=gfx942 -o case.vmfb
// stock: whittle emulate -- iree-run-module --module=case.vmfb --device=hip --function=main --input='3x2xf32=1 2 3 4 5 6' --input='2x2x2xf32=1 2 3 4 5 6 7 8' --input=2x2xf32=1 --expected_output='2x2xf32=48 58 80 98'
// whittle-corpus: 1
// source: iree-org/iree#20473
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=same 3.3.0=same
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
#map = affine_map<(d0, d1, d2, d3) -> (d0 + d3, d2)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d2, d3, d1)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<3x2xf32>, %arg1: tensor<2x2x2xf32>, %arg2: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = linalg.fill ins(%cst : f32) outs(%arg2 : tensor<2x2xf32>) -> tensor<2x2xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%arg0, %arg1 : tensor<3x2xf32>, tensor<2x2x2xf32>) outs(%0 : tensor<2x2xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %2 = arith.mulf %in, %in_0 : f32
      %3 = arith.addf %out, %2 : f32
      linalg.yield %3 : f32
    } -> tensor<2x2xf32>
    return %1 : tensor<2x2xf32>
  }
}
