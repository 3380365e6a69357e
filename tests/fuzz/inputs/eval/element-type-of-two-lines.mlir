"builtin.module"() ({
"func.func"() <{function_type = () -> (), sym_name = "main"}> ({
%0 = "tensor.empty"() : () -> tensor<2x+**
f16>
"func.return"() : () -> ()
}) : () -> ()
}) : () -> ()
