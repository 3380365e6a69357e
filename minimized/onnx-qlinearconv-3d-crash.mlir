// RUN: iree-compile %s --iree-hal-target-backends=rocm --iree-rocm-target=gfx1201
// iree: 3.14.0
// whittle-case: 1
// class: crash
// signature: crash: SIGSEGV in OperandStorage::OperandStorage < Operation::create < Operation::create under ConvertTorchOnnxToTorch
// expect: SIGSEGV
// whittle-corpus: 1
// source: found by whittle fuzz
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=same
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=same 3.13.0=same
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[2,2,2,2,1],si8>, %arg1: !torch.vtensor<[2,2,1,2,1],si8>) -> !torch.vtensor<[2,2,1,2,1],si8> attributes {torch.onnx_meta.ir_version = 12 : si64, torch.onnx_meta.opset_version = 24 : si64} {
    %0 = torch.operator "onnx.Constant"() {torch.onnx.value = dense<5.000000e-01> : tensor<f32>} : () -> !torch.vtensor<[],f32> 
    %1 = torch.operator "onnx.Constant"() {torch.onnx.value = dense<3> : tensor<si8>} : () -> !torch.vtensor<[],si8> 
    %2 = torch.operator "onnx.Constant"() {torch.onnx.value = dense<1.250000e-01> : tensor<f32>} : () -> !torch.vtensor<[],f32> 
    %3 = torch.operator "onnx.Constant"() {torch.onnx.value = dense<1> : tensor<si8>} : () -> !torch.vtensor<[],si8> 
    %4 = torch.operator "onnx.Constant"() {torch.onnx.value = dense<2.500000e-01> : tensor<f32>} : () -> !torch.vtensor<[],f32> 
    %5 = torch.operator "onnx.QLinearConv"(%arg0, %0, %1, %arg1, %2, %3, %4, %3) {torch.onnx.group = 1 : si64, torch.onnx.kernel_shape = [1 : si64, 2 : si64, 1 : si64], torch.onnx.pads = [0 : si64, 0 : si64, 0 : si64, 0 : si64, 1 : si64, 0 : si64], torch.onnx.strides = [3 : si64, 1 : si64, 1 : si64]} : (!torch.vtensor<[2,2,2,2,1],si8>, !torch.vtensor<[],f32>, !torch.vtensor<[],si8>, !torch.vtensor<[2,2,1,2,1],si8>, !torch.vtensor<[],f32>, !torch.vtensor<[],si8>, !torch.vtensor<[],f32>, !torch.vtensor<[],si8>) -> !torch.vtensor<[2,2,1,2,1],si8> 
    return %5 : !torch.vtensor<[2,2,1,2,1],si8>
  }
}
