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
