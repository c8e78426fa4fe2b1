// fold: memref.load memref.store memref.prefetch memref.atomic_rmw memref.dealloc
//
// An access uses the buffer that was cast, unless that is unranked and so has no indices.

func.func @accesses(%buffer: memref<4xf32>, %i: index, %x: f32, %any: memref<*xf32>)
    -> (f32, f32, f32) {
  %cast = memref.cast %buffer : memref<4xf32> to memref<?xf32>
  memref.prefetch %cast[%i], write, locality<0>, data : memref<?xf32>
  %old = memref.load %cast[%i] : memref<?xf32>
  memref.store %x, %cast[%i] : memref<?xf32>
  %before = memref.atomic_rmw addf %x, %cast[%i] : (f32, memref<?xf32>) -> f32
  memref.dealloc %cast : memref<?xf32>
  %ranked = memref.cast %any : memref<*xf32> to memref<?xf32>
  %stays = memref.load %ranked[%i] : memref<?xf32>
  return %old, %before, %stays : f32, f32, f32
}

// OUTPUT:
func.func @accesses(%arg0: memref<4xf32>, %arg1: index, %arg2: f32, %arg3: memref<*xf32>) -> (f32, f32, f32) {
  memref.prefetch %arg0[%arg1], write, locality<0>, data : memref<4xf32>
  %0 = memref.load %arg0[%arg1] : memref<4xf32>
  memref.store %arg2, %arg0[%arg1] : memref<4xf32>
  %1 = memref.atomic_rmw addf %arg2, %arg0[%arg1] : (f32, memref<4xf32>) -> f32
  memref.dealloc %arg0 : memref<4xf32>
  %cast = memref.cast %arg3 : memref<*xf32> to memref<?xf32>
  %2 = memref.load %cast[%arg1] : memref<?xf32>
  return %0, %1, %2 : f32, f32, f32
}

// -----
// fold: memref.dma_start memref.dma_wait
//
// A transfer uses the buffers that were cast.

func.func @transfer(%slow: memref<64xf32>, %tags: memref<1xi32>, %fast: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c8 = arith.constant 8 : index
  %c2 = arith.constant 2 : index
  %source = memref.cast %slow : memref<64xf32> to memref<?xf32>
  %tag = memref.cast %tags : memref<1xi32> to memref<?xi32>
  memref.dma_start %source[%c0], %fast[%c0], %c16, %tag[%c0], %c8, %c2
    : memref<?xf32>, memref<16xf32>, memref<?xi32>
  memref.dma_wait %tag[%c0], %c16 : memref<?xi32>
  return
}

// OUTPUT:
func.func @transfer(%arg0: memref<64xf32>, %arg1: memref<1xi32>, %arg2: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c8 = arith.constant 8 : index
  %c2 = arith.constant 2 : index
  memref.dma_start %arg0[%c0], %arg2[%c0], %c16, %arg1[%c0], %c8, %c2 : memref<64xf32>, memref<16xf32>, memref<1xi32>
  memref.dma_wait %arg1[%c0], %c16 : memref<1xi32>
  return
}

// -----
// fold: memref.copy memref.extract_strided_metadata
//
// These skip a cast that forgets a size. A cast that adds one tells them something, and stays.

func.func @erasing_casts(%a: memref<4xf32>, %b: memref<?xf32>) -> index {
  %forgets = memref.cast %a : memref<4xf32> to memref<?xf32>
  %adds = memref.cast %b : memref<?xf32> to memref<4xf32>
  memref.copy %forgets, %adds : memref<?xf32> to memref<4xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %forgets
    : memref<?xf32> -> memref<f32>, index, index, index
  return %size : index
}

// OUTPUT:
func.func @erasing_casts(%arg0: memref<4xf32>, %arg1: memref<?xf32>) -> index {
  %cast = memref.cast %arg1 : memref<?xf32> to memref<4xf32>
  memref.copy %arg0, %cast : memref<4xf32> to memref<4xf32>
  %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<4xf32> -> memref<f32>, index, index, index
  return %sizes : index
}

// -----
// fold: memref.dim memref.rank
//
// A size comes from the type, or from the op that made the buffer. The rank of an unranked buffer is not known.

func.func @sizes(%n: index, %i: index, %k: index, %pool: memref<64xi8>, %j: index,
                 %any: memref<*xf32>) -> (index, index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %heap = memref.alloc(%n) : memref<?x4xf32>
  %given = memref.dim %heap, %c0 : memref<?x4xf32>
  %static = memref.dim %heap, %c1 : memref<?x4xf32>
  %unknown = memref.dim %heap, %i : memref<?x4xf32>
  %row = memref.subview %heap[0, 0] [1, %k] [1, 1]
    : memref<?x4xf32> to memref<?xf32, strided<[1]>>
  %length = memref.dim %row, %c0 : memref<?xf32, strided<[1]>>
  %floats = memref.view %pool[%c0][%j] : memref<64xi8> to memref<?xf32>
  %count = memref.dim %floats, %c0 : memref<?xf32>
  %rank = memref.rank %heap : memref<?x4xf32>
  %stays = memref.rank %any : memref<*xf32>
  return %given, %static, %unknown, %length, %count, %rank, %stays
    : index, index, index, index, index, index, index
}

