// input: 3x2x1xf32=0.25 -0.25 2 -1 -0.25 2
// input: 2x4x1xf32=0.5 -0.5 -1 0 -0.5 1.5 2 -0.25
// input: 2x4x1xf32=0.75 -1.25 0.25 -1.5 -1.75 -1.25 -2 1.5
// input: 2x8xf32=-1.25 1.75 -1.5 0.75 2 -1.75 -2 -1 -0.5 0 -2 -1.75 0.5 -1.75 -2 -0.5
// input: 2xi32=2 3
// input: 2x2x1xf32=1.5 0.25 -2 0.25
// input: 2x2x1xf32=-0.5 2 0.25 0.25
// gives: 3x2x2x1xf32=-0.08453737 -0.1340545 -0.22029 -0.05358516 -0.03092229 -0.03215184 -0.5770504 -0.02261642 0 -0.0464097 0 -0.06753126
// gives: 2x2x1xf32=-0.03092229 -0.0464097 -0.22029 -0.05358516
// gives: 2x2x1xf32=-0.1069547 -0.1691909 -0.7646766 -0.5357208
func.func @lstm_both_ways_with_lengths(%a: !torch.vtensor<[3,2,1],f32>, %b: !torch.vtensor<[2,4,1],f32>, %c: !torch.vtensor<[2,4,1],f32>, %d: !torch.vtensor<[2,8],f32>, %e: !torch.vtensor<[2],si32>, %f: !torch.vtensor<[2,2,1],f32>, %g: !torch.vtensor<[2,2,1],f32>) -> (!torch.vtensor<[3,2,2,1],f32>, !torch.vtensor<[2,2,1],f32>, !torch.vtensor<[2,2,1],f32>) attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %0:3 = torch.operator "onnx.LSTM"(%a, %b, %c, %d, %e, %f, %g) {torch.onnx.hidden_size = 1 : si64, torch.onnx.direction = "bidirectional"} : (!torch.vtensor<[3,2,1],f32>, !torch.vtensor<[2,4,1],f32>, !torch.vtensor<[2,4,1],f32>, !torch.vtensor<[2,8],f32>, !torch.vtensor<[2],si32>, !torch.vtensor<[2,2,1],f32>, !torch.vtensor<[2,2,1],f32>) -> (!torch.vtensor<[3,2,2,1],f32>, !torch.vtensor<[2,2,1],f32>, !torch.vtensor<[2,2,1],f32>)
  return %0#0, %0#1, %0#2 : !torch.vtensor<[3,2,2,1],f32>, !torch.vtensor<[2,2,1],f32>, !torch.vtensor<[2,2,1],f32>
}

// input: 2x3x1xf32=0.25 2 -0.25 -0.25 -1 2
// input: 2x3x1xf32=-1.75 -1.5 -1.75 0 -1 1.5
// input: 2x3x1xf32=0.25 -0.75 1.25 -1.25 -1 -1.5
// input: 2x6xf32=-1 -0.5 1.5 -0.5 1 1.5 -1.5 1 1.25 -0.75 1.5 1.25
// input: 2xi32=2 3
// input: 2x2x1xf32=1.5 -2 0.25 0.25
// gives: 2x3x2x1xf32=1.055112 0.66337 -0.9386533 -0.6865296 0 0 0.7955793 0.8023825 0.875205 -0.3442707 -0.9404997 0.9461654
// gives: 2x2x1xf32=-0.9386533 0.66337 -0.9404997 0.8023825
func.func @gru_with_the_batch_first(%a: !torch.vtensor<[2,3,1],f32>, %b: !torch.vtensor<[2,3,1],f32>, %c: !torch.vtensor<[2,3,1],f32>, %d: !torch.vtensor<[2,6],f32>, %e: !torch.vtensor<[2],si32>, %f: !torch.vtensor<[2,2,1],f32>) -> (!torch.vtensor<[2,3,2,1],f32>, !torch.vtensor<[2,2,1],f32>) attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %0:2 = torch.operator "onnx.GRU"(%a, %b, %c, %d, %e, %f) {torch.onnx.hidden_size = 1 : si64, torch.onnx.direction = "bidirectional", torch.onnx.layout = 1 : si64, torch.onnx.linear_before_reset = 1 : si64} : (!torch.vtensor<[2,3,1],f32>, !torch.vtensor<[2,3,1],f32>, !torch.vtensor<[2,3,1],f32>, !torch.vtensor<[2,6],f32>, !torch.vtensor<[2],si32>, !torch.vtensor<[2,2,1],f32>) -> (!torch.vtensor<[2,3,2,1],f32>, !torch.vtensor<[2,2,1],f32>)
  return %0#0, %0#1 : !torch.vtensor<[2,3,2,1],f32>, !torch.vtensor<[2,2,1],f32>
}

