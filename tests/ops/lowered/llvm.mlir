// input: i32=-7
// gives: i32=-3
// gives: i32=2147483644
// gives: i32=-4
// gives: i32=249
func.func @signs(%x: i32) -> (i32, i32, i32, i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %0 = llvm.sdiv %x, %two : i32
  %1 = llvm.lshr %x, %one : i32
  %2 = llvm.ashr %x, %one : i32
  %byte = llvm.trunc %x : i32 to i8
  %3 = llvm.zext %byte : i8 to i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// gives: i32=30
// gives: i32=20
func.func @an_address_counts_in_elements() -> (i32, i32) {
  %four = llvm.mlir.constant(4 : i64) : i64
  %values = llvm.mlir.constant(dense<[10, 20, 30, 40]> : vector<4xi32>) : vector<4xi32>
  %memory = llvm.alloca %four x i32 : (i64) -> !llvm.ptr
  llvm.store %values, %memory : vector<4xi32>, !llvm.ptr
  %third = llvm.getelementptr %memory[2] : (!llvm.ptr) -> !llvm.ptr, i32
  %second = llvm.getelementptr %third[-4] : (!llvm.ptr) -> !llvm.ptr, i8
  %0 = llvm.load %third : !llvm.ptr -> i32
  %1 = llvm.load %second : !llvm.ptr -> i32
  return %0, %1 : i32, i32
}

// undefined: outside
func.func @a_load_past_the_end() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %memory = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %one, %memory : i32, !llvm.ptr
  %next = llvm.getelementptr %memory[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %0 = llvm.load %next : !llvm.ptr -> i32
  return %0 : i32
}
