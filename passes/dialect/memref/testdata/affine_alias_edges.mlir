// RUN: opt --affine-fold-memref-alias-ops

// An offset may be a counter, but a stride may not.
func.func @store(%m: memref<?xf32>, %x: f32) {
  affine.for %i = 1 to 4 {
    %0 = memref.subview %m[%i] [4] [1] : memref<?xf32> to memref<4xf32, strided<[1], offset: ?>>
    affine.store %x, %0[1] : memref<4xf32, strided<[1], offset: ?>>
    %1 = memref.subview %m[0] [4] [%i] : memref<?xf32> to memref<4xf32, strided<[?]>>
    affine.store %x, %1[%i] : memref<4xf32, strided<[?]>>
  }
  return
}

// The sizes of a collapsed buffer must be symbols.
func.func @store_2(%x: f32, %m: memref<2x?xf32>) {
  affine.for %i = 1 to 4 {
    %0 = memref.alloca(%i) : memref<2x?xf32>
    %1 = memref.collapse_shape %0 [[0, 1]] : memref<2x?xf32> into memref<?xf32>
    affine.store %x, %1[%i] : memref<?xf32>
    %2 = memref.collapse_shape %m [[0, 1]] : memref<2x?xf32> into memref<?xf32>
    affine.store %x, %2[%i] : memref<?xf32>
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 + 1)>
module {
  func.func @store(%arg0: memref<?xf32>, %arg1: f32) {
    affine.for %arg2 = 1 to 4 {
      %0 = affine.apply #map(%arg2)
      affine.store %arg1, %arg0[%0] : memref<?xf32>
      %subview = memref.subview %arg0[0] [4] [%arg2] : memref<?xf32> to memref<4xf32, strided<[?]>>
      affine.store %arg1, %subview[%arg2] : memref<4xf32, strided<[?]>>
    }
    return
  }
  func.func @store_2(%arg0: f32, %arg1: memref<2x?xf32>) {
    %c1 = arith.constant 1 : index
    affine.for %arg2 = 1 to 4 {
      %alloca = memref.alloca(%arg2) : memref<2x?xf32>
      %collapse_shape = memref.collapse_shape %alloca [[0, 1]] : memref<2x?xf32> into memref<?xf32>
      affine.store %arg0, %collapse_shape[%arg2] : memref<?xf32>
      %dim = memref.dim %arg1, %c1 : memref<2x?xf32>
      %0:2 = affine.delinearize_index %arg2 into (2, %dim) : index, index
      affine.store %arg0, %arg1[%0#0, %0#1] : memref<2x?xf32>
    }
    return
  }
}
