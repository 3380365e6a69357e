// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu
// iree: 3.14.0
// whittle-case: 1
// class: codegen
// signature: codegen: undefined symbol log10f
// expect: undefined symbol: log10f
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = math.log10 %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
