// RUN: run --engine=interp --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
// The slice has rows of 2 that lie 3 apart, so a function that takes contiguous buffers gets a copy.
func.func @second_row(%t: tensor<2x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = tensor.extract %t[%c1, %c0] : tensor<2x?xi32>
  vector.print %x : i32
  return
}
func.func @narrow(%t: tensor<2x?xi32>, %width: index) {
  %left = tensor.extract_slice %t[0, 0] [2, %width] [1, 1] : tensor<2x?xi32> to tensor<2x?xi32>
  call @second_row(%left) : (tensor<2x?xi32>) -> ()
  return
}
func.func @main() {
  %c2 = arith.constant 2 : index
  %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %t = tensor.cast %table : tensor<2x3xi32> to tensor<2x?xi32>
  call @narrow(%t, %c2) : (tensor<2x?xi32>, index) -> ()
  return
}
// OUTPUT:
4
