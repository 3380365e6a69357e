// input: 4xi32=100 100 100 100
// input: 4xi32=0 1 3 -1
// input: 4x2xi32=1 2 3 4 5 6 7 8
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xi32>, tensor<4xi32>, tensor<4x2xi32>) -> tensor<4xi32>, sym_name = "main"}> ({
^bb0(%arg16: tensor<4xi32>, %arg17: tensor<4xi32>, %arg18: tensor<4x2xi32>):
%8 = "stablehlo.scatter"(%arg16, %arg17, %arg18) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
^bb0(%arg19: tensor<i32>, %arg20: tensor<i32>):
%9 = "stablehlo.subtract"(%arg19, %arg20) : (tensor<i32>, tensor<i32>) -> tensor<i32>
"stablehlo.return"(%9) : (tensor<i32>) -> ()
}) : (tensor<4xi32>, tensor<4xi32>, tensor<4x2xi32>) -> tensor<4xi32>
"func.return"(%8) : (tensor<4xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 11xi32=3 9 3 1 7 9 0 3 8 1 5
"builtin.module"() ({
"func.func"() <{function_type = (tensor<11xi32>) -> (tensor<11xi32>, tensor<11xi32>), sym_name = "main"}> ({
^bb0(%arg1: tensor<11xi32>):
%1 = "stablehlo.iota"() <{iota_dimension = 0 : i64}> : () -> tensor<11xi32>
%2:2 = "stablehlo.sort"(%arg1, %1) <{dimension = 0 : i64, is_stable = true}> ({
^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>, %arg4: tensor<i32>, %arg5: tensor<i32>):
%3 = "stablehlo.compare"(%arg2, %arg3) <{comparison_direction = #stablehlo<comparison_direction GT>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
"stablehlo.return"(%3) : (tensor<i1>) -> ()
}) : (tensor<11xi32>, tensor<11xi32>) -> (tensor<11xi32>, tensor<11xi32>)
"func.return"(%2#0, %2#1) : (tensor<11xi32>, tensor<11xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 4xf32=-0 -1 0 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<4xf32>) -> tensor<3xi32>, sym_name = "main"}> ({
^bb0(%arg0: tensor<4xf32>):
%0:2 = "chlo.top_k"(%arg0) <{k = 3 : i64}> : (tensor<4xf32>) -> (tensor<3xf32>, tensor<3xi32>)
"func.return"(%0#1) : (tensor<3xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2xf32=1 2 3 4
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x2xf32>) -> tensor<2x2xf32>, sym_name = "main"}> ({
^bb0(%arg13: tensor<2x2xf32>):
%14 = "arith.constant"() <{value = 0 : index}> : () -> index
%15 = "arith.constant"() <{value = 1 : index}> : () -> index
%16 = "tensor.extract"(%arg13, %15, %14) : (tensor<2x2xf32>, index, index) -> f32
%17 = "tensor.insert"(%16, %arg13, %14, %15) : (f32, tensor<2x2xf32>, index, index) -> tensor<2x2xf32>
"func.return"(%17) : (tensor<2x2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 2 3 4 5 6
// input: 2x1xi32=2 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xf32>, tensor<2x1xi32>) -> (tensor<2x2x1xf32>, tensor<2x3xf32>), sym_name = "main"}> ({
^bb0(%arg6: tensor<2x3xf32>, %arg7: tensor<2x1xi32>):
%4 = "tensor.gather"(%arg6, %arg7) <{gather_dims = array<i64: 1>}> : (tensor<2x3xf32>, tensor<2x1xi32>) -> tensor<2x2x1xf32>
%5 = "arith.constant"() <{value = dense<[[0], [2]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
%6 = "tensor.scatter"(%4, %arg6, %5) <{scatter_dims = array<i64: 1>, unique}> : (tensor<2x2x1xf32>, tensor<2x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
"func.return"(%4, %6) : (tensor<2x2x1xf32>, tensor<2x3xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x3xf32=1 nan 4 nan nan nan
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x3xf32>) -> (tensor<2xi32>, tensor<2xi32>), sym_name = "main"}> ({
^bb0(%arg0: tensor<2x3xf32>):
%0 = "tosa.argmax"(%arg0) <{axis = 1 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x3xf32>) -> tensor<2xi32>
%1 = "tosa.argmax"(%arg0) <{axis = 1 : i32, nan_mode = #tosa.nan_mode<IGNORE>}> : (tensor<2x3xf32>) -> tensor<2xi32>
"func.return"(%0, %1) : (tensor<2xi32>, tensor<2xi32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 2x2x2xf32=1 2 3 4 5 6 7 8
// input: 2x1xi32=1 0
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2x2x2xf32>, tensor<2x1xi32>) -> tensor<2x1x2xf32>, sym_name = "main"}> ({
^bb0(%arg4: tensor<2x2x2xf32>, %arg5: tensor<2x1xi32>):
%3 = "tosa.gather"(%arg4, %arg5) : (tensor<2x2x2xf32>, tensor<2x1xi32>) -> tensor<2x1x2xf32>
"func.return"(%3) : (tensor<2x1x2xf32>) -> ()
}) : () -> ()
}) : () -> ()
// -----
// input: 1x3x1xf32=1 2 3
// input: 1x2xi32=2 0
// input: 1x2x1xf32=8 9
"builtin.module"() ({
"func.func"() <{function_type = (tensor<1x3x1xf32>, tensor<1x2xi32>, tensor<1x2x1xf32>) -> tensor<1x3x1xf32>, sym_name = "main"}> ({
^bb0(%arg1: tensor<1x3x1xf32>, %arg2: tensor<1x2xi32>, %arg3: tensor<1x2x1xf32>):
%2 = "tosa.scatter"(%arg1, %arg2, %arg3) : (tensor<1x3x1xf32>, tensor<1x2xi32>, tensor<1x2x1xf32>) -> tensor<1x3x1xf32>
"func.return"(%2) : (tensor<1x3x1xf32>) -> ()
}) : () -> ()
}) : () -> ()
