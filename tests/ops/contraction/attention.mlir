// input: 1x4x2x2xf32=1 0.5 -0.25 -0.5 2 1 -0.5 -2 -1.5 -0.25 -0.25 -0.5 2 0 1.25 -1.5
// input: 1x2x3x2xf32=-0.5 -1.25 -1.5 0.25 -1.5 -0.5 0.75 1.25 0.25 0.5 -0.75 1.5
// input: 1x2x3x2xf32=-1.25 1 -1.75 0.5 -1 -1 -0.75 1.25 1.25 -1 0.25 -1.75
// input: 2x3xi1=1 0 1 0 0 0
// gives: 1x4x2x2xf32=-1.144374 0.1549907 0 0 -1.162839 0.3027097 0 0 -0.0009127834 -0.9972616 0 0 -0.5675744 0.7027234 0 0
func.func @shared_heads_and_a_masked_row(%a: !torch.vtensor<[1,4,2,2],f32>, %b: !torch.vtensor<[1,2,3,2],f32>, %c: !torch.vtensor<[1,2,3,2],f32>, %d: !torch.vtensor<[2,3],i1>) -> !torch.vtensor<[1,4,2,2],f32> {
  %float0 = torch.constant.float 0.000000e+00
  %false = torch.constant.bool false
  %float2 = torch.constant.float 5.000000e-01
  %true = torch.constant.bool true
  %0 = "torch.aten.scaled_dot_product_attention"(%a, %b, %c, %d, %float0, %false, %float2, %true) : (!torch.vtensor<[1,4,2,2],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.vtensor<[2,3],i1>, !torch.float, !torch.bool, !torch.float, !torch.bool) -> (!torch.vtensor<[1,4,2,2],f32>)
  return %0 : !torch.vtensor<[1,4,2,2],f32>
}

// input: 1x2x2x2xf32=1 0.5 -0.25 -0.5 2 1 -0.5 -2
// input: 1x2x3x2xf32=-0.5 -1.25 -1.5 0.25 -1.5 -0.5 0.75 1.25 0.25 0.5 -0.75 1.5
// input: 1x2x3x2xf32=-1.25 1 -1.75 0.5 -1 -1 -0.75 1.25 1.25 -1 0.25 -1.75
// gives: 1x2x2x2xf32=-1.25 1 -1.45626 0.7937395 -0.75 1.25 0.8002353 -0.4940146
// gives: 1x2x2xf32=-0.7954951 1.062245 1.944544 -0.5407546
func.func @flash_gives_log_totals(%a: !torch.vtensor<[1,2,2,2],f32>, %b: !torch.vtensor<[1,2,3,2],f32>, %c: !torch.vtensor<[1,2,3,2],f32>) -> (!torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,2],f32>) {
  %float0 = torch.constant.float 0.000000e+00
  %true = torch.constant.bool true
  %none = torch.constant.none
  %0:2 = torch.operator "torch.aten._scaled_dot_product_flash_attention_for_cpu"(%a, %b, %c, %float0, %true, %none, %none) : (!torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.float, !torch.bool, !torch.none, !torch.none) -> (!torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,2],f32>)
  return %0#0, %0#1 : !torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,2],f32>
}

// input: 1x1x1xf32=1.75
// input: 1x1x1xf32=2
// input: 1x1x1xf32=-0.5
// unsupported: dropout
func.func @dropout_is_random(%a: !torch.vtensor<[1,1,1],f32>, %b: !torch.vtensor<[1,1,1],f32>, %c: !torch.vtensor<[1,1,1],f32>) -> !torch.vtensor<[1,1,1],f32> {
  %none = torch.constant.none
  %float1 = torch.constant.float 5.000000e-01
  %false = torch.constant.bool false
  %0 = "torch.aten.scaled_dot_product_attention"(%a, %b, %c, %none, %float1, %false, %none, %false) : (!torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,1,1],f32>, !torch.none, !torch.float, !torch.bool, !torch.none, !torch.bool) -> (!torch.vtensor<[1,1,1],f32>)
  return %0 : !torch.vtensor<[1,1,1],f32>
}

