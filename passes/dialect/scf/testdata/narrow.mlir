// RUN: run
// The step after the last trip would wrap, and yet each loop ends.
func.func private @trips(%lower: i8, %upper: i8, %step: i8) {
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %signed = scf.for %i = %lower to %upper step %step iter_args(%n = %none) -> i32 : i8 {
    %more = arith.addi %n, %one : i32
    scf.yield %more : i32
  }
  %unsigned = scf.for unsigned %i = %upper to %lower step %upper iter_args(%n = %none) -> i32 : i8 {
    %more = arith.addi %n, %one : i32
    scf.yield %more : i32
  }
  vector.print %signed : i32
  vector.print %unsigned : i32
  return
}
func.func @main() {
  %lower = arith.constant -1 : i8
  %upper = arith.constant 126 : i8
  %step = arith.constant 50 : i8
  call @trips(%lower, %upper, %step) : (i8, i8, i8) -> ()
  return
}
// OUTPUT:
3
2
