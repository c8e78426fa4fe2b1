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
../../ir/pdll/testdata/swap.pdl:6:47: error: expected ',' or ')', but found ':'
  %difference = operation "arith.subi"(%a, %b : !pdl.value, !pdl.value) -> (%type : !pdl.type)
                                              ^
exit status 1