// OUTPUT:
func.func @sizes(%arg0: index, %arg1: index, %arg2: index, %arg3: memref<64xi8>, %arg4: index, %arg5: memref<*xf32>) -> (index, index, index, index, index, index, index) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %alloc = memref.alloc(%arg0) : memref<?x4xf32>
  %dim = memref.dim %alloc, %arg1 : memref<?x4xf32>
  %0 = memref.rank %arg5 : memref<*xf32>
  return %arg0, %c4, %dim, %arg2, %arg4, %c2, %0 : index, index, index, index, index, index, index
}

// -----
// fold: memref.cast memref.memory_space_cast memref.assume_alignment
//
// A chain of casts becomes one, or none if it ends at the type that it started with. No single cast leads from one
// unranked type to another. A repeated promise is dropped, but not a different one.

func.func @chains(%buffer: memref<4xf32>, %any: memref<*xf32>)
    -> (memref<4xf32>, memref<*xf32>, memref<4xf32>, memref<4xf32>) {
  %dynamic = memref.cast %buffer : memref<4xf32> to memref<?xf32>
  %back = memref.cast %dynamic : memref<?xf32> to memref<4xf32>
  %ranked = memref.cast %any : memref<*xf32> to memref<?xf32>
  %stays = memref.cast %ranked : memref<?xf32> to memref<*xf32>
  %global = memref.memory_space_cast %buffer : memref<4xf32> to memref<4xf32, 1>
  %home = memref.memory_space_cast %global : memref<4xf32, 1> to memref<4xf32>
  %once = memref.assume_alignment %buffer, 16 : memref<4xf32>
  %twice = memref.assume_alignment %once, 16 : memref<4xf32>
  %more = memref.assume_alignment %twice, 64 : memref<4xf32>
  return %back, %stays, %home, %more
    : memref<4xf32>, memref<*xf32>, memref<4xf32>, memref<4xf32>
}

// OUTPUT:
func.func @chains(%arg0: memref<4xf32>, %arg1: memref<*xf32>) -> (memref<4xf32>, memref<*xf32>, memref<4xf32>, memref<4xf32>) {
  %cast = memref.cast %arg1 : memref<*xf32> to memref<?xf32>
  %cast_0 = memref.cast %cast : memref<?xf32> to memref<*xf32>
  %assume_align = memref.assume_alignment %arg0, 16 : memref<4xf32>
  %assume_align_1 = memref.assume_alignment %assume_align, 64 : memref<4xf32>
  return %arg0, %cast_0, %arg0, %assume_align_1 : memref<4xf32>, memref<*xf32>, memref<4xf32>, memref<4xf32>
}

// -----
// fold: memref.subview memref.view
//
// A view of everything is its source. With a dynamic size, the subview before it must show that it is everything.

func.func @whole_views(%buffer: memref<8xf32>, %n: index, %k: index, %pool: memref<8xi8>,
                       %i: index)
    -> (memref<8xf32>, memref<?xf32, strided<[1]>>, memref<?xf32, strided<[1]>>,
        memref<8xi8>, memref<8xi8>) {
  %c0 = arith.constant 0 : index
  %all = memref.subview %buffer[0] [8] [1] : memref<8xf32> to memref<8xf32>
  %head = memref.subview %buffer[0] [%n] [1] : memref<8xf32> to memref<?xf32, strided<[1]>>
  %again = memref.subview %head[0] [%n] [1] : memref<?xf32, strided<[1]>>
    to memref<?xf32, strided<[1]>>
  %shorter = memref.subview %head[0] [%k] [1] : memref<?xf32, strided<[1]>>
    to memref<?xf32, strided<[1]>>
  %bytes = memref.view %pool[%c0][] : memref<8xi8> to memref<8xi8>
  %shifted = memref.view %pool[%i][] : memref<8xi8> to memref<8xi8>
  return %all, %again, %shorter, %bytes, %shifted
    : memref<8xf32>, memref<?xf32, strided<[1]>>, memref<?xf32, strided<[1]>>, memref<8xi8>,
    memref<8xi8>
}

