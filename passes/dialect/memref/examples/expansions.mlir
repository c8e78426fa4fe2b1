// pattern: expand-realloc
// pass: --expand-realloc
//
// Whether the buffer grows is known only at run time.

func.func @resize(%buffer: memref<?xf32>, %n: index) -> memref<?xf32> {
  %resized = memref.realloc %buffer(%n) : memref<?xf32> to memref<?xf32>
  return %resized : memref<?xf32>
}

// OUTPUT:
func.func @resize(%arg0: memref<?xf32>, %arg1: index) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %dim = memref.dim %arg0, %c0 : memref<?xf32>
  %0 = arith.cmpi ult, %dim, %arg1 : index
  %1 = scf.if %0 -> (memref<?xf32>) {
    %alloc = memref.alloc(%arg1) : memref<?xf32>
    %subview = memref.subview %alloc[0] [%dim] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
    memref.copy %arg0, %subview : memref<?xf32> to memref<?xf32, strided<[1]>>
    memref.dealloc %arg0 : memref<?xf32>
    scf.yield %alloc : memref<?xf32>
  } else {
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%arg1], strides: [1] : memref<?xf32> to memref<?xf32>
    scf.yield %reinterpret_cast : memref<?xf32>
  }
  return %1 : memref<?xf32>
}

// -----
// pattern: expand-reshape
// pass: --memref-expand
//
// Each stride is the product of the sizes after it. A result of unknown rank can't be spelled out.

func.func @reshape(%flat: memref<12xf32>, %shape: memref<2xi32>, %sizes: memref<?xindex>)
    -> (memref<?x?xf32>, memref<*xf32>) {
  %matrix = memref.reshape %flat(%shape) : (memref<12xf32>, memref<2xi32>)
    -> memref<?x?xf32>
  %any = memref.reshape %flat(%sizes) : (memref<12xf32>, memref<?xindex>) -> memref<*xf32>
  return %matrix, %any : memref<?x?xf32>, memref<*xf32>
}

// OUTPUT:
func.func @reshape(%arg0: memref<12xf32>, %arg1: memref<2xi32>, %arg2: memref<?xindex>) -> (memref<?x?xf32>, memref<*xf32>) {
  %c1 = arith.constant 1 : index
  %0 = memref.load %arg1[%c1] : memref<2xi32>
  %1 = arith.index_cast %0 : i32 to index
  %c1_0 = arith.constant 1 : index
  %2 = arith.muli %c1_0, %1 : index
  %c0 = arith.constant 0 : index
  %3 = memref.load %arg1[%c0] : memref<2xi32>
  %4 = arith.index_cast %3 : i32 to index
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%4, %1], strides: [%2, 1] : memref<12xf32> to memref<?x?xf32>
  %reshape = memref.reshape %arg0(%arg2) : (memref<12xf32>, memref<?xindex>) -> memref<*xf32>
  return %reinterpret_cast, %reshape : memref<?x?xf32>, memref<*xf32>
}

// -----
// pattern: expand-atomic-product
// pass: --memref-expand
//
// There is an instruction for an atomic sum, but none for a product.

func.func @update(%cell: memref<f32>, %x: f32) -> (f32, f32) {
  %before_product = memref.atomic_rmw mulf %x, %cell[] : (f32, memref<f32>) -> f32
  %before_sum = memref.atomic_rmw addf %x, %cell[] : (f32, memref<f32>) -> f32
  return %before_product, %before_sum : f32, f32
}

// OUTPUT:
func.func @update(%arg0: memref<f32>, %arg1: f32) -> (f32, f32) {
  %0 = memref.generic_atomic_rmw %arg0[] : memref<f32> {
  ^bb0(%arg2: f32):
    %2 = arith.mulf %arg2, %arg1 : f32
    memref.atomic_yield %2 : f32
  }
  %1 = memref.atomic_rmw addf %arg1, %arg0[] : (f32, memref<f32>) -> f32
  return %0, %1 : f32, f32
}

// -----
// pattern: expand-subview
// pass: --expand-strided-metadata
//
// The tile starts at element 8·i + j, and takes every other row.

