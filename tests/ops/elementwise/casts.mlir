// Conversions of numbers and of bits.

// input: 2xi1=0 1
// gives: 2xi8=0 -1
func.func @extend_signed_bit(%a: tensor<2xi1>) -> tensor<2xi8> {
  %r = arith.extsi %a : tensor<2xi1> to tensor<2xi8>
  return %r : tensor<2xi8>
}

// input: 1xi8=-1
// gives: 1xi32=255
func.func @extend_unsigned(%a: tensor<1xi8>) -> tensor<1xi32> {
  %r = arith.extui %a : tensor<1xi8> to tensor<1xi32>
  return %r : tensor<1xi32>
}

// input: 3xi8=2 3 -1
// gives: 3xi1=0 1 1
func.func @truncate_to_bit(%a: tensor<3xi8>) -> tensor<3xi1> {
  %r = arith.trunci %a : tensor<3xi8> to tensor<3xi1>
  return %r : tensor<3xi1>
}

// input: 1xi32=256
// undefined: nuw
func.func @truncate_past_nuw(%a: tensor<1xi32>) -> tensor<1xi8> {
  %r = arith.trunci %a overflow<nuw> : tensor<1xi32> to tensor<1xi8>
  return %r : tensor<1xi8>
}

// input: 1xi64=-1
// gives: 1xf32=1.8446744e19
func.func @unsigned_to_float(%a: tensor<1xi64>) -> tensor<1xf32> {
  %r = arith.uitofp %a : tensor<1xi64> to tensor<1xf32>
  return %r : tensor<1xf32>
}

// input: 1xi1=1
// gives: 1xf32=-1
func.func @signed_bit_to_float(%a: tensor<1xi1>) -> tensor<1xf32> {
  %r = arith.sitofp %a : tensor<1xi1> to tensor<1xf32>
  return %r : tensor<1xf32>
}

// input: 2xf32=255.9 -0.9
// gives: 2xi8=-1 0
func.func @float_to_unsigned(%a: tensor<2xf32>) -> tensor<2xi8> {
  %r = arith.fptoui %a : tensor<2xf32> to tensor<2xi8>
  return %r : tensor<2xi8>
}

// input: 1xf32=128
// undefined: arith.fptosi
func.func @float_past_signed(%a: tensor<1xf32>) -> tensor<1xi8> {
  %r = arith.fptosi %a : tensor<1xf32> to tensor<1xi8>
  return %r : tensor<1xi8>
}

// input: 3xf32=2049 2051 65520
// gives: 3xf32=2048 2052 inf
func.func @narrowing_rounds(%a: tensor<3xf32>) -> tensor<3xf32> {
  %h = arith.truncf %a : tensor<3xf32> to tensor<3xf16>
  %r = arith.extf %h : tensor<3xf16> to tensor<3xf32>
  return %r : tensor<3xf32>
}

