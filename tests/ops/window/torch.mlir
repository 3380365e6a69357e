// Windows, resizes and transforms in PyTorch. The results are those of PyTorch 2.13.

// input: 1x2x5xf32=3 4 -8 -1 7 6 3 0 6 2
// input: 4x1x2xf32=9 -3 7 -5 0 -5 -6 -1
// input: 4xf32=8 -5 0 -6
// gives: 1x4x3xf32=-4 47 -1 -25 28 -12 -15 -30 0 -9 -30 -42
func.func @groups_strides_and_dilations(%a: !torch.vtensor<[1,2,5],f32>, %b: !torch.vtensor<[4,1,2],f32>, %c: !torch.vtensor<[4],f32>) -> !torch.vtensor<[1,4,3],f32> {
  %int2 = torch.constant.int 2
  %list_2 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %list_1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %list_0 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %r = "torch.aten.convolution"(%a, %b, %c, %list_2, %list_1, %list_2, %false, %list_0, %int2) : (!torch.vtensor<[1,2,5],f32>, !torch.vtensor<[4,1,2],f32>, !torch.vtensor<[4],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int) -> !torch.vtensor<[1,4,3],f32>
  return %r : !torch.vtensor<[1,4,3],f32>
}

// input: 1x2x3xf32=-7 1 6 8 -6 2
// input: 2x2x2xf32=4 1 -3 8 6 5 7 -1
// gives: 1x4x6xf32=0 -3 0 25 0 6 0 -59 0 -10 0 48 0 4 0 -18 0 10 0 -50 0 20 0 -2
func.func @transposed_in_groups(%a: !torch.vtensor<[1,2,3],f32>, %b: !torch.vtensor<[2,2,2],f32>) -> !torch.vtensor<[1,4,6],f32> {
  %none = torch.constant.none
  %int2 = torch.constant.int 2
  %list_2 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %list_1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %r = "torch.aten.conv_transpose1d"(%a, %b, %none, %list_2, %list_1, %list_1, %int2, %list_2) : (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2,2,2],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int, !torch.list<int>) -> !torch.vtensor<[1,4,6],f32>
  return %r : !torch.vtensor<[1,4,6],f32>
}

