// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.1.0
// whittle-case: 1
// class: materialization
// signature: materialization: unresolved cast from 'i64' to 'index'
// expect: failed to legalize unresolved materialization from ('i64') to ('index') that remained live after conversion
// whittle-corpus: 1
// source: nod-ai/AMD-SHARK-ModelDev#878
// releases: 20240410.859=other 20240621.931=pass 20240724.964=pass 20240828.999=pass 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=other 3.11.0=other 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  func.func @main(%arg0: !torch.vtensor<[?,2],f32>, %arg1: !torch.vtensor<[3],si64>, %arg2: !torch.vtensor<[?,2,2],f32>) -> !torch.vtensor<[?,2,2],f32> attributes {torch.onnx_meta.ir_version = 8 : si64, torch.onnx_meta.opset_version = 21 : si64} {
    %0 = torch.operator "onnx.Reshape"(%arg0, %arg1) : (!torch.vtensor<[?,2],f32>, !torch.vtensor<[3],si64>) -> !torch.vtensor<[?,2,2],f32> 
    %1 = torch.operator "onnx.Add"(%0, %arg2) : (!torch.vtensor<[?,2,2],f32>, !torch.vtensor<[?,2,2],f32>) -> !torch.vtensor<[?,2,2],f32> 
    return %1 : !torch.vtensor<[?,2,2],f32>
  }
}
