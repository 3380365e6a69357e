// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.11.0
// whittle-case: 1
// class: alloca
// signature: alloca: unbounded stack allocation in iree_linalg_ext.sort
// expect: 'memref.alloca' op expected no unbounded stack allocations
// whittle-corpus: 1
// source: iree-org/iree#24735
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=other
module {
  func.func @main(%arg0: tensor<?xf32>, %arg1: tensor<?xi32>) -> tensor<?xi32> {
    %0:2 = iree_linalg_ext.sort dimension(0) outs(%arg0, %arg1 : tensor<?xf32>, tensor<?xi32>) {
    ^bb0(%arg2: f32, %arg3: f32, %arg4: i32, %arg5: i32):
      %1 = arith.cmpf ole, %arg2, %arg3 : f32
      iree_linalg_ext.yield %1 : i1
    } -> tensor<?xf32>, tensor<?xi32>
    return %0#1 : tensor<?xi32>
  }
}
