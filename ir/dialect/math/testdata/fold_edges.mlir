// RUN: opt --canonicalize=enable-patterns=none

// These ops stay even with constant operands.
func.func @sincos() -> (f32, f32, f32) {
  %f2 = arith.constant 2.0 : f32
  %c3_i32 = arith.constant 3 : i32
  %0 = math.fpowi %f2, %c3_i32 : f32, i32
  %1, %2 = math.sincos %f2 : f32
  return %0, %1, %2 : f32, f32, f32
}

// OUTPUT:
module {
  func.func @sincos() -> (f32, f32, f32) {
    %cst = arith.constant 2.000000e+00 : f32
    %c3_i32 = arith.constant 3 : i32
    %0 = math.fpowi %cst, %c3_i32 : f32, i32
    %sin, %cos = math.sincos %cst : f32
    return %0, %sin, %cos : f32, f32, f32
  }
}
