// aten's ops under their other names, and in place. The answers are PyTorch's.

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=1.318116 1.047198 0.7227343
func.func @arccos(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.arccos"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=1.25 1.5 1.75
// gives: 3xf32=0.6931472 0.9624237 1.15881
func.func @arccosh(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.arccosh"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=0.2526802 0.5235988 0.8480621
func.func @arcsin(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.arcsin"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=0.2474665 0.4812118 0.6931472
func.func @arcsinh(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.arcsinh"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=0.2449787 0.4636476 0.6435011
func.func @arctan(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.arctan"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=0.2554128 0.5493062 0.9729551
func.func @arctanh(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.arctanh"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=-0.25 -0.5 -0.75
func.func @negative(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.negative"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=-4.227454 -1.963511 -1.08586
func.func @special_digamma(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.special_digamma"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=0.2763264 0.5204999 0.7111557
func.func @special_erf(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.special_erf"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=0.7236736 0.4795001 0.2888444
func.func @special_erfc(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.special_erfc"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=0.2253121 0.4769363 0.8134198
func.func @special_erfinv(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.special_erfinv"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=1.189207 1.414214 1.681793
func.func @special_exp2(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.special_exp2"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=0.5621765 0.6224594 0.6791787
func.func @special_expit(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.special_expit"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=1.288023 0.5723649 0.203281
func.func @special_gammaln(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.special_gammaln"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=0.2231435 0.4054651 0.5596158
func.func @special_log1p(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.special_log1p"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 0.5 0.75
// gives: 3xf32=-4.227454 -1.963511 -1.08586
func.func @special_psi(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.special_psi"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// gives: 3xf32=-0.8472978 -0.8472978 0.8472978
func.func @special_logit(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %float0.3 = torch.constant.float 0.3
  %r = torch.operator "torch.aten.special_logit"(%x0, %float0.3) : (!torch.vtensor<[3],f32>, !torch.float) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 2xf32=9.007049 2.206907
func.func @special_logsumexp(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2],f32> {
  %int1 = torch.constant.int 1
  %list = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %r = torch.operator "torch.aten.special_logsumexp"(%x0, %list, %false) : (!torch.vtensor<[2,3],f32>, !torch.list<int>, !torch.bool) -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 2x3xf32=0.2689414 0.999089 0.9997966 0.7310586 0.0009110512 0.000203427
func.func @special_softmax(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,3],f32> {
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %r = torch.operator "torch.aten.special_softmax"(%x0, %int0, %none) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.none) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 2x3xf32=-8.007049 -5.007049 -0.007048503 -0.206907 -5.206907 -1.706907
func.func @special_log_softmax(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,3],f32> {
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %r = torch.operator "torch.aten.special_log_softmax"(%x0, %int1, %none) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.none) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// gives: 3xf32=0.4636476 -2.356194 1.405648
func.func @arctan2(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.arctan2"(%x0, %x1) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 2x3xf32=1 4 4.5 2 0 0.5
func.func @clip(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,3],f32> {
  %int0 = torch.constant.int 0
  %float4.5 = torch.constant.float 4.5
  %r = torch.operator "torch.aten.clip"(%x0, %int0, %float4.5) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.float) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// input: 3xf32=0.5 -0.5 0.125
// gives: 2x3xf32=0.5 -0.5 0.125 0.5 -3 0.125
func.func @clip_by_tensors(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,3],f32> {
  %none = torch.constant.none
  %r = torch.operator "torch.aten.clip.Tensor"(%x0, %none, %x1) : (!torch.vtensor<[2,3],f32>, !torch.none, !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// gives: 3xf32=0.5 1 6
func.func @divide(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.divide.Tensor"(%x0, %x1) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// gives: 3xf32=0.75 -1.5 2.25
func.func @multiply(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %int3 = torch.constant.int 3
  %r = torch.operator "torch.aten.multiply.Scalar"(%x0, %int3) : (!torch.vtensor<[3],f32>, !torch.int) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// gives: 3xf32=-0.75 0.5 0.5
func.func @subtract(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %int2 = torch.constant.int 2
  %r = torch.operator "torch.aten.subtract.Tensor"(%x0, %x1, %int2) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// gives: 3xi1=0 0 1
func.func @greater(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],i1> {
  %r = torch.operator "torch.aten.greater.Tensor"(%x0, %x1) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],i1>
  return %r : !torch.vtensor<[3],i1>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// gives: 3xi1=0 1 1
func.func @greater_equal(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],i1> {
  %r = torch.operator "torch.aten.greater_equal.Tensor"(%x0, %x1) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],i1>
  return %r : !torch.vtensor<[3],i1>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// gives: 3xi1=1 0 0
func.func @less(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],i1> {
  %r = torch.operator "torch.aten.less.Tensor"(%x0, %x1) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],i1>
  return %r : !torch.vtensor<[3],i1>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// gives: 3xi1=1 1 0
func.func @less_equal(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],i1> {
  %r = torch.operator "torch.aten.less_equal.Tensor"(%x0, %x1) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],i1>
  return %r : !torch.vtensor<[3],i1>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// gives: 3xi1=1 0 1
func.func @not_equal(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],i1> {
  %r = torch.operator "torch.aten.not_equal.Tensor"(%x0, %x1) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],i1>
  return %r : !torch.vtensor<[3],i1>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// gives: 6xf32=0.25 -0.5 0.75 0.5 -0.5 0.125
func.func @concat(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[6],f32> {
  %list = torch.prim.ListConstruct %x0, %x1 : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.list<vtensor>
  %int0 = torch.constant.int 0
  %r = torch.operator "torch.aten.concat"(%list, %int0) : (!torch.list<vtensor>, !torch.int) -> !torch.vtensor<[6],f32>
  return %r : !torch.vtensor<[6],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// gives: 6xf32=0.25 -0.5 0.75 0.5 -0.5 0.125
func.func @concatenate(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[6],f32> {
  %list = torch.prim.ListConstruct %x0, %x1 : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.list<vtensor>
  %int0 = torch.constant.int 0
  %r = torch.operator "torch.aten.concatenate"(%list, %int0) : (!torch.list<vtensor>, !torch.int) -> !torch.vtensor<[6],f32>
  return %r : !torch.vtensor<[6],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// gives: 2x3xf32=0.25 -0.5 0.75 0.5 -0.5 0.125
func.func @row_stack(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,3],f32> {
  %list = torch.prim.ListConstruct %x0, %x1 : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.list<vtensor>
  %r = torch.operator "torch.aten.row_stack"(%list) : (!torch.list<vtensor>) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 3x2xf32=1 2 4 -3 9 0.5
func.func @moveaxis(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[3,2],f32> {
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %r = torch.operator "torch.aten.moveaxis.int"(%x0, %int1, %int0) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.int) -> !torch.vtensor<[3,2],f32>
  return %r : !torch.vtensor<[3,2],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 3x2xf32=1 2 4 -3 9 0.5
func.func @swapaxes(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[3,2],f32> {
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %r = torch.operator "torch.aten.swapaxes"(%x0, %int0, %int1) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.int) -> !torch.vtensor<[3,2],f32>
  return %r : !torch.vtensor<[3,2],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 3x2xf32=1 2 4 -3 9 0.5
func.func @swapdims(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[3,2],f32> {
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %r = torch.operator "torch.aten.swapdims"(%x0, %int0, %int1) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.int) -> !torch.vtensor<[3,2],f32>
  return %r : !torch.vtensor<[3,2],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// input: 3x2xf32=2 0 2 2 -2 3
// gives: 3x2xf32=1 4 9 2 -3 0.5
func.func @view_as(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[3,2],f32>) -> !torch.vtensor<[3,2],f32> {
  %r = torch.operator "torch.aten.view_as"(%x0, %x1) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[3,2],f32>) -> !torch.vtensor<[3,2],f32>
  return %r : !torch.vtensor<[3,2],f32>
}

// input: 2x2xf32=1 4 2 -3
// gives: f32=-11
func.func @det(%x0: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[],f32> {
  %r = torch.operator "torch.aten.det"(%x0) : (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[],f32>
  return %r : !torch.vtensor<[],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// gives: 3x3xf32=0.125 -0.125 0.03125 -0.25 0.25 -0.0625 0.375 -0.375 0.09375
func.func @ger(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3,3],f32> {
  %r = torch.operator "torch.aten.ger"(%x0, %x1) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[3,3],f32>
  return %r : !torch.vtensor<[3,3],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// input: 3xf32=0.5 -0.5 0.125
// gives: 2xf32=-0.375 2.5625
func.func @linalg_matmul(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[2],f32> {
  %r = torch.operator "torch.aten.linalg_matmul"(%x0, %x1) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 2x3xf32=1 4 9 2 -3 0.5
func.func @alpha_dropout(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,3],f32> {
  %float0.5 = torch.constant.float 0.5
  %false = torch.constant.bool false
  %r = torch.operator "torch.aten.alpha_dropout"(%x0, %float0.5, %false) : (!torch.vtensor<[2,3],f32>, !torch.float, !torch.bool) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 2x3xf32=1 4 9 2 -3 0.5
func.func @feature_alpha_dropout(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,3],f32> {
  %float0.5 = torch.constant.float 0.5
  %false = torch.constant.bool false
  %r = torch.operator "torch.aten.feature_alpha_dropout"(%x0, %float0.5, %false) : (!torch.vtensor<[2,3],f32>, !torch.float, !torch.bool) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 2x3xf32=1 4 9 2 -3 0.5
func.func @feature_dropout(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,3],f32> {
  %float0.5 = torch.constant.float 0.5
  %false = torch.constant.bool false
  %r = torch.operator "torch.aten.feature_dropout"(%x0, %float0.5, %false) : (!torch.vtensor<[2,3],f32>, !torch.float, !torch.bool) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// gives: 3xf32=0.25 0 0.75
func.func @relu_in_place(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.relu_"(%x0) : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// input: 3xf32=0.25 -0.5 0.75
// gives: 2x3xf32=1.5 3 10.5 2.5 -4 2
func.func @add_in_place(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,3],f32> {
  %int2 = torch.constant.int 2
  %r = torch.operator "torch.aten.add_.Tensor"(%x0, %x1, %int2) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[3],f32>, !torch.int) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 2x3xf32=1 4 9 2 -3 0.5
// gives: 2x3xf32=1 4 9 2 0 0.5
func.func @alias_in_place(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,3],f32> {
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %r = torch.operator "torch.aten.clip_"(%x0, %int0, %none) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.none) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// gives: 3xf32=1 0 0
func.func @comparison_in_place_keeps_its_type(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %r = torch.operator "torch.aten.lt_.Tensor"(%x0, %x1) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 2xi64=5 6
// gives: 2xi64=1 2
func.func @operator_in_place(%x0: !torch.vtensor<[2],si64>) -> !torch.vtensor<[2],si64> {
  %int3 = torch.constant.int 3
  %r = torch.operator "torch.aten.__iand__.Scalar"(%x0, %int3) : (!torch.vtensor<[2],si64>, !torch.int) -> !torch.vtensor<[2],si64>
  return %r : !torch.vtensor<[2],si64>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 2xi64=2 0
// input: 2xf32=7 8
// gives: 3xf32=8 -0.5 7
func.func @index_copy_in_place(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[2],si64>, %x2: !torch.vtensor<[2],f32>) -> !torch.vtensor<[3],f32> {
  %int0 = torch.constant.int 0
  %r = torch.operator "torch.aten.index_copy_"(%x0, %int0, %x1, %x2) : (!torch.vtensor<[3],f32>, !torch.int, !torch.vtensor<[2],si64>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.25 -0.5 0.75
// input: 3xf32=0.5 -0.5 0.125
// unsupported: in place
func.func @change_that_nothing_sees(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %false = torch.constant.bool false
  %r = torch.operator "torch.aten.copy_"(%x0, %x1, %false) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.bool) -> !torch.vtensor<[3],f32>
  return %x0 : !torch.vtensor<[3],f32>
}
