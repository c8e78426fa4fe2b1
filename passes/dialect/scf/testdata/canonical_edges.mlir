// RUN: opt --canonicalize
// Patterns on either side of their conditions.

// The index is unknown.
func.func @index_switch(%i: index) {
  scf.index_switch %i
  case 1 {
    vector.print %i : index
    scf.yield
  }
  default {
  }
  return
}

// A constant index picks its case, or the default.
func.func @index_switch_2() {
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.index_switch %c2
  case 1 {
    vector.print %c1 : index
    scf.yield
  }
  case 2 {
    vector.print %c2 : index
    scf.yield
  }
  default {
  }
  scf.index_switch %c3
  case 1 {
    scf.yield
  }
  default {
    vector.print %c3 : index
  }
  return
}

// There is no else region to swap with.
func.func @if(%p: i1) {
  %true = arith.constant true
  %0 = arith.xori %p, %true : i1
  scf.if %0 {
    vector.print %p : i1
  }
  return
}

// Several blocks can't be spliced into a loop.
func.func @cond_br(%n: index, %p: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.execute_region {
      cf.cond_br %p, ^a, ^b
    ^a:
      vector.print %i : index
      scf.yield
    ^b:
      scf.yield
    }
  }
  return
}

// A loop from a value to itself never runs.
func.func @for(%n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %n to %n step %c1 {
    vector.print %i : index
  }
  return
}

// A loop that yields its counter is not empty, and one with no step has no count.
func.func @for_2(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %n) -> index {
    scf.yield %i : index
  }
  scf.for %j = %c0 to %c4 step %c0 {
    vector.print %j : index
  }
  return %0 : index
}

// Constant bounds may leave a parallel loop no trip.
func.func @parallel() {
  %c4 = arith.constant 4 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c4) to (%c2) step (%c1) {
    vector.print %i : index
  }
  return
}

// With an unknown lower bound or step, the trips are unknown.
func.func @parallel_2(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%n, %c0) to (%c1, %c1) step (%c1, %n) {
    vector.print %i : index
    vector.print %j : index
  }
  return
}

// The outer loop does more than hold the inner.
func.func @parallel_3(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c0) to (%n) step (%c1) {
      vector.print %j : index
    }
    vector.print %i : index
  }
  return
}

// The inner step may be zero where the outer loop never runs.
func.func @parallel_4(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c0) to (%n) step (%n) {
      vector.print %j : index
    }
  }
  return
}

// If the outer loop always runs, the two merge.
func.func @parallel_5(%n: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    scf.parallel (%j) = (%c0) to (%n) step (%n) {
      vector.print %j : index
    }
  }
  return
}

// The first condition may be the negation of the second.
func.func @if_2(%p: i1, %x: f32, %y: f32) {
  %true = arith.constant true
  %0 = arith.xori %p, %true : i1
  scf.if %0 {
    vector.print %x : f32
  }
  scf.if %p {
    vector.print %y : f32
  }
  return
}

// An exclusive or with an unknown bit is no negation.
func.func @if_3(%p: i1, %q: i1, %x: f32, %y: f32) {
  %0 = arith.xori %p, %q : i1
  scf.if %0 {
    vector.print %x : f32
  } else {
    vector.print %y : f32
  }
  return
}

// The outer scf.if does more than hold the inner.
func.func @if_4(%p: i1, %q: i1, %x: f32, %y: f32) {
  scf.if %p {
    scf.if %q {
      vector.print %x : f32
    }
    vector.print %y : f32
  }
  return
}

// Its else region does something.
func.func @if_5(%p: i1, %q: i1, %x: f32, %y: f32) {
  scf.if %p {
    scf.if %q {
      vector.print %x : f32
    }
  } else {
    vector.print %y : f32
  }
  return
}

// The cast stays outside a loop whose result has several uses.
func.func @exp(%t: tensor<4xf32>, %n: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %0) -> tensor<?xf32> {
    %2 = math.exp %a : tensor<?xf32>
    scf.yield %2 : tensor<?xf32>
  }
  return %1, %1 : tensor<?xf32>, tensor<?xf32>
}

// Several blocks are spliced into another scf.execute_region.
func.func @cond_br_2(%n: index, %p: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.execute_region {
      scf.execute_region {
        cf.cond_br %p, ^a, ^b
      ^a:
        vector.print %i : index
        scf.yield
      ^b:
        scf.yield
      }
      scf.yield
    }
  }
  return
}

