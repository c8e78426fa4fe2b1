// op: memref.subview
//
// The three lists are offsets, sizes and strides, and each entry is a number or a value. Nothing is copied, so a write
// through the view changes the source. The result's layout must say where the elements lie: here the first is at 1·8 +
// 2, and rows are 2·8 apart. Dimensions of size 1 may be left out of the result.

func.func @corner_of_odd_rows(%image: memref<8x8xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %odd = memref.subview %image[1, 2] [4, 3] [2, 1]
    : memref<8x8xf32> to memref<4x3xf32, strided<[16, 1], offset: 10>>
  %corner = memref.load %odd[%c0, %c0] : memref<4x3xf32, strided<[16, 1], offset: 10>>
  return %corner : f32
}

// -----
// op: memref.cast
//
// It lets a buffer be passed where a more general type is wanted, and back. It moves nothing and checks nothing:
// stating a size or a stride that the buffer does not have is undefined behaviour.

func.func @forget_sizes(%matrix: memref<4x8xf32>) -> index {
  %c0 = arith.constant 0 : index
  %dynamic = memref.cast %matrix : memref<4x8xf32> to memref<?x?xf32>
  %height = memref.dim %dynamic, %c0 : memref<?x?xf32>
  return %height : index
}

// -----
// op: memref.memory_space_cast
//
// A memory space is the last part of a memref type, and its meaning is up to the target: on a GPU, 1 is global memory
// and 3 is shared memory. The cast copies nothing, so the target must be able to reach the same memory from both.

func.func @read_global(%global: memref<4xf32, 1>, %i: index) -> f32 {
  %generic = memref.memory_space_cast %global : memref<4xf32, 1> to memref<4xf32>
  %element = memref.load %generic[%i] : memref<4xf32>
  return %element : f32
}

// -----
// op: memref.reinterpret_cast
//
// Unlike those of a `memref.subview`, its offset and strides are absolute: they count from the start of the allocation,
// whatever the layout of the source. Nothing checks that the view stays within the allocation.

func.func @diagonal_element(%matrix: memref<4x4xf32>, %i: index) -> f32 {
  %diagonal = memref.reinterpret_cast %matrix to offset: [0], sizes: [4], strides: [5]
    : memref<4x4xf32> to memref<4xf32, strided<[5]>>
  %element = memref.load %diagonal[%i] : memref<4xf32, strided<[5]>>
  return %element : f32
}

// -----
// op: memref.view
//
// It carves typed buffers out of one pool of `i8`. The first brackets hold the shift in bytes, and the second a size
// for each `?`. The shift moves the pointer itself, so the result has no offset; it must suit the alignment of the
// elements.

func.func @write_into_pool(%pool: memref<256xi8>, %x: f32, %i: index, %j: index) {
  %c64 = arith.constant 64 : index
  %floats = memref.view %pool[%c64][] : memref<256xi8> to memref<4x4xf32>
  memref.store %x, %floats[%i, %j] : memref<4x4xf32>
  return
}

// -----
// op: memref.expand_shape
//
// There is one group for each dimension of the source, which lists the dimensions that it becomes. `output_shape` gives
// all the sizes of the result, and those of a group must multiply to the size that it splits. No element moves.

func.func @pixel(%flat: memref<12xf32>, %i: index, %j: index) -> f32 {
  %image = memref.expand_shape %flat [[0, 1]] output_shape [3, 4]
    : memref<12xf32> into memref<3x4xf32>
  %pixel = memref.load %image[%i, %j] : memref<3x4xf32>
  return %pixel : f32
}

// -----
// op: memref.collapse_shape
//
// Each group lists neighbouring dimensions of the source. Since no element moves, one stride must be able to step
// through the whole group, which is not so for a tile of a wider matrix. Where dynamic strides hide that, it is
// undefined behaviour.

func.func @nth_element(%image: memref<3x4xf32>, %n: index) -> f32 {
  %flat = memref.collapse_shape %image [[0, 1]] : memref<3x4xf32> into memref<12xf32>
  %element = memref.load %flat[%n] : memref<12xf32>
  return %element : f32
}

// -----
// op: memref.reshape
//
// The length of the shape buffer is the rank of the result, which is unranked if that length is `?`. Both buffers have
// the default layout, and must have equally many elements. Where the groups are known, `memref.expand_shape` and
// `memref.collapse_shape` tell passes more.

func.func @as_matrix(%flat: memref<12xf32>, %i: index, %j: index) -> f32 {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %shape = memref.alloca() : memref<2xindex>
  memref.store %c3, %shape[%c0] : memref<2xindex>
  memref.store %c4, %shape[%c1] : memref<2xindex>
  %matrix = memref.reshape %flat(%shape) : (memref<12xf32>, memref<2xindex>)
    -> memref<?x?xf32>
  %element = memref.load %matrix[%i, %j] : memref<?x?xf32>
  return %element : f32
}

// -----
// op: memref.transpose
//
// It permutes the sizes and the strides, so it costs nothing, but a row of the result is not contiguous.
// `linalg.transpose` is the op that moves the elements.

func.func @transposed_element(%matrix: memref<2x3xf32>, %i: index, %j: index) -> f32 {
  %flipped = memref.transpose %matrix (i, j) -> (j, i)
    : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %element = memref.load %flipped[%i, %j] : memref<3x2xf32, strided<[1, 3]>>
  return %element : f32
}

// -----
// op: memref.assume_alignment
//
// The promise holds for accesses through the result, and may allow aligned vector loads. The number is a power of two.
// It aligns nothing, and a false promise is undefined behaviour.

func.func @aligned_load(%samples: memref<16xf32>, %i: index) -> f32 {
  %aligned = memref.assume_alignment %samples, 4 : memref<16xf32>
  %sample = memref.load %aligned[%i] : memref<16xf32>
  return %sample : f32
}

// -----
// op: memref.distinct_objects
//
// It is like `restrict` in C. The promise holds for accesses through the results, so here the load may be moved ahead
// of the store. If the buffers do overlap, that is undefined behaviour.

func.func @independent(%a: memref<4xf32>, %b: memref<4xf32>, %x: f32, %i: index) -> f32 {
  %to, %from = memref.distinct_objects %a, %b : memref<4xf32>, memref<4xf32>
  memref.store %x, %to[%i] : memref<4xf32>
  %element = memref.load %from[%i] : memref<4xf32>
  return %element : f32
}
