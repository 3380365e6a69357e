// StableHLO's gathers, scatters and sorts. The answers are worked out from the specification.

// A window that would stick out is moved back in.
// input: 5xi32=10 11 12 13 14
// input: 3xi64=-2 1 9
// gives: 3x2xi32=10 11 11 12 13 14
func.func @gather_clamps(%x: tensor<5xi32>, %i: tensor<3xi64>) -> tensor<3x2xi32> {
  %r = "stablehlo.gather"(%x, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2>} : (tensor<5xi32>, tensor<3xi64>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// input: 2x3xi32=1 2 3 4 5 6
// input: 1x2xi32=2 0
// gives: 2xi32=3 4
func.func @gather_in_batches(%x: tensor<2x3xi32>, %i: tensor<1x2xi32>) -> tensor<2xi32> {
  %r = "stablehlo.gather"(%x, %i) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [1], start_index_map = [1], index_vector_dim = 0>, slice_sizes = array<i64: 1, 1>} : (tensor<2x3xi32>, tensor<1x2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// input: 2x3xi32=1 2 3 4 5 6
// input: 2x2xi32=2 0 1 1
// gives: 2x2xi32=3 1 5 5
func.func @index_select_in_batches(%x: tensor<2x3xi32>, %i: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = "stablehlo.torch_index_select"(%x, %i) {dim = 1 : i64, batch_dims = 1 : i64} : (tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// Windows overlap, and the elements that stick out are skipped.
// input: 4xi32=100 100 100 100
// input: 4xi32=0 1 3 -1
// input: 4x2xi32=1 2 3 4 5 6 7 8
// gives: 4xi32=91 95 96 95
func.func @scatter_subtracts(%x: tensor<4xi32>, %i: tensor<4xi32>, %u: tensor<4x2xi32>) -> tensor<4xi32> {
  %r = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    %d = stablehlo.subtract %old, %new : tensor<i32>
    stablehlo.return %d : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<4xi32>, tensor<4xi32>, tensor<4x2xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// input: 2xi32=1 2
// input: 2xf32=3 4
// input: 2xi32=1 1
// gives: 2xi32=1 5
// gives: 2xf32=3 48
func.func @scatter_two_targets(%a: tensor<2xi32>, %b: tensor<2xf32>, %i: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xf32>) {
  %r:2 = "stablehlo.scatter"(%a, %b, %i, %a, %b) ({
  ^bb0(%a0: tensor<i32>, %b0: tensor<f32>, %a1: tensor<i32>, %b1: tensor<f32>):
    %sum = stablehlo.add %a0, %a1 : tensor<i32>
    %product = stablehlo.multiply %b0, %b1 : tensor<f32>
    stablehlo.return %sum, %product : tensor<i32>, tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<2xi32>, tensor<2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xf32>) -> (tensor<2xi32>, tensor<2xf32>)
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xf32>
}

// input: 2xi32=1 1
// undefined: repeats an index
func.func @scatter_breaks_its_promise(%x: tensor<2xi32>) -> tensor<2xi32> {
  %r = "stablehlo.scatter"(%x, %x, %x) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %new : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = true} : (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// input: 11xi32=3 9 3 1 7 9 0 3 8 1 5
// gives: 11xi32=9 9 8 7 5 3 3 3 1 1 0
// gives: 11xi32=1 5 8 4 10 0 2 7 3 9 6
func.func @stable_sort(%x: tensor<11xi32>) -> (tensor<11xi32>, tensor<11xi32>) {
  %i = stablehlo.iota dim = 0 : tensor<11xi32>
  %r:2 = "stablehlo.sort"(%x, %i) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>):
    %p = stablehlo.compare GT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) {dimension = 0 : i64, is_stable = true} : (tensor<11xi32>, tensor<11xi32>) -> (tensor<11xi32>, tensor<11xi32>)
  return %r#0, %r#1 : tensor<11xi32>, tensor<11xi32>
}

// input: 4xf32=-0 -1 0 0
// gives: 3xi32=2 3 0
func.func @top_k_orders_zeros(%x: tensor<4xf32>) -> tensor<3xi32> {
  %values, %indices = chlo.top_k(%x, k = 3) : tensor<4xf32> -> (tensor<3xf32>, tensor<3xi32>)
  return %indices : tensor<3xi32>
}