// input: 1x2x4xf32=0.25 0.25 1.25 -1.75 0 1.5 0.5 0.25
// input: 1x2x2xf32=-2 1.75 -1.25 -0.75
// input: 1x2x2xf32=0.75 -0.25 0.25 0.5
// input: 2x3xf32=-1.5 -2 2 1.25 -1.5 0.75
// input: 1x1x1x2xf32=0 1
// input: 1x1x1x2xf32=-1.5 0.75
// gives: 1x2x4xf32=-0.763616 0.4227182 -1.026675 0.5396333 -1.150957 0.6418213 -1.055256 0.667956
// gives: 1x1x3x2xf32=0 1 -2 1.75 -1.25 -0.75
// gives: 1x1x3x2xf32=-1.5 0.75 0.75 -0.25 0.25 0.5
// gives: 1x2x2x3xf32=-1.323682 -2.044187 -inf 2.221267 -0.04060721 -0.006040156 -2.60047 -3.923187 -inf 1.426318 -1.892586 0.1907741
func.func @causal_after_a_past(%a: !torch.vtensor<[1,2,4],f32>, %b: !torch.vtensor<[1,2,2],f32>, %c: !torch.vtensor<[1,2,2],f32>, %d: !torch.vtensor<[2,3],f32>, %e: !torch.vtensor<[1,1,1,2],f32>, %f: !torch.vtensor<[1,1,1,2],f32>) -> (!torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,2,2,3],f32>) attributes {torch.onnx_meta.opset_version = 23 : si64} {
  %0:4 = torch.operator "onnx.Attention"(%a, %b, %c, %d, %e, %f) {torch.onnx.q_num_heads = 2 : si64, torch.onnx.kv_num_heads = 1 : si64, torch.onnx.is_causal = 1 : si64, torch.onnx.softcap = 2.000000e+00 : f32, torch.onnx.qk_matmul_output_mode = 2 : si64} : (!torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[2,3],f32>, !torch.vtensor<[1,1,1,2],f32>, !torch.vtensor<[1,1,1,2],f32>) -> (!torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,2,2,3],f32>)
  return %0#0, %0#1, %0#2, %0#3 : !torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,2,2,3],f32>
}

// input: 2x1x2x2xf32=1 2 -1 -0.25 -1.5 -2 -2 -0.25
// input: 2x1x4x2xf32=-1.5 1 -1.25 0.5 0.25 -0.75 -0.25 2 2 -1 2 -1.25 1.25 -0.75 0.75 0.75
// input: 2x1x4x1xf32=1.5 -0.5 1.75 1.5 -2 -1.75 -1.5 0.5
// input: 2x3xi1=1 1 0 0 1 1
// input: 2xi64=3 2
// gives: 2x1x2x1xf32=0.7591202 0.1786005 -2 -1.75
func.func @padded_keys_and_a_short_mask(%a: !torch.vtensor<[2,1,2,2],f32>, %b: !torch.vtensor<[2,1,4,2],f32>, %c: !torch.vtensor<[2,1,4,1],f32>, %d: !torch.vtensor<[2,3],i1>, %e: !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,1,2,1],f32> attributes {torch.onnx_meta.opset_version = 24 : si64} {
  %none = torch.constant.none
  %0 = torch.operator "onnx.Attention"(%a, %b, %c, %d, %none, %none, %e) {torch.onnx.is_causal = 1 : si64} : (!torch.vtensor<[2,1,2,2],f32>, !torch.vtensor<[2,1,4,2],f32>, !torch.vtensor<[2,1,4,1],f32>, !torch.vtensor<[2,3],i1>, !torch.none, !torch.none, !torch.vtensor<[2],si64>) -> (!torch.vtensor<[2,1,2,1],f32>)
  return %0 : !torch.vtensor<[2,1,2,1],f32>
}