// OUTPUT:
func.func @whole_views(%arg0: memref<8xf32>, %arg1: index, %arg2: index, %arg3: memref<8xi8>, %arg4: index) -> (memref<8xf32>, memref<?xf32, strided<[1]>>, memref<?xf32, strided<[1]>>, memref<8xi8>, memref<8xi8>) {
  %subview = memref.subview %arg0[0] [%arg1] [1] : memref<8xf32> to memref<?xf32, strided<[1]>>
  %subview_0 = memref.subview %subview[0] [%arg2] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1]>>
  %view = memref.view %arg3[%arg4][] : memref<8xi8> to memref<8xi8>
  return %arg0, %subview, %subview_0, %arg3, %view : memref<8xf32>, memref<?xf32, strided<[1]>>, memref<?xf32, strided<[1]>>, memref<8xi8>, memref<8xi8>
}

// -----
// fold: memref.reinterpret_cast
//
// It looks through views that keep the allocation, and disappears if it restates a static layout.

func.func @reinterpret(%buffer: memref<8xf32>, %other: memref<?xf32>, %n: index)
    -> (memref<2xf32, strided<[2]>>, memref<8xf32>, memref<?xf32>) {
  %cast = memref.cast %buffer : memref<8xf32> to memref<?xf32>
  %head = memref.subview %cast[0] [4] [1] : memref<?xf32> to memref<4xf32, strided<[1]>>
  %even = memref.reinterpret_cast %head to offset: [0], sizes: [2], strides: [2]
    : memref<4xf32, strided<[1]>> to memref<2xf32, strided<[2]>>
  %same = memref.reinterpret_cast %even to offset: [0], sizes: [8], strides: [1]
    : memref<2xf32, strided<[2]>> to memref<8xf32>
  %stays = memref.reinterpret_cast %other to offset: [0], sizes: [%n], strides: [1]
    : memref<?xf32> to memref<?xf32>
  return %even, %same, %stays : memref<2xf32, strided<[2]>>, memref<8xf32>, memref<?xf32>
}

// OUTPUT:
func.func @reinterpret(%arg0: memref<8xf32>, %arg1: memref<?xf32>, %arg2: index) -> (memref<2xf32, strided<[2]>>, memref<8xf32>, memref<?xf32>) {
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [2], strides: [2] : memref<8xf32> to memref<2xf32, strided<[2]>>
  %reinterpret_cast_0 = memref.reinterpret_cast %arg1 to offset: [0], sizes: [%arg2], strides: [1] : memref<?xf32> to memref<?xf32>
  return %reinterpret_cast, %arg0, %reinterpret_cast_0 : memref<2xf32, strided<[2]>>, memref<8xf32>, memref<?xf32>
}

// -----
// fold: memref.expand_shape memref.collapse_shape
//
// A reshape that undoes another gives the original. Two dynamic sizes might have been split differently.

func.func @round_trips(%buffer: memref<4xf32>, %matrix: memref<?x?xf32>, %rows: index,
                       %columns: index) -> (memref<4xf32>, memref<?x?xf32>, memref<4xf32>) {
  %square = memref.expand_shape %buffer [[0, 1]] output_shape [2, 2]
    : memref<4xf32> into memref<2x2xf32>
  %back = memref.collapse_shape %square [[0, 1]] : memref<2x2xf32> into memref<4xf32>
  %flat = memref.collapse_shape %matrix [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %stays = memref.expand_shape %flat [[0, 1]] output_shape [%rows, %columns]
    : memref<?xf32> into memref<?x?xf32>
  %same = memref.expand_shape %buffer [[0]] output_shape [4]
    : memref<4xf32> into memref<4xf32>
  return %back, %stays, %same : memref<4xf32>, memref<?x?xf32>, memref<4xf32>
}

// OUTPUT:
func.func @round_trips(%arg0: memref<4xf32>, %arg1: memref<?x?xf32>, %arg2: index, %arg3: index) -> (memref<4xf32>, memref<?x?xf32>, memref<4xf32>) {
  %collapse_shape = memref.collapse_shape %arg1 [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %expand_shape = memref.expand_shape %collapse_shape [[0, 1]] output_shape [%arg2, %arg3] : memref<?xf32> into memref<?x?xf32>
  return %arg0, %expand_shape, %arg0 : memref<4xf32>, memref<?x?xf32>, memref<4xf32>
}

// -----
// fold: memref.transpose
//
// Two transpositions become one, and one that keeps the order disappears.

func.func @flip_twice(%matrix: memref<2x3xf32>) -> memref<2x3xf32> {
  %once = memref.transpose %matrix (i, j) -> (j, i)
    : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %twice = memref.transpose %once (i, j) -> (j, i) : memref<3x2xf32, strided<[1, 3]>>
    to memref<2x3xf32>
  return %twice : memref<2x3xf32>
}

// OUTPUT:
func.func @flip_twice(%arg0: memref<2x3xf32>) -> memref<2x3xf32> {
  return %arg0 : memref<2x3xf32>
}
