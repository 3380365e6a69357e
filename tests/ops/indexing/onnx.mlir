// ONNX's indexing ops. The answers are onnx.reference's, or else the specification's.

// input: 2x3xf32=1 2 3 4 5 6
// input: 1x2xi32=-1 0
// gives: 2x1x2xf32=3 1 6 4
func.func @gather_wraps(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[1,2],si32>) -> !torch.vtensor<[2,1,2],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.Gather"(%x0, %x1) {torch.onnx.axis = 1 : si64} : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[1,2],si32>) -> !torch.vtensor<[2,1,2],f32>
  return %r : !torch.vtensor<[2,1,2],f32>
}

// input: 3xf32=1 2 3
// input: 1xi64=-4
// undefined: out of range
func.func @gather_out_of_range(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[1],si64>) -> !torch.vtensor<[1],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.Gather"(%x0, %x1) : (!torch.vtensor<[3],f32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[1],f32>
  return %r : !torch.vtensor<[1],f32>
}

// input: 2x3x2xf32=1 2 3 4 5 6 7 8 9 10 11 12
// input: 2x2x1xi64=-1 0 1 1
// gives: 2x2x2xf32=5 6 1 2 9 10 9 10
func.func @gather_nd_in_batches(%x0: !torch.vtensor<[2,3,2],f32>, %x1: !torch.vtensor<[2,2,1],si64>) -> !torch.vtensor<[2,2,2],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.GatherND"(%x0, %x1) {torch.onnx.batch_dims = 1 : si64} : (!torch.vtensor<[2,3,2],f32>, !torch.vtensor<[2,2,1],si64>) -> !torch.vtensor<[2,2,2],f32>
  return %r : !torch.vtensor<[2,2,2],f32>
}

// input: 2x2xf32=1 2 3 4
// input: 1x2xi64=-1 1
// input: 1x2xf32=9 0
// gives: 2x2xf32=1 2 9 4
func.func @scatter_max(%x0: !torch.vtensor<[2,2],f32>, %x1: !torch.vtensor<[1,2],si64>, %x2: !torch.vtensor<[1,2],f32>) -> !torch.vtensor<[2,2],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.ScatterElements"(%x0, %x1, %x2) {torch.onnx.reduction = "max"} : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[1,2],si64>, !torch.vtensor<[1,2],f32>) -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}

// input: 2x2xf32=1 2 3 4
// input: 2x1xi64=1 -1
// input: 2x2xf32=1 2 3 4
// gives: 2x2xf32=1 2 7 10
func.func @scatter_nd_adds(%x0: !torch.vtensor<[2,2],f32>, %x1: !torch.vtensor<[2,1],si64>, %x2: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.ScatterND"(%x0, %x1, %x2) {torch.onnx.reduction = "add"} : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,1],si64>, !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}

// input: 2x3x1xf32=0 0 0 0 0 0
// input: 2x2x1xf32=1 2 3 4
// input: 2xi64=2 0
// gives: 2x3x1xf32=2 0 1 3 4 0
func.func @cache_wraps_round(%x0: !torch.vtensor<[2,3,1],f32>, %x1: !torch.vtensor<[2,2,1],f32>, %x2: !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,3,1],f32> attributes {torch.onnx_meta.opset_version = 24 : si64} {
  %r = torch.operator "onnx.TensorScatter"(%x0, %x1, %x2) {torch.onnx.mode = "circular"} : (!torch.vtensor<[2,3,1],f32>, !torch.vtensor<[2,2,1],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,3,1],f32>
  return %r : !torch.vtensor<[2,3,1],f32>
}

// input: 2x3xf32=1 0 0 2 2 3
// gives: 2xi64=2 1
func.func @last_least(%x0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.ArgMin"(%x0) {torch.onnx.axis = -1 : si64, torch.onnx.keepdims = 0 : si64, torch.onnx.select_last_index = 1 : si64} : (!torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2],si64>
  return %r : !torch.vtensor<[2],si64>
}

// input: 1x2x2xf32=1 4 3 2
// gives: 1x2x2xf32=0 1 0 0
func.func @old_hardmax_joins_axes(%x0: !torch.vtensor<[1,2,2],f32>) -> !torch.vtensor<[1,2,2],f32> attributes {torch.onnx_meta.opset_version = 11 : si64} {
  %r = torch.operator "onnx.Hardmax"(%x0) : (!torch.vtensor<[1,2,2],f32>) -> !torch.vtensor<[1,2,2],f32>
  return %r : !torch.vtensor<[1,2,2],f32>
}

// input: 4xi64=2 1 1 0
// input: 1xi64=3
// gives: 3xi64=0 1 1
// gives: 3xi64=3 1 2
func.func @top_k_ties_keep_their_order(%x0: !torch.vtensor<[4],si64>, %x1: !torch.vtensor<[1],si64>) -> (!torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>) attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r:2 = torch.operator "onnx.TopK"(%x0, %x1) {torch.onnx.largest = 0 : si64} : (!torch.vtensor<[4],si64>, !torch.vtensor<[1],si64>) -> (!torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>)
  return %r#0, %r#1 : !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>
}

