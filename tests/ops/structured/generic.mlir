// linalg.generic, on each of the ways that a loop nest is run.
#id1 = affine_map<(i) -> (i)>
#id2 = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>

// input: 2x3xf32=1 2 3 4 5 6
// input: 3xf32=10 20 30
// gives: 3x2xf32=11 14 22 25 33 36
func.func @transposes_and_broadcasts(%x: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<3x2xf32> {
  %e = tensor.empty() : tensor<3x2xf32>
  %r = linalg.generic {indexing_maps = [#id2, #column, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %b : tensor<2x3xf32>, tensor<3xf32>) outs(%e : tensor<3x2xf32>) {
  ^bb0(%p: f32, %q: f32, %o: f32):
    %s = arith.addf %p, %q : f32
    linalg.yield %s : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// input: 2x3xi32=1 2 3 4 5 6
// gives: 6xi32=6 3 5 2 4 1
func.func @reads_through_division(%x: tensor<2x3xi32>) -> tensor<6xi32> {
  %e = tensor.empty() : tensor<6xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> ((i + 1) mod 2, (5 - i) floordiv 2)>, #id1], iterator_types = ["parallel"]}
      ins(%x : tensor<2x3xi32>) outs(%e : tensor<6xi32>) {
  ^bb0(%p: i32, %o: i32):
    linalg.yield %p : i32
  } -> tensor<6xi32>
  return %r : tensor<6xi32>
}

// input: 2x4xf32=1 7 7 2 -3 -4 -5 -1
// gives: 2xf32=7 -1
// gives: 2xi32=1 3
func.func @argmax(%x: tensor<2x4xf32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %low = arith.constant dense<0xFF800000> : tensor<2xf32>
  %zero = arith.constant dense<0> : tensor<2xi32>
  %r:2 = linalg.generic {indexing_maps = [#id2, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xf32>) outs(%low, %zero : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%p: f32, %best: f32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %wins = arith.cmpf ogt, %p, %best : f32
    %value = arith.maximumf %p, %best : f32
    %place = arith.select %wins, %here, %at : i32
    linalg.yield %value, %place : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}

// input: 2x2xf32=1 2 3 4
// input: 2xf32=100 200
// gives: 2xf32=105 225
// gives: 2x2xf32=1 4 9 16
func.func @reduces_one_output_of_two(%x: tensor<2x2xf32>, %c: tensor<2xf32>) -> (tensor<2xf32>, tensor<2x2xf32>) {
  %e = tensor.empty() : tensor<2x2xf32>
  %r:2 = linalg.generic {indexing_maps = [#id2, #row, #id2], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%c, %e : tensor<2xf32>, tensor<2x2xf32>) {
  ^bb0(%p: f32, %sum: f32, %o: f32):
    %square = arith.mulf %p, %p : f32
    %s = arith.addf %square, %sum : f32
    linalg.yield %s, %square : f32, f32
  } -> (tensor<2xf32>, tensor<2x2xf32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2x2xf32>
}

// input: 2x3xi8=1 2 3 -1 0 1
// input: 2xf32=0.5 2
// input: 3xf32=1 10 100
// gives: 2xf32=125.5 -24
func.func @dequantizes_a_factor(%w: tensor<2x3xi8>, %scale: tensor<2xf32>, %x: tensor<3xf32>) -> tensor<2xf32> {
  %one = arith.constant 1.0 : f32
  %c = arith.constant dense<[20.5, 0.0]> : tensor<2xf32>
  %r = linalg.generic {indexing_maps = [#id2, #row, #column, #row], iterator_types = ["parallel", "reduction"]}
      ins(%w, %scale, %x : tensor<2x3xi8>, tensor<2xf32>, tensor<3xf32>) outs(%c : tensor<2xf32>) {
  ^bb0(%q: i8, %s: f32, %p: f32, %o: f32):
    %real = arith.sitofp %q : i8 to f32
    %centred = arith.subf %real, %one : f32
    %weight = arith.mulf %centred, %s : f32
    %term = arith.mulf %p, %weight : f32
    %sum = arith.addf %o, %term : f32
    linalg.yield %sum : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// input: 3xi8=1 -1 5
// gives: i8=-1
func.func @unsigned_maximum(%x: tensor<3xi8>) -> tensor<i8> {
  %zero = arith.constant dense<0> : tensor<i8>
  %r = linalg.reduce { arith.maxui } ins(%x : tensor<3xi8>) outs(%zero : tensor<i8>) dimensions = [0]
  return %r : tensor<i8>
}

// input: 3xf32=2 nan 5
// gives: f32=5
func.func @maximum_of_numbers(%x: tensor<3xf32>) -> tensor<f32> {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %r = linalg.reduce { arith.maxnumf } ins(%x : tensor<3xf32>) outs(%zero : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}

// input: 2x2xi1=1 1 1 0
// gives: 2xi1=0 1
func.func @booleans_wrap(%x: tensor<2x2xi1>) -> tensor<2xi1> {
  %zero = arith.constant dense<false> : tensor<2xi1>
  %r = linalg.reduce { arith.addi } ins(%x : tensor<2x2xi1>) outs(%zero : tensor<2xi1>) dimensions = [1]
  return %r : tensor<2xi1>
}

// input: 2x3xi32=1 2 3 10 20 30
// gives: 5xi32=1 2 13 20 30
func.func @outputs_overlap(%x: tensor<2x3xi32>) -> tensor<5xi32> {
  %zero = arith.constant dense<0> : tensor<5xi32>
  %r = linalg.generic {indexing_maps = [#id2, affine_map<(i, j) -> (i * 2 + j)>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<2x3xi32>) outs(%zero : tensor<5xi32>) {
  ^bb0(%p: i32, %o: i32):
    %s = arith.addi %o, %p : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// input: 2xi32=3 4
// gives: 2x2xi32=3 9 9 4
func.func @writes_a_diagonal(%x: tensor<2xi32>) -> tensor<2x2xi32> {
  %nine = arith.constant dense<9> : tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [#id1, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%nine : tensor<2x2xi32>) {
  ^bb0(%p: i32, %o: i32):
    linalg.yield %p : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// input: 2xf32=3 4
// gives: 2xf32=3 4
func.func @empty_reduction(%c: tensor<2xf32>) -> tensor<2xf32> {
  %x = tensor.empty() : tensor<2x0xf32>
  %r = linalg.reduce { arith.addf } ins(%x : tensor<2x0xf32>) outs(%c : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}

// The side that is not taken reads out of range, and would fail its assertion.
// input: 2xf32=5 6
// gives: 4xf32=-1 5 6 -1
func.func @pads_with_a_branch(%x: tensor<2xf32>) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %two = arith.constant 2 : index
  %outside = arith.constant -1.0 : f32
  %r = linalg.generic {indexing_maps = [#id1], iterator_types = ["parallel"]} outs(%e : tensor<4xf32>) {
  ^bb0(%o: f32):
    %i = linalg.index 0 : index
    %from = affine.apply affine_map<(i) -> (i - 1)>(%i)
    %inside = arith.cmpi ult, %from, %two : index
    %v = scf.if %inside -> f32 {
      cf.assert %inside, "outside"
      %p = tensor.extract %x[%from] : tensor<2xf32>
      scf.yield %p : f32
    } else {
      scf.yield %outside : f32
    }
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// input: 3xi1=1 0 1
// undefined: not all
func.func @asserts_in_a_reduction(%x: tensor<3xi1>) -> tensor<i1> {
  %zero = arith.constant dense<false> : tensor<i1>
  %r = linalg.reduce ins(%x : tensor<3xi1>) outs(%zero : tensor<i1>) dimensions = [0]
    (%p: i1, %o: i1) {
      cf.assert %p, "not all"
      %s = arith.ori %p, %o : i1
      linalg.yield %s : i1
    }
  return %r : tensor<i1>
}

// input: 2xf32=1 2
// input: 3xf32=1 2 3
// undefined: has the sizes 2 and 3
func.func @sizes_disagree(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.map { arith.addf } ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%a : tensor<?xf32>)
  return %r : tensor<?xf32>
}

// input: 3xf32=1 2 3
// input: 2xf32=1 1
// undefined: reaches index 3
func.func @window_overhangs(%x: tensor<?xf32>, %w: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<?xf32>, tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// Too many terms for one tile. Row i sums i + j over j < 1500000.
// gives: 5xi64=1124999250000 1125000750000 1125002250000 1125003750000 1125005250000
func.func @is_split() -> tensor<5xi64> {
  %zero = arith.constant dense<0> : tensor<5xi64>
  %length = tensor.empty() : tensor<1500000xi8>
  %r = linalg.generic {indexing_maps = [#column, #row], iterator_types = ["parallel", "reduction"]}
      ins(%length : tensor<1500000xi8>) outs(%zero : tensor<5xi64>) {
  ^bb0(%unused: i8, %o: i64):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %sum = arith.addi %i, %j : index
    %term = arith.index_cast %sum : index to i64
    %s = arith.addi %o, %term : i64
    linalg.yield %s : i64
  } -> tensor<5xi64>
  return %r : tensor<5xi64>
}

// IREE leaves such a nest when it drops an unused output.
// input: 2xi1=1 0
// undefined: is false
func.func @only_asserts(%x: tensor<2xi1>) -> tensor<2xi1> {
  linalg.generic {indexing_maps = [#id1], iterator_types = ["parallel"]} ins(%x : tensor<2xi1>) {
  ^bb0(%p: i1):
    cf.assert %p, "is false"
    linalg.yield
  }
  return %x : tensor<2xi1>
}
