// pattern: load-subview store-subview
// pass: --fold-memref-alias-ops
//
// Index i of the view is 1 + 2·i in the source. A vector's lanes would not be adjacent there, so its read stays.

func.func @odd_elements(%buffer: memref<16xf32>, %i: index, %j: index, %x: f32)
    -> vector<4xf32> {
  %odd = memref.subview %buffer[1] [8] [2]
    : memref<16xf32> to memref<8xf32, strided<[2], offset: 1>>
  %element = memref.load %odd[%i] : memref<8xf32, strided<[2], offset: 1>>
  memref.store %element, %odd[%j] : memref<8xf32, strided<[2], offset: 1>>
  %lanes = vector.transfer_read %odd[%i], %x {in_bounds = [true]}
    : memref<8xf32, strided<[2], offset: 1>>, vector<4xf32>
  return %lanes : vector<4xf32>
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 * 2 + 1)>
func.func @odd_elements(%arg0: memref<16xf32>, %arg1: index, %arg2: index, %arg3: f32) -> vector<4xf32> {
  %subview = memref.subview %arg0[1] [8] [2] : memref<16xf32> to memref<8xf32, strided<[2], offset: 1>>
  %0 = affine.apply #map()[%arg1]
  %1 = memref.load %arg0[%0] : memref<16xf32>
  %2 = affine.apply #map()[%arg2]
  memref.store %1, %arg0[%2] : memref<16xf32>
  %3 = vector.transfer_read %subview[%arg1], %arg3 {in_bounds = [true]} : memref<8xf32, strided<[2], offset: 1>>, vector<4xf32>
  return %3 : vector<4xf32>
}

// -----
// pattern: load-subview
// pass: --fold-memref-alias-ops
//
// Vectors are read from the source too, but not by a transfer that relies on the view's bounds for its padding.

func.func @vectors(%matrix: memref<8x8xf32>, %i: index, %j: index, %x: f32)
    -> (vector<2x2xf32>, vector<2xf32>, vector<2xf32>) {
  %tile = memref.subview %matrix[2, 4] [4, 4] [1, 1]
    : memref<8x8xf32> to memref<4x4xf32, strided<[8, 1], offset: 20>>
  %block = vector.load %tile[%i, %j]
    : memref<4x4xf32, strided<[8, 1], offset: 20>>, vector<2x2xf32>
  %inside = vector.transfer_read %tile[%i, %j], %x {in_bounds = [true]}
    : memref<4x4xf32, strided<[8, 1], offset: 20>>, vector<2xf32>
  %padded = vector.transfer_read %tile[%i, %j], %x
    : memref<4x4xf32, strided<[8, 1], offset: 20>>, vector<2xf32>
  return %block, %inside, %padded : vector<2x2xf32>, vector<2xf32>, vector<2xf32>
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 2)>
#map1 = affine_map<()[s0] -> (s0 + 4)>
func.func @vectors(%arg0: memref<8x8xf32>, %arg1: index, %arg2: index, %arg3: f32) -> (vector<2x2xf32>, vector<2xf32>, vector<2xf32>) {
  %subview = memref.subview %arg0[2, 4] [4, 4] [1, 1] : memref<8x8xf32> to memref<4x4xf32, strided<[8, 1], offset: 20>>
  %0 = affine.apply #map()[%arg1]
  %1 = affine.apply #map1()[%arg2]
  %2 = vector.load %arg0[%0, %1] : memref<8x8xf32>, vector<2x2xf32>
  %3 = affine.apply #map()[%arg1]
  %4 = affine.apply #map1()[%arg2]
  %5 = vector.transfer_read %arg0[%3, %4], %arg3 {in_bounds = [true]} : memref<8x8xf32>, vector<2xf32>
  %6 = vector.transfer_read %subview[%arg1, %arg2], %arg3 : memref<4x4xf32, strided<[8, 1], offset: 20>>, vector<2xf32>
  return %2, %5, %6 : vector<2x2xf32>, vector<2xf32>, vector<2xf32>
}

