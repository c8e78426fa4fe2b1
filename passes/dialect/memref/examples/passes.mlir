// pass: --fold-memref-alias-ops
// pass: --test-fold-memref-alias-options
// pass: --expand-strided-metadata

!row = memref<8xf32, strided<[1], offset: ?>>

func.func @element(%m: memref<8x8xf32>, %i: index,
                   %j: index) -> f32 {
  %row = memref.subview %m[%i, 0] [1, 8] [1, 1]
    : memref<8x8xf32> to !row
  %x = memref.load %row[%j] : !row
  return %x : f32
}

// OUTPUT:
func.func @element(%arg0: memref<8x8xf32>, %arg1: index, %arg2: index) -> f32 {
  %0 = memref.load %arg0[%arg1, %arg2] : memref<8x8xf32>
  return %0 : f32
}

// OUTPUT:
func.func @element(%arg0: memref<8x8xf32>, %arg1: index, %arg2: index) -> f32 {
  %0 = memref.load %arg0[%arg1, %arg2] : memref<8x8xf32>
  return %0 : f32
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 * 8)>
func.func @element(%arg0: memref<8x8xf32>, %arg1: index, %arg2: index) -> f32 {
  %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<8x8xf32> -> memref<f32>, index, index, index, index, index
  %0 = affine.apply #map()[%arg1]
  %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%0], sizes: [8], strides: [1] : memref<f32> to memref<8xf32, strided<[1], offset: ?>>
  %1 = memref.load %reinterpret_cast[%arg2] : memref<8xf32, strided<[1], offset: ?>>
  return %1 : f32
}

// -----
// pass: --expand-realloc

func.func @grow(%m: memref<?xf32>, %n: index)
    -> memref<?xf32> {
  %larger = memref.realloc %m(%n)
    : memref<?xf32> to memref<?xf32>
  return %larger : memref<?xf32>
}

// OUTPUT:
func.func @grow(%arg0: memref<?xf32>, %arg1: index) -> memref<?xf32> {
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
// pass: --memref-expand

!matrix = memref<?x?xf32>

func.func @fold(%m: memref<?xf32>,
                %shape: memref<2xindex>) -> !matrix {
  %matrix = memref.reshape %m(%shape)
    : (memref<?xf32>, memref<2xindex>) -> !matrix
  return %matrix : !matrix
}

// OUTPUT:
func.func @fold(%arg0: memref<?xf32>, %arg1: memref<2xindex>) -> memref<?x?xf32> {
  %c1 = arith.constant 1 : index
  %0 = memref.load %arg1[%c1] : memref<2xindex>
  %c1_0 = arith.constant 1 : index
  %1 = arith.muli %c1_0, %0 : index
  %c0 = arith.constant 0 : index
  %2 = memref.load %arg1[%c0] : memref<2xindex>
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%2, %0], strides: [%1, 1] : memref<?xf32> to memref<?x?xf32>
  return %reinterpret_cast : memref<?x?xf32>
}

// -----
// pass: --normalize-memrefs

#blocked = affine_map<(i) -> (i floordiv 4, i mod 4)>

func.func @layout(%x: f32) {
  %m = memref.alloc() : memref<16xf32, #blocked>
  affine.store %x, %m[5] : memref<16xf32, #blocked>
  return
}

// OUTPUT:
func.func @layout(%arg0: f32) {
  %alloc = memref.alloc() : memref<4x4xf32>
  affine.store %arg0, %alloc[1, 1] : memref<4x4xf32>
  return
}

// -----
// pass: --resolve-shaped-type-result-dims
// pass: --resolve-ranked-shaped-type-result-dims

func.func @size(%t: tensor<?xf32>, %x: f32) -> index {
  %c0 = arith.constant 0 : index
  %padded = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %size = tensor.dim %padded, %c0 : tensor<?xf32>
  return %size : index
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 3)>
func.func @size(%arg0: tensor<?xf32>, %arg1: f32) -> index {
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
  %0 = affine.apply #map()[%dim]
  return %0 : index
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 3)>
func.func @size(%arg0: tensor<?xf32>, %arg1: f32) -> index {
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
  %0 = affine.apply #map()[%dim]
  return %0 : index
}

// -----
// pass: --sroa

func.func @pair(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pair = memref.alloca() : memref<2xi32>
  memref.store %x, %pair[%c0] : memref<2xi32>
  memref.store %y, %pair[%c1] : memref<2xi32>
  %r = memref.load %pair[%c1] : memref<2xi32>
  return %r : i32
}

// OUTPUT:
func.func @pair(%arg0: i32, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %alloca = memref.alloca() : memref<i32>
  %alloca_0 = memref.alloca() : memref<i32>
  memref.store %arg0, %alloca[] : memref<i32>
  memref.store %arg1, %alloca_0[] : memref<i32>
  %0 = memref.load %alloca_0[] : memref<i32>
  return %0 : i32
}
