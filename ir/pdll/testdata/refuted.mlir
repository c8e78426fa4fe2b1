// RUN: check --patterns=%S/wrong.pdll --cse --apply-patterns
func.func @f(%a: i8, %b: i8, %c: i8) -> i8 {
  %square = arith.muli %c, %c : i8
  %0 = arith.subi %a, %b : i8
  %1 = arith.addi %0, %b : i8
  %2 = arith.xori %1, %square : i8
  %3 = arith.addi %2, %c : i8
  return %3 : i8
}
// OUTPUT:
input: runs on 82 inputs
cse: changes nothing
apply-patterns: changes the result of @f(2 : i8, 7 : i8, 3 : i8): result #0 was 14, and is now 17
<stdin>:5:8: error: apply-patterns changed the result at rewrite 1, pattern 'Wrong' of 'arith.addi'
  %1 = arith.addi %0, %b : i8
       ^
exit status 1
