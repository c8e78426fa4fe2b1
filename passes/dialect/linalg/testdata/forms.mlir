// RUN: opt --linalg-generalize-named-ops --linalg-fold-unit-extent-dims --linalg-specialize-generic-ops --mlir-print-local-scope
// A batch of one is a plain product.
func.func @f(%a: tensor<1x3x4xf32>, %b: tensor<1x4x5xf32>, %c: tensor<1x3x5xf32>) -> tensor<1x3x5xf32> {
  %0 = linalg.batch_matmul ins(%a, %b : tensor<1x3x4xf32>, tensor<1x4x5xf32>) outs(%c : tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
  return %0 : tensor<1x3x5xf32>
}
// OUTPUT:
module {
  func.func @f(%arg0: tensor<1x3x4xf32>, %arg1: tensor<1x4x5xf32>, %arg2: tensor<1x3x5xf32>) -> tensor<1x3x5xf32> {
    %collapsed = tensor.collapse_shape %arg0 [[0, 1], [2]] : tensor<1x3x4xf32> into tensor<3x4xf32>
    %collapsed_0 = tensor.collapse_shape %arg1 [[0, 1], [2]] : tensor<1x4x5xf32> into tensor<4x5xf32>
    %collapsed_1 = tensor.collapse_shape %arg2 [[0, 1], [2]] : tensor<1x3x5xf32> into tensor<3x5xf32>
    %0 = linalg.matmul ins(%collapsed, %collapsed_0 : tensor<3x4xf32>, tensor<4x5xf32>) outs(%collapsed_1 : tensor<3x5xf32>) -> tensor<3x5xf32>
    %expanded = tensor.expand_shape %0 [[0, 1], [2]] output_shape [1, 3, 5] : tensor<3x5xf32> into tensor<1x3x5xf32>
    return %expanded : tensor<1x3x5xf32>
  }
}
