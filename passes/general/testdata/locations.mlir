// RUN: opt --strip-debuginfo --topological-sort --snapshot-op-locations --mlir-print-debuginfo --mlir-print-local-scope
%sum = arith.addi %one, %one : i32 loc("sum.py":3:1)
%one = arith.constant 1 : i32
// OUTPUT:
module {
  %c1_i32 = arith.constant 1 : i32 loc("snapshot":2:2)
  %0 = arith.addi %c1_i32, %c1_i32 : i32 loc("snapshot":3:2)
} loc("snapshot":1:0)
