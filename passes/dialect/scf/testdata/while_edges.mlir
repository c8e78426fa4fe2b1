// RUN: opt --canonicalize
// Patterns on either side of their conditions.

// It forwards only one of its arguments.
func.func @addi(%x: i32, %y: i32) -> i32 {
  %0 = scf.while (%a = %x, %b = %y) : (i32, i32) -> i32 {
    %go = arith.cmpi slt, %a, %b : i32
    scf.condition(%go) %b : i32
  } do {
  ^bb0(%c: i32):
    %next = arith.addi %c, %c : i32
    scf.yield %c, %next : i32, i32
  }
  return %0 : i32
}

// The else region does something.
func.func @condition(%m: memref<i1>, %x: f32) {
  %false = arith.constant false
  scf.while : () -> () {
    %go = memref.load %m[] : memref<i1>
    scf.if %go {
      memref.store %false, %m[] : memref<i1>
    } else {
      vector.print %x : f32
    }
    scf.condition(%go)
  } do {
    scf.yield
  }
  return
}

// The carried value may be the right side of the repeated comparison.
func.func @cmpi(%x: i32, %n: i32) -> (i32, i32) {
  %0, %1 = scf.while (%a = %x) : (i32) -> (i32, i32) {
    %go = arith.cmpi sgt, %n, %a : i32
    %twice = arith.addi %a, %a : i32
    scf.condition(%go) %a, %twice : i32, i32
  } do {
  ^bb0(%b: i32, %c: i32):
    %again = arith.cmpi sgt, %n, %b : i32
    vector.print %again : i1
    %other = arith.cmpi sgt, %n, %c : i32
    vector.print %other : i1
    scf.yield %c : i32
  }
  return %0, %1 : i32, i32
}

// The results of the scf.if move into the second region, and other values stay.
func.func @addi_2(%x: i32, %n: i32, %m: memref<i32>) -> (i32, i32) {
  %0, %1 = scf.while (%a = %x) : (i32) -> (i32, i32) {
    %go = arith.cmpi slt, %a, %n : i32
    %r = scf.if %go -> i32 {
      %loaded = memref.load %m[] : memref<i32>
      scf.yield %loaded : i32
    } else {
      scf.yield %n : i32
    }
    scf.condition(%go) %a, %r : i32, i32
  } do {
  ^bb0(%b: i32, %c: i32):
    %sum = arith.addi %b, %c : i32
    scf.yield %sum : i32
  }
  return %0, %1 : i32, i32
}

// OUTPUT:
module {
  func.func @addi(%arg0: i32, %arg1: i32) -> i32 {
    %0 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, i32) -> i32 {
      %1 = arith.cmpi slt, %arg2, %arg3 : i32
      scf.condition(%1) %arg3 : i32
    } do {
    ^bb0(%arg2: i32):
      %1 = arith.addi %arg2, %arg2 : i32
      scf.yield %arg2, %1 : i32, i32
    }
    return %0 : i32
  }
  func.func @condition(%arg0: memref<i1>, %arg1: f32) {
    %false = arith.constant false
    scf.while : () -> () {
      %0 = memref.load %arg0[] : memref<i1>
      scf.if %0 {
        memref.store %false, %arg0[] : memref<i1>
      } else {
        vector.print %arg1 : f32
      }
      scf.condition(%0)
    } do {
      scf.yield
    }
    return
  }
  func.func @cmpi(%arg0: i32, %arg1: i32) -> (i32, i32) {
    %true = arith.constant true
    %0:2 = scf.while (%arg2 = %arg0) : (i32) -> (i32, i32) {
      %1 = arith.cmpi sgt, %arg1, %arg2 : i32
      %2 = arith.addi %arg2, %arg2 : i32
      scf.condition(%1) %arg2, %2 : i32, i32
    } do {
    ^bb0(%arg2: i32, %arg3: i32):
      vector.print %true : i1
      %1 = arith.cmpi sgt, %arg1, %arg3 : i32
      vector.print %1 : i1
      scf.yield %arg3 : i32
    }
    return %0#0, %0#1 : i32, i32
  }
  func.func @addi_2(%arg0: i32, %arg1: i32, %arg2: memref<i32>) -> (i32, i32) {
    %0 = scf.while (%arg3 = %arg0) : (i32) -> i32 {
      %1 = arith.cmpi slt, %arg3, %arg1 : i32
      scf.condition(%1) %arg3 : i32
    } do {
    ^bb0(%arg3: i32):
      %1 = memref.load %arg2[] : memref<i32>
      %2 = arith.addi %arg3, %1 : i32
      scf.yield %2 : i32
    }
    return %0, %arg1 : i32, i32
  }
}
