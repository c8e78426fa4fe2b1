// op: transform.structured.pad
// pass: --transform-interpreter
//
// `padding_dimensions` lists loops, and `padding_values` has a value for each operand. In a reduction, those must not
// change the result, as zeros don't in a sum of products. The results are the padded op, the paddings, and the ops that
// copy back.

func.func @inner_product(%a: tensor<7xf32>, %b: tensor<7xf32>, %sum: tensor<f32>)
    -> tensor<f32> {
  %result = linalg.dot ins(%a, %b : tensor<7xf32>, tensor<7xf32>) outs(%sum : tensor<f32>)
    -> tensor<f32>
  return %result : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %dot = transform.structured.match ops{["linalg.dot"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %padded, %pads, %copies = transform.structured.pad %dot pad_to_multiple_of [4]
      {padding_dimensions = [0], padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]}
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// OUTPUT:
func.func @inner_product(%arg0: tensor<7xf32>, %arg1: tensor<7xf32>, %arg2: tensor<f32>) -> tensor<f32> {
  %cst = arith.constant 0.000000e+00 : f32
  %padded = tensor.pad %arg0 low[0] high[1] {
  ^bb0(%arg3: index):
    tensor.yield %cst : f32
  } : tensor<7xf32> to tensor<8xf32>
  %cst_0 = arith.constant 0.000000e+00 : f32
  %padded_1 = tensor.pad %arg1 low[0] high[1] {
  ^bb0(%arg3: index):
    tensor.yield %cst_0 : f32
  } : tensor<7xf32> to tensor<8xf32>
  %0 = linalg.dot ins(%padded, %padded_1 : tensor<8xf32>, tensor<8xf32>) outs(%arg2 : tensor<f32>) -> tensor<f32>
  %extracted_slice = tensor.extract_slice %0[] [] [] : tensor<f32> to tensor<f32>
  %1 = bufferization.materialize_in_destination %extracted_slice in %arg2 : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.dot"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %padded, %pad, %copy = transform.structured.pad %0 pad_to_multiple_of [4] {padding_dimensions = [0], padding_values = [0.000000e+00 : f32, 0.000000e+00 : f32, 0.000000e+00 : f32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
}

// -----
// op: transform.structured.hoist_pad
// pass: --transform-interpreter
//
// The target is a `tensor.pad` of static shape. It is computed once for each trip of the loops that it depends on, and
// the other loops reuse that. This is how a matrix product packs its operands.

func.func @use_rows(%start: tensor<8xf32>, %matrix: tensor<4x7xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %result = scf.for %i = %c0 to %c4 step %c1 iter_args(%sums = %start) -> (tensor<8xf32>) {
    %row = tensor.extract_slice %matrix[%i, 0] [1, 7] [1, 1]
      : tensor<4x7xf32> to tensor<7xf32>
    %padded = tensor.pad %row low[0] high[1] {
    ^bb0(%at: index):
      tensor.yield %zero : f32
    } : tensor<7xf32> to tensor<8xf32>
    %next = arith.addf %sums, %padded : tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %result : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %pad = transform.structured.match ops{["tensor.pad"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %hoisted = transform.structured.hoist_pad %pad by 1 loops
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @use_rows(%arg0: tensor<8xf32>, %arg1: tensor<4x7xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %cst = arith.constant 0.000000e+00 : f32
  %0 = tensor.empty() : tensor<4x8xf32>
  %1 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %0) -> (tensor<4x8xf32>) {
    %extracted_slice = tensor.extract_slice %arg1[%arg2, 0] [1, 7] [1, 1] : tensor<4x7xf32> to tensor<7xf32>
    %padded = tensor.pad %extracted_slice low[0] high[1] {
    ^bb0(%arg4: index):
      tensor.yield %cst : f32
    } : tensor<7xf32> to tensor<8xf32>
    %inserted_slice = tensor.insert_slice %padded into %arg3[%arg2, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
    scf.yield %inserted_slice : tensor<4x8xf32>
  }
  %2 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %arg0) -> (tensor<8xf32>) {
    %extracted_slice = tensor.extract_slice %arg1[%arg2, 0] [1, 7] [1, 1] : tensor<4x7xf32> to tensor<7xf32>
    %extracted_slice_0 = tensor.extract_slice %1[%arg2, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
    %3 = arith.addf %arg3, %extracted_slice_0 : tensor<8xf32>
    scf.yield %3 : tensor<8xf32>
  }
  return %2 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["tensor.pad"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_pad %0 by 1 loops : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.structured.pack
// pass: --transform-interpreter
//
// It puts a `linalg.pack` before the op for each operand that a tiled loop indexes, and a `linalg.unpack` after it.
// Tiling changes only the order of the work; packing also makes each tile contiguous. Partial tiles are padded with
// zeros.

func.func @product(%matrix: tensor<8x3xf32>, %vector: tensor<3xf32>, %sums: tensor<8xf32>)
    -> tensor<8xf32> {
  %result = linalg.matvec ins(%matrix, %vector : tensor<8x3xf32>, tensor<3xf32>)
    outs(%sums : tensor<8xf32>) -> tensor<8xf32>
  return %result : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %product = transform.structured.match ops{["linalg.matvec"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %packed = transform.structured.pack %product packed_sizes = [4, 0]
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d2)>
func.func @product(%arg0: tensor<8x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<8xf32>) -> tensor<8xf32> {
  %0 = tensor.empty() : tensor<2x3x4xf32>
  %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %0 : tensor<8x3xf32> -> tensor<2x3x4xf32>
  %1 = tensor.empty() : tensor<2x4xf32>
  %pack_0 = linalg.pack %arg2 inner_dims_pos = [0] inner_tiles = [4] into %1 : tensor<8xf32> -> tensor<2x4xf32>
  %2 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction", "parallel"]} ins(%pack, %arg1 : tensor<2x3x4xf32>, tensor<3xf32>) outs(%pack_0 : tensor<2x4xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %3 = arith.mulf %in, %in_1 : f32
    %4 = arith.addf %out, %3 : f32
    linalg.yield %4 : f32
  } -> tensor<2x4xf32>
  %unpack = linalg.unpack %2 inner_dims_pos = [0] inner_tiles = [4] into %arg2 : tensor<2x4xf32> -> tensor<8xf32>
  return %unpack : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.matvec"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.pack %0 packed_sizes = [4, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.structured.lower_pack
// pass: --transform-interpreter
//
// The results point at the three new ops, which bufferization and vectorization know. The tiles must have static sizes.

func.func @into_tiles(%matrix: tensor<7x3xf32>, %out: tensor<2x3x4xf32>, %x: f32)
    -> tensor<2x3x4xf32> {
  %tiles = linalg.pack %matrix padding_value(%x : f32) inner_dims_pos = [0]
    inner_tiles = [4] into %out : tensor<7x3xf32> -> tensor<2x3x4xf32>
  return %tiles : tensor<2x3x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %pack = transform.structured.match ops{["linalg.pack"]} in %root
      : (!transform.any_op) -> !transform.op<"linalg.pack">
    %pad, %expand, %transpose = transform.structured.lower_pack %pack
      : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">,
      !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// OUTPUT:
func.func @into_tiles(%arg0: tensor<7x3xf32>, %arg1: tensor<2x3x4xf32>, %arg2: f32) -> tensor<2x3x4xf32> {
  %padded = tensor.pad %arg0 low[0, 0] high[1, 0] {
  ^bb0(%arg3: index, %arg4: index):
    tensor.yield %arg2 : f32
  } : tensor<7x3xf32> to tensor<8x3xf32>
  %expanded = tensor.expand_shape %padded [[0, 1], [2]] output_shape [2, 4, 3] : tensor<8x3xf32> into tensor<2x4x3xf32>
  %transposed = linalg.transpose ins(%expanded : tensor<2x4x3xf32>) outs(%arg1 : tensor<2x3x4xf32>) permutation = [0, 2, 1] 
  return %transposed : tensor<2x3x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.pack"]} in %arg0 : (!transform.any_op) -> !transform.op<"linalg.pack">
    %pad_op, %expand_shape_op, %transpose_op = transform.structured.lower_pack %0 : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield 
  }
}

// -----
// op: transform.structured.lower_unpack
// pass: --transform-interpreter
//
// The results point at the empty tensor that the transposition writes to, and at the three ops. The slice cuts the
// padding off.

func.func @out_of_tiles(%tiles: tensor<2x3x4xf32>, %out: tensor<7x3xf32>)
    -> tensor<7x3xf32> {
  %matrix = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %out
    : tensor<2x3x4xf32> -> tensor<7x3xf32>
  return %matrix : tensor<7x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %unpack = transform.structured.match ops{["linalg.unpack"]} in %root
      : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %empty, %transpose, %collapse, %slice = transform.structured.lower_unpack %unpack
      : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">,
      !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">,
      !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// OUTPUT:
func.func @out_of_tiles(%arg0: tensor<2x3x4xf32>, %arg1: tensor<7x3xf32>) -> tensor<7x3xf32> {
  %0 = tensor.empty() : tensor<2x4x3xf32>
  %transposed = linalg.transpose ins(%arg0 : tensor<2x3x4xf32>) outs(%0 : tensor<2x4x3xf32>) permutation = [0, 2, 1] 
  %collapsed = tensor.collapse_shape %transposed [[0, 1], [2]] : tensor<2x4x3xf32> into tensor<8x3xf32>
  %extracted_slice = tensor.extract_slice %collapsed[0, 0] [7, 3] [1, 1] : tensor<8x3xf32> to tensor<7x3xf32>
  %1 = linalg.copy ins(%extracted_slice : tensor<7x3xf32>) outs(%arg1 : tensor<7x3xf32>) -> tensor<7x3xf32>
  return %1 : tensor<7x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.unpack"]} in %arg0 : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %empty_op, %transpose_op, %collapse_shape_op, %extract_slice_op = transform.structured.lower_unpack %0 : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield 
  }
}

// -----
// op: transform.structured.promote
// pass: --transform-interpreter
//
// It is used after tiling on buffers, so that a strided tile becomes contiguous, or moves to a faster `memory_space`.
// `operands_to_promote` picks the operands, and outputs are copied back afterwards.

func.func @column_times_vector(%matrix: memref<4x8xf32>, %vector: memref<4xf32>,
                               %sum: memref<f32>) {
  %column = memref.subview %matrix[0, 0] [4, 1] [1, 1]
    : memref<4x8xf32> to memref<4xf32, strided<[8]>>
  linalg.dot ins(%column, %vector : memref<4xf32, strided<[8]>>, memref<4xf32>)
    outs(%sum : memref<f32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %dot = transform.structured.match ops{["linalg.dot"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %promoted = transform.structured.promote %dot {operands_to_promote = [0], use_alloca}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @column_times_vector(%arg0: memref<4x8xf32>, %arg1: memref<4xf32>, %arg2: memref<f32>) {
  %subview = memref.subview %arg0[0, 0] [4, 1] [1, 1] : memref<4x8xf32> to memref<4xf32, strided<[8]>>
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c4_0 = arith.constant 4 : index
  %c4_1 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %alloca = memref.alloca() : memref<16xi8>
  %c0 = arith.constant 0 : index
  %view = memref.view %alloca[%c0][%c4] : memref<16xi8> to memref<?xf32>
  %c4_2 = arith.constant 4 : index
  %subview_3 = memref.subview %view[0] [%c4_2] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
  linalg.copy ins(%subview : memref<4xf32, strided<[8]>>) outs(%subview_3 : memref<?xf32, strided<[1]>>)
  linalg.dot ins(%subview_3, %arg1 : memref<?xf32, strided<[1]>>, memref<4xf32>) outs(%arg2 : memref<f32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.dot"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.promote %0 {operands_to_promote = [0], use_alloca} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
