func.func @square(%x: !mod.int<7>) -> !mod.int<7> {
  %square = mod.mul %x, %x : !mod.int<7>
  return %square : !mod.int<7>
}

func.func @parity(%n: i64) -> i64 {
  %x = mod.reduce %n : !mod.int<2>
  %square = mod.mul %x, %x : !mod.int<2>
  %integer = mod.lift %square : !mod.int<2>
  return %integer : i64
}

// The powers of 1 + x * x.
func.func @table(%x: !mod.int<7>) -> tensor<6xi64> {
  %c1 = arith.constant 1 : i64
  %one = mod.reduce %c1 : !mod.int<7>
  %square = call @square(%x) : (!mod.int<7>) -> !mod.int<7>
  %base = mod.add %one, %square : !mod.int<7>
  %empty = tensor.empty() : tensor<6xi64>
  %table = mod.powers %base into %empty : !mod.int<7>, tensor<6xi64> -> tensor<6xi64>
  return %table : tensor<6xi64>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c10 = arith.constant 10 : i64
  %three = mod.reduce %c10 : !mod.int<7>
  %table = call @table(%three) : (!mod.int<7>) -> tensor<6xi64>
  %row = vector.transfer_read %table[%c0], %c10 : tensor<6xi64>, vector<6xi64>
  vector.print %row : vector<6xi64>
  return
}
