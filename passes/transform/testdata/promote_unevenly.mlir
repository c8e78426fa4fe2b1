// RUN: opt --transform-interpreter --verify-diagnostics
// With a whole tile of the output and a partial one of the input, the last tile would be read out of bounds.
func.func @negate(%in: memref<?xf32>, %out: memref<?xf32>) {
  linalg.negf ins(%in : memref<?xf32>) outs(%out : memref<?xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // expected-error @+1 {{padded in some operands of a loop and not in others}}
    %new = transform.structured.promote %tile {operands_to_promote = [1], use_full_tiles_by_default} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