// input: 1x4xf32=-8 8 -9 -7
// input: 1x1x2xf32=3 -9
// gives: 1x4xf32=-96 105 36 -21
func.func @same_padding_without_a_batch(%a: !torch.vtensor<[1,4],f32>, %b: !torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[1,4],f32> {
  %none = torch.constant.none
  %int1 = torch.constant.int 1
  %list_1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %same = torch.constant.str "same"
  %r = "torch.aten.conv1d.padding"(%a, %b, %none, %list_1, %same, %list_1, %int1) : (!torch.vtensor<[1,4],f32>, !torch.vtensor<[1,1,2],f32>, !torch.none, !torch.list<int>, !torch.str, !torch.list<int>, !torch.int) -> !torch.vtensor<[1,4],f32>
  return %r : !torch.vtensor<[1,4],f32>
}

// input: 0x1x4xf32
// input: 1x1x2xf32=6 1
// gives: 0x1x3xf32
func.func @empty_batch(%a: !torch.vtensor<[0,1,4],f32>, %b: !torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[0,1,3],f32> {
  %none = torch.constant.none
  %int1 = torch.constant.int 1
  %list_1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %list_0 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %r = "torch.aten.conv1d"(%a, %b, %none, %list_1, %list_0, %list_1, %int1) : (!torch.vtensor<[0,1,4],f32>, !torch.vtensor<[1,1,2],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int) -> !torch.vtensor<[0,1,3],f32>
  return %r : !torch.vtensor<[0,1,3],f32>
}

// input: 3x1x2xf32=-2 1 -7 -3 9 -2
// input: 2x2x1xf32=-2 -5 8 5
// input: 1xf32=-7
// gives: 4x1x1xf32=-18 -79 84 -15
func.func @time_batch_channels(%a: !torch.vtensor<[3,1,2],f32>, %b: !torch.vtensor<[2,2,1],f32>, %c: !torch.vtensor<[1],f32>) -> !torch.vtensor<[4,1,1],f32> {
  %int1 = torch.constant.int 1
  %r = "torch.aten.conv_tbc"(%a, %b, %c, %int1) : (!torch.vtensor<[3,1,2],f32>, !torch.vtensor<[2,2,1],f32>, !torch.vtensor<[1],f32>, !torch.int) -> !torch.vtensor<[4,1,1],f32>
  return %r : !torch.vtensor<[4,1,1],f32>
}

// input: 1x2x2xf32=-7 1 7 6
// input: 1x2x5xf32=-6 0 8 0 -6 8 1 8 -3 8
// input: 2x1x2xf32=9 0 5 -7
// gives: 1x2x5xf32=-63 0 9 0 0 35 -49 30 -42 0
// gives: 2x1x2xf32=50 0 104 -11
// gives: 2xf32=-6 13
func.func @convolution_gradients(%a: !torch.vtensor<[1,2,2],f32>, %b: !torch.vtensor<[1,2,5],f32>, %c: !torch.vtensor<[2,1,2],f32>) -> (!torch.vtensor<[1,2,5],f32>, !torch.vtensor<[2,1,2],f32>, !torch.vtensor<[2],f32>) {
  %int2 = torch.constant.int 2
  %list_2 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %list_0 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %list_1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %true = torch.constant.bool true
  %list_true_true_true = torch.prim.ListConstruct %true, %true, %true : (!torch.bool, !torch.bool, !torch.bool) -> !torch.list<bool>
  %r:3 = "torch.aten.convolution_backward"(%a, %b, %c, %list_2, %list_2, %list_0, %list_1, %false, %list_0, %int2, %list_true_true_true) : (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,5],f32>, !torch.vtensor<[2,1,2],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int, !torch.list<bool>) -> (!torch.vtensor<[1,2,5],f32>, !torch.vtensor<[2,1,2],f32>, !torch.vtensor<[2],f32>)
  return %r#0, %r#1, %r#2 : !torch.vtensor<[1,2,5],f32>, !torch.vtensor<[2,1,2],f32>, !torch.vtensor<[2],f32>
}

// input: 1x1x2xf32=3 1
// input: 1x1x2xf32=9 -2
// rejected: cannot have 0
func.func @zero_stride(%a: !torch.vtensor<[1,1,2],f32>, %b: !torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[1,1,1],f32> {
  %none = torch.constant.none
  %int0 = torch.constant.int 0
  %list_0 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %list_1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %r = "torch.aten.conv1d"(%a, %b, %none, %list_0, %list_0, %list_1, %int1) : (!torch.vtensor<[1,1,2],f32>, !torch.vtensor<[1,1,2],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int) -> !torch.vtensor<[1,1,1],f32>
  return %r : !torch.vtensor<[1,1,1],f32>
}

// input: 1x1x4xf32=1 2 3 4
// gives: 1x1x3xf32=1 3 2
func.func @overhang_is_not_counted(%a: !torch.vtensor<[1,1,4],f32>) -> !torch.vtensor<[1,1,3],f32> {
  %int3 = torch.constant.int 3
  %list_3 = torch.prim.ListConstruct %int3 : (!torch.int) -> !torch.list<int>
  %int2 = torch.constant.int 2
  %list_2 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %list_1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %r = "torch.aten.avg_pool1d"(%a, %list_3, %list_2, %list_1, %true, %true) : (!torch.vtensor<[1,1,4],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool) -> !torch.vtensor<[1,1,3],f32>
  return %r : !torch.vtensor<[1,1,3],f32>
}

// input: 1x1x2xf32=0 -4
// input: 1x1x3xf32=0 0 0
// gives: 1x1x3xf32=0 -2 -2
func.func @average_gradient(%a: !torch.vtensor<[1,1,2],f32>, %b: !torch.vtensor<[1,1,3],f32>) -> !torch.vtensor<[1,1,3],f32> {
  %int1 = torch.constant.int 1
  %int3 = torch.constant.int 3
  %list_1_3 = torch.prim.ListConstruct %int1, %int3 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2 = torch.constant.int 2
  %list_1_2 = torch.prim.ListConstruct %int1, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %list_0_1 = torch.prim.ListConstruct %int0, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %none = torch.constant.none
  %r = "torch.aten.avg_pool2d_backward"(%a, %b, %list_1_3, %list_1_2, %list_0_1, %false, %false, %none) : (!torch.vtensor<[1,1,2],f32>, !torch.vtensor<[1,1,3],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool, !torch.none) -> !torch.vtensor<[1,1,3],f32>
  return %r : !torch.vtensor<[1,1,3],f32>
}

// input: 1x1x6xf32=-inf -inf 2 2 nan 5
// gives: 1x1x4xf32=-inf 2 nan 5
// gives: 1x1x4xi64=0 2 4 5
func.func @padding_is_never_the_maximum(%a: !torch.vtensor<[1,1,6],f32>) -> (!torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,1,4],si64>) {
  %int3 = torch.constant.int 3
  %list_3 = torch.prim.ListConstruct %int3 : (!torch.int) -> !torch.list<int>
  %int2 = torch.constant.int 2
  %list_2 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %list_1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %r:2 = "torch.aten.max_pool1d_with_indices"(%a, %list_3, %list_2, %list_1, %list_1, %true) : (!torch.vtensor<[1,1,6],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool) -> (!torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,1,4],si64>)
  return %r#0, %r#1 : !torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,1,4],si64>
}

