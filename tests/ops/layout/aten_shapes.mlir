// PyTorch's reshapes, permutations and repeats. The results are PyTorch's.

// input: 2x3xi64=1 2 3 4 5 6
// gives: 3x2xi64=1 2 3 4 5 6
func.func @view_infers_a_size(%x0: !torch.vtensor<[2,3],si64>) -> !torch.vtensor<[3,2],si64> {
  %int-1 = torch.constant.int -1
  %int2 = torch.constant.int 2
  %list0 = torch.prim.ListConstruct %int-1, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.aten.view %x0, %list0 : !torch.vtensor<[2,3],si64>, !torch.list<int> -> !torch.vtensor<[3,2],si64>
  return %0 : !torch.vtensor<[3,2],si64>
}

// input: 2x3xi64=1 2 3 4 5 6
// rejected: cannot reshape
func.func @view_of_another_count(%x0: !torch.vtensor<[2,3],si64>) -> !torch.vtensor<[4,1],si64> {
  %int4 = torch.constant.int 4
  %int-1 = torch.constant.int -1
  %list0 = torch.prim.ListConstruct %int4, %int-1 : (!torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.aten.view %x0, %list0 : !torch.vtensor<[2,3],si64>, !torch.list<int> -> !torch.vtensor<[4,1],si64>
  return %0 : !torch.vtensor<[4,1],si64>
}

// input: i64=7
// gives: 1xi64=7
func.func @flatten_scalar(%x0: !torch.vtensor<[],si64>) -> !torch.vtensor<[1],si64> {
  %int0 = torch.constant.int 0
  %int-1 = torch.constant.int -1
  %0 = torch.aten.flatten.using_ints %x0, %int0, %int-1 : !torch.vtensor<[],si64>, !torch.int, !torch.int -> !torch.vtensor<[1],si64>
  return %0 : !torch.vtensor<[1],si64>
}

// input: 0x6xi64
// gives: 0x2x3xi64
func.func @unflatten_empty(%x0: !torch.vtensor<[0,6],si64>) -> !torch.vtensor<[0,2,3],si64> {
  %int-1 = torch.constant.int -1
  %int2 = torch.constant.int 2
  %list0 = torch.prim.ListConstruct %int2, %int-1 : (!torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.aten.unflatten.int %x0, %int-1, %list0 : !torch.vtensor<[0,6],si64>, !torch.int, !torch.list<int> -> !torch.vtensor<[0,2,3],si64>
  return %0 : !torch.vtensor<[0,2,3],si64>
}

// input: 3x4x1xi64=1 2 3 4 5 6 7 8 9 10 11 12
// gives: 3x2x2x1xi64=1 2 3 4 5 6 7 8 9 10 11 12
func.func @unflatten_middle(%x0: !torch.vtensor<[3,4,1],si64>) -> !torch.vtensor<[3,2,2,1],si64> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %list0 = torch.prim.ListConstruct %int2, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.aten.unflatten.int %x0, %int1, %list0 : !torch.vtensor<[3,4,1],si64>, !torch.int, !torch.list<int> -> !torch.vtensor<[3,2,2,1],si64>
  return %0 : !torch.vtensor<[3,2,2,1],si64>
}

// input: 3x4xi64=1 2 3 4 5 6 7 8 9 10 11 12
// gives: 3x2x2xi64=1 2 3 4 5 6 7 8 9 10 11 12
func.func @split_dim(%x0: !torch.vtensor<[3,4],si64>) -> !torch.vtensor<[3,2,2],si64> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %0 = torch.prims.split_dim %x0, %int1, %int2 : !torch.vtensor<[3,4],si64>, !torch.int, !torch.int -> !torch.vtensor<[3,2,2],si64>
  return %0 : !torch.vtensor<[3,2,2],si64>
}

// input: 2x3x2xi64=1 2 3 4 5 6 7 8 9 10 11 12
// gives: 2x6xi64=1 2 3 4 5 6 7 8 9 10 11 12
func.func @collapse(%x0: !torch.vtensor<[2,3,2],si64>) -> !torch.vtensor<[2,6],si64> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %0 = torch.prims.collapse %x0, %int1, %int2 : !torch.vtensor<[2,3,2],si64>, !torch.int, !torch.int -> !torch.vtensor<[2,6],si64>
  return %0 : !torch.vtensor<[2,6],si64>
}

