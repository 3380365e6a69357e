// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 20241104.1068
// whittle-case: 1
// class: resource-limit
// signature: resource-limit: operations with large vector sizes in linalg.generic
// expect: One or more operations with large vector sizes (8192 bytes) were found:
// whittle-corpus: 1
// source: iree-org/iree#19005
// releases: 20240410.859=pass 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
#map = affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d1, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map4 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map5 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<3x128x2xi8>, %arg1: tensor<3x128x2xi8>, %arg2: tensor<3x128xf32>, %arg3: tensor<3x3x128xi32>, %arg4: tensor<3x3xf32>) -> tensor<3x3xf32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg1, %arg0 : tensor<3x128x2xi8>, tensor<3x128x2xi8>) outs(%arg3 : tensor<3x3x128xi32>) {
    ^bb0(%in: i8, %in_0: i8, %out: i32):
      %2 = arith.extsi %in : i8 to i32
      %3 = arith.extsi %in_0 : i8 to i32
      %4 = arith.muli %2, %3 : i32
      %5 = arith.addi %4, %out : i32
      linalg.yield %5 : i32
    } -> tensor<3x3x128xi32>
    %1 = linalg.generic {indexing_maps = [#map3, #map4, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%0, %arg2 : tensor<3x3x128xi32>, tensor<3x128xf32>) outs(%arg4 : tensor<3x3xf32>) {
    ^bb0(%in: i32, %in_0: f32, %out: f32):
      %2 = arith.sitofp %in : i32 to f32
      %3 = arith.mulf %2, %in_0 : f32
      linalg.yield %3 : f32
    } -> tensor<3x3xf32>
    return %1 : tensor<3x3xf32>
  }
}
