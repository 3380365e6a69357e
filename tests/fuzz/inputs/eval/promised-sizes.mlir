#map = affine_map<()[s0] -> (s0, s0 * 2 - 1)>
"builtin.module"() ({
  "func.func"() <{function_type = (!torch.vtensor<[?,?],f32>, tensor<?xf32>) -> (!torch.vtensor<[?,?],f32>, index), sym_name = "main"}> ({
  ^bb0(%arg0: !torch.vtensor<[?,?],f32>, %arg1: tensor<?xf32>):
    %0 = "torch.symbolic_int"() <{max_val = 16 : i64, min_val = 2 : i64, symbol_name = "s0"}> : () -> !torch.int
    "torch.bind_symbolic_shape"(%arg0, %0) <{shape_expressions = #map}> : (!torch.vtensor<[?,?],f32>, !torch.int) -> ()
    %1 = "arith.constant"() <{value = 0 : index}> : () -> index
    %2 = "tensor.dim"(%arg1, %1) : (tensor<?xf32>, index) -> index
    %3 = "util.assume.int"(%2) <{assumptions = [[#util.int.assumption<umin = 20, umax = 50, udiv = 16>]]}> : (index) -> index
    "func.return"(%arg0, %3) : (!torch.vtensor<[?,?],f32>, index) -> ()
  }) : () -> ()
}) : () -> ()

