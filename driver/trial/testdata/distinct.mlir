// RUN: check --affine-super-vectorize=virtual-vector-size=4
// The pass may assume that the two buffers differ, and the verdict says so.
func.func @shift(%from: memref<9xi32>, %to: memref<9xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %from[%i] : memref<9xi32>
    affine.store %x, %to[%i + 1] : memref<9xi32>
  }
  return
}
// OUTPUT:
input: runs on 39 inputs
affine-super-vectorize: agrees on 37 inputs, with buffers that do not overlap
