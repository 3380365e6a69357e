// input: 2x3xi32=1 2 3 4 5 6
// gives: 3x2xi32=2 5 3 6 -1 -1
func.func @a_transposed_read_is_padded(%x: tensor<2x3xi32>) -> tensor<3x2xi32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %v = vector.transfer_read %x[%zero, %one], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x3xi32>, vector<3x2xi32>
  %empty = tensor.empty() : tensor<3x2xi32>
  %0 = vector.transfer_write %v, %empty[%zero, %zero] : vector<3x2xi32>, tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}

// input: 4xi32=1 2 3 4
// gives: 4xi32=1 7 8 4
func.func @a_masked_write(%x: tensor<4xi32>) -> tensor<4xi32> {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %v = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %mask = vector.create_mask %two : vector<3xi1>
  %0 = vector.mask %mask { vector.transfer_write %v, %x[%one] : vector<3xi32>, tensor<4xi32> } : vector<3xi1> -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

func.func private @give(%v: vector<4xi32>) -> tensor<4xi32> {
  %zero = arith.constant 0 : index
  %empty = tensor.empty() : tensor<4xi32>
  %0 = vector.transfer_write %v, %empty[%zero] : vector<4xi32>, tensor<4xi32>
  return %0 : tensor<4xi32>
}

// gives: 4xi32=119 122 143 150
// gives: 4xi32=3 4 6 8
// gives: 4xi32=1 3 2 4
func.func @products() -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %b = arith.constant dense<[[5, 6], [7, 8]]> : vector<2x2xi32>
  %c = arith.constant dense<100> : vector<2x2xi32>
  %product = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xi32>, vector<2x2xi32> into vector<2x2xi32>
  %top = vector.extract %a[0] : vector<2xi32> from vector<2x2xi32>
  %bottom = vector.extract %a[1] : vector<2xi32> from vector<2x2xi32>
  %outer = vector.outerproduct %top, %bottom : vector<2xi32>, vector<2xi32>
  %flat = vector.shape_cast %product : vector<2x2xi32> to vector<4xi32>
  %flat_outer = vector.shape_cast %outer : vector<2x2xi32> to vector<4xi32>
  %woven = vector.interleave %top, %bottom : vector<2xi32> -> vector<4xi32>
  %0 = call @give(%flat) : (vector<4xi32>) -> tensor<4xi32>
  %1 = call @give(%flat_outer) : (vector<4xi32>) -> tensor<4xi32>
  %2 = call @give(%woven) : (vector<4xi32>) -> tensor<4xi32>
  return %0, %1, %2 : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}

// gives: 4xi32=5 -1 0 3
// gives: 4xi32=5 -1 -3 -4
func.func @reductions_and_shuffles() -> (tensor<4xi32>, tensor<4xi32>) {
  %a = arith.constant dense<[[5, -1], [-3, -4]]> : vector<2x2xi32>
  %start = arith.constant dense<[0, 3]> : vector<2xi32>
  %largest = vector.multi_reduction <maxui>, %a, %start [1] : vector<2x2xi32> to vector<2xi32>
  %signed = vector.multi_reduction <maxsi>, %a, %start [1] : vector<2x2xi32> to vector<2xi32>
  %some = vector.shuffle %signed, %largest [0, 2] : vector<2xi32>, vector<2xi32>
  %all = vector.shuffle %some, %start [0, 1, 2, 3] : vector<2xi32>, vector<2xi32>
  %turned = vector.transpose %a, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %flat = vector.shape_cast %turned : vector<2x2xi32> to vector<4xi32>
  %back = vector.shuffle %flat, %flat [0, 2, 5, 7] : vector<4xi32>, vector<4xi32>
  %0 = call @give(%all) : (vector<4xi32>) -> tensor<4xi32>
  %1 = call @give(%back) : (vector<4xi32>) -> tensor<4xi32>
  return %0, %1 : tensor<4xi32>, tensor<4xi32>
}

// input: 6xi32=1 2 3 4 5 6
// gives: 6xi32=1 9 3 4 7 6
func.func @scatter_skips_what_is_masked(%x: tensor<6xi32>) -> tensor<6xi32> {
  %one = arith.constant 1 : index
  %offsets = arith.constant dense<[3, 99, 0]> : vector<3xindex>
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %values = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %buffer = memref.alloc() : memref<6xi32>
  iree_codegen.store_to_buffer %x, %buffer : tensor<6xi32> into memref<6xi32>
  vector.scatter %buffer[%one] [%offsets], %mask, %values : memref<6xi32>, vector<3xindex>, vector<3xi1>, vector<3xi32>
  %0 = iree_codegen.load_from_buffer %buffer : memref<6xi32> -> tensor<6xi32>
  return %0 : tensor<6xi32>
}
