// RUN: check --transform-interpreter --test-transform-dialect-erase-schedule --canonicalize --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline --lower
// The tiles of the product and its bias are computed in the loops of the ReLU, on masked vectors.
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (j)>
func.func @layer(%x: tensor<?x?xf32>, %w: tensor<?x?xf32>, %bias: tensor<?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %w, %c1 : tensor<?x?xf32>
  %empty = tensor.empty(%m, %n) : tensor<?x?xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %product = linalg.matmul ins(%x, %w : tensor<?x?xf32>, tensor<?x?xf32>) outs(%start : tensor<?x?xf32>) -> tensor<?x?xf32>
  %out = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : tensor<?x?xf32>, tensor<?xf32>) outs(%empty : tensor<?x?xf32>) {
  ^bb0(%p: f32, %b: f32, %unused: f32):
    %sum = arith.addf %p, %b : f32
    %relu = arith.maximumf %sum, %zero : f32
    linalg.yield %relu : f32
  } -> tensor<?x?xf32>
  return %out : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %relu = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %i, %j = transform.structured.fuse %relu tile_sizes [4, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %fill = transform.structured.match ops{["linalg.fill"]} in %j : (!transform.any_op) -> !transform.any_op
    %product = transform.structured.match ops{["linalg.matmul"]} in %j : (!transform.any_op) -> !transform.any_op
    %step, %k = transform.structured.tile_using_for %product tile_sizes [0, 0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %step vector_sizes [4, 8, 1] : !transform.any_op
    transform.structured.vectorize %fill vector_sizes [4, 8] : !transform.any_op
    transform.structured.vectorize %tile vector_sizes [4, 8] : !transform.any_op
    %function = transform.get_parent_op %i {isolated_from_above} : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.lower_masked_transfers
      transform.apply_patterns.vector.transfer_permutation_patterns
      transform.apply_patterns.vector.reduction_to_contract
    } : !transform.any_op
    transform.yield
  }
}
// OUTPUT:
input: runs on 39 inputs
transform-interpreter: agrees on 39 inputs
test-transform-dialect-erase-schedule: agrees on 39 inputs
canonicalize: agrees on 39 inputs
one-shot-bufferize: agrees on 39 inputs
buffer-deallocation-pipeline: agrees on 39 inputs
expand-strided-metadata: agrees on 39 inputs
lower-vectors: agrees on 39 inputs, floats within a tolerance
lower-affine: agrees on 39 inputs
convert-scf-to-cf: agrees on 39 inputs
convert-to-llvm: agrees on 39 inputs
