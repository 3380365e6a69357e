// Globals, mutable tensors, dispatches and the function boundary.
util.global private mutable @total = dense<[1, 2]> : tensor<2xi32>
util.global private @doubled : tensor<2xi32>
util.global private mutable @unset = #util.uninitialized : tensor<2xi32>
ml_program.global private mutable @count(dense<5> : tensor<i32>) : tensor<i32>

util.initializer {
  %t = util.global.load @total : tensor<2xi32>
  %twice = arith.addi %t, %t : tensor<2xi32>
  util.global.store %twice, @doubled : tensor<2xi32>
  util.return
}

// gives: 2xi32=1 2
// gives: 2xi32=2 4
func.func @load_keeps_the_old_value() -> (tensor<2xi32>, tensor<2xi32>) {
  %before = util.global.load @total : tensor<2xi32>
  %d = util.global.load @doubled : tensor<2xi32>
  util.global.store %d, @total : tensor<2xi32>
  %after = util.global.load @total : tensor<2xi32>
  return %before, %after : tensor<2xi32>, tensor<2xi32>
}

// undefined: nothing has set
func.func @uninitialized() -> tensor<2xi32> {
  %r = util.global.load @unset : tensor<2xi32>
  return %r : tensor<2xi32>
}

// gives: i32=25
func.func @ml_program() -> tensor<i32> {
  %c = ml_program.global_load @count : tensor<i32>
  %square = arith.muli %c, %c : tensor<i32>
  ml_program.global_store @count = %square : tensor<i32>
  %r = ml_program.global_load @count : tensor<i32>
  return %r : tensor<i32>
}

// input: 2xf32=1 2
// input: 2xf32=3 4
// gives: 2xf32=1 2
// gives: 2xf32=3 4
// gives: 2xf32=3 4
func.func @overwrites(%t: !torch.tensor<[2],f32>, %new: !torch.vtensor<[2],f32>) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) {
  %before = torch.copy.to_vtensor %t : !torch.vtensor<[2],f32>
  torch.overwrite.tensor.contents %new overwrites %t : !torch.vtensor<[2],f32>, !torch.tensor<[2],f32>
  %after = torch.copy.to_vtensor %t : !torch.vtensor<[2],f32>
  return %before, %after : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>
}

// input: 4xi32=1 2 3 4
// gives: 4xi32=1 2 1 2
// gives: 4xi32=1 2 3 4
func.func @tied_result_leaves_its_operand(%x: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %r = flow.dispatch.workgroups(%x) : (tensor<4xi32>) -> %x =
      (%both: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xi32>>) {
    %half = iree_tensor_ext.dispatch.tensor.load %both, offsets = [0], sizes = [2], strides = [1]
        : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xi32>> -> tensor<2xi32>
    iree_tensor_ext.dispatch.tensor.store %half, %both, offsets = [2], sizes = [2], strides = [1]
        : tensor<2xi32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xi32>>
    flow.return
  }
  return %r, %x : tensor<4xi32>, tensor<4xi32>
}

// undefined: leaves it unwritten
func.func @result_is_never_stored() -> tensor<2xi32> {
  %r = flow.dispatch.workgroups() : () -> tensor<2xi32> =
      (%out: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xi32>>) {
    flow.return
  }
  return %r : tensor<2xi32>
}

// The bytes of 1.0 in f64 are those of 0 and 1.875 in f32.
// input: 2xf64=1 2
// gives: 2xf32=0 1.875
func.func @import_does_not_convert(%view: !hal.buffer_view) -> tensor<2xf32> {
  %r = hal.tensor.import %view : !hal.buffer_view -> tensor<2xf64> as tensor<2xf32>
  return %r : tensor<2xf32>
}
