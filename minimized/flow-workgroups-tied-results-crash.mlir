// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic
// iree: 3.11.0
// whittle-case: 1
// class: crash
// signature: crash: SIGSEGV in DispatchWorkgroupsOp::getResultAccess < Model::getResultAccess < Util::optimizeClosureLikeOp under Canonicalizer
// expect: SIGSEGV
// whittle-corpus: 1
// source: iree-org/iree#24385
// releases: 20240410.859=other 20240621.931=other 20240724.964=other 20240828.999=other 20241104.1068=other
// releases: 2.9.0=other 3.0.0=other 3.1.0=other 3.2.0=other 3.3.0=other
// releases: 3.4.0=same 3.5.0=same 3.6.0=same 3.7.1=same 3.8.0=same
// releases: 3.9.0=same 3.10.0=same 3.11.0=same 3.12.0=pass 3.13.0=pass
// releases: 3.14.0=pass
module {
  util.func public @main(%arg0: tensor<3x5xf32>) -> tensor<3x5xf32> {
    %0:2 = flow.dispatch.workgroups(%arg0) : (tensor<3x5xf32>) -> (%arg0, %arg0) =
        (%arg1: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<3x5xf32>>) {
      %cst = arith.constant dense<1.000000e+00> : tensor<3x5xf32>
      iree_tensor_ext.dispatch.tensor.store %cst, %arg1, offsets = [0, 0], sizes = [3, 5], strides = [1, 1] : tensor<3x5xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<3x5xf32>>
      flow.return
    }
    util.return %0#0 : tensor<3x5xf32>
  }
}