// input: 3xi64=-1 3 1
// input: i64=3
// input: 2xf32=5 7
// gives: 3x3xf32=5 5 5 5 5 7 7 5 5
func.func @one_hot_wraps_and_skips(%x0: !torch.vtensor<[3],si64>, %x1: !torch.vtensor<[],si64>, %x2: !torch.vtensor<[2],f32>) -> !torch.vtensor<[3,3],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.OneHot"(%x0, %x1, %x2) {torch.onnx.axis = 0 : si64} : (!torch.vtensor<[3],si64>, !torch.vtensor<[],si64>, !torch.vtensor<[2],f32>) -> !torch.vtensor<[3,3],f32>
  return %r : !torch.vtensor<[3,3],f32>
}

// input: 2x2xf32=1 2 3 4
// input: 3xi1=0 1 1
// gives: 2xf32=2 3
func.func @compress_flattens(%x0: !torch.vtensor<[2,2],f32>, %x1: !torch.vtensor<[3],i1>) -> !torch.vtensor<[?],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.Compress"(%x0, %x1) : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[3],i1>) -> !torch.vtensor<[?],f32>
  return %r : !torch.vtensor<[?],f32>
}

// input: 5xf32=2 1 1 3 2
// gives: 3xf32=2 1 3
// gives: 3xi64=0 1 3
// gives: 5xi64=0 1 1 2 0
// gives: 3xi64=2 2 1
func.func @unique_as_first_seen(%x0: !torch.vtensor<[5],f32>) -> (!torch.vtensor<[?],f32>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>) attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r:4 = torch.operator "onnx.Unique"(%x0) {torch.onnx.sorted = 0 : si64} : (!torch.vtensor<[5],f32>) -> (!torch.vtensor<[?],f32>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>)
  return %r#0, %r#1, %r#2, %r#3 : !torch.vtensor<[?],f32>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>
}

// input: 2x3xf32=1 2 3 4 5 6
// input: 2xi64=2 3
// gives: 2x3xf32=2 1 3 6 5 4
func.func @reverse_sequences(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,3],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.ReverseSequence"(%x0, %x1) {torch.onnx.batch_axis = 0 : si64, torch.onnx.time_axis = 1 : si64} : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 1x4x4xf32=1 1 2 2 1 1.25 2 2 9 9 2 2 5 5 1 1
// input: 1x1x4xf32=0.5 0.75 0.625 0.125
// input: 1xi64=5
// input: 1xf32=0.5
// input: 1xf32=0.25
// gives: 2x3xi64=0 0 1 0 0 2
func.func @suppress_by_centres(%x0: !torch.vtensor<[1,4,4],f32>, %x1: !torch.vtensor<[1,1,4],f32>, %x2: !torch.vtensor<[1],si64>, %x3: !torch.vtensor<[1],f32>, %x4: !torch.vtensor<[1],f32>) -> !torch.vtensor<[?,?],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.NonMaxSuppression"(%x0, %x1, %x2, %x3, %x4) {torch.onnx.center_point_box = 1 : si64} : (!torch.vtensor<[1,4,4],f32>, !torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>) -> !torch.vtensor<[?,?],si64>
  return %r : !torch.vtensor<[?,?],si64>
}

