// RUN: opt --scf-for-loop-peeling --mlir-print-local-scope
// The affine.max keeps a negative %n from giving the second loop a trip.
func.func @sum(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %sum = scf.for %i = %c0 to %n step %c4 iter_args(%s = %c0) -> index {
    %size = affine.min affine_map<(d0)[s0] -> (4, s0 - d0)>(%i)[%n]
    %t = arith.addi %s, %size : index
    scf.yield %t : index
  }
  return %sum : index
}
// OUTPUT:
module {
  func.func @sum(%arg0: index) -> index {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %0 = affine.apply affine_map<()[s0, s1, s2] -> (s1 - (s1 - s0) mod s2)>()[%c0, %arg0, %c4]
    %1 = affine.max affine_map<(d0, d1) -> (d0, 0)>(%0, %c0)
    %2 = scf.for %arg1 = %c0 to %0 step %c4 iter_args(%arg2 = %c0) -> (index) {
      %4 = arith.addi %arg2, %c4 : index
      scf.yield %4 : index
    }
    %3 = scf.for %arg1 = %1 to %arg0 step %c4 iter_args(%arg2 = %2) -> (index) {
      %4 = affine.apply affine_map<(d0)[s0] -> (-d0 + s0)>(%arg1)[%arg0]
      %5 = arith.addi %arg2, %4 : index
      scf.yield %5 : index
    }
    return %3 : index
  }
}
