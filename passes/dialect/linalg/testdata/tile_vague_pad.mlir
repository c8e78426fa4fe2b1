// RUN: check --linalg-tile-and-fuse=tile-sizes=1
// The type of the padding hides a size that is known.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %t = arith.constant dense<[3, 4, 5]> : tensor<3xi32>
  %wider = tensor.pad %t low[0] high[%c1] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<3xi32> to tensor<?xi32>
  %twice = linalg.add ins(%wider, %wider : tensor<?xi32>, tensor<?xi32>) outs(%wider : tensor<?xi32>) -> tensor<?xi32>
  %v = vector.transfer_read %twice[%c0], %zero : tensor<?xi32>, vector<4xi32>
  vector.print %v : vector<4xi32>
  return
}
// OUTPUT:
input: runs on 1 input
linalg-tile-and-fuse: agrees on 1 input