// input: 2x4xi64=1 2 1 2 2 2 3 1
// gives: 2x3xf32=1 4 4 1 0 4
func.func @weighted_ngrams(%x0: !torch.vtensor<[2,4],si64>) -> !torch.vtensor<[2,3],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.TfIdfVectorizer"(%x0) {torch.onnx.mode = "TFIDF", torch.onnx.min_gram_length = 1 : si64, torch.onnx.max_gram_length = 2 : si64, torch.onnx.max_skip_count = 1 : si64, torch.onnx.ngram_counts = [0 : si64, 1 : si64], torch.onnx.ngram_indexes = [0 : si64, 1 : si64, 2 : si64], torch.onnx.pool_int64s = [2 : si64, 1 : si64, 2 : si64, 2 : si64, 1 : si64], torch.onnx.weights = [0.5 : f32, 2.0 : f32, 4.0 : f32]} : (!torch.vtensor<[2,4],si64>) -> !torch.vtensor<[2,3],f32>
  return %r : !torch.vtensor<[2,3],f32>
}

// input: 2x3xf32=1 2 3 4 5 6
// input: 2xi64=2 0
// gives: 2x2xf32=3 1 6 4
func.func @features(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,2],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.ArrayFeatureExtractor"(%x0, %x1) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}

// input: 3xf32=-1 1 2
// gives: 3xf32=0 0 1
func.func @binarize(%x0: !torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.Binarizer"(%x0) {torch.onnx.threshold = 1.0 : f32} : (!torch.vtensor<[3],f32>) -> !torch.vtensor<[3],f32>
  return %r : !torch.vtensor<[3],f32>
}

// input: 3xi64=1 5 2
// gives: 3xi64=10 7 20
func.func @labels(%x0: !torch.vtensor<[3],si64>) -> !torch.vtensor<[3],si64> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.LabelEncoder"(%x0) {torch.onnx.keys_int64s = [1 : si64, 2 : si64], torch.onnx.values_int64s = [10 : si64, 20 : si64], torch.onnx.default_int64 = 7 : si64} : (!torch.vtensor<[3],si64>) -> !torch.vtensor<[3],si64>
  return %r : !torch.vtensor<[3],si64>
}

// input: 2x2xf32=1 9 9 2
// gives: 2x2xf32=1 4 3 2
func.func @impute(%x0: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.Imputer"(%x0) {torch.onnx.imputed_value_floats = [3.0 : f32, 4.0 : f32], torch.onnx.replaced_value_float = 9.0 : f32} : (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}

// input: 2x2xf32=1 2 3 4
// gives: 2x2xf32=0 0 1 4
func.func @rescale(%x0: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.Scaler"(%x0) {torch.onnx.offset = [1.0 : f32, 2.0 : f32], torch.onnx.scale = [0.5 : f32, 2.0 : f32]} : (!torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32>
  return %r : !torch.vtensor<[2,2],f32>
}

// input: 2x2xf32=1 2 3 4
// input: 2x2xi1=0 1 1 0
// rejected: rank 1
func.func @compress_takes_a_vector(%x0: !torch.vtensor<[2,2],f32>, %x1: !torch.vtensor<[2,2],i1>) -> !torch.vtensor<[?],f32> attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %r = torch.operator "onnx.Compress"(%x0, %x1) : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],i1>) -> !torch.vtensor<[?],f32>
  return %r : !torch.vtensor<[?],f32>
}
