// RUN: opt --patterns=%S/wrong.pdll --apply-patterns --trace-rewrites
func.func @f(%a: i8, %b: i8, %c: i8) -> i8 {
  %square = arith.muli %c, %c : i8
  %0 = arith.subi %a, %b : i8
  %1 = arith.addi %0, %b : i8
  %2 = arith.xori %1, %square : i8
  %3 = arith.addi %2, %c : i8
  return %3 : i8
}
// OUTPUT:
apply-patterns: 5:8 arith.addi: pattern Wrong applied: replaced arith.addi, erased arith.addi
apply-patterns: 4:8 arith.subi: step erase-dead-op applied: erased arith.subi
apply-patterns: 7:8 arith.addi: pattern Wrong declined: 'arith.xori' on line 6 is not 'arith.subi' (patterns, line 1)
apply-patterns: 7:8 arith.addi: pattern Wrong declined: 'arith.xori' on line 6 is not 'arith.subi' (patterns, line 1)
module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8) -> i8 {
    %0 = arith.muli %arg2, %arg2 : i8
    %1 = arith.xori %arg1, %0 : i8
    %2 = arith.addi %1, %arg2 : i8
    return %2 : i8
  }
}
