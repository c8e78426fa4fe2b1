// RUN: opt --convert-scf-to-cf

// A narrow counter needs no guard if its step is 1, or its last sum fits.
func.func @for(%a: i8, %b: i8) {
  %c1_i8 = arith.constant 1 : i8
  %c100_i8 = arith.constant 100 : i8
  %c2_i8 = arith.constant 2 : i8
  scf.for %i = %a to %b step %c1_i8 : i8 {
  }
  scf.for %j = %a to %c100_i8 step %c2_i8 : i8 {
  }
  return
}

// A second region that only passes its arguments back needs no block, unless it reorders them.
func.func @condition(%x: i1, %y: i1) -> (i1, i1) {
  %0, %1 = scf.while (%a = %x, %b = %y) : (i1, i1) -> (i1, i1) {
    scf.condition(%a) %a, %b : i1, i1
  } do {
  ^bb0(%c: i1, %d: i1):
    scf.yield %d, %c : i1, i1
  } attributes {hints = #llvm.loop_annotation<mustProgress = true>, other = 1}
  return %0, %1 : i1, i1
}

// Each case of a switch gets its own block.
func.func @index_switch(%i: index) {
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  scf.index_switch %i
  case 5 {
    vector.print %c5 : index
    scf.yield
  }
  case 7 {
    vector.print %c7 : index
    scf.yield
  }
  default {
  }
  return
}

// Without a second block, the test carries the loop's hints.
func.func @condition_2(%p: i1) {
  scf.while : () -> () {
    scf.condition(%p)
  } do {
    scf.yield
  } attributes {hints = #llvm.loop_annotation<mustProgress = true>}
  scf.while : () -> () {
    scf.condition(%p)
  } do {
    vector.print %p : i1
    scf.yield
  }
  return
}

// OUTPUT:
module {
  func.func @for(%arg0: i8, %arg1: i8) {
    %c1_i8 = arith.constant 1 : i8
    %c100_i8 = arith.constant 100 : i8
    %c2_i8 = arith.constant 2 : i8
    cf.br ^bb1(%arg0 : i8)
  ^bb1(%0: i8):  // 2 preds: ^bb0, ^bb2
    %1 = arith.cmpi slt, %0, %arg1 : i8
    cf.cond_br %1, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    %2 = arith.addi %0, %c1_i8 : i8
    cf.br ^bb1(%2 : i8)
  ^bb3:  // pred: ^bb1
    cf.br ^bb4(%arg0 : i8)
  ^bb4(%3: i8):  // 2 preds: ^bb3, ^bb5
    %4 = arith.cmpi slt, %3, %c100_i8 : i8
    cf.cond_br %4, ^bb5, ^bb6
  ^bb5:  // pred: ^bb4
    %5 = arith.addi %3, %c2_i8 : i8
    cf.br ^bb4(%5 : i8)
  ^bb6:  // pred: ^bb4
    return
  }
  func.func @condition(%arg0: i1, %arg1: i1) -> (i1, i1) {
    cf.br ^bb1(%arg0, %arg1 : i1, i1)
  ^bb1(%0: i1, %1: i1):  // 2 preds: ^bb0, ^bb2
    cf.cond_br %0, ^bb2(%0, %1 : i1, i1), ^bb3
  ^bb2(%2: i1, %3: i1):  // pred: ^bb1
    cf.br ^bb1(%3, %2 : i1, i1) {hints = #llvm.loop_annotation<mustProgress = true>}
  ^bb3:  // pred: ^bb1
    return %0, %1 : i1, i1
  }
  func.func @index_switch(%arg0: index) {
    %c5 = arith.constant 5 : index
    %c7 = arith.constant 7 : index
    %0 = arith.index_cast %arg0 : index to i64
    cf.switch %0 : i64, [
      default: ^bb3,
      5: ^bb1,
      7: ^bb2
    ]
  ^bb1:  // pred: ^bb0
    vector.print %c5 : index
    cf.br ^bb4
  ^bb2:  // pred: ^bb0
    vector.print %c7 : index
    cf.br ^bb4
  ^bb3:  // pred: ^bb0
    cf.br ^bb4
  ^bb4:  // 3 preds: ^bb1, ^bb2, ^bb3
    return
  }
  func.func @condition_2(%arg0: i1) {
    cf.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    cf.cond_br %arg0, ^bb1, ^bb2 {hints = #llvm.loop_annotation<mustProgress = true>}
  ^bb2:  // pred: ^bb1
    cf.br ^bb3
  ^bb3:  // 2 preds: ^bb2, ^bb4
    cf.cond_br %arg0, ^bb4, ^bb5
  ^bb4:  // pred: ^bb3
    vector.print %arg0 : i1
    cf.br ^bb3
  ^bb5:  // pred: ^bb3
    return
  }
}