func.func @tile(%matrix: memref<8x8xf32>, %i: index, %j: index)
    -> memref<2x4xf32, strided<[16, 1], offset: ?>> {
  %tile = memref.subview %matrix[%i, %j] [2, 4] [2, 1]
    : memref<8x8xf32> to memref<2x4xf32, strided<[16, 1], offset: ?>>
  return %tile : memref<2x4xf32, strided<[16, 1], offset: ?>>
}

// OUTPUT:
#map = affine_map<()[s0, s1] -> (s0 * 8 + s1)>
func.func @tile(%arg0: memref<8x8xf32>, %arg1: index, %arg2: index) -> memref<2x4xf32, strided<[16, 1], offset: ?>> {
  %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<8x8xf32> -> memref<f32>, index, index, index, index, index
  %0 = affine.apply #map()[%arg1, %arg2]
  %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%0], sizes: [2, 4], strides: [16, 1] : memref<f32> to memref<2x4xf32, strided<[16, 1], offset: ?>>
  return %reinterpret_cast : memref<2x4xf32, strided<[16, 1], offset: ?>>
}

// -----
// pattern: expand-expand-shape
// pass: --expand-strided-metadata
//
// One dynamic size follows from that of the source. Two must be taken from the op.

func.func @split(%flat: memref<?xf32>, %n: index, %rows: index, %columns: index)
    -> (memref<?x4xf32>, memref<?x?xf32>) {
  %quads = memref.expand_shape %flat [[0, 1]] output_shape [%n, 4]
    : memref<?xf32> into memref<?x4xf32>
  %matrix = memref.expand_shape %flat [[0, 1]] output_shape [%rows, %columns]
    : memref<?xf32> into memref<?x?xf32>
  return %quads, %matrix : memref<?x4xf32>, memref<?x?xf32>
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 floordiv 4)>
func.func @split(%arg0: memref<?xf32>, %arg1: index, %arg2: index, %arg3: index) -> (memref<?x4xf32>, memref<?x?xf32>) {
  %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<?xf32> -> memref<f32>, index, index, index
  %0 = affine.apply #map()[%sizes]
  %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [0], sizes: [%0, 4], strides: [4, 1] : memref<f32> to memref<?x4xf32>
  %base_buffer_0, %offset_1, %sizes_2, %strides_3 = memref.extract_strided_metadata %arg0 : memref<?xf32> -> memref<f32>, index, index, index
  %reinterpret_cast_4 = memref.reinterpret_cast %base_buffer_0 to offset: [0], sizes: [%arg2, %arg3], strides: [%arg3, 1] : memref<f32> to memref<?x?xf32>
  return %reinterpret_cast, %reinterpret_cast_4 : memref<?x4xf32>, memref<?x?xf32>
}

// -----
// pattern: expand-collapse-shape
// pass: --expand-strided-metadata
//
// The stride of the last dimension is skipped, since its size is 1.

func.func @merge(%column: memref<?x2x1xf32, strided<[16, 8, 1]>>)
    -> memref<?xf32, strided<[8]>> {
  %flat = memref.collapse_shape %column [[0, 1, 2]] : memref<?x2x1xf32, strided<[16, 8, 1]>>
    into memref<?xf32, strided<[8]>>
  return %flat : memref<?xf32, strided<[8]>>
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 * 2)>
func.func @merge(%arg0: memref<?x2x1xf32, strided<[16, 8, 1]>>) -> memref<?xf32, strided<[8]>> {
  %base_buffer, %offset, %sizes:3, %strides:3 = memref.extract_strided_metadata %arg0 : memref<?x2x1xf32, strided<[16, 8, 1]>> -> memref<f32>, index, index, index, index, index, index, index
  %0 = affine.apply #map()[%sizes#0]
  %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [0], sizes: [%0], strides: [8] : memref<f32> to memref<?xf32, strided<[8]>>
  return %reinterpret_cast : memref<?xf32, strided<[8]>>
}

// -----
// pattern: metadata-of-new-buffer
// pass: --expand-strided-metadata
//
// The strides of an allocation or a global follow from its sizes.