// input: 1x3xi64=1 2 3
// gives: 1x3xi64=1 2 3
func.func @squeeze_spares_a_wide_axis(%x0: !torch.vtensor<[1,3],si64>) -> !torch.vtensor<[1,3],si64> {
  %int1 = torch.constant.int 1
  %0 = torch.aten.squeeze.dim %x0, %int1 : !torch.vtensor<[1,3],si64>, !torch.int -> !torch.vtensor<[1,3],si64>
  return %0 : !torch.vtensor<[1,3],si64>
}

// input: 1x3x1xi64=1 2 3
// gives: 3xi64=1 2 3
func.func @squeeze_all(%x0: !torch.vtensor<[1,3,1],si64>) -> !torch.vtensor<[3],si64> {
  %0 = torch.aten.squeeze %x0 : !torch.vtensor<[1,3,1],si64> -> !torch.vtensor<[3],si64>
  return %0 : !torch.vtensor<[3],si64>
}

// input: 3x4xi64=1 2 3 4 5 6 7 8 9 10 11 12
// input: 12xi64=1 2 3 4 5 6 7 8 9 10 11 12
// gives: 12xi64=1 2 3 4 5 6 7 8 9 10 11 12
func.func @reshape_as(%x0: !torch.vtensor<[3,4],si64>, %x1: !torch.vtensor<[12],si64>) -> !torch.vtensor<[12],si64> {
  %0 = torch.aten.reshape_as %x0, %x1 : !torch.vtensor<[3,4],si64>, !torch.vtensor<[12],si64> -> !torch.vtensor<[12],si64>
  return %0 : !torch.vtensor<[12],si64>
}

// input: 3x1x4xi64=1 2 3 4 5 6 7 8 9 10 11 12
// gives: 1x4x3xi64=1 5 9 2 6 10 3 7 11 4 8 12
func.func @movedim(%x0: !torch.vtensor<[3,1,4],si64>) -> !torch.vtensor<[1,4,3],si64> {
  %int0 = torch.constant.int 0
  %int-1 = torch.constant.int -1
  %0 = torch.aten.movedim.int %x0, %int0, %int-1 : !torch.vtensor<[3,1,4],si64>, !torch.int, !torch.int -> !torch.vtensor<[1,4,3],si64>
  return %0 : !torch.vtensor<[1,4,3],si64>
}

// input: 3x1x4xi64=1 2 3 4 5 6 7 8 9 10 11 12
// gives: 4x1x3xi64=1 5 9 2 6 10 3 7 11 4 8 12
func.func @numpy_t(%x0: !torch.vtensor<[3,1,4],si64>) -> !torch.vtensor<[4,1,3],si64> {
  %0 = torch.aten.numpy_T %x0 : !torch.vtensor<[3,1,4],si64> -> !torch.vtensor<[4,1,3],si64>
  return %0 : !torch.vtensor<[4,1,3],si64>
}

// input: 0x3xi64
// gives: 0x3xi64
func.func @flip_empty(%x0: !torch.vtensor<[0,3],si64>) -> !torch.vtensor<[0,3],si64> {
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %list0 = torch.prim.ListConstruct %int0, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.aten.flip %x0, %list0 : !torch.vtensor<[0,3],si64>, !torch.list<int> -> !torch.vtensor<[0,3],si64>
  return %0 : !torch.vtensor<[0,3],si64>
}

// input: 2x3xi64=1 2 3 4 5 6
// gives: 2x3xi64=3 4 5 6 1 2
func.func @roll_flat(%x0: !torch.vtensor<[2,3],si64>) -> !torch.vtensor<[2,3],si64> {
  %int-8 = torch.constant.int -8
  %list0 = torch.prim.ListConstruct %int-8 : (!torch.int) -> !torch.list<int>
  %list1 = torch.prim.ListConstruct : () -> !torch.list<int>
  %0 = torch.aten.roll %x0, %list0, %list1 : !torch.vtensor<[2,3],si64>, !torch.list<int>, !torch.list<int> -> !torch.vtensor<[2,3],si64>
  return %0 : !torch.vtensor<[2,3],si64>
}

// input: 3x3xi64=1 2 3 4 5 6 7 8 9
// gives: 3x3xi64=2 3 1 5 6 4 8 9 7
func.func @roll_twice(%x0: !torch.vtensor<[3,3],si64>) -> !torch.vtensor<[3,3],si64> {
  %int1 = torch.constant.int 1
  %list0 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %list1 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.aten.roll %x0, %list0, %list1 : !torch.vtensor<[3,3],si64>, !torch.list<int>, !torch.list<int> -> !torch.vtensor<[3,3],si64>
  return %0 : !torch.vtensor<[3,3],si64>
}

