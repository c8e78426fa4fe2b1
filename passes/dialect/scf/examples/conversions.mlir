// pattern: lower-for
// pass: --convert-scf-to-cf
//
// The counter and the carried values become the arguments of the header. A narrow counter whose last step could wrap
// stops at the upper bound.

func.func @sum_below(%zero: index, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %total = scf.for %i = %zero to %n step %c1 iter_args(%sum = %zero) -> (index) {
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  return %total : index
}

func.func @narrow(%cell: memref<i8>) {
  %c0 = arith.constant 0 : i8
  %c100 = arith.constant 100 : i8
  %c120 = arith.constant 120 : i8
  scf.for %i = %c0 to %c120 step %c100 : i8 {
    memref.store %i, %cell[] : memref<i8>
  }
  return
}

// OUTPUT:
func.func @sum_below(%arg0: index, %arg1: index) -> index {
  %c1 = arith.constant 1 : index
  cf.br ^bb1(%arg0, %arg0 : index, index)
^bb1(%0: index, %1: index):  // 2 preds: ^bb0, ^bb2
  %2 = arith.cmpi slt, %0, %arg1 : index
  cf.cond_br %2, ^bb2, ^bb3
^bb2:  // pred: ^bb1
  %3 = arith.addi %1, %0 : index
  %4 = arith.addi %0, %c1 : index
  cf.br ^bb1(%4, %3 : index, index)
^bb3:  // pred: ^bb1
  return %1 : index
}
func.func @narrow(%arg0: memref<i8>) {
  %c0_i8 = arith.constant 0 : i8
  %c100_i8 = arith.constant 100 : i8
  %c120_i8 = arith.constant 120 : i8
  cf.br ^bb1(%c0_i8 : i8)
^bb1(%0: i8):  // 2 preds: ^bb0, ^bb2
  %1 = arith.cmpi slt, %0, %c120_i8 : i8
  cf.cond_br %1, ^bb2, ^bb3
^bb2:  // pred: ^bb1
  memref.store %0, %arg0[] : memref<i8>
  %2 = arith.addi %0, %c100_i8 : i8
  %3 = arith.subi %c120_i8, %0 : i8
  %4 = arith.cmpi ugt, %3, %c100_i8 : i8
  %5 = arith.select %4, %2, %c120_i8 : i8
  cf.br ^bb1(%5 : i8)
^bb3:  // pred: ^bb1
  return
}

// -----
// pattern: lower-if
// pass: --convert-scf-to-cf
//
// The results become the arguments of the block where the two ways meet.

func.func @choose(%c: i1, %a: i32, %b: i32) -> i32 {
  %chosen = scf.if %c -> (i32) {
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %chosen : i32
}

// OUTPUT:
func.func @choose(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
  cf.cond_br %arg0, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  cf.br ^bb3(%arg1 : i32)
^bb2:  // pred: ^bb0
  cf.br ^bb3(%arg2 : i32)
^bb3(%0: i32):  // 2 preds: ^bb1, ^bb2
  cf.br ^bb4
^bb4:  // pred: ^bb3
  return %0 : i32
}

// -----
// pattern: lower-while
// pass: --convert-scf-to-cf
//
// A second region that only passes its arguments on, as in a do-while loop, needs no block.

func.func @while_loop(%start: i32, %n: i32) -> i32 {
  %last = scf.while (%i = %start) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %n : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %doubled = arith.addi %j, %j : i32
    scf.yield %doubled : i32
  }
  return %last : i32
}

func.func @do_while_loop(%start: i32, %n: i32) -> i32 {
  %last = scf.while (%i = %start) : (i32) -> i32 {
    %doubled = arith.addi %i, %i : i32
    %more = arith.cmpi slt, %doubled, %n : i32
    scf.condition(%more) %doubled : i32
  } do {
  ^bb0(%j: i32):
    scf.yield %j : i32
  }
  return %last : i32
}

// OUTPUT:
func.func @while_loop(%arg0: i32, %arg1: i32) -> i32 {
  cf.br ^bb1(%arg0 : i32)
^bb1(%0: i32):  // 2 preds: ^bb0, ^bb2
  %1 = arith.cmpi slt, %0, %arg1 : i32
  cf.cond_br %1, ^bb2(%0 : i32), ^bb3
^bb2(%2: i32):  // pred: ^bb1
  %3 = arith.addi %2, %2 : i32
  cf.br ^bb1(%3 : i32)
^bb3:  // pred: ^bb1
  return %0 : i32
}
func.func @do_while_loop(%arg0: i32, %arg1: i32) -> i32 {
  cf.br ^bb1(%arg0 : i32)
^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
  %1 = arith.addi %0, %0 : i32
  %2 = arith.cmpi slt, %1, %arg1 : i32
  cf.cond_br %2, ^bb1(%1 : i32), ^bb2
^bb2:  // pred: ^bb1
  return %1 : i32
}

// -----
// pattern: lower-index-switch
// pass: --convert-scf-to-cf
//
// The flag keeps all 64 bits, so that a large index cannot be taken for a small one.

func.func @choose(%i: index, %a: i32, %b: i32) -> i32 {
  %chosen = scf.index_switch %i -> i32
  case 1 {
    scf.yield %a : i32
  }
  default {
    scf.yield %b : i32
  }
  return %chosen : i32
}

// OUTPUT:
func.func @choose(%arg0: index, %arg1: i32, %arg2: i32) -> i32 {
  %0 = arith.index_cast %arg0 : index to i64
  cf.switch %0 : i64, [
    default: ^bb2,
    1: ^bb1
  ]
^bb1:  // pred: ^bb0
  cf.br ^bb3(%arg1 : i32)
^bb2:  // pred: ^bb0
  cf.br ^bb3(%arg2 : i32)
^bb3(%1: i32):  // 2 preds: ^bb1, ^bb2
  return %1 : i32
}

// -----
// pattern: lower-execute-region
// pass: --convert-scf-to-cf
//
// Each `scf.yield` becomes a jump to the ops that follow.

func.func @choose(%c: i1, %a: i32, %b: i32) -> i32 {
  %chosen = scf.execute_region -> i32 {
    cf.cond_br %c, ^first, ^second
  ^first:
    scf.yield %a : i32
  ^second:
    scf.yield %b : i32
  }
  return %chosen : i32
}

// OUTPUT:
func.func @choose(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
  cf.br ^bb1
^bb1:  // pred: ^bb0
  cf.cond_br %arg0, ^bb2, ^bb3
^bb2:  // pred: ^bb1
  cf.br ^bb4(%arg1 : i32)
^bb3:  // pred: ^bb1
  cf.br ^bb4(%arg2 : i32)
^bb4(%0: i32):  // 2 preds: ^bb2, ^bb3
  return %0 : i32
}

// -----
// pattern: parallel-to-for
// pass: --scf-parallel-for-to-nested-fors
//
// The region of the reduction combines the carried value with the one that the trip offers.

func.func @sum_of_grid(%zero: index, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %total = scf.parallel (%i, %j) = (%zero, %zero) to (%n, %n) step (%c1, %c1)
      init (%zero) -> index {
    %product = arith.muli %i, %j : index
    scf.reduce(%product : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  return %total : index
}

// OUTPUT:
func.func @sum_of_grid(%arg0: index, %arg1: index) -> index {
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg2 = %arg0 to %arg1 step %c1 iter_args(%arg3 = %arg0) -> (index) {
    %1 = scf.for %arg4 = %arg0 to %arg1 step %c1 iter_args(%arg5 = %arg3) -> (index) {
      %2 = arith.muli %arg2, %arg4 : index
      %3 = arith.addi %arg5, %2 : index
      scf.yield %3 : index
    }
    scf.yield %1 : index
  }
  return %0 : index
}

// -----
// pattern: forall-to-for
// pass: --scf-forall-to-for
//
// A loop with shared tensors stays: it must be bufferized first.

func.func @fill(%m: memref<2x4xindex>, %t: tensor<4xf32>) -> tensor<4xf32> {
  scf.forall (%i, %j) in (2, 4) {
    memref.store %i, %m[%i, %j] : memref<2x4xindex>
  }
  %stays = scf.forall (%i) in (4) shared_outs(%shared = %t) -> (tensor<4xf32>) {
  }
  return %stays : tensor<4xf32>
}

// OUTPUT:
func.func @fill(%arg0: memref<2x4xindex>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %c1_1 = arith.constant 1 : index
  scf.for %arg2 = %c0 to %c2 step %c1 {
    scf.for %arg3 = %c0_0 to %c4 step %c1_1 {
      memref.store %arg2, %arg0[%arg2, %arg3] : memref<2x4xindex>
    }
  }
  %0 = scf.forall (%arg2) in (4) shared_outs(%arg3 = %arg1) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
    }
  }
  return %0 : tensor<4xf32>
}

// -----
// pattern: forall-to-parallel
// pass: --scf-forall-to-parallel
//
// The bounds and steps become values. A loop with shared tensors stays: it must be bufferized first. So does one
// without counters.

func.func @fill(%m: memref<2x4xindex>, %t: tensor<4xf32>) -> tensor<4xf32> {
  scf.forall (%i, %j) in (2, 4) {
    memref.store %i, %m[%i, %j] : memref<2x4xindex>
  }
  %stays = scf.forall (%i) in (4) shared_outs(%shared = %t) -> (tensor<4xf32>) {
  }
  return %stays : tensor<4xf32>
}

func.func @no_counter(%cell: memref<f32>, %x: f32) {
  scf.forall () in () {
    memref.store %x, %cell[] : memref<f32>
  }
  return
}

// OUTPUT:
func.func @fill(%arg0: memref<2x4xindex>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %c1_1 = arith.constant 1 : index
  scf.parallel (%arg2, %arg3) = (%c0, %c0_0) to (%c2, %c4) step (%c1, %c1_1) {
    memref.store %arg2, %arg0[%arg2, %arg3] : memref<2x4xindex>
    scf.reduce 
  }
  %0 = scf.forall (%arg2) in (4) shared_outs(%arg3 = %arg1) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
    }
  }
  return %0 : tensor<4xf32>
}
func.func @no_counter(%arg0: memref<f32>, %arg1: f32) {
  scf.forall () in () {
    memref.store %arg1, %arg0[] : memref<f32>
  }
  return
}

// -----
// pattern: for-to-while
// pass: --scf-for-to-while
//
// The counter becomes the first carried value, and the step an addition.

func.func @sum_below(%zero: index, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %total = scf.for %i = %zero to %n step %c1 iter_args(%sum = %zero) -> (index) {
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  return %total : index
}

// OUTPUT:
func.func @sum_below(%arg0: index, %arg1: index) -> index {
  %c1 = arith.constant 1 : index
  %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg0) : (index, index) -> (index, index) {
    %1 = arith.cmpi slt, %arg2, %arg1 : index
    scf.condition(%1) %arg2, %arg3 : index, index
  } do {
  ^bb0(%arg2: index, %arg3: index):
    %1 = arith.addi %arg2, %c1 : index
    %2 = arith.addi %arg3, %arg2 : index
    scf.yield %1, %2 : index, index
  }
  return %0#1 : index
}
