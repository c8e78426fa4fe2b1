// title: Inline, then simplify
// look: Once the call is inlined its argument is a constant, and its whole body folds to 3.
// pass: --inline

func.func private @abs(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %below = arith.cmpi slt, %x, %zero : i32
  %minus = arith.subi %zero, %x : i32
  %r = arith.select %below, %minus, %x : i32
  return %r : i32
}

func.func @distance(%a: i32) -> i32 {
  %step = arith.constant -3 : i32
  %size = call @abs(%step) : (i32) -> i32
  %r = arith.muli %a, %size : i32
  return %r : i32
}