memref.global "private" @table : memref<2x3xf32> = uninitialized

func.func @fresh(%n: index) -> (memref<f32>, index, index) {
  %heap = memref.alloc(%n) : memref<4x?xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %heap
    : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  %table = memref.get_global @table : memref<2x3xf32>
  %start, %skip, %extents:2, %steps:2 = memref.extract_strided_metadata %table
    : memref<2x3xf32> -> memref<f32>, index, index, index, index, index
  return %base, %strides#0, %steps#0 : memref<f32>, index, index
}

// OUTPUT:
memref.global "private" @table : memref<2x3xf32> = uninitialized
func.func @fresh(%arg0: index) -> (memref<f32>, index, index) {
  %c3 = arith.constant 3 : index
  %alloc = memref.alloc(%arg0) : memref<4x?xf32>
  %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [0], sizes: [], strides: [] : memref<4x?xf32> to memref<f32>
  return %reinterpret_cast, %arg0, %c3 : memref<f32>, index, index
}

// -----
// pattern: metadata-of-reinterpretation
// pass: --expand-strided-metadata
//
// The offset, size and stride are the operands of the cast.

func.func @stated(%buffer: memref<64xf32>, %i: index, %n: index, %k: index)
    -> (memref<f32>, index, index, index) {
  %view = memref.reinterpret_cast %buffer to offset: [%i], sizes: [%n], strides: [%k]
    : memref<64xf32> to memref<?xf32, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %view
    : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  return %base, %offset, %size, %stride : memref<f32>, index, index, index
}

// OUTPUT:
func.func @stated(%arg0: memref<64xf32>, %arg1: index, %arg2: index, %arg3: index) -> (memref<f32>, index, index, index) {
  %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<64xf32> -> memref<f32>, index, index, index
  return %base_buffer, %arg1, %arg2, %arg3 : memref<f32>, index, index, index
}

// -----
// pattern: metadata-of-same-layout
// pass: --expand-strided-metadata
//
// A change of memory space keeps the layout, so only the base buffer is cast. A base buffer is its own base.

func.func @unchanged(%buffer: memref<?xf32>) -> (memref<f32, 1>, index, index) {
  %global = memref.memory_space_cast %buffer : memref<?xf32> to memref<?xf32, 1>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %global
    : memref<?xf32, 1> -> memref<f32, 1>, index, index, index
  %again, %nothing = memref.extract_strided_metadata %base
    : memref<f32, 1> -> memref<f32, 1>, index
  return %again, %size, %nothing : memref<f32, 1>, index, index
}

// OUTPUT:
func.func @unchanged(%arg0: memref<?xf32>) -> (memref<f32, 1>, index, index) {
  %c0 = arith.constant 0 : index
  %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<?xf32> -> memref<f32>, index, index, index
  %memspacecast = memref.memory_space_cast %base_buffer : memref<f32> to memref<f32, 1>
  return %memspacecast, %sizes, %c0 : memref<f32, 1>, index, index
}

// -----
// pattern: pointer-of-view
// pass: --expand-strided-metadata
//
// A subview changes only the offset. A `memref.view` moves the pointer itself.

func.func @pointers(%pool: memref<64xi8>, %i: index) -> (index, index) {
  %tail = memref.subview %pool[8] [8] [1]
    : memref<64xi8> to memref<8xi8, strided<[1], offset: 8>>
  %same = memref.extract_aligned_pointer_as_index %tail
    : memref<8xi8, strided<[1], offset: 8>> -> index
  %floats = memref.view %pool[%i][] : memref<64xi8> to memref<4xf32>
  %moved = memref.extract_aligned_pointer_as_index %floats : memref<4xf32> -> index
  return %same, %moved : index, index
}

// OUTPUT:
func.func @pointers(%arg0: memref<64xi8>, %arg1: index) -> (index, index) {
  %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<64xi8> -> index
  %view = memref.view %arg0[%arg1][] : memref<64xi8> to memref<4xf32>
  %intptr_0 = memref.extract_aligned_pointer_as_index %view : memref<4xf32> -> index
  return %intptr, %intptr_0 : index, index
}
