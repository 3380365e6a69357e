// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-rocm-target=gfx942
// iree: 3.14.0
// whittle-case: 1
// class: runtime-error
// signature: runtime-error: a kernel that runs off its end
// expect: a kernel that runs off its end: wave 0 meets no s_endpgm, at `the end of the code` (0x1800) in
// input: 2x2xf32=1
// input: 2x2xf32=1
// input: 2x2xf32=1
// input: 2x2xf32=1
// input: 2x2xf32=1
// right: 2x2xf32=0.9993293 0.9993293 0.9993293 0.9993293
// stock: iree-compile rocm-matmul-tanh-empty-kernel.mlir --iree-hal-target-backends=rocm --iree-rocm-target=gfx942 -o case.vmfb
// stock: whittle emulate -- iree-run-module --module=case.vmfb --device=hip --function=main --input=2x2xf32=1 --input=2x2xf32=1 --input=2x2xf32=1 --input=2x2xf32=1 --input=2x2xf32=1
// whittle-corpus: 1
// source: found on the emulated GPU
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=other 3.8.0=other
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<2x2xf32>, %arg3: tensor<2x2xf32>, %arg4: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %0 = linalg.matmul ins(%arg0, %arg1 : tensor<2x2xf32>, tensor<2x2xf32>) outs(%arg4 : tensor<2x2xf32>) -> tensor<2x2xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%0, %arg2 : tensor<2x2xf32>, tensor<2x2xf32>) outs(%arg3 : tensor<2x2xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %2 = arith.addf %in, %in_0 : f32
      %3 = math.tanh %2 : f32
      linalg.yield %3 : f32
    } -> tensor<2x2xf32>
    return %1 : tensor<2x2xf32>
  }
}
