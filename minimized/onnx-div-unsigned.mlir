// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: onnx.Div in the front end
// input: 2x2xi16=7 2 -2 0
// input: i16=2
// right: 2x2xi16=3 1 32767 0
// stock: iree-compile onnx-div-unsigned.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input='2x2xi16=7 2 -2 0' --input=i16=2 --expected_output='2x2xi16=3 1 32767 0'
// pass: ConvertTorchToLinalg
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2,2],ui16>, %arg1: !torch.vtensor<[],ui16>) -> !torch.vtensor<[2,2],ui16> attributes {torch.onnx_meta.ir_version = 12 : si64, torch.onnx_meta.opset_version = 24 : si64} {
    %0 = torch.operator "onnx.Div"(%arg0, %arg1) : (!torch.vtensor<[2,2],ui16>, !torch.vtensor<[],ui16>) -> !torch.vtensor<[2,2],ui16> 
    return %0 : !torch.vtensor<[2,2],ui16>
  }
}
