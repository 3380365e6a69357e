// PyTorch's joins, splits, views and pads. The results are PyTorch's.

// input: 0xi64
// input: 2x1xi64=1 2
// input: 2x2xf32=0.25 0.5 0.75 1
// gives: 2x3xf32=1 0.25 0.5 2 0.75 1
func.func @cat_promotes_and_skips_empty(%x0: !torch.vtensor<[0],si64>, %x1: !torch.vtensor<[2,1],si64>, %x2: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,3],f32> {
  %list0 = torch.prim.ListConstruct %x0, %x1, %x2 : (!torch.vtensor<[0],si64>, !torch.vtensor<[2,1],si64>, !torch.vtensor<[2,2],f32>) -> !torch.list<vtensor>
  %int-1 = torch.constant.int -1
  %0 = torch.aten.cat %list0, %int-1 : !torch.list<vtensor>, !torch.int -> !torch.vtensor<[2,3],f32>
  return %0 : !torch.vtensor<[2,3],f32>
}

// input: 3xi64=1 2 3
// input: 3xi64=6 7 8
// gives: 3x2xi64=1 6 2 7 3 8
func.func @stack_last(%x0: !torch.vtensor<[3],si64>, %x1: !torch.vtensor<[3],si64>) -> !torch.vtensor<[3,2],si64> {
  %list0 = torch.prim.ListConstruct %x0, %x1 : (!torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>) -> !torch.list<vtensor>
  %int-1 = torch.constant.int -1
  %0 = torch.aten.stack %list0, %int-1 : !torch.list<vtensor>, !torch.int -> !torch.vtensor<[3,2],si64>
  return %0 : !torch.vtensor<[3,2],si64>
}

// input: 2xi64=1 2
// input: 2x2xi64=1 2 3 4
// gives: 2x3xi64=1 1 2 2 3 4
func.func @column_stack(%x0: !torch.vtensor<[2],si64>, %x1: !torch.vtensor<[2,2],si64>) -> !torch.vtensor<[2,3],si64> {
  %list0 = torch.prim.ListConstruct %x0, %x1 : (!torch.vtensor<[2],si64>, !torch.vtensor<[2,2],si64>) -> !torch.list<vtensor>
  %0 = torch.aten.column_stack %list0 : !torch.list<vtensor> -> !torch.vtensor<[2,3],si64>
  return %0 : !torch.vtensor<[2,3],si64>
}

// input: 3x1xi64=1 2 3
// input: 3x3xi64=1 2 3 4 5 6 7 8 9
// gives: 3x4xi64=1 1 2 3 2 4 5 6 3 7 8 9
func.func @hstack(%x0: !torch.vtensor<[3,1],si64>, %x1: !torch.vtensor<[3,3],si64>) -> !torch.vtensor<[3,4],si64> {
  %list0 = torch.prim.ListConstruct %x0, %x1 : (!torch.vtensor<[3,1],si64>, !torch.vtensor<[3,3],si64>) -> !torch.list<vtensor>
  %0 = torch.aten.hstack %list0 : !torch.list<vtensor> -> !torch.vtensor<[3,4],si64>
  return %0 : !torch.vtensor<[3,4],si64>
}

// input: 6xi64=1 2 3 4 5 6
// gives: 2xi64=1 2
// gives: 2xi64=3 4
// gives: 2xi64=5 6
func.func @chunk_gives_fewer(%x0: !torch.vtensor<[6],si64>) -> (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>) {
  %int4 = torch.constant.int 4
  %int0 = torch.constant.int 0
  %parts = torch.aten.chunk %x0, %int4, %int0 : !torch.vtensor<[6],si64>, !torch.int, !torch.int -> !torch.list<vtensor>
  %0:3 = torch.prim.ListUnpack %parts : !torch.list<vtensor> -> !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>
  return %0#0, %0#1, %0#2 : !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>
}

