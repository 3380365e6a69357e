// Indexing in the tensor dialect and in TOSA. The answers are worked out from their specifications.

// input: 2x2xf32=1 2 3 4
// gives: 2x2xf32=1 3 3 4
func.func @extract_and_insert(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %e = tensor.extract %x[%c1, %c0] : tensor<2x2xf32>
  %r = tensor.insert %e into %x[%c0, %c1] : tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// The position would be in range, but the index is not.
// input: 2x2xf32=1 2 3 4
// undefined: out of range
func.func @extract_past_a_row(%x: tensor<2x2xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %r = tensor.extract %x[%c0, %c2] : tensor<2x2xf32>
  return %r : f32
}

// input: 3xf32=5 6 7
// input: 2x2xi32=2 0 1 2
// gives: 2x2xf32=7 5 6 7
func.func @extract_in_a_body(%table: tensor<3xf32>, %indices: tensor<2x2xi32>) -> tensor<2x2xf32> {
  %empty = tensor.empty() : tensor<2x2xf32>
  %r = linalg.map ins(%indices : tensor<2x2xi32>) outs(%empty : tensor<2x2xf32>) (%i: i32, %out: f32) {
    %index = arith.index_cast %i : i32 to index
    %e = tensor.extract %table[%index] : tensor<3xf32>
    linalg.yield %e : f32
  }
  return %r : tensor<2x2xf32>
}

// input: 2x3xf32=1 2 3 4 5 6
// input: 2x1xi32=2 0
// gives: 2x2x1xf32=3 6 1 4
// gives: 2x3xf32=3 2 1 6 5 4
func.func @gather_and_scatter_columns(%x: tensor<2x3xf32>, %i: tensor<2x1xi32>) -> (tensor<2x2x1xf32>, tensor<2x3xf32>) {
  %columns = tensor.gather %x[%i] gather_dims([1]) : (tensor<2x3xf32>, tensor<2x1xi32>) -> tensor<2x2x1xf32>
  %j = arith.constant dense<[[0], [2]]> : tensor<2x1xi32>
  %r = tensor.scatter %columns into %x[%j] scatter_dims([1]) unique : (tensor<2x2x1xf32>, tensor<2x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  return %columns, %r : tensor<2x2x1xf32>, tensor<2x3xf32>
}

// input: 2x2x2xf32=1 2 3 4 5 6 7 8
// input: 2x1xi32=1 0
// gives: 2x1x2xf32=3 4 5 6
func.func @tosa_gather(%x: tensor<2x2x2xf32>, %i: tensor<2x1xi32>) -> tensor<2x1x2xf32> {
  %r = "tosa.gather"(%x, %i) : (tensor<2x2x2xf32>, tensor<2x1xi32>) -> tensor<2x1x2xf32>
  return %r : tensor<2x1x2xf32>
}

// input: 1x3x1xf32=1 2 3
// input: 1x2xi32=2 0
// input: 1x2x1xf32=8 9
// gives: 1x3x1xf32=9 2 8
func.func @tosa_scatter(%x: tensor<1x3x1xf32>, %i: tensor<1x2xi32>, %u: tensor<1x2x1xf32>) -> tensor<1x3x1xf32> {
  %r = "tosa.scatter"(%x, %i, %u) : (tensor<1x3x1xf32>, tensor<1x2xi32>, tensor<1x2x1xf32>) -> tensor<1x3x1xf32>
  return %r : tensor<1x3x1xf32>
}

// input: 2x3xf32=1 nan 4 nan nan nan
// gives: 2xi32=1 0
// gives: 2xi32=2 0
func.func @tosa_argmax_and_nan(%x: tensor<2x3xf32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %a = "tosa.argmax"(%x) <{axis = 1 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x3xf32>) -> tensor<2xi32>
  %b = "tosa.argmax"(%x) <{axis = 1 : i32, nan_mode = #tosa.nan_mode<IGNORE>}> : (tensor<2x3xf32>) -> tensor<2xi32>
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
