// RUN: opt --affine-loop-unroll=unroll-factor=2 --mlir-print-local-scope --remarks-filter=.
// A negative %n must leave no trip for the second loop.
func.func @sum(%n: index) -> index {
  %last = affine.for %i = 0 to %n iter_args(%before = %n) -> index {
    %sum = arith.addi %before, %i : index
    affine.yield %sum : index
  }
  return %last : index
}
// OUTPUT:
module {
  func.func @sum(%arg0: index) -> index {
    %0 = affine.for %arg1 = 0 to affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%arg0] step 2 iter_args(%arg2 = %arg0) -> (index) {
      %2 = arith.addi %arg2, %arg1 : index
      %3 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg1)
      %4 = arith.addi %2, %3 : index
      affine.yield %4 : index
    }
    %1 = affine.for %arg1 = max affine_map<()[s0] -> ((s0 floordiv 2) * 2, 0)>()[%arg0] to %arg0 iter_args(%arg2 = %0) -> (index) {
      %2 = arith.addi %arg2, %arg1 : index
      affine.yield %2 : index
    }
    return %1 : index
  }
}
