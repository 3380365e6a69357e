// aten's sorts, searches and distinct elements. The answers are PyTorch's.

// input: 2x3xf32=1 nan 0 2 1 1
// gives: 2x1xi64=1 1
func.func @argmin_finds_nan(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,1],si64> {
  %int1 = torch.constant.int 1
  %true = torch.constant.bool true
  %r = torch.operator "torch.aten.argmin"(%x0, %int1, %true) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.bool) -> !torch.vtensor<[2,1],si64>
  return %r : !torch.vtensor<[2,1],si64>
}

// input: 2x2xf32=1 7 7 2
// gives: 1x1xi64=1
func.func @argmax_of_all(%x0: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[1,1],si64> {
  %none = torch.constant.none
  %true = torch.constant.bool true
  %r = torch.operator "torch.aten.argmax"(%x0, %none, %true) : (!torch.vtensor<[2,2],f32>, !torch.none, !torch.bool) -> !torch.vtensor<[1,1],si64>
  return %r : !torch.vtensor<[1,1],si64>
}

// input: 2x2xi64=3 9 3 -2
// gives: 2xi64=3 9
// gives: 2xi64=0 0
func.func @max_and_first_index(%x0: !torch.vtensor<[2,2],si64>) -> (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>) {
  %int0 = torch.constant.int 0
  %false = torch.constant.bool false
  %r:2 = torch.operator "torch.aten.max.dim"(%x0, %int0, %false) : (!torch.vtensor<[2,2],si64>, !torch.int, !torch.bool) -> (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>)
  return %r#0, %r#1 : !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>
}

// input: 6xf32=1 3 3 2 nan 4
// gives: 6xf32=1 3 3 3 nan nan
// gives: 6xi64=0 1 2 2 4 4
func.func @cummax_takes_the_last_tie(%x0: !torch.vtensor<[6],f32>) -> (!torch.vtensor<[6],f32>, !torch.vtensor<[6],si64>) {
  %int0 = torch.constant.int 0
  %r:2 = torch.operator "torch.aten.cummax"(%x0, %int0) : (!torch.vtensor<[6],f32>, !torch.int) -> (!torch.vtensor<[6],f32>, !torch.vtensor<[6],si64>)
  return %r#0, %r#1 : !torch.vtensor<[6],f32>, !torch.vtensor<[6],si64>
}

// input: 3x2xi64=3 1 2 1 5 0
// gives: 3x2xi64=3 1 2 1 2 0
// gives: 3x2xi64=0 0 1 1 1 2
func.func @cummin(%x0: !torch.vtensor<[3,2],si64>) -> (!torch.vtensor<[3,2],si64>, !torch.vtensor<[3,2],si64>) {
  %int0 = torch.constant.int 0
  %r:2 = torch.operator "torch.aten.cummin"(%x0, %int0) : (!torch.vtensor<[3,2],si64>, !torch.int) -> (!torch.vtensor<[3,2],si64>, !torch.vtensor<[3,2],si64>)
  return %r#0, %r#1 : !torch.vtensor<[3,2],si64>, !torch.vtensor<[3,2],si64>
}

// input: 6xf32=1 nan -0 1 0 inf
// gives: 6xf32=nan inf 1 1 -0 0
// gives: 6xi64=1 5 0 3 2 4
func.func @stable_descending(%x0: !torch.vtensor<[6],f32>) -> (!torch.vtensor<[6],f32>, !torch.vtensor<[6],si64>) {
  %true = torch.constant.bool true
  %int0 = torch.constant.int 0
  %r:2 = torch.operator "torch.aten.sort.stable"(%x0, %true, %int0, %true) : (!torch.vtensor<[6],f32>, !torch.bool, !torch.int, !torch.bool) -> (!torch.vtensor<[6],f32>, !torch.vtensor<[6],si64>)
  return %r#0, %r#1 : !torch.vtensor<[6],f32>, !torch.vtensor<[6],si64>
}

// input: f32=3
// gives: f32=3
// gives: i64=0
func.func @sort_a_scalar(%x0: !torch.vtensor<[],f32>) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],si64>) {
  %int-1 = torch.constant.int -1
  %false = torch.constant.bool false
  %r:2 = torch.operator "torch.aten.sort"(%x0, %int-1, %false) : (!torch.vtensor<[],f32>, !torch.int, !torch.bool) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],si64>)
  return %r#0, %r#1 : !torch.vtensor<[],f32>, !torch.vtensor<[],si64>
}

