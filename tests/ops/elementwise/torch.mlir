// PyTorch's promotion, scalars and quantized tensors.

// input: 2xf32=0.1 0.2
// gives: 2xi1=1 0
func.func @scalar_rounds_to_the_tensor(%a: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],i1> {
  %k0 = torch.constant.float 0.1
  %r = torch.aten.eq.Scalar %a, %k0 : !torch.vtensor<[2],f32>, !torch.float -> !torch.vtensor<[2],i1>
  return %r : !torch.vtensor<[2],i1>
}

// input: 2xi32=2 3
// gives: 2xi1=1 0
func.func @integers_compare_with_a_float(%a: !torch.vtensor<[2],si32>) -> !torch.vtensor<[2],i1> {
  %k0 = torch.constant.float 2.5
  %r = torch.aten.lt.Scalar %a, %k0 : !torch.vtensor<[2],si32>, !torch.float -> !torch.vtensor<[2],i1>
  return %r : !torch.vtensor<[2],i1>
}

// input: 1xui8=200
// input: 1xi8=-1
// gives: 1xi1=1
func.func @mixed_signs_compare(%a: !torch.vtensor<[1],ui8>, %b: !torch.vtensor<[1],si8>) -> !torch.vtensor<[1],i1> {
  %r = torch.aten.gt.Tensor %a, %b : !torch.vtensor<[1],ui8>, !torch.vtensor<[1],si8> -> !torch.vtensor<[1],i1>
  return %r : !torch.vtensor<[1],i1>
}

// input: 1xf16=32768
// gives: 1xf16=0.25
func.func @scalar_too_large_for_a_half(%a: !torch.vtensor<[1],f16>) -> !torch.vtensor<[1],f16> {
  %k0 = torch.constant.int 131072
  %r = torch.aten.div.Scalar %a, %k0 : !torch.vtensor<[1],f16>, !torch.int -> !torch.vtensor<[1],f16>
  return %r : !torch.vtensor<[1],f16>
}

