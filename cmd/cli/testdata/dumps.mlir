// RUN: opt --pass-pipeline=builtin.module(func.func(cse,canonicalize)) --print-ir-after-all --mlir-print-ir-after-change --mlir-pass-statistics
func.func @folds() -> i32 {
  %0 = arith.constant 1 : i32
  %1 = arith.addi %0, %0 : i32
  return %1 : i32
}
func.func @stays() { return }
// OUTPUT:
// -----// IR Dump After Canonicalizer (canonicalize) //----- //
func.func @folds() -> i32 {
  %c2_i32 = arith.constant 2 : i32
  return %c2_i32 : i32
}

module {
  func.func @folds() -> i32 {
    %c2_i32 = arith.constant 2 : i32
    return %c2_i32 : i32
  }
  func.func @stays() {
    return
  }
}

===-------------------------------------------------------------------------===
  ... Pass statistics report ...
===-------------------------------------------------------------------------===
func.func > cse
  (S) 0 rewrites
func.func > canonicalize
  (S) 2 rewrites
