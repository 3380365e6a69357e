// StableHLO and CHLO. Values of special functions are from mpmath.

// input: 3xf32=-0 inf nan
// input: 3xf32=0 nan nan
// gives: 3xi1=1 1 0
func.func @total_order(%a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<3xi1> {
  %r = "stablehlo.compare"(%a, %b) {comparison_direction = #stablehlo<comparison_direction LT>, compare_type = #stablehlo<comparison_type TOTALORDER>} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// input: 3xi8=-5 5 -5
// input: 3xi8=8 9 -1
// gives: 3xi8=-1 0 -1
func.func @oversized_shift(%a: tensor<3xi8>, %b: tensor<3xi8>) -> tensor<3xi8> {
  %r = "stablehlo.shift_right_arithmetic"(%a, %b) : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// input: 2xi64=0 1
// gives: 2xi64=64 63
func.func @leading_zeros(%a: tensor<2xi64>) -> tensor<2xi64> {
  %r = "stablehlo.count_leading_zeros"(%a) : (tensor<2xi64>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}

// input: 4xf32=nan -0 -3 inf
// gives: 4xf32=nan -0 -1 1
func.func @sign(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = "stablehlo.sign"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// input: 5xf32=2049 65519 65520 1e-5 nan
// gives: 5xf32=2048 65504 inf 0 nan
func.func @reduce_precision(%a: tensor<5xf32>) -> tensor<5xf32> {
  %r = "stablehlo.reduce_precision"(%a) {exponent_bits = 5 : i32, mantissa_bits = 10 : i32} : (tensor<5xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// input: 3xf16=1 1 inf
// input: 3xf16=2 0 0
// gives: 3xf16=1.001 0.9995 65504
func.func @next_after(%a: tensor<3xf16>, %b: tensor<3xf16>) -> tensor<3xf16> {
  %r = "chlo.next_after"(%a, %b) : (tensor<3xf16>, tensor<3xf16>) -> tensor<3xf16>
  return %r : tensor<3xf16>
}

// input: 2xi32=10 20
// input: 2x2xi32=1 2 3 4
// gives: 2x2xi32=9 8 17 16
func.func @broadcast_dimensions(%a: tensor<2xi32>, %b: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = "chlo.broadcast_subtract"(%a, %b) {broadcast_dimensions = array<i64: 0>} : (tensor<2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// input: 4xf32=9.53674316e-07 -0.25 0.875 0.999999046
// gives: 4xf32=8.45171857e-07 -0.225312055 1.08478704 3.46550503
func.func @erf_inv(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = "chlo.erf_inv"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// input: 4xf32=0.125 1 -2.25 1000
// gives: 4xf32=-8.38849266 -0.577215665 4.15858356 6.9072552
func.func @digamma(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = "chlo.digamma"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// input: 4xf32=0.5 -19 21 1000
// gives: 4xf32=0.156420803 -0.0896860568 0.0854775964 0.0126109303
func.func @bessel_i1e(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = "chlo.bessel_i1e"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// input: 4xf32=2 1.5 3 30
// input: 4xf32=1 0.25 -2.25 2
// gives: 4xf32=1.64493407 10.2130554 -61.9484749 9.31327432e-10
func.func @zeta(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r = "chlo.zeta"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// input: 3xf32=0 1 2
// input: 3xf32=3 0.5 4
// gives: 3xf32=0.922784335 4.9348022 -0.0800397322
func.func @polygamma(%a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  %r = "chlo.polygamma"(%a, %b) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
