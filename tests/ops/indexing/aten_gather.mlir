// aten's gathers, masks and embeddings. The answers are PyTorch's.

// input: 3x3xf32=1 2 3 4 5 6 7 8 9
// input: 2x2xi64=2 0 1 1
// gives: 2x2xf32=3 1 5 5
func.func @gather_fewer_rows(%x0: !torch.vtensor<[3,3],f32>, %x1: !torch.vtensor<[2,2],si64>) -> !torch.vtensor<[2,2],f32> {
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %r = torch.operator "torch.aten.gather"(%x0, %int1, %x1, %false) : (!torch.vtensor<[3,3],f32>, !torch.int, !torch.vtensor<[2,2],si64>, !torch.bool) -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}

// input: f32=4
// input: i64=0
// gives: f32=4
func.func @gather_of_a_scalar(%x0: !torch.vtensor<[],f32>, %x1: !torch.vtensor<[],si64>) -> !torch.vtensor<[],f32> {
  %int0 = torch.constant.int 0
  %false = torch.constant.bool false
  %r = torch.operator "torch.aten.gather"(%x0, %int0, %x1, %false) : (!torch.vtensor<[],f32>, !torch.int, !torch.vtensor<[],si64>, !torch.bool) -> !torch.vtensor<[],f32>
  return %r : !torch.vtensor<[],f32>
}

// input: 3xf32=1 2 3
// input: 1xi64=-1
// undefined: out of range
func.func @gather_does_not_wrap(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[1],si64>) -> !torch.vtensor<[1],f32> {
  %int0 = torch.constant.int 0
  %false = torch.constant.bool false
  %r = torch.operator "torch.aten.gather"(%x0, %int0, %x1, %false) : (!torch.vtensor<[3],f32>, !torch.int, !torch.vtensor<[1],si64>, !torch.bool) -> !torch.vtensor<[1],f32>
  return %r : !torch.vtensor<[1],f32>
}

// input: 2x3xf32=1 2 3 4 5 6
// input: i64=2
// gives: 2x1xf32=3 6
func.func @select_with_a_scalar_index(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[],si64>) -> !torch.vtensor<[2,1],f32> {
  %int-1 = torch.constant.int -1
  %r = torch.operator "torch.aten.index_select"(%x0, %int-1, %x1) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[],si64>) -> !torch.vtensor<[2,1],f32>
  return %r : !torch.vtensor<[2,1],f32>
}

// input: 3x2xf32=1 2 3 4 5 6
// input: 1x2xi64=2 0
// gives: 1x2x2xf32=5 6 1 2
func.func @embedding(%x0: !torch.vtensor<[3,2],f32>, %x1: !torch.vtensor<[1,2],si64>) -> !torch.vtensor<[1,2,2],f32> {
  %int0 = torch.constant.int 0
  %false = torch.constant.bool false
  %r = torch.operator "torch.aten.embedding"(%x0, %x1, %int0, %false, %false) : (!torch.vtensor<[3,2],f32>, !torch.vtensor<[1,2],si64>, !torch.int, !torch.bool, !torch.bool) -> !torch.vtensor<[1,2,2],f32>
  return %r : !torch.vtensor<[1,2,2],f32>
}

// input: 2x3xf32=1 2 3 4 5 6
// input: 1x2xi64=-1 1
// gives: 1x2xf32=6 2
func.func @take_wraps(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[1,2],si64>) -> !torch.vtensor<[1,2],f32> {
  %r = torch.operator "torch.aten.take"(%x0, %x1) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[1,2],si64>) -> !torch.vtensor<[1,2],f32>
  return %r : !torch.vtensor<[1,2],f32>
}

// input: 2x3xf32=1 2 3 4 5 6
// input: 1x2xi64=2 0
// gives: 2x2xf32=3 1 6 4
func.func @take_along_broadcasts(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[1,2],si64>) -> !torch.vtensor<[2,2],f32> {
  %int1 = torch.constant.int 1
  %r = torch.operator "torch.aten.take_along_dim"(%x0, %x1, %int1) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[1,2],si64>, !torch.int) -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}

// input: 2x2x3xf32=1 2 3 4 5 6 7 8 9 10 11 12
// input: 2x1xi64=1 0
// input: 2xi64=-1 0
// gives: 2x2x2xf32=6 4 3 1 12 10 9 7
func.func @neighbouring_subscripts_stay(%x0: !torch.vtensor<[2,2,3],f32>, %x1: !torch.vtensor<[2,1],si64>, %x2: !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,2,2],f32> {
  %none = torch.constant.none
  %list = torch.prim.ListConstruct %none, %x1, %x2 : (!torch.none, !torch.vtensor<[2,1],si64>, !torch.vtensor<[2],si64>) -> !torch.list<optional<vtensor>>
  %r = torch.operator "torch.aten.index.Tensor"(%x0, %list) : (!torch.vtensor<[2,2,3],f32>, !torch.list<optional<vtensor>>) -> !torch.vtensor<[2,2,2],f32>
  return %r : !torch.vtensor<[2,2,2],f32>
}

