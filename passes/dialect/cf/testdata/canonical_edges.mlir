// RUN: opt --canonicalize=region-simplify=disabled
// Patterns on either side of their conditions.

// The case passes the same values as the default, but goes elsewhere.
func.func @switch(%x: i32) {
  cf.switch %x : i32, [default: ^a, 1: ^b]
^a:
  vector.print %x : i32
  return
^b:
  return
}

// The earlier switch rules out no case.
func.func @switch_2(%x: i32) {
  cf.switch %x : i32, [default: ^a, 1: ^b]
^a:
  cf.switch %x : i32, [default: ^b, 2: ^c]
^b:
  return
^c:
  vector.print %x : i32
  return
}

// The earlier branch tested something else.
func.func @cond_br(%p: i1, %q: i1) {
  cf.cond_br %p, ^a, ^b
^a:
  cf.cond_br %q, ^b, ^c
^b:
  return
^c:
  vector.print %p : i1
  return
}

// The argument of the forwarding block is used further on.
func.func @cond_br_2(%p: i1, %x: i32, %q: i1, %y: i32) {
  cf.cond_br %p, ^a(%x : i32), ^c
^a(%v: i32):
  cf.br ^b
^b:
  vector.print %v : i32
  cf.cond_br %q, ^b, ^a(%y : i32)
^c:
  return
}

// Only the values that differ are selected.
func.func @cond_br_3(%p: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %p, ^a(%x, %x : i32, i32), ^a(%x, %y : i32, i32)
^a(%v: i32, %w: i32):
  return %v, %w : i32, i32
}

// The second successor is the one that can't be reached.
func.func @unreachable(%p: i1) {
  cf.cond_br %p, ^a, ^b
^a:
  return
^b:
  ub.unreachable
}

// The branch goes to one block either way, which others reach too.
func.func @cond_br_4(%p: i1, %y: i32, %x: i32, %q: i1) -> i32 {
  cf.cond_br %p, ^a, ^b(%y : i32)
^a:
  vector.print %x : i32
  cf.cond_br %q, ^b(%x : i32), ^b(%x : i32)
^b(%v: i32):
  return %v : i32
}

// The earlier test of the flag was a switch.
func.func @cond_br_5(%p: i1, %x: i32) {
  cf.switch %p : i1, [default: ^a, 1: ^b]
^a:
  cf.cond_br %p, ^b, ^c
^b:
  return
^c:
  vector.print %x : i32
  return
}

// OUTPUT:
module {
  func.func @switch(%arg0: i32) {
    cf.switch %arg0 : i32, [
      default: ^bb1,
      1: ^bb2
    ]
  ^bb1:  // pred: ^bb0
    vector.print %arg0 : i32
    return
  ^bb2:  // pred: ^bb0
    return
  }
  func.func @switch_2(%arg0: i32) {
    cf.switch %arg0 : i32, [
      default: ^bb1,
      1: ^bb2
    ]
  ^bb1:  // pred: ^bb0
    cf.switch %arg0 : i32, [
      default: ^bb2,
      2: ^bb3
    ]
  ^bb2:  // 2 preds: ^bb0, ^bb1
    return
  ^bb3:  // pred: ^bb1
    vector.print %arg0 : i32
    return
  }
  func.func @cond_br(%arg0: i1, %arg1: i1) {
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    cf.cond_br %arg1, ^bb2, ^bb3
  ^bb2:  // 2 preds: ^bb0, ^bb1
    return
  ^bb3:  // pred: ^bb1
    vector.print %arg0 : i1
    return
  }
  func.func @cond_br_2(%arg0: i1, %arg1: i32, %arg2: i1, %arg3: i32) {
    cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb3
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb2
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb1, ^bb2
    vector.print %0 : i32
    cf.cond_br %arg2, ^bb2, ^bb1(%arg3 : i32)
  ^bb3:  // pred: ^bb0
    return
  }
  func.func @cond_br_3(%arg0: i1, %arg1: i32, %arg2: i32) -> (i32, i32) {
    %0 = arith.select %arg0, %arg1, %arg2 : i32
    return %arg1, %0 : i32, i32
  }
  func.func @unreachable(%arg0: i1) {
    return
  ^bb1:  // no predecessors
    ub.unreachable
  }
  func.func @cond_br_4(%arg0: i1, %arg1: i32, %arg2: i32, %arg3: i1) -> i32 {
    cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
  ^bb1:  // pred: ^bb0
    vector.print %arg2 : i32
    cf.br ^bb2(%arg2 : i32)
  ^bb2(%0: i32):  // 2 preds: ^bb0, ^bb1
    return %0 : i32
  }
  func.func @cond_br_5(%arg0: i1, %arg1: i32) {
    cf.switch %arg0 : i1, [
      default: ^bb1,
      -1: ^bb2
    ]
  ^bb1:  // pred: ^bb0
    cf.cond_br %arg0, ^bb2, ^bb3
  ^bb2:  // 2 preds: ^bb0, ^bb1
    return
  ^bb3:  // pred: ^bb1
    vector.print %arg1 : i32
    return
  }
}
