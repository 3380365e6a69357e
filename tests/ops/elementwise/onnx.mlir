// ONNX: old opsets, new ones, and `com.microsoft`.

// input: 2x2xf32=1 2 3 4
// input: 2xf32=10 20
// gives: 2x2xf32=11 12 23 24
func.func @legacy_broadcast(%a: !torch.vtensor<[2,2],f32>, %b: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2,2],f32> attributes {torch.onnx_meta.opset_version = 6 : si64} {
  %r = torch.operator "onnx.Add"(%a, %b) {torch.onnx.broadcast = 1 : si64, torch.onnx.axis = 0 : si64} : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}

// input: 3xf32=-2 0 2
// gives: 3xf32=-1 0 1
func.func @clip_by_attributes(%a: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> attributes {torch.onnx_meta.opset_version = 6 : si64} {
  %r = torch.operator "onnx.Clip"(%a) {torch.onnx.min = -1.0 : f32, torch.onnx.max = 1.0 : f32} : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 2xf32=-2 5
// input: f32=3
// input: f32=1
// gives: 2xf32=1 1
func.func @clip_with_crossed_bounds(%a: !torch.vtensor<[2],f32>, %b: !torch.vtensor<[],f32>, %c: !torch.vtensor<[],f32>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.Clip"(%a, %b, %c) : (!torch.vtensor<[2],f32>, !torch.vtensor<[],f32>, !torch.vtensor<[],f32>) -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 2xi32=9 2
// input: 2xf32=0.5 -1
// gives: 2xi32=3 0
func.func @power_of_integers_by_floats(%a: !torch.vtensor<[2],si32>, %b: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],si32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.Pow"(%a, %b) : (!torch.vtensor<[2],si32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],si32>
  return %r : !torch.vtensor<[2],si32>
}

// input: 1xui8=1
// input: 1xui8=8
// undefined: shifts
func.func @old_oversized_shift(%a: !torch.vtensor<[1],ui8>, %b: !torch.vtensor<[1],ui8>) -> !torch.vtensor<[1],ui8> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.BitShift"(%a, %b) {torch.onnx.direction = "LEFT"} : (!torch.vtensor<[1],ui8>, !torch.vtensor<[1],ui8>) -> !torch.vtensor<[1],ui8>
  return %r : !torch.vtensor<[1],ui8>
}

// input: 2xi8=-4 4
// input: 1xi8=8
// gives: 2xi8=-1 0
func.func @new_oversized_shift(%a: !torch.vtensor<[2],si8>, %b: !torch.vtensor<[1],si8>) -> !torch.vtensor<[2],si8> attributes {torch.onnx_meta.opset_version = 28 : si64} {
  %r = torch.operator "onnx.BitShift"(%a, %b) {torch.onnx.direction = "RIGHT"} : (!torch.vtensor<[2],si8>, !torch.vtensor<[1],si8>) -> !torch.vtensor<[2],si8>
  return %r : !torch.vtensor<[2],si8>
}

// input: 3xi32=-3 1 3
// gives: 3xi32=-2 0 2
func.func @shrink_integers(%a: !torch.vtensor<[3],si32>) -> !torch.vtensor<[3],si32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.Shrink"(%a) {torch.onnx.lambd = 1.5 : f32, torch.onnx.bias = 1.0 : f32} : (!torch.vtensor<[3],si32>) -> !torch.vtensor<[3],si32>
  return %r : !torch.vtensor<[3],si32>
}

// input: 2xf32=0 1
// input: 2xf32=5 2
// gives: 2xf32=0 1.46211716
func.func @swiglu(%a: !torch.vtensor<[2],f32>, %b: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.opset_version = 28 : si64} {
  %r = torch.operator "onnx.SwiGLU"(%a, %b) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 4xf32=1 3 -5 1000
// input: f32=2
// input: ui8=3
// gives: 4xui8=3 5 1 255
func.func @quantize_ties_to_even(%a: !torch.vtensor<[4],f32>, %b: !torch.vtensor<[],f32>, %c: !torch.vtensor<[],ui8>) -> !torch.vtensor<[4],ui8> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.QuantizeLinear"(%a, %b, %c) : (!torch.vtensor<[4],f32>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) -> !torch.vtensor<[4],ui8>
  return %r : !torch.vtensor<[4],ui8>
}