// input: 2x3xi64=1 2 3 4 5 6
// gives: 3x2xi64=4 1 5 2 6 3
func.func @rot90_backward(%x0: !torch.vtensor<[2,3],si64>) -> !torch.vtensor<[3,2],si64> {
  %int-1 = torch.constant.int -1
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %list0 = torch.prim.ListConstruct %int0, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.aten.rot90 %x0, %int-1, %list0 : !torch.vtensor<[2,3],si64>, !torch.int, !torch.list<int> -> !torch.vtensor<[3,2],si64>
  return %0 : !torch.vtensor<[3,2],si64>
}

// input: 12x1x2xi64=1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24
// gives: 3x2x4xi64=1 3 2 4 5 7 6 8 9 11 10 12 13 15 14 16 17 19 18 20 21 23 22 24
func.func @pixel_shuffle(%x0: !torch.vtensor<[12,1,2],si64>) -> !torch.vtensor<[3,2,4],si64> {
  %int2 = torch.constant.int 2
  %0 = torch.aten.pixel_shuffle %x0, %int2 : !torch.vtensor<[12,1,2],si64>, !torch.int -> !torch.vtensor<[3,2,4],si64>
  return %0 : !torch.vtensor<[3,2,4],si64>
}

// input: 2x2x6xi64=1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24
// gives: 8x1x3xi64=1 3 5 2 4 6 7 9 11 8 10 12 13 15 17 14 16 18 19 21 23 20 22 24
func.func @pixel_unshuffle(%x0: !torch.vtensor<[2,2,6],si64>) -> !torch.vtensor<[8,1,3],si64> {
  %int2 = torch.constant.int 2
  %0 = torch.aten.pixel_unshuffle %x0, %int2 : !torch.vtensor<[2,2,6],si64>, !torch.int -> !torch.vtensor<[8,1,3],si64>
  return %0 : !torch.vtensor<[8,1,3],si64>
}

// input: 1x6x3xi64=1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18
// gives: 1x6x3xi64=1 2 3 10 11 12 4 5 6 13 14 15 7 8 9 16 17 18
func.func @channel_shuffle(%x0: !torch.vtensor<[1,6,3],si64>) -> !torch.vtensor<[1,6,3],si64> {
  %int2 = torch.constant.int 2
  %0 = torch.aten.channel_shuffle %x0, %int2 : !torch.vtensor<[1,6,3],si64>, !torch.int -> !torch.vtensor<[1,6,3],si64>
  return %0 : !torch.vtensor<[1,6,3],si64>
}

// input: 3x1xi64=1 2 3
// gives: 2x3x2xi64=1 1 2 2 3 3 1 1 2 2 3 3
func.func @expand_keeps_a_size(%x0: !torch.vtensor<[3,1],si64>) -> !torch.vtensor<[2,3,2],si64> {
  %int2 = torch.constant.int 2
  %int-1 = torch.constant.int -1
  %list0 = torch.prim.ListConstruct %int2, %int-1, %int2 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %0 = torch.aten.expand %x0, %list0, %false : !torch.vtensor<[3,1],si64>, !torch.list<int>, !torch.bool -> !torch.vtensor<[2,3,2],si64>
  return %0 : !torch.vtensor<[2,3,2],si64>
}

// input: 3x1xi64=1 2 3
// input: 3x4xi64=1 2 3 4 5 6 7 8 9 10 11 12
// gives: 3x4xi64=1 1 1 1 2 2 2 2 3 3 3 3
func.func @expand_as(%x0: !torch.vtensor<[3,1],si64>, %x1: !torch.vtensor<[3,4],si64>) -> !torch.vtensor<[3,4],si64> {
  %0 = torch.aten.expand_as %x0, %x1 : !torch.vtensor<[3,1],si64>, !torch.vtensor<[3,4],si64> -> !torch.vtensor<[3,4],si64>
  return %0 : !torch.vtensor<[3,4],si64>
}

// input: 3xi64=1 2 3
// gives: 2x6xi64=1 2 3 1 2 3 1 2 3 1 2 3
func.func @repeat_adds_axes(%x0: !torch.vtensor<[3],si64>) -> !torch.vtensor<[2,6],si64> {
  %int2 = torch.constant.int 2
  %list0 = torch.prim.ListConstruct %int2, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.aten.repeat %x0, %list0 : !torch.vtensor<[3],si64>, !torch.list<int> -> !torch.vtensor<[2,6],si64>
  return %0 : !torch.vtensor<[2,6],si64>
}