// input: 0xi64
// gives: 0xi64
// gives: 0xi64
func.func @chunk_empty(%x0: !torch.vtensor<[0],si64>) -> (!torch.vtensor<[0],si64>, !torch.vtensor<[0],si64>) {
  %int2 = torch.constant.int 2
  %int0 = torch.constant.int 0
  %parts = torch.aten.chunk %x0, %int2, %int0 : !torch.vtensor<[0],si64>, !torch.int, !torch.int -> !torch.list<vtensor>
  %0:2 = torch.prim.ListUnpack %parts : !torch.list<vtensor> -> !torch.vtensor<[0],si64>, !torch.vtensor<[0],si64>
  return %0#0, %0#1 : !torch.vtensor<[0],si64>, !torch.vtensor<[0],si64>
}

// input: 3x3xi64=1 2 3 4 5 6 7 8 9
// gives: 3x1xi64=1 4 7
// gives: 3x0xi64
// gives: 3x2xi64=2 3 5 6 8 9
func.func @split_with_sizes(%x0: !torch.vtensor<[3,3],si64>) -> (!torch.vtensor<[3,1],si64>, !torch.vtensor<[3,0],si64>, !torch.vtensor<[3,2],si64>) {
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %list0 = torch.prim.ListConstruct %int1, %int0, %int2 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %parts = torch.aten.split_with_sizes %x0, %list0, %int1 : !torch.vtensor<[3,3],si64>, !torch.list<int>, !torch.int -> !torch.list<vtensor>
  %0:3 = torch.prim.ListUnpack %parts : !torch.list<vtensor> -> !torch.vtensor<[3,1],si64>, !torch.vtensor<[3,0],si64>, !torch.vtensor<[3,2],si64>
  return %0#0, %0#1, %0#2 : !torch.vtensor<[3,1],si64>, !torch.vtensor<[3,0],si64>, !torch.vtensor<[3,2],si64>
}

// input: 5xi64=1 2 3 4 5
// gives: 2xi64=1 2
// gives: 2xi64=3 4
// gives: 1xi64=5
func.func @sections(%x0: !torch.vtensor<[5],si64>) -> (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>, !torch.vtensor<[1],si64>) {
  %int3 = torch.constant.int 3
  %int0 = torch.constant.int 0
  %parts = torch.aten.tensor_split.sections %x0, %int3, %int0 : !torch.vtensor<[5],si64>, !torch.int, !torch.int -> !torch.list<vtensor>
  %0:3 = torch.prim.ListUnpack %parts : !torch.list<vtensor> -> !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>, !torch.vtensor<[1],si64>
  return %0#0, %0#1, %0#2 : !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>, !torch.vtensor<[1],si64>
}

// input: 3x2xi64=1 2 3 4 5 6
// gives: 3xi64=1 3 5
// gives: 3xi64=2 4 6
func.func @unbind(%x0: !torch.vtensor<[3,2],si64>) -> (!torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>) {
  %int-1 = torch.constant.int -1
  %parts = torch.aten.unbind.int %x0, %int-1 : !torch.vtensor<[3,2],si64>, !torch.int -> !torch.list<vtensor>
  %0:2 = torch.prim.ListUnpack %parts : !torch.list<vtensor> -> !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>
  return %0#0, %0#1 : !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>
}

// input: 5xi64=1 2 3 4 5
// gives: 3xi64=1 3 5
func.func @slice_clamps(%x0: !torch.vtensor<[5],si64>) -> !torch.vtensor<[3],si64> {
  %int0 = torch.constant.int 0
  %int-9 = torch.constant.int -9
  %int9223372036854775807 = torch.constant.int 9223372036854775807
  %int2 = torch.constant.int 2
  %0 = torch.aten.slice.Tensor %x0, %int0, %int-9, %int9223372036854775807, %int2 : !torch.vtensor<[5],si64>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3],si64>
  return %0 : !torch.vtensor<[3],si64>
}

// input: 5xi64=1 2 3 4 5
// gives: 0xi64
func.func @slice_ends_before_it_starts(%x0: !torch.vtensor<[5],si64>) -> !torch.vtensor<[0],si64> {
  %int0 = torch.constant.int 0
  %int4 = torch.constant.int 4
  %int1 = torch.constant.int 1
  %0 = torch.aten.slice.Tensor %x0, %int0, %int4, %int1, %int1 : !torch.vtensor<[5],si64>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[0],si64>
  return %0 : !torch.vtensor<[0],si64>
}

