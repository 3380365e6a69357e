// TOSA 1.0, whose shapes are operands.

// input: 2x3xi32=1 2 3 4 5 6
// gives: 3x4xi32=9 9 9 9 3 2 3 2 6 5 6 5
func.func @moves(%x: tensor<2x3xi32>) -> tensor<3x4xi32> {
  %start = "tosa.const_shape"() {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = "tosa.const_shape"() {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %times = "tosa.const_shape"() {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %amounts = "tosa.const_shape"() {values = dense<[1, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %nine = "tosa.const"() {values = dense<9> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = tosa.slice %x, %start, %size : (tensor<2x3xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x2xi32>
  %1 = "tosa.reverse"(%0) {axis = 1 : i32} : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %2 = tosa.tile %1, %times : (tensor<2x2xi32>, !tosa.shape<2>) -> tensor<2x4xi32>
  %3 = tosa.pad %2, %amounts, %nine : (tensor<2x4xi32>, !tosa.shape<4>, tensor<1xi32>) -> tensor<3x4xi32>
  return %3 : tensor<3x4xi32>
}

// The shape is [ceil(log2(3)), ceil(6 / 2)].
// input: 6xi32=1 2 3 4 5 6
// gives: 3x2xi32=1 4 2 5 3 6
func.func @shape_arithmetic(%x: tensor<?xi32>) -> tensor<?x?xi32> {
  %two = "tosa.const_shape"() {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %six = "tosa.dim"(%x) {axis = 0 : i32} : (tensor<?xi32>) -> !tosa.shape<1>
  %columns = tosa.div_ceil_shape %six, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %rows = tosa.log2_ceil_shape %columns : (!tosa.shape<1>) -> !tosa.shape<1>
  %shape = tosa.concat_shape %rows, %columns : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape : (tensor<?xi32>, !tosa.shape<2>) -> tensor<?x?xi32>
  %1 = "tosa.transpose"(%0) {perms = array<i32: 1, 0>} : (tensor<?x?xi32>) -> tensor<?x?xi32>
  return %1 : tensor<?x?xi32>
}

// input: 1x1xi32=7
// gives: i32=7
func.func @reshape_to_a_scalar(%x: tensor<1x1xi32>) -> tensor<i32> {
  %shape = "tosa.const_shape"() {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %0 = tosa.reshape %x, %shape : (tensor<1x1xi32>, !tosa.shape<0>) -> tensor<i32>
  return %0 : tensor<i32>
}
