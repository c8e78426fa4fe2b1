// RUN: opt --fold-memref-alias-ops='exclude-pattern=store-subview control-attr=keep'
func.func @f(%m: memref<8xf32>, %x: f32) -> (f32, f32) {
  %c1 = arith.constant 1 : index
  %view = memref.subview %m[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
  memref.store %x, %view[%c1] : memref<4xf32, strided<[1], offset: 2>>
  %kept = memref.load %view[%c1] {keep} : memref<4xf32, strided<[1], offset: 2>>
  %folded = memref.load %view[%c1] : memref<4xf32, strided<[1], offset: 2>>
  return %kept, %folded : f32, f32
}
// OUTPUT:
module {
  func.func @f(%arg0: memref<8xf32>, %arg1: f32) -> (f32, f32) {
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    %subview = memref.subview %arg0[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
    memref.store %arg1, %subview[%c1] : memref<4xf32, strided<[1], offset: 2>>
    %0 = memref.load %subview[%c1] {keep} : memref<4xf32, strided<[1], offset: 2>>
    %1 = memref.load %arg0[%c3] : memref<8xf32>
    return %0, %1 : f32, f32
  }
}
