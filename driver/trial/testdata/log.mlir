// RUN: check --log -
// -----// IR Dump Before CSE (cse) //----- //
func.func @half(%arg0: i32) -> i32 {
  %c2 = arith.constant 2 : i32
  %c2_0 = arith.constant 2 : i32
  %0 = arith.divsi %arg0, %c2_0 : i32
  return %0 : i32
}

// -----// IR Dump Before StrengthReduce (strength-reduce) //----- //
func.func @half(%arg0: i32) -> i32 {
  %c2 = arith.constant 2 : i32
  %0 = arith.divsi %arg0, %c2 : i32
  return %0 : i32
}

// -----// IR Dump Before CSE (cse) //----- //
func.func @half(%arg0: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %0 = arith.shrsi %arg0, %c1 : i32
  return %0 : i32
}
// OUTPUT:
cse: agrees on 29 inputs
strength-reduce: changes the result of @half(-1 : i32): result #0 was 0, and is now -1
exit status 1
