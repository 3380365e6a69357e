// input: 3x2xf32=-0.25 1.75 -1.75 0.75 -1 -1
// input: 3xi64=1 -100 0
// input: 2xf32=1.5 1.75
// gives: f32=-0.4807692
// gives: f32=3.25
func.func @ignored_class_is_not_read(%a: !torch.vtensor<[3,2],f32>, %b: !torch.vtensor<[3],si64>, %c: !torch.vtensor<[2],f32>) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) {
  %int1 = torch.constant.int 1
  %int-100 = torch.constant.int -100
  %0:2 = "torch.aten.nll_loss_forward"(%a, %b, %c, %int1, %int-100) : (!torch.vtensor<[3,2],f32>, !torch.vtensor<[3],si64>, !torch.vtensor<[2],f32>, !torch.int, !torch.int) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>)
  return %0#0, %0#1 : !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
}

// input: 3xf32=1.75 -1.25 1.5
// input: i64=2
// input: 3xf32=1.75 0.75 0.25
// gives: f32=-0.375
// gives: f32=0.25
func.func @one_sample(%a: !torch.vtensor<[3],f32>, %b: !torch.vtensor<[],si64>, %c: !torch.vtensor<[3],f32>) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) {
  %int0 = torch.constant.int 0
  %int-100 = torch.constant.int -100
  %0:2 = "torch.aten.nll_loss_forward"(%a, %b, %c, %int0, %int-100) : (!torch.vtensor<[3],f32>, !torch.vtensor<[],si64>, !torch.vtensor<[3],f32>, !torch.int, !torch.int) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>)
  return %0#0, %0#1 : !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
}

// input: 1x2x1x2xf32=1.25 1.5 -0.25 -1.5
// input: 1x1x2xi64=1 0
// gives: 1x1x2xf32=0.25 -1.5
// gives: f32=0
func.func @unsummed_samples(%a: !torch.vtensor<[1,2,1,2],f32>, %b: !torch.vtensor<[1,1,2],si64>) -> (!torch.vtensor<[1,1,2],f32>, !torch.vtensor<[],f32>) {
  %none = torch.constant.none
  %int0 = torch.constant.int 0
  %int-100 = torch.constant.int -100
  %0:2 = "torch.aten.nll_loss2d_forward"(%a, %b, %none, %int0, %int-100) : (!torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,1,2],si64>, !torch.none, !torch.int, !torch.int) -> (!torch.vtensor<[1,1,2],f32>, !torch.vtensor<[],f32>)
  return %0#0, %0#1 : !torch.vtensor<[1,1,2],f32>, !torch.vtensor<[],f32>
}

// input: 1x2xf32=-1.5 -0.5
// input: 1xi64=1
// gives: f32=nan
// gives: f32=0
func.func @all_ignored(%a: !torch.vtensor<[1,2],f32>, %b: !torch.vtensor<[1],si64>) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) {
  %none = torch.constant.none
  %int1 = torch.constant.int 1
  %0:2 = "torch.aten.nll_loss_forward"(%a, %b, %none, %int1, %int1) : (!torch.vtensor<[1,2],f32>, !torch.vtensor<[1],si64>, !torch.none, !torch.int, !torch.int) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>)
  return %0#0, %0#1 : !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
}

// input: 1x2xf32=1 -0.75
// input: 1xi64=2
// undefined: torch.aten.nll_loss_forward
func.func @class_out_of_range(%a: !torch.vtensor<[1,2],f32>, %b: !torch.vtensor<[1],si64>) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) {
  %none = torch.constant.none
  %int2 = torch.constant.int 2
  %int-100 = torch.constant.int -100
  %0:2 = "torch.aten.nll_loss_forward"(%a, %b, %none, %int2, %int-100) : (!torch.vtensor<[1,2],f32>, !torch.vtensor<[1],si64>, !torch.none, !torch.int, !torch.int) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>)
  return %0#0, %0#1 : !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
}

// input: 3x3xf32=-2 0.75 1 -1.25 0.25 -0.5 0 -2 0.5
// input: 3xi64=2 1 0
// input: 3xf32=0.75 1.25 1
// gives: f32=1.03753
func.func @smoothed_classes(%a: !torch.vtensor<[3,3],f32>, %b: !torch.vtensor<[3],si64>, %c: !torch.vtensor<[3],f32>) -> !torch.vtensor<[],f32> {
  %int1 = torch.constant.int 1
  %float1 = torch.constant.float 2.500000e-01
  %0 = "torch.aten.cross_entropy_loss"(%a, %b, %c, %int1, %int1, %float1) : (!torch.vtensor<[3,3],f32>, !torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>, !torch.int, !torch.int, !torch.float) -> (!torch.vtensor<[],f32>)
  return %0 : !torch.vtensor<[],f32>
}

