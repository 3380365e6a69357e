// The ops of iree_linalg_ext that fit no other family.
#both = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#none = affine_map<(i, j) -> ()>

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

// The zero point is 200, and the stored numbers are 202 250 1 202.
// input: 2x2xf32=1.25 100 -900 3
// input: 2xf32=0.5 2
// input: i8=-56
// gives: 2x2xi8=-54 -6 1 -54
// gives: 2x2xf32=1 25 -398 4
func.func @quantizes_rows(%x: tensor<2x2xf32>, %scale: tensor<2xf32>, %zero: i8) -> (tensor<2x2xi8>, tensor<2x2xf32>) {
  %e = tensor.empty() : tensor<2x2xi8>
  %q = "iree_linalg_ext.quantize_affine"(%x, %scale, %zero, %e)
      <{indexing_maps = [#both, #row, #none, #both], quant_min = 1, quant_max = 250, storage_unsigned, zp_unsigned}>
      : (tensor<2x2xf32>, tensor<2xf32>, i8, tensor<2x2xi8>) -> tensor<2x2xi8>
  %d = "iree_linalg_ext.dequantize_affine"(%q, %scale, %zero, %x)
      <{indexing_maps = [#both, #row, #none, #both], input_unsigned, zp_unsigned}>
      : (tensor<2x2xi8>, tensor<2xf32>, i8, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %q, %d : tensor<2x2xi8>, tensor<2x2xf32>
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
