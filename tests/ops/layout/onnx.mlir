// ONNX's edges and older opsets. The results are onnx.reference's, or NumPy's.

// input: 2x3xi64=1 2 3 4 5 6
// gives: 2x3x1xi64=1 2 3 4 5 6
func.func @reshape_1(%x0: !torch.vtensor<[2,3],si64>) -> !torch.vtensor<[2,3,1],si64> attributes {torch.onnx_meta.opset_version = 1 : si64} {
  %0 = torch.operator "onnx.Reshape"(%x0) {torch.onnx.shape = [0 : si64, -1 : si64, 1 : si64]} : (!torch.vtensor<[2,3],si64>) -> !torch.vtensor<[2,3,1],si64>
  return %0 : !torch.vtensor<[2,3,1],si64>
}

// input: 0x3xi64
// input: 2xi64=3 0
// gives: 3x0xi64
func.func @reshape_allows_zero(%x0: !torch.vtensor<[0,3],si64>, %x1: !torch.vtensor<[2],si64>) -> !torch.vtensor<[3,0],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Reshape"(%x0, %x1) {torch.onnx.allowzero = 1 : si64} : (!torch.vtensor<[0,3],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[3,0],si64>
  return %0 : !torch.vtensor<[3,0],si64>
}

// input: 2x2xi64=1 2 3 4
// gives: 4x1xi64=1 2 3 4
func.func @flatten_after_the_last(%x0: !torch.vtensor<[2,2],si64>) -> !torch.vtensor<[4,1],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Flatten"(%x0) {torch.onnx.axis = 2 : si64} : (!torch.vtensor<[2,2],si64>) -> !torch.vtensor<[4,1],si64>
  return %0 : !torch.vtensor<[4,1],si64>
}

// input: 1x3x1xi64=1 2 3
// gives: 1x3xi64=1 2 3
func.func @squeeze_11(%x0: !torch.vtensor<[1,3,1],si64>) -> !torch.vtensor<[1,3],si64> attributes {torch.onnx_meta.opset_version = 11 : si64} {
  %0 = torch.operator "onnx.Squeeze"(%x0) {torch.onnx.axes = [-1 : si64]} : (!torch.vtensor<[1,3,1],si64>) -> !torch.vtensor<[1,3],si64>
  return %0 : !torch.vtensor<[1,3],si64>
}

// input: 1x3x1xi64=1 2 3
// gives: 3xi64=1 2 3
func.func @squeeze_all(%x0: !torch.vtensor<[1,3,1],si64>) -> !torch.vtensor<[3],si64> attributes {torch.onnx_meta.opset_version = 13 : si64} {
  %0 = torch.operator "onnx.Squeeze"(%x0) : (!torch.vtensor<[1,3,1],si64>) -> !torch.vtensor<[3],si64>
  return %0 : !torch.vtensor<[3],si64>
}

// input: 2xi64=1 2
// input: 2xi64=-1 0
// gives: 1x2x1xi64=1 2
func.func @unsqueeze_unsorted(%x0: !torch.vtensor<[2],si64>, %x1: !torch.vtensor<[2],si64>) -> !torch.vtensor<[1,2,1],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Unsqueeze"(%x0, %x1) : (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[1,2,1],si64>
  return %0 : !torch.vtensor<[1,2,1],si64>
}

// input: 3x1x4xi64=1 2 3 4 5 6 7 8 9 10 11 12
// gives: 4x1x3xi64=1 5 9 2 6 10 3 7 11 4 8 12
func.func @transpose_reverses(%x0: !torch.vtensor<[3,1,4],si64>) -> !torch.vtensor<[4,1,3],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Transpose"(%x0) : (!torch.vtensor<[3,1,4],si64>) -> !torch.vtensor<[4,1,3],si64>
  return %0 : !torch.vtensor<[4,1,3],si64>
}

// input: 3x1xi64=1 2 3
// input: 1xi64=2
// gives: 3x2xi64=1 1 2 2 3 3
func.func @expand_both_ways(%x0: !torch.vtensor<[3,1],si64>, %x1: !torch.vtensor<[1],si64>) -> !torch.vtensor<[3,2],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Expand"(%x0, %x1) : (!torch.vtensor<[3,1],si64>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[3,2],si64>
  return %0 : !torch.vtensor<[3,2],si64>
}

// input: 1x12x1x1xi64=1 2 3 4 5 6 7 8 9 10 11 12
// gives: 1x3x2x2xi64=1 4 7 10 2 5 8 11 3 6 9 12
func.func @depth_to_space(%x0: !torch.vtensor<[1,12,1,1],si64>) -> !torch.vtensor<[1,3,2,2],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.DepthToSpace"(%x0) {torch.onnx.blocksize = 2 : si64} : (!torch.vtensor<[1,12,1,1],si64>) -> !torch.vtensor<[1,3,2,2],si64>
  return %0 : !torch.vtensor<[1,3,2,2],si64>
}