// input: 5xi64=1 2 3 4 5
// rejected: step of zero
func.func @slice_by_zero(%x0: !torch.vtensor<[5],si64>) -> !torch.vtensor<[5],si64> {
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %0 = torch.aten.slice.Tensor %x0, %int0, %none, %none, %int0 : !torch.vtensor<[5],si64>, !torch.int, !torch.none, !torch.none, !torch.int -> !torch.vtensor<[5],si64>
  return %0 : !torch.vtensor<[5],si64>
}

// input: 2x2xi64=1 2 3 4
// undefined: item 2 of 2
func.func @select_outside(%x0: !torch.vtensor<[2,2],si64>) -> !torch.vtensor<[2],si64> {
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %0 = torch.aten.select.int %x0, %int0, %int2 : !torch.vtensor<[2,2],si64>, !torch.int, !torch.int -> !torch.vtensor<[2],si64>
  return %0 : !torch.vtensor<[2],si64>
}

// input: 5xi64=1 2 3 4 5
// gives: 2xi64=3 4
func.func @narrow_from_the_end(%x0: !torch.vtensor<[5],si64>) -> !torch.vtensor<[2],si64> {
  %int0 = torch.constant.int 0
  %int-3 = torch.constant.int -3
  %int2 = torch.constant.int 2
  %0 = torch.aten.narrow %x0, %int0, %int-3, %int2 : !torch.vtensor<[5],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2],si64>
  return %0 : !torch.vtensor<[2],si64>
}

// input: 3x4xi64=1 2 3 4 5 6 7 8 9 10 11 12
// input: 3x2xi64=-1 -2 -3 -4 -5 -6
// gives: 3x4xi64=1 -1 3 -2 5 -3 7 -4 9 -5 11 -6
func.func @slice_scatter(%x0: !torch.vtensor<[3,4],si64>, %x1: !torch.vtensor<[3,2],si64>) -> !torch.vtensor<[3,4],si64> {
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %int2 = torch.constant.int 2
  %0 = torch.aten.slice_scatter %x0, %x1, %int1, %int1, %none, %int2 : !torch.vtensor<[3,4],si64>, !torch.vtensor<[3,2],si64>, !torch.int, !torch.int, !torch.none, !torch.int -> !torch.vtensor<[3,4],si64>
  return %0 : !torch.vtensor<[3,4],si64>
}

// input: 3x2xi64=1 2 3 4 5 6
// input: 3xi64=-1 -2 -3
// gives: 3x2xi64=1 -1 3 -2 5 -3
func.func @select_scatter(%x0: !torch.vtensor<[3,2],si64>, %x1: !torch.vtensor<[3],si64>) -> !torch.vtensor<[3,2],si64> {
  %int1 = torch.constant.int 1
  %int-1 = torch.constant.int -1
  %0 = torch.aten.select_scatter %x0, %x1, %int1, %int-1 : !torch.vtensor<[3,2],si64>, !torch.vtensor<[3],si64>, !torch.int, !torch.int -> !torch.vtensor<[3,2],si64>
  return %0 : !torch.vtensor<[3,2],si64>
}

// input: 3x3x2xi64=1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18
// gives: 3x2xi64=7 14 9 16 11 18
func.func @diagonal_across(%x0: !torch.vtensor<[3,3,2],si64>) -> !torch.vtensor<[3,2],si64> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int0 = torch.constant.int 0
  %0 = torch.aten.diagonal %x0, %int1, %int2, %int0 : !torch.vtensor<[3,3,2],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,2],si64>
  return %0 : !torch.vtensor<[3,2],si64>
}

// input: 2x2xi64=1 2 3 4
// gives: 0xi64
func.func @diagonal_outside(%x0: !torch.vtensor<[2,2],si64>) -> !torch.vtensor<[0],si64> {
  %int-5 = torch.constant.int -5
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %0 = torch.aten.diagonal %x0, %int-5, %int0, %int1 : !torch.vtensor<[2,2],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[0],si64>
  return %0 : !torch.vtensor<[0],si64>
}

