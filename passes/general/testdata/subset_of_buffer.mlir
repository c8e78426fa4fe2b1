// RUN: opt --loop-invariant-subset-hoisting
// A loop that carries a buffer has no subsets to hoist.
func.func @f(%m: memref<6xi8>, %v: vector<2xi8>, %at: index) {
  %r = affine.for %i = 0 to 3 iter_args(%carried = %m) -> memref<6xi8> {
    vector.transfer_write %v, %carried[%at] : vector<2xi8>, memref<6xi8>
    affine.yield %carried : memref<6xi8>
  }
  return
}
// OUTPUT:
module {
  func.func @f(%arg0: memref<6xi8>, %arg1: vector<2xi8>, %arg2: index) {
    %0 = affine.for %arg3 = 0 to 3 iter_args(%arg4 = %arg0) -> (memref<6xi8>) {
      vector.transfer_write %arg1, %arg4[%arg2] : vector<2xi8>, memref<6xi8>
      affine.yield %arg4 : memref<6xi8>
    }
    return
  }
}
