// RUN: opt --patterns=%S/algebra.pdll --apply-patterns
func.func private @noop(i32, i32)
func.func @f(%a: i32, %b: i32, %w: i64) -> (i32, i32, i32, i32, i64, i32) {
  %zero = arith.constant 0 : i32
  %eight = arith.constant 8 : i32
  %six = arith.constant 6 : i32
  %wide = arith.constant 8 : i64
  %0 = arith.addi %a, %zero : i32
  %1 = arith.muli %0, %eight : i32
  %2 = arith.muli %0, %six : i32
  %3 = arith.subi %a, %b : i32
  %4 = arith.addi %3, %b : i32
  %5 = arith.subi %b, %a : i32
  %6 = arith.addi %5, %a : i32
  %7 = arith.muli %w, %wide : i64
  call @noop(%a, %b) : (i32, i32) -> ()
  return %1, %2, %4, %6, %7, %5 : i32, i32, i32, i32, i64, i32
}
// OUTPUT:
module {
  func.func private @noop(i32, i32)
  func.func @f(%arg0: i32, %arg1: i32, %arg2: i64) -> (i32, i32, i32, i32, i64, i32) {
    %c6_i32 = arith.constant 6 : i32
    %c8_i64 = arith.constant 8 : i64
    %c3_i32 = arith.constant 3 : i32
    %0 = arith.shli %arg0, %c3_i32 : i32
    %1 = arith.muli %arg0, %c6_i32 : i32
    %2 = arith.subi %arg1, %arg0 : i32
    %3 = arith.addi %2, %arg0 : i32
    %4 = arith.muli %arg2, %c8_i64 : i64
    return %0, %1, %arg0, %3, %4, %2 : i32, i32, i32, i32, i64, i32
  }
}
