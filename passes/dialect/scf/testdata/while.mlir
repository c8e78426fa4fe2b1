// RUN: opt --scf-for-to-while --mlir-print-local-scope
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
    %0:2 = scf.while (%arg1 = %c0, %arg2 = %c0) : (index, index) -> (index, index) {
      %1 = arith.cmpi slt, %arg1, %arg0 : index
      scf.condition(%1) %arg1, %arg2 : index, index
    } do {
    ^bb0(%arg1: index, %arg2: index):
      %1 = arith.addi %arg1, %c4 : index
      %2 = affine.min affine_map<(d0)[s0] -> (4, -d0 + s0)>(%arg1)[%arg0]
      %3 = arith.addi %arg2, %2 : index
      scf.yield %1, %3 : index, index
    }
    return %0#1 : index
  }
}