// input: 2xf32=1 -0
// gives: 2xi32=1065353216 -2147483648
func.func @bits_of_float(%a: tensor<2xf32>) -> tensor<2xi32> {
  %r = arith.bitcast %a : tensor<2xf32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

// input: 1xi32=16909060
// gives: 1x4xi8=4 3 2 1
func.func @bits_split(%a: tensor<1xi32>) -> tensor<1x4xi8> {
  %r = "stablehlo.bitcast_convert"(%a) : (tensor<1xi32>) -> tensor<1x4xi8>
  return %r : tensor<1x4xi8>
}

// input: 1x2xi16=0 16256
// gives: 1xf32=1
func.func @bits_join(%a: tensor<1x2xi16>) -> tensor<1xf32> {
  %r = "stablehlo.bitcast_convert"(%a) : (tensor<1x2xi16>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// input: 1xf32=1
// gives: 2xi16=0 16256
func.func @view_as_type(%a: !torch.vtensor<[1],f32>) -> !torch.vtensor<[2],si16> {
  %k0 = torch.constant.int 2
  %r = torch.aten.view.dtype %a, %k0 : !torch.vtensor<[1],f32>, !torch.int -> !torch.vtensor<[2],si16>
  return %r : !torch.vtensor<[2],si16>
}

// input: 5xf32=0.5 1.5 -2.5 300 -inf
// gives: 5xi8=0 2 -2 127 -128
func.func @tosa_rounds_and_saturates(%a: tensor<5xf32>) -> tensor<5xi8> {
  %r = "tosa.cast"(%a) : (tensor<5xf32>) -> tensor<5xi8>
  return %r : tensor<5xi8>
}

// input: 2xf32=1e30 -1e30
// gives: 2xi64=9223372036854775807 -9223372036854775808
func.func @tosa_saturates_i64(%a: tensor<2xf32>) -> tensor<2xi64> {
  %r = "tosa.cast"(%a) : (tensor<2xf32>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}

// input: 4xf32=0.47 1000 -inf nan
// gives: 4xf32=0.46875 448 -448 nan
func.func @e4m3_saturates(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %n = torch.operator "onnx.Cast"(%a) {torch.onnx.to = 17 : si64} : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f8E4M3FN>
  %r = torch.operator "onnx.Cast"(%n) {torch.onnx.to = 1 : si64} : (!torch.vtensor<[4],f8E4M3FN>) -> !torch.vtensor<[4],f32>
  return %r : !torch.vtensor<[4],f32>
}

// input: 3xf32=464 465 inf
// gives: 3xf32=448 nan nan
func.func @e4m3_overflows(%a: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %n = torch.operator "onnx.Cast"(%a) {torch.onnx.to = 17 : si64, torch.onnx.saturate = 0 : si64} : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f8E4M3FN>
  %r = torch.operator "onnx.Cast"(%n) {torch.onnx.to = 1 : si64} : (!torch.vtensor<[3],f8E4M3FN>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 2xf32=1e6 -1e6
// gives: 2xf32=inf -inf
func.func @e5m2_overflows(%a: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %n = torch.operator "onnx.Cast"(%a) {torch.onnx.to = 19 : si64, torch.onnx.saturate = 0 : si64} : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f8E5M2>
  %r = torch.operator "onnx.Cast"(%n) {torch.onnx.to = 1 : si64} : (!torch.vtensor<[2],f8E5M2>) -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 2xf32=1000 inf
// gives: 2xf32=240 nan
func.func @fnuz_infinity_before_opset_24(%a: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %n = torch.operator "onnx.Cast"(%a) {torch.onnx.to = 18 : si64} : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f8E4M3FNUZ>
  %r = torch.operator "onnx.Cast"(%n) {torch.onnx.to = 1 : si64} : (!torch.vtensor<[2],f8E4M3FNUZ>) -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 2xf32=1000 inf
// gives: 2xf32=240 240
func.func @fnuz_infinity_since(%a: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.opset_version = 24 : si64} {
  %n = torch.operator "onnx.Cast"(%a) {torch.onnx.to = 18 : si64} : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f8E4M3FNUZ>
  %r = torch.operator "onnx.Cast"(%n) {torch.onnx.to = 1 : si64} : (!torch.vtensor<[2],f8E4M3FNUZ>) -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 4xf32=0.25 0.75 5 9
// gives: 4xf32=0 1 4 6
func.func @float4(%a: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> attributes {torch.onnx_meta.opset_version = 23 : si64} {
  %n = torch.operator "onnx.Cast"(%a) {torch.onnx.to = 23 : si64} : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f4E2M1FN>
  %r = torch.operator "onnx.Cast"(%n) {torch.onnx.to = 1 : si64} : (!torch.vtensor<[4],f4E2M1FN>) -> !torch.vtensor<[4],f32>
  return %r : !torch.vtensor<[4],f32>
}

// input: 3xf32=-8 7 2
// gives: 3xf32=-8 7 2
func.func @int4(%a: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %n = torch.operator "onnx.Cast"(%a) {torch.onnx.to = 22 : si64} : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],si4>
  %r = torch.operator "onnx.Cast"(%n) {torch.onnx.to = 1 : si64} : (!torch.vtensor<[3],si4>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=1 1.1 0.3
// gives: 3xf32=1 2 0.5
func.func @powers_round_up(%a: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> attributes {torch.onnx_meta.opset_version = 24 : si64} {
  %n = torch.operator "onnx.Cast"(%a) {torch.onnx.to = 24 : si64} : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f8E8M0FNU>
  %r = torch.operator "onnx.Cast"(%n) {torch.onnx.to = 1 : si64} : (!torch.vtensor<[3],f8E8M0FNU>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}
