// RUN: check --transform-interpreter --test-transform-dialect-erase-schedule --canonicalize --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline --lower
// No tile size divides its loop.
func.func @padded(%a: tensor<7x9xi32>, %b: tensor<9x10xi32>, %c: tensor<7x10xi32>) -> tensor<7x10xi32> {
  %0 = linalg.matmul {padded} ins(%a, %b : tensor<7x9xi32>, tensor<9x10xi32>) outs(%c : tensor<7x10xi32>) -> tensor<7x10xi32>
  return %0 : tensor<7x10xi32>
}
func.func @packed(%a: tensor<7x9xi32>, %b: tensor<9x10xi32>, %c: tensor<7x10xi32>) -> tensor<7x10xi32> {
  %0 = linalg.matmul {packed} ins(%a, %b : tensor<7x9xi32>, tensor<9x10xi32>) outs(%c : tensor<7x10xi32>) -> tensor<7x10xi32>
  return %0 : tensor<7x10xi32>
}
func.func @split(%a: tensor<7x9xi32>, %b: tensor<9x10xi32>, %c: tensor<7x10xi32>) -> tensor<7x10xi32> {
  %0 = linalg.matmul {split} ins(%a, %b : tensor<7x9xi32>, tensor<9x10xi32>) outs(%c : tensor<7x10xi32>) -> tensor<7x10xi32>
  return %0 : tensor<7x10xi32>
}
func.func @threads(%a: tensor<7x9xi32>, %b: tensor<9x10xi32>, %c: tensor<7x10xi32>) -> tensor<7x10xi32> {
  %0 = linalg.matmul {threads} ins(%a, %b : tensor<7x9xi32>, tensor<9x10xi32>) outs(%c : tensor<7x10xi32>) -> tensor<7x10xi32>
  return %0 : tensor<7x10xi32>
}
func.func @peeled(%a: tensor<7x9xi32>, %b: tensor<9x10xi32>, %c: tensor<7x10xi32>) -> tensor<7x10xi32> {
  %0 = linalg.matmul {peeled} ins(%a, %b : tensor<7x9xi32>, tensor<9x10xi32>) outs(%c : tensor<7x10xi32>) -> tensor<7x10xi32>
  return %0 : tensor<7x10xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {padded} in %root : (!transform.any_op) -> !transform.any_op
    %1, %loops:3 = transform.structured.tile_using_for %0 tile_sizes [4, 4, 4] interchange = [1, 0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %2, %pads, %copy = transform.structured.pad %1 {padding_values = [0 : i32, 0 : i32, 0 : i32], padding_dimensions = [0, 1, 2]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %pad = transform.get_producer_of_operand %2[1] : (!transform.any_op) -> !transform.any_op
    %hoisted = transform.structured.hoist_pad %pad by 2 loops, transpose by [1, 0] : (!transform.any_op) -> !transform.any_op
    
    %3 = transform.structured.match attributes {packed} in %root : (!transform.any_op) -> !transform.any_op
    %4 = transform.structured.pack %3 packed_sizes = [2, 4, 4] : (!transform.any_op) -> !transform.any_op
    %pack = transform.get_producer_of_operand %4[0] : (!transform.any_op) -> !transform.any_op
    %tiled_pack, %pack_loop = transform.structured.tile_using_for %pack tile_sizes [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %unpack = transform.get_consumers_of_result %4[0] : (!transform.any_op) -> !transform.any_op
    %tiled_unpack, %unpack_loops:2 = transform.structured.tile_using_for %unpack tile_sizes [2, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %packs = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.any_op
    %lowered:3 = transform.structured.lower_pack %packs : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %unpacked:4 = transform.structured.lower_unpack %tiled_unpack : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    
    %5 = transform.structured.match attributes {split} in %root : (!transform.any_op) -> !transform.any_op
    %6:4 = transform.structured.tile_reduction_using_for %5 by tile_sizes = [0, 0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    
    %7 = transform.structured.match attributes {threads} in %root : (!transform.any_op) -> !transform.any_op
    %8:2 = transform.structured.tile_using_forall %7 num_threads [6, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    
    %9 = transform.structured.match attributes {peeled} in %root : (!transform.any_op) -> !transform.any_op
    %10 = transform.structured.generalize %9 : (!transform.any_op) -> !transform.any_op
    %11 = transform.structured.interchange %10 iterator_interchange = [2, 0, 1] : (!transform.any_op) -> !transform.any_op
    %12, %loop = transform.structured.tile_using_for %11 tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %whole, %rest = transform.loop.peel %loop : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.loop.unroll %whole {factor = 3} : !transform.any_op
    transform.yield
  }
}
// OUTPUT:
input: runs on 115 inputs
transform-interpreter: agrees on 115 inputs
test-transform-dialect-erase-schedule: agrees on 115 inputs
canonicalize: agrees on 115 inputs
one-shot-bufferize: agrees on 115 inputs
buffer-deallocation-pipeline: agrees on 115 inputs
convert-bufferization-to-memref: agrees on 115 inputs
convert-linalg-to-loops: agrees on 115 inputs
expand-strided-metadata: agrees on 115 inputs
lower-affine: agrees on 115 inputs
convert-scf-to-cf: agrees on 115 inputs
convert-to-llvm: agrees on 115 inputs
