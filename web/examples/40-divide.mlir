// title: Division without dividing
// topic: Machine code
// look: A division by a constant is the slowest of these ops. See what the back end makes of it.
// tab: assembly

func.func @digits(%n: i32) -> (i32, i32) {
  %ten = arith.constant 10 : i32
  %rest = arith.divui %n, %ten : i32
  %last = arith.remui %n, %ten : i32
  return %rest, %last : i32, i32
}
