// RUN: opt --affine-loop-coalescing --canonicalize --mlir-print-local-scope
func.func @nest(%m: memref<20x20xf32>, %x: f32) {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 4 {
      affine.store %x, %m[%i, %j] : memref<20x20xf32>
    }
  }
  return
}
// OUTPUT:
module {
  func.func @nest(%arg0: memref<20x20xf32>, %arg1: f32) {
    affine.for %arg2 = 0 to 12 {
      affine.store %arg1, %arg0[%arg2 floordiv 4, %arg2 mod 4] : memref<20x20xf32>
    }
    return
  }
}
