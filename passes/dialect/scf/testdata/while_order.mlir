// RUN: opt --canonicalize=enable-patterns=while-forward-in-order

// It forwards one argument twice.
func.func @condition(%x: i1, %y: i1) -> (i1, i1) {
  %0, %1 = scf.while (%a = %x, %b = %y) : (i1, i1) -> (i1, i1) {
    scf.condition(%a) %b, %b : i1, i1
  } do {
  ^bb0(%c: i1, %d: i1):
    scf.yield %c, %d : i1, i1
  }
  return %0, %1 : i1, i1
}

// It forwards a value from outside, or a computed one.
func.func @condition_2(%x: i1, %y: i1) -> (i1, i1, i1, i1) {
  %0, %1 = scf.while (%a = %x, %b = %y) : (i1, i1) -> (i1, i1) {
    scf.condition(%a) %b, %x : i1, i1
  } do {
  ^bb0(%c: i1, %d: i1):
    scf.yield %c, %d : i1, i1
  }
  %2, %3 = scf.while (%a = %x, %b = %y) : (i1, i1) -> (i1, i1) {
    %both = arith.andi %a, %b : i1
    scf.condition(%a) %b, %both : i1, i1
  } do {
  ^bb0(%c: i1, %d: i1):
    scf.yield %c, %d : i1, i1
  }
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

// OUTPUT:
module {
  func.func @condition(%arg0: i1, %arg1: i1) -> (i1, i1) {
    %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i1, i1) -> (i1, i1) {
      scf.condition(%arg2) %arg3, %arg3 : i1, i1
    } do {
    ^bb0(%arg2: i1, %arg3: i1):
      scf.yield %arg2, %arg3 : i1, i1
    }
    return %0#0, %0#1 : i1, i1
  }
  func.func @condition_2(%arg0: i1, %arg1: i1) -> (i1, i1, i1, i1) {
    %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i1, i1) -> (i1, i1) {
      scf.condition(%arg2) %arg3, %arg0 : i1, i1
    } do {
    ^bb0(%arg2: i1, %arg3: i1):
      scf.yield %arg2, %arg3 : i1, i1
    }
    %1:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i1, i1) -> (i1, i1) {
      %2 = arith.andi %arg2, %arg3 : i1
      scf.condition(%arg2) %arg3, %2 : i1, i1
    } do {
    ^bb0(%arg2: i1, %arg3: i1):
      scf.yield %arg2, %arg3 : i1, i1
    }
    return %0#0, %0#1, %1#0, %1#1 : i1, i1, i1, i1
  }
}
