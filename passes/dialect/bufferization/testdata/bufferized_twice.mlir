// RUN: run --engine=interp --one-shot-bufferize --buffer-deallocation-pipeline --one-shot-bufferize="bufferize-function-boundaries copy-before-write"
// The function still returns a tensor. Its buffer must live on, since the second bufferization returns that very buffer.
func.func private @make(%v: i32) -> tensor<2xi32> {
  %t = tensor.from_elements %v, %v : tensor<2xi32>
  return %t : tensor<2xi32>
}
func.func @main() {
  %seven = arith.constant 7 : i32
  %t = call @make(%seven) : (i32) -> tensor<2xi32>
  affine.for %i = 0 to 2 {
    %x = tensor.extract %t[%i] : tensor<2xi32>
    vector.print %x : i32
  }
  return
}
// OUTPUT:
7
7
