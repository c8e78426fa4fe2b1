// op: bufferization.to_tensor
//
// It lets code on buffers call code on tensors. `--one-shot-bufferize` needs `restrict`, since it can't see which
// buffers alias. Without `writable`, an op that would update the tensor in place works on a copy, and the buffer keeps
// its contents.

func.func @first_element(%buffer: memref<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %tensor = bufferization.to_tensor %buffer restrict : memref<4xf32> to tensor<4xf32>
  %first = tensor.extract %tensor[%c0] : tensor<4xf32>
  return %first : f32
}

// -----
// op: bufferization.to_buffer
//
// Bufferization leaves it, and `bufferization.to_tensor`, at the border of the code that it has not converted; a pair
// of the two folds away. Without `read_only` it must assume that the buffer is written, and may have to make a copy.

func.func @first_element(%tensor: tensor<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %buffer = bufferization.to_buffer %tensor read_only : tensor<4xf32> to memref<4xf32>
  %first = memref.load %buffer[%c0] : memref<4xf32>
  return %first : f32
}

// -----
// op: bufferization.alloc_tensor
//
// It takes a size for each `?`, or else `copy(%tensor)`. Unlike a `tensor.empty` it is never merged with another or
// replaced by a slice, so it decides by hand where a new buffer starts. The attribute `memory_space` says where that
// lies.

func.func @update_a_copy(%original: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %copy = bufferization.alloc_tensor() copy(%original) : tensor<4xf32>
  %updated = tensor.insert %x into %copy[%i] : tensor<4xf32>
  return %updated : tensor<4xf32>
}

// -----
// op: bufferization.dealloc_tensor
//
// It becomes a `memref.dealloc`, for programs that manage their memory themselves. Neither the tensor nor any other
// that shares its buffer may be used afterwards.

func.func @scratch(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %scratch = bufferization.alloc_tensor(%n) : tensor<?xf32>
  %written = tensor.insert %x into %scratch[%c0] : tensor<?xf32>
  %first = tensor.extract %written[%c0] : tensor<?xf32>
  bufferization.dealloc_tensor %written : tensor<?xf32>
  return %first : f32
}

// -----
// op: bufferization.materialize_in_destination
//
// It guarantees where a result ends up; bufferization fails if it can't keep that promise. A destination that is a
// buffer needs `writable`, and gives no result. With `restrict` too, `--eliminate-empty-tensors` can compute the source
// right there, without a copy.

func.func @fill_buffer(%x: f32, %out: memref<4xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  bufferization.materialize_in_destination %filled in restrict writable %out
    : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----
// op: bufferization.clone
//
// Deallocation inserts it where a function must return a buffer that it does not own.
// `--convert-bufferization-to-memref` makes an allocation and a copy of it, and `--canonicalize` removes it if either
// buffer is about to be freed.

func.func @owned_copy(%borrowed: memref<4xf32>) -> memref<4xf32> {
  %copy = bufferization.clone %borrowed : memref<4xf32> to memref<4xf32>
  return %copy : memref<4xf32>
}

// -----
// op: bufferization.dealloc
//
// `--ownership-based-buffer-deallocation` ends each block with one. A condition says whether the block owns that
// buffer, and a buffer that is listed twice is freed once. There is a result for each retained buffer. Here the buffer
// that is not chosen is freed, and `%owned` is true.

func.func @keep_one(%p: i1) -> (memref<4xf32>, i1) {
  %true = arith.constant true
  %first = memref.alloc() : memref<4xf32>
  %second = memref.alloc() : memref<4xf32>
  %chosen = arith.select %p, %first, %second : memref<4xf32>
  %owned = bufferization.dealloc (%first, %second : memref<4xf32>, memref<4xf32>) if (%true,
    %true) retain (%chosen : memref<4xf32>)
  return %chosen, %owned : memref<4xf32>, i1
}
