#map = affine_map<() -> ()>
func.func private @f(i32)
// -----
// only a comment
// -----
#map = affine_map<() -> ()>
module {
  // -----
  "func.func"() <{sym_name = "f"}> ({}) : () -> ()
}
{-# #-}
