// op: mod.reduce mod.lift mod.add mod.mul
// type: mod.int
//
// A `!mod.int` is a remainder by the modulus in its type. `mod.reduce` makes one of an integer, and `mod.lift` gives
// the integer back.

func.func @square_plus_itself(%n: i64) -> i64 {
  %x = mod.reduce %n : !mod.int<13>
  %square = mod.mul %x, %x : !mod.int<13>
  %sum = mod.add %square, %x : !mod.int<13>
  %integer = mod.lift %sum : !mod.int<13>
  return %integer : i64
}

// -----

// op: mod.powers
//
// Element i becomes the base to the power of i. On a memref, it has no result.

func.func @powers(%base: !mod.int<13>, %dest: tensor<?xi64>) -> tensor<?xi64> {
  %filled = mod.powers %base into %dest : !mod.int<13>, tensor<?xi64> -> tensor<?xi64>
  return %filled : tensor<?xi64>
}
