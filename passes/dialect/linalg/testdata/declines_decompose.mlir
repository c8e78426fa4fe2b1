// RUN: opt --linalg-decompose

// Integers have no exponential.
func.func @softmax(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %0 = linalg.softmax dimension(0) ins(%x : tensor<4xi32>) outs(%y : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// OUTPUT:
module {
  func.func @softmax(%arg0: tensor<4xi32>, %arg1: tensor<4xi32>) -> tensor<4xi32> {
    %0 = linalg.softmax dimension(0) ins(%arg0 : tensor<4xi32>) outs(%arg1 : tensor<4xi32>) -> tensor<4xi32>
    return %0 : tensor<4xi32>
  }
}
