// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-hip-target=gfx942
// iree: 3.6.0
// whittle-case: 1
// class: codegen
// signature: codegen: Vector shape: [N] does not match the layout (nested_layout<...>) at dim N. Dimension expected by layout: N actual: N in torch.aten.scaled_dot_product_attention
// expect: Vector shape: [1, 1, 2] does not match the layout (nested_layout<subgroup_tile = [1, 1, 1], batch_tile = [1, 1, 0],
// whittle-corpus: 1
// source: iree-org/iree#21801
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=pass 3.2.0=pass 3.3.0=other
// releases: 3.4.0=other 3.5.0=other 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=other 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: !torch.vtensor<[1,2,2,2],f32>, %arg1: !torch.vtensor<[1,2,2,2],f32>, %arg2: !torch.vtensor<[1,2,2,2],f32>) -> !torch.vtensor<[1,2,2,2],f32> {
    %none = torch.constant.none
    %false = torch.constant.bool false
    %float0.000000e00 = torch.constant.float 0.000000e+00
    %0 = torch.aten.scaled_dot_product_attention %arg0, %arg1, %arg2, %none, %float0.000000e00, %false, %none, %false : !torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,2,2],f32>, !torch.none, !torch.float, !torch.bool, !torch.none, !torch.bool -> !torch.vtensor<[1,2,2,2],f32>
    return %0 : !torch.vtensor<[1,2,2,2],f32>
  }
}
