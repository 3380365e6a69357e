%0 = "arith.constant"() <{value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
%1 = "arith.constant"() <{value = dense<"0x0000803F00000040"> : tensor<2xf32>}> : () -> vector<2xf32>
%2 = "tosa.const"() <{values = dense<(1.0,0x7FC00000)> : tensor<3xcomplex<f32>>}> : () -> memref<3xcomplex<f32>>
%3 = "torch.vtensor.literal"() <{value = dense_resource<w> : tensor<2xsi16>}> : () -> !torch.vtensor<[2],si16>
%4 = "arith.constant"() <{value = dense<"0x05"> : tensor<3xi1>}> : () -> tensor<*xi1>
{-# dialect_resources: { builtin: { w: "0x040000000100FFFF" } }, external_resources: { mlir_reproducer: { pipeline: "cse" } } #-}