// input: 3x1xi64=1 2 3
// gives: 3x2xi64=1 1 2 2 3 3
func.func @tile_with_few_counts(%x0: !torch.vtensor<[3,1],si64>) -> !torch.vtensor<[3,2],si64> {
  %int2 = torch.constant.int 2
  %list0 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %0 = torch.aten.tile %x0, %list0 : !torch.vtensor<[3,1],si64>, !torch.list<int> -> !torch.vtensor<[3,2],si64>
  return %0 : !torch.vtensor<[3,2],si64>
}

// input: 4xi64=1 2 3 4
// rejected: overflows
func.func @repeat_too_often(%x0: !torch.vtensor<[4],si64>) -> !torch.vtensor<[4],si64> {
  %int4611686018427387904 = torch.constant.int 4611686018427387904
  %list0 = torch.prim.ListConstruct %int4611686018427387904 : (!torch.int) -> !torch.list<int>
  %0 = torch.aten.repeat %x0, %list0 : !torch.vtensor<[4],si64>, !torch.list<int> -> !torch.vtensor<[4],si64>
  return %0 : !torch.vtensor<[4],si64>
}

// input: 3xi64=1 2 3
// input: 4xi64=1 2 3 4
// gives: 3x4xi64=1 1 1 1 2 2 2 2 3 3 3 3
// gives: 3x4xi64=1 2 3 4 1 2 3 4 1 2 3 4
func.func @meshgrid(%x0: !torch.vtensor<[3],si64>, %x1: !torch.vtensor<[4],si64>) -> (!torch.vtensor<[3,4],si64>, !torch.vtensor<[3,4],si64>) {
  %list0 = torch.prim.ListConstruct %x0, %x1 : (!torch.vtensor<[3],si64>, !torch.vtensor<[4],si64>) -> !torch.list<vtensor>
  %parts = torch.aten.meshgrid %list0 : !torch.list<vtensor> -> !torch.list<vtensor>
  %0:2 = torch.prim.ListUnpack %parts : !torch.list<vtensor> -> !torch.vtensor<[3,4],si64>, !torch.vtensor<[3,4],si64>
  return %0#0, %0#1 : !torch.vtensor<[3,4],si64>, !torch.vtensor<[3,4],si64>
}

// input: 3xi64=1 2 3
// input: 2xi64=1 2
// gives: 2x3xi64=1 2 3 1 2 3
// gives: 2x3xi64=1 1 1 2 2 2
func.func @meshgrid_xy(%x0: !torch.vtensor<[3],si64>, %x1: !torch.vtensor<[2],si64>) -> (!torch.vtensor<[2,3],si64>, !torch.vtensor<[2,3],si64>) {
  %list0 = torch.prim.ListConstruct %x0, %x1 : (!torch.vtensor<[3],si64>, !torch.vtensor<[2],si64>) -> !torch.list<vtensor>
  %xy = torch.constant.str "xy"
  %parts = torch.aten.meshgrid.indexing %list0, %xy : !torch.list<vtensor>, !torch.str -> !torch.list<vtensor>
  %0:2 = torch.prim.ListUnpack %parts : !torch.list<vtensor> -> !torch.vtensor<[2,3],si64>, !torch.vtensor<[2,3],si64>
  return %0#0, %0#1 : !torch.vtensor<[2,3],si64>, !torch.vtensor<[2,3],si64>
}

// input: 3x1xi64=1 2 3
// input: 4xi64=1 2 3 4
// gives: 3x4xi64=1 1 1 1 2 2 2 2 3 3 3 3
// gives: 3x4xi64=1 2 3 4 1 2 3 4 1 2 3 4
func.func @broadcast_tensors(%x0: !torch.vtensor<[3,1],si64>, %x1: !torch.vtensor<[4],si64>) -> (!torch.vtensor<[3,4],si64>, !torch.vtensor<[3,4],si64>) {
  %list0 = torch.prim.ListConstruct %x0, %x1 : (!torch.vtensor<[3,1],si64>, !torch.vtensor<[4],si64>) -> !torch.list<vtensor>
  %parts = torch.aten.broadcast_tensors %list0 : !torch.list<vtensor> -> !torch.list<vtensor>
  %0:2 = torch.prim.ListUnpack %parts : !torch.list<vtensor> -> !torch.vtensor<[3,4],si64>, !torch.vtensor<[3,4],si64>
  return %0#0, %0#1 : !torch.vtensor<[3,4],si64>, !torch.vtensor<[3,4],si64>
}
