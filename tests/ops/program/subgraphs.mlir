// ONNX's ops that have graphs.
!row = !torch.vtensor<[2],f32>
!matrix = !torch.vtensor<[2,3],f32>
!bool = !torch.vtensor<[],i1>
!int = !torch.vtensor<[],si64>

// It takes the columns last first, and puts each sum before the earlier ones.
// input: 2xf32=0 0
// input: 2x3xf32=1 2 3 10 20 30
// gives: 2xf32=6 60
// gives: 2x3xf32=6 5 3 60 50 30
func.func @scans_columns_backwards(%first: !row, %x: !matrix) -> (!row, !matrix) attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %r:2 = torch.operator "onnx.Scan"(%first, %x) {torch.onnx.num_scan_inputs = 1 : si64,
      torch.onnx.scan_input_axes = [1 : si64], torch.onnx.scan_input_directions = [1 : si64],
      torch.onnx.scan_output_axes = [-1 : si64], torch.onnx.scan_output_directions = [1 : si64]} : (!row, !matrix) -> (!row, !matrix) {
  ^bb0(%sum: !row, %column: !row):
    %s = torch.operator "onnx.Add"(%sum, %column) : (!row, !row) -> !row
    torch.operator_terminator %s, %s : !row, !row
  }
  return %r#0, %r#1 : !row, !matrix
}

// input: 2xf32=0 100
// input: 2x3xf32=1 2 3 10 20 30
// gives: 2xf32=6 160
// gives: 2x3xf32=1 3 6 110 130 160
func.func @scans_batches(%first: !row, %x: !matrix) -> (!row, !matrix) attributes {torch.onnx_meta.opset_version = 8 : si64} {
  %none = torch.constant.none
  %r:2 = torch.operator "onnx.Scan"(%none, %first, %x) {torch.onnx.num_scan_inputs = 1 : si64} : (!torch.none, !row, !matrix) -> (!row, !matrix) {
  ^bb0(%sum: !torch.vtensor<[],f32>, %next: !torch.vtensor<[],f32>):
    %s = torch.operator "onnx.Add"(%sum, %next) : (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) -> !torch.vtensor<[],f32>
    torch.operator_terminator %s, %s : !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
  }
  return %r#0, %r#1 : !row, !matrix
}

// input: i64=2
// input: i1=1
// gives: 3xi64=0 1 2
func.func @loops_while(%last: !int, %starts: !bool) -> !torch.vtensor<[?],si64> attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %none = torch.constant.none
  %r = torch.operator "onnx.Loop"(%none, %starts) : (!torch.none, !bool) -> !torch.vtensor<[?],si64> {
  ^bb0(%i: !int, %was: !bool):
    %goes_on = torch.operator "onnx.Less"(%i, %last) : (!int, !int) -> !bool
    torch.operator_terminator %goes_on, %i : !bool, !int
  }
  return %r : !torch.vtensor<[?],si64>
}

// input: i64=0
// gives: 0xi64=
func.func @loops_never(%count: !int) -> !torch.vtensor<[?],si64> attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %none = torch.constant.none
  %r = torch.operator "onnx.Loop"(%count, %none) : (!int, !torch.none) -> !torch.vtensor<[?],si64> {
  ^bb0(%i: !int, %was: !bool):
    torch.operator_terminator %was, %i : !bool, !int
  }
  return %r : !torch.vtensor<[?],si64>
}

// input: 2xf32=1 2
// input: 2xf32=10 20
// gives: 4xf32=11 22 20 40
func.func @maps_a_sequence(%a: !row, %b: !row) -> !torch.vtensor<[4],f32> attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %both = torch.operator "onnx.SequenceConstruct"(%a, %b) : (!row, !row) -> !torch.list<vtensor<[2],f32>>
  %sums = torch.operator "onnx.SequenceMap"(%both, %b) : (!torch.list<vtensor<[2],f32>>, !row) -> !torch.list<vtensor<[2],f32>> {
  ^bb0(%item: !row, %whole: !row):
    %s = torch.operator "onnx.Add"(%item, %whole) : (!row, !row) -> !row
    torch.operator_terminator %s : !row
  }
  %r = torch.operator "onnx.ConcatFromSequence"(%sums) {torch.onnx.axis = 0 : si64} : (!torch.list<vtensor<[2],f32>>) -> !torch.vtensor<[4],f32>
  return %r : !torch.vtensor<[4],f32>
}