// input: 3x3xi64=1 2 3 4 5 6 7 8 9
// input: 2xi64=-1 -2
// gives: 3x3xi64=1 2 3 -1 5 6 7 -2 9
func.func @diagonal_scatter(%x0: !torch.vtensor<[3,3],si64>, %x1: !torch.vtensor<[2],si64>) -> !torch.vtensor<[3,3],si64> {
  %int-1 = torch.constant.int -1
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %0 = torch.aten.diagonal_scatter %x0, %x1, %int-1, %int0, %int1 : !torch.vtensor<[3,3],si64>, !torch.vtensor<[2],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,3],si64>
  return %0 : !torch.vtensor<[3,3],si64>
}

// input: 3x2xi64=1 2 3 4 5 6
// gives: 3x3x3xi64=0 0 0 0 0 0 0 0 0 1 0 0 3 0 0 5 0 0 0 2 0 0 4 0 0 6 0
func.func @diag_embed(%x0: !torch.vtensor<[3,2],si64>) -> !torch.vtensor<[3,3,3],si64> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int0 = torch.constant.int 0
  %0 = torch.aten.diag_embed %x0, %int1, %int2, %int0 : !torch.vtensor<[3,2],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,3,3],si64>
  return %0 : !torch.vtensor<[3,3,3],si64>
}

// input: 3xi64=1 2 3
// gives: 3x3xi64=1 0 0 0 2 0 0 0 3
func.func @diag(%x0: !torch.vtensor<[3],si64>) -> !torch.vtensor<[3,3],si64> {
  %int0 = torch.constant.int 0
  %0 = torch.aten.diag %x0, %int0 : !torch.vtensor<[3],si64>, !torch.int -> !torch.vtensor<[3,3],si64>
  return %0 : !torch.vtensor<[3,3],si64>
}

// input: 5x3xi64=1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
// gives: 2x3x2xi64=1 4 2 5 3 6 7 10 8 11 9 12
func.func @unfold(%x0: !torch.vtensor<[5,3],si64>) -> !torch.vtensor<[2,3,2],si64> {
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %0 = torch.aten.unfold %x0, %int0, %int2, %int2 : !torch.vtensor<[5,3],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,3,2],si64>
  return %0 : !torch.vtensor<[2,3,2],si64>
}

// input: i64=7
// gives: 1xi64=7
func.func @unfold_scalar(%x0: !torch.vtensor<[],si64>) -> !torch.vtensor<[1],si64> {
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %0 = torch.aten.unfold %x0, %int0, %int1, %int1 : !torch.vtensor<[],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1],si64>
  return %0 : !torch.vtensor<[1],si64>
}

// input: 2x3xi64=1 2 3 4 5 6
// gives: 2x2xi64=2 4 3 5
func.func @as_strided(%x0: !torch.vtensor<[2,3],si64>) -> !torch.vtensor<[2,2],si64> {
  %int2 = torch.constant.int 2
  %list0 = torch.prim.ListConstruct %int2, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %list1 = torch.prim.ListConstruct %int1, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.aten.as_strided %x0, %list0, %list1, %int1 : !torch.vtensor<[2,3],si64>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[2,2],si64>
  return %0 : !torch.vtensor<[2,2],si64>
}

