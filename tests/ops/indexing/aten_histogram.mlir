// aten's histograms. The answers are PyTorch's.

// input: 9xf32=0 3 1 1 3 3 2 0 3
// gives: 4xf32=2 2 1 4
func.func @tokens_for_each_expert(%x0: !torch.vtensor<[9],f32>) -> !torch.vtensor<[4],f32> {
  %int4 = torch.constant.int 4
  %int0 = torch.constant.int 0
  %int3 = torch.constant.int 3
  %r = torch.operator "torch.aten.histc"(%x0, %int4, %int0, %int3) : (!torch.vtensor<[9],f32>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[4],f32>
  return %r : !torch.vtensor<[4],f32>
}

// input: 2x3xf32=-2 -1 nan 0.5 2 2.5
// gives: 3xf32=1 1 1
func.func @outsiders_and_nan_are_left_out(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[3],f32> {
  %int3 = torch.constant.int 3
  %float-1.0 = torch.constant.float -1.0
  %float2.0 = torch.constant.float 2.0
  %r = torch.operator "torch.aten.histc"(%x0, %int3, %float-1.0, %float2.0) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.float, !torch.float) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 4xf32=1 3 1 1
func.func @range_of_the_elements(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[4],f32> {
  %int4 = torch.constant.int 4
  %int0 = torch.constant.int 0
  %r = torch.operator "torch.aten.histc"(%x0, %int4, %int0, %int0) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[4],f32>
  return %r : !torch.vtensor<[4],f32>
}

// input: 2xf32=5 5
// gives: 3xf32=0 2 0
func.func @range_of_one_point(%x0: !torch.vtensor<[2],f32>) -> !torch.vtensor<[3],f32> {
  %int3 = torch.constant.int 3
  %int0 = torch.constant.int 0
  %r = torch.operator "torch.aten.histc"(%x0, %int3, %int0, %int0) : (!torch.vtensor<[2],f32>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 0xf32=
// gives: 2xf32=0 0
func.func @no_elements(%x0: !torch.vtensor<[0],f32>) -> !torch.vtensor<[2],f32> {
  %int2 = torch.constant.int 2
  %int0 = torch.constant.int 0
  %r = torch.operator "torch.aten.histc"(%x0, %int2, %int0, %int0) : (!torch.vtensor<[0],f32>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// rejected: range
func.func @range_backwards(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %int3 = torch.constant.int 3
  %int2 = torch.constant.int 2
  %int1 = torch.constant.int 1
  %r = torch.operator "torch.aten.histc"(%x0, %int3, %int2, %int1) : (!torch.vtensor<[3],f32>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}
