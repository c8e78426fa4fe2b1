// RUN: check --one-shot-bufferize=copy-before-write
// Without an analysis, a destination that is read later is copied, as for any other write.
func.func @old_value(%x: i32, %y: i32) -> (tensor<2xi32>, i32) {
  %zero = arith.constant 0 : index
  %old = tensor.from_elements %x, %x : tensor<2xi32>
  %new = tensor.from_elements %y, %y : tensor<2xi32>
  %0 = bufferization.materialize_in_destination %new in %old : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %1 = tensor.extract %old[%zero] : tensor<2xi32>
  return %0, %1 : tensor<2xi32>, i32
}
// OUTPUT:
input: runs on 73 inputs
one-shot-bufferize: agrees on 73 inputs