// input: 2x2x2x2xf32=1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16
// input: 3xi64=1 0 1
// input: 3xi64=0 1 1
// gives: 3x2x2xf32=5 7 13 15 2 4 10 12 6 8 14 16
func.func @parted_subscripts_go_first(%x0: !torch.vtensor<[2,2,2,2],f32>, %x1: !torch.vtensor<[3],si64>, %x2: !torch.vtensor<[3],si64>) -> !torch.vtensor<[3,2,2],f32> {
  %none = torch.constant.none
  %list = torch.prim.ListConstruct %none, %x1, %none, %x2 : (!torch.none, !torch.vtensor<[3],si64>, !torch.none, !torch.vtensor<[3],si64>) -> !torch.list<optional<vtensor>>
  %r = torch.operator "torch.aten.index.Tensor"(%x0, %list) : (!torch.vtensor<[2,2,2,2],f32>, !torch.list<optional<vtensor>>) -> !torch.vtensor<[3,2,2],f32>
  return %r : !torch.vtensor<[3,2,2],f32>
}

// input: 2x2x2xf32=1 2 3 4 5 6 7 8
// input: 2x2xi1=1 0 0 1
// gives: 2x2xf32=1 2 7 8
func.func @mask_subscript(%x0: !torch.vtensor<[2,2,2],f32>, %x1: !torch.vtensor<[2,2],i1>) -> !torch.vtensor<[?,?],f32> {
  %list = torch.prim.ListConstruct %x1 : (!torch.vtensor<[2,2],i1>) -> !torch.list<optional<vtensor>>
  %r = torch.operator "torch.aten.index.Tensor"(%x0, %list) : (!torch.vtensor<[2,2,2],f32>, !torch.list<optional<vtensor>>) -> !torch.vtensor<[?,?],f32>
  return %r : !torch.vtensor<[?,?],f32>
}

// input: 2xi64=2 0
// gives: 2x3xi64=0 0 1 1 0 0
func.func @one_hot_counts_classes(%x0: !torch.vtensor<[2],si64>) -> !torch.vtensor<[?,?],si64> {
  %int-1 = torch.constant.int -1
  %r = torch.operator "torch.aten.one_hot"(%x0, %int-1) : (!torch.vtensor<[2],si64>, !torch.int) -> !torch.vtensor<[?,?],si64>
  return %r : !torch.vtensor<[?,?],si64>
}

// input: 1xi64=3
// undefined: out of range
func.func @one_hot_out_of_range(%x0: !torch.vtensor<[1],si64>) -> !torch.vtensor<[1,3],si64> {
  %int3 = torch.constant.int 3
  %r = torch.operator "torch.aten.one_hot"(%x0, %int3) : (!torch.vtensor<[1],si64>, !torch.int) -> !torch.vtensor<[1,3],si64>
  return %r : !torch.vtensor<[1,3],si64>
}

// input: 2x2xf32=1 2 3 4
// input: 2xi1=0 1
// gives: 2xf32=2 4
func.func @masked_select_broadcasts(%x0: !torch.vtensor<[2,2],f32>, %x1: !torch.vtensor<[2],i1>) -> !torch.vtensor<[?],f32> {
  %r = torch.operator "torch.aten.masked_select"(%x0, %x1) : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],i1>) -> !torch.vtensor<[?],f32>
  return %r : !torch.vtensor<[?],f32>
}

