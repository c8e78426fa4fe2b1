// pattern: unroll-elementwise
// pass: --vector-unroll
//
// A register of 256 bits holds 8 floats, and the last tile takes what is left.

func.func @add(%a: vector<12xf32>, %b: vector<12xf32>) -> vector<12xf32> {
  %sum = arith.addf %a, %b : vector<12xf32>
  return %sum : vector<12xf32>
}

// OUTPUT:
func.func @add(%arg0: vector<12xf32>, %arg1: vector<12xf32>) -> vector<12xf32> {
  %cst = arith.constant dense<0.000000e+00> : vector<12xf32>
  %0 = vector.extract_strided_slice %arg0 {offsets = [0], sizes = [8], strides = [1]} : vector<12xf32> to vector<8xf32>
  %1 = vector.extract_strided_slice %arg1 {offsets = [0], sizes = [8], strides = [1]} : vector<12xf32> to vector<8xf32>
  %2 = arith.addf %0, %1 : vector<8xf32>
  %3 = vector.insert_strided_slice %2, %cst {offsets = [0], strides = [1]} : vector<8xf32> into vector<12xf32>
  %4 = vector.extract_strided_slice %arg0 {offsets = [8], sizes = [4], strides = [1]} : vector<12xf32> to vector<4xf32>
  %5 = vector.extract_strided_slice %arg1 {offsets = [8], sizes = [4], strides = [1]} : vector<12xf32> to vector<4xf32>
  %6 = arith.addf %4, %5 : vector<4xf32>
  %7 = vector.insert_strided_slice %6, %3 {offsets = [8], strides = [1]} : vector<4xf32> into vector<12xf32>
  return %7 : vector<12xf32>
}

// -----
// pattern: unroll-transfer-to-tiles
// pass: --vector-unroll
//
// Each tile starts at its own offset, and takes its part of the mask.

func.func @read(%buffer: memref<?xf32>, %i: index, %pad: f32, %mask: vector<16xi1>)
    -> vector<16xf32> {
  %v = vector.transfer_read %buffer[%i], %pad, %mask : memref<?xf32>, vector<16xf32>
  return %v : vector<16xf32>
}

func.func @write(%t: tensor<?xf32>, %i: index, %v: vector<16xf32>) -> tensor<?xf32> {
  %new = vector.transfer_write %v, %t[%i] : vector<16xf32>, tensor<?xf32>
  return %new : tensor<?xf32>
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 8)>
func.func @read(%arg0: memref<?xf32>, %arg1: index, %arg2: f32, %arg3: vector<16xi1>) -> vector<16xf32> {
  %cst = arith.constant dense<0.000000e+00> : vector<16xf32>
  %0 = vector.extract_strided_slice %arg3 {offsets = [0], sizes = [8], strides = [1]} : vector<16xi1> to vector<8xi1>
  %1 = vector.transfer_read %arg0[%arg1], %arg2, %0 : memref<?xf32>, vector<8xf32>
  %2 = vector.insert_strided_slice %1, %cst {offsets = [0], strides = [1]} : vector<8xf32> into vector<16xf32>
  %3 = affine.apply #map()[%arg1]
  %4 = vector.extract_strided_slice %arg3 {offsets = [8], sizes = [8], strides = [1]} : vector<16xi1> to vector<8xi1>
  %5 = vector.transfer_read %arg0[%3], %arg2, %4 : memref<?xf32>, vector<8xf32>
  %6 = vector.insert_strided_slice %5, %2 {offsets = [8], strides = [1]} : vector<8xf32> into vector<16xf32>
  return %6 : vector<16xf32>
}
func.func @write(%arg0: tensor<?xf32>, %arg1: index, %arg2: vector<16xf32>) -> tensor<?xf32> {
  %0 = vector.extract_strided_slice %arg2 {offsets = [0], sizes = [8], strides = [1]} : vector<16xf32> to vector<8xf32>
  %1 = vector.transfer_write %0, %arg0[%arg1] : vector<8xf32>, tensor<?xf32>
  %2 = affine.apply #map()[%arg1]
  %3 = vector.extract_strided_slice %arg2 {offsets = [8], sizes = [8], strides = [1]} : vector<16xf32> to vector<8xf32>
  %4 = vector.transfer_write %3, %1[%2] : vector<8xf32>, tensor<?xf32>
  return %4 : tensor<?xf32>
}

// -----
// pattern: unroll-reduction-to-tiles
// pass: --vector-unroll
//
// Tiles along a reduced dimension pass the accumulator on. Those along a parallel one each have a part of it.

