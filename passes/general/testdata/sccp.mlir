// RUN: opt --sccp
func.func private @twice(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}
// The step is 1 on every trip, but the count only on the first.
func.func @f(%n: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  cf.br ^loop(%one, %one : i32, i32)
^loop(%step: i32, %count: i32):
  %same = arith.muli %step, %step : i32
  %next = arith.addi %step, %count : i32
  %more = arith.cmpi slt, %next, %n : i32
  cf.cond_br %more, ^loop(%same, %next : i32, i32), ^done
^done:
  %two = call @twice(%same) : (i32) -> i32
  return %two, %next : i32, i32
}
// OUTPUT:
module {
  func.func private @twice(%arg0: i32) -> i32 {
    %c2_i32 = arith.constant 2 : i32
    return %c2_i32 : i32
  }
  func.func @f(%arg0: i32) -> (i32, i32) {
    %c2_i32 = arith.constant 2 : i32
    %c1_i32 = arith.constant 1 : i32
    cf.br ^bb1(%c1_i32, %c1_i32 : i32, i32)
  ^bb1(%0: i32, %1: i32):  // 2 preds: ^bb0, ^bb1
    %2 = arith.addi %c1_i32, %1 : i32
    %3 = arith.cmpi slt, %2, %arg0 : i32
    cf.cond_br %3, ^bb1(%c1_i32, %2 : i32, i32), ^bb2
  ^bb2:  // pred: ^bb1
    %4 = call @twice(%c1_i32) : (i32) -> i32
    return %c2_i32, %2 : i32, i32
  }
}