// input: 1x6x1x1xi64=1 2 3 4 5 6
// rejected: cannot divide 6 by 4
func.func @depth_to_space_uneven(%x0: !torch.vtensor<[1,6,1,1],si64>) -> !torch.vtensor<[1,1,2,2],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.DepthToSpace"(%x0) {torch.onnx.blocksize = 2 : si64} : (!torch.vtensor<[1,6,1,1],si64>) -> !torch.vtensor<[1,1,2,2],si64>
  return %0 : !torch.vtensor<[1,1,2,2],si64>
}

// input: 2x2xi64=1 2 3 4
// input: i64=2
// input: i64=1
// gives: 2x4xi64=1 2 1 2 3 4 3 4
func.func @tile_1(%x0: !torch.vtensor<[2,2],si64>, %x1: !torch.vtensor<[],si64>, %x2: !torch.vtensor<[],si64>) -> !torch.vtensor<[2,4],si64> attributes {torch.onnx_meta.opset_version = 1 : si64} {
  %0 = torch.operator "onnx.Tile"(%x0, %x1, %x2) : (!torch.vtensor<[2,2],si64>, !torch.vtensor<[],si64>, !torch.vtensor<[],si64>) -> !torch.vtensor<[2,4],si64>
  return %0 : !torch.vtensor<[2,4],si64>
}

// input: 2x1xi64=1 2
// input: 2x1xi64=1 2
// gives: 2x2xi64=1 1 2 2
func.func @concat_1(%x0: !torch.vtensor<[2,1],si64>, %x1: !torch.vtensor<[2,1],si64>) -> !torch.vtensor<[2,2],si64> attributes {torch.onnx_meta.opset_version = 1 : si64} {
  %0 = torch.operator "onnx.Concat"(%x0, %x1) : (!torch.vtensor<[2,1],si64>, !torch.vtensor<[2,1],si64>) -> !torch.vtensor<[2,2],si64>
  return %0 : !torch.vtensor<[2,2],si64>
}

// input: 3xi64=1 2 3
// gives: 1xi64=1
// gives: 2xi64=2 3
func.func @split_11(%x0: !torch.vtensor<[3],si64>) -> (!torch.vtensor<[1],si64>, !torch.vtensor<[2],si64>) attributes {torch.onnx_meta.opset_version = 11 : si64} {
  %0:2 = torch.operator "onnx.Split"(%x0) {torch.onnx.split = [1 : si64, 2 : si64]} : (!torch.vtensor<[3],si64>) -> (!torch.vtensor<[1],si64>, !torch.vtensor<[2],si64>)
  return %0#0, %0#1 : !torch.vtensor<[1],si64>, !torch.vtensor<[2],si64>
}

// input: 3xi64=1 2 3
// input: 2xi64=2 2
// rejected: do not fit in 3
func.func @split_too_much(%x0: !torch.vtensor<[3],si64>, %x1: !torch.vtensor<[2],si64>) -> (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>) attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0:2 = torch.operator "onnx.Split"(%x0, %x1) : (!torch.vtensor<[3],si64>, !torch.vtensor<[2],si64>) -> (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>)
  return %0#0, %0#1 : !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>
}

// input: 2x3xi64=1 2 3 4 5 6
// gives: 2x2xi64=2 3 5 6
func.func @slice_1(%x0: !torch.vtensor<[2,3],si64>) -> !torch.vtensor<[2,2],si64> attributes {torch.onnx_meta.opset_version = 1 : si64} {
  %0 = torch.operator "onnx.Slice"(%x0) {torch.onnx.starts = [1 : si64], torch.onnx.ends = [99 : si64], torch.onnx.axes = [1 : si64]} : (!torch.vtensor<[2,3],si64>) -> !torch.vtensor<[2,2],si64>
  return %0 : !torch.vtensor<[2,2],si64>
}

// input: 5xi64=1 2 3 4 5
// input: 1xi64=99
// input: 1xi64=-99
// input: 1xi64=0
// input: 1xi64=-2
// gives: 3xi64=5 3 1
func.func @slice_backward(%x0: !torch.vtensor<[5],si64>, %x1: !torch.vtensor<[1],si64>, %x2: !torch.vtensor<[1],si64>, %x3: !torch.vtensor<[1],si64>, %x4: !torch.vtensor<[1],si64>) -> !torch.vtensor<[3],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Slice"(%x0, %x1, %x2, %x3, %x4) : (!torch.vtensor<[5],si64>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[3],si64>
  return %0 : !torch.vtensor<[3],si64>
}

// input: 0xi64
// input: 1xi64=-1
// input: 1xi64=-9
// input: 1xi64=0
// input: 1xi64=-1
// gives: 0xi64
func.func @slice_of_an_empty_axis(%x0: !torch.vtensor<[0],si64>, %x1: !torch.vtensor<[1],si64>, %x2: !torch.vtensor<[1],si64>, %x3: !torch.vtensor<[1],si64>, %x4: !torch.vtensor<[1],si64>) -> !torch.vtensor<[0],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Slice"(%x0, %x1, %x2, %x3, %x4) : (!torch.vtensor<[0],si64>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[0],si64>
  return %0 : !torch.vtensor<[0],si64>
}

