// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: onnx.QLinearMatMul in the front end
// input: 2x2x2xi8=1
// input: 2x2x2xi8=1
// right: 2x2x2xi8=5 5 5 5 5 5 5 5
// stock: iree-compile onnx-qlinearmatmul-zero-point.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input=2x2x2xi8=1 --input=2x2x2xi8=1 --expected_output='2x2x2xi8=5 5 5 5 5 5 5 5'
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=same 20240621.931=same 20240724.964=same 20240828.999=same 20241104.1068=same
// releases: 2.9.0=same 3.0.0=same 3.1.0=same 3.2.0=same 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2,2,2],ui8>, %arg1: !torch.vtensor<[2,2,2],ui8>) -> !torch.vtensor<[2,2,2],ui8> attributes {torch.onnx_meta.ir_version = 12 : si64, torch.onnx_meta.opset_version = 24 : si64} {
    %0 = torch.operator "onnx.Constant"() {torch.onnx.value = dense<2.500000e-01> : tensor<f32>} : () -> !torch.vtensor<[],f32> 
    %1 = torch.operator "onnx.Constant"() {torch.onnx.value = dense<5> : tensor<ui8>} : () -> !torch.vtensor<[],ui8> 
    %2 = torch.operator "onnx.Constant"() {torch.onnx.value = dense<5.000000e-01> : tensor<f32>} : () -> !torch.vtensor<[],f32> 
    %3 = torch.operator "onnx.Constant"() {torch.onnx.value = dense<1> : tensor<ui8>} : () -> !torch.vtensor<[],ui8> 
    %4 = torch.operator "onnx.Constant"() {torch.onnx.value = dense<1.250000e-01> : tensor<f32>} : () -> !torch.vtensor<[],f32> 
    %5 = torch.operator "onnx.QLinearMatMul"(%arg0, %0, %1, %arg1, %2, %3, %4, %1) : (!torch.vtensor<[2,2,2],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[2,2,2],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) -> !torch.vtensor<[2,2,2],ui8> 
    return %5 : !torch.vtensor<[2,2,2],ui8>
  }
}
