// op: transform.apply_patterns.scf.for_loop_canonicalization
// pass: --transform-interpreter
//
// Tiling computes the size of a tile as a minimum. If the step divides the range, as here, every tile is full and the
// minimum is a constant.

func.func @tile_sizes(%sizes: memref<8xindex>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c8 step %c4 {
    %size = affine.min affine_map<(i) -> (4, 8 - i)>(%i)
    memref.store %size, %sizes[%i] : memref<8xindex>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.scf.for_loop_canonicalization
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @tile_sizes(%arg0: memref<8xindex>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c4 = arith.constant 4 : index
  scf.for %arg1 = %c0 to %c8 step %c4 {
    memref.store %c4, %arg0[%arg1] : memref<8xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.scf.for_loop_canonicalization
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.linalg.tiling_canonicalization
// pass: --transform-interpreter
//
// Sizes that turn out to be constants move into the types, which vectorization needs. In irscope it is the whole set of
// canonical patterns.

func.func @fill_tile(%whole: tensor<8xf32>, %i: index, %x: f32) -> tensor<8xf32> {
  %c4 = arith.constant 4 : index
  %tile = tensor.extract_slice %whole[%i] [%c4] [1] : tensor<8xf32> to tensor<?xf32>
  %filled = linalg.fill ins(%x : f32) outs(%tile : tensor<?xf32>) -> tensor<?xf32>
  %updated = tensor.insert_slice %filled into %whole[%i] [%c4] [1]
    : tensor<?xf32> into tensor<8xf32>
  return %updated : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.linalg.tiling_canonicalization
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @fill_tile(%arg0: tensor<8xf32>, %arg1: index, %arg2: f32) -> tensor<8xf32> {
  %extracted_slice = tensor.extract_slice %arg0[%arg1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %0 = linalg.fill ins(%arg2 : f32) outs(%extracted_slice : tensor<4xf32>) -> tensor<4xf32>
  %inserted_slice = tensor.insert_slice %0 into %arg0[%arg1] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %inserted_slice : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.tiling_canonicalization
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.linalg.erase_unnecessary_inputs
// pass: --transform-interpreter
//
// Fusion leaves such operands. One stays if it alone gives a loop its range.

func.func @squares(%samples: tensor<8xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %result = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%samples, %samples : tensor<8xf32>, tensor<8xf32>) outs(%out : tensor<8xf32>) {
  ^bb0(%left: f32, %right: f32, %unused: f32):
    %square = arith.mulf %left, %right : f32
    linalg.yield %square : f32
  } -> tensor<8xf32>
  return %result : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.linalg.erase_unnecessary_inputs
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @squares(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<8xf32>) outs(%arg1 : tensor<8xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.mulf %in, %in : f32
    linalg.yield %1 : f32
  } -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.erase_unnecessary_inputs
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
// pass: --transform-interpreter
//
// A `linalg.generic` loses its loops that run once. Its operands are collapsed and its results expanded, and between
// two such ops the reshapes cancel.

func.func @fill_row(%row: tensor<1x8xf32>, %x: f32) -> tensor<1x8xf32> {
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%row : tensor<1x8xf32>) {
  ^bb0(%unused: f32):
    linalg.yield %x : f32
  } -> tensor<1x8xf32>
  return %result : tensor<1x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @fill_row(%arg0: tensor<1x8xf32>, %arg1: f32) -> tensor<1x8xf32> {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<1x8xf32> into tensor<8xf32>
  %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%collapsed : tensor<8xf32>) {
  ^bb0(%out: f32):
    linalg.yield %arg1 : f32
  } -> tensor<8xf32>
  %expanded = tensor.expand_shape %0 [[0, 1]] output_shape [1, 8] : tensor<8xf32> into tensor<1x8xf32>
  return %expanded : tensor<1x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
// pass: --transform-interpreter
//
// A `linalg.generic` loses its loops that run once. Slices that leave out those dimensions stand around it, and can
// merge with the slices that tiling made.

func.func @fill_row(%row: tensor<1x8xf32>, %x: f32) -> tensor<1x8xf32> {
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%row : tensor<1x8xf32>) {
  ^bb0(%unused: f32):
    linalg.yield %x : f32
  } -> tensor<1x8xf32>
  return %result : tensor<1x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @fill_row(%arg0: tensor<1x8xf32>, %arg1: f32) -> tensor<1x8xf32> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0] [1, 8] [1, 1] : tensor<1x8xf32> to tensor<8xf32>
  %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%extracted_slice : tensor<8xf32>) {
  ^bb0(%out: f32):
    linalg.yield %arg1 : f32
  } -> tensor<8xf32>
  %inserted_slice = tensor.insert_slice %0 into %arg0[0, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<1x8xf32>
  return %inserted_slice : tensor<1x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.linalg.decompose_pad
// pass: --transform-interpreter
//
// The whole result is filled with the value of the border, and the source is then inserted over it.

func.func @frame(%samples: tensor<4xf32>, %x: f32) -> tensor<6xf32> {
  %padded = tensor.pad %samples low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %padded : tensor<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.linalg.decompose_pad
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @frame(%arg0: tensor<4xf32>, %arg1: f32) -> tensor<6xf32> {
  %0 = tensor.empty() : tensor<6xf32>
  %1 = linalg.fill ins(%arg1 : f32) outs(%0 : tensor<6xf32>) -> tensor<6xf32>
  %inserted_slice = tensor.insert_slice %arg0 into %1[1] [4] [1] : tensor<4xf32> into tensor<6xf32>
  return %inserted_slice : tensor<6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.decompose_pad
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.linalg.pad_vectorization
// pass: --transform-interpreter
//
// A transfer that passes the end of its tensor gets a padding value there, so the padded tensor need not exist. That
// works only for a border of one value, at the end.

func.func @read_padded(%samples: tensor<3xf32>, %x: f32, %y: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %padded = tensor.pad %samples low[0] high[1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<4xf32>
  %lanes = vector.transfer_read %padded[%c0], %y {in_bounds = [true]}
    : tensor<4xf32>, vector<4xf32>
  return %lanes : vector<4xf32>
}

func.func @insert_padded(%samples: tensor<3xf32>, %x: f32, %whole: tensor<8xf32>, %i: index)
    -> tensor<8xf32> {
  %padded = tensor.pad %samples low[0] high[1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<4xf32>
  %updated = tensor.insert_slice %padded into %whole[%i] [4] [1]
    : tensor<4xf32> into tensor<8xf32>
  return %updated : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @read_padded(%arg0: tensor<3xf32>, %arg1: f32, %arg2: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %arg0[%c0], %arg1 : tensor<3xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}
func.func @insert_padded(%arg0: tensor<3xf32>, %arg1: f32, %arg2: tensor<8xf32>, %arg3: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %arg0[%c0], %arg1 : tensor<3xf32>, vector<4xf32>
  %1 = vector.transfer_write %0, %arg2[%arg3] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  return %1 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.tensor.fold_tensor_empty
// pass: --transform-interpreter
//
// After tiling and fusion, it shrinks a scratch tensor to the size of one tile, and so also the buffer that it will
// get.

func.func @scratch_tile(%i: index) -> tensor<4xf32> {
  %scratch = tensor.empty() : tensor<1024xf32>
  %tile = tensor.extract_slice %scratch[%i] [4] [1] : tensor<1024xf32> to tensor<4xf32>
  return %tile : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.tensor.fold_tensor_empty
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @scratch_tile(%arg0: index) -> tensor<4xf32> {
  %0 = tensor.empty() : tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.tensor.fold_tensor_empty
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.tensor.fold_tensor_subset_ops
// pass: --transform-interpreter
//
// These are the patterns of `--fold-tensor-subset-ops`. Here the first insertion replaces all of its destination, so
// its source goes straight into the matrix.

func.func @replace_row(%samples: tensor<4xf32>, %row: tensor<1x4xf32>,
                       %matrix: tensor<8x4xf32>, %i: index) -> tensor<8x4xf32> {
  %full = tensor.insert_slice %samples into %row[0, 0] [1, 4] [1, 1]
    : tensor<4xf32> into tensor<1x4xf32>
  %updated = tensor.insert_slice %full into %matrix[%i, 0] [1, 4] [1, 1]
    : tensor<1x4xf32> into tensor<8x4xf32>
  return %updated : tensor<8x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.tensor.fold_tensor_subset_ops
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @replace_row(%arg0: tensor<4xf32>, %arg1: tensor<1x4xf32>, %arg2: tensor<8x4xf32>, %arg3: index) -> tensor<8x4xf32> {
  %inserted_slice = tensor.insert_slice %arg0 into %arg2[%arg3, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
  return %inserted_slice : tensor<8x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.tensor.fold_tensor_subset_ops
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
// pass: --transform-interpreter
//
// After tiling and vectorization, the transfers then work on the whole tensors, at the tile's offsets. A transfer that
// may leave its slice stays as it is.

func.func @read_tile(%whole: tensor<16xf32>, %i: index, %x: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %tile = tensor.extract_slice %whole[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %lanes = vector.transfer_read %tile[%c0], %x {in_bounds = [true]}
    : tensor<4xf32>, vector<4xf32>
  return %lanes : vector<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @read_tile(%arg0: tensor<16xf32>, %arg1: index, %arg2: f32) -> vector<4xf32> {
  %0 = vector.transfer_read %arg0[%arg1], %arg2 {in_bounds = [true]} : tensor<16xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.memref.expand_ops
// pass: --transform-interpreter
//
// These are the patterns of `--memref-expand`. A `memref.reshape` of known rank becomes a `memref.reinterpret_cast`.

func.func @as_matrix(%flat: memref<12xf32>, %shape: memref<2xindex>) -> memref<?x4xf32> {
  %matrix = memref.reshape %flat(%shape) : (memref<12xf32>, memref<2xindex>)
    -> memref<?x4xf32>
  return %matrix : memref<?x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.memref.expand_ops
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @as_matrix(%arg0: memref<12xf32>, %arg1: memref<2xindex>) -> memref<?x4xf32> {
  %c0 = arith.constant 0 : index
  %0 = memref.load %arg1[%c0] : memref<2xindex>
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%0, 4], strides: [4, 1] : memref<12xf32> to memref<?x4xf32>
  return %reinterpret_cast : memref<?x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.memref.expand_ops
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.memref.expand_strided_metadata
// pass: --transform-interpreter
//
// These are the patterns of `--expand-strided-metadata`, which must run before views can be lowered to LLVM.

func.func @row(%matrix: memref<4x8xf32>, %i: index)
    -> memref<8xf32, strided<[1], offset: ?>> {
  %row = memref.subview %matrix[%i, 0] [1, 8] [1, 1]
    : memref<4x8xf32> to memref<8xf32, strided<[1], offset: ?>>
  return %row : memref<8xf32, strided<[1], offset: ?>>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.memref.expand_strided_metadata
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 * 8)>
func.func @row(%arg0: memref<4x8xf32>, %arg1: index) -> memref<8xf32, strided<[1], offset: ?>> {
  %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<4x8xf32> -> memref<f32>, index, index, index, index, index
  %0 = affine.apply #map()[%arg1]
  %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%0], sizes: [8], strides: [1] : memref<f32> to memref<8xf32, strided<[1], offset: ?>>
  return %reinterpret_cast : memref<8xf32, strided<[1], offset: ?>>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.memref.expand_strided_metadata
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.memref.fold_memref_alias_ops
// pass: --transform-interpreter
//
// These are the patterns of `--fold-memref-alias-ops`. Once all accesses name the same buffer, their indices can be
// compared.

func.func @element(%matrix: memref<4x8xf32>, %i: index, %j: index) -> f32 {
  %row = memref.subview %matrix[%i, 0] [1, 8] [1, 1]
    : memref<4x8xf32> to memref<8xf32, strided<[1], offset: ?>>
  %element = memref.load %row[%j] : memref<8xf32, strided<[1], offset: ?>>
  return %element : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @element(%arg0: memref<4x8xf32>, %arg1: index, %arg2: index) -> f32 {
  %0 = memref.load %arg0[%arg1, %arg2] : memref<4x8xf32>
  return %0 : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
// pass: --transform-interpreter
//
// A query for a size keeps its op alive, even after fusion has taken all the other uses. Asking the operands instead
// lets the op be erased.

func.func @height(%matrix: tensor<?x8xf32>, %vector: tensor<8xf32>, %sums: tensor<?xf32>)
    -> index {
  %c0 = arith.constant 0 : index
  %product = linalg.matvec ins(%matrix, %vector : tensor<?x8xf32>, tensor<8xf32>)
    outs(%sums : tensor<?xf32>) -> tensor<?xf32>
  %height = tensor.dim %product, %c0 : tensor<?xf32>
  return %height : index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @height(%arg0: tensor<?x8xf32>, %arg1: tensor<8xf32>, %arg2: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg0, %c0 : tensor<?x8xf32>
  return %dim : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
    } : !transform.any_op
    transform.yield 
  }
}
