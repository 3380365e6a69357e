// RUN: iree-compile %s --iree-hip-target=gfx942 --iree-hal-target-backends=rocm
// iree: 3.0.0
// whittle-case: 1
// class: materialization
// signature: materialization: unresolved cast from 'tensor<...>' to 'tensor<...>' in torch.aten.argmax
// expect: failed to legalize unresolved materialization from ('tensor<2xi32>') to ('tensor<?xi32>') that remained live after
// whittle-corpus: 1
// source: a bug report on SDXL's Euler scheduler
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=same 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: !torch.vtensor<[2],si32>) -> !torch.vtensor<[],si64> {
    %none = torch.constant.none
    %false = torch.constant.bool false
    %0 = torch.aten.argmax %arg0, %none, %false : !torch.vtensor<[2],si32>, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
    return %0 : !torch.vtensor<[],si64>
  }
}
