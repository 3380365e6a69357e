// Branches and loops.

// input: 2xi32=1 2
// gives: 2xi32=8 16
// gives: i32=12
func.func @scf_for(%x: tensor<2xi32>) -> (tensor<2xi32>, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %eight = arith.constant 8 : i32
  %r:2 = scf.for %i = %one to %eight step %three iter_args(%t = %x, %sum = %zero) -> (tensor<2xi32>, i32) : i32 {
    %twice = arith.addi %t, %t : tensor<2xi32>
    %s = arith.addi %sum, %i : i32
    scf.yield %twice, %s : tensor<2xi32>, i32
  }
  return %r#0, %r#1 : tensor<2xi32>, i32
}

// input: i32=3
// gives: i32=162
func.func @scf_while_forwards(%x: i32) -> i32 {
  %limit = arith.constant 100 : i32
  %r = scf.while (%v = %x) : (i32) -> i32 {
    %square = arith.muli %v, %v : i32
    %twice = arith.addi %square, %square : i32
    %goes_on = arith.cmpi slt, %twice, %limit : i32
    scf.condition(%goes_on) %twice : i32
  } do {
  ^bb0(%v: i32):
    %one = arith.constant 1 : i32
    %half = arith.shrsi %v, %one : i32
    scf.yield %half : i32
  }
  return %r : i32
}

// gives: 4xi32=0 0 2 2
func.func @scf_forall() -> tensor<4xi32> {
  %e = tensor.empty() : tensor<4xi32>
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %e) -> tensor<4xi32> {
    %v = arith.index_cast %i : index to i32
    %old = tensor.extract_slice %out[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %new = linalg.fill ins(%v : i32) outs(%old : tensor<2xi32>) -> tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}

// input: i32=5
// gives: i32=50
func.func @index_switch(%x: i32) -> i32 {
  %i = arith.index_cast %x : i32 to index
  %r = scf.index_switch %i -> i32
  case 2 {
    %a = arith.constant 20 : i32
    scf.yield %a : i32
  }
  case 5 {
    %b = arith.constant 50 : i32
    scf.yield %b : i32
  }
  default {
    scf.yield %x : i32
  }
  return %r : i32
}

// Sums those of 1, 3 and 5 that are at least 2.
// gives: i64=8
func.func @affine_for_and_if() -> i64 {
  %zero = arith.constant 0 : index
  %r = affine.for %i = 1 to 7 step 2 iter_args(%sum = %zero) -> index {
    %term = affine.if affine_set<(d) : (d - 2 >= 0)>(%i) -> index {
      affine.yield %i : index
    } else {
      affine.yield %zero : index
    }
    %s = arith.addi %sum, %term : index
    affine.yield %s : index
  }
  %wide = arith.index_cast %r : index to i64
  return %wide : i64
}

// input: i32=4
// gives: i32=24
func.func @blocks(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^test(%n, %one : i32, i32)
^test(%left: i32, %product: i32):
  cf.switch %left : i32, [default: ^step(%left : i32), 0: ^done(%one : i32), 1: ^done(%product : i32)]
^step(%factor: i32):
  %next = arith.muli %product, %factor : i32
  %fewer = arith.subi %factor, %one : i32
  %is_sane = arith.cmpi sgt, %next, %one : i32
  cf.cond_br %is_sane, ^test(%fewer, %next : i32, i32), ^done(%n : i32)
^done(%result: i32):
  return %result : i32
}

// input: i32=-1
// gives: i32=9
func.func @case_out_of_range_is_the_last(%i: tensor<i32>) -> tensor<i32> {
  %r = "stablehlo.case"(%i) ({
    stablehlo.return %i : tensor<i32>
  }, {
    %nine = stablehlo.constant dense<9> : tensor<i32>
    stablehlo.return %nine : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// input: i32=3
// gives: i32=24
func.func @stablehlo_while_and_tuples(%x: tensor<i32>) -> tensor<i32> {
  %limit = stablehlo.constant dense<20> : tensor<i32>
  %r = stablehlo.while(%v = %x) : tensor<i32> cond {
    %goes_on = stablehlo.compare LT, %v, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %goes_on : tensor<i1>
  } do {
    %twice = stablehlo.composite "my.twice" %v {decomposition = @twice} : (tensor<i32>) -> tensor<i32>
    stablehlo.return %twice : tensor<i32>
  }
  %pair = stablehlo.tuple %x, %r : tuple<tensor<i32>, tensor<i32>>
  %second = stablehlo.get_tuple_element %pair[1] : (tuple<tensor<i32>, tensor<i32>>) -> tensor<i32>
  return %second : tensor<i32>
}

func.func private @twice(%x: tensor<i32>) -> tensor<i32> {
  %r = stablehlo.add %x, %x : tensor<i32>
  return %r : tensor<i32>
}

// input: 2xf32=1 2
// gives: 2xf32=1 256
func.func @torch_loop(%x: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> {
  %three = torch.constant.int 3
  %true = torch.constant.bool true
  %r = torch.prim.Loop %three, %true, init(%x) {
  ^bb0(%i: !torch.int, %t: !torch.vtensor<[2],f32>):
    %square = torch.aten.mul.Tensor %t, %t : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
    torch.prim.Loop.condition %true, iter(%square : !torch.vtensor<[2],f32>)
  } : (!torch.int, !torch.bool, !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 2xf32=1 2
// undefined: never true
func.func @torch_assertion(%x: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> {
  %false = torch.constant.bool false
  torch.runtime.assert %false, "never true"
  return %x : !torch.vtensor<[2],f32>
}

// input: 2xf32=1 2
// unsupported: my_kernel
func.func @unknown_custom_call(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = stablehlo.custom_call @my_kernel(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// input: 3xf32=1 2 3
// undefined: does not expect the shape 3
func.func @torch_metadata(%x: !torch.vtensor<[?],f32>) -> !torch.vtensor<[?],f32> {
  %none = torch.constant.none
  %two = torch.constant.int 2
  %sizes = torch.prim.ListConstruct %two : (!torch.int) -> !torch.list<int>
  torch.aten.sym_constrain_range %two, %two, %none : !torch.int, !torch.int, !torch.none
  torch.aten._assert_tensor_metadata %x, %sizes, %none, %none, %none, %none
      : !torch.vtensor<[?],f32>, !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none
  return %x : !torch.vtensor<[?],f32>
}
