// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-rocm-target=gfx942
// iree: 3.14.0
// whittle-case: 1
// class: codegen
// signature: codegen: 'func.func' op failed to distribute in linalg.matmul
// expect: 'func.func' op failed to distribute
// whittle-corpus: 1
// source: one of the kernels that test the emulated GPU
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: tensor<16x16xf16>, %arg1: tensor<16x16xf16>, %arg2: tensor<16x16xf16>) -> tensor<16x16xf16> {
    %0 = linalg.matmul ins(%arg0, %arg1 : tensor<16x16xf16>, tensor<16x16xf16>) outs(%arg2 : tensor<16x16xf16>) -> tensor<16x16xf16>
    return %0 : tensor<16x16xf16>
  }
}
