// iree: 20240410.859
// Older forms of indexing in iree_linalg_ext. The answers are worked out from the ops' descriptions.

// input: 5x2xf32=3 0 1 9 3 -2 2 4 0 4
// gives: 5x2xf32=0 -2 1 0 2 4 3 4 3 9
func.func @sort_columns(%x: tensor<5x2xf32>) -> tensor<5x2xf32> {
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<5x2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %p = arith.cmpf ole, %a, %b : f32
    iree_linalg_ext.yield %p : i1
  } -> tensor<5x2xf32>
  return %r : tensor<5x2xf32>
}

// A slice may be partial, and lie along an indexed axis.
// input: 1x2xi32=7 8
// input: 1x2xi32=1 1
// input: 2x3xi32=0 0 0 0 0 0
// gives: 2x3xi32=0 0 0 0 7 8
func.func @scatter_part_of_a_row(%u: tensor<1x2xi32>, %i: tensor<1x2xi32>, %x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(true) ins(%u, %i : tensor<1x2xi32>, tensor<1x2xi32>) outs(%x : tensor<2x3xi32>) {
  ^bb0(%new: i32, %old: i32):
    iree_linalg_ext.yield %new : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
