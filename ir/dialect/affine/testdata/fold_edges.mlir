// RUN: opt --canonicalize=enable-patterns=none
// Folds on either side of their conditions.

// The known results of a minimum merge, and the unknown one stays.
func.func @min(%x: index) -> index {
  %c3 = arith.constant 3 : index
  %0 = affine.min affine_map<()[a, b] -> (a, b, 7)>()[%x, %c3]
  return %0 : index
}

// In one trip two carried values trade places.
func.func @for(%x: f32, %y: f32) -> (f32, f32) {
  %p, %q = affine.for %i = 0 to 1 iter_args(%a = %x, %b = %y) -> (f32, f32) {
    affine.yield %b, %a : f32, f32
  }
  return %p, %q : f32, f32
}

// In two trips, or an unknown number, they may trade back.
func.func @for_2(%x: f32, %y: f32, %n: index) -> (f32, f32, f32, f32) {
  %p, %q = affine.for %i = 0 to 2 iter_args(%a = %x, %b = %y) -> (f32, f32) {
    affine.yield %b, %a : f32, f32
  }
  %r, %s = affine.for %i = 0 to %n iter_args(%a = %x, %b = %y) -> (f32, f32) {
    affine.yield %b, %a : f32, f32
  }
  return %p, %q, %r, %s : f32, f32, f32, f32
}

// The counter does not exist after its loop.
func.func @for_3(%x: index) -> index {
  %0 = affine.for %i = 0 to 4 iter_args(%a = %x) -> index {
    affine.yield %i : index
  }
  return %0 : index
}

// A lower bound simplifies though the upper does not.
func.func @for_4() {
  %c2 = arith.constant 2 : index
  affine.for %i = %c2 to 8 {
    vector.print %i : index
  }
  affine.for %i = max affine_map<() -> (1, 3)>() to 8 {
    vector.print %i : index
  }
  return
}

// A bound takes in the affine.apply that computes it.
func.func @parallel(%n: index) {
  %low = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  affine.parallel (%i) = (symbol(%low)) to (8) {
    vector.print %i : index
  }
  return
}

// A condition takes in its constant operand.
func.func @if(%n: index) {
  %c3 = arith.constant 3 : index
  affine.if affine_set<()[a, b] : (a - b >= 0)>()[%n, %c3] {
    vector.print %n : index
  }
  return
}

// Constant digits join, and a constant splits.
func.func @delinearize_index() -> (index, index, index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c45 = arith.constant 45 : index
  %0 = affine.linearize_index [%c1, %c2, %c3] by (4, 5, 6) : index
  %1, %2, %3 = affine.delinearize_index %c45 into (4, 5, 6) : index, index, index
  return %0, %1, %2, %3 : index, index, index, index
}

// A radix of zero is never written into the op.
func.func @delinearize_index_2(%x: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %0, %1 = affine.delinearize_index %x into (4, %c0) : index, index
  return %0, %1 : index, index
}

// A constant radix is written into the op, and an unknown one stays.
func.func @delinearize_index_3(%x: index, %n: index) -> (index, index, index) {
  %c4 = arith.constant 4 : index
  %0, %1, %2 = affine.delinearize_index %x into (%c4, %n) : index, index, index
  return %0, %1, %2 : index, index, index
}

// Constant digits do not join by an unknown radix.
func.func @linearize_index(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = affine.linearize_index [%c1, %c2] by (%n) : index
  return %0 : index
}

// OUTPUT:
#map = affine_map<()[s0, s1] -> (s0, 3, 7)>
#set = affine_set<()[s0] : (s0 - 3 >= 0)>
module {
  func.func @min(%arg0: index) -> index {
    %c3 = arith.constant 3 : index
    %0 = affine.min #map()[%arg0, %c3]
    return %0 : index
  }
  func.func @for(%arg0: f32, %arg1: f32) -> (f32, f32) {
    return %arg1, %arg0 : f32, f32
  }
  func.func @for_2(%arg0: f32, %arg1: f32, %arg2: index) -> (f32, f32, f32, f32) {
    %0:2 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %arg0, %arg5 = %arg1) -> (f32, f32) {
      affine.yield %arg5, %arg4 : f32, f32
    }
    %1:2 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg0, %arg5 = %arg1) -> (f32, f32) {
      affine.yield %arg5, %arg4 : f32, f32
    }
    return %0#0, %0#1, %1#0, %1#1 : f32, f32, f32, f32
  }
  func.func @for_3(%arg0: index) -> index {
    %0 = affine.for %arg1 = 0 to 4 iter_args(%arg2 = %arg0) -> (index) {
      affine.yield %arg1 : index
    }
    return %0 : index
  }
  func.func @for_4() {
    affine.for %arg0 = 2 to 8 {
      vector.print %arg0 : index
    }
    affine.for %arg0 = 3 to 8 {
      vector.print %arg0 : index
    }
    return
  }
  func.func @parallel(%arg0: index) {
    affine.parallel (%arg1) = (symbol(%arg0) + 1) to (8) {
      vector.print %arg1 : index
    }
    return
  }
  func.func @if(%arg0: index) {
    affine.if #set()[%arg0] {
      vector.print %arg0 : index
    }
    return
  }
  func.func @delinearize_index() -> (index, index, index, index) {
    %c45 = arith.constant 45 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    return %c45, %c1, %c2, %c3 : index, index, index, index
  }
  func.func @delinearize_index_2(%arg0: index) -> (index, index) {
    %c0 = arith.constant 0 : index
    %0:2 = affine.delinearize_index %arg0 into (4, %c0) : index, index
    return %0#0, %0#1 : index, index
  }
  func.func @delinearize_index_3(%arg0: index, %arg1: index) -> (index, index, index) {
    %0:3 = affine.delinearize_index %arg0 into (4, %arg1) : index, index, index
    return %0#0, %0#1, %0#2 : index, index, index
  }
  func.func @linearize_index(%arg0: index) -> index {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %0 = affine.linearize_index [%c1, %c2] by (%arg0) : index
    return %0 : index
  }
}
