// op: tensor.extract
//
// There is one index for each dimension, and none for a tensor of rank 0. An index that is out of bounds is undefined
// behaviour. Bufferization turns it into a `memref.load`.

func.func @element(%matrix: tensor<4x4xf32>, %i: index, %j: index) -> f32 {
  %element = tensor.extract %matrix[%i, %j] : tensor<4x4xf32>
  return %element : f32
}

// -----
// op: tensor.insert
//
// The destination does not change, so `%old` below is the element from before the insertion. Bufferization makes a
// `memref.store` of it, and copies the buffer first only if the old tensor is still read afterwards, as it is here.

func.func @exchange(%samples: tensor<8xf32>, %x: f32, %i: index) -> (tensor<8xf32>, f32) {
  %updated = tensor.insert %x into %samples[%i] : tensor<8xf32>
  %old = tensor.extract %samples[%i] : tensor<8xf32>
  return %updated, %old : tensor<8xf32>, f32
}

// -----
// op: tensor.extract_slice
//
// The three lists are offsets, sizes and strides, and each entry is a number or a value. The slice must lie within the
// source. Dimensions of size 1 may be left out of the result. Bufferization makes a `memref.subview` of it, without a
// copy.

func.func @even_elements_of_row(%matrix: tensor<4x8xf32>, %i: index) -> tensor<4xf32> {
  %even = tensor.extract_slice %matrix[%i, 0] [1, 4] [1, 2]
    : tensor<4x8xf32> to tensor<4xf32>
  return %even : tensor<4xf32>
}

// -----
// op: tensor.insert_slice
//
// The offsets, sizes and strides say where the source goes in the destination, and the result has the destination's
// type. A tiled loop extracts a slice, computes on it, and inserts it at the same place; bufferization then needs no
// copy at all.

func.func @replace_row(%row: tensor<8xf32>, %matrix: tensor<4x8xf32>, %i: index)
    -> tensor<4x8xf32> {
  %updated = tensor.insert_slice %row into %matrix[%i, 0] [1, 8] [1, 1]
    : tensor<8xf32> into tensor<4x8xf32>
  return %updated : tensor<4x8xf32>
}

// -----
// op: tensor.parallel_insert_slice
//
// It is like `tensor.insert_slice`, but has no result: the slices of all threads together make the result of the loop.
// Its destination is one of the `shared_outs`. Slices that overlap are a race.

func.func @repeat_row(%matrix: tensor<4x8xf32>, %row: tensor<8xf32>) -> tensor<4x8xf32> {
  %result = scf.forall (%thread) in (4) shared_outs(%shared = %matrix)
      -> (tensor<4x8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %shared[%thread, 0] [1, 8] [1, 1]
        : tensor<8xf32> into tensor<4x8xf32>
    }
  }
  return %result : tensor<4x8xf32>
}

// -----
// op: tensor.gather
//
// The last dimension of the indices holds one coordinate for each of `gather_dims`. The result has the other dimensions
// of the indices, and then those of the source, in which the gathered ones are 1 or left out. A coordinate that is out
// of bounds is undefined behaviour.

func.func @pick_rows(%table: tensor<5x8xf32>) -> tensor<3x8xf32> {
  %rows_to_pick = arith.constant dense<[[4], [0], [4]]> : tensor<3x1xindex>
  %picked = tensor.gather %table[%rows_to_pick] gather_dims([0])
    : (tensor<5x8xf32>, tensor<3x1xindex>) -> tensor<3x8xf32>
  return %picked : tensor<3x8xf32>
}

// -----
// op: tensor.scatter
//
// It is the reverse of `tensor.gather`, with the same rule for shapes. `unique` is required: it promises that no
// coordinate comes twice, so that the order of the writes does not matter.

func.func @replace_rows(%new: tensor<2x8xf32>, %table: tensor<5x8xf32>) -> tensor<5x8xf32> {
  %places = arith.constant dense<[[4], [0]]> : tensor<2x1xindex>
  %updated = tensor.scatter %new into %table[%places] scatter_dims([0]) unique
    : (tensor<2x8xf32>, tensor<5x8xf32>, tensor<2x1xindex>) -> tensor<5x8xf32>
  return %updated : tensor<5x8xf32>
}
