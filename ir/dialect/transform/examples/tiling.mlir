// op: transform.structured.tile_using_for
// pass: --transform-interpreter
//
// There is a size for each loop of the op, and 0 leaves that loop whole. The results are the op on one tile and then
// the new loops, which nest in the order of `interchange`. If a size does not divide its loop, the last tile is
// smaller, and the tiles get dynamic sizes.

func.func @product(%a: memref<8x8xf32>, %b: memref<8x8xf32>, %sums: memref<8x8xf32>) {
  linalg.matmul ins(%a, %b : memref<8x8xf32>, memref<8x8xf32>) outs(%sums : memref<8x8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %product = transform.structured.match ops{["linalg.matmul"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %tile, %loops:2 = transform.structured.tile_using_for %product tile_sizes [2, 4, 0]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// OUTPUT:
func.func @product(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>, %arg2: memref<8x8xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c8_0 = arith.constant 8 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.for %arg3 = %c0 to %c8 step %c2 {
    scf.for %arg4 = %c0 to %c8_0 step %c4 {
      %subview = memref.subview %arg0[%arg3, 0] [2, 8] [1, 1] : memref<8x8xf32> to memref<2x8xf32, strided<[8, 1], offset: ?>>
      %subview_1 = memref.subview %arg1[0, %arg4] [8, 4] [1, 1] : memref<8x8xf32> to memref<8x4xf32, strided<[8, 1], offset: ?>>
      %subview_2 = memref.subview %arg2[%arg3, %arg4] [2, 4] [1, 1] : memref<8x8xf32> to memref<2x4xf32, strided<[8, 1], offset: ?>>
      linalg.matmul ins(%subview, %subview_1 : memref<2x8xf32, strided<[8, 1], offset: ?>>, memref<8x4xf32, strided<[8, 1], offset: ?>>) outs(%subview_2 : memref<2x4xf32, strided<[8, 1], offset: ?>>)
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_linalg_op, %loops:2 = transform.structured.tile_using_for %0 tile_sizes [2, 4, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}

// -----
// op: transform.structured.tile_using_forall
// pass: --transform-interpreter
//
// It takes either `tile_sizes` or `num_threads`, and makes one `scf.forall` for all the loops that it cuts. A `mapping`
// may assign those to the blocks or threads of a GPU. A reduction can't be cut this way, since its tiles would race.

func.func @exponentials(%samples: tensor<8xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %result = linalg.exp ins(%samples : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  return %result : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %tile, %forall = transform.structured.tile_using_forall %exp num_threads [2]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 * 4)>
func.func @exponentials(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>) -> tensor<8xf32> {
  %0 = scf.forall (%arg2) in (2) shared_outs(%arg3 = %arg1) -> (tensor<8xf32>) {
    %1 = affine.apply #map(%arg2)
    %2 = affine.apply #map(%arg2)
    %extracted_slice = tensor.extract_slice %arg0[%2] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %3 = affine.apply #map(%arg2)
    %extracted_slice_0 = tensor.extract_slice %arg3[%3] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %4 = linalg.exp ins(%extracted_slice : tensor<4xf32>) outs(%extracted_slice_0 : tensor<4xf32>) -> tensor<4xf32>
    %5 = affine.apply #map(%arg2)
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %4 into %arg3[%5] [4] [1] : tensor<4xf32> into tensor<8xf32>
    }
  }
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.exp"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_op, %forall_op = transform.structured.tile_using_forall %0 num_threads [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}

// -----
// op: transform.structured.tile_reduction_using_for
// pass: --transform-interpreter
//
// Here there are 4 partial sums, so the op within the loop is parallel and suits vectors. The results are the fill of
// the partial results, the op on one tile, the op that merges, and the loop. The terms are added in another order,
// which may change the rounding of floats.

func.func @inner_product(%a: tensor<16xf32>, %b: tensor<16xf32>, %sum: tensor<f32>)
    -> tensor<f32> {
  %result = linalg.dot ins(%a, %b : tensor<16xf32>, tensor<16xf32>) outs(%sum : tensor<f32>)
    -> tensor<f32>
  return %result : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %dot = transform.structured.match ops{["linalg.dot"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %fill, %tile, %merge, %loop = transform.structured.tile_reduction_using_for %dot by
      tile_sizes = [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op,
      !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @inner_product(%arg0: tensor<16xf32>, %arg1: tensor<16xf32>, %arg2: tensor<f32>) -> tensor<f32> {
  %0 = tensor.empty() : tensor<4xf32>
  %cst = arith.constant -0.000000e+00 : f32
  %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<4xf32>) -> tensor<4xf32>
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c4 = arith.constant 4 : index
  %2 = scf.for %arg3 = %c0 to %c16 step %c4 iter_args(%arg4 = %1) -> (tensor<4xf32>) {
    %extracted_slice = tensor.extract_slice %arg0[%arg3] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %extracted_slice_0 = tensor.extract_slice %arg1[%arg3] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %extracted_slice_1 = tensor.extract_slice %arg4[0] [4] [1] : tensor<4xf32> to tensor<4xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%extracted_slice, %extracted_slice_0 : tensor<4xf32>, tensor<4xf32>) outs(%extracted_slice_1 : tensor<4xf32>) {
    ^bb0(%in: f32, %in_2: f32, %out: f32):
      %4 = arith.mulf %in, %in_2 : f32
      %5 = arith.addf %out, %4 : f32
      linalg.yield %5 : f32
    } -> tensor<4xf32>
    %inserted_slice = tensor.insert_slice %3 into %arg4[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    scf.yield %inserted_slice : tensor<4xf32>
  }
  %reduced = linalg.reduce ins(%2 : tensor<4xf32>) outs(%arg2 : tensor<f32>) dimensions = [0] 
    (%in: f32, %init: f32) {
      %3 = arith.addf %in, %init : f32
      linalg.yield %3 : f32
    }
  return %reduced : tensor<f32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.dot"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %fill_op, %split_op, %combining_op, %for_op = transform.structured.tile_reduction_using_for %0 by tile_sizes = [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}

// -----
// op: transform.structured.fuse
// pass: --transform-interpreter
//
// The target is the last op of a chain on tensors. Each tile of an intermediate result is used right after it is
// computed, while it is still in the cache, and the whole never has to exist.

func.func @exp_of_squares(%samples: tensor<8xf32>, %scratch: tensor<8xf32>,
                          %out: tensor<8xf32>) -> tensor<8xf32> {
  %squares = linalg.square ins(%samples : tensor<8xf32>) outs(%scratch : tensor<8xf32>)
    -> tensor<8xf32>
  %result = linalg.exp ins(%squares : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  return %result : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.fuse %exp tile_sizes [4]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// OUTPUT:
func.func @exp_of_squares(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>, %arg2: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c4 = arith.constant 4 : index
  %0 = scf.for %arg3 = %c0 to %c8 step %c4 iter_args(%arg4 = %arg2) -> (tensor<8xf32>) {
    %extracted_slice = tensor.extract_slice %arg0[%arg3] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %extracted_slice_0 = tensor.extract_slice %arg1[%arg3] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %1 = linalg.square ins(%extracted_slice : tensor<4xf32>) outs(%extracted_slice_0 : tensor<4xf32>) -> tensor<4xf32>
    %extracted_slice_1 = tensor.extract_slice %arg4[%arg3] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %2 = linalg.exp ins(%1 : tensor<4xf32>) outs(%extracted_slice_1 : tensor<4xf32>) -> tensor<4xf32>
    %inserted_slice = tensor.insert_slice %2 into %arg4[%arg3] [4] [1] : tensor<4xf32> into tensor<8xf32>
    scf.yield %inserted_slice : tensor<8xf32>
  }
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.exp"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %transformed, %loops = transform.structured.fuse %0 tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}

// -----
// op: transform.structured.fuse_into_containing_op
// pass: --transform-interpreter
//
// Unlike `transform.structured.fuse`, it fuses just the chosen producers, into a loop that already exists. Where the
// tiles that the trips use overlap, their work is repeated.

func.func @exp_of_squares(%samples: tensor<8xf32>, %scratch: tensor<8xf32>,
                          %out: tensor<8xf32>) -> tensor<8xf32> {
  %squares = linalg.square ins(%samples : tensor<8xf32>) outs(%scratch : tensor<8xf32>)
    -> tensor<8xf32>
  %result = linalg.exp ins(%squares : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  return %result : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %square = transform.structured.match ops{["linalg.square"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %exp = transform.structured.match ops{["linalg.exp"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %tile, %forall = transform.structured.tile_using_forall %exp tile_sizes [4]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %fused, %loop = transform.structured.fuse_into_containing_op %square into %forall
      : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 * 4)>
func.func @exp_of_squares(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>, %arg2: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.square ins(%arg0 : tensor<8xf32>) outs(%arg1 : tensor<8xf32>) -> tensor<8xf32>
  %1 = scf.forall (%arg3) in (2) shared_outs(%arg4 = %arg2) -> (tensor<8xf32>) {
    %2 = affine.apply #map(%arg3)
    %3 = affine.apply #map(%arg3)
    %4 = affine.apply #map(%arg3)
    %extracted_slice = tensor.extract_slice %arg0[%4] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %5 = affine.apply #map(%arg3)
    %extracted_slice_0 = tensor.extract_slice %arg1[%5] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %6 = linalg.square ins(%extracted_slice : tensor<4xf32>) outs(%extracted_slice_0 : tensor<4xf32>) -> tensor<4xf32>
    %7 = affine.apply #map(%arg3)
    %extracted_slice_1 = tensor.extract_slice %arg4[%7] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %8 = linalg.exp ins(%6 : tensor<4xf32>) outs(%extracted_slice_1 : tensor<4xf32>) -> tensor<4xf32>
    %9 = affine.apply #map(%arg3)
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %8 into %arg4[%9] [4] [1] : tensor<4xf32> into tensor<8xf32>
    }
  }
  return %1 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.square"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.match ops{["linalg.exp"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_op, %forall_op = transform.structured.tile_using_forall %1 tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %fused_op, %new_containing_op = transform.structured.fuse_into_containing_op %0 into %forall_op : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}
