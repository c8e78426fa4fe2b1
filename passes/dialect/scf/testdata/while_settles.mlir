// RUN: opt --canonicalize=test-convergence

// The condition is a result, but the second region has no use for it.
func.func @store(%m: memref<i1>) -> i1 {
  %false = arith.constant false
  %0 = scf.while : () -> i1 {
    %go = memref.load %m[] : memref<i1>
    scf.condition(%go) %go : i1
  } do {
  ^bb0(%unused: i1):
    memref.store %false, %m[] : memref<i1>
    scf.yield
  }
  return %0 : i1
}

// OUTPUT:
module {
  func.func @store(%arg0: memref<i1>) -> i1 {
    %false = arith.constant false
    %0 = scf.while : () -> i1 {
      %1 = memref.load %arg0[] : memref<i1>
      scf.condition(%1) %1 : i1
    } do {
    ^bb0(%arg1: i1):
      memref.store %false, %arg0[] : memref<i1>
      scf.yield
    }
    return %0 : i1
  }
}