// input: 2x1x1xf32=-1.25 -1.5
// input: 1x6x1xf32=0.5 -0.25 -1.25 2 -1 -1.5
// input: 1x6x2xf32=0 -0.5 0 -0.75 0 -0.25 0.25 1.75 -1.25 -0.25 1.25 1.75
// input: 1x12xf32=-1 2 1.75 -1 0 1 -0.75 -1.25 -1.5 -0.25 0 1
// gives: 2x1x1x2xf32=0.7760955 0.2566108 0.5777042 0.4665307
// gives: 1x1x2xf32=0.5777042 0.4665307
func.func @gru_resets_first(%a: !torch.vtensor<[2,1,1],f32>, %b: !torch.vtensor<[1,6,1],f32>, %c: !torch.vtensor<[1,6,2],f32>, %d: !torch.vtensor<[1,12],f32>) -> (!torch.vtensor<[2,1,1,2],f32>, !torch.vtensor<[1,1,2],f32>) attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %0:2 = torch.operator "onnx.GRU"(%a, %b, %c, %d) {torch.onnx.hidden_size = 2 : si64} : (!torch.vtensor<[2,1,1],f32>, !torch.vtensor<[1,6,1],f32>, !torch.vtensor<[1,6,2],f32>, !torch.vtensor<[1,12],f32>) -> (!torch.vtensor<[2,1,1,2],f32>, !torch.vtensor<[1,1,2],f32>)
  return %0#0, %0#1 : !torch.vtensor<[2,1,1,2],f32>, !torch.vtensor<[1,1,2],f32>
}

// input: 2x1x1xf32=-0.5 0
// input: 1x8x1xf32=0.5 1 0 -1.25 -2 0 1.5 0.25
// input: 1x8x2xf32=-2 -1.75 1.5 -0.75 1.25 -1.5 1.75 -1.5 0.75 -0.25 -1.5 -0.75 -0.25 -1.25 -0.25 -1.5
// input: 1x1x2xf32=0.5 2
// input: 1x1x2xf32=-0.5 -0.25
// input: 1x6xf32=0.75 1.75 -1.25 -1.5 -0.5 2
// gives: 2x1x1x2xf32=-0.04774371 -0.03781628 -0.09875238 -0.02378922
// gives: 1x1x2xf32=-0.09875238 -0.02378922
func.func @peepholes(%a: !torch.vtensor<[2,1,1],f32>, %b: !torch.vtensor<[1,8,1],f32>, %c: !torch.vtensor<[1,8,2],f32>, %d: !torch.vtensor<[1,1,2],f32>, %e: !torch.vtensor<[1,1,2],f32>, %f: !torch.vtensor<[1,6],f32>) -> (!torch.vtensor<[2,1,1,2],f32>, !torch.vtensor<[1,1,2],f32>) attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %none = torch.constant.none
  %0:2 = torch.operator "onnx.LSTM"(%a, %b, %c, %none, %none, %d, %e, %f) {torch.onnx.hidden_size = 2 : si64} : (!torch.vtensor<[2,1,1],f32>, !torch.vtensor<[1,8,1],f32>, !torch.vtensor<[1,8,2],f32>, !torch.none, !torch.none, !torch.vtensor<[1,1,2],f32>, !torch.vtensor<[1,1,2],f32>, !torch.vtensor<[1,6],f32>) -> (!torch.vtensor<[2,1,1,2],f32>, !torch.vtensor<[1,1,2],f32>)
  return %0#0, %0#1 : !torch.vtensor<[2,1,1,2],f32>, !torch.vtensor<[1,1,2],f32>
}

// input: 2x1x1xf32=1 -3
// input: 1x1x1xf32=1
// input: 1x1x1xf32=0.5
// gives: 2x1x1x1xf32=0.75 -0.5
// gives: 1x1x1xf32=0.75
func.func @clipped_leaky_and_backwards(%a: !torch.vtensor<[2,1,1],f32>, %b: !torch.vtensor<[1,1,1],f32>, %c: !torch.vtensor<[1,1,1],f32>) -> (!torch.vtensor<[2,1,1,1],f32>, !torch.vtensor<[1,1,1],f32>) attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %0:2 = torch.operator "onnx.RNN"(%a, %b, %c) {torch.onnx.hidden_size = 1 : si64, torch.onnx.direction = "reverse", torch.onnx.clip = 2.000000e+00 : f32, torch.onnx.activations = ["LeakyRelu"], torch.onnx.activation_alpha = [2.500000e-01 : f32]} : (!torch.vtensor<[2,1,1],f32>, !torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,1,1],f32>) -> (!torch.vtensor<[2,1,1,1],f32>, !torch.vtensor<[1,1,1],f32>)
  return %0#0, %0#1 : !torch.vtensor<[2,1,1,1],f32>, !torch.vtensor<[1,1,1],f32>
}

// input: 1x1x1xf32=1
// input: 1x3x1xf32=1
// input: 1x3x1xf32=1
// rejected: the wrong shape for operand 2
func.func @too_few_gates(%a: !torch.vtensor<[1,1,1],f32>, %b: !torch.vtensor<[1,3,1],f32>, %c: !torch.vtensor<[1,3,1],f32>) -> !torch.vtensor<[1,1,1,1],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %0 = torch.operator "onnx.LSTM"(%a, %b, %c) {torch.onnx.hidden_size = 1 : si64} : (!torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,3,1],f32>, !torch.vtensor<[1,3,1],f32>) -> !torch.vtensor<[1,1,1,1],f32>
  return %0 : !torch.vtensor<[1,1,1,1],f32>
}
