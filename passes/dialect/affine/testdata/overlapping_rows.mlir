// RUN: opt --affine-parallelize --affine-scalrep

// Subscripts that differ mean different elements only where the strides keep the rows apart.

func.func @window(%m: memref<4x4xi32, strided<[2, 1]>>, %x: i32, %y: i32) -> i32 {
  affine.store %x, %m[0, 2] : memref<4x4xi32, strided<[2, 1]>>
  affine.store %y, %m[1, 0] : memref<4x4xi32, strided<[2, 1]>>
  %latest = affine.load %m[0, 2] : memref<4x4xi32, strided<[2, 1]>>
  affine.for %i = 0 to 4 {
    affine.store %x, %m[%i, 0] : memref<4x4xi32, strided<[2, 1]>>
    affine.store %y, %m[%i, 2] : memref<4x4xi32, strided<[2, 1]>>
  }
  return %latest : i32
}

func.func @columns(%x: i32) {
  %m = memref.alloc() : memref<4x4xi32, strided<[1, 4]>>
  affine.for %i = 0 to 4 {
    affine.store %x, %m[%i, 0] : memref<4x4xi32, strided<[1, 4]>>
  }
  return
}

// OUTPUT:
module {
  func.func @window(%arg0: memref<4x4xi32, strided<[2, 1]>>, %arg1: i32, %arg2: i32) -> i32 {
    affine.store %arg1, %arg0[0, 2] : memref<4x4xi32, strided<[2, 1]>>
    affine.store %arg2, %arg0[1, 0] : memref<4x4xi32, strided<[2, 1]>>
    %0 = affine.load %arg0[0, 2] : memref<4x4xi32, strided<[2, 1]>>
    affine.for %arg3 = 0 to 4 {
      affine.store %arg1, %arg0[%arg3, 0] : memref<4x4xi32, strided<[2, 1]>>
      affine.store %arg2, %arg0[%arg3, 2] : memref<4x4xi32, strided<[2, 1]>>
    }
    return %0 : i32
  }
  func.func @columns(%arg0: i32) {
    %alloc = memref.alloc() : memref<4x4xi32, strided<[1, 4]>>
    affine.parallel (%arg1) = (0) to (4) {
      affine.store %arg0, %alloc[%arg1, 0] : memref<4x4xi32, strided<[1, 4]>>
    }
    return
  }
}
