// RUN: opt --linalg-fold-unit-extent-dims
// What a loop carries stays the output, so that the loop keeps its buffer.
func.func @squares(%start: tensor<3x1xi32>) -> tensor<3x1xi32> {
  %r = affine.for %i = 0 to 4 iter_args(%so_far = %start) -> tensor<3x1xi32> {
    %next = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%so_far : tensor<3x1xi32>) {
    ^bb0(%x: i32):
      %square = arith.muli %x, %x : i32
      linalg.yield %square : i32
    } -> tensor<3x1xi32>
    affine.yield %next : tensor<3x1xi32>
  }
  return %r : tensor<3x1xi32>
}
// OUTPUT:
#map = affine_map<(d0) -> (d0)>
module {
  func.func @squares(%arg0: tensor<3x1xi32>) -> tensor<3x1xi32> {
    %0 = affine.for %arg1 = 0 to 4 iter_args(%arg2 = %arg0) -> (tensor<3x1xi32>) {
      %collapsed = tensor.collapse_shape %arg2 [[0, 1]] : tensor<3x1xi32> into tensor<3xi32>
      %1 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%collapsed : tensor<3xi32>) {
      ^bb0(%out: i32):
        %2 = arith.muli %out, %out : i32
        linalg.yield %2 : i32
      } -> tensor<3xi32>
      %expanded = tensor.expand_shape %1 [[0, 1]] output_shape [3, 1] : tensor<3xi32> into tensor<3x1xi32>
      affine.yield %expanded : tensor<3x1xi32>
    }
    return %0 : tensor<3x1xi32>
  }
}
