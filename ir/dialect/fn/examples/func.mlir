// op: func.func
//
// Its arguments are those of its first block, and it may have any number of results. Its body cannot use a value from
// outside. A function is public unless it is marked `private`, which lets passes change its signature, or erase it once
// nothing calls it. A declaration must be private. Within a function, the ops of this dialect may drop the prefix
// `func.`.

func.func private @defined_elsewhere(f32) -> f32

func.func @square(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  return %square : f32
}

// -----
// op: func.return
//
// Its operands must have the result types of the function. It ends a block that stands directly in the function, so it
// cannot leave from within an `scf.if` or a loop. A function that returns nothing still needs one.

func.func @sum_and_difference(%a: i32, %b: i32) -> (i32, i32) {
  %sum = arith.addi %a, %b : i32
  %difference = arith.subi %a, %b : i32
  return %sum, %difference : i32, i32
}

// -----
// op: func.call
//
// The callee is a `func.func` of the same module, above or below, and the type after the colon must be exactly its
// type. A memref is passed by reference, so the callee may change its elements. `--inline` replaces a call by the
// callee's body, unless either is marked `no_inline`.

func.func @fourth_power(%x: f32) -> f32 {
  %square = call @square(%x) : (f32) -> f32
  %fourth = call @square(%square) : (f32) -> f32
  return %fourth : f32
}

func.func @square(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  return %square : f32
}

// -----
// op: func.constant func.call_indirect
//
// A function's name is an attribute, not a value. `func.constant` makes a value of it, like a function pointer in C,
// which can be passed, selected and then called by `func.call_indirect`. It captures nothing. Where the callee is
// known, `--canonicalize` makes the call direct.

func.func @negate(%x: f32) -> f32 {
  %negated = arith.negf %x : f32
  return %negated : f32
}

func.func @negate_by_pointer(%x: f32) -> f32 {
  %function = func.constant @negate : (f32) -> f32
  %result = func.call_indirect %function(%x) : (f32) -> f32
  return %result : f32
}