// -----
// pattern: load-expand-shape store-expand-shape
// pass: --fold-memref-alias-ops
//
// The indices of a group are joined into one.

func.func @mirror(%flat: memref<16xf32>, %i: index, %j: index) {
  %square = memref.expand_shape %flat [[0, 1]] output_shape [4, 4]
    : memref<16xf32> into memref<4x4xf32>
  %element = memref.load %square[%i, %j] : memref<4x4xf32>
  memref.store %element, %square[%j, %i] : memref<4x4xf32>
  return
}

// OUTPUT:
func.func @mirror(%arg0: memref<16xf32>, %arg1: index, %arg2: index) {
  %0 = affine.linearize_index disjoint [%arg1, %arg2] by (4, 4) : index
  %1 = memref.load %arg0[%0] : memref<16xf32>
  %2 = affine.linearize_index disjoint [%arg2, %arg1] by (4, 4) : index
  memref.store %1, %arg0[%2] : memref<16xf32>
  return
}

// -----
// pattern: load-collapse-shape store-collapse-shape
// pass: --fold-memref-alias-ops
//
// An index is split into one for each dimension of its group. A vector might run past the end of a row, so its read
// stays.

func.func @flattened(%matrix: memref<3x4xf32>, %single: memref<1x1xf32>, %i: index, %x: f32)
    -> vector<4xf32> {
  %flat = memref.collapse_shape %matrix [[0, 1]] : memref<3x4xf32> into memref<12xf32>
  %scalar = memref.collapse_shape %single [] : memref<1x1xf32> into memref<f32>
  %element = memref.load %flat[%i] : memref<12xf32>
  memref.store %element, %scalar[] : memref<f32>
  %lanes = vector.transfer_read %flat[%i], %x {in_bounds = [true]}
    : memref<12xf32>, vector<4xf32>
  return %lanes : vector<4xf32>
}

