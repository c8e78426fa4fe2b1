// RUN: opt --transform-interpreter --split-input-file
// Packs that are one tile need no transpose.

// One tile is just inserted.
func.func @pack(%t: tensor<3xf32>, %x: f32, %d: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %0 = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<3xf32> -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}

// An unknown number of tiles is computed, and without a value the padding is zero.
func.func @pack_2(%t: tensor<?xf32>, %d: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<?xf32> -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.any_op
    %pack = transform.cast %f : !transform.any_op to !transform.op<"linalg.pack">
    %0:3 = transform.structured.lower_pack %pack : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// -----

// One tile is just extracted.
func.func @unpack(%t: tensor<1x4xf32>, %d: tensor<3xf32>) -> tensor<3xf32> {
  %0 = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<1x4xf32> -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// A tile whose dimensions are swapped is still transposed.
func.func @unpack_2(%t: tensor<1x1x2x2xf32>, %d: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = linalg.unpack %t inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %d : tensor<1x1x2x2xf32> -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.any_op
    %unpack = transform.cast %f : !transform.any_op to !transform.op<"linalg.unpack">
    %0:4 = transform.structured.lower_unpack %unpack : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
            !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<()[s0, s1] -> (s0 * 4 - s1)>
module {
  func.func @pack(%arg0: tensor<3xf32>, %arg1: f32, %arg2: tensor<1x4xf32>) -> tensor<1x4xf32> {
    %padded = tensor.pad %arg0 low[0] high[1] {
    ^bb0(%arg3: index):
      tensor.yield %arg1 : f32
    } : tensor<3xf32> to tensor<4xf32>
    %inserted_slice = tensor.insert_slice %padded into %arg2[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
    return %inserted_slice : tensor<1x4xf32>
  }
  func.func @pack_2(%arg0: tensor<?xf32>, %arg1: tensor<?x4xf32>) -> tensor<?x4xf32> {
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg1, %c0 : tensor<?x4xf32>
    %c0_0 = arith.constant 0 : index
    %dim_1 = tensor.dim %arg0, %c0_0 : tensor<?xf32>
    %0 = affine.apply #map()[%dim, %dim_1]
    %cst = arith.constant 0.000000e+00 : f32
    %padded = tensor.pad %arg0 low[0] high[%0] {
    ^bb0(%arg2: index):
      tensor.yield %cst : f32
    } : tensor<?xf32> to tensor<?xf32>
    %c0_2 = arith.constant 0 : index
    %dim_3 = tensor.dim %padded, %c0_2 : tensor<?xf32>
    %c4 = arith.constant 4 : index
    %1 = arith.divsi %dim_3, %c4 : index
    %expanded = tensor.expand_shape %padded [[0, 1]] output_shape [%1, 4] : tensor<?xf32> into tensor<?x4xf32>
    %transposed = linalg.transpose ins(%expanded : tensor<?x4xf32>) outs(%arg1 : tensor<?x4xf32>) permutation = [0, 1] 
    return %transposed : tensor<?x4xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.pack"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.cast %0 : !transform.any_op to !transform.op<"linalg.pack">
      %pad_op, %expand_shape_op, %transpose_op = transform.structured.lower_pack %1 : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
      transform.yield 
    }
  }
}

// -----
module {
  func.func @unpack(%arg0: tensor<1x4xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
    %extracted_slice = tensor.extract_slice %arg0[0, 0] [1, 3] [1, 1] : tensor<1x4xf32> to tensor<3xf32>
    return %extracted_slice : tensor<3xf32>
  }
  func.func @unpack_2(%arg0: tensor<1x1x2x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %0 = tensor.empty() : tensor<1x2x1x2xf32>
    %transposed = linalg.transpose ins(%arg0 : tensor<1x1x2x2xf32>) outs(%0 : tensor<1x2x1x2xf32>) permutation = [0, 3, 1, 2] 
    %collapsed = tensor.collapse_shape %transposed [[0, 1], [2, 3]] : tensor<1x2x1x2xf32> into tensor<2x2xf32>
    %extracted_slice = tensor.extract_slice %collapsed[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> to tensor<2x2xf32>
    %1 = linalg.copy ins(%extracted_slice : tensor<2x2xf32>) outs(%arg1 : tensor<2x2xf32>) -> tensor<2x2xf32>
    return %1 : tensor<2x2xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.unpack"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.cast %0 : !transform.any_op to !transform.op<"linalg.unpack">
      %empty_op, %transpose_op, %collapse_shape_op, %extract_slice_op = transform.structured.lower_unpack %1 : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
      transform.yield 
    }
  }
}
