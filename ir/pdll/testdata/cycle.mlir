// RUN: opt --patterns=%S/cycle.pdll --apply-patterns
func.func @f(%a: i8, %b: i8, %c: i8) -> i8 {
  %square = arith.muli %c, %c : i8
  %0 = arith.subi %a, %b : i8
  %1 = arith.addi %0, %b : i8
  %2 = arith.xori %1, %square : i8
  %3 = arith.addi %2, %c : i8
  return %3 : i8
}
// OUTPUT:
<stdin>:6:8: error: 'arith.xori' op is rewritten without end: these repeat: Back → There → Back
  %2 = arith.xori %1, %square : i8
       ^
exit status 1
