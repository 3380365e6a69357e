// A product for each group of rows, columns or terms. The answers are PyTorch's.

// input: 3x4xf32=1 0 -3 -1 -2 -1 3 0 1 2 -1 -3
// input: 3x4x4xf32=-2 2 -1 1 1 -1 1 -1 3 -1 1 -1 1 1 -2 0 -2 1 -2 -3 1 2 0 1 0 -1 -2 1 1 -3 -3 2 3 1 2 1 1 2 3 1 0 2 0 2 -2 1 -1 -1
// input: 3xi32=1 1 3
// gives: 3x4xf32=-12 4 -2 4 -7 2 -7 3 11 0 11 4
func.func @rows_with_an_empty_group(%x0: !torch.vtensor<[3,4],f32>, %x1: !torch.vtensor<[3,4,4],f32>, %x2: !torch.vtensor<[3],si32>) -> !torch.vtensor<[3,4],f32> {
  %none = torch.constant.none
  %r = torch.operator "torch.aten._grouped_mm"(%x0, %x1, %x2, %none, %none) : (!torch.vtensor<[3,4],f32>, !torch.vtensor<[3,4,4],f32>, !torch.vtensor<[3],si32>, !torch.none, !torch.none) -> !torch.vtensor<[3,4],f32>
  return %r : !torch.vtensor<[3,4],f32>
}

// input: 2x1x4xf32=0 -1 3 -1 -2 -3 -3 -3
// input: 4x8xf32=0 1 -3 2 -2 0 1 2 1 1 2 2 0 3 2 0 3 -1 -2 2 0 -2 -3 0 -3 0 2 0 0 2 1 -2
// input: 2xi32=4 8
// gives: 1x8xf32=11 -4 -10 4 4 -9 -2 2
func.func @columns(%x0: !torch.vtensor<[2,1,4],f32>, %x1: !torch.vtensor<[4,8],f32>, %x2: !torch.vtensor<[2],si32>) -> !torch.vtensor<[1,8],f32> {
  %none = torch.constant.none
  %r = torch.operator "torch.aten._grouped_mm"(%x0, %x1, %x2, %none, %none) : (!torch.vtensor<[2,1,4],f32>, !torch.vtensor<[4,8],f32>, !torch.vtensor<[2],si32>, !torch.none, !torch.none) -> !torch.vtensor<[1,8],f32>
  return %r : !torch.vtensor<[1,8],f32>
}

// input: 1x8xf32=0 2 -3 1 -1 3 -2 2
// input: 8x4xf32=-1 0 1 -1 3 -2 -1 1 0 1 -1 0 1 1 -2 3 -3 2 -2 2 -3 -2 -3 1 3 -1 -3 -1 1 3 -1 1
// input: 2xi32=4 8
// gives: 2x1x4xf32=7 -6 -1 5 -10 0 -3 5
func.func @terms(%x0: !torch.vtensor<[1,8],f32>, %x1: !torch.vtensor<[8,4],f32>, %x2: !torch.vtensor<[2],si32>) -> !torch.vtensor<[2,1,4],f32> {
  %none = torch.constant.none
  %r = torch.operator "torch.aten._grouped_mm"(%x0, %x1, %x2, %none, %none) : (!torch.vtensor<[1,8],f32>, !torch.vtensor<[8,4],f32>, !torch.vtensor<[2],si32>, !torch.none, !torch.none) -> !torch.vtensor<[2,1,4],f32>
  return %r : !torch.vtensor<[2,1,4],f32>
}

// input: 2x1x4xf32=-3 -2 2 3 0 0 2 1
// input: 2x4x4xf32=3 -1 1 0 3 -3 -1 -3 1 -1 1 0 -1 -3 -2 3 -2 -3 -1 -2 -3 -1 -1 1 2 -2 1 -1 -3 3 -3 1
// gives: 2x1x4xf32=-16 -2 -5 15 1 -1 -1 -1
func.func @two_stacks(%x0: !torch.vtensor<[2,1,4],f32>, %x1: !torch.vtensor<[2,4,4],f32>) -> !torch.vtensor<[2,1,4],f32> {
  %none = torch.constant.none
  %r = torch.operator "torch.aten._grouped_mm"(%x0, %x1, %none, %none, %none) : (!torch.vtensor<[2,1,4],f32>, !torch.vtensor<[2,4,4],f32>, !torch.none, !torch.none, !torch.none) -> !torch.vtensor<[2,1,4],f32>
  return %r : !torch.vtensor<[2,1,4],f32>
}

// input: 3x2xf32=0 -2 3 0 2 -2
// input: 2x2x1xf32=0 -3 1 -1
// input: 2xi32=1 2
// undefined: outside every group
func.func @rows_past_the_last_group(%x0: !torch.vtensor<[3,2],f32>, %x1: !torch.vtensor<[2,2,1],f32>, %x2: !torch.vtensor<[2],si32>) -> !torch.vtensor<[3,1],f32> {
  %none = torch.constant.none
  %r = torch.operator "torch.aten._grouped_mm"(%x0, %x1, %x2, %none, %none) : (!torch.vtensor<[3,2],f32>, !torch.vtensor<[2,2,1],f32>, !torch.vtensor<[2],si32>, !torch.none, !torch.none) -> !torch.vtensor<[3,1],f32>
  return %r : !torch.vtensor<[3,1],f32>
}

// input: 4x2xf32=-3 1 0 1 3 2 2 1
// input: 2x2x3xf32=3 1 3 1 -3 2 -3 -2 -1 3 3 1
// input: 2xi32=1 3
// gives: 4x3xf32=-8 -6 -7 3 3 1 -3 0 -1 0 0 0
func.func @fallback_gives_them_zeros(%x0: !torch.vtensor<[4,2],f32>, %x1: !torch.vtensor<[2,2,3],f32>, %x2: !torch.vtensor<[2],si32>) -> !torch.vtensor<[4,3],f32> {
  %r = torch.operator "torch.transformers.grouped_mm_fallback"(%x0, %x1, %x2) : (!torch.vtensor<[4,2],f32>, !torch.vtensor<[2,2,3],f32>, !torch.vtensor<[2],si32>) -> !torch.vtensor<[4,3],f32>
  return %r : !torch.vtensor<[4,3],f32>
}

// input: 3x2xf32=-1 -2 3 1 0 0
// input: 2x2x1xf32=-2 -1 0 -3
// input: 2xi32=2 1
// undefined: offsets that fall
func.func @offsets_that_fall(%x0: !torch.vtensor<[3,2],f32>, %x1: !torch.vtensor<[2,2,1],f32>, %x2: !torch.vtensor<[2],si32>) -> !torch.vtensor<[3,1],f32> {
  %r = torch.operator "torch.transformers.grouped_mm_fallback"(%x0, %x1, %x2) : (!torch.vtensor<[3,2],f32>, !torch.vtensor<[2,2,1],f32>, !torch.vtensor<[2],si32>) -> !torch.vtensor<[3,1],f32>
  return %r : !torch.vtensor<[3,1],f32>
}
