// op: linalg.generic linalg.yield
//
// There is a loop for each iterator type, and its range comes from the operands' shapes. At each point, the maps pick
// an element of each operand, the region gets those, and `linalg.yield` gives the new element of each output. A loop
// that does not index the output is a `reduction`, and the output's element is its running value. On tensors the op has
// a result for each output; on buffers it writes in place. This one is `sums[i] += matrix[i, j] * vector[j]`.

func.func @matrix_times_vector(%matrix: tensor<4x8xf32>, %vector: tensor<8xf32>,
                               %sums: tensor<4xf32>) -> tensor<4xf32> {
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (j)>,
                       affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%matrix, %vector : tensor<4x8xf32>, tensor<8xf32>) outs(%sums : tensor<4xf32>) {
  ^bb0(%entry: f32, %factor: f32, %sum: f32):
    %product = arith.mulf %entry, %factor : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<4xf32>
  return %result : tensor<4xf32>
}

// -----
// op: linalg.index
//
// The number names a loop, from 0 for the outermost. It lets an element depend on where it is. Tiling adds the tile's
// offset to it, so the result stays the same.

func.func @count_up(%out: tensor<8xindex>) -> tensor<8xindex> {
  %result = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%out : tensor<8xindex>) {
  ^bb0(%unused: index):
    %position = linalg.index 0 : index
    linalg.yield %position : index
  } -> tensor<8xindex>
  return %result : tensor<8xindex>
}

// -----
// attribute: linalg.iterator_type
//
// The trips of a `parallel` loop are independent, so it may be spread over threads or lanes. Those of a `reduction`
// update the same element of the output. `linalg.generic` writes them as plain strings; its generic form shows the
// attribute.

func.func @total(%samples: tensor<8xf32>, %start: tensor<f32>) -> tensor<f32> {
  %result = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%samples : tensor<8xf32>) outs(%start : tensor<f32>) {
  ^bb0(%sample: f32, %sum: f32):
    %next = arith.addf %sum, %sample : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %result : tensor<f32>
}

// -----
// op: linalg.map
//
// All operands have one shape. The braces name the op to apply; for more than one op, a region after the operands takes
// an element of each.

func.func @add(%a: tensor<8xf32>, %b: tensor<8xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %result = linalg.map { arith.addf } ins(%a, %b : tensor<8xf32>, tensor<8xf32>)
    outs(%out : tensor<8xf32>)
  return %result : tensor<8xf32>
}

// -----
// op: linalg.reduce
//
// An output has the dimensions of the input that are not listed. It is also where the reduction starts, so fill it with
// a neutral value first. The braces name the op that combines; a region after the dimensions may do more.

func.func @row_sums(%matrix: tensor<4x8xf32>) -> tensor<4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %sums = linalg.reduce { arith.addf } ins(%matrix : tensor<4x8xf32>)
    outs(%zeros : tensor<4xf32>) dimensions = [1]
  return %sums : tensor<4xf32>
}

// -----
// op: linalg.softmax
//
// The results along that dimension are positive and add up to 1. `--linalg-decompose` spells it out as four loop nests,
// which first subtract the maximum so that no exponential overflows.

func.func @probabilities(%scores: tensor<2x10xf32>, %out: tensor<2x10xf32>)
    -> tensor<2x10xf32> {
  %result = linalg.softmax dimension(1) ins(%scores : tensor<2x10xf32>)
    outs(%out : tensor<2x10xf32>) -> tensor<2x10xf32>
  return %result : tensor<2x10xf32>
}
