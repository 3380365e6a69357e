// Ops whose inner steps round under --round-each-op. The results are NumPy's, step by step in f32.

// The true value is 4768.814.
// options: --round-each-op
// rtol: 1e-7
// input: f32=9.163
// gives: f32=4768.8115
func.func @cosh_is_two_exponentials(%a: tensor<f32>) -> tensor<f32> {
  %r = chlo.cosh %a : tensor<f32> -> tensor<f32>
  return %r : tensor<f32>
}

// Of two equal products, only one is rounded.
// options: --round-each-op
// rtol: 1e-7
// input: cf64=(1.000244140625,1.000244140625)
// gives: cf64=(5.9604645e-8,2.0009766)
func.func @complex_product_is_fused(%a: tensor<complex<f32>>) -> tensor<complex<f32>> {
  %r = stablehlo.multiply %a, %a : tensor<complex<f32>>
  return %r : tensor<complex<f32>>
}
