// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-rocm-target=gfx942
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: linalg.reduce in code generation, on NaN or infinity
// input: 2x10xf32=-1 1 0 1 -2 0 0 -1 1 nan 0 -1 2 1 -1 1 0 -1 0 1
// input: 2xf32=1
// right: 2xf32=nan 2
// stock: iree-compile rocm-maximumf-reduction-drops-nan.mlir --iree-hal-target-backends=rocm --iree-rocm-target=gfx942 -o case.vmfb
// stock: whittle emulate -- iree-run-module --module=case.vmfb --device=hip --function=main --input='2x10xf32=-1 1 0 1 -2 0 0 -1 1 nan 0 -1 2 1 -1 1 0 -1 0 1' --input=2xf32=1 --expected_output='2xf32=nan 2'
// whittle-corpus: 1
// source: found on the emulated GPU
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: tensor<2x10xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %reduced = linalg.reduce ins(%arg0 : tensor<2x10xf32>) outs(%arg1 : tensor<2xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %0 = arith.maximumf %in, %init : f32
        linalg.yield %0 : f32
      }
    return %reduced : tensor<2xf32>
  }
}
