// RUN: check --convert-math-to-funcs
// Squaring and multiplying rounds at each step, which the pass declares.
func.func @power(%x: f32) -> f32 {
  %n = arith.constant 7 : i32
  %0 = math.fpowi %x, %n : f32, i32
  return %0 : f32
}
// OUTPUT:
input: runs on 59 inputs
convert-math-to-funcs: agrees on 59 inputs, floats within a tolerance