// input: 2x0xf32=
// gives: 2x0xf32=
// gives: 2x0xi64=
func.func @sort_nothing(%x0: !torch.vtensor<[2,0],f32>) -> (!torch.vtensor<[2,0],f32>, !torch.vtensor<[2,0],si64>) {
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %r:2 = torch.operator "torch.aten.sort"(%x0, %int1, %false) : (!torch.vtensor<[2,0],f32>, !torch.int, !torch.bool) -> (!torch.vtensor<[2,0],f32>, !torch.vtensor<[2,0],si64>)
  return %r#0, %r#1 : !torch.vtensor<[2,0],f32>, !torch.vtensor<[2,0],si64>
}

// input: 3x2xf32=3 1 nan 5 2 4
// gives: 2x2xf32=2 1 3 4
// gives: 2x2xi64=2 0 0 2
func.func @least_two(%x0: !torch.vtensor<[3,2],f32>) -> (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],si64>) {
  %int2 = torch.constant.int 2
  %int0 = torch.constant.int 0
  %false = torch.constant.bool false
  %true = torch.constant.bool true
  %r:2 = torch.operator "torch.aten.topk"(%x0, %int2, %int0, %false, %true) : (!torch.vtensor<[3,2],f32>, !torch.int, !torch.int, !torch.bool, !torch.bool) -> (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],si64>)
  return %r#0, %r#1 : !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],si64>
}

// input: 2x3xi64=7 1 4 2 9 3
// gives: 2x1xi64=4 3
// gives: 2x1xi64=2 2
func.func @kth_value(%x0: !torch.vtensor<[2,3],si64>) -> (!torch.vtensor<[2,1],si64>, !torch.vtensor<[2,1],si64>) {
  %int2 = torch.constant.int 2
  %int1 = torch.constant.int 1
  %true = torch.constant.bool true
  %r:2 = torch.operator "torch.aten.kthvalue"(%x0, %int2, %int1, %true) : (!torch.vtensor<[2,3],si64>, !torch.int, !torch.int, !torch.bool) -> (!torch.vtensor<[2,1],si64>, !torch.vtensor<[2,1],si64>)
  return %r#0, %r#1 : !torch.vtensor<[2,1],si64>, !torch.vtensor<[2,1],si64>
}

// input: 2x4xf32=4 1 3 2 1 nan 2 0
// gives: 2xf32=2 nan
// gives: 2xi64=3 1
func.func @lower_median(%x0: !torch.vtensor<[2,4],f32>) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],si64>) {
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %r:2 = torch.operator "torch.aten.median.dim"(%x0, %int1, %false) : (!torch.vtensor<[2,4],f32>, !torch.int, !torch.bool) -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],si64>)
  return %r#0, %r#1 : !torch.vtensor<[2],f32>, !torch.vtensor<[2],si64>
}

// input: 5xf32=4 nan 1 nan 3
// gives: f32=3
func.func @median_without_nans(%x0: !torch.vtensor<[5],f32>) -> !torch.vtensor<[],f32> {
  %r = torch.operator "torch.aten.nanmedian"(%x0) : (!torch.vtensor<[5],f32>) -> !torch.vtensor<[],f32>
  return %r : !torch.vtensor<[],f32>
}

// input: 2x2xi64=3 1 3 -2
// gives: 3xi64=-2 1 3
// gives: 2x2xi64=2 1 2 0
// gives: 3xi64=1 1 2
func.func @unique(%x0: !torch.vtensor<[2,2],si64>) -> (!torch.vtensor<[?],si64>, !torch.vtensor<[?,?],si64>, !torch.vtensor<[?],si64>) {
  %true = torch.constant.bool true
  %r:3 = torch.operator "torch.aten._unique2"(%x0, %true, %true, %true) : (!torch.vtensor<[2,2],si64>, !torch.bool, !torch.bool, !torch.bool) -> (!torch.vtensor<[?],si64>, !torch.vtensor<[?,?],si64>, !torch.vtensor<[?],si64>)
  return %r#0, %r#1, %r#2 : !torch.vtensor<[?],si64>, !torch.vtensor<[?,?],si64>, !torch.vtensor<[?],si64>
}

