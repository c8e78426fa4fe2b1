// op: scf.if
//
// Only the chosen region runs, so unlike `arith.select` it can guard a division or a load. A value that is defined in a
// region cannot be used after it: yield it, and it becomes a result. With results, both regions must yield values of
// those types. Without any, the `else` may be left out.

func.func @divide_or_zero(%a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %is_zero = arith.cmpi eq, %b, %c0 : i32
  %result = scf.if %is_zero -> (i32) {
    scf.yield %c0 : i32
  } else {
    %quotient = arith.divui %a, %b : i32
    scf.yield %quotient : i32
  }
  return %result : i32
}

// -----
// op: scf.index_switch
//
// The cases are different constants, and the default cannot be left out. Exactly one region runs, with no falling
// through, and what it yields are the results. It is lowered to `cf.switch`.

func.func @calculate(%opcode: index, %a: i32, %b: i32) -> i32 {
  %result = scf.index_switch %opcode -> i32
  case 1 {
    %sum = arith.addi %a, %b : i32
    scf.yield %sum : i32
  }
  case 2 {
    scf.yield %b : i32
  }
  default {
    scf.yield %a : i32
  }
  return %result : i32
}

// -----
// op: scf.execute_region
//
// The body of a loop or of an `scf.if` is one block, so it cannot hold branches. This op can, for instance the body of
// an inlined function. Its results are those of whichever `scf.yield` is reached. `--canonicalize` dissolves it where
// it can, unless it is marked `no_inline`.

func.func @magnitude(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %magnitude = scf.execute_region -> i32 {
    %is_negative = arith.cmpi slt, %x, %c0 : i32
    cf.cond_br %is_negative, ^negate, ^keep
  ^negate:
    %negated = arith.subi %c0, %x : i32
    scf.yield %negated : i32
  ^keep:
    scf.yield %x : i32
  }
  return %magnitude : i32
}
