// input: 2xi32=1 2
// input: 7
// gives: i64=7
// gives: 2xi32=1 2
func.func @call_swaps(%a: tensor<2xi32>, %b: i64) -> (i64, tensor<2xi32>) {
  %0:2 = func.call @swap(%a, %b) : (tensor<2xi32>, i64) -> (i64, tensor<2xi32>)
  return %0#0, %0#1 : i64, tensor<2xi32>
}
func.func private @swap(%a: tensor<2xi32>, %b: i64) -> (i64, tensor<2xi32>) {
  return %b, %a : i64, tensor<2xi32>
}

// gives: 4xf16=1.5 inf -0 6e-8
// gives: 3xi1=1 0 1
// gives: 2xcf64=(1,2) (3,-4)
// gives: 2xui8=255 255
// gives: 2xf8E4M3FN=448 nan
// gives: 2xi4=-8 7
// gives: 0x3xf32
func.func @constants() -> (tensor<4xf16>, tensor<3xi1>, tensor<2xcomplex<f32>>, tensor<2xui8>, tensor<2xf8E4M3FN>, tensor<2xi4>, tensor<0x3xf32>) {
  %0 = arith.constant dense<"0x003E007C00800100"> : tensor<4xf16>
  %1 = arith.constant dense<[true, false, true]> : tensor<3xi1>
  %2 = arith.constant dense<[(1.0, 2.0), (3.0, -4.0)]> : tensor<2xcomplex<f32>>
  %3 = stablehlo.constant dense<255> : tensor<2xui8>
  %4 = arith.constant dense<[0x7E, 0x7F]> : tensor<2xf8E4M3FN>
  %5 = arith.constant dense<[-8, 7]> : tensor<2xi4>
  %6 = arith.constant dense<> : tensor<0x3xf32>
  return %0, %1, %2, %3, %4, %5, %6 : tensor<4xf16>, tensor<3xi1>, tensor<2xcomplex<f32>>, tensor<2xui8>, tensor<2xf8E4M3FN>, tensor<2xi4>, tensor<0x3xf32>
}

// undefined: ub.poison
func.func @poison() -> i32 {
  %0 = ub.poison : i32
  return %0 : i32
}

// unsupported: recursion
func.func @endless() {
  func.call @endless() : () -> ()
  return
}