// OUTPUT:
func.func @flattened(%arg0: memref<3x4xf32>, %arg1: memref<1x1xf32>, %arg2: index, %arg3: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<3x4xf32> into memref<12xf32>
  %0:2 = affine.delinearize_index %arg2 into (3, 4) : index, index
  %1 = memref.load %arg0[%0#0, %0#1] : memref<3x4xf32>
  memref.store %1, %arg1[%c0, %c0] : memref<1x1xf32>
  %2 = vector.transfer_read %collapse_shape[%arg2], %arg3 {in_bounds = [true]} : memref<12xf32>, vector<4xf32>
  return %2 : vector<4xf32>
}

// -----
// pattern: subview-subview
// pass: --fold-memref-alias-ops
//
// The inner offset is scaled by the outer stride, and the strides multiply.

func.func @nested(%buffer: memref<32xf32>) -> memref<4xf32, strided<[6], offset: 5>> {
  %odd = memref.subview %buffer[1] [16] [2]
    : memref<32xf32> to memref<16xf32, strided<[2], offset: 1>>
  %some = memref.subview %odd[2] [4] [3] : memref<16xf32, strided<[2], offset: 1>>
    to memref<4xf32, strided<[6], offset: 5>>
  return %some : memref<4xf32, strided<[6], offset: 5>>
}

// OUTPUT:
func.func @nested(%arg0: memref<32xf32>) -> memref<4xf32, strided<[6], offset: 5>> {
  %subview = memref.subview %arg0[5] [4] [6] : memref<32xf32> to memref<4xf32, strided<[6], offset: 5>>
  return %subview : memref<4xf32, strided<[6], offset: 5>>
}

// -----
// pattern: affine-access-subview affine-access-expand-shape affine-access-collapse-shape
// pass: --affine-fold-memref-alias-ops
//
// Affine accesses reach through each kind of view. An offset that is loaded within the loop is not affine.

func.func @views(%flat: memref<16xf32>, %matrix: memref<2x2xf32>, %starts: memref<4xindex>)
    {
  %tail = memref.subview %flat[8] [8] [1]
    : memref<16xf32> to memref<8xf32, strided<[1], offset: 8>>
  %square = memref.expand_shape %flat [[0, 1]] output_shape [4, 4]
    : memref<16xf32> into memref<4x4xf32>
  %line = memref.collapse_shape %matrix [[0, 1]] : memref<2x2xf32> into memref<4xf32>
  affine.for %i = 0 to 4 {
    %element = affine.load %tail[%i + 1] : memref<8xf32, strided<[1], offset: 8>>
    affine.store %element, %square[1, %i] : memref<4x4xf32>
    affine.store %element, %line[%i] : memref<4xf32>
    %start = affine.load %starts[%i] : memref<4xindex>
    %moving = memref.subview %flat[%start] [4] [1]
      : memref<16xf32> to memref<4xf32, strided<[1], offset: ?>>
    affine.store %element, %moving[%i] : memref<4xf32, strided<[1], offset: ?>>
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 + 9)>
func.func @views(%arg0: memref<16xf32>, %arg1: memref<2x2xf32>, %arg2: memref<4xindex>) {
  %c1 = arith.constant 1 : index
  affine.for %arg3 = 0 to 4 {
    %0 = affine.apply #map(%arg3)
    %1 = affine.load %arg0[%0] : memref<16xf32>
    %2 = affine.linearize_index disjoint [%c1, %arg3] by (4, 4) : index
    affine.store %1, %arg0[%2] : memref<16xf32>
    %3:2 = affine.delinearize_index %arg3 into (2, 2) : index, index
    affine.store %1, %arg1[%3#0, %3#1] : memref<2x2xf32>
    %4 = affine.load %arg2[%arg3] : memref<4xindex>
    %subview = memref.subview %arg0[%4] [4] [1] : memref<16xf32> to memref<4xf32, strided<[1], offset: ?>>
    affine.store %1, %subview[%arg3] : memref<4xf32, strided<[1], offset: ?>>
  }
  return
}

// -----
// pattern: load-expand-shape load-collapse-shape
// pass: --fold-memref-alias-ops
//
// A vector may run along the innermost dimension of an expanded group, or along one that is not collapsed. A column of
// the square is not a run of the source.

func.func @vectors(%flat: memref<16xf32>, %i: index, %cube: memref<2x3x4xf32>, %x: f32)
    -> (vector<4xf32>, vector<2x2xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %square = memref.expand_shape %flat [[0, 1]] output_shape [4, 4]
    : memref<16xf32> into memref<4x4xf32>
  %row = vector.load %square[%i, %c0] : memref<4x4xf32>, vector<4xf32>
  %stays = vector.load %square[%c0, %c0] : memref<4x4xf32>, vector<2x2xf32>
  %matrix = memref.collapse_shape %cube [[0, 1], [2]]
    : memref<2x3x4xf32> into memref<6x4xf32>
  %line = vector.transfer_read %matrix[%i, %c0], %x {in_bounds = [true]}
    : memref<6x4xf32>, vector<4xf32>
  return %row, %stays, %line : vector<4xf32>, vector<2x2xf32>, vector<4xf32>
}

// OUTPUT:
func.func @vectors(%arg0: memref<16xf32>, %arg1: index, %arg2: memref<2x3x4xf32>, %arg3: f32) -> (vector<4xf32>, vector<2x2xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [4, 4] : memref<16xf32> into memref<4x4xf32>
  %0 = affine.linearize_index [%arg1, %c0] by (4, 4) : index
  %1 = vector.load %arg0[%0] : memref<16xf32>, vector<4xf32>
  %2 = vector.load %expand_shape[%c0, %c0] : memref<4x4xf32>, vector<2x2xf32>
  %3:2 = affine.delinearize_index %arg1 into (2, 3) : index, index
  %4 = vector.transfer_read %arg2[%3#0, %3#1, %c0], %arg3 {in_bounds = [true]} : memref<2x3x4xf32>, vector<4xf32>
  return %1, %2, %4 : vector<4xf32>, vector<2x2xf32>, vector<4xf32>
}
