// RUN: opt --linalg-fold-unit-extent-dims
// Writing the constant border into a new op would contradict the dynamic size of the result.
func.func @row(%t: tensor<1x4xi8>, %fill: i8) -> tensor<1x?xi8> {
  %three = arith.constant 3 : index
  %0 = tensor.pad %t low[0, %three] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %fill : i8
  } : tensor<1x4xi8> to tensor<1x?xi8>
  return %0 : tensor<1x?xi8>
}
// OUTPUT:
module {
  func.func @row(%arg0: tensor<1x4xi8>, %arg1: i8) -> tensor<1x?xi8> {
    %c3 = arith.constant 3 : index
    %padded = tensor.pad %arg0 low[0, %c3] high[0, 0] {
    ^bb0(%arg2: index, %arg3: index):
      tensor.yield %arg1 : i8
    } : tensor<1x4xi8> to tensor<1x?xi8>
    return %padded : tensor<1x?xi8>
  }
}
