// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=znver4
// iree: 20240828.999
// whittle-case: 1
// class: legalization
// signature: legalization: failed to legalize 'torch.aten._safe_softmax'
// expect: failed to legalize operation 'torch.operator' that was explicitly marked illegal
// whittle-corpus: 1
// source: SDXL-shaped diffusers 0.31.0 AutoencoderKL decoder (f32, 1x4x128x128, random weights), Apache-2.0 (diffusers code), torch 2.5.1 export + fx_importer of IREE 20240828.999
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> {
    %int-1 = torch.constant.int -1
    %none = torch.constant.none
    %0 = torch.operator "torch.aten._safe_softmax"(%arg0, %int-1, %none) : (!torch.vtensor<[2],f32>, !torch.int, !torch.none) -> !torch.vtensor<[2],f32> 
    return %0 : !torch.vtensor<[2],f32>
  }
}
