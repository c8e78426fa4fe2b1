// RUN: opt
module attributes {transform.with_named_sequence} {
  transform.named_sequence @schedule(%root: !transform.any_op {transform.readonly}) {
    %size = transform.param.constant 8 : i64 -> !transform.param<i64>
    %0 = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %0 : !transform.any_op {
    ^bb0(%one: !transform.any_op):
      %1:3 = transform.structured.tile_using_for %one tile_sizes [%size, [4]] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.op<"scf.for">)
      transform.structured.vectorize %1#0 vector_sizes [%size, [4]] : !transform.any_op, !transform.param<i64>
    }
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%same: !transform.any_op):
      transform.apply_patterns to %same {
        transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
        transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 2 full_unroll = true
      } {apply_cse} : !transform.any_op
      %2 = transform.apply_registered_pass "canonicalize" with options = {"top-down" = false} to %same : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}
// OUTPUT:
module attributes {transform.with_named_sequence} {
  transform.named_sequence @schedule(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.param.constant 8 : i64 -> !transform.param<i64>
    %1 = transform.structured.match interface{LinalgOp} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.foreach %1 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %tiled_linalg_op, %loops:2 = transform.structured.tile_using_for %arg1 tile_sizes [%0, [4]] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.op<"scf.for">)
      transform.structured.vectorize %tiled_linalg_op vector_sizes [%0, [4]] : !transform.any_op, !transform.param<i64>
    }
    transform.sequence %arg0 : !transform.any_op failures(suppress) {
    ^bb0(%arg1: !transform.any_op):
      apply_patterns to %arg1 {
        transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
        transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 2 full_unroll = true
      } {apply_cse} : !transform.any_op
      %2 = apply_registered_pass "canonicalize" with options = {"top-down" = false} to %arg1 : (!transform.any_op) -> !transform.any_op
    }
    transform.yield 
  }
}
