// RUN: opt --affine-loop-normalize --canonicalize --mlir-print-local-scope
func.func @nest(%m: memref<20x20xf32>, %x: f32) {
  affine.for %i = 2 to 11 step 3 {
    affine.for %j = 5 to 9 {
      affine.store %x, %m[%i, %j] : memref<20x20xf32>
    }
  }
  return
}
// OUTPUT:
module {
  func.func @nest(%arg0: memref<20x20xf32>, %arg1: f32) {
    affine.for %arg2 = 0 to 3 {
      affine.for %arg3 = 0 to 4 {
        affine.store %arg1, %arg0[%arg2 * 3 + 2, %arg3 + 5] : memref<20x20xf32>
      }
    }
    return
  }
}
