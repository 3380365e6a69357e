// input: 2x3xi32=1 2 3 4 5 6
// gives: 2x3xi32=1 2 3 9 5 9
func.func @a_view_aliases_its_source(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %nine = arith.constant 9 : i32
  %buffer = memref.alloc() : memref<2x3xi32>
  iree_codegen.store_to_buffer %x, %buffer : tensor<2x3xi32> into memref<2x3xi32>
  %view = memref.subview %buffer[1, 0] [1, 2] [1, 2] : memref<2x3xi32> to memref<2xi32, strided<[2], offset: 3>>
  linalg.fill ins(%nine : i32) outs(%view : memref<2xi32, strided<[2], offset: 3>>)
  %0 = iree_codegen.load_from_buffer %buffer : memref<2x3xi32> -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// input: 6xi32=1 2 3 4 5 6
// gives: 2x2xi32=2 4 3 5
func.func @reinterpreted(%x: tensor<6xi32>) -> tensor<2x2xi32> {
  %buffer = memref.alloca() : memref<6xi32>
  iree_codegen.store_to_buffer %x, %buffer : tensor<6xi32> into memref<6xi32>
  %view = memref.reinterpret_cast %buffer to offset: [1], sizes: [2, 2], strides: [1, 2] : memref<6xi32> to memref<2x2xi32, strided<[1, 2], offset: 1>>
  %copy = memref.alloc() : memref<2x2xi32>
  memref.copy %view, %copy : memref<2x2xi32, strided<[1, 2], offset: 1>> to memref<2x2xi32>
  %0 = iree_codegen.load_from_buffer %copy : memref<2x2xi32> -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// input: 8xi8=1 0 0 0 2 1 0 0
// gives: 1xi32=258
func.func @bytes_are_little_endian(%x: tensor<8xi8>) -> tensor<1xi32> {
  %four = arith.constant 4 : index
  %buffer = memref.alloc() : memref<8xi8>
  iree_codegen.store_to_buffer %x, %buffer : tensor<8xi8> into memref<8xi8>
  %view = memref.view %buffer[%four][] : memref<8xi8> to memref<1xi32>
  %0 = iree_codegen.load_from_buffer %view : memref<1xi32> -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// undefined: uninitialised
func.func @fresh_memory() -> tensor<2xi32> {
  %buffer = memref.alloc() : memref<2xi32>
  %0 = iree_codegen.load_from_buffer %buffer : memref<2xi32> -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// undefined: outside
func.func @a_store_past_the_end() -> tensor<2xi32> {
  %two = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %buffer = memref.alloc() : memref<2xi32>
  linalg.fill ins(%one : i32) outs(%buffer : memref<2xi32>)
  memref.store %one, %buffer[%two] : memref<2xi32>
  %0 = iree_codegen.load_from_buffer %buffer : memref<2xi32> -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// input: 1x3xi32=3 1 2
// gives: 1x3xi32=1 3 6
func.func @ops_on_buffers_write_to_their_last_operands(%x: tensor<1x3xi32>) -> tensor<1x3xi32> {
  %given = memref.alloc() : memref<1x3xi32>
  %sorted = memref.alloc() : memref<1x3xi32>
  %sums = memref.alloc() : memref<1x3xi32>
  %total = memref.alloc() : memref<1xi32>
  iree_codegen.store_to_buffer %x, %given : tensor<1x3xi32> into memref<1x3xi32>
  "iree_linalg_ext.sort"(%given, %sorted) <{dimension = 1 : i64, operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%a: i32, %b: i32):
    %less = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %less : i1
  }) : (memref<1x3xi32>, memref<1x3xi32>) -> ()
  "iree_linalg_ext.scan"(%sorted, %sums, %total) <{dimension = 1 : i64, inclusive = true}> ({
  ^bb0(%a: i32, %b: i32):
    %sum = arith.addi %a, %b : i32
    iree_linalg_ext.yield %sum : i32
  }) : (memref<1x3xi32>, memref<1x3xi32>, memref<1xi32>) -> ()
  %0 = iree_codegen.load_from_buffer %sums : memref<1x3xi32> -> tensor<1x3xi32>
  return %0 : tensor<1x3xi32>
}
