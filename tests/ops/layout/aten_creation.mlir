// Tensors that PyTorch makes from numbers. The results are PyTorch's.

// gives: 3xi64=-2 -2 -2
func.func @full_truncates() -> !torch.vtensor<[3],si64> {
  %int3 = torch.constant.int 3
  %list0 = torch.prim.ListConstruct %int3 : (!torch.int) -> !torch.list<int>
  %float-2.7 = torch.constant.float -2.7
  %int4 = torch.constant.int 4
  %none = torch.constant.none
  %0 = torch.aten.full %list0, %float-2.7, %int4, %none, %none, %none : !torch.list<int>, !torch.float, !torch.int, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[3],si64>
  return %0 : !torch.vtensor<[3],si64>
}

// input: 3xi64=1 2 3
// gives: 3xi1=1 1 1
func.func @full_like_bool(%x0: !torch.vtensor<[3],si64>) -> !torch.vtensor<[3],i1> {
  %int2 = torch.constant.int 2
  %int11 = torch.constant.int 11
  %none = torch.constant.none
  %0 = torch.aten.full_like %x0, %int2, %int11, %none, %none, %none, %none : !torch.vtensor<[3],si64>, !torch.int, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[3],i1>
  return %0 : !torch.vtensor<[3],i1>
}

// input: 3xf32=1 2 3
// gives: 4x1xf32=1 1 1 1
func.func @new_ones(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[4,1],f32> {
  %int4 = torch.constant.int 4
  %int1 = torch.constant.int 1
  %list0 = torch.prim.ListConstruct %int4, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %0 = torch.aten.new_ones %x0, %list0, %none, %none, %none, %none : !torch.vtensor<[3],f32>, !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[4,1],f32>
  return %0 : !torch.vtensor<[4,1],f32>
}

// undefined: uninitialised
func.func @empty() -> !torch.vtensor<[2],f32> {
  %int2 = torch.constant.int 2
  %list0 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %0 = torch.aten.empty.memory_format %list0, %none, %none, %none, %none, %none : !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[2],f32>
  return %0 : !torch.vtensor<[2],f32>
}

// gives: 5xi64=0 1 2 3 4
func.func @arange() -> !torch.vtensor<[5],si64> {
  %int5 = torch.constant.int 5
  %none = torch.constant.none
  %0 = torch.aten.arange %int5, %none, %none, %none, %none : !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[5],si64>
  return %0 : !torch.vtensor<[5],si64>
}

// gives: 3xi64=5 2 -1
func.func @arange_down() -> !torch.vtensor<[3],si64> {
  %int5 = torch.constant.int 5
  %int-3 = torch.constant.int -3
  %none = torch.constant.none
  %0 = torch.aten.arange.start_step %int5, %int-3, %int-3, %none, %none, %none, %none : !torch.int, !torch.int, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[3],si64>
  return %0 : !torch.vtensor<[3],si64>
}

// gives: 4xf32=0.5 0.8 1.1 1.4
func.func @arange_fractions() -> !torch.vtensor<[4],f32> {
  %float0.5 = torch.constant.float 0.5
  %float1.5 = torch.constant.float 1.5
  %float0.3 = torch.constant.float 0.3
  %none = torch.constant.none
  %0 = torch.aten.arange.start_step %float0.5, %float1.5, %float0.3, %none, %none, %none, %none : !torch.float, !torch.float, !torch.float, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[4],f32>
  return %0 : !torch.vtensor<[4],f32>
}

// rejected: has no end
func.func @arange_without_end() -> !torch.vtensor<[1],si64> {
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %0 = torch.aten.arange.start_step %int0, %int1, %int0, %none, %none, %none, %none : !torch.int, !torch.int, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[1],si64>
  return %0 : !torch.vtensor<[1],si64>
}

// gives: 4xf32=-1 0.1666666 1.333333 2.5
func.func @linspace() -> !torch.vtensor<[4],f32> {
  %int-1 = torch.constant.int -1
  %float2.5 = torch.constant.float 2.5
  %int4 = torch.constant.int 4
  %none = torch.constant.none
  %0 = torch.aten.linspace %int-1, %float2.5, %int4, %none, %none, %none, %none : !torch.int, !torch.float, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[4],f32>
  return %0 : !torch.vtensor<[4],f32>
}

// gives: 1xf32=3
func.func @linspace_of_one() -> !torch.vtensor<[1],f32> {
  %int3 = torch.constant.int 3
  %int9 = torch.constant.int 9
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %0 = torch.aten.linspace %int3, %int9, %int1, %none, %none, %none, %none : !torch.int, !torch.int, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[1],f32>
  return %0 : !torch.vtensor<[1],f32>
}

// gives: 5xi64=-2 0 3 5 8
func.func @linspace_of_integers() -> !torch.vtensor<[5],si64> {
  %float-2.7 = torch.constant.float -2.7
  %int8 = torch.constant.int 8
  %int5 = torch.constant.int 5
  %int4 = torch.constant.int 4
  %none = torch.constant.none
  %0 = torch.aten.linspace %float-2.7, %int8, %int5, %int4, %none, %none, %none : !torch.float, !torch.int, !torch.int, !torch.int, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[5],si64>
  return %0 : !torch.vtensor<[5],si64>
}

// gives: 3x4xf32=1 0 0 0 0 1 0 0 0 0 1 0
func.func @eye() -> !torch.vtensor<[3,4],f32> {
  %int3 = torch.constant.int 3
  %int4 = torch.constant.int 4
  %none = torch.constant.none
  %0 = torch.aten.eye.m %int3, %int4, %none, %none, %none, %none : !torch.int, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[3,4],f32>
  return %0 : !torch.vtensor<[3,4],f32>
}

// input: 3x3xi64=1 2 3 4 5 6 7 8 9
// gives: 3x3xi64=0 0 0 4 0 0 7 8 0
func.func @tril_below(%x0: !torch.vtensor<[3,3],si64>) -> !torch.vtensor<[3,3],si64> {
  %int-1 = torch.constant.int -1
  %0 = torch.aten.tril %x0, %int-1 : !torch.vtensor<[3,3],si64>, !torch.int -> !torch.vtensor<[3,3],si64>
  return %0 : !torch.vtensor<[3,3],si64>
}

// gives: 2x6xi64=0 0 0 1 1 2 1 2 3 2 3 3
func.func @triu_indices() -> !torch.vtensor<[2,6],si64> {
  %int3 = torch.constant.int 3
  %int4 = torch.constant.int 4
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %0 = torch.aten.triu_indices %int3, %int4, %int1, %none, %none, %none, %none : !torch.int, !torch.int, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[2,6],si64>
  return %0 : !torch.vtensor<[2,6],si64>
}
