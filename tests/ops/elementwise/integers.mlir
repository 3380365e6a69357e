// Signless integers in `arith` and `math`.

// input: 2xi8=127 -128
// input: 2xi8=1 -1
// gives: 2xi8=-128 127
func.func @add_wraps(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi8> {
  %r = arith.addi %a, %b : tensor<2xi8>
  return %r : tensor<2xi8>
}

// input: 4xi1=0 0 1 1
// input: 4xi1=0 1 0 1
// gives: 4xi1=0 1 1 0
func.func @add_of_bits_is_xor(%a: tensor<4xi1>, %b: tensor<4xi1>) -> tensor<4xi1> {
  %r = arith.addi %a, %b : tensor<4xi1>
  return %r : tensor<4xi1>
}

// input: 1xi8=-1
// input: 1xi8=-1
// gives: 1xi8=-2
func.func @add_within_nsw(%a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<1xi8> {
  %r = arith.addi %a, %b overflow<nsw> : tensor<1xi8>
  return %r : tensor<1xi8>
}

// input: 1xi8=127
// input: 1xi8=1
// undefined: nsw
func.func @add_past_nsw(%a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<1xi8> {
  %r = arith.addi %a, %b overflow<nsw> : tensor<1xi8>
  return %r : tensor<1xi8>
}

// input: 1xi64=1
// input: 1xi64=2
// undefined: nuw
func.func @sub_past_nuw(%a: tensor<1xi64>, %b: tensor<1xi64>) -> tensor<1xi64> {
  %r = arith.subi %a, %b overflow<nuw> : tensor<1xi64>
  return %r : tensor<1xi64>
}

// input: 1xi64=-1
// input: 1xi64=-1
// undefined: nuw
func.func @mul_past_nuw(%a: tensor<1xi64>, %b: tensor<1xi64>) -> tensor<1xi64> {
  %r = arith.muli %a, %b overflow<nuw> : tensor<1xi64>
  return %r : tensor<1xi64>
}

// input: 1xi8=64
// input: 1xi8=1
// undefined: nsw
func.func @shift_past_nsw(%a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<1xi8> {
  %r = arith.shli %a, %b overflow<nsw> : tensor<1xi8>
  return %r : tensor<1xi8>
}

// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
// gives: 4xi8=3 -3 -3 -18
func.func @divsi(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi8> {
  %r = arith.divsi %a, %b : tensor<4xi8>
  return %r : tensor<4xi8>
}

// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
// gives: 4xi8=3 -4 -4 -19
func.func @floordivsi(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi8> {
  %r = arith.floordivsi %a, %b : tensor<4xi8>
  return %r : tensor<4xi8>
}

// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
// gives: 4xi8=4 -3 -3 -18
func.func @ceildivsi(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi8> {
  %r = arith.ceildivsi %a, %b : tensor<4xi8>
  return %r : tensor<4xi8>
}

// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
// gives: 4xi8=1 -1 1 -2
func.func @remsi(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi8> {
  %r = arith.remsi %a, %b : tensor<4xi8>
  return %r : tensor<4xi8>
}

// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
// gives: 4xi8=3 124 0 18
func.func @divui(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi8> {
  %r = arith.divui %a, %b : tensor<4xi8>
  return %r : tensor<4xi8>
}

// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
// gives: 4xi8=4 125 1 19
func.func @ceildivui(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi8> {
  %r = arith.ceildivui %a, %b : tensor<4xi8>
  return %r : tensor<4xi8>
}

// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
// gives: 4xi8=1 1 7 2
func.func @remui(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi8> {
  %r = arith.remui %a, %b : tensor<4xi8>
  return %r : tensor<4xi8>
}

// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
// gives: 4xi8=7 -7 -2 -128
func.func @maxui(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi8> {
  %r = arith.maxui %a, %b : tensor<4xi8>
  return %r : tensor<4xi8>
}

// input: 4xi8=7 -7 7 -128
// input: 4xi8=2 2 -2 7
// gives: 4xi8=2 -7 -2 -128
func.func @minsi(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi8> {
  %r = arith.minsi %a, %b : tensor<4xi8>
  return %r : tensor<4xi8>
}

// input: 1xi64=-9223372036854775808
// input: 1xi64=-1
// undefined: overflow
func.func @quotient_overflows(%a: tensor<1xi64>, %b: tensor<1xi64>) -> tensor<1xi64> {
  %r = arith.floordivsi %a, %b : tensor<1xi64>
  return %r : tensor<1xi64>
}

// input: 1xi32=1
// input: 1xi32=0
// undefined: divides by zero
func.func @remainder_by_zero(%a: tensor<1xi32>, %b: tensor<1xi32>) -> tensor<1xi32> {
  %r = arith.remui %a, %b : tensor<1xi32>
  return %r : tensor<1xi32>
}

// input: 1xi32=7
// input: 1xi32=2
// undefined: exact
func.func @inexact_quotient(%a: tensor<1xi32>, %b: tensor<1xi32>) -> tensor<1xi32> {
  %r = arith.divsi %a, %b exact : tensor<1xi32>
  return %r : tensor<1xi32>
}

// input: 0xi8=
// input: 0xi8=
// gives: 0xi8=
func.func @empty_divides_nothing(%a: tensor<0xi8>, %b: tensor<0xi8>) -> tensor<0xi8> {
  %r = arith.divsi %a, %b : tensor<0xi8>
  return %r : tensor<0xi8>
}

// input: 2xi8=-128 5
// input: 2xi8=7 1
// gives: 2xi8=-1 2
func.func @shrsi(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi8> {
  %r = arith.shrsi %a, %b : tensor<2xi8>
  return %r : tensor<2xi8>
}

// input: 2xi8=-128 -1
// input: 2xi8=7 0
// gives: 2xi8=1 -1
func.func @shrui(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi8> {
  %r = arith.shrui %a, %b : tensor<2xi8>
  return %r : tensor<2xi8>
}

// input: 1xi8=1
// input: 1xi8=8
// undefined: shifts
func.func @oversized_shift(%a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<1xi8> {
  %r = arith.shli %a, %b : tensor<1xi8>
  return %r : tensor<1xi8>
}

// input: 2xi1=1 0
// input: 2xi1=0 1
// gives: 2xi1=1 0
func.func @signed_bit_is_negative(%a: tensor<2xi1>, %b: tensor<2xi1>) -> tensor<2xi1> {
  %r = arith.cmpi slt, %a, %b : tensor<2xi1>
  return %r : tensor<2xi1>
}

// input: 3xi64=-1 1 2
// input: 3xi64=1 -1 2
// gives: 3xi1=1 0 0
func.func @unsigned_comparison(%a: tensor<3xi64>, %b: tensor<3xi64>) -> tensor<3xi1> {
  %r = arith.cmpi ugt, %a, %b : tensor<3xi64>
  return %r : tensor<3xi1>
}

// input: 2xi8=-1 100
// input: 2xi8=1 100
// gives: 2xi8=0 -56
// gives: 2xi1=1 0
func.func @carry(%a: tensor<2xi8>, %b: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi1>) {
  %r, %s = arith.addui_extended %a, %b : tensor<2xi8>, tensor<2xi1>
  return %r, %s : tensor<2xi8>, tensor<2xi1>
}

// input: 2xi64=-1 4294967296
// input: 2xi64=2 4294967296
// gives: 2xi64=-2 0
// gives: 2xi64=-1 1
func.func @signed_halves(%a: tensor<2xi64>, %b: tensor<2xi64>) -> (tensor<2xi64>, tensor<2xi64>) {
  %r, %s = arith.mulsi_extended %a, %b : tensor<2xi64>
  return %r, %s : tensor<2xi64>, tensor<2xi64>
}

// input: 1xi64=-1
// input: 1xi64=-1
// gives: 1xi64=1
// gives: 1xi64=-2
func.func @unsigned_halves(%a: tensor<1xi64>, %b: tensor<1xi64>) -> (tensor<1xi64>, tensor<1xi64>) {
  %r, %s = arith.mului_extended %a, %b : tensor<1xi64>
  return %r, %s : tensor<1xi64>, tensor<1xi64>
}

// input: 3xi16=0 -1 12
// gives: 3xi16=16 0 12
func.func @ctlz(%a: tensor<3xi16>) -> tensor<3xi16> {
  %r = math.ctlz %a : tensor<3xi16>
  return %r : tensor<3xi16>
}

// input: 3xi16=0 -1 12
// gives: 3xi16=16 0 2
func.func @cttz(%a: tensor<3xi16>) -> tensor<3xi16> {
  %r = math.cttz %a : tensor<3xi16>
  return %r : tensor<3xi16>
}

// input: 3xi16=0 -1 12
// gives: 3xi16=0 16 2
func.func @ctpop(%a: tensor<3xi16>) -> tensor<3xi16> {
  %r = math.ctpop %a : tensor<3xi16>
  return %r : tensor<3xi16>
}

// input: 4xi32=3 -1 2 0
// input: 4xi32=4 -3 -1 0
// gives: 4xi32=81 -1 0 1
func.func @integer_power(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %r = math.ipowi %a, %b : tensor<4xi32>
  return %r : tensor<4xi32>
}
