// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: onnx.MaxPool in the front end
// input: 2x2x2x2xi8=-10 17 -4 -6 -6 20 -7 20 -1 -9 -5 8 20 -20 1 -11
// right: 2x2x2x2xi8=-10 17 -4 17 -6 20 -6 20 -1 -9 -1 8 20 -20 20 -11
// stock: iree-compile onnx-maxpool-int8-same-padding.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input='2x2x2x2xi8=-10 17 -4 -6 -6 20 -7 20 -1 -9 -5 8 20 -20 1 -11' --expected_output='2x2x2x2xi8=-10 17 -4 17 -6 20 -6 20 -1 -9 -1 8 20 -20 20 -11'
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2,2,2,2],si8>) -> !torch.vtensor<[2,2,2,2],si8> attributes {torch.onnx_meta.ir_version = 12 : si64, torch.onnx_meta.opset_version = 24 : si64} {
    %0 = torch.operator "onnx.MaxPool"(%arg0) {torch.onnx.auto_pad = "SAME_LOWER", torch.onnx.kernel_shape = [2 : si64, 1 : si64], torch.onnx.storage_order = 0 : si64} : (!torch.vtensor<[2,2,2,2],si8>) -> !torch.vtensor<[2,2,2,2],si8> 
    return %0 : !torch.vtensor<[2,2,2,2],si8>
  }
}
