// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-rocm-target=gfx1100
// iree: 3.11.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: linalg.matmul in code generation
// input: 2x2xf16=1
// input: 2x2xf16=1
// input: 2x2xf16=1
// right: 2x2xf16=3 3 3 3
// stock: iree-compile rocm-gfx1100-wmma-f16-accumulator.mlir --iree-hal-target-backends=rocm --iree-rocm-target=gfx1100 -o case.vmfb
// stock: whittle emulate -- iree-run-module --module=case.vmfb --device=hip --function=main --input=2x2xf16=1 --input=2x2xf16=1 --input=2x2xf16=1 --expected_output='2x2xf16=3 3 3 3' --expected_f16_threshold=0.0021
// whittle-corpus: 1
// source: iree-org/iree#23806
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: tensor<2x2xf16>, %arg1: tensor<2x2xf16>, %arg2: tensor<2x2xf16>) -> tensor<2x2xf16> {
    %0 = linalg.matmul ins(%arg0, %arg1 : tensor<2x2xf16>, tensor<2x2xf16>) outs(%arg2 : tensor<2x2xf16>) -> tensor<2x2xf16>
    return %0 : tensor<2x2xf16>
  }
}
