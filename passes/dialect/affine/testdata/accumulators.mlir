// RUN: opt --affine-loop-distribute --affine-carry-accumulators
func.func @row_sums(%a: memref<4x8xf32>, %sums: memref<4xf32>, %zero: f32) {
  affine.for %i = 0 to 4 {
    affine.store %zero, %sums[%i] : memref<4xf32>
    affine.for %j = 0 to 8 {
      %x = affine.load %a[%i, %j] : memref<4x8xf32>
      %s = affine.load %sums[%i] : memref<4xf32>
      %t = arith.addf %s, %x : f32
      affine.store %t, %sums[%i] : memref<4xf32>
    }
  }
  return
}
// OUTPUT:
module {
  func.func @row_sums(%arg0: memref<4x8xf32>, %arg1: memref<4xf32>, %arg2: f32) {
    affine.for %arg3 = 0 to 4 {
      affine.store %arg2, %arg1[%arg3] : memref<4xf32>
    }
    affine.for %arg3 = 0 to 4 {
      %0 = affine.load %arg1[%arg3] : memref<4xf32>
      %1 = affine.for %arg4 = 0 to 8 iter_args(%arg5 = %0) -> (f32) {
        %2 = affine.load %arg0[%arg3, %arg4] : memref<4x8xf32>
        %3 = arith.addf %arg5, %2 : f32
        affine.yield %3 : f32
      }
      affine.store %1, %arg1[%arg3] : memref<4xf32>
    }
    return
  }
}
