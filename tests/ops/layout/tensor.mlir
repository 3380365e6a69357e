// The tensor dialect, and the ops of linalg and flow that only move elements.

// input: 2x4xi32=1 2 3 4 5 6 7 8
// input: 2
// gives: 2xi32=6 8
// gives: 2x4xi32=6 8 3 4 5 6 7 8
func.func @slices_drop_unit_axes(%x: tensor<2x?xi32>, %n: index) -> (tensor<?xi32>, tensor<2x?xi32>) {
  %0 = tensor.extract_slice %x[1, 1] [1, %n] [1, %n] : tensor<2x?xi32> to tensor<?xi32>
  %1 = tensor.insert_slice %0 into %x[0, 0] [1, %n] [1, 1] : tensor<?xi32> into tensor<2x?xi32>
  return %0, %1 : tensor<?xi32>, tensor<2x?xi32>
}

// input: 3xi32=1 2 3
// input: 2
// undefined: reaches outside
func.func @slice_outside(%x: tensor<3xi32>, %i: index) -> tensor<2xi32> {
  %0 = tensor.extract_slice %x[%i] [2] [1] : tensor<3xi32> to tensor<2xi32>
  return %0 : tensor<2xi32>
}

// input: 3x1xi32=1 2 3
// gives: 3x2xi32=1 1 2 2 3 3
func.func @empty_is_overwritten(%x: tensor<3x1xi32>) -> tensor<3x2xi32> {
  %0 = tensor.empty() : tensor<3x2xi32>
  %1 = tensor.insert_slice %x into %0[0, 0] [3, 1] [1, 1] : tensor<3x1xi32> into tensor<3x2xi32>
  %2 = tensor.insert_slice %x into %1[0, 1] [3, 1] [1, 1] : tensor<3x1xi32> into tensor<3x2xi32>
  return %2 : tensor<3x2xi32>
}

// input: 1xi32=1
// undefined: tensor.empty
func.func @empty_shows(%x: tensor<1xi32>) -> tensor<2xi32> {
  %0 = tensor.empty() : tensor<2xi32>
  %1 = tensor.insert_slice %x into %0[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
  return %1 : tensor<2xi32>
}

// input: 2x3xi32=1 2 3 4 5 6
// gives: 3x1x2xi32=1 2 3 4 5 6
// gives: 3x2xi32=1 2 3 4 5 6
func.func @reshapes(%x: tensor<?x?xi32>) -> (tensor<?x1x?xi32>, tensor<?x?xi32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %rows = tensor.dim %x, %zero : tensor<?x?xi32>
  %columns = tensor.dim %x, %one : tensor<?x?xi32>
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  %1 = tensor.expand_shape %0 [[0, 1, 2]] output_shape [%columns, 1, %rows] : tensor<?xi32> into tensor<?x1x?xi32>
  %shape = tensor.from_elements %columns, %rows : tensor<2xindex>
  %2 = tensor.reshape %x(%shape) : (tensor<?x?xi32>, tensor<2xindex>) -> tensor<?x?xi32>
  return %1, %2 : tensor<?x1x?xi32>, tensor<?x?xi32>
}

// input: 2xi32=8 9
// input: 2
// gives: 5xi32=0 1 8 9 4
// gives: 3xi32=8 9 7
func.func @pads(%x: tensor<2xi32>, %low: index) -> (tensor<?xi32>, tensor<3xi32>) {
  %seven = arith.constant 7 : i32
  %0 = tensor.pad %x low[%low] high[1] {
  ^bb0(%i: index):
    %place = arith.index_cast %i : index to i32
    tensor.yield %place : i32
  } : tensor<2xi32> to tensor<?xi32>
  %1 = tensor.pad %x nofold low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %seven : i32
  } : tensor<2xi32> to tensor<3xi32>
  return %0, %1 : tensor<?xi32>, tensor<3xi32>
}

// input: 4x3xi32=1 2 3 4 5 6 7 8 9 10 11 12
// gives: 2x2x2x2xi32=1 4 2 5 7 10 8 11 3 6 0 0 9 12 0 0
// gives: 4x3xi32=1 2 3 4 5 6 7 8 9 10 11 12
func.func @packs(%x: tensor<4x3xi32>) -> (tensor<2x2x2x2xi32>, tensor<4x3xi32>) {
  %zero = arith.constant 0 : i32
  %tiled = tensor.empty() : tensor<2x2x2x2xi32>
  %plain = tensor.empty() : tensor<4x3xi32>
  %0 = linalg.pack %x padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %tiled : tensor<4x3xi32> -> tensor<2x2x2x2xi32>
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %plain : tensor<2x2x2x2xi32> -> tensor<4x3xi32>
  return %0, %1 : tensor<2x2x2x2xi32>, tensor<4x3xi32>
}

// input: 3x2xi32=1 2 3 4 5 6
// gives: 3x1x2xi32=1 2 3 4 5 6
func.func @pack_one_axis(%x: tensor<3x2xi32>) -> tensor<3x1x2xi32> {
  %tiled = tensor.empty() : tensor<3x1x2xi32>
  %0 = linalg.pack %x inner_dims_pos = [1] inner_tiles = [2] into %tiled : tensor<3x2xi32> -> tensor<3x1x2xi32>
  return %0 : tensor<3x1x2xi32>
}

// input: 3xi32=1 2 3
// gives: 2x3xi32=1 2 3 1 2 3
func.func @broadcast_and_transpose(%x: tensor<3xi32>) -> tensor<2x3xi32> {
  %tall = tensor.empty() : tensor<3x2xi32>
  %wide = tensor.empty() : tensor<2x3xi32>
  %0 = linalg.broadcast ins(%x : tensor<3xi32>) outs(%tall : tensor<3x2xi32>) dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<3x2xi32>) outs(%wide : tensor<2x3xi32>) permutation = [1, 0]
  return %1 : tensor<2x3xi32>
}

// input: 2x3xi32=1 2 3 4 5 6
// gives: 2x3xi32=4 5 6 4 5 6
func.func @flow_boxes(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %0 = flow.tensor.slice %x[%one, %zero for %one, %three] : tensor<2x3xi32> -> tensor<1x3xi32>
  %1 = flow.tensor.update %0, %x[%zero, %zero] : tensor<1x3xi32> -> %x as tensor<2x3xi32>
  %2 = flow.tensor.clone %1 : tensor<2x3xi32>
  return %2 : tensor<2x3xi32>
}

// input: 3xi16=1 2 3
// input: 2
// gives: 2x1xi16=3 3
// gives: 6xi8=3 0 2 0 3 0
func.func @flow_elements(%x: tensor<3xi16>, %two: index) -> (tensor<?x1xi16>, tensor<6xi8>) {
  %zero = arith.constant 0 : index
  %last = flow.tensor.load %x[%two] : tensor<3xi16>
  %0 = flow.tensor.splat %last : tensor<?xi16>{%two}
  %1 = flow.tensor.reshape %0 : tensor<?xi16>{%two} -> tensor<?x1xi16>{%two}
  %2 = flow.tensor.store %last, %x[%zero] : tensor<3xi16>
  %3 = flow.tensor.bitcast %2 : tensor<3xi16> -> tensor<6xi8>
  return %1, %3 : tensor<?x1xi16>, tensor<6xi8>
}
