// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-hip-target=gfx942
// iree: 3.2.0
// whittle-case: 1
// class: legalization
// signature: legalization: failed to legalize 'torch.aten.outer'
// expect: failed to legalize operation 'torch.aten.outer'
// whittle-corpus: 1
// source: nod-ai/amd-shark-ai#950
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: !torch.vtensor<[2],si64>, %arg1: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2,2],f32> {
    %0 = torch.aten.outer %arg0, %arg1 : !torch.vtensor<[2],si64>, !torch.vtensor<[2],f32> -> !torch.vtensor<[2,2],f32>
    return %0 : !torch.vtensor<[2,2],f32>
  }
}
