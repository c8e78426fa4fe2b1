// RUN: opt --affine-expand-index-ops-as-affine --mlir-print-local-scope
func.func @both_ways(%i: index, %n: index) -> index {
  %parts:2 = affine.delinearize_index %i into (%n, 8) : index, index
  %turned = affine.linearize_index [%parts#1, %parts#0] by (8, %n) : index
  return %turned : index
}
// OUTPUT:
module {
  func.func @both_ways(%arg0: index, %arg1: index) -> index {
    %0 = affine.apply affine_map<()[s0] -> (s0 floordiv 8)>()[%arg0]
    %1 = affine.apply affine_map<()[s0] -> (s0 mod 8)>()[%arg0]
    %2 = affine.apply affine_map<()[s0, s1, s2] -> (s0 * s1 + s2)>()[%arg1, %1, %0]
    return %2 : index
  }
}
