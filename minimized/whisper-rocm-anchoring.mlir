// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-hip-target=gfx942
// iree: 20240828.999
// whittle-case: 1
// class: codegen
// signature: codegen: 'vector.transfer_read' op Anchoring on transfer_read with unsupported number of elements (not divisible by workgroup size), number of ele... in torch.aten.bmm
// expect: 'vector.transfer_read' op Anchoring on transfer_read with unsupported number of elements (not divisible by workgroup
// whittle-corpus: 1
// source: openai/whisper-tiny encoder (1x80x3000), Apache-2.0, torch 2.5.1 export + fx_importer of IREE 2.9.0
// releases: 20240410.859=pass 20240621.931=pass 20240724.964=pass 20240828.999=same 20241104.1068=pass
// releases: 2.9.0=pass 3.0.0=pass 3.1.0=pass 3.2.0=pass 3.3.0=pass
// releases: 3.4.0=pass 3.5.0=pass 3.6.0=pass 3.7.1=pass 3.8.0=pass
// releases: 3.9.0=pass 3.10.0=pass 3.11.0=pass 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: !torch.vtensor<[2,16,4],f32>, %arg1: !torch.vtensor<[2,4,32],f32>) -> !torch.vtensor<[2,16,32],f32> {
    %0 = torch.aten.bmm %arg0, %arg1 : !torch.vtensor<[2,16,4],f32>, !torch.vtensor<[2,4,32],f32> -> !torch.vtensor<[2,16,32],f32>
    return %0 : !torch.vtensor<[2,16,32],f32>
  }
}
