// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-rocm-target=gfx942
// iree: 3.14.0
// whittle-case: 1
// class: crash
// signature: crash: Do not know how to promote this operator!
// expect: Do not know how to promote this operator!
// whittle-corpus: 1
// source: one of the kernels that test the emulated GPU
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: tensor<2x64xi8>, %arg1: tensor<2xi8>) -> tensor<2xi8> {
    %reduced = linalg.reduce ins(%arg0 : tensor<2x64xi8>) outs(%arg1 : tensor<2xi8>) dimensions = [1] 
      (%in: i8, %init: i8) {
        %0 = arith.minsi %in, %init : i8
        linalg.yield %0 : i8
      }
    return %reduced : tensor<2xi8>
  }
}
