#map = affine_map<(d0, d1) -> (d1, d0 + d1, 0)>
!t = tensor<2x?xf32, #map>
#loc = loc("m.py":3:4)
#loc1 = loc(callsite(#loc at "f"(#loc)))
"builtin.module"() ({
  "func.func"() <{function_type = (!t) -> (), sym_name = "main"}> ({
  ^bb0(%a: !t loc(#loc)):
    "t.op"(%a) {a = [1 : si64, -2 : si64], b = array<i32: 1, 2>, c = #map, "d e", f = @main::@"g", g = 0.5, h = true} : (!t) -> () loc(#loc1)
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
