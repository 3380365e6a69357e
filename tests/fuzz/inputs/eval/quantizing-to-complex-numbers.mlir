// says: quantizes to complex<f64>
// input: f32=1
// input: cf128=0 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<f32>, tensor<complex<f64>>) -> (), sym_name = "main"}> ({
^bb0(%x: tensor<f32>, %o: tensor<complex<f64>>):
%y = "iree_linalg_ext.quantize_affine"(%x, %x, %o) <{indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>, affine_map<() -> ()>]}> : (tensor<f32>, tensor<f32>, tensor<complex<f64>>) -> tensor<complex<f64>>
"func.return"() : () -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
