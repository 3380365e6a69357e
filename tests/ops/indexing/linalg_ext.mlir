// Indexing in iree_linalg_ext. The answers are worked out from the ops' descriptions.

// The region takes the update first.
// input: 2x2xi32=1 2 3 4
// input: 2xi32=2 2
// input: 3x2xi32=0 0 0 0 10 10
// gives: 3x2xi32=0 0 0 0 6 4
func.func @scatter_rows(%u: tensor<2x2xi32>, %i: tensor<2xi32>, %x: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(%u, %i : tensor<2x2xi32>, tensor<2xi32>) outs(%x : tensor<3x2xi32>) {
  ^bb0(%new: i32, %old: i32):
    %d = arith.subi %old, %new : i32
    iree_linalg_ext.yield %d : i32
  } -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// input: 2xi32=7 8
// input: 2x2xi32=2 0 0 1
// input: 2x3xi32=0 0 0 0 0 0
// gives: 2x3xi32=0 0 7 8 0 0
func.func @scatter_with_a_map(%u: tensor<2xi32>, %i: tensor<2x2xi32>, %x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = iree_linalg_ext.scatter dimension_map = [1, 0] unique_indices(true) ins(%u, %i : tensor<2xi32>, tensor<2x2xi32>) outs(%x : tensor<2x3xi32>) {
  ^bb0(%new: i32, %old: i32):
    iree_linalg_ext.yield %new : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// input: 3x2xf32=1 2 3 4 5 6
// input: 2x1xi32=2 0
// gives: 2x2xf32=5 6 1 2
func.func @gather_rows(%x: tensor<3x2xf32>, %i: tensor<2x1xi32>) -> tensor<2x2xf32> {
  %empty = tensor.empty() : tensor<2x2xf32>
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %i : tensor<3x2xf32>, tensor<2x1xi32>) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// input: 5x2xf32=3 0 1 9 3 -2 2 4 0 4
// gives: 5x2xf32=0 -2 1 0 2 4 3 4 3 9
func.func @sort_columns(%x: tensor<5x2xf32>) -> tensor<5x2xf32> {
  %empty = tensor.empty() : tensor<5x2xf32>
  %r = iree_linalg_ext.sort dimension(0) ins(%x : tensor<5x2xf32>) outs(%empty : tensor<5x2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %p = arith.cmpf ole, %a, %b : f32
    iree_linalg_ext.yield %p : i1
  } -> tensor<5x2xf32>
  return %r : tensor<5x2xf32>
}

// input: 4xf32=5 8 1 8
// input: 3xf32=6 -inf -inf
// input: 3xi32=70 0 0
// gives: 3xf32=8 8 6
// gives: 3xi32=1 3 70
func.func @top_k_merges_its_targets(%x: tensor<4xf32>, %v: tensor<3xf32>, %i: tensor<3xi32>) -> (tensor<3xf32>, tensor<3xi32>) {
  %r:2 = iree_linalg_ext.topk dimension(0) ins(%x : tensor<4xf32>) outs(%v, %i : tensor<3xf32>, tensor<3xi32>) {
  ^bb0(%a: f32, %b: f32):
    %p = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %p : i1
  } -> tensor<3xf32>, tensor<3xi32>
  return %r#0, %r#1 : tensor<3xf32>, tensor<3xi32>
}

// input: 2x3xf32=1 7 7 -3 nan -1
// input: 2xf32=-inf -inf
// input: 2xi32=0 0
// gives: 2xf32=7 -1
// gives: 2xi32=11 12
func.func @arg_compare_from_a_base(%x: tensor<2x3xf32>, %v: tensor<2xf32>, %i: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %base = arith.constant 10 : index
  %r:2 = iree_linalg_ext.arg_compare dimension(1) ins(%x : tensor<2x3xf32>) outs(%v, %i : tensor<2xf32>, tensor<2xi32>) index_base(%base : index) {
  ^bb0(%a: f32, %b: f32):
    %p = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %p : i1
  } -> tensor<2xf32>, tensor<2xi32>
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}

// input: 2xi32=7 8
// input: 2xi32=9 1
// input: 2xi1=0 1
// input: 3xi32=1 2 3
// gives: 3xi32=1 8 3
func.func @scatter_with_a_mask(%u: tensor<2xi32>, %i: tensor<2xi32>, %mask: tensor<2xi1>, %x: tensor<3xi32>) -> tensor<3xi32> {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) ins(%u, %i, %mask : tensor<2xi32>, tensor<2xi32>, tensor<2xi1>) outs(%x : tensor<3xi32>) {
  ^bb0(%new: i32, %old: i32):
    iree_linalg_ext.yield %new : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// input: 3xi32=4 5 6
// input: 2xi32=2 1
// input: 2xi1=0 1
// input: 2xi32=8 9
// gives: 2xi32=8 5
func.func @gather_with_a_mask(%x: tensor<3xi32>, %i: tensor<2xi32>, %mask: tensor<2xi1>, %out: tensor<2xi32>) -> tensor<2xi32> {
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %i, %mask : tensor<3xi32>, tensor<2xi32>, tensor<2xi1>) outs(%out : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// input: 4xf32=5 8 1 7
// input: 4xi32=10 20 30 40
// gives: 2xf32=8 7
// gives: 2xi32=20 40
func.func @top_k_v2_with_indices(%x: tensor<4xf32>, %indices: tensor<4xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %v = arith.constant dense<0.0> : tensor<2xf32>
  %i = tensor.empty() : tensor<2xi32>
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x, %indices : tensor<4xf32>, tensor<4xi32>) outs(%v, %i : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%a: f32, %b: f32):
    %p = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %p : i1
  } -> tensor<2xf32>, tensor<2xi32>
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}
