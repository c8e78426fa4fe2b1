// RUN: run --engine=interp --canonicalize
// The tensor has the old contents, so its buffer can't be the one that was overwritten since.
func.func @main() {
  %c0 = arith.constant 0 : index
  %old = arith.constant dense<7> : vector<2xi32>
  %new = arith.constant 8 : i32
  %m = memref.alloc() : memref<2xi32>
  vector.store %old, %m[%c0] : memref<2xi32>, vector<2xi32>
  %t = bufferization.to_tensor %m : memref<2xi32> to tensor<2xi32>
  %b = bufferization.to_buffer %t : tensor<2xi32> to memref<2xi32>
  memref.store %new, %m[%c0] : memref<2xi32>
  %x = vector.load %b[%c0] : memref<2xi32>, vector<2xi32>
  vector.print %x : vector<2xi32>
  return
}
// OUTPUT:
( 7, 7 )