// input: 2xi32=1 -3
// input: i64=2
// gives: 2xf32=0.5 -1.5
func.func @integers_divide_truly(%a: !torch.vtensor<[2],si32>, %b: !torch.vtensor<[],si64>) -> !torch.vtensor<[2],f32> {
  %r = torch.aten.div.Tensor %a, %b : !torch.vtensor<[2],si32>, !torch.vtensor<[],si64> -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 2xi32=7 -7
// input: 1xi32=2
// gives: 2xi32=3 -4
func.func @floored_division(%a: !torch.vtensor<[2],si32>, %b: !torch.vtensor<[1],si32>) -> !torch.vtensor<[2],si32> {
  %k0 = torch.constant.str "floor"
  %r = torch.aten.div.Tensor_mode %a, %b, %k0 : !torch.vtensor<[2],si32>, !torch.vtensor<[1],si32>, !torch.str -> !torch.vtensor<[2],si32>
  return %r : !torch.vtensor<[2],si32>
}

// input: 2xf32=1 -1
// input: 2xf32=0.1 inf
// gives: 2xf32=9 -1
func.func @floor_divide_follows_the_remainder(%a: !torch.vtensor<[2],f32>, %b: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> {
  %r = torch.aten.floor_divide %a, %b : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 3xi64=0 -1 2
// input: 1xi64=-3
// gives: 3xi64=0 -1 0
func.func @negative_integer_powers(%a: !torch.vtensor<[3],si64>, %b: !torch.vtensor<[1],si64>) -> !torch.vtensor<[3],si64> {
  %r = torch.aten.pow.Tensor_Tensor %a, %b : !torch.vtensor<[3],si64>, !torch.vtensor<[1],si64> -> !torch.vtensor<[3],si64>
  return %r : !torch.vtensor<[3],si64>
}

// input: 2xi32=1 2
// gives: 2xi32=7 4
func.func @alpha(%a: !torch.vtensor<[2],si32>) -> !torch.vtensor<[2],si32> {
  %k0 = torch.constant.int 10
  %k1 = torch.constant.int 3
  %r = torch.aten.rsub.Scalar %a, %k0, %k1 : !torch.vtensor<[2],si32>, !torch.int, !torch.int -> !torch.vtensor<[2],si32>
  return %r : !torch.vtensor<[2],si32>
}

// input: 2xi1=1 0
// input: 2xi1=1 0
// gives: 2xi1=1 0
func.func @booleans_add_as_or(%a: !torch.vtensor<[2],i1>, %b: !torch.vtensor<[2],i1>) -> !torch.vtensor<[2],i1> {
  %k0 = torch.constant.int 1
  %r = torch.aten.add.Tensor %a, %b, %k0 : !torch.vtensor<[2],i1>, !torch.vtensor<[2],i1>, !torch.int -> !torch.vtensor<[2],i1>
  return %r : !torch.vtensor<[2],i1>
}

// input: 3xf32=nan 1 9
// gives: 3xf32=nan 1 2
func.func @clamp_with_one_bound(%a: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %k0 = torch.constant.none
  %k1 = torch.constant.int 2
  %r = torch.aten.clamp %a, %k0, %k1 : !torch.vtensor<[3],f32>, !torch.none, !torch.int -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 1xf32=1
// unsupported: random
func.func @training_dropout(%a: !torch.vtensor<[1],f32>) -> !torch.vtensor<[1],f32> {
  %k0 = torch.constant.float 0.5
  %k1 = torch.constant.bool true
  %r = torch.aten.dropout %a, %k0, %k1 : !torch.vtensor<[1],f32>, !torch.float, !torch.bool -> !torch.vtensor<[1],f32>
  return %r : !torch.vtensor<[1],f32>
}

// input: 1xf32=1
// unsupported: sigmoid
func.func @unknown_gelu(%a: !torch.vtensor<[1],f32>) -> !torch.vtensor<[1],f32> {
  %k0 = torch.constant.str "sigmoid"
  %r = torch.aten.gelu %a, %k0 : !torch.vtensor<[1],f32>, !torch.str -> !torch.vtensor<[1],f32>
  return %r : !torch.vtensor<[1],f32>
}

// input: 2xf32=2 1
// input: 2xf32=0 1
// gives: 2xf32=1 1.08331547
func.func @gelu_backward(%a: !torch.vtensor<[2],f32>, %b: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> {
  %k0 = torch.constant.str "none"
  %r = torch.aten.gelu_backward %a, %b, %k0 : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.str -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 2xf32=5 6
// input: 2xf32=0 1
// gives: 2xf32=0 6
func.func @threshold_backward(%a: !torch.vtensor<[2],f32>, %b: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> {
  %k0 = torch.constant.int 0
  %r = torch.aten.threshold_backward %a, %b, %k0 : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.int -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 3xf32=0.25 0.75 9
// gives: 3xf32=0 1 3
// gives: 3xi1=1 1 0
func.func @fake_quantize(%a: !torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],f32>, !torch.vtensor<[3],i1>) {
  %k0 = torch.constant.float 0.5
  %k1 = torch.constant.int 1
  %k2 = torch.constant.int 0
  %k3 = torch.constant.int 7
  %r, %s = torch.aten.fake_quantize_per_tensor_affine_cachemask %a, %k0, %k1, %k2, %k3 : !torch.vtensor<[3],f32>, !torch.float, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3],f32>, !torch.vtensor<[3],i1>
  return %r, %s : !torch.vtensor<[3],f32>, !torch.vtensor<[3],i1>
}

// input: 3xf32=1.25 -100 100
// gives: 3xf32=1 -65.5 62
func.func @quantized_tensor(%a: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %k0 = torch.constant.float 0.5
  %k1 = torch.constant.int 3
  %k2 = torch.constant.int 12
  %q = torch.aten.quantize_per_tensor %a, %k0, %k1, %k2 : !torch.vtensor<[3],f32>, !torch.float, !torch.int, !torch.int -> !torch.vtensor<[3],!torch.qint8>
  %r = torch.aten.dequantize.self %q : !torch.vtensor<[3],!torch.qint8> -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 2x2xi8=1 2 3 4
// input: 2xf32=0.5 2
// input: 2xi8=1 0
// gives: 2x2xf32=0 0.5 6 8
func.func @quantized_channels(%a: !torch.vtensor<[2,2],si8>, %b: !torch.vtensor<[2],f32>, %c: !torch.vtensor<[2],si8>) -> !torch.vtensor<[2,2],f32> {
  %axis = torch.constant.int 0
  %q = torch.aten._make_per_channel_quantized_tensor %a, %b, %c, %axis : !torch.vtensor<[2,2],si8>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],si8>, !torch.int -> !torch.vtensor<[2,2],!torch.qint8>
  %r = torch.aten.dequantize.self %q : !torch.vtensor<[2,2],!torch.qint8> -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}

// input: 1x4xi8=1 2 3 4
// input: 1x2xf32=0.5 2
// input: 1x2xi8=1 0
// gives: 1x4xf32=0 0.5 6 8
func.func @dequantize_groups(%a: !torch.vtensor<[1,4],si8>, %b: !torch.vtensor<[1,2],f32>, %c: !torch.vtensor<[1,2],si8>) -> !torch.vtensor<[1,4],f32> {
  %k0 = torch.constant.int -8
  %k1 = torch.constant.int 7
  %k2 = torch.constant.int 1
  %k3 = torch.constant.int 2
  %k4 = torch.constant.int 6
  %r = torch.quantized_decomposed.dequantize_per_channel_group %a, %b, %c, %k0, %k1, %k2, %k3, %k4 : !torch.vtensor<[1,4],si8>, !torch.vtensor<[1,2],f32>, !torch.vtensor<[1,2],si8>, !torch.int, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1,4],f32>
  return %r : !torch.vtensor<[1,4],f32>
}

// input: 2x2xf32=1 100 1 3
// input: 2x1xf32=2 0.5
// input: 2x1xi64=1 0
// gives: 2x2xi8=2 7 2 6
func.func @quantize_tokens(%a: !torch.vtensor<[2,2],f32>, %b: !torch.vtensor<[2,1],f32>, %c: !torch.vtensor<[2,1],si64>) -> !torch.vtensor<[2,2],si8> {
  %k0 = torch.constant.int -8
  %k1 = torch.constant.int 7
  %k2 = torch.constant.int 1
  %r = torch.quantized_decomposed.quantize_per_token %a, %b, %c, %k0, %k1, %k2 : !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,1],f32>, !torch.vtensor<[2,1],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,2],si8>
  return %r : !torch.vtensor<[2,2],si8>
}

// input: 1xf32=1
// gives: i1=1
func.func @is_not_none(%a: !torch.vtensor<[1],f32>) -> !torch.vtensor<[],i1> {
  %none = torch.constant.none
  %there = torch.aten.__isnot__ %a, %none : !torch.vtensor<[1],f32>, !torch.none -> !torch.bool
  %r = torch.aten.tensor.bool %there, %none, %none, %there : !torch.bool, !torch.none, !torch.none, !torch.bool -> !torch.vtensor<[],i1>
  return %r : !torch.vtensor<[],i1>
}

// input: 1xi64=-7
// gives: f64=-1.5
func.func @python_arithmetic(%a: !torch.vtensor<[1],si64>) -> !torch.vtensor<[],f64> {
  %two = torch.constant.int 2
  %n = torch.aten.item %a : !torch.vtensor<[1],si64> -> !torch.int
  %whole = torch.aten.floordiv.int %n, %two : !torch.int, !torch.int -> !torch.int
  %rest = torch.aten.remainder.int %n, %two : !torch.int, !torch.int -> !torch.int
  %sum = torch.aten.add %whole, %rest : !torch.int, !torch.int -> !torch.number
  %half = torch.aten.div %sum, %two : !torch.number, !torch.int -> !torch.float
  %r = torch.prim.NumToTensor.Scalar %half : !torch.float -> !torch.vtensor<[],f64>
  return %r : !torch.vtensor<[],f64>
}
