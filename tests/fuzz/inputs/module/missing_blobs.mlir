!row = tensor<2xf32>
"a.b"() {v = dense_resource<__elided__> : !row, w = dense_resource<"w.0"> : tensor<3xcomplex<f32>>} : () -> ()
"a.b"() {v = dense_resource<kept> : tensor<1xi8>, note = "dense_resource<x> : tensor<i1>"} : () -> ()
{-# dialect_resources: { builtin: { kept: "0x0100000007" } } #-}
