// RUN: check
// An assertion that fails must still abort once it is lowered.
func.func @f(%x: i8) -> i8 {
  %limit = arith.constant 100 : i8
  %small = arith.cmpi ult, %x, %limit : i8
  cf.assert %small, "too large"
  return %x : i8
}
// OUTPUT:
input: runs on 30 inputs
convert-to-llvm: agrees on 30 inputs
