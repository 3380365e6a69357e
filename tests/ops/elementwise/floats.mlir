// Floats and complex numbers in `arith`, `math` and `complex`.

// input: 4xf32=1 2 3 nan
// input: 4xf32=2 2 2 2
// gives: 4xi1=0 0 0 0
func.func @compare_false(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = arith.cmpf false, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// input: 4xf32=1 2 3 nan
// input: 4xf32=2 2 2 2
// gives: 4xi1=0 1 0 0
func.func @compare_oeq(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = arith.cmpf oeq, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// input: 4xf32=1 2 3 nan
// input: 4xf32=2 2 2 2
// gives: 4xi1=0 0 1 0
func.func @compare_ogt(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = arith.cmpf ogt, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// input: 4xf32=1 2 3 nan
// input: 4xf32=2 2 2 2
// gives: 4xi1=1 0 1 0
func.func @compare_one(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = arith.cmpf one, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// input: 4xf32=1 2 3 nan
// input: 4xf32=2 2 2 2
// gives: 4xi1=1 1 1 0
func.func @compare_ord(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = arith.cmpf ord, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// input: 4xf32=1 2 3 nan
// input: 4xf32=2 2 2 2
// gives: 4xi1=0 1 0 1
func.func @compare_ueq(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = arith.cmpf ueq, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// input: 4xf32=1 2 3 nan
// input: 4xf32=2 2 2 2
// gives: 4xi1=0 0 1 1
func.func @compare_ugt(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = arith.cmpf ugt, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// input: 4xf32=1 2 3 nan
// input: 4xf32=2 2 2 2
// gives: 4xi1=0 1 1 1
func.func @compare_uge(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = arith.cmpf uge, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// input: 4xf32=1 2 3 nan
// input: 4xf32=2 2 2 2
// gives: 4xi1=1 0 0 1
func.func @compare_ult(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = arith.cmpf ult, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// input: 4xf32=1 2 3 nan
// input: 4xf32=2 2 2 2
// gives: 4xi1=1 1 0 1
func.func @compare_ule(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = arith.cmpf ule, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// input: 4xf32=1 2 3 nan
// input: 4xf32=2 2 2 2
// gives: 4xi1=1 0 1 1
func.func @compare_une(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = arith.cmpf une, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// input: 4xf32=1 2 3 nan
// input: 4xf32=2 2 2 2
// gives: 4xi1=0 0 0 1
func.func @compare_uno(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = arith.cmpf uno, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// input: 4xf32=1 2 3 nan
// input: 4xf32=2 2 2 2
// gives: 4xi1=1 1 1 1
func.func @compare_true(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xi1> {
  %r = arith.cmpf true, %a, %b : tensor<4xf32>
  return %r : tensor<4xi1>
}

// input: 2xf32=nan -0
// input: 2xf32=1 0
// gives: 2xf32=nan 0
func.func @maximum_passes_nan(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %r = arith.maximumf %a, %b : tensor<2xf32>
  return %r : tensor<2xf32>
}

// input: 2xf32=nan 3
// input: 2xf32=1 nan
// gives: 2xf32=1 3
func.func @minnum_drops_nan(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %r = arith.minnumf %a, %b : tensor<2xf32>
  return %r : tensor<2xf32>
}

// input: 1xf32=0
// input: 1xf32=0
// undefined: nnan
func.func @nan_despite_nnan(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  %r = arith.divf %a, %b fastmath<nnan> : tensor<1xf32>
  return %r : tensor<1xf32>
}

// input: 1xf32=inf
// input: 1xf32=2
// gives: 1xf32=inf
func.func @harmless_fastmath(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  %r = arith.mulf %a, %b fastmath<contract,nnan> : tensor<1xf32>
  return %r : tensor<1xf32>
}

// input: 3xf32=5.5 -5.5 1
// input: 3xf32=2 2 inf
// gives: 3xf32=1.5 -1.5 1
func.func @remainder(%a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  %r = arith.remf %a, %b : tensor<3xf32>
  return %r : tensor<3xf32>
}

// input: 3xf32=0.5 -2.5 1.4
// gives: 3xf32=1 -3 1
func.func @round(%a: tensor<3xf32>) -> tensor<3xf32> {
  %r = math.round %a : tensor<3xf32>
  return %r : tensor<3xf32>
}

// input: 3xf32=0.5 -2.5 1.5
// gives: 3xf32=0 -2 2
func.func @roundeven(%a: tensor<3xf32>) -> tensor<3xf32> {
  %r = math.roundeven %a : tensor<3xf32>
  return %r : tensor<3xf32>
}

// input: 1xf32=2
// input: 1xf32=3
// input: 1xf32=4
// gives: 1xf32=10
func.func @fma(%a: tensor<1xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) -> tensor<1xf32> {
  %r = math.fma %a, %b, %c : tensor<1xf32>
  return %r : tensor<1xf32>
}

// input: 2xf32=-2 2
// input: 2xi32=3 -2
// gives: 2xf32=-8 0.25
func.func @fpowi(%a: tensor<2xf32>, %b: tensor<2xi32>) -> tensor<2xf32> {
  %r = math.fpowi %a, %b : tensor<2xf32>, tensor<2xi32>
  return %r : tensor<2xf32>
}

// input: 4xf16=1 0 1e-5 inf
// gives: 4xi1=1 0 0 0
func.func @isnormal(%a: tensor<4xf16>) -> tensor<4xi1> {
  %r = math.isnormal %a : tensor<4xf16>
  return %r : tensor<4xi1>
}

// input: f32=2
// input: f32=1
// gives: 3xf32=3 -4 5
func.func @complex_ops(%a: tensor<f32>, %b: tensor<f32>) -> tensor<3xf32> {
  %x = tensor.extract %a[] : tensor<f32>
  %y = tensor.extract %b[] : tensor<f32>
  %z = complex.create %x, %y : complex<f32>
  %w = complex.mul %z, %z : complex<f32>
  %v = complex.conj %w : complex<f32>
  %re = complex.re %v : complex<f32>
  %im = complex.im %v : complex<f32>
  %abs = complex.abs %v : complex<f32>
  %r = tensor.from_elements %re, %im, %abs : tensor<3xf32>
  return %r : tensor<3xf32>
}
