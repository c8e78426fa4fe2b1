// RUN: opt --test-math-algebraic-simplification

// Powers from -3 to 3 are multiplied out.
func.func @fpowi(%x: f32, %n: i32) -> (f32, f32, f32, f32) {
  %cm3_i32 = arith.constant -3 : i32
  %cm4_i32 = arith.constant -4 : i32
  %c2_i64 = arith.constant 2 : i64
  %0 = math.fpowi %x, %cm3_i32 : f32, i32
  %1 = math.fpowi %x, %cm4_i32 : f32, i32
  %2 = math.fpowi %x, %n : f32, i32
  %3 = math.fpowi %x, %c2_i64 : f32, i64
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

// OUTPUT:
module {
  func.func @fpowi(%arg0: f32, %arg1: i32) -> (f32, f32, f32, f32) {
    %c-4_i32 = arith.constant -4 : i32
    %cst = arith.constant 1.000000e+00 : f32
    %0 = arith.mulf %arg0, %arg0 : f32
    %1 = arith.mulf %0, %arg0 : f32
    %2 = arith.divf %cst, %1 : f32
    %3 = math.fpowi %arg0, %c-4_i32 : f32, i32
    %4 = math.fpowi %arg0, %arg1 : f32, i32
    %5 = arith.mulf %arg0, %arg0 : f32
    return %2, %3, %4, %5 : f32, f32, f32, f32
  }
}