// input: 1x5xf32=1 9 2 7 3
// gives: 1x3xf32=9 9 7
// gives: 1x3xi64=1 1 3
func.func @adaptive_parts_overlap(%a: !torch.vtensor<[1,5],f32>) -> (!torch.vtensor<[1,3],f32>, !torch.vtensor<[1,3],si64>) {
  %int3 = torch.constant.int 3
  %list_3 = torch.prim.ListConstruct %int3 : (!torch.int) -> !torch.list<int>
  %r:2 = "torch.aten.adaptive_max_pool1d"(%a, %list_3) : (!torch.vtensor<[1,5],f32>, !torch.list<int>) -> (!torch.vtensor<[1,3],f32>, !torch.vtensor<[1,3],si64>)
  return %r#0, %r#1 : !torch.vtensor<[1,3],f32>, !torch.vtensor<[1,3],si64>
}

// input: 1x1x2xf32=1 2
// input: 1x1x3xf32=1 9 2
// input: 1x1x2xi64=1 1
// gives: 1x1x3xf32=0 3 0
func.func @maximum_gradient_adds_up(%a: !torch.vtensor<[1,1,2],f32>, %b: !torch.vtensor<[1,1,3],f32>, %c: !torch.vtensor<[1,1,2],si64>) -> !torch.vtensor<[1,1,3],f32> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %list_1_2 = torch.prim.ListConstruct %int1, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_1_1 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %list_0_0 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %r = "torch.aten.max_pool2d_with_indices_backward"(%a, %b, %list_1_2, %list_1_1, %list_0_0, %list_1_1, %false, %c) : (!torch.vtensor<[1,1,2],f32>, !torch.vtensor<[1,1,3],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.vtensor<[1,1,2],si64>) -> !torch.vtensor<[1,1,3],f32>
  return %r : !torch.vtensor<[1,1,3],f32>
}

// input: 1x1x1xf32=1
// input: 1x1x1xi64=4
// undefined: out of range
func.func @unpool_out_of_range(%a: !torch.vtensor<[1,1,1],f32>, %b: !torch.vtensor<[1,1,1],si64>) -> !torch.vtensor<[1,2,2],f32> {
  %int2 = torch.constant.int 2
  %list_2_2 = torch.prim.ListConstruct %int2, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %r = "torch.aten.max_unpool2d"(%a, %b, %list_2_2) : (!torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,1,1],si64>, !torch.list<int>) -> !torch.vtensor<[1,2,2],f32>
  return %r : !torch.vtensor<[1,2,2],f32>
}

