// aten's scatters. The answers are PyTorch's.

// input: 2x3xf32=0 0 0 0 0 0
// input: 2x1xi64=2 0
// input: 2x2xf32=1 2 3 4
// gives: 2x3xf32=0 0 1 3 0 0
func.func @scatter_part_of_the_source(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[2,1],si64>, %x2: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,3],f32> {
  %int1 = torch.constant.int 1
  %r = torch.operator "torch.aten.scatter.src"(%x0, %int1, %x1, %x2) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[2,1],si64>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 3xi64=0 0 0
// input: 2xi64=2 2
// gives: 3xi64=0 0 2
func.func @scatter_a_value(%x0: !torch.vtensor<[3],si64>, %x1: !torch.vtensor<[2],si64>) -> !torch.vtensor<[3],si64> {
  %int0 = torch.constant.int 0
  %float2.5 = torch.constant.float 2.5
  %r = torch.operator "torch.aten.scatter.value"(%x0, %int0, %x1, %float2.5) : (!torch.vtensor<[3],si64>, !torch.int, !torch.vtensor<[2],si64>, !torch.float) -> !torch.vtensor<[3],si64>
  return %r : !torch.vtensor<[3],si64>
}

// input: 2xf32=0 0
// input: 1xi64=2
// input: 1xf32=1
// undefined: writes out of range
func.func @scatter_out_of_range(%x0: !torch.vtensor<[2],f32>, %x1: !torch.vtensor<[1],si64>, %x2: !torch.vtensor<[1],f32>) -> !torch.vtensor<[2],f32> {
  %int0 = torch.constant.int 0
  %r = torch.operator "torch.aten.scatter.src"(%x0, %int0, %x1, %x2) : (!torch.vtensor<[2],f32>, !torch.int, !torch.vtensor<[1],si64>, !torch.vtensor<[1],f32>) -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 3xi64=1 1 9
// input: 3xi64=0 0 1
// input: 3xi64=-4 -1 4
// gives: 3xi64=-2 2 9
func.func @mean_rounds_down(%x0: !torch.vtensor<[3],si64>, %x1: !torch.vtensor<[3],si64>, %x2: !torch.vtensor<[3],si64>) -> !torch.vtensor<[3],si64> {
  %int0 = torch.constant.int 0
  %mean = torch.constant.str "mean"
  %true = torch.constant.bool true
  %r = torch.operator "torch.aten.scatter_reduce.two"(%x0, %int0, %x1, %x2, %mean, %true) : (!torch.vtensor<[3],si64>, !torch.int, !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>, !torch.str, !torch.bool) -> !torch.vtensor<[3],si64>
  return %r : !torch.vtensor<[3],si64>
}

// input: 3xf32=1 2 3
// input: 3xi64=0 0 1
// input: 3xf32=4 7 5
// gives: 3xf32=5.5 5 3
func.func @mean_without_self(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],si64>, %x2: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %int0 = torch.constant.int 0
  %mean = torch.constant.str "mean"
  %false = torch.constant.bool false
  %r = torch.operator "torch.aten.scatter_reduce.two"(%x0, %int0, %x1, %x2, %mean, %false) : (!torch.vtensor<[3],f32>, !torch.int, !torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>, !torch.str, !torch.bool) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xf32=9 9 9
// input: 3xi64=0 0 1
// input: 3xf32=4 7 nan
// gives: 3xf32=7 nan 9
func.func @max_without_self(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],si64>, %x2: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> {
  %int0 = torch.constant.int 0
  %amax = torch.constant.str "amax"
  %false = torch.constant.bool false
  %r = torch.operator "torch.aten.scatter_reduce.two"(%x0, %int0, %x1, %x2, %amax, %false) : (!torch.vtensor<[3],f32>, !torch.int, !torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>, !torch.str, !torch.bool) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 2x3xf32=1 2 3 4 5 6
// input: 2xi64=2 2
// input: 2x2xf32=1 2 3 4
// gives: 2x3xf32=1 2 9 4 5 20
func.func @index_add_scales(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[2],si64>, %x2: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,3],f32> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %r = torch.operator "torch.aten.index_add"(%x0, %int1, %x1, %x2, %int2) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[2],si64>, !torch.vtensor<[2,2],f32>, !torch.int) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 3x2xf32=0 0 0 0 0 0
// input: 2xi64=2 0
// input: 2x2xf32=1 2 3 4
// gives: 3x2xf32=3 4 0 0 1 2
func.func @index_copy(%x0: !torch.vtensor<[3,2],f32>, %x1: !torch.vtensor<[2],si64>, %x2: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[3,2],f32> {
  %int0 = torch.constant.int 0
  %r = torch.operator "torch.aten.index_copy"(%x0, %int0, %x1, %x2) : (!torch.vtensor<[3,2],f32>, !torch.int, !torch.vtensor<[2],si64>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[3,2],f32>
  return %r : !torch.vtensor<[3,2],f32>
}

// input: 2x3xf32=1 2 3 4 5 6
// input: 1xi64=-1
// gives: 2x3xf32=1 2 0 4 5 0
func.func @index_fill_wraps(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[1],si64>) -> !torch.vtensor<[2,3],f32> {
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %r = torch.operator "torch.aten.index_fill.int_Scalar"(%x0, %int1, %x1, %int0) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[1],si64>, !torch.int) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 2x2xf32=1 2 3 4
// input: 2xi64=1 1
// input: 2x2xf32=1 2 3 4
// gives: 2x2xf32=1 2 9 32
func.func @index_reduce(%x0: !torch.vtensor<[2,2],f32>, %x1: !torch.vtensor<[2],si64>, %x2: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32> {
  %int0 = torch.constant.int 0
  %prod = torch.constant.str "prod"
  %true = torch.constant.bool true
  %r = torch.operator "torch.aten.index_reduce"(%x0, %int0, %x1, %x2, %prod, %true) : (!torch.vtensor<[2,2],f32>, !torch.int, !torch.vtensor<[2],si64>, !torch.vtensor<[2,2],f32>, !torch.str, !torch.bool) -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}

// input: 2x2xf32=1 2 3 4
// input: 2xi64=-1 3
// input: 2xf32=10 20
// gives: 2x2xf32=1 2 3 34
func.func @put_accumulates(%x0: !torch.vtensor<[2,2],f32>, %x1: !torch.vtensor<[2],si64>, %x2: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2,2],f32> {
  %true = torch.constant.bool true
  %r = torch.operator "torch.aten.put"(%x0, %x1, %x2, %true) : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],si64>, !torch.vtensor<[2],f32>, !torch.bool) -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}

// input: 2x3xf32=0 0 0 0 0 0
// input: 3xi64=1 1 -1
// input: 1x3xf32=1 2 3
// gives: 2x3xf32=0 3 3 0 3 3
func.func @index_put_accumulates(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[3],si64>, %x2: !torch.vtensor<[1,3],f32>) -> !torch.vtensor<[2,3],f32> {
  %none = torch.constant.none
  %list = torch.prim.ListConstruct %none, %x1 : (!torch.none, !torch.vtensor<[3],si64>) -> !torch.list<optional<vtensor>>
  %true = torch.constant.bool true
  %r = torch.operator "torch.aten.index_put"(%x0, %list, %x2, %true) : (!torch.vtensor<[2,3],f32>, !torch.list<optional<vtensor>>, !torch.vtensor<[1,3],f32>, !torch.bool) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 2x2xf32=1 2 3 4
// input: 2x2xi1=1 0 0 1
// input: f32=0
// gives: 2x2xf32=0 2 3 0
func.func @index_put_by_mask(%x0: !torch.vtensor<[2,2],f32>, %x1: !torch.vtensor<[2,2],i1>, %x2: !torch.vtensor<[],f32>) -> !torch.vtensor<[2,2],f32> {
  %list = torch.prim.ListConstruct %x1 : (!torch.vtensor<[2,2],i1>) -> !torch.list<optional<vtensor>>
  %false = torch.constant.bool false
  %r = torch.operator "torch.aten.index_put"(%x0, %list, %x2, %false) : (!torch.vtensor<[2,2],f32>, !torch.list<optional<vtensor>>, !torch.vtensor<[],f32>, !torch.bool) -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}

// input: 2x2xf32=0 0 0 0
// input: 2xi1=0 1
// input: 3xf32=1 2 3
// gives: 2x2xf32=0 1 0 2
func.func @masked_scatter(%x0: !torch.vtensor<[2,2],f32>, %x1: !torch.vtensor<[2],i1>, %x2: !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,2],f32> {
  %r = torch.operator "torch.aten.masked_scatter"(%x0, %x1, %x2) : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],i1>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}

// input: 4x2xf32=1 2 3 4 5 6 7 8
// input: 4xi64=2 0 2 1
// gives: 3x2xf32=3 4 0 0 3 4
func.func @embedding_gradient(%x0: !torch.vtensor<[4,2],f32>, %x1: !torch.vtensor<[4],si64>) -> !torch.vtensor<[3,2],f32> {
  %int3 = torch.constant.int 3
  %int1 = torch.constant.int 1
  %true = torch.constant.bool true
  %r = torch.operator "torch.aten.embedding_dense_backward"(%x0, %x1, %int3, %int1, %true) : (!torch.vtensor<[4,2],f32>, !torch.vtensor<[4],si64>, !torch.int, !torch.int, !torch.bool) -> !torch.vtensor<[3,2],f32>
  return %r : !torch.vtensor<[3,2],f32>
}

// input: 3xi64=1 3 1
// input: 3xf32=0.5 2 1
// gives: 6xf32=0 1.5 0 2 0 0
func.func @bincount_with_weights(%x0: !torch.vtensor<[3],si64>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[?],f32> {
  %int6 = torch.constant.int 6
  %r = torch.operator "torch.aten.bincount"(%x0, %x1, %int6) : (!torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>, !torch.int) -> !torch.vtensor<[?],f32>
  return %r : !torch.vtensor<[?],f32>
}
