// StableHLO's ops that move elements, with sizes that operands give.

// input: 2x3xi32=1 2 3 4 5 6
// gives: 3x1x2xi32=1 4 2 5 3 6
func.func @broadcast_transposes(%x: tensor<2x3xi32>) -> tensor<3x1x2xi32> {
  %0 = stablehlo.broadcast_in_dim %x, dims = [2, 0] : (tensor<2x3xi32>) -> tensor<3x1x2xi32>
  return %0 : tensor<3x1x2xi32>
}

// input: 3xi32=1 2 3
// gives: 4x3xi32=3 2 1 3 2 1 3 2 1 3 2 1
func.func @leading_axes(%x: tensor<3xi32>) -> tensor<4x3xi32> {
  %0 = stablehlo.reverse %x, dims = [0] : tensor<3xi32>
  %1 = stablehlo.broadcast %0, sizes = [4] : (tensor<3xi32>) -> tensor<4x3xi32>
  return %1 : tensor<4x3xi32>
}

// input: 4xi32=1 2 3 4
// gives: 2xi32=3 4
// gives: 4xi32=3 4 3 4
func.func @starts_are_clamped(%x: tensor<4xi32>) -> (tensor<2xi32>, tensor<4xi32>) {
  %huge = stablehlo.constant dense<18446744073709551615> : tensor<ui64>
  %negative = stablehlo.constant dense<-1> : tensor<i64>
  %0 = stablehlo.dynamic_slice %x, %huge, sizes = [2] : (tensor<4xi32>, tensor<ui64>) -> tensor<2xi32>
  %1 = stablehlo.dynamic_update_slice %x, %0, %negative : (tensor<4xi32>, tensor<2xi32>, tensor<i64>) -> tensor<4xi32>
  return %0, %1 : tensor<2xi32>, tensor<4xi32>
}

// input: 3xi32=1 2 3
// gives: 5xi32=9 2 9 3 9
// gives: 2xi32=2 3
func.func @pad_and_slice(%x: tensor<3xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %nine = stablehlo.constant dense<9> : tensor<i32>
  %back = stablehlo.constant dense<-1> : tensor<1xi32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %two = stablehlo.constant dense<2> : tensor<1xi32>
  %four = stablehlo.constant dense<4> : tensor<1xi32>
  %0 = stablehlo.dynamic_pad %x, %nine, %back, %one, %one : (tensor<3xi32>, tensor<i32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  %1 = stablehlo.real_dynamic_slice %0, %one, %four, %two : (tensor<?xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %0, %1 : tensor<?xi32>, tensor<?xi32>
}

// input: 2x1xi32=5 6
// input: 3xi32=0
// gives: 2x3xi32=5 5 5 6 6 6
// gives: 2x3xf32=0 1 2 0 1 2
// gives: i32=3
func.func @computed_shapes(%x: tensor<?x?xi32>, %y: tensor<?xi32>) -> (tensor<?x?xi32>, tensor<?x?xf32>, tensor<i32>) {
  %a = shape.shape_of %x : tensor<?x?xi32> -> tensor<2xindex>
  %b = shape.shape_of %y : tensor<?xi32> -> tensor<1xindex>
  %witness = shape.cstr_broadcastable %a, %b : tensor<2xindex>, tensor<1xindex>
  %shape = shape.assuming %witness -> tensor<2xindex> {
    %both = shape.broadcast %a, %b : tensor<2xindex>, tensor<1xindex> -> tensor<2xindex>
    shape.assuming_yield %both : tensor<2xindex>
  }
  %0 = stablehlo.dynamic_broadcast_in_dim %x, %shape, dims = [0, 1] : (tensor<?x?xi32>, tensor<2xindex>) -> tensor<?x?xi32>
  %1 = stablehlo.dynamic_iota %shape, dim = 1 : (tensor<2xindex>) -> tensor<?x?xf32>
  %2 = stablehlo.get_dimension_size %0, dim = 1 : (tensor<?x?xi32>) -> tensor<i32>
  return %0, %1, %2 : tensor<?x?xi32>, tensor<?x?xf32>, tensor<i32>
}

// The weights count up modulo 100, and are many enough to stay packed.
// gives: 2x1xi8=32 34
func.func @slice_of_transposed_weights() -> tensor<2x1xi8> {
  %weights = stablehlo.constant dense<"0x000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F60616263000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F60616263000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F60616263000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F60616263000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F60616263000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F60616263000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F60616263000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F60616263000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F60616263000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F60616263000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F3031323334353637"> : tensor<33x32xi8>
  %0 = stablehlo.transpose %weights, dims = [1, 0] : (tensor<33x32xi8>) -> tensor<32x33xi8>
  %1 = stablehlo.slice %0 [0:3:2, 1:2] : (tensor<32x33xi8>) -> tensor<2x1xi8>
  return %1 : tensor<2x1xi8>
}
