// RUN: opt --transform-interpreter
// A producer that prints stays before the loop, where it prints each element once.
func.func @f(%t: tensor<8xf32>) -> tensor<8xf32> {
  %shown = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<8xf32>) {
  ^bb0(%x: f32):
    vector.print %x : f32
    linalg.yield %x : f32
  } -> tensor<8xf32>
  %exp = linalg.exp ins(%shown : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return %exp : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.fuse %exp tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// OUTPUT:
#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: tensor<8xf32>) -> tensor<8xf32> {
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg0 : tensor<8xf32>) {
    ^bb0(%out: f32):
      vector.print %out : f32
      linalg.yield %out : f32
    } -> tensor<8xf32>
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %c4 = arith.constant 4 : index
    %1 = scf.for %arg1 = %c0 to %c8 step %c4 iter_args(%arg2 = %arg0) -> (tensor<8xf32>) {
      %extracted_slice = tensor.extract_slice %0[%arg1] [4] [1] : tensor<8xf32> to tensor<4xf32>
      %extracted_slice_0 = tensor.extract_slice %arg2[%arg1] [4] [1] : tensor<8xf32> to tensor<4xf32>
      %2 = linalg.exp ins(%extracted_slice : tensor<4xf32>) outs(%extracted_slice_0 : tensor<4xf32>) -> tensor<4xf32>
      %inserted_slice = tensor.insert_slice %2 into %arg2[%arg1] [4] [1] : tensor<4xf32> into tensor<8xf32>
      scf.yield %inserted_slice : tensor<8xf32>
    }
    return %1 : tensor<8xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.exp"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %transformed, %loops = transform.structured.fuse %0 tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