// input: 1x1x4x1xf32=-0.5 -1.5 -1.75 1.75
// input: 1x1x4x1xf32=0.5 -2 -1 0.75
// input: 1x1x4x1xf32=-1 1 -1 0.5
// gives: 1x1x4x1xf32=-1 0.9540453 0.7039055 0.4329787
func.func @sliding_window(%a: !torch.vtensor<[1,1,4,1],f32>, %b: !torch.vtensor<[1,1,4,1],f32>, %c: !torch.vtensor<[1,1,4,1],f32>) -> !torch.vtensor<[1,1,4,1],f32> attributes {torch.onnx_meta.opset_version = 25 : si64} {
  %0 = torch.operator "onnx.Attention"(%a, %b, %c) {torch.onnx.left_window_size = 1 : si64, torch.onnx.right_window_size = 0 : si64} : (!torch.vtensor<[1,1,4,1],f32>, !torch.vtensor<[1,1,4,1],f32>, !torch.vtensor<[1,1,4,1],f32>) -> (!torch.vtensor<[1,1,4,1],f32>)
  return %0 : !torch.vtensor<[1,1,4,1],f32>
}

// input: 1x1x2x6xf32=-1.75 1.25 1 0.25 0.75 -1.75 0.5 -0.25 -2 -2 -0.25 1
// input: 3x2xf32=0.75 -1.5 -1.5 -1 -0.5 -1.5
// input: 3x2xf32=-2 -0.5 -1.75 -1.25 -1.25 -0.5
// input: 1x2xi64=2 0
// gives: 1x1x2x6xf32=2.4375 1.5625 -1.375 -0.875 0.75 -1.75 -0.125 -1.1875 2 4 -0.25 1
func.func @rotates_neighbours_in_part(%a: !torch.vtensor<[1,1,2,6],f32>, %b: !torch.vtensor<[3,2],f32>, %c: !torch.vtensor<[3,2],f32>, %d: !torch.vtensor<[1,2],si64>) -> !torch.vtensor<[1,1,2,6],f32> attributes {torch.onnx_meta.opset_version = 23 : si64} {
  %0 = torch.operator "onnx.RotaryEmbedding"(%a, %b, %c, %d) {torch.onnx.interleaved = 1 : si64, torch.onnx.rotary_embedding_dim = 4 : si64} : (!torch.vtensor<[1,1,2,6],f32>, !torch.vtensor<[3,2],f32>, !torch.vtensor<[3,2],f32>, !torch.vtensor<[1,2],si64>) -> (!torch.vtensor<[1,1,2,6],f32>)
  return %0 : !torch.vtensor<[1,1,2,6],f32>
}

// input: 1x2x8xf32=-0.25 -2 -0.25 1.75 1.75 -1.5 -0.75 0.75 -2 0.25 1.5 1.25 -1.75 -1 -1.75 0
// input: 1xi64=1
// input: 3x2xf32=2 1.25 1 1 -0.75 2
// input: 3x2xf32=-1.5 -1.5 -0.5 -0.25 -0.75 -0.25
// gives: 1x2x8xf32=-0.375 -1.5625 -0.125 2.25 1.375 -1.3125 -1.625 1.125 2.625 0.8125 0.375 2.4375 0 -2 2.625 0.25
func.func @rotates_from_an_offset(%a: !torch.vtensor<[1,2,8],f32>, %b: !torch.vtensor<[1],si64>, %c: !torch.vtensor<[3,2],f32>, %d: !torch.vtensor<[3,2],f32>) -> !torch.vtensor<[1,2,8],f32> attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %0 = torch.operator "onnx.RotaryEmbedding"(%a, %b, %c, %d) : (!torch.vtensor<[1,2,8],f32>, !torch.vtensor<[1],si64>, !torch.vtensor<[3,2],f32>, !torch.vtensor<[3,2],f32>) -> (!torch.vtensor<[1,2,8],f32>)
  return %0 : !torch.vtensor<[1,2,8],f32>
}

