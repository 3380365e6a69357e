// says: uses a value that is not defined there
// input: 2xf16=1
"builtin.module"() ({
"func.func"() <{function_type = (tensor<2xf16>) -> (), sym_name = "main"}> ({
^bb0(%x: tensor<2xf16>):
%a = "torch.prim.ListConstruct"(%b, %x) : (!torch.list<int>, tensor<2xf16>) -> !torch.list<int>
%b = "torch.prim.ListConstruct"(%a) : (!torch.list<int>) -> !torch.list<int>
%n = "torch.aten.len.t"(%b) : (!torch.list<int>) -> !torch.int
"func.return"() : () -> ()
}) {torch.onnx_meta.opset_version = 21 : si64} : () -> ()
}) : () -> ()