// input: 2xf32=1 2
// gives: 5xf32=0.5 1 2 0.5 0.5
func.func @pad_2(%x0: !torch.vtensor<[2],f32>) -> !torch.vtensor<[5],f32> attributes {torch.onnx_meta.opset_version = 2 : si64} {
  %0 = torch.operator "onnx.Pad"(%x0) {torch.onnx.pads = [1 : si64, 2 : si64], torch.onnx.value = 0.5 : f32} : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[5],f32>
  return %0 : !torch.vtensor<[5],f32>
}

// input: 3xi64=1 2 3
// input: 2xi64=5 4
// gives: 12xi64=2 1 2 3 2 1 2 3 2 1 2 3
func.func @pad_reflects_repeatedly(%x0: !torch.vtensor<[3],si64>, %x1: !torch.vtensor<[2],si64>) -> !torch.vtensor<[12],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Pad"(%x0, %x1) {torch.onnx.mode = "reflect"} : (!torch.vtensor<[3],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[12],si64>
  return %0 : !torch.vtensor<[12],si64>
}

// input: 2xi64=1 2
// input: 2xi64=3 3
// gives: 8xi64=2 1 2 1 2 1 2 1
func.func @pad_wraps_repeatedly(%x0: !torch.vtensor<[2],si64>, %x1: !torch.vtensor<[2],si64>) -> !torch.vtensor<[8],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Pad"(%x0, %x1) {torch.onnx.mode = "wrap"} : (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[8],si64>
  return %0 : !torch.vtensor<[8],si64>
}

// input: 4xi64=1 2 3 4
// input: 2xi64=-1 2
// gives: 5xi64=2 3 4 4 4
func.func @pad_crops(%x0: !torch.vtensor<[4],si64>, %x1: !torch.vtensor<[2],si64>) -> !torch.vtensor<[5],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Pad"(%x0, %x1) {torch.onnx.mode = "edge"} : (!torch.vtensor<[4],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[5],si64>
  return %0 : !torch.vtensor<[5],si64>
}

// input: 2xi64=1 2
// input: 2xi64=1 1
// unsupported: mode 'symmetric'
func.func @pad_mode(%x0: !torch.vtensor<[2],si64>, %x1: !torch.vtensor<[2],si64>) -> !torch.vtensor<[4],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Pad"(%x0, %x1) {torch.onnx.mode = "symmetric"} : (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[4],si64>
  return %0 : !torch.vtensor<[4],si64>
}

// input: i64=10
// input: i64=6
// input: i64=-3
// gives: 2xi64=10 7
func.func @range_down(%x0: !torch.vtensor<[],si64>, %x1: !torch.vtensor<[],si64>, %x2: !torch.vtensor<[],si64>) -> !torch.vtensor<[2],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Range"(%x0, %x1, %x2) : (!torch.vtensor<[],si64>, !torch.vtensor<[],si64>, !torch.vtensor<[],si64>) -> !torch.vtensor<[2],si64>
  return %0 : !torch.vtensor<[2],si64>
}

// input: i64=3
// input: i64=1
// input: i64=1
// gives: 0xi64
func.func @range_empty(%x0: !torch.vtensor<[],si64>, %x1: !torch.vtensor<[],si64>, %x2: !torch.vtensor<[],si64>) -> !torch.vtensor<[0],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Range"(%x0, %x1, %x2) : (!torch.vtensor<[],si64>, !torch.vtensor<[],si64>, !torch.vtensor<[],si64>) -> !torch.vtensor<[0],si64>
  return %0 : !torch.vtensor<[0],si64>
}

// input: 2x3xi64=1 2 3 4 5 6
// input: i64=-7
// gives: 2x3xi64=0 0 0 0 0 0
func.func @trilu_far(%x0: !torch.vtensor<[2,3],si64>, %x1: !torch.vtensor<[],si64>) -> !torch.vtensor<[2,3],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Trilu"(%x0, %x1) {torch.onnx.upper = 0 : si64} : (!torch.vtensor<[2,3],si64>, !torch.vtensor<[],si64>) -> !torch.vtensor<[2,3],si64>
  return %0 : !torch.vtensor<[2,3],si64>
}

// input: 1x2x1xi64=1 2
// gives: 0xi64
func.func @shape_reversed_bounds(%x0: !torch.vtensor<[1,2,1],si64>) -> !torch.vtensor<[0],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.Shape"(%x0) {torch.onnx.start = 2 : si64, torch.onnx.end = 1 : si64} : (!torch.vtensor<[1,2,1],si64>) -> !torch.vtensor<[0],si64>
  return %0 : !torch.vtensor<[0],si64>
}

// input: 0xi64
// gives: f32=0
func.func @constant_of_no_shape(%x0: !torch.vtensor<[0],si64>) -> !torch.vtensor<[],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.ConstantOfShape"(%x0) : (!torch.vtensor<[0],si64>) -> !torch.vtensor<[],f32>
  return %0 : !torch.vtensor<[],f32>
}

// undefined: empty optional
func.func @optional_of_nothing() -> !torch.vtensor<[1],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.OptionalGetElement"() : () -> !torch.vtensor<[1],si64>
  return %0 : !torch.vtensor<[1],si64>
}
