// Windows, resizes and transforms in ONNX. The results are ONNX Runtime's or onnx.reference's.

// input: 1x1x4xf32=1 2 3 4
// input: 1x1x2xf32=1 10
// gives: 1x1x4xf32=10 21 32 43
func.func @same_lower(%a: !torch.vtensor<[1,1,4],f32>, %b: !torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[1,1,4],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %r = torch.operator "onnx.Conv"(%a, %b) {torch.onnx.auto_pad = "SAME_LOWER"} : (!torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[1,1,4],f32>
  return %r : !torch.vtensor<[1,1,4],f32>
}

// input: 1x1x3xf32=1 2 3
// input: 1x1x3xf32=1 10 100
// gives: 1x1x6xf32=10 102 20 203 30 300
func.func @output_shape_crops_the_start_more(%a: !torch.vtensor<[1,1,3],f32>, %b: !torch.vtensor<[1,1,3],f32>) -> !torch.vtensor<[1,1,6],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %r = torch.operator "onnx.ConvTranspose"(%a, %b) {torch.onnx.strides = [2 : si64], torch.onnx.output_shape = [6 : si64]} : (!torch.vtensor<[1,1,3],f32>, !torch.vtensor<[1,1,3],f32>) -> !torch.vtensor<[1,1,6],f32>
  return %r : !torch.vtensor<[1,1,6],f32>
}

// input: 1x1x1x3xui8=1 2 3
// input: 2x1x1x2xui8=1 2 3 4
// input: ui8=2
// input: 2xui8=0 9
// gives: 1x2x1x3xi32=-2 -1 2 5 6 -5
func.func @zero_point_for_each_feature(%a: !torch.vtensor<[1,1,1,3],ui8>, %b: !torch.vtensor<[2,1,1,2],ui8>, %c: !torch.vtensor<[],ui8>, %d: !torch.vtensor<[2],ui8>) -> !torch.vtensor<[1,2,1,3],si32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %r = torch.operator "onnx.ConvInteger"(%a, %b, %c, %d) {torch.onnx.pads = [0 : si64, 1 : si64, 0 : si64, 0 : si64]} : (!torch.vtensor<[1,1,1,3],ui8>, !torch.vtensor<[2,1,1,2],ui8>, !torch.vtensor<[],ui8>, !torch.vtensor<[2],ui8>) -> !torch.vtensor<[1,2,1,3],si32>
  return %r : !torch.vtensor<[1,2,1,3],si32>
}

// input: 1x1x3xui8=37 13 63
// input: f32=0.125
// input: ui8=100
// input: 2x1x2xui8=3 9 9 1
// input: 2xf32=0.11 0.7
// input: 2xui8=4 4
// input: f32=0.1
// input: ui8=128
// input: 2xi32=3 -7
// gives: 1x2x2xui8=77 115 75 0
func.func @scale_for_each_feature(%a: !torch.vtensor<[1,1,3],ui8>, %b: !torch.vtensor<[],f32>, %c: !torch.vtensor<[],ui8>, %d: !torch.vtensor<[2,1,2],ui8>, %e: !torch.vtensor<[2],f32>, %f: !torch.vtensor<[2],ui8>, %g: !torch.vtensor<[],f32>, %h: !torch.vtensor<[],ui8>, %i: !torch.vtensor<[2],si32>) -> !torch.vtensor<[1,2,2],ui8> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %r = torch.operator "onnx.QLinearConv"(%a, %b, %c, %d, %e, %f, %g, %h, %i) : (!torch.vtensor<[1,1,3],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[2,1,2],ui8>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[2],si32>) -> !torch.vtensor<[1,2,2],ui8>
  return %r : !torch.vtensor<[1,2,2],ui8>
}

// input: 1x2x2xf32=1 2 3 4
// input: 1x1x2xf32=1 2
// rejected: channels
func.func @channels_do_not_fit(%a: !torch.vtensor<[1,2,2],f32>, %b: !torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[1,1,1],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %r = torch.operator "onnx.Conv"(%a, %b) : (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[1,1,1],f32>
  return %r : !torch.vtensor<[1,1,1],f32>
}

// input: 1x1x2x2xf32=1 2 3 4
// input: 1x1x1x2xf32=1 10
// input: 1x4x2x1xf32=-0.25 0.75 -0.75 -0.75 0.25 -0.75 -0.5 -0.5
// input: 1xf32=0.5
// input: 1x2x2x1xf32=-6 6 -3 -8
// gives: 1x1x2x1xf32=-60.625 -158.375
func.func @deformed(%a: !torch.vtensor<[1,1,2,2],f32>, %b: !torch.vtensor<[1,1,1,2],f32>, %c: !torch.vtensor<[1,4,2,1],f32>, %d: !torch.vtensor<[1],f32>, %e: !torch.vtensor<[1,2,2,1],f32>) -> !torch.vtensor<[1,1,2,1],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %r = torch.operator "onnx.DeformConv"(%a, %b, %c, %d, %e) : (!torch.vtensor<[1,1,2,2],f32>, !torch.vtensor<[1,1,1,2],f32>, !torch.vtensor<[1,4,2,1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1,2,2,1],f32>) -> !torch.vtensor<[1,1,2,1],f32>
  return %r : !torch.vtensor<[1,1,2,1],f32>
}

