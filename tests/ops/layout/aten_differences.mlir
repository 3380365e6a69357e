// aten's differences of neighbours, and the joins and splits that go with them. The answers are PyTorch's.

// input: 1x5xi64=0 1 2 0 1
// input: 1x1xi64=-1
// gives: 1x5xi64=1 1 1 -2 1
func.func @diff_after_a_first_position(%x0: !torch.vtensor<[1,5],si64>, %x1: !torch.vtensor<[1,1],si64>) -> !torch.vtensor<[1,5],si64> {
  %int1 = torch.constant.int 1
  %int-1 = torch.constant.int -1
  %none = torch.constant.none
  %r = torch.operator "torch.aten.diff"(%x0, %int1, %int-1, %x1, %none) : (!torch.vtensor<[1,5],si64>, !torch.int, !torch.int, !torch.vtensor<[1,1],si64>, !torch.none) -> !torch.vtensor<[1,5],si64>
  return %r : !torch.vtensor<[1,5],si64>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// input: 1x3xi64=1 2 3
// input: 2x3xf32=7 0 1 1 1 1
// gives: 3x3xf32=1 -9 -14.5 4 10 9 -11 -2 -0.5
func.func @diff_twice_between_ends_of_other_types(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[1,3],si64>, %x2: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[3,3],f32> {
  %int2 = torch.constant.int 2
  %int0 = torch.constant.int 0
  %r = torch.operator "torch.aten.diff"(%x0, %int2, %int0, %x1, %x2) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.int, !torch.vtensor<[1,3],si64>, !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[3,3],f32>
  return %r : !torch.vtensor<[3,3],f32>
}

// input: 4xi1=1 1 0 1
// gives: 3xi1=0 1 1
func.func @diff_of_truths(%x0: !torch.vtensor<[4],i1>) -> !torch.vtensor<[3],i1> {
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %r = torch.operator "torch.aten.diff"(%x0, %int1, %int0, %none, %none) : (!torch.vtensor<[4],i1>, !torch.int, !torch.int, !torch.none, !torch.none) -> !torch.vtensor<[3],i1>
  return %r : !torch.vtensor<[3],i1>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// gives: 3xf32=0.25 -0.5 0.75
func.func @diff_of_order_zero_joins_nothing(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %r = torch.operator "torch.aten.diff"(%x0, %int0, %int0, %x1, %none) : (!torch.vtensor<[3],f32>, !torch.int, !torch.int, !torch.vtensor<[3],f32>, !torch.none) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 2x0xf32=
func.func @diff_past_the_length(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,0],f32> {
  %int5 = torch.constant.int 5
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %r = torch.operator "torch.aten.diff"(%x0, %int5, %int1, %none, %none) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.int, !torch.none, !torch.none) -> !torch.vtensor<[2,0],f32>
  return %r : !torch.vtensor<[2,0],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// rejected: negative order
func.func @diff_of_negative_order(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %int-1 = torch.constant.int -1
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %r = torch.operator "torch.aten.diff"(%x0, %int-1, %int0, %none, %none) : (!torch.vtensor<[3],f32>, !torch.int, !torch.int, !torch.none, !torch.none) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 3x3xf32=0.25 -0.5 0.75 1 4 9 2 -3 0.5
func.func @vstack_of_a_vector_and_a_matrix(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[3,3],f32> {
  %list = torch.prim.ListConstruct %x0, %x1 : (!torch.vtensor<[3],f32>, !torch.vtensor<[2,3],f32>) -> !torch.list<vtensor>
  %r = torch.operator "torch.aten.vstack"(%list) : (!torch.list<vtensor>) -> !torch.vtensor<[3,3],f32>
  return %r : !torch.vtensor<[3,3],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 2x2xf32=1 4 2 -3
// gives: 2x0xf32=
// gives: 2x2xf32=4 9 -3 0.5
// gives: 2x0xf32=
func.func @split_at_indices_that_overlap(%x0: !torch.vtensor<[2,3],f32>) -> (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,0],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,0],f32>) {
  %int2 = torch.constant.int 2
  %int-2 = torch.constant.int -2
  %int7 = torch.constant.int 7
  %list = torch.prim.ListConstruct %int2, %int-2, %int7 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %r = torch.operator "torch.aten.tensor_split.indices"(%x0, %list, %int1) : (!torch.vtensor<[2,3],f32>, !torch.list<int>, !torch.int) -> !torch.list<vtensor>
  %p:4 = torch.prim.ListUnpack %r : !torch.list<vtensor> -> !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,0],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,0],f32>
  return %p#0, %p#1, %p#2, %p#3 : !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,0],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,0],f32>
}