// OUTPUT:
module {
  func.func @index_switch(%arg0: index) {
    scf.index_switch %arg0 
    case 1 {
      vector.print %arg0 : index
      scf.yield
    }
    default {
    }
    return
  }
  func.func @index_switch_2() {
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    vector.print %c2 : index
    vector.print %c3 : index
    return
  }
  func.func @if(%arg0: i1) {
    %true = arith.constant true
    %0 = arith.xori %arg0, %true : i1
    scf.if %0 {
      vector.print %arg0 : i1
    }
    return
  }
  func.func @cond_br(%arg0: index, %arg1: i1) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg2 = %c0 to %arg0 step %c1 {
      scf.execute_region {
        cf.cond_br %arg1, ^bb1, ^bb2
      ^bb1:  // pred: ^bb0
        vector.print %arg2 : index
        scf.yield
      ^bb2:  // pred: ^bb0
        scf.yield
      }
    }
    return
  }
  func.func @for(%arg0: index) {
    return
  }
  func.func @for_2(%arg0: index) -> index {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg1 = %c0 to %c4 step %c1 iter_args(%arg2 = %arg0) -> (index) {
      scf.yield %arg1 : index
    }
    scf.for %arg1 = %c0 to %c4 step %c0 {
      vector.print %arg1 : index
    }
    return %0 : index
  }
  func.func @parallel() {
    return
  }
  func.func @parallel_2(%arg0: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.parallel (%arg1, %arg2) = (%arg0, %c0) to (%c1, %c1) step (%c1, %arg0) {
      vector.print %arg1 : index
      vector.print %arg2 : index
      scf.reduce 
    }
    return
  }
  func.func @parallel_3(%arg0: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.parallel (%arg1) = (%c0) to (%arg0) step (%c1) {
      scf.parallel (%arg2) = (%c0) to (%arg0) step (%c1) {
        vector.print %arg2 : index
        scf.reduce 
      }
      vector.print %arg1 : index
      scf.reduce 
    }
    return
  }
  func.func @parallel_4(%arg0: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.parallel (%arg1) = (%c0) to (%arg0) step (%c1) {
      scf.parallel (%arg2) = (%c0) to (%arg0) step (%arg0) {
        vector.print %arg2 : index
        scf.reduce 
      }
      scf.reduce 
    }
    return
  }
  func.func @parallel_5(%arg0: index) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    scf.parallel (%arg1, %arg2) = (%c0, %c0) to (%c4, %arg0) step (%c1, %arg0) {
      vector.print %arg2 : index
      scf.reduce 
    }
    return
  }
  func.func @if_2(%arg0: i1, %arg1: f32, %arg2: f32) {
    scf.if %arg0 {
      vector.print %arg2 : f32
    } else {
      vector.print %arg1 : f32
    }
    return
  }
  func.func @if_3(%arg0: i1, %arg1: i1, %arg2: f32, %arg3: f32) {
    %0 = arith.xori %arg0, %arg1 : i1
    scf.if %0 {
      vector.print %arg2 : f32
    } else {
      vector.print %arg3 : f32
    }
    return
  }
  func.func @if_4(%arg0: i1, %arg1: i1, %arg2: f32, %arg3: f32) {
    scf.if %arg0 {
      scf.if %arg1 {
        vector.print %arg2 : f32
      }
      vector.print %arg3 : f32
    }
    return
  }
  func.func @if_5(%arg0: i1, %arg1: i1, %arg2: f32, %arg3: f32) {
    scf.if %arg0 {
      scf.if %arg1 {
        vector.print %arg2 : f32
      }
    } else {
      vector.print %arg3 : f32
    }
    return
  }
  func.func @exp(%arg0: tensor<4xf32>, %arg1: index) -> (tensor<?xf32>, tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
    %0 = scf.for %arg2 = %c0 to %arg1 step %c1 iter_args(%arg3 = %cast) -> (tensor<?xf32>) {
      %1 = math.exp %arg3 : tensor<?xf32>
      scf.yield %1 : tensor<?xf32>
    }
    return %0, %0 : tensor<?xf32>, tensor<?xf32>
  }
  func.func @cond_br_2(%arg0: index, %arg1: i1) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg2 = %c0 to %arg0 step %c1 {
      scf.execute_region {
        cf.cond_br %arg1, ^bb1, ^bb2
      ^bb1:  // pred: ^bb0
        vector.print %arg2 : index
        scf.yield
      ^bb2:  // pred: ^bb0
        scf.yield
      }
    }
    return
  }
}