// input: 1x2x2x3xf32=-9 8 4 -6 -1 -7 -2 -7 0 2 4 -4
// gives: 1x2x1x2xf32=8 8 4 4
// gives: 1x2x1x2xi64=2 2 9 9
func.func @indices_in_column_order(%a: !torch.vtensor<[1,2,2,3],f32>) -> (!torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,2,1,2],si64>) attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %r:2 = torch.operator "onnx.MaxPool"(%a) {torch.onnx.kernel_shape = [2 : si64, 2 : si64], torch.onnx.storage_order = 1 : si64} : (!torch.vtensor<[1,2,2,3],f32>) -> (!torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,2,1,2],si64>)
  return %r#0, %r#1 : !torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,2,1,2],si64>
}

// input: 1x1x2xf32=1 2
// gives: 1x1x1xf32=1
func.func @last_window_starts_on_padding(%a: !torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[1,1,1],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %r = torch.operator "onnx.AveragePool"(%a) {torch.onnx.kernel_shape = [3 : si64], torch.onnx.strides = [3 : si64], torch.onnx.pads = [1 : si64, 1 : si64], torch.onnx.ceil_mode = 1 : si64, torch.onnx.count_include_pad = 1 : si64} : (!torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[1,1,1],f32>
  return %r : !torch.vtensor<[1,1,1],f32>
}

// input: 1x2x3xf32=-8 7 5 -8 -6 3
// gives: 1x2x1xf32=9.932884 9.105749
func.func @norm_of_each_plane(%a: !torch.vtensor<[1,2,3],f32>) -> !torch.vtensor<[1,2,1],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.GlobalLpPool"(%a) {torch.onnx.p = 3 : si64} : (!torch.vtensor<[1,2,3],f32>) -> !torch.vtensor<[1,2,1],f32>
  return %r : !torch.vtensor<[1,2,1],f32>
}

// input: 1x2x2xf32=1 2 3 4
// input: 1x2x2xi64=1 2 4 7
// gives: 1x2x4xf32=0 1 2 0 3 0 0 4
func.func @unpool(%a: !torch.vtensor<[1,2,2],f32>, %b: !torch.vtensor<[1,2,2],si64>) -> !torch.vtensor<[1,2,4],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %r = torch.operator "onnx.MaxUnpool"(%a, %b) {torch.onnx.kernel_shape = [2 : si64], torch.onnx.strides = [2 : si64]} : (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],si64>) -> !torch.vtensor<[1,2,4],f32>
  return %r : !torch.vtensor<[1,2,4],f32>
}

// input: 1x2x3xf32=1 2 3 4 5 6
// input: 2xi64=1 3
// input: 2xi64=1 2
// gives: 1x1x1x3xf32=6 8 6
func.func @padded_columns(%a: !torch.vtensor<[1,2,3],f32>, %b: !torch.vtensor<[2],si64>, %c: !torch.vtensor<[2],si64>) -> !torch.vtensor<[1,1,1,3],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %r = torch.operator "onnx.Col2Im"(%a, %b, %c) {torch.onnx.pads = [0 : si64, 1 : si64, 0 : si64, 0 : si64]} : (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[1,1,1,3],f32>
  return %r : !torch.vtensor<[1,1,1,3],f32>
}

// input: 1x5xf32=1 2 3 4 5
// input: 2xi64=2 2
// gives: 2x2xf32=2 3 0 0
func.func @crop_and_pad_oddly(%a: !torch.vtensor<[1,5],f32>, %b: !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,2],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %r = torch.operator "onnx.CenterCropPad"(%a, %b) {torch.onnx.axes = [-1 : si64, 0 : si64]} : (!torch.vtensor<[1,5],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}

// input: 1x2xf32=1 2
// input: 2xf32=1 2
// gives: 1x4xf32=1 1.5 2 2
func.func @upsample_before_resize(%a: !torch.vtensor<[1,2],f32>, %b: !torch.vtensor<[2],f32>) -> !torch.vtensor<[1,4],f32> attributes {torch.onnx_meta.opset_version = 9 : si64} {
  %r = torch.operator "onnx.Upsample"(%a, %b) {torch.onnx.mode = "linear"} : (!torch.vtensor<[1,2],f32>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[1,4],f32>
  return %r : !torch.vtensor<[1,4],f32>
}

// input: 3xf32=1 5 2
// input: 2xf32=0.25 1.25
// input: 1xi64=5
// gives: 5xf32=3 5 3.5 2 9
func.func @extrapolation(%a: !torch.vtensor<[3],f32>, %b: !torch.vtensor<[2],f32>, %c: !torch.vtensor<[1],si64>) -> !torch.vtensor<[5],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %none = torch.constant.none
  %r = torch.operator "onnx.Resize"(%a, %b, %none, %c) {torch.onnx.mode = "linear", torch.onnx.coordinate_transformation_mode = "tf_crop_and_resize", torch.onnx.extrapolation_value = 9.0 : f32} : (!torch.vtensor<[3],f32>, !torch.vtensor<[2],f32>, !torch.none, !torch.vtensor<[1],si64>) -> !torch.vtensor<[5],f32>
  return %r : !torch.vtensor<[5],f32>
}

