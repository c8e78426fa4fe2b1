// RUN: run --engine=interp --one-shot-bufferize="bufferize-function-boundaries no-analysis-func-filter=overwritten"
// A tensor keeps its contents, whatever then happens to the buffer that it came from. Each line is 7.
func.func private @freed(%v: i32) -> tensor<i32> {
  %m = memref.alloc() : memref<i32>
  memref.store %v, %m[] : memref<i32>
  %t = bufferization.to_tensor %m restrict : memref<i32> to tensor<i32>
  memref.dealloc %m : memref<i32>
  return %t : tensor<i32>
}
func.func private @overwritten(%v: i32, %other: i32) {
  %m = memref.alloc() : memref<i32>
  memref.store %v, %m[] : memref<i32>
  %t = bufferization.to_tensor %m : memref<i32> to tensor<i32>
  affine.for %i = 0 to 2 {
    %x = tensor.extract %t[] : tensor<i32>
    vector.print %x : i32
    memref.store %other, %m[] : memref<i32>
  }
  return
}
func.func @main() {
  %seven = arith.constant 7 : i32
  %eight = arith.constant 8 : i32
  %t = call @freed(%seven) : (i32) -> tensor<i32>
  %x = tensor.extract %t[] : tensor<i32>
  vector.print %x : i32
  call @overwritten(%seven, %eight) : (i32, i32) -> ()
  return
}
// OUTPUT:
7
7
7
