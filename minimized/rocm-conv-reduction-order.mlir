// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-rocm-target=gfx942
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: linalg.generic in code generation
// pass: ConvolutionToIGEMMPass
// input: 2x3xf32=1 2 3 4 5 6
// input: 2x2x2xf32=1 2 3 4 5 6 7 8
// input: 2x2xf32=1
// right: 2x2xf32=36 46 84 110
// stock: iree-compile rocm-conv-reduction-order.mlir --iree-hal-target-backends=rocm --iree-rocm-target=gfx942 -o case.vmfb
// stock: whittle emulate -- iree-run-module --module=case.vmfb --device=hip --function=main --input='2x3xf32=1 2 3 4 5 6' --input='2x2x2xf32=1 2 3 4 5 6 7 8' --input=2x2xf32=1 --expected_output='2x2xf32=36 46 84 110'
// whittle-corpus: 1
// source: found on the emulated GPU
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=same 3.3.0=same
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
#map = affine_map<(d0, d1, d2, d3) -> (d3, d1 + d2)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<2x2x2xf32>, %arg2: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<2x2x2xf32>) outs(%arg2 : tensor<2x2xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %1 = arith.mulf %in, %in_0 : f32
      %2 = arith.addf %out, %1 : f32
      linalg.yield %2 : f32
    } -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}