func.func @dot(%a: vector<16xf32>, %b: vector<16xf32>, %acc: f32) -> f32 {
  %dot = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %b, %acc : vector<16xf32>, vector<16xf32> into f32
  return %dot : f32
}

func.func @row_sums(%m: vector<2x8xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %sums = vector.multi_reduction <add>, %m, %acc [1] : vector<2x8xf32> to vector<2xf32>
  return %sums : vector<2xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @dot(%arg0: vector<16xf32>, %arg1: vector<16xf32>, %arg2: f32) -> f32 {
  %0 = vector.extract_strided_slice %arg0 {offsets = [0], sizes = [8], strides = [1]} : vector<16xf32> to vector<8xf32>
  %1 = vector.extract_strided_slice %arg1 {offsets = [0], sizes = [8], strides = [1]} : vector<16xf32> to vector<8xf32>
  %2 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %0, %1, %arg2 : vector<8xf32>, vector<8xf32> into f32
  %3 = vector.extract_strided_slice %arg0 {offsets = [8], sizes = [8], strides = [1]} : vector<16xf32> to vector<8xf32>
  %4 = vector.extract_strided_slice %arg1 {offsets = [8], sizes = [8], strides = [1]} : vector<16xf32> to vector<8xf32>
  %5 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %3, %4, %2 : vector<8xf32>, vector<8xf32> into f32
  return %5 : f32
}
func.func @row_sums(%arg0: vector<2x8xf32>, %arg1: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.extract_strided_slice %arg0 {offsets = [0, 0], sizes = [1, 8], strides = [1, 1]} : vector<2x8xf32> to vector<1x8xf32>
  %1 = vector.extract_strided_slice %arg1 {offsets = [0], sizes = [1], strides = [1]} : vector<2xf32> to vector<1xf32>
  %2 = vector.multi_reduction <add>, %0, %1 [1] : vector<1x8xf32> to vector<1xf32>
  %3 = vector.insert_strided_slice %2, %arg1 {offsets = [0], strides = [1]} : vector<1xf32> into vector<2xf32>
  %4 = vector.extract_strided_slice %arg0 {offsets = [1, 0], sizes = [1, 8], strides = [1, 1]} : vector<2x8xf32> to vector<1x8xf32>
  %5 = vector.extract_strided_slice %3 {offsets = [1], sizes = [1], strides = [1]} : vector<2xf32> to vector<1xf32>
  %6 = vector.multi_reduction <add>, %4, %5 [1] : vector<1x8xf32> to vector<1xf32>
  %7 = vector.insert_strided_slice %6, %3 {offsets = [1], strides = [1]} : vector<1xf32> into vector<2xf32>
  return %7 : vector<2xf32>
}

// -----
// pattern: trim-elementwise
// pass: --vector-drop-unit-dims
//
// The broadcast at the end cancels against the extraction of the next op that is trimmed.

func.func @square_of_sum(%a: vector<1x4xf32>, %b: vector<1x4xf32>) -> vector<1x4xf32> {
  %sum = arith.addf %a, %b : vector<1x4xf32>
  %square = arith.mulf %sum, %sum : vector<1x4xf32>
  return %square : vector<1x4xf32>
}

// OUTPUT:
func.func @square_of_sum(%arg0: vector<1x4xf32>, %arg1: vector<1x4xf32>) -> vector<1x4xf32> {
  %0 = vector.extract %arg0[0] : vector<4xf32> from vector<1x4xf32>
  %1 = vector.extract %arg1[0] : vector<4xf32> from vector<1x4xf32>
  %2 = arith.addf %0, %1 : vector<4xf32>
  %3 = arith.mulf %2, %2 : vector<4xf32>
  %4 = vector.broadcast %3 : vector<4xf32> to vector<1x4xf32>
  return %4 : vector<1x4xf32>
}

// -----
// pattern: trim-transfer
// pass: --vector-drop-unit-dims
//
// A unit dimension that may be out of bounds still needs its check, so it stays.

func.func @rows(%m: memref<?x?xf32>, %i: index, %pad: f32, %mask: vector<1x4xi1>)
    -> vector<1x4xf32> {
  %c0 = arith.constant 0 : index
  %row = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true, false]}
      : memref<?x?xf32>, vector<1x4xf32>
  vector.transfer_write %row, %m[%i, %c0], %mask {in_bounds = [true, false]}
      : vector<1x4xf32>, memref<?x?xf32>
  %checked = vector.transfer_read %m[%i, %i], %pad : memref<?x?xf32>, vector<1x4xf32>
  return %checked : vector<1x4xf32>
}

