// RUN: check --transform-interpreter --test-transform-dialect-erase-schedule --canonicalize --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline --lower
func.func @softmax(%x: tensor<3x16xf32>) -> tensor<3x16xf32> {
  %empty = tensor.empty() : tensor<3x16xf32>
  %0 = linalg.softmax dimension(1) ins(%x : tensor<3x16xf32>) outs(%empty : tensor<3x16xf32>) -> tensor<3x16xf32>
  return %0 : tensor<3x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %softmax = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    %row, %loop = transform.structured.tile_using_forall %softmax tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %last = transform.structured.decompose_interface %row : (!transform.any_op) -> !transform.any_op
    %function = transform.get_parent_op %loop {isolated_from_above} : (!transform.any_op) -> !transform.any_op
    %done = transform.structured.vectorize_children_and_apply_patterns %function : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// OUTPUT:
input: runs on 20 inputs
transform-interpreter: agrees on 20 inputs
test-transform-dialect-erase-schedule: agrees on 20 inputs
canonicalize: agrees on 20 inputs
one-shot-bufferize: agrees on 20 inputs
buffer-deallocation-pipeline: agrees on 20 inputs
expand-strided-metadata: agrees on 20 inputs
lower-vectors: agrees on 20 inputs
lower-affine: agrees on 20 inputs
convert-scf-to-cf: agrees on 20 inputs
convert-to-llvm: agrees on 20 inputs
