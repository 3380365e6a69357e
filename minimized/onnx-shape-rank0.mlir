// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 20240828.999
// whittle-case: 1
// class: materialization
// signature: materialization: unresolved cast from '!torch.vtensor<...>' to '!torch.vtensor<...>' in onnx.Shape
// expect: failed to legalize unresolved materialization from ('!torch.vtensor<[0],si64>') to '!torch.vtensor<[?],si64>' that
// whittle-corpus: 1
// source: nod-ai/AMD-SHARK-ModelDev#826
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=same 20241104.1068=pass
// releases: 2.9.0=other 3.0.0=pass 3.1.0=other 3.2.0=other 3.3.0=pass
// releases: 3.4.0=other 3.5.0=other 3.6.0=other 3.7.1=other 3.8.0=other
// releases: 3.9.0=other 3.10.0=other 3.11.0=other 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: !torch.vtensor<[],f32>) -> !torch.vtensor<[?],si64> attributes {torch.onnx_meta.ir_version = 8 : si64, torch.onnx_meta.opset_version = 17 : si64} {
    %0 = torch.operator "onnx.Shape"(%arg0) : (!torch.vtensor<[],f32>) -> !torch.vtensor<[?],si64> 
    return %0 : !torch.vtensor<[?],si64>
  }
}
