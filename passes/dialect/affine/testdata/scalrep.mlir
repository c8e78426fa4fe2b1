// RUN: opt --affine-scalrep
func.func @forwarded(%x: f32) -> f32 {
  %m = memref.alloc() : memref<4xf32>
  affine.store %x, %m[1] : memref<4xf32>
  %y = affine.load %m[1] : memref<4xf32>
  return %y : f32
}
// The caller passes one buffer twice, so the second store may hit what the first wrote.
func.func @overlapping(%a: memref<4xf32>, %b: memref<4xf32>, %x: f32, %y: f32) -> f32 {
  affine.store %x, %a[1] : memref<4xf32>
  affine.store %y, %b[1] : memref<4xf32>
  %z = affine.load %a[1] : memref<4xf32>
  return %z : f32
}
func.func @caller(%m: memref<4xf32>, %x: f32, %y: f32) -> f32 {
  %z = call @overlapping(%m, %m, %x, %y) : (memref<4xf32>, memref<4xf32>, f32, f32) -> f32
  return %z : f32
}
// OUTPUT:
module {
  func.func @forwarded(%arg0: f32) -> f32 {
    return %arg0 : f32
  }
  func.func @overlapping(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: f32, %arg3: f32) -> f32 {
    affine.store %arg2, %arg0[1] : memref<4xf32>
    affine.store %arg3, %arg1[1] : memref<4xf32>
    %0 = affine.load %arg0[1] : memref<4xf32>
    return %0 : f32
  }
  func.func @caller(%arg0: memref<4xf32>, %arg1: f32, %arg2: f32) -> f32 {
    %0 = call @overlapping(%arg0, %arg0, %arg1, %arg2) : (memref<4xf32>, memref<4xf32>, f32, f32) -> f32
    return %0 : f32
  }
}