// input: 2x2xf32=0.5 -1.75 -0.5 0.5
// input: 2x2xf32=0.25 0.75 1 0
// input: 2xf32=1.75 1
// gives: f32=1.860328
func.func @smoothed_probabilities(%a: !torch.vtensor<[2,2],f32>, %b: !torch.vtensor<[2,2],f32>, %c: !torch.vtensor<[2],f32>) -> !torch.vtensor<[],f32> {
  %int1 = torch.constant.int 1
  %int-100 = torch.constant.int -100
  %float2 = torch.constant.float 2.500000e-01
  %0 = "torch.aten.cross_entropy_loss"(%a, %b, %c, %int1, %int-100, %float2) : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2],f32>, !torch.int, !torch.int, !torch.float) -> (!torch.vtensor<[],f32>)
  return %0 : !torch.vtensor<[],f32>
}

// input: 3xf32=0 1 0.25
// input: 3xf32=1 1 0.5
// gives: 3xf32=100 -0 0.8369882
func.func @logarithms_are_clamped(%a: !torch.vtensor<[3],f32>, %b: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %none = torch.constant.none
  %int0 = torch.constant.int 0
  %0 = "torch.aten.binary_cross_entropy"(%a, %b, %none, %int0) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.none, !torch.int) -> (!torch.vtensor<[3],f32>)
  return %0 : !torch.vtensor<[3],f32>
}

// input: 3xf32=-200 200 0.5
// input: 3xf32=1 0 0.25
// input: 3xf32=0.25 1.5 1.25
// input: 3xf32=1.5 0.5 1
// gives: 3xf32=75 300 1.061346
func.func @extreme_logits(%a: !torch.vtensor<[3],f32>, %b: !torch.vtensor<[3],f32>, %c: !torch.vtensor<[3],f32>, %d: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %int0 = torch.constant.int 0
  %0 = "torch.aten.binary_cross_entropy_with_logits"(%a, %b, %c, %d, %int0) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int) -> (!torch.vtensor<[3],f32>)
  return %0 : !torch.vtensor<[3],f32>
}

// input: 3xf32=1.75 1.5 -0.75
// input: 3xf32=0 0.25 0.75
// gives: 3xf32=0 -0.7215736 0.3467384
func.func @divergence_from_zero(%a: !torch.vtensor<[3],f32>, %b: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %int0 = torch.constant.int 0
  %false = torch.constant.bool false
  %0 = "torch.aten.kl_div"(%a, %b, %int0, %false) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int, !torch.bool) -> (!torch.vtensor<[3],f32>)
  return %0 : !torch.vtensor<[3],f32>
}

// input: 3xf32=0.5 -1.75 1.25
// input: 3xf32=-1 -0.75 2
// gives: f32=5.462339
func.func @divergence_of_logarithms(%a: !torch.vtensor<[3],f32>, %b: !torch.vtensor<[3],f32>) -> !torch.vtensor<[],f32> {
  %int2 = torch.constant.int 2
  %true = torch.constant.bool true
  %0 = "torch.aten.kl_div"(%a, %b, %int2, %true) : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int, !torch.bool) -> (!torch.vtensor<[],f32>)
  return %0 : !torch.vtensor<[],f32>
}

// PyTorch 2 gives this: exp(9) - int8(18 * 9), and 162 wraps to -94.
// input: 1xi8=9
// input: 1xi8=18
// gives: f32=8197.084
func.func @poisson_product_of_integers_wraps(%x0: !torch.vtensor<[1],si8>, %x1: !torch.vtensor<[1],si8>) -> !torch.vtensor<[],f32> {
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %epsilon = torch.constant.float 1.250000e-01
  %sum = torch.constant.int 2
  %r = torch.aten.poisson_nll_loss %x0, %x1, %true, %false, %epsilon, %sum : !torch.vtensor<[1],si8>, !torch.vtensor<[1],si8>, !torch.bool, !torch.bool, !torch.float, !torch.int -> !torch.vtensor<[],f32>
  return %r : !torch.vtensor<[],f32>
}