// input: 1x1x4xf32=1.5 -0.25 -0.25 0.5
// input: 1x1x2xf32=-1.75 1.75
// input: 1x1x2xf32=1.75 -2
// input: 1x1x2x2xf32=0.5 2 -1.75 -1.5
// input: 1x1x2x2xf32=-1.75 1.75 -0.25 2
// input: 1xi32=2
// input: i32=3
// input: 3x1xf32=-1.75 0.75 0.5
// input: 3x1xf32=0.25 0.5 -1.5
// gives: 1x1x4xf32=-0.2564517 1.996466 0.9281185 -1.086539
// gives: 1x1x3x2xf32=0.5 2 -1.75 -1.5 1.75 3.5
// gives: 1x1x3x2xf32=-1.75 1.75 -0.25 2 1.75 -2
func.func @group_query_step(%a: !torch.vtensor<[1,1,4],f32>, %b: !torch.vtensor<[1,1,2],f32>, %c: !torch.vtensor<[1,1,2],f32>, %d: !torch.vtensor<[1,1,2,2],f32>, %e: !torch.vtensor<[1,1,2,2],f32>, %f: !torch.vtensor<[1],si32>, %g: !torch.vtensor<[],si32>, %h: !torch.vtensor<[3,1],f32>, %i: !torch.vtensor<[3,1],f32>) -> (!torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>) attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %0:3 = torch.operator "onnx.GroupQueryAttention"(%a, %b, %c, %d, %e, %f, %g, %h, %i) {torch.onnx.num_heads = 2 : si64, torch.onnx.kv_num_heads = 1 : si64, torch.onnx.do_rotary = 1 : si64} : (!torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,1,2],f32>, !torch.vtensor<[1,1,2],f32>, !torch.vtensor<[1,1,2,2],f32>, !torch.vtensor<[1,1,2,2],f32>, !torch.vtensor<[1],si32>, !torch.vtensor<[],si32>, !torch.vtensor<[3,1],f32>, !torch.vtensor<[3,1],f32>) -> (!torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>)
  return %0#0, %0#1, %0#2 : !torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>
}

// input: 1x2x6xf32=-2 0.5 1.25 1.75 1.25 -0.25 1.75 -2 0.75 0 0.75 1.5
// input: 1xi32=1
// input: i32=2
// gives: 1x2x2xf32=1.25 -0.25 0.8175759 1.263484
// gives: 1x1x2x2xf32=1.25 1.75 0.75 0
// gives: 1x1x2x2xf32=1.25 -0.25 0.75 1.5
func.func @group_query_packed_prompt(%a: !torch.vtensor<[1,2,6],f32>, %b: !torch.vtensor<[1],si32>, %c: !torch.vtensor<[],si32>) -> (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,1,2,2],f32>, !torch.vtensor<[1,1,2,2],f32>) attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %none = torch.constant.none
  %0:3 = torch.operator "onnx.GroupQueryAttention"(%a, %none, %none, %none, %none, %b, %c) {torch.onnx.num_heads = 1 : si64, torch.onnx.kv_num_heads = 1 : si64} : (!torch.vtensor<[1,2,6],f32>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.vtensor<[1],si32>, !torch.vtensor<[],si32>) -> (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,1,2,2],f32>, !torch.vtensor<[1,1,2,2],f32>)
  return %0#0, %0#1, %0#2 : !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,1,2,2],f32>, !torch.vtensor<[1,1,2,2],f32>
}

