// Affine arithmetic, and ops whose bodies work on indices.

// gives: 5xi64=-4 -3 1 -7 2
func.func @division_rounds_as_named() -> tensor<5xi64> {
  %x = arith.constant -7 : index
  %two = arith.constant 2 : index
  %a = affine.apply affine_map<(d)[s] -> (d floordiv s)>(%x)[%two]
  %b = affine.apply affine_map<(d) -> (d ceildiv 2)>(%x)
  %c = affine.apply affine_map<(d) -> (d mod 2)>(%x)
  %d = affine.min affine_map<(d)[s] -> (s, d, 0)>(%x)[%two]
  %e = affine.max affine_map<(d)[s] -> (s, d, -d - s * 3)>(%x)[%two]
  %all = tensor.from_elements %a, %b, %c, %d, %e : tensor<5xindex>
  %r = arith.index_cast %all : tensor<5xindex> to tensor<5xi64>
  return %r : tensor<5xi64>
}

// gives: 4xi64=1 2 3 23
func.func @linearizes_both_ways() -> tensor<4xi64> {
  %x = arith.constant 23 : index
  %three = arith.constant 3 : index
  %i:3 = affine.delinearize_index %x into (2, %three, 4) : index, index, index
  %back = affine.linearize_index [%i#0, %i#1, %i#2] by (%three, 4) : index
  %all = tensor.from_elements %i#0, %i#1, %i#2, %back : tensor<4xindex>
  %r = arith.index_cast %all : tensor<4xindex> to tensor<4xi64>
  return %r : tensor<4xi64>
}

// gives: 2x3xi32=0 0 0 1 1 1
func.func @generate() -> tensor<2x?xi32> {
  %three = arith.constant 3 : index
  %r = tensor.generate %three {
  ^bb0(%i: index, %j: index):
    %v = arith.index_cast %i : index to i32
    tensor.yield %v : i32
  } : tensor<2x?xi32>
  return %r : tensor<2x?xi32>
}

// input: 3xi32=1 2 3
// gives: 3xi32=1 4 9
func.func @stablehlo_map(%x: tensor<3xi32>) -> tensor<3xi32> {
  %r = "stablehlo.map"(%x, %x) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %p = stablehlo.multiply %a, %b : tensor<i32>
    stablehlo.return %p : tensor<i32>
  }) {dimensions = array<i64: 0>} : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// input: 2xf32=5 6
// gives: 3xf32=-1 5 6
func.func @map_load(%x: tensor<2xf32>) -> tensor<3xf32> {
  %e = tensor.empty() : tensor<3xf32>
  %r = iree_linalg_ext.map_load %x into %e {
  ^bb0(%i: index):
    %from = affine.apply affine_map<(i) -> (i - 1)>(%i)
    %padding = arith.constant -1.0 : f32
    iree_linalg_ext.yield %from, %padding : index, f32
  } : tensor<2xf32> into tensor<3xf32> -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// input: 3xf32=5 6 7
// gives: 3xf32=5 0 6
func.func @map_store(%x: tensor<3xf32>) -> tensor<3xf32> {
  %zero = arith.constant dense<0.0> : tensor<3xf32>
  %two = arith.constant 2 : index
  %r = iree_linalg_ext.map_store %x into %zero {
  ^bb0(%i: index):
    %to = arith.muli %i, %two : index
    %fits = arith.cmpi ult, %i, %two : index
    iree_linalg_ext.yield %to, %fits : index, i1
  } : tensor<3xf32> into tensor<3xf32> -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// The input is 1 2 3 4 in bit-reversed order, and the result is NumPy's fft of that.
// input: 4xf32=1 3 2 4
// gives: 4xf32=10 -2 -2 -2
// gives: 4xf32=0 2 0 -2
func.func @fft_stages(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %zero = arith.constant dense<0.0> : tensor<4xf32>
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %cos = arith.constant dense<[1.0, 0.0]> : tensor<2xf32>
  %sin = arith.constant dense<[0.0, -1.0]> : tensor<2xf32>
  %a:2 = iree_linalg_ext.fft ins(%one : index) outs(%x, %zero : tensor<4xf32>, tensor<4xf32>) : tensor<4xf32>, tensor<4xf32>
  %b:2 = iree_linalg_ext.fft ins(%two, %cos, %sin : index, tensor<2xf32>, tensor<2xf32>)
      outs(%a#0, %a#1 : tensor<4xf32>, tensor<4xf32>) : tensor<4xf32>, tensor<4xf32>
  return %b#0, %b#1 : tensor<4xf32>, tensor<4xf32>
}
