// Lists, tuples, sequences and questions about shapes.

// input: 2x3x1xf32=0
// gives: 4xi64=1 3 6 6
func.func @sizes(%x: !torch.vtensor<[?,?,1],f32>) -> !torch.vtensor<[4],si64> {
  %none = torch.constant.none
  %false = torch.constant.bool false
  %last = torch.constant.int -1
  %sizes = torch.aten.size %x : !torch.vtensor<[?,?,1],f32> -> !torch.list<int>
  %0 = torch.aten.__getitem__.t %sizes, %last : !torch.list<int>, !torch.int -> !torch.int
  %1 = torch.prim.max.self_int %sizes : !torch.list<int> -> !torch.int
  %2 = torch.aten.numel %x : !torch.vtensor<[?,?,1],f32> -> !torch.int
  %3 = torch.prim.dtype %x : !torch.vtensor<[?,?,1],f32> -> !torch.int
  %all = torch.prim.ListConstruct %0, %1, %2, %3 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.aten.tensor %all, %none, %none, %false : !torch.list<int>, !torch.none, !torch.none, !torch.bool -> !torch.vtensor<[4],si64>
  return %4 : !torch.vtensor<[4],si64>
}

// ([1, 2, 3] * 2)[::-2] + [1, 2, 3]
// input: 3xi64=1 2 3
// gives: 6xi64=3 1 2 1 2 3
func.func @python_lists(%x: !torch.vtensor<[3],si64>) -> !torch.vtensor<[6],si64> {
  %none = torch.constant.none
  %false = torch.constant.bool false
  %two = torch.constant.int 2
  %back = torch.constant.int -2
  %0 = torch.prim.tolist(%x) : !torch.vtensor<[3],si64> -> !torch.list<int>
  %1 = torch.aten.mul.left_t %0, %two : !torch.list<int>, !torch.int -> !torch.list<int>
  %2 = torch.aten.slice.t %1, %none, %none, %back : !torch.list<int>, !torch.none, !torch.none, !torch.int -> !torch.list<int>
  %3 = torch.aten.add.t %2, %0 : !torch.list<int>, !torch.list<int> -> !torch.list<int>
  %4 = torch.aten.tensor %3, %none, %none, %false : !torch.list<int>, !torch.none, !torch.none, !torch.bool -> !torch.vtensor<[6],si64>
  return %4 : !torch.vtensor<[6],si64>
}

// input: 2x3xi64=1 2 3 4 5 6
// input: i64=-1
// gives: 2x3xi64=1 2 3 4 5 6
// gives: 2x3xi64=1 2 1 4 5 4
// gives: i64=4
func.func @sequences(%x: !torch.vtensor<[2,3],si64>, %last: !torch.vtensor<[],si64>) -> (!torch.vtensor<[2,3],si64>, !torch.vtensor<[2,3],si64>, !torch.vtensor<[],si64>) attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %zero = torch.vtensor.literal(dense<0> : tensor<si64>) : !torch.vtensor<[],si64>
  %columns = torch.operator "onnx.SplitToSequence"(%x) {torch.onnx.axis = 1 : si64, torch.onnx.keepdims = 0 : si64} : (!torch.vtensor<[2,3],si64>) -> !torch.list<vtensor<[2],si64>>
  %0 = torch.operator "onnx.ConcatFromSequence"(%columns) {torch.onnx.axis = -1 : si64, torch.onnx.new_axis = 1 : si64} : (!torch.list<vtensor<[2],si64>>) -> !torch.vtensor<[2,3],si64>
  %first = torch.operator "onnx.SequenceAt"(%columns, %zero) : (!torch.list<vtensor<[2],si64>>, !torch.vtensor<[],si64>) -> !torch.vtensor<[2],si64>
  %four = torch.operator "onnx.SequenceInsert"(%columns, %first, %last) : (!torch.list<vtensor<[2],si64>>, !torch.vtensor<[2],si64>, !torch.vtensor<[],si64>) -> !torch.list<vtensor<[2],si64>>
  %three = torch.operator "onnx.SequenceErase"(%four) : (!torch.list<vtensor<[2],si64>>) -> !torch.list<vtensor<[2],si64>>
  %1 = torch.operator "onnx.ConcatFromSequence"(%three) {torch.onnx.axis = 1 : si64, torch.onnx.new_axis = 1 : si64} : (!torch.list<vtensor<[2],si64>>) -> !torch.vtensor<[2,3],si64>
  %2 = torch.operator "onnx.SequenceLength"(%four) : (!torch.list<vtensor<[2],si64>>) -> !torch.vtensor<[],si64>
  return %0, %1, %2 : !torch.vtensor<[2,3],si64>, !torch.vtensor<[2,3],si64>, !torch.vtensor<[],si64>
}

// The negation is stored transposed, as its operand is.
// input: 2x2xf32=1 2 3 4
// unsupported: may be a view
func.func @as_strided_of_a_view(%x: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2],f32> {
  %none = torch.constant.none
  %two = torch.constant.int 2
  %list = torch.prim.ListConstruct %two : (!torch.int) -> !torch.list<int>
  %0 = torch.aten.t %x : !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2,2],f32>
  %1 = torch.aten.neg %0 : !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2,2],f32>
  %2 = torch.aten.as_strided %1, %list, %list, %none : !torch.vtensor<[2,2],f32>, !torch.list<int>, !torch.list<int>, !torch.none -> !torch.vtensor<[2],f32>
  return %2 : !torch.vtensor<[2],f32>
}