// input: 2x3xi64=2 1 2 0 5 0
// gives: 2x2xi64=1 2 5 0
// gives: 3xi64=1 0 1
// gives: 2xi64=1 2
func.func @unique_columns(%x0: !torch.vtensor<[2,3],si64>) -> (!torch.vtensor<[?,?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>) {
  %int1 = torch.constant.int 1
  %true = torch.constant.bool true
  %r:3 = torch.operator "torch.aten.unique_dim"(%x0, %int1, %true, %true, %true) : (!torch.vtensor<[2,3],si64>, !torch.int, !torch.bool, !torch.bool, !torch.bool) -> (!torch.vtensor<[?,?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>)
  return %r#0, %r#1, %r#2 : !torch.vtensor<[?,?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>
}

// input: 4xi64=1 1 2 1
// gives: 3xi64=1 2 1
// gives: 0xi64=
// gives: 3xi64=2 1 1
func.func @unique_neighbours(%x0: !torch.vtensor<[4],si64>) -> (!torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>) {
  %false = torch.constant.bool false
  %true = torch.constant.bool true
  %none = torch.constant.none
  %r:3 = torch.operator "torch.aten.unique_consecutive"(%x0, %false, %true, %none) : (!torch.vtensor<[4],si64>, !torch.bool, !torch.bool, !torch.none) -> (!torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>)
  return %r#0, %r#1, %r#2 : !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>
}

// input: 6xf32=0 1 2.5 5 6 nan
// input: 4xi64=1 2 2 5
// gives: 6xi64=0 0 3 3 4 4
func.func @buckets(%x0: !torch.vtensor<[6],f32>, %x1: !torch.vtensor<[4],si64>) -> !torch.vtensor<[6],si64> {
  %false = torch.constant.bool false
  %r = torch.operator "torch.aten.bucketize.Tensor"(%x0, %x1, %false, %false) : (!torch.vtensor<[6],f32>, !torch.vtensor<[4],si64>, !torch.bool, !torch.bool) -> !torch.vtensor<[6],si64>
  return %r : !torch.vtensor<[6],si64>
}

// input: 2x3xf32=1 2 2 0 4 8
// input: 2x2xf32=2 0 9 4
// gives: 2x2xi32=3 0 3 2
func.func @search_rows_from_the_right(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],si32> {
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %right = torch.constant.str "right"
  %none = torch.constant.none
  %r = torch.operator "torch.aten.searchsorted.Tensor"(%x0, %x1, %true, %false, %right, %none) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,2],f32>, !torch.bool, !torch.bool, !torch.str, !torch.none) -> !torch.vtensor<[2,2],si32>
  return %r : !torch.vtensor<[2,2],si32>
}

// input: 3xf32=5 1 3
// input: 2xf32=2 5
// input: 3xi64=1 2 0
// gives: 2xi64=1 2
func.func @search_with_a_sorter(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[2],f32>, %x2: !torch.vtensor<[3],si64>) -> !torch.vtensor<[2],si64> {
  %false = torch.constant.bool false
  %none = torch.constant.none
  %r = torch.operator "torch.aten.searchsorted.Tensor"(%x0, %x1, %false, %false, %none, %x2) : (!torch.vtensor<[3],f32>, !torch.vtensor<[2],f32>, !torch.bool, !torch.bool, !torch.none, !torch.vtensor<[3],si64>) -> !torch.vtensor<[2],si64>
  return %r : !torch.vtensor<[2],si64>
}

// input: 2x2xi64=1 2 3 4
// input: 3xf32=4 1.5 1
// gives: 2x2xi1=0 1 1 0
func.func @is_not_in(%x0: !torch.vtensor<[2,2],si64>, %x1: !torch.vtensor<[3],f32>) -> !torch.vtensor<[2,2],i1> {
  %false = torch.constant.bool false
  %true = torch.constant.bool true
  %r = torch.operator "torch.aten.isin.Tensor_Tensor"(%x0, %x1, %false, %true) : (!torch.vtensor<[2,2],si64>, !torch.vtensor<[3],f32>, !torch.bool, !torch.bool) -> !torch.vtensor<[2,2],i1>
  return %r : !torch.vtensor<[2,2],i1>
}
