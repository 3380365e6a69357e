#at = loc(fused["a.py":1:2 to 3:4, callsite("b.py":5 at "c.py" : 0x6 : // gap
  0x7)])
module attributes {a.object = #hal.executable.object<{path = "k.o"}>, a.at = #at} {
  func.func @f() attributes {a.passes = #util.preprocessing_pipeline<"cse">, link_embedded = true} {
    return loc("d.py":8:9)
  }
} loc(#at)
