// RUN: opt --patterns=%S/swap.pdl --apply-patterns
func.func @f(%a: i8, %b: i8, %c: i8) -> i8 {
  %square = arith.muli %c, %c : i8
  %0 = arith.subi %a, %b : i8
  %1 = arith.addi %0, %b : i8
  %2 = arith.xori %1, %square : i8
  %3 = arith.addi %2, %c : i8
  return %3 : i8
}
// OUTPUT:
module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8) -> i8 {
    %0 = arith.muli %arg2, %arg2 : i8
    %1 = arith.xori %arg0, %0 : i8
    %2 = arith.addi %1, %arg2 : i8
    return %2 : i8
  }
}
