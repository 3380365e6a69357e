// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.14.0
// whittle-case: 1
// class: mismatch
// signature: mismatch: torch.aten.softshrink in the front end
// input: @with-files.input0.npy
// right: @with-files.right0.npy
// stock: iree-compile with-files.mlir --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic -o case.vmfb
// stock: iree-run-module --module=case.vmfb --device=local-sync --function=main --input=@with-files.input0.npy --expected_output=@with-files.right0.npy
// whittle-corpus: 1
// source: PyTorch's OpInfo sample nn.functional.softshrink-float32-4
// releases: 3.14.0=same
module {
  func.func @main(%arg0: !torch.vtensor<[257],f32>) -> !torch.vtensor<[257],f32> {
    %float5.000000e-01 = torch.constant.float 5.000000e-01
    %0 = torch.aten.softshrink %arg0, %float5.000000e-01 : !torch.vtensor<[257],f32>, !torch.float -> !torch.vtensor<[257],f32>
    return %0 : !torch.vtensor<[257],f32>
  }
}
