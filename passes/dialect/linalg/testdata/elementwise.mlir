// RUN: opt --convert-elementwise-to-linalg --linalg-fuse-elementwise-ops --mlir-print-local-scope
// The reshape moves out of the way, and the constant becomes a scalar.
func.func @f(%x: tensor<2x3xf32>, %y: tensor<6xf32>) -> tensor<6xf32> {
  %two = arith.constant dense<2.0> : tensor<6xf32>
  %0 = math.exp %x : tensor<2x3xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %2 = arith.addf %1, %y : tensor<6xf32>
  %3 = arith.mulf %2, %two : tensor<6xf32>
  return %3 : tensor<6xf32>
}
// OUTPUT:
module {
  func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<6xf32>) -> tensor<6xf32> {
    %cst = arith.constant 2.000000e+00 : f32
    %expanded = tensor.expand_shape %arg1 [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
    %0 = tensor.empty() : tensor<2x3xf32>
    %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0, %expanded : tensor<2x3xf32>, tensor<2x3xf32>) outs(%0 : tensor<2x3xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %2 = math.exp %in : f32
      %3 = arith.addf %2, %in_0 : f32
      %4 = arith.mulf %3, %cst : f32
      linalg.yield %4 : f32
    } -> tensor<2x3xf32>
    %collapsed = tensor.collapse_shape %1 [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
    return %collapsed : tensor<6xf32>
  }
}
