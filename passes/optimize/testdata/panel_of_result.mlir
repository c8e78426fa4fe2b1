// RUN: opt --block-contractions

// The rows that are read are not those that are written, but no panel is copied from a buffer that the nest writes.
func.func @within_one_buffer(%m: memref<64x8xf32>) {
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 8 {
      affine.for %k = 32 to 64 {
        %x = affine.load %m[%k, %j] : memref<64x8xf32>
        %old = affine.load %m[%i, %j] : memref<64x8xf32>
        %new = arith.addf %old, %x : f32
        affine.store %new, %m[%i, %j] : memref<64x8xf32>
      }
    }
  }
  return
}

// OUTPUT:
module {
  func.func @within_one_buffer(%arg0: memref<64x8xf32>) {
    affine.for %arg1 = 0 to 32 {
      affine.for %arg2 = 0 to 8 {
        affine.for %arg3 = 32 to 64 {
          %0 = affine.load %arg0[%arg3, %arg2] : memref<64x8xf32>
          %1 = affine.load %arg0[%arg1, %arg2] : memref<64x8xf32>
          %2 = arith.addf %1, %0 : f32
          affine.store %2, %arg0[%arg1, %arg2] : memref<64x8xf32>
        }
      } {lanes = 8 : i64}
    }
    return
  }
}
