// pattern: if-negated
//
// It needs an else region to swap with.

func.func @unless(%c: i1, %cell: memref<i32>, %a: i32, %b: i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    memref.store %a, %cell[] : memref<i32>
  } else {
    memref.store %b, %cell[] : memref<i32>
  }
  return
}

// OUTPUT:
func.func @unless(%arg0: i1, %arg1: memref<i32>, %arg2: i32, %arg3: i32) {
  scf.if %arg0 {
    memref.store %arg3, %arg1[] : memref<i32>
  } else {
    memref.store %arg2, %arg1[] : memref<i32>
  }
  return
}

// -----
// pattern: if-after-if
//
// Within the merged regions, a result of the first op is what that region yielded. An op between the two keeps them
// apart.

func.func @same(%c: i1, %cell: memref<i32>, %a: i32, %b: i32) {
  %chosen = scf.if %c -> (i32) {
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  scf.if %c {
    memref.store %chosen, %cell[] : memref<i32>
  }
  memref.store %b, %cell[] : memref<i32>
  scf.if %c {
    memref.store %a, %cell[] : memref<i32>
  }
  return
}

func.func @opposite(%c: i1, %other: i1, %cell: memref<i32>, %a: i32, %b: i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %c {
    memref.store %a, %cell[] : memref<i32>
  }
  scf.if %not {
    memref.store %b, %cell[] : memref<i32>
  }
  scf.if %other {
    memref.store %a, %cell[] : memref<i32>
  }
  return
}

// OUTPUT:
func.func @same(%arg0: i1, %arg1: memref<i32>, %arg2: i32, %arg3: i32) {
  %0 = scf.if %arg0 -> (i32) {
    memref.store %arg2, %arg1[] : memref<i32>
    scf.yield %arg2 : i32
  } else {
    scf.yield %arg3 : i32
  }
  memref.store %arg3, %arg1[] : memref<i32>
  scf.if %arg0 {
    memref.store %arg2, %arg1[] : memref<i32>
  }
  return
}
func.func @opposite(%arg0: i1, %arg1: i1, %arg2: memref<i32>, %arg3: i32, %arg4: i32) {
  scf.if %arg0 {
    memref.store %arg3, %arg2[] : memref<i32>
  } else {
    memref.store %arg4, %arg2[] : memref<i32>
  }
  scf.if %arg1 {
    memref.store %arg3, %arg2[] : memref<i32>
  }
  return
}

// -----
// pattern: if-within-if
//
// The two else regions must do nothing, and yield the same. A result that does not come from the inner op depends only
// on the outer condition, and becomes a select.

func.func @both(%c: i1, %d: i1, %cell: memref<i32>, %a: i32, %b: i32) -> (i32, i32) {
  %outer:2 = scf.if %c -> (i32, i32) {
    %inner = scf.if %d -> (i32) {
      %loaded = memref.load %cell[] : memref<i32>
      scf.yield %loaded : i32
    } else {
      scf.yield %b : i32
    }
    scf.yield %inner, %a : i32, i32
  } else {
    scf.yield %b, %b : i32, i32
  }
  return %outer#0, %outer#1 : i32, i32
}

func.func @stays(%c: i1, %d: i1, %x: i32, %a: i32, %b: i32) -> i32 {
  %outer = scf.if %c -> (i32) {
    %inner = scf.if %d -> (i32) {
      scf.yield %x : i32
    } else {
      scf.yield %a : i32
    }
    scf.yield %inner : i32
  } else {
    scf.yield %b : i32
  }
  return %outer : i32
}

func.func @guarded_stores(%c: i1, %d: i1, %cell: memref<i32>, %a: i32, %b: i32) {
  scf.if %c {
    scf.if %d {
      memref.store %a, %cell[] : memref<i32>
    }
  }
  scf.if %c {
    scf.if %d {
      memref.store %a, %cell[] : memref<i32>
    } else {
      memref.store %b, %cell[] : memref<i32>
    }
  }
  return
}

// OUTPUT:
func.func @both(%arg0: i1, %arg1: i1, %arg2: memref<i32>, %arg3: i32, %arg4: i32) -> (i32, i32) {
  %0 = arith.andi %arg0, %arg1 : i1
  %1 = arith.select %arg0, %arg3, %arg4 : i32
  %2:2 = scf.if %0 -> (i32, i32) {
    %3 = memref.load %arg2[] : memref<i32>
    scf.yield %3, %arg3 : i32, i32
  } else {
    scf.yield %arg4, %arg4 : i32, i32
  }
  return %2#0, %1 : i32, i32
}
func.func @stays(%arg0: i1, %arg1: i1, %arg2: i32, %arg3: i32, %arg4: i32) -> i32 {
  %0 = scf.if %arg0 -> (i32) {
    %1 = scf.if %arg1 -> (i32) {
      scf.yield %arg2 : i32
    } else {
      scf.yield %arg3 : i32
    }
    scf.yield %1 : i32
  } else {
    scf.yield %arg4 : i32
  }
  return %0 : i32
}
func.func @guarded_stores(%arg0: i1, %arg1: i1, %arg2: memref<i32>, %arg3: i32, %arg4: i32) {
  %0 = arith.andi %arg0, %arg1 : i1
  scf.if %0 {
    memref.store %arg3, %arg2[] : memref<i32>
  }
  scf.if %arg0 {
    scf.if %arg1 {
      memref.store %arg3, %arg2[] : memref<i32>
    } else {
      memref.store %arg4, %arg2[] : memref<i32>
    }
  }
  return
}

// -----
// pattern: if-condition-known
//
// It is true in the first region and false in the second, and unknown again afterwards.

func.func @known(%c: i1, %cell: memref<i1>) -> i1 {
  scf.if %c {
    memref.store %c, %cell[] : memref<i1>
  } else {
    memref.store %c, %cell[] : memref<i1>
  }
  return %c : i1
}

// OUTPUT:
func.func @known(%arg0: i1, %arg1: memref<i1>) -> i1 {
  %false = arith.constant false
  %true = arith.constant true
  scf.if %arg0 {
    memref.store %true, %arg1[] : memref<i1>
  } else {
    memref.store %false, %arg1[] : memref<i1>
  }
  return %arg0 : i1
}

// -----
// pattern: if-to-select
//
// A value that is computed within a region, such as this quotient, still needs the branch.

func.func @choose(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  %selected, %stays = scf.if %c -> (i32, i32) {
    %quotient = arith.divui %a, %b : i32
    scf.yield %a, %quotient : i32, i32
  } else {
    scf.yield %b, %b : i32, i32
  }
  return %selected, %stays : i32, i32
}

// OUTPUT:
func.func @choose(%arg0: i1, %arg1: i32, %arg2: i32) -> (i32, i32) {
  %0 = arith.select %arg0, %arg1, %arg2 : i32
  %1:2 = scf.if %arg0 -> (i32, i32) {
    %2 = arith.divui %arg1, %arg2 : i32
    scf.yield %arg1, %2 : i32, i32
  } else {
    scf.yield %arg2, %arg2 : i32, i32
  }
  return %0, %1#1 : i32, i32
}

// -----
// pattern: if-empty-else
//
// Only an op without results can do without it.

func.func @idle(%c: i1, %cell: memref<i32>, %x: i32) {
  scf.if %c {
    memref.store %x, %cell[] : memref<i32>
  } else {
  }
  return
}

// OUTPUT:
func.func @idle(%arg0: i1, %arg1: memref<i32>, %arg2: i32) {
  scf.if %arg0 {
    memref.store %arg2, %arg1[] : memref<i32>
  }
  return
}

// -----
// pattern: if-constant
//
// If the condition is false and there is no else region, nothing is left.

func.func @decided(%cell: memref<i32>, %a: i32, %b: i32) -> i32 {
  %true = arith.constant true
  %false = arith.constant false
  scf.if %true {
    memref.store %a, %cell[] : memref<i32>
  }
  scf.if %false {
    memref.store %b, %cell[] : memref<i32>
  }
  %is_b = scf.if %false -> (i32) {
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %is_b : i32
}

// OUTPUT:
func.func @decided(%arg0: memref<i32>, %arg1: i32, %arg2: i32) -> i32 {
  memref.store %arg1, %arg0[] : memref<i32>
  return %arg2 : i32
}

// -----
// pattern: if-yields-condition
//
// The op is then unused, and goes.

func.func @booleans(%c: i1) -> (i1, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %same, %opposite = scf.if %c -> (i1, i1) {
    scf.yield %true, %false : i1, i1
  } else {
    scf.yield %false, %true : i1, i1
  }
  return %same, %opposite : i1, i1
}

// OUTPUT:
func.func @booleans(%arg0: i1) -> (i1, i1) {
  %true = arith.constant true
  %0 = arith.xori %arg0, %true : i1
  return %arg0, %0 : i1, i1
}

// -----
// pattern: index-switch-constant
//
// An index that no case names takes the default.

func.func @decided(%a: i32, %b: i32) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %is_a = scf.index_switch %c1 -> i32
  case 1 {
    scf.yield %a : i32
  }
  default {
    scf.yield %b : i32
  }
  %is_b = scf.index_switch %c5 -> i32
  case 1 {
    scf.yield %a : i32
  }
  default {
    scf.yield %b : i32
  }
  return %is_a, %is_b : i32, i32
}

// OUTPUT:
func.func @decided(%arg0: i32, %arg1: i32) -> (i32, i32) {
  return %arg0, %arg1 : i32, i32
}

// -----
// pattern: inline-execute-region
//
// Several blocks may stand in a function, but not in an `scf.if`. An op that is marked `no_inline` stays too.

func.func @one_block(%x: i32) -> (i32, i32) {
  %square = scf.execute_region -> i32 {
    %product = arith.muli %x, %x : i32
    scf.yield %product : i32
  }
  %stays = scf.execute_region -> i32 no_inline {
    scf.yield %x : i32
  }
  return %square, %stays : i32, i32
}

func.func @several_blocks(%c: i1) {
  scf.execute_region {
    cf.br ^end
  ^end:
    cf.assert %c, "in the function"
    scf.yield
  }
  scf.if %c {
    scf.execute_region {
      cf.br ^end
    ^end:
      cf.assert %c, "stays"
      scf.yield
    }
  }
  return
}

// OUTPUT:
func.func @one_block(%arg0: i32) -> (i32, i32) {
  %0 = arith.muli %arg0, %arg0 : i32
  %1 = scf.execute_region -> i32 no_inline {
    scf.yield %arg0 : i32
  }
  return %0, %1 : i32, i32
}
func.func @several_blocks(%arg0: i1) {
  cf.br ^bb1
^bb1:  // pred: ^bb0
  cf.br ^bb2
^bb2:  // pred: ^bb1
  cf.assert %arg0, "in the function"
  cf.br ^bb3
^bb3:  // pred: ^bb2
  scf.if %arg0 {
    scf.execute_region {
      cf.br ^bb1
    ^bb1:  // pred: ^bb0
      cf.assert %arg0, "stays"
      scf.yield
    }
  }
  return
}
