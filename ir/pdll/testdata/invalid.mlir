// RUN: opt --patterns=%S/invalid.pdll --apply-patterns
func.func @f(%a: i8, %b: i8, %c: i8) -> i8 {
  %square = arith.muli %c, %c : i8
  %0 = arith.subi %a, %b : i8
  %1 = arith.addi %0, %b : i8
  %2 = arith.xori %1, %square : i8
  %3 = arith.addi %2, %c : i8
  return %3 : i8
}
// OUTPUT:
../../ir/pdll/testdata/invalid.pdll:1:1: error: the pattern Floats leaves invalid IR: 'arith.subf' op result 'result' must be a float, or a vector or tensor of that, but is i8
Pattern Floats => replace op<arith.subi>(a: Value, b: Value) with op<arith.subf>(a, b);
^
<stdin>:4:8: note: it was applied to this op
  %0 = arith.subi %a, %b : i8
       ^
exit status 1
