// RUN: opt --canonicalize=enable-patterns=if-yields-condition

// Only bits that are both known are the condition.
func.func @if(%p: i1, %q: i1) -> (i8, i1, i1) {
  %c1_i8 = arith.constant 1 : i8
  %true = arith.constant true
  %c0_i8 = arith.constant 0 : i8
  %0, %1, %2 = scf.if %p -> (i8, i1, i1) {
    scf.yield %c1_i8, %q, %true : i8, i1, i1
  } else {
    scf.yield %c0_i8, %true, %q : i8, i1, i1
  }
  return %0, %1, %2 : i8, i1, i1
}

// OUTPUT:
module {
  func.func @if(%arg0: i1, %arg1: i1) -> (i8, i1, i1) {
    %c1_i8 = arith.constant 1 : i8
    %true = arith.constant true
    %c0_i8 = arith.constant 0 : i8
    %0:3 = scf.if %arg0 -> (i8, i1, i1) {
      scf.yield %c1_i8, %arg1, %true : i8, i1, i1
    } else {
      scf.yield %c0_i8, %true, %arg1 : i8, i1, i1
    }
    return %0#0, %0#1, %0#2 : i8, i1, i1
  }
}
