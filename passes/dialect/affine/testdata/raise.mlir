// RUN: opt --affine-raise-from-memref --affine-simplify-structures --canonicalize --mlir-print-local-scope
func.func @raised(%a: memref<32xf32>, %indices: memref<8xindex>) {
  %c2 = arith.constant 2 : index
  affine.for %i = 0 to 8 {
    %twice = arith.muli %i, %c2 : index
    %x = memref.load %a[%twice] : memref<32xf32>
    %anywhere = memref.load %indices[%i] : memref<8xindex>
    memref.store %x, %a[%anywhere] : memref<32xf32>
    affine.if affine_set<(d0) : (d0 * 2 - 1 == 0)>(%i) {
      affine.store %x, %a[0] : memref<32xf32>
    }
  }
  return
}
// OUTPUT:
module {
  func.func @raised(%arg0: memref<32xf32>, %arg1: memref<8xindex>) {
    affine.for %arg2 = 0 to 8 {
      %0 = affine.load %arg0[%arg2 * 2] : memref<32xf32>
      %1 = affine.load %arg1[%arg2] : memref<8xindex>
      memref.store %0, %arg0[%1] : memref<32xf32>
    }
    return
  }
}