// OUTPUT:
func.func @rows(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32, %arg3: vector<1x4xi1>) -> vector<1x4xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 : memref<?x?xf32>, vector<4xf32>
  %1 = vector.shape_cast %arg3 : vector<1x4xi1> to vector<4xi1>
  vector.transfer_write %0, %arg0[%arg1, %c0], %1 : vector<4xf32>, memref<?x?xf32>
  %2 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 : memref<?x?xf32>, vector<1x4xf32>
  return %2 : vector<1x4xf32>
}

// -----
// pattern: trim-contract
// pass: --vector-drop-unit-dims
//
// A product with a matrix of one row is a product with a vector.

func.func @one_row(%a: vector<1x3xf32>, %b: vector<3x4xf32>, %c: vector<1x4xf32>)
    -> vector<1x4xf32> {
  %sum = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                     affine_map<(m, n, k) -> (k, n)>,
                     affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<1x3xf32>, vector<3x4xf32> into vector<1x4xf32>
  return %sum : vector<1x4xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d1)>
#map1 = affine_map<(d0, d1) -> (d1, d0)>
#map2 = affine_map<(d0, d1) -> (d0)>
func.func @one_row(%arg0: vector<1x3xf32>, %arg1: vector<3x4xf32>, %arg2: vector<1x4xf32>) -> vector<1x4xf32> {
  %0 = vector.extract %arg0[0] : vector<3xf32> from vector<1x3xf32>
  %1 = vector.extract %arg2[0] : vector<4xf32> from vector<1x4xf32>
  %2 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %0, %arg1, %1 : vector<3xf32>, vector<3x4xf32> into vector<4xf32>
  %3 = vector.broadcast %2 : vector<4xf32> to vector<1x4xf32>
  return %3 : vector<1x4xf32>
}

// -----
// pattern: unroll-elementwise unroll-transfer-to-tiles
// pass: --vector-unroll=shape=2,2
//
// The option gives a tile's shape. A scalable vector has no fixed number of tiles, and a permuted mask does not split
// as its vector does.

func.func @tiles(%m: memref<?x?xf32>, %i: index, %pad: f32) -> vector<2x4xf32> {
  %tile = vector.transfer_read %m[%i, %i], %pad : memref<?x?xf32>, vector<2x4xf32>
  %negated = arith.negf %tile : vector<2x4xf32>
  return %negated : vector<2x4xf32>
}

func.func @others(%m: memref<?x?xf32>, %i: index, %pad: f32, %mask: vector<4x4xi1>,
    %v: vector<[8]xf32>) -> (vector<4x4xf32>, vector<[8]xf32>) {
  %turned = vector.transfer_read %m[%i, %i], %pad, %mask
      {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<?x?xf32>, vector<4x4xf32>
  %negated = arith.negf %v : vector<[8]xf32>
  return %turned, %negated : vector<4x4xf32>, vector<[8]xf32>
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 2)>
#map1 = affine_map<(d0, d1) -> (d1, d0)>
func.func @tiles(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<2x4xf32> {
  %cst = arith.constant dense<0.000000e+00> : vector<2x4xf32>
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 : memref<?x?xf32>, vector<2x2xf32>
  %1 = affine.apply #map()[%arg1]
  %2 = vector.transfer_read %arg0[%arg1, %1], %arg2 : memref<?x?xf32>, vector<2x2xf32>
  %3 = arith.negf %0 : vector<2x2xf32>
  %4 = vector.insert_strided_slice %3, %cst {offsets = [0, 0], strides = [1, 1]} : vector<2x2xf32> into vector<2x4xf32>
  %5 = arith.negf %2 : vector<2x2xf32>
  %6 = vector.insert_strided_slice %5, %4 {offsets = [0, 2], strides = [1, 1]} : vector<2x2xf32> into vector<2x4xf32>
  return %6 : vector<2x4xf32>
}
func.func @others(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4x4xi1>, %arg4: vector<[8]xf32>) -> (vector<4x4xf32>, vector<[8]xf32>) {
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %arg3 {permutation_map = #map1} : memref<?x?xf32>, vector<4x4xf32>
  %1 = arith.negf %arg4 : vector<[8]xf32>
  return %0, %1 : vector<4x4xf32>, vector<[8]xf32>
}