// input: 1x2x2xf32=-1.5 1.25 -2 -0.25
// input: 1x3x2xf32=-1.75 -1 2 -0.5 0.5 2
// input: 1x3x2xf32=2 -1.75 -0.75 2 1 -0.25
// input: 1x2x3xf32=-1.75 0.75 -1.5 1.75 -1 -0.25
// input: 1x2x2xf32=-0 0 -0 -0
// gives: 1x2x2xf32=1.125022 -0.4814885 1.995909 -1.743972
func.func @tm_tensor(%a: tensor<1x2x2xf32>, %b: tensor<1x3x2xf32>, %c: tensor<1x3x2xf32>, %d: tensor<1x2x3xf32>, %e: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %0 = "tm_tensor.attention"(%a, %b, %c, %d, %e) {operandSegmentSizes = array<i32: 4, 1>} : (tensor<1x2x2xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>, tensor<1x2x3xf32>, tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>)
  return %0 : tensor<1x2x2xf32>
}

// input: 1x2x2xf32=-1.5 1.25 -2 -0.25
// input: 1x3x2xf32=-1.75 -1 2 -0.5 0.5 2
// input: 1x3x2xf32=2 -1.75 -0.75 2 1 -0.25
// input: 3x2xi1=1 0 1 1 0 1
// gives: 1x2x2xf32=-0.54139 -0.3410139 1.715532 1.474161
func.func @maps_body_and_mask(%a: tensor<1x2x2xf32>, %b: tensor<1x3x2xf32>, %c: tensor<1x3x2xf32>, %d: tensor<3x2xi1>) -> tensor<1x2x2xf32> {
  %scale = arith.constant 0.5 : f32
  %0 = iree_linalg_ext.attention <{indexing_maps = [affine_map<(b, m, k, s, n) -> (b, m, k)>, affine_map<(b, m, k, s, n) -> (b, s, k)>, affine_map<(b, m, k, s, n) -> (b, s, n)>, affine_map<(b, m, k, s, n) -> ()>, affine_map<(b, m, k, s, n) -> (s, m)>, affine_map<(b, m, k, s, n) -> (b, n, m)>]}> ins(%a, %b, %c, %scale, %d : tensor<1x2x2xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>, f32, tensor<3x2xi1>) outs(%a : tensor<1x2x2xf32>) {
  ^bb0(%x: f32):
    %y = arith.negf %x : f32
    iree_linalg_ext.yield %y : f32
  } -> tensor<1x2x2xf32>
  return %0 : tensor<1x2x2xf32>
}

// input: 1x2x2xf32=-1.5 1.25 -2 -0.25
// input: 1x3x2xf32=-1.75 -1 2 -0.5 0.5 2
// input: 1x3x2xf32=2 -1.75 -0.75 2 1 -0.25
// input: 1x2x2xf32=0.25 0 0.25 1.25
// input: 1x2xf32=0 -0.75
// input: 1x2xf32=1 1.75
// gives: 1x2x2xf32=-0.4769678 1.839339 -0.3794163 1.992168
// gives: 1x2xf32=2.614885 2.795222
// gives: 1x2xf32=1.313381 1.476982
func.func @online_carries_on(%a: tensor<1x2x2xf32>, %b: tensor<1x3x2xf32>, %c: tensor<1x3x2xf32>, %d: tensor<1x2x2xf32>, %e: tensor<1x2xf32>, %f: tensor<1x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>) {
  %scale = arith.constant 0.5 : f32
  %0:3 = iree_linalg_ext.online_attention <{indexing_maps = [affine_map<(b, m, k, s, n) -> (b, m, k)>, affine_map<(b, m, k, s, n) -> (b, s, k)>, affine_map<(b, m, k, s, n) -> (b, s, n)>, affine_map<(b, m, k, s, n) -> ()>, affine_map<(b, m, k, s, n) -> (b, m, n)>, affine_map<(b, m, k, s, n) -> (b, m)>, affine_map<(b, m, k, s, n) -> (b, m)>]}> ins(%a, %b, %c, %scale : tensor<1x2x2xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>, f32) outs(%d, %e, %f : tensor<1x2x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>) {
  ^bb0(%x: f32):
    %y = arith.negf %x : f32
    iree_linalg_ext.yield %y : f32
  } -> tensor<1x2x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>
  return %0#0, %0#1, %0#2 : tensor<1x2x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>
}