// input: 4xf32=1 2 3 4
// input: 1xi64=2
// gives: 2xf32=2 4
func.func @exact_ties_follow_the_mode(%a: !torch.vtensor<[4],f32>, %b: !torch.vtensor<[1],si64>) -> !torch.vtensor<[2],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %none = torch.constant.none
  %r = torch.operator "onnx.Resize"(%a, %none, %none, %b) {torch.onnx.nearest_mode = "round_prefer_ceil"} : (!torch.vtensor<[4],f32>, !torch.none, !torch.none, !torch.vtensor<[1],si64>) -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// input: 7xf32=-3 -1 2 6 9 -4 -3
// input: 1xi64=3
// gives: 3xf32=-1.071429 4.764706 -0.8571429
func.func @antialias_without_the_outside(%a: !torch.vtensor<[7],f32>, %b: !torch.vtensor<[1],si64>) -> !torch.vtensor<[3],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %none = torch.constant.none
  %r = torch.operator "onnx.Resize"(%a, %none, %none, %b) {torch.onnx.mode = "linear", torch.onnx.antialias = 1 : si64, torch.onnx.exclude_outside = 1 : si64} : (!torch.vtensor<[7],f32>, !torch.none, !torch.none, !torch.vtensor<[1],si64>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 2xi32=1 2
// input: 1xi64=3
// unsupported: interpolation of i32
func.func @linear_integers(%a: !torch.vtensor<[2],si32>, %b: !torch.vtensor<[1],si64>) -> !torch.vtensor<[3],si32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %none = torch.constant.none
  %r = torch.operator "onnx.Resize"(%a, %none, %none, %b) {torch.onnx.mode = "linear"} : (!torch.vtensor<[2],si32>, !torch.none, !torch.none, !torch.vtensor<[1],si64>) -> !torch.vtensor<[3],si32>
  return %r : !torch.vtensor<[3],si32>
}

// input: 1x1x2x3xf32=-1 -2 -3 -4 -5 -6
// input: 1x5xf32=0 1 0 6 1
// gives: 1x1x1x3xf32=-2 0 0
func.func @bins_with_no_elements(%a: !torch.vtensor<[1,1,2,3],f32>, %b: !torch.vtensor<[1,5],f32>) -> !torch.vtensor<[1,1,1,3],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.MaxRoiPool"(%a, %b) {torch.onnx.pooled_shape = [1 : si64, 3 : si64]} : (!torch.vtensor<[1,1,2,3],f32>, !torch.vtensor<[1,5],f32>) -> !torch.vtensor<[1,1,1,3],f32>
  return %r : !torch.vtensor<[1,1,1,3],f32>
}

// input: 1x3x2xf32=-8 -4 -4 1 7 -1
// gives: 1x4x1xf32=-2.25 -4.25 1.75 -3.25
func.func @signal_from_a_half(%a: !torch.vtensor<[1,3,2],f32>) -> !torch.vtensor<[1,4,1],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %r = torch.operator "onnx.DFT"(%a) {torch.onnx.inverse = 1 : si64, torch.onnx.onesided = 1 : si64} : (!torch.vtensor<[1,3,2],f32>) -> !torch.vtensor<[1,4,1],f32>
  return %r : !torch.vtensor<[1,4,1],f32>
}

// input: 1x5x2xf32=-6 5 -4 -9 6 4 9 7 0 2
// input: i64=2
// input: 3xf32=1 2 1
// gives: 1x2x3x2xf32=-8 -9 -24.05256 24.12436 14.05256 -0.1243557 24 20 7.392305 -19.58846 -13.3923 11.58846
func.func @both_sides_of_each_frame(%a: !torch.vtensor<[1,5,2],f32>, %b: !torch.vtensor<[],si64>, %c: !torch.vtensor<[3],f32>) -> !torch.vtensor<[1,2,3,2],f32> attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %r = torch.operator "onnx.STFT"(%a, %b, %c) {torch.onnx.onesided = 0 : si64} : (!torch.vtensor<[1,5,2],f32>, !torch.vtensor<[],si64>, !torch.vtensor<[3],f32>) -> !torch.vtensor<[1,2,3,2],f32>
  return %r : !torch.vtensor<[1,2,3,2],f32>
}
