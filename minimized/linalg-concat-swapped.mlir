// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.4.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: tensor.concat in code generation
// input: 2xf32=1
// input: 2xf32=1
// right: 4xf32=2 2 1 1
// stock: iree-compile linalg-concat-swapped.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input=2xf32=1 --input=2xf32=1 --expected_output='4xf32=2 2 1 1'
// whittle-corpus: 1
// source: iree-org/iree#20819
// releases: 20240410.859=pass 20240621.931=other 20240724.964=other 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
#map = affine_map<(d0) -> (d0)>
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<4xf32> {
    %0:2 = linalg.generic {indexing_maps = [#map, #map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %arg1 : tensor<2xf32>, tensor<2xf32>) outs(%arg1, %arg1 : tensor<2xf32>, tensor<2xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32, %out_1: f32):
      %1 = arith.addf %in, %in_0 : f32
      linalg.yield %in, %1 : f32, f32
    } -> (tensor<2xf32>, tensor<2xf32>)
    %concat = tensor.concat dim(0) %0#1, %0#0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
    return %concat : tensor<4xf32>
  }
}
