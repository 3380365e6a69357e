// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-rocm-target=gfx90a
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: linalg.batch_reduce_matmul in code generation
// input: 65x2x2xi32=1
// input: 65x2x2xi32=1
// input: 2x2xi32=1
// input: 2x2xi32=1
// right: 2x2xi32=4 4 4 4
// stock: iree-compile rocm-batch-reduce-matmul-race.mlir --iree-hal-target-backends=rocm --iree-rocm-target=gfx90a -o case.vmfb
// stock: whittle emulate -- iree-run-module --module=case.vmfb --device=hip --function=main --input=65x2x2xi32=1 --input=65x2x2xi32=1 --input=2x2xi32=1 --input=2x2xi32=1 --expected_output='2x2xi32=4 4 4 4'
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=other 3.8.0=other
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<65x2x2xi32>, %arg1: tensor<65x2x2xi32>, %arg2: tensor<2x2xi32>, %arg3: tensor<2x2xi32>) -> tensor<2x2xi32> {
    %c5_i32 = arith.constant 5 : i32
    %0 = linalg.batch_reduce_matmul ins(%arg0, %arg1 : tensor<65x2x2xi32>, tensor<65x2x2xi32>) outs(%arg2 : tensor<2x2xi32>) -> tensor<2x2xi32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<2x2xi32>) outs(%arg3 : tensor<2x2xi32>) {
    ^bb0(%in: i32, %out: i32):
      %2 = arith.shrui %in, %c5_i32 : i32
      linalg.yield %2 : i32
    } -> tensor<2x2xi32>
    return %1 : tensor<2x2xi32>
  }
}
