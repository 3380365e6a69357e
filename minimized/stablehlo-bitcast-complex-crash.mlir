// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=x86-64-v4
// iree: 3.14.0
// whittle-case: 1
// class: crash
// signature: crash: SIGSEGV in FloatType::getWidth < Type::getIntOrFloatBitWidth < StablehloOpToStdScalarOp::mapOpWithArgTypes under PointwiseToLinalgPattern
// expect: SIGSEGV
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=other 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=other 3.8.0=other
// releases: 3.9.0=other 3.10.0=other 3.11.0=other 3.12.0=other 3.13.0=other
// releases: 3.14.0=same
module {
  func.func @main(%arg0: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
    %0 = stablehlo.bitcast_convert %arg0 : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
    return %0 : tensor<2xcomplex<f32>>
  }
}
