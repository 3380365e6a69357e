"t.op"() {a = dense<[1.5, -0.0]> : tensor<2xf8E4M3FN>, b = dense<6.0> : tensor<f4E2M1FN>, c = dense<"0xFF01"> : tensor<2xf8E8M0FNU>, d = dense<> : tensor<0xbf16>, e = dense<[7, -8]> : tensor<2xi4>} : () -> ()
"util.global"() <{initial_value = #stream.parameter.named<"m"::"w"> : tensor<2xf16>}> : () -> ()
%0 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
%1 = "torch.prim.ListConstruct"(%0, %0) : (!torch.int, !torch.int) -> !torch.list<int>
