// RUN: run --engine=interp
func.func @main() {
  %most = arith.constant 127 : i8
  %sum = arith.addi %most, %most overflow<nsw> : i8
  %negative = arith.cmpi slt, %sum, %most : i8
  cf.assert %negative, "wraps"
  return
}
// OUTPUT:
<stdin>:4:10: error: 'arith.addi' op gives poison, since its flags do not hold for 127 and 127, and 'cf.assert' on line 6 branches on the result
  %sum = arith.addi %most, %most overflow<nsw> : i8
         ^
<stdin>:6:3: note: the value is observed here
  cf.assert %negative, "wraps"
  ^
exit status 1
