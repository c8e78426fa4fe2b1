// RUN: opt --canonicalize
// The type stays, but every element moves.
func.func @f(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %moved = tensor.pad %t low[1] high[-1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %moved : tensor<4xf32>
}
// OUTPUT:
module {
  func.func @f(%arg0: tensor<4xf32>, %arg1: f32) -> tensor<4xf32> {
    %padded = tensor.pad %arg0 low[1] high[-1] {
    ^bb0(%arg2: index):
      tensor.yield %arg1 : f32
    } : tensor<4xf32> to tensor<4xf32>
    return %padded : tensor<4xf32>
  }
}
