// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-rocm-target=gfx1201
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: tensor.insert_slice in code generation
// input: 25x129x4xf32=1
// input: 25x111x3xf32=1
// right: @rocm-rdna-insert-slice.right0.npy
// stock: iree-compile rocm-rdna-insert-slice.mlir --iree-hal-target-backends=rocm --iree-rocm-target=gfx1201 -o case.vmfb
// stock: whittle emulate -- iree-run-module --module=case.vmfb --device=hip --function=main --input=25x129x4xf32=1 --input=25x111x3xf32=1 --expected_output=@rocm-rdna-insert-slice.right0.npy
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=other 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: tensor<25x129x4xf32>, %arg1: tensor<25x111x3xf32>) -> tensor<25x129x4xf32> {
    %inserted_slice = tensor.insert_slice %arg1 into %arg0[0, 18, 1] [25, 111, 3] [1, 1, 1] : tensor<25x111x3xf32> into tensor<25x129x4xf32>
    return %inserted_slice : tensor<25x129x4xf32>
  }
}