// input: 6xi64=1 2 3 4 5 6
// input: 2xi64=-1 -2
// gives: 6xi64=1 -1 3 4 -2 6
func.func @as_strided_scatter(%x0: !torch.vtensor<[6],si64>, %x1: !torch.vtensor<[2],si64>) -> !torch.vtensor<[6],si64> {
  %int2 = torch.constant.int 2
  %list0 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %int3 = torch.constant.int 3
  %list1 = torch.prim.ListConstruct %int3 : (!torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %0 = torch.aten.as_strided_scatter %x0, %x1, %list0, %list1, %int1 : !torch.vtensor<[6],si64>, !torch.vtensor<[2],si64>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[6],si64>
  return %0 : !torch.vtensor<[6],si64>
}

// input: 6xi64=1 2 3 4 5 6
// input: 2xi64=-1 -2
// undefined: one element twice
func.func @as_strided_scatter_twice(%x0: !torch.vtensor<[6],si64>, %x1: !torch.vtensor<[2],si64>) -> !torch.vtensor<[6],si64> {
  %int2 = torch.constant.int 2
  %list0 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %list1 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %0 = torch.aten.as_strided_scatter %x0, %x1, %list0, %list1, %none : !torch.vtensor<[6],si64>, !torch.vtensor<[2],si64>, !torch.list<int>, !torch.list<int>, !torch.none -> !torch.vtensor<[6],si64>
  return %0 : !torch.vtensor<[6],si64>
}

// input: 2x3xi64=1 2 3 4 5 6
// input: 3xf32=1.5 3 4.5
// gives: 2x3xi64=1 3 4 1 3 4
func.func @copy_casts_and_broadcasts(%x0: !torch.vtensor<[2,3],si64>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,3],si64> {
  %false = torch.constant.bool false
  %0 = torch.aten.copy %x0, %x1, %false : !torch.vtensor<[2,3],si64>, !torch.vtensor<[3],f32>, !torch.bool -> !torch.vtensor<[2,3],si64>
  return %0 : !torch.vtensor<[2,3],si64>
}

// input: 2xi64=1 2
// undefined: uninitialised
func.func @resize_gains(%x0: !torch.vtensor<[2],si64>) -> !torch.vtensor<[3],si64> {
  %int3 = torch.constant.int 3
  %list0 = torch.prim.ListConstruct %int3 : (!torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %0 = torch.aten.resize %x0, %list0, %none : !torch.vtensor<[2],si64>, !torch.list<int>, !torch.none -> !torch.vtensor<[3],si64>
  return %0 : !torch.vtensor<[3],si64>
}

// input: 2x3xi64=1 2 3 4 5 6
// gives: 3x4xi64=9 9 9 9 2 3 9 9 5 6 9 9
func.func @constant_pad_crops(%x0: !torch.vtensor<[2,3],si64>) -> !torch.vtensor<[3,4],si64> {
  %int-1 = torch.constant.int -1
  %int2 = torch.constant.int 2
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %list0 = torch.prim.ListConstruct %int-1, %int2, %int1, %int0 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %float9.5 = torch.constant.float 9.5
  %0 = torch.aten.constant_pad_nd %x0, %list0, %float9.5 : !torch.vtensor<[2,3],si64>, !torch.list<int>, !torch.float -> !torch.vtensor<[3,4],si64>
  return %0 : !torch.vtensor<[3,4],si64>
}

// input: 1x4xf32=1 2 3 4
// gives: 1x5xf32=4 3 2 1 2
func.func @reflect_what_is_cropped(%x0: !torch.vtensor<[1,4],f32>) -> !torch.vtensor<[1,5],f32> {
  %int3 = torch.constant.int 3
  %int-2 = torch.constant.int -2
  %list0 = torch.prim.ListConstruct %int3, %int-2 : (!torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.aten.reflection_pad1d %x0, %list0 : !torch.vtensor<[1,4],f32>, !torch.list<int> -> !torch.vtensor<[1,5],f32>
  return %0 : !torch.vtensor<[1,5],f32>
}

// input: 1x2x2xf32=1 2 3 4
// gives: 1x4x3xf32=1 1 2 3 3 4 3 3 4 3 3 4
func.func @replicate(%x0: !torch.vtensor<[1,2,2],f32>) -> !torch.vtensor<[1,4,3],f32> {
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %list0 = torch.prim.ListConstruct %int1, %int0, %int0, %int2 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.aten.replication_pad2d %x0, %list0 : !torch.vtensor<[1,2,2],f32>, !torch.list<int> -> !torch.vtensor<[1,4,3],f32>
  return %0 : !torch.vtensor<[1,4,3],f32>
}

// input: 1x1x4xf32=1 2 3 4
// gives: 1x1x5xf32=2 3 1 2 3
func.func @circular_crops_first(%x0: !torch.vtensor<[1,1,4],f32>) -> !torch.vtensor<[1,1,5],f32> {
  %int2 = torch.constant.int 2
  %int-1 = torch.constant.int -1
  %list0 = torch.prim.ListConstruct %int2, %int-1 : (!torch.int, !torch.int) -> !torch.list<int>
  %circular = torch.constant.str "circular"
  %none = torch.constant.none
  %0 = torch.aten.pad %x0, %list0, %circular, %none : !torch.vtensor<[1,1,4],f32>, !torch.list<int>, !torch.str, !torch.none -> !torch.vtensor<[1,1,5],f32>
  return %0 : !torch.vtensor<[1,1,5],f32>
}
