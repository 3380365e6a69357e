// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=x86-64-v4
// iree: 3.14.0
// whittle-case: 1
// class: crash
// signature: crash: SIGFPE in limitVectorTileSizes < limitVectorTileSizes < getMmt4dLoweringConfig under LLVMCPUSelectLoweringStrategyPass
// expect: SIGFPE
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=other 3.8.0=other
// releases: 3.9.0=other 3.10.0=other 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: tensor<2x2x1x?xf32>, %arg1: tensor<2x2x2x?xf32>, %arg2: tensor<2x2x2x1xf32>) -> tensor<2x2x2x1xf32> {
    %0 = linalg.mmt4d ins(%arg1, %arg0 : tensor<2x2x2x?xf32>, tensor<2x2x1x?xf32>) outs(%arg2 : tensor<2x2x2x1xf32>) -> tensor<2x2x2x1xf32>
    return %0 : tensor<2x2x2x1xf32>
  }
}