// input: 2x2xf32=0 nan -0 2
// gives: 2x2xi64=0 1 1 1
func.func @nonzero_counts_nan(%x0: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[?,?],si64> {
  %r = torch.operator "torch.aten.nonzero"(%x0) : (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[?,?],si64>
  return %r : !torch.vtensor<[?,?],si64>
}

// input: 3xi64=0 5 0
// gives: 3x1xi64=1 -7 -7
func.func @nonzero_static_pads(%x0: !torch.vtensor<[3],si64>) -> !torch.vtensor<[3,1],si64> {
  %int3 = torch.constant.int 3
  %int-7 = torch.constant.int -7
  %r = torch.operator "torch.aten.nonzero_static"(%x0, %int3, %int-7) : (!torch.vtensor<[3],si64>, !torch.int, !torch.int) -> !torch.vtensor<[3,1],si64>
  return %r : !torch.vtensor<[3,1],si64>
}

// input: 2x3xf32=1 2 3 4 5 6
// input: 3xi64=2 0 1
// gives: 2x3xf32=1 1 3 4 4 6
func.func @repeat_each(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[3],si64>) -> !torch.vtensor<[?,?],f32> {
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %r = torch.operator "torch.aten.repeat_interleave.self_Tensor"(%x0, %x1, %int1, %none) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[3],si64>, !torch.int, !torch.none) -> !torch.vtensor<[?,?],f32>
  return %r : !torch.vtensor<[?,?],f32>
}

// input: 3xi64=1 0 2
// gives: 3xi64=0 2 2
func.func @repeat_indices(%x0: !torch.vtensor<[3],si64>) -> !torch.vtensor<[?],si64> {
  %none = torch.constant.none
  %r = torch.operator "torch.aten.repeat_interleave.Tensor"(%x0, %none) : (!torch.vtensor<[3],si64>, !torch.none) -> !torch.vtensor<[?],si64>
  return %r : !torch.vtensor<[?],si64>
}

// input: 4x2xf32=-1 -2 -3 -4 -5 -6 -7 -8
// input: 5xi64=0 3 1 2 3
// input: 4xi64=0 3 3 5
// gives: 3x2xf32=-4 -6 0 0 -5 -6
func.func @bag_sum_with_padding(%x0: !torch.vtensor<[4,2],f32>, %x1: !torch.vtensor<[5],si64>, %x2: !torch.vtensor<[4],si64>) -> !torch.vtensor<[3,2],f32> {
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %true = torch.constant.bool true
  %int3 = torch.constant.int 3
  %r = torch.operator "torch.aten.embedding_bag.padding_idx"(%x0, %x1, %x2, %false, %int0, %false, %none, %true, %int3) : (!torch.vtensor<[4,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[4],si64>, !torch.bool, !torch.int, !torch.bool, !torch.none, !torch.bool, !torch.int) -> !torch.vtensor<[3,2],f32>
  return %r : !torch.vtensor<[3,2],f32>
}

// input: 4x2xf32=-1 -2 -3 -4 -5 -6 -7 -8
// input: 5xi64=0 3 1 2 3
// input: 4xi64=0 3 3 5
// gives: 3x2xf32=-2 -3 0 0 -5 -6
func.func @bag_mean_with_padding(%x0: !torch.vtensor<[4,2],f32>, %x1: !torch.vtensor<[5],si64>, %x2: !torch.vtensor<[4],si64>) -> !torch.vtensor<[3,2],f32> {
  %false = torch.constant.bool false
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %true = torch.constant.bool true
  %int3 = torch.constant.int 3
  %r = torch.operator "torch.aten.embedding_bag.padding_idx"(%x0, %x1, %x2, %false, %int1, %false, %none, %true, %int3) : (!torch.vtensor<[4,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[4],si64>, !torch.bool, !torch.int, !torch.bool, !torch.none, !torch.bool, !torch.int) -> !torch.vtensor<[3,2],f32>
  return %r : !torch.vtensor<[3,2],f32>
}

// input: 4x2xf32=-1 -2 -3 -4 -5 -6 -7 -8
// input: 5xi64=0 3 1 2 3
// input: 4xi64=0 3 3 5
// gives: 3x2xf32=-1 -2 0 0 -5 -6
func.func @bag_max_with_padding(%x0: !torch.vtensor<[4,2],f32>, %x1: !torch.vtensor<[5],si64>, %x2: !torch.vtensor<[4],si64>) -> !torch.vtensor<[3,2],f32> {
  %false = torch.constant.bool false
  %int2 = torch.constant.int 2
  %none = torch.constant.none
  %true = torch.constant.bool true
  %int3 = torch.constant.int 3
  %r = torch.operator "torch.aten.embedding_bag.padding_idx"(%x0, %x1, %x2, %false, %int2, %false, %none, %true, %int3) : (!torch.vtensor<[4,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[4],si64>, !torch.bool, !torch.int, !torch.bool, !torch.none, !torch.bool, !torch.int) -> !torch.vtensor<[3,2],f32>
  return %r : !torch.vtensor<[3,2],f32>
}

// input: 4x2xf32=1
// input: 5xi64=0
// input: 4xi64=1 1 3 5
// undefined: offsets
func.func @first_bag_starts_late(%x0: !torch.vtensor<[4,2],f32>, %x1: !torch.vtensor<[5],si64>, %x2: !torch.vtensor<[4],si64>) -> !torch.vtensor<[3,2],f32> {
  %false = torch.constant.bool false
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %true = torch.constant.bool true
  %int3 = torch.constant.int 3
  %r = torch.operator "torch.aten.embedding_bag.padding_idx"(%x0, %x1, %x2, %false, %int1, %false, %none, %true, %int3) : (!torch.vtensor<[4,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[4],si64>, !torch.bool, !torch.int, !torch.bool, !torch.none, !torch.bool, !torch.int) -> !torch.vtensor<[3,2],f32>
  return %r : !torch.vtensor<[3,2],f32>
}
