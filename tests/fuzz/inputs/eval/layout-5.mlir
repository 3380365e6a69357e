// input: 2x3xi32=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (tensor<?x?xi32>) -> (tensor<?x1x?xi32>, tensor<?x?xi32>), sym_name = "main"}> ({
^bb0(%arg14: tensor<?x?xi32>):
%27 = "arith.constant"() <{value = 0 : index}> : () -> index
%28 = "arith.constant"() <{value = 1 : index}> : () -> index
%29 = "tensor.dim"(%arg14, %27) : (tensor<?x?xi32>, index) -> index
%30 = "tensor.dim"(%arg14, %28) : (tensor<?x?xi32>, index) -> index
%31 = "tensor.collapse_shape"(%arg14) <{reassociation = [[0, 1]]}> : (tensor<?x?xi32>) -> tensor<?xi32>
%32 = "tensor.expand_shape"(%31, %30, %29) <{reassociation = [[0, 1, 2]], static_output_shape = array<i64: -9223372036854775808, 1, -9223372036854775808>}> : (tensor<?xi32>, index, index) -> tensor<?x1x?xi32>
%33 = "tensor.from_elements"(%30, %29) : (index, index) -> tensor<2xindex>
%34 = "tensor.reshape"(%arg14, %33) : (tensor<?x?xi32>, tensor<2xindex>) -> tensor<?x?xi32>
"func.return"(%32, %34) : (tensor<?x1x?xi32>, tensor<?x?xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 6xi32=1 2 3 4 5 6
"builtin.module"() ({
"func.func"() <{function_type = (tensor<?xi32>) -> tensor<?x?xi32>, sym_name = "main"}> ({
^bb0(%arg1: tensor<?xi32>):
%2 = "tosa.const_shape"() <{values = dense<2> : tensor<1xindex>}> : () -> !tosa.shape<1>
%3 = "tosa.dim"(%arg1) <{axis = 0 : i32}> : (tensor<?xi32>) -> !tosa.shape<1>
%4 = "tosa.div_ceil_shape"(%3, %2) : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
%5 = "tosa.log2_ceil_shape"(%4) : (!tosa.shape<1>) -> !tosa.shape<1>
%6 = "tosa.concat_shape"(%5, %4) : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
%7 = "tosa.reshape"(%arg1, %6) : (tensor<?xi32>, !tosa.shape<2>) -> tensor<?x?xi32>
%8 = "tosa.transpose"(%7) <{perms = array<i32: 1, 0>}> : (tensor<?x?xi32>) -> tensor<?x?xi32>
"func.return"(%8) : (tensor<?x?xi32>) -> ()
}) : () -> ()
}) : () -> ()
