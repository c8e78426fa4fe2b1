// RUN: run --engine=interp
func.func @main() {
  %seven = arith.constant 7 : i32
  %zero = arith.subi %seven, %seven : i32
  %x = arith.remsi %seven, %zero : i32
  return
}
// OUTPUT:
<stdin>:5:8: error: 'arith.remsi' op divides 7 by 0, which is undefined
  %x = arith.remsi %seven, %zero : i32
       ^
exit status 1
