// RUN: opt --fuse-elementwise-loops --finish-loops
// The clock can't reach the buffers, but the loops must stay between its calls.
func.func private @clock()
func.func @timed(%x: f32) -> f32 {
  %a = memref.alloc() : memref<64xf32>
  %b = memref.alloc() : memref<64xf32>
  affine.for %round = 0 to 3 {
    func.call @clock() : () -> ()
    affine.for %i = 0 to 64 {
      affine.store %x, %a[%i] : memref<64xf32>
    }
    func.call @clock() : () -> ()
    affine.for %i = 0 to 64 {
      %y = affine.load %a[%i] : memref<64xf32>
      affine.store %y, %b[%i] : memref<64xf32>
    }
  }
  %y = affine.load %b[5] : memref<64xf32>
  return %y : f32
}
// OUTPUT:
module {
  func.func private @clock()
  func.func @timed(%arg0: f32) -> f32 {
    %alloc = memref.alloc() : memref<64xf32>
    %alloc_0 = memref.alloc() : memref<64xf32>
    affine.for %arg1 = 0 to 3 {
      func.call @clock() : () -> ()
      affine.for %arg2 = 0 to 64 {
        affine.store %arg0, %alloc[%arg2] : memref<64xf32>
      }
      func.call @clock() : () -> ()
      affine.for %arg2 = 0 to 64 {
        %1 = affine.load %alloc[%arg2] : memref<64xf32>
        affine.store %1, %alloc_0[%arg2] : memref<64xf32>
      }
    }
    %0 = affine.load %alloc_0[5] : memref<64xf32>
    return %0 : f32
  }
}
