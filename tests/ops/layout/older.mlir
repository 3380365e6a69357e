// iree: 20240828.999

// input: 2x3xi8=1 2 3 4 5 6
// gives: 2x4xi8=-5 2 3 -5 -5 5 6 -5
func.func @pad_with_the_zero_point(%x: tensor<2x3xi8>) -> tensor<2x4xi8> {
  %amounts = "tosa.const"() {value = dense<[[0, 0], [1, 1]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = tosa.slice %x {start = array<i64: 0, 1>, size = array<i64: 2, -1>} : (tensor<2x3xi8>) -> tensor<2x2xi8>
  %1 = tosa.pad %0, %amounts {quantization_info = #tosa.pad_quant<input_zp = -5>} : (tensor<2x2xi8>, tensor<2x2xi32>) -> tensor<2x4xi8>
  return %1 : tensor<2x4xi8>
}

// input: 3xi32=1 2 3
// gives: 3x2xi32=1 1 2 2 3 3
func.func @shapes_in_attributes(%x: tensor<3xi32>) -> tensor<3x2xi32> {
  %order = "tosa.const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = tosa.reshape %x {new_shape = array<i64: 1, -1>} : (tensor<3xi32>) -> tensor<1x3xi32>
  %1 = tosa.tile %0 {multiples = array<i64: 2, 1>} : (tensor<1x3xi32>) -> tensor<2x3xi32>
  %2 = tosa.transpose %1, %order : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<3x2xi32>
  return %2 : tensor<3x2xi32>
}

// input: 3xi32=1 2 3
// input: 2
// gives: 2x2xi32=1 2 3 0
func.func @pack_with_a_dynamic_tile(%x: tensor<3xi32>, %size: index) -> tensor<?x?xi32> {
  %zero = arith.constant 0 : i32
  %tiled = tensor.empty(%size, %size) : tensor<?x?xi32>
  %0 = tensor.pack %x padding_value(%zero : i32) inner_dims_pos = [0] inner_tiles = [%size] into %tiled : tensor<3xi32> -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}
