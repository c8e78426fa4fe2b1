// title: What an integer can be
// look: The notes give the bounds of each value, which prove that the comparison can only be true.
// overlay: ranges

func.func @bucket(%hash: i32) -> i32 {
  %c15 = arith.constant 15 : i32
  %c4 = arith.constant 4 : i32
  %c100 = arith.constant 100 : i32
  %low = arith.andi %hash, %c15 : i32
  %offset = arith.muli %low, %c4 : i32
  %fits = arith.cmpi ult, %offset, %c100 : i32
  %r = arith.select %fits, %offset, %c100 : i32
  return %r : i32
}
