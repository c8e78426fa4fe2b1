// RUN: opt --affine-loop-fusion --buffer-deallocation-pipeline

// Fusion frees the buffer that it makes, and a later deallocation pass accepts that.
func.func @through_the_stack(%out: memref<8xf32>, %x: f32) {
  %between = memref.alloca() : memref<8xf32>
  affine.for %i = 0 to 8 {
    affine.store %x, %between[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %between[%i] : memref<8xf32>
    affine.store %y, %out[%i] : memref<8xf32>
  }
  return
}

// OUTPUT:
module {
  func.func @through_the_stack(%arg0: memref<8xf32>, %arg1: f32) {
    %alloc = memref.alloc() {bufferization.manual_deallocation} : memref<1xf32>
    affine.for %arg2 = 0 to 8 {
      affine.store %arg1, %alloc[0] : memref<1xf32>
      %0 = affine.load %alloc[0] : memref<1xf32>
      affine.store %0, %arg0[%arg2] : memref<8xf32>
    }
    memref.dealloc %alloc {bufferization.manual_deallocation} : memref<1xf32>
    return
  }
}
