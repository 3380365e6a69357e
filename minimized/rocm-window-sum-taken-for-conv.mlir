// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-rocm-target=gfx942
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: linalg.generic in code generation
// pass: ConvolutionToIGEMMPass
// input: 3xf32=1
// input: 2x2xf32=1 2 3 4
// input: 2x2xf32=1
// right: 2x2xf32=3 3 3 3
// stock: iree-compile rocm-window-sum-taken-for-conv.mlir --iree-hal-target-backends=rocm --iree-rocm-target=gfx942 -o case.vmfb
// stock: whittle emulate -- iree-run-module --module=case.vmfb --device=hip --function=main --input=3xf32=1 --input='2x2xf32=1 2 3 4' --input=2x2xf32=1 --expected_output='2x2xf32=3 3 3 3'
// whittle-corpus: 1
// source: found on the emulated GPU
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
#map = affine_map<(d0, d1, d2) -> (d1 + d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<3xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<3xf32>, tensor<2x2xf32>) outs(%arg2 : tensor<2x2xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %1 = arith.addf %out, %in : f32
      linalg.yield %1 : f32
    } -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}
