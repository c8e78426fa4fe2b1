// title: A layer of a network
// look: A matmul and a ReLU on tensors, all the way down. Both write into the same buffer.
// pass: --one-shot-bufferize=bufferize-function-boundaries
// pass: --convert-linalg-to-loops
// step: one-shot-bufferize

!batch = tensor<4x16xf32>
!weights = tensor<16x16xf32>
#each = affine_map<(i, j) -> (i, j)>

func.func @layer(%x: !batch, %w: !weights)
    -> !batch {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !batch
  %init = linalg.fill ins(%zero : f32)
    outs(%empty : !batch) -> !batch
  %y = linalg.matmul ins(%x, %w : !batch, !weights)
    outs(%init : !batch) -> !batch
  %relu = linalg.generic {
      indexing_maps = [#each],
      iterator_types = ["parallel", "parallel"]}
      outs(%y : !batch) {
  ^bb0(%v: f32):
    %max = arith.maximumf %v, %zero : f32
    linalg.yield %max : f32
  } -> !batch
  return %relu : !batch
}
