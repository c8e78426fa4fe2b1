// op: affine.load affine.store
//
// Each subscript is an affine expression of loop counters and symbols, written in place; `symbol(%n)` marks a symbol.
// An index that was loaded in a loop is neither, and needs `memref.load` or `memref.store`, to which these ops are
// lowered. A subscript outside the buffer is undefined behaviour.

func.func @reverse_odd_elements(%from: memref<16xf32>, %to: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %value = affine.load %from[%i * 2 + 1] : memref<16xf32>
    affine.store %value, %to[7 - %i] : memref<8xf32>
  }
  return
}

// -----
// op: affine.vector_load affine.vector_store
//
// The subscripts name the first element, and the vector covers those that follow it in the last dimensions. Both have
// the same element type. Nothing is masked or padded, so the whole vector must lie within the buffer. They are lowered
// to `vector.load` and `vector.store`.

func.func @double(%values: memref<16xf32>) {
  affine.for %i = 0 to 16 step 4 {
    %four = affine.vector_load %values[%i] : memref<16xf32>, vector<4xf32>
    %doubled = arith.addf %four, %four : vector<4xf32>
    affine.vector_store %doubled, %values[%i] : memref<16xf32>, vector<4xf32>
  }
  return
}

// -----
// op: affine.prefetch
//
// It changes no result, only speed. After the subscripts come `read` or `write`, a locality from 0 (used once) to 3
// (keep it in the cache), and `data` or `instr` for the cache that is meant.

func.func @shift_down(%values: memref<64xf32>) {
  affine.for %i = 0 to 48 {
    affine.prefetch %values[%i + 16], read, locality<3>, data : memref<64xf32>
    %value = affine.load %values[%i + 1] : memref<64xf32>
    affine.store %value, %values[%i] : memref<64xf32>
  }
  return
}

// -----
// op: affine.dma_start affine.dma_wait
//
// They model a copy engine that works beside the processor. The start names the first element of the source and of the
// destination, a tag, and the number of elements; a stride and the number of elements per stride may follow. The
// destination must not be used until a wait on the same tag. `--affine-data-copy-generate` makes them.

func.func @fetch(%slow: memref<64xf32>, %fast: memref<16xf32, 1>) -> f32 {
  %c16 = arith.constant 16 : index
  %tag = memref.alloca() : memref<1xi32>
  affine.dma_start %slow[32], %fast[0], %tag[0], %c16
      : memref<64xf32>, memref<16xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c16 : memref<1xi32>
  %first = affine.load %fast[0] : memref<16xf32, 1>
  return %first : f32
}
