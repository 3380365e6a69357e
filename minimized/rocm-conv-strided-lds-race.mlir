// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-hip-target=gfx942
// iree: 3.8.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: linalg.generic in code generation
// input: 9x181x2xbf16=1
// input: 5x91x32xbf16=1
// input: 32x2xf32=1
// right: 32x2xf32=456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456
// stock: iree-compile rocm-conv-strided-lds-race.mlir --iree-hal-target-backends=rocm --iree-hip-target=gfx942 -o case.vmfb
// stock: whittle emulate --reverse -- iree-run-module --module=case.vmfb --device=hip --function=main --input=9x181x2xbf16=1 --input=5x91x32xbf16=1 --input=32x2xf32=1 --expected_output='32x2xf32=456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456 456'
// whittle-corpus: 1
// source: iree-org/iree#22468
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
#map = affine_map<(d0, d1, d2, d3) -> (d2 * 2, d3 * 2, d1)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d2, d3, d0)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<9x181x2xbf16>, %arg1: tensor<5x91x32xbf16>, %arg2: tensor<32x2xf32>) -> tensor<32x2xf32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%arg0, %arg1 : tensor<9x181x2xbf16>, tensor<5x91x32xbf16>) outs(%arg2 : tensor<32x2xf32>) {
    ^bb0(%in: bf16, %in_0: bf16, %out: f32):
      %1 = arith.extf %in : bf16 to f32
      %2 = arith.extf %in_0 : bf16 to f32
      %3 = arith.mulf %1, %2 : f32
      %4 = arith.addf %out, %3 : f32
      linalg.yield %4 : f32
    } -> tensor<32x2xf32>
    return %0 : tensor<32x2xf32>
  }
}