// input: 2x3xf32=1 2 3 4 5 6
// gives: 1x1x4xf32=1 6 8 6
func.func @columns_overlap(%a: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[1,1,4],f32> {
  %int1 = torch.constant.int 1
  %int4 = torch.constant.int 4
  %list_1_4 = torch.prim.ListConstruct %int1, %int4 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2 = torch.constant.int 2
  %list_1_2 = torch.prim.ListConstruct %int1, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %list_1_1 = torch.prim.ListConstruct %int1, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %list_0_0 = torch.prim.ListConstruct %int0, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %r = "torch.aten.col2im"(%a, %list_1_4, %list_1_2, %list_1_1, %list_0_0, %list_1_1) : (!torch.vtensor<[2,3],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>) -> !torch.vtensor<[1,1,4],f32>
  return %r : !torch.vtensor<[1,1,4],f32>
}

// input: 1x1x3xf32=1 5 2
// gives: 1x1x5xf32=1 2.529412 4.882353 3.323529 2
func.func @scale_is_not_the_ratio_of_sizes(%a: !torch.vtensor<[1,1,3],f32>) -> !torch.vtensor<[1,1,5],f32> {
  %none = torch.constant.none
  %false = torch.constant.bool false
  %float1.7 = torch.constant.float 1.7
  %list_1.7 = torch.prim.ListConstruct %float1.7 : (!torch.float) -> !torch.list<float>
  %r = torch.operator "torch.aten.upsample_linear1d.vec"(%a, %none, %false, %list_1.7) : (!torch.vtensor<[1,1,3],f32>, !torch.none, !torch.bool, !torch.list<float>) -> !torch.vtensor<[1,1,5],f32>
  return %r : !torch.vtensor<[1,1,5],f32>
}

// input: 1x1x5xf32=1 2 3 4 5
// gives: 1x1x3xf32=1 3 5
func.func @nearest_exact(%a: !torch.vtensor<[1,1,5],f32>) -> !torch.vtensor<[1,1,3],f32> {
  %int3 = torch.constant.int 3
  %list_3 = torch.prim.ListConstruct %int3 : (!torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %r = torch.operator "torch.aten._upsample_nearest_exact1d"(%a, %list_3, %none) : (!torch.vtensor<[1,1,5],f32>, !torch.list<int>, !torch.none) -> !torch.vtensor<[1,1,3],f32>
  return %r : !torch.vtensor<[1,1,3],f32>
}

// input: 1x1x1x7xf32=-3 -4 -8 -1 6 -7 -7
// gives: 1x1x1x3xf32=-4.782258 -1.162394 -4.201612
func.func @antialiased_cubic(%a: !torch.vtensor<[1,1,1,7],f32>) -> !torch.vtensor<[1,1,1,3],f32> {
  %int1 = torch.constant.int 1
  %int3 = torch.constant.int 3
  %list_1_3 = torch.prim.ListConstruct %int1, %int3 : (!torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %none = torch.constant.none
  %r = torch.operator "torch.aten._upsample_bicubic2d_aa"(%a, %list_1_3, %false, %none, %none) : (!torch.vtensor<[1,1,1,7],f32>, !torch.list<int>, !torch.bool, !torch.none, !torch.none) -> !torch.vtensor<[1,1,1,3],f32>
  return %r : !torch.vtensor<[1,1,1,3],f32>
}

// input: 1x1x1x5xf32=1 2 3 4 5
// gives: 1x1x1x2xf32=6 9
func.func @nearest_gradient(%a: !torch.vtensor<[1,1,1,5],f32>) -> !torch.vtensor<[1,1,1,2],f32> {
  %int1 = torch.constant.int 1
  %int5 = torch.constant.int 5
  %list_1_5 = torch.prim.ListConstruct %int1, %int5 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2 = torch.constant.int 2
  %list_1_1_1_2 = torch.prim.ListConstruct %int1, %int1, %int1, %int2 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %r = "torch.aten.upsample_nearest2d_backward"(%a, %list_1_5, %list_1_1_1_2, %none, %none) : (!torch.vtensor<[1,1,1,5],f32>, !torch.list<int>, !torch.list<int>, !torch.none, !torch.none) -> !torch.vtensor<[1,1,1,2],f32>
  return %r : !torch.vtensor<[1,1,1,2],f32>
}

// input: 1x1x2x3xf32=-5 -5 -8 -7 8 3
// input: 1x1x2x2xf32=-1.75 0.25 0.5 2.5
// gives: 1x1x1x2xf32=1.373581 -7.320312
func.func @cubic_grid_reflects(%a: !torch.vtensor<[1,1,2,3],f32>, %b: !torch.vtensor<[1,1,2,2],f32>) -> !torch.vtensor<[1,1,1,2],f32> {
  %int2 = torch.constant.int 2
  %false = torch.constant.bool false
  %r = "torch.aten.grid_sampler"(%a, %b, %int2, %int2, %false) : (!torch.vtensor<[1,1,2,3],f32>, !torch.vtensor<[1,1,2,2],f32>, !torch.int, !torch.int, !torch.bool) -> !torch.vtensor<[1,1,1,2],f32>
  return %r : !torch.vtensor<[1,1,1,2],f32>
}

// input: 1x1x1x3xf32=1 2 3
// input: 1x1x3x2xf32=-0.5 0 0.5 0 3 0
// gives: 1x1x1x3xf32=1 3 0
func.func @nearest_grid_rounds_to_even(%a: !torch.vtensor<[1,1,1,3],f32>, %b: !torch.vtensor<[1,1,3,2],f32>) -> !torch.vtensor<[1,1,1,3],f32> {
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %true = torch.constant.bool true
  %r = "torch.aten.grid_sampler"(%a, %b, %int1, %int0, %true) : (!torch.vtensor<[1,1,1,3],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.int, !torch.int, !torch.bool) -> !torch.vtensor<[1,1,1,3],f32>
  return %r : !torch.vtensor<[1,1,1,3],f32>
}

// input: 2x1x3x3xf32=7 -1 7 -2 -3 9 4 9 -1 5 6 2 -7 1 -6 6 9 1
// input: 1x5xf32=1 0.5 -3 3.25 2.5
// gives: 1x1x1x2xf32=1.684679 -0.1265193
func.func @region_with_a_sample_for_each_element(%a: !torch.vtensor<[2,1,3,3],f32>, %b: !torch.vtensor<[1,5],f32>) -> !torch.vtensor<[1,1,1,2],f32> {
  %float1.0 = torch.constant.float 1.0
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int-1 = torch.constant.int -1
  %true = torch.constant.bool true
  %r = "torch.torchvision.roi_align"(%a, %b, %float1.0, %int1, %int2, %int-1, %true) : (!torch.vtensor<[2,1,3,3],f32>, !torch.vtensor<[1,5],f32>, !torch.float, !torch.int, !torch.int, !torch.int, !torch.bool) -> !torch.vtensor<[1,1,1,2],f32>
  return %r : !torch.vtensor<[1,1,1,2],f32>
}

// input: 3xcf64=(-3,-1) (-2,-6) (-9,-2)
// gives: 5xf32=-11.18034 10.7734 -0.9288809 -3.835051 -1.537333
func.func @odd_length_from_a_half(%a: !torch.vtensor<[3],complex<f32>>) -> !torch.vtensor<[5],f32> {
  %int5 = torch.constant.int 5
  %int-1 = torch.constant.int -1
  %ortho = torch.constant.str "ortho"
  %r = torch.operator "torch.aten.fft_irfft"(%a, %int5, %int-1, %ortho) : (!torch.vtensor<[3],complex<f32>>, !torch.int, !torch.int, !torch.str) -> !torch.vtensor<[5],f32>
  return %r : !torch.vtensor<[5],f32>
}

// input: 3x1xcf64=(2,4) (-4,-8) (1,-6)
// gives: 6x1xcf64=(-1,-10) (11.62436,0.4019237) (5.232051,6.669873) (7,6) (1.767949,15.33013) (-12.62436,5.598076)
func.func @padded_transform(%a: !torch.vtensor<[3,1],complex<f32>>) -> !torch.vtensor<[6,1],complex<f32>> {
  %int6 = torch.constant.int 6
  %int0 = torch.constant.int 0
  %forward = torch.constant.str "forward"
  %r = "torch.aten.fft_ifft"(%a, %int6, %int0, %forward) : (!torch.vtensor<[3,1],complex<f32>>, !torch.int, !torch.int, !torch.str) -> !torch.vtensor<[6,1],complex<f32>>
  return %r : !torch.vtensor<[6,1],complex<f32>>
}

// input: 5xf32=-5 -2 -8 9 8
// input: 2xf32=1 0.5
// gives: 3x2xcf64=(-2.25,0) (-1.75,0) (1.25,1) (-2.25,4) (-0.25,0) (6.25,0)
func.func @centred_frames(%a: !torch.vtensor<[5],f32>, %b: !torch.vtensor<[2],f32>) -> !torch.vtensor<[3,2],complex<f32>> {
  %int4 = torch.constant.int 4
  %int3 = torch.constant.int 3
  %int2 = torch.constant.int 2
  %true = torch.constant.bool true
  %reflect = torch.constant.str "reflect"
  %none = torch.constant.none
  %r = "torch.aten.stft.center"(%a, %int4, %int3, %int2, %b, %true, %reflect, %true, %none, %true, %none) : (!torch.vtensor<[5],f32>, !torch.int, !torch.int, !torch.int, !torch.vtensor<[2],f32>, !torch.bool, !torch.str, !torch.bool, !torch.none, !torch.bool, !torch.none) -> !torch.vtensor<[3,2],complex<f32>>
  return %r : !torch.vtensor<[3,2],complex<f32>>
}

// gives: 1xf32=1
func.func @window_of_one() -> !torch.vtensor<[1],f32> {
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %none = torch.constant.none
  %r = "torch.aten.hann_window.periodic"(%int1, %false, %none, %none, %none, %none) : (!torch.int, !torch.bool, !torch.none, !torch.none, !torch.none, !torch.none) -> !torch.vtensor<[1],f32>
  return %r : !torch.vtensor<[1],f32>
}