// input: 1x3xi8=1 2 3
// input: 1x2xf32=2 10
// gives: 1x3xf32=2 4 30
func.func @short_last_block(%a: !torch.vtensor<[1,3],si8>, %b: !torch.vtensor<[1,2],f32>) -> !torch.vtensor<[1,3],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.DequantizeLinear"(%a, %b) {torch.onnx.block_size = 2 : si64} : (!torch.vtensor<[1,3],si8>, !torch.vtensor<[1,2],f32>) -> !torch.vtensor<[1,3],f32>
  return %r : !torch.vtensor<[1,3],f32>
}

// input: 2xf32=0 0
// gives: 2xui8=0 0
// gives: f32=1
// gives: ui8=0
func.func @dynamic_quantize_of_zeros(%a: !torch.vtensor<[2],f32>) -> (!torch.vtensor<[2],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r, %s, %t = torch.operator "onnx.DynamicQuantizeLinear"(%a) : (!torch.vtensor<[2],f32>) -> (!torch.vtensor<[2],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>)
  return %r, %s, %t : !torch.vtensor<[2],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>
}

// input: 2xui8=10 255
// input: f32=0.5
// input: ui8=2
// input: 1xui8=4
// input: f32=2
// input: ui8=1
// input: f32=0.25
// input: ui8=5
// gives: 2xui8=45 255
func.func @qlinear_add(%a: !torch.vtensor<[2],ui8>, %b: !torch.vtensor<[],f32>, %c: !torch.vtensor<[],ui8>, %d: !torch.vtensor<[1],ui8>, %e: !torch.vtensor<[],f32>, %f: !torch.vtensor<[],ui8>, %g: !torch.vtensor<[],f32>, %h: !torch.vtensor<[],ui8>) -> !torch.vtensor<[2],ui8> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.QLinearAdd"(%a, %b, %c, %d, %e, %f, %g, %h) : (!torch.vtensor<[2],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[1],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) -> !torch.vtensor<[2],ui8>
  return %r : !torch.vtensor<[2],ui8>
}

// input: f32=2
// input: ui8=1
// input: 1xui8=9
// input: f32=1
// input: ui8=1
// input: 1xui8=3
// input: f32=4
// input: ui8=0
// gives: 2xui8=5 7
func.func @qlinear_concat(%a: !torch.vtensor<[],f32>, %b: !torch.vtensor<[],ui8>, %c: !torch.vtensor<[1],ui8>, %d: !torch.vtensor<[],f32>, %e: !torch.vtensor<[],ui8>, %f: !torch.vtensor<[1],ui8>, %g: !torch.vtensor<[],f32>, %h: !torch.vtensor<[],ui8>) -> !torch.vtensor<[2],ui8> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.QLinearConcat"(%a, %b, %c, %d, %e, %f, %g, %h) {torch.onnx.axis = 0 : si64} : (!torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[1],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[1],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) -> !torch.vtensor<[2],ui8>
  return %r : !torch.vtensor<[2],ui8>
}

// input: 2xi8=-8 8
// input: f32=1
// input: i8=0
// input: f32=0.5
// input: i8=1
// gives: 2xi8=-3 17
func.func @qlinear_leaky_relu(%a: !torch.vtensor<[2],si8>, %b: !torch.vtensor<[],f32>, %c: !torch.vtensor<[],si8>, %d: !torch.vtensor<[],f32>, %e: !torch.vtensor<[],si8>) -> !torch.vtensor<[2],si8> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.QLinearLeakyRelu"(%a, %b, %c, %d, %e) {torch.onnx.alpha = 0.25 : f32} : (!torch.vtensor<[2],si8>, !torch.vtensor<[],f32>, !torch.vtensor<[],si8>, !torch.vtensor<[],f32>, !torch.vtensor<[],si8>) -> !torch.vtensor<[2],si8>
  return %r : !torch.vtensor<[2],si8>
}
