// RUN: check --fold-memref-alias-ops
// A huge offset makes the view undefined, even if the address of an element wraps back into the buffer.
func.func @through(%m: memref<64xf32>, %at: index) -> f32 {
  %view = memref.subview %m[%at] [4] [1] : memref<64xf32> to memref<4xf32, strided<[1], offset: ?>>
  %c1 = arith.constant 1 : index
  %x = memref.load %view[%c1] : memref<4xf32, strided<[1], offset: ?>>
  return %x : f32
}
// OUTPUT:
input: runs on 111 inputs
fold-memref-alias-ops: agrees on 111 inputs
