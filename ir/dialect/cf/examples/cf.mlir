// op: cf.br
//
// It ends a block. The values in parentheses become the arguments of the block that it jumps to, which do the job of
// LLVM's phi nodes. A loop is a jump back to an earlier block, with the next values of its variables. No branch may go
// to the first block of a region.

func.func @sum_below(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^test(%c0, %c0 : i32, i32)
^test(%i: i32, %sum: i32):
  %more = arith.cmpi slt, %i, %n : i32
  cf.cond_br %more, ^body, ^done
^body:
  %next_sum = arith.addi %sum, %i : i32
  %next_i = arith.addi %i, %c1 : i32
  cf.br ^test(%next_i, %next_sum : i32, i32)
^done:
  return %sum : i32
}

// -----
// op: cf.cond_br
//
// The condition is an `i1`, and each way may pass values to its block. Control never falls through to the next block,
// so both ways are named. `weights([9, 1])` after the condition hints how often each is taken. `--convert-scf-to-cf`
// makes these branches of loops and conditionals.

func.func @divide_or_zero(%a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %is_zero = arith.cmpi eq, %b, %c0 : i32
  cf.cond_br %is_zero, ^done(%c0 : i32), ^divide
^divide:
  %quotient = arith.divui %a, %b : i32
  cf.br ^done(%quotient : i32)
^done(%result: i32):
  return %result : i32
}

// -----
// op: cf.switch
//
// The flag is an integer, and each case a constant of its type. The default comes first and cannot be left out. Each
// way may pass values to its block, and several may lead to the same one.

func.func @calculate(%opcode: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %opcode : i32, [
    default: ^done(%a : i32),
    1: ^done(%b : i32),
    2: ^add
  ]
^add:
  %sum = arith.addi %a, %b : i32
  cf.br ^done(%sum : i32)
^done(%result: i32):
  return %result : i32
}

// -----
// op: cf.assert
//
// It is checked at run time, and does not end its block. It counts as a side effect, so passes erase it only if the
// condition is known to be true. It is lowered to a branch to a block that prints the message and aborts.

func.func @checked_divide(%a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %not_zero = arith.cmpi ne, %b, %c0 : i32
  cf.assert %not_zero, "division by zero"
  %quotient = arith.divui %a, %b : i32
  return %quotient : i32
}
