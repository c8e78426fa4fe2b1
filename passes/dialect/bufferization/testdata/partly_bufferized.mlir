// RUN: run --engine=interp --one-shot-bufferize --buffer-deallocation-pipeline --inline --canonicalize
// The function still returns a tensor. Its buffer must live on, since the caller comes to use that very buffer.
func.func private @make(%v: i32) -> tensor<2xi32> {
  %t = tensor.from_elements %v, %v : tensor<2xi32>
  return %t : tensor<2xi32>
}
func.func @main() {
  %seven = arith.constant 7 : i32
  %t = call @make(%seven) : (i32) -> tensor<2xi32>
  %c0 = arith.constant 0 : index
  %both = vector.transfer_read %t[%c0], %seven : tensor<2xi32>, vector<2xi32>
  vector.print %both : vector<2xi32>
  return
}
// OUTPUT:
( 7, 7 )
