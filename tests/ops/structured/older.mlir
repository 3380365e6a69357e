// iree: 20240828.999
// Ops and spellings that newer releases have dropped.

// input: 1x2xi8=-1 2
// input: 2x2xi8=1 1 2 3
// gives: 1x2xi32=1 4
// gives: 1x2xi32=259 261
func.func @matmuls(%a: tensor<1x2xi8>, %b: tensor<2x2xi8>) -> (tensor<1x2xi32>, tensor<1x2xi32>) {
  %zero = arith.constant dense<0> : tensor<1x2xi32>
  %transposed = linalg.matmul_transpose_b ins(%a, %b : tensor<1x2xi8>, tensor<2x2xi8>) outs(%zero : tensor<1x2xi32>) -> tensor<1x2xi32>
  %unsigned = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %b : tensor<1x2xi8>, tensor<2x2xi8>) outs(%zero : tensor<1x2xi32>) -> tensor<1x2xi32>
  return %transposed, %unsigned : tensor<1x2xi32>, tensor<1x2xi32>
}

// input: 2xf32=1 2
// gives: 2xf32=9 64
func.func @elementwise(%x: tensor<2xf32>) -> tensor<2xf32> {
  %two = arith.constant 2.0 : f32
  %e = tensor.empty() : tensor<2xf32>
  %more = linalg.elemwise_binary {fun = #linalg.binary_fn<add>} ins(%x, %two : tensor<2xf32>, f32) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  %product = linalg.map { arith.mulf } ins(%more, %x : tensor<2xf32>, tensor<2xf32>) outs(%e : tensor<2xf32>)
  %r = linalg.square ins(%product : tensor<2xf32>) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// gives: 2xi64=2 1
func.func @delinearize() -> tensor<2xi64> {
  %x = arith.constant 7 : index
  %three = arith.constant 3 : index
  %i:2 = affine.delinearize_index %x into (%three, %three) : index, index
  %all = tensor.from_elements %i#0, %i#1 : tensor<2xindex>
  %r = arith.index_cast %all : tensor<2xindex> to tensor<2xi64>
  return %r : tensor<2xi64>
}
