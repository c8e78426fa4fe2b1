// RUN: opt --affine-expand-index-ops
// A subscript must stay affine. The value that is stored need not.
func.func @number(%m: memref<12xindex>) {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 4 {
      %at = affine.linearize_index [%i, %j] by (3, 4) : index
      %value = affine.linearize_index [%j, %i] by (4, 3) : index
      affine.store %value, %m[%at] : memref<12xindex>
    }
  }
  return
}
// OUTPUT:
module {
  func.func @number(%arg0: memref<12xindex>) {
    %c3 = arith.constant 3 : index
    affine.for %arg1 = 0 to 3 {
      affine.for %arg2 = 0 to 4 {
        %0 = affine.linearize_index [%arg1, %arg2] by (3, 4) : index
        %1 = arith.muli %arg2, %c3 overflow<nsw> : index
        %2 = arith.addi %arg1, %1 overflow<nsw> : index
        affine.store %2, %arg0[%0] : memref<12xindex>
      }
    }
    return
  }
}
