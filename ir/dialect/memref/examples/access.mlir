// op: memref.load memref.store
//
// There is one index for each dimension, and none for a buffer of rank 0. The element lies at the buffer's offset plus
// the sum of each index times its stride. Nothing checks the indices: one that is out of bounds is undefined behaviour.

func.func @mirror_element(%matrix: memref<4x4xf32>, %i: index, %j: index) {
  %element = memref.load %matrix[%i, %j] : memref<4x4xf32>
  memref.store %element, %matrix[%j, %i] : memref<4x4xf32>
  return
}

// -----
// op: memref.copy
//
// The two buffers may have different layouts, so a copy can gather a strided view into contiguous memory. Their sizes
// must be equal when it runs. Between contiguous buffers it becomes a `memcpy`.

func.func @first_column(%matrix: memref<4x4xf32>, %column: memref<4xf32>) {
  %view = memref.subview %matrix[0, 0] [4, 1] [1, 1]
    : memref<4x4xf32> to memref<4xf32, strided<[4]>>
  memref.copy %view, %column : memref<4xf32, strided<[4]>> to memref<4xf32>
  return
}

// -----
// op: memref.prefetch
//
// It is only a hint, and changes no result. It says whether the element will be read or written, how long to keep it,
// from `locality<0>` (one use) to `locality<3>` (many), and whether it is `data` or an instruction, `instr`.

func.func @load_and_look_ahead(%samples: memref<64xf32>, %next: index, %i: index) -> f32 {
  memref.prefetch %samples[%next], read, locality<3>, data : memref<64xf32>
  %sample = memref.load %samples[%i] : memref<64xf32>
  return %sample : f32
}

// -----
// op: memref.atomic_rmw
//
// Threads that update one element this way lose none of their updates, as they might with a load and a store. The kind,
// such as `addi`, `maxs`, `addf` or `assign`, must suit the element type.

func.func @take_ticket(%counter: memref<i32>) -> i32 {
  %step = arith.constant 1 : i32
  %ticket = memref.atomic_rmw addi %step, %counter[] : (i32, memref<i32>) -> i32
  return %ticket : i32
}

// -----
// op: memref.generic_atomic_rmw memref.atomic_yield
//
// The region gets the present element, and yields the new one. It becomes a loop around a compare-and-swap, which tries
// again if another thread came between, so the region must have no effects.

func.func @halve(%weights: memref<8xf32>, %i: index) -> f32 {
  %half = arith.constant 0.5 : f32
  %result = memref.generic_atomic_rmw %weights[%i] : memref<8xf32> {
  ^bb0(%present: f32):
    %halved = arith.mulf %present, %half : f32
    memref.atomic_yield %halved : f32
  }
  return %result : f32
}

// -----
// op: memref.dma_start memref.dma_wait
//
// These model a copy engine that works while the processor goes on. A transfer names the first element of its source
// and of its target, the number of elements, and a tag. Two more operands may give a stride, and the number of elements
// to move at each stride. The target may be read only after a `memref.dma_wait` on the same tag.

func.func @fetch(%slow: memref<64xf32>, %fast: memref<16xf32>, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %tag = memref.alloca() : memref<1xi32>
  memref.dma_start %slow[%i], %fast[%c0], %c16, %tag[%c0]
    : memref<64xf32>, memref<16xf32>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c16 : memref<1xi32>
  %first = memref.load %fast[%c0] : memref<16xf32>
  return %first : f32
}

// -----
// op: memref.dim
//
// Dimensions count from 0, and asking for one beyond the rank is undefined behaviour. It reads no element: a dynamic
// size is kept in the buffer's descriptor, and a static one folds to a constant.

func.func @count_rows(%matrix: memref<?x4xf32>) -> index {
  %c0 = arith.constant 0 : index
  %count = memref.dim %matrix, %c0 : memref<?x4xf32>
  return %count : index
}

// -----
// op: memref.rank
//
// It is of use on an unranked buffer, `memref<*xf32>`, which carries its rank at run time. On any other it folds to a
// constant.

func.func @count_dimensions(%any: memref<*xf32>) -> index {
  %rank = memref.rank %any : memref<*xf32>
  return %rank : index
}

// -----
// op: memref.extract_aligned_pointer_as_index
//
// Views of one allocation give the same number, which is how deallocation finds out at run time whether two buffers are
// one. The first element of a view lies further on, by its offset times the size of an element.

func.func @share_allocation(%a: memref<4xf32>, %b: memref<4xf32>) -> i1 {
  %first = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  %second = memref.extract_aligned_pointer_as_index %b : memref<4xf32> -> index
  %same = arith.cmpi eq, %first, %second : index
  return %same : i1
}

// -----
// op: memref.extract_strided_metadata
//
// The results are the allocation as a buffer of rank 0, the offset, all the sizes and then all the strides, which count
// elements and not bytes. `memref.reinterpret_cast` puts them together again. With the two, `--expand-strided-metadata`
// turns views into plain arithmetic.

func.func @row_stride(%matrix: memref<?x?xf32>) -> index {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %matrix
    : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  return %strides#0 : index
}
