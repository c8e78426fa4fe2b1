// RUN: run --engine=interp --convert-func-to-llvm --promote-buffers-to-stack
// Once the function is converted, its buffer leaves it as a struct. It must stay on the heap.
func.func private @make(%v: i32) -> memref<2xi32> {
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xi32>
  memref.store %v, %m[%c1] : memref<2xi32>
  return %m : memref<2xi32>
}
func.func @main() {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %m = call @make(%seven) : (i32) -> memref<2xi32>
  %x = memref.load %m[%c1] : memref<2xi32>
  vector.print %x : i32
  return
}
// OUTPUT:
7
