// RUN: opt --lower-vectors=enable-patterns=unroll-contract,unroll-transpose,unroll-shape-cast,unroll-constant-mask,outer-product-to-fmas,unroll-insert-slice,unroll-extract-slice,unroll-scalable-shape-cast
// A scalable or very long dimension can't be taken apart.

// The loop over rows is scalable.
func.func @contract(%x: vector<[2]x4xf32>, %y: vector<4xf32>, %acc: vector<[2]xf32>) -> vector<[2]xf32> {
  %0 = vector.contract {indexing_maps = [
      affine_map<(i, j) -> (i, j)>,
      affine_map<(i, j) -> (j)>,
      affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      %x, %y, %acc : vector<[2]x4xf32>, vector<4xf32> into vector<[2]xf32>
  return %0 : vector<[2]xf32>
}

// It is very long.
func.func @contract_2(%x: vector<1000000x4xf32>, %y: vector<4xf32>, %acc: vector<1000000xf32>) -> vector<1000000xf32> {
  %0 = vector.contract {indexing_maps = [
      affine_map<(i, j) -> (i, j)>,
      affine_map<(i, j) -> (j)>,
      affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      %x, %y, %acc : vector<1000000x4xf32>, vector<4xf32> into vector<1000000xf32>
  return %0 : vector<1000000xf32>
}

// There would be a million pieces.
func.func @shape_cast(%x: vector<1000x1000xf32>, %y: vector<1000x1001xf32>, %z: vector<1000000x[2]xf32>)
    -> (vector<1000x1000xf32>, vector<1001x1000xf32>, vector<500000x[4]xf32>) {
  %0 = vector.transpose %x, [1, 0] : vector<1000x1000xf32> to vector<1000x1000xf32>
  %1 = vector.shape_cast %y : vector<1000x1001xf32> to vector<1001x1000xf32>
  %2 = vector.shape_cast %z : vector<1000000x[2]xf32> to vector<500000x[4]xf32>
  return %0, %1, %2 : vector<1000x1000xf32>, vector<1001x1000xf32>, vector<500000x[4]xf32>
}

// The rows are scalable in number.
func.func @insert_strided_slice(%x: vector<[2]xf32>, %y: vector<[2]x4xf32>)
    -> (vector<[2]x4xi1>, vector<[2]x[2]xf32>, vector<[2]x4xf32>) {
  %0 = vector.constant_mask [2, 1] : vector<[2]x4xi1>
  %2 = vector.outerproduct %x, %x : vector<[2]xf32>, vector<[2]xf32>
  %3 = vector.extract_strided_slice %y {offsets = [0, 0], sizes = [2, 2], strides = [1, 1]}
      : vector<[2]x4xf32> to vector<[2]x2xf32>
  %4 = vector.insert_strided_slice %3, %y {offsets = [0, 2], strides = [1, 1]} : vector<[2]x2xf32> into vector<[2]x4xf32>
  return %0, %2, %4 : vector<[2]x4xi1>, vector<[2]x[2]xf32>, vector<[2]x4xf32>
}

// The scalable dimension does not stay last.
func.func @shape_cast_2(%x: vector<2x[2]xf32>) -> vector<[2]x2xf32> {
  %0 = vector.shape_cast %x : vector<2x[2]xf32> to vector<[2]x2xf32>
  return %0 : vector<[2]x2xf32>
}

// Integers, and kinds other than a sum, have no fused multiply-add.
func.func @outerproduct(%x: vector<2xi32>, %s: i32, %y: vector<2xf32>, %t: f32) -> (vector<2xi32>, vector<2xf32>) {
  %0 = vector.outerproduct %x, %s, %x : vector<2xi32>, i32
  %1 = vector.outerproduct %y, %t, %y {kind = #vector.kind<maxnumf>} : vector<2xf32>, f32
  return %0, %1 : vector<2xi32>, vector<2xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @contract(%arg0: vector<[2]x4xf32>, %arg1: vector<4xf32>, %arg2: vector<[2]xf32>) -> vector<[2]xf32> {
    %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<[2]x4xf32>, vector<4xf32> into vector<[2]xf32>
    return %0 : vector<[2]xf32>
  }
  func.func @contract_2(%arg0: vector<1000000x4xf32>, %arg1: vector<4xf32>, %arg2: vector<1000000xf32>) -> vector<1000000xf32> {
    %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<1000000x4xf32>, vector<4xf32> into vector<1000000xf32>
    return %0 : vector<1000000xf32>
  }
  func.func @shape_cast(%arg0: vector<1000x1000xf32>, %arg1: vector<1000x1001xf32>, %arg2: vector<1000000x[2]xf32>) -> (vector<1000x1000xf32>, vector<1001x1000xf32>, vector<500000x[4]xf32>) {
    %0 = vector.transpose %arg0, [1, 0] : vector<1000x1000xf32> to vector<1000x1000xf32>
    %1 = vector.shape_cast %arg1 : vector<1000x1001xf32> to vector<1001x1000xf32>
    %2 = vector.shape_cast %arg2 : vector<1000000x[2]xf32> to vector<500000x[4]xf32>
    return %0, %1, %2 : vector<1000x1000xf32>, vector<1001x1000xf32>, vector<500000x[4]xf32>
  }
  func.func @insert_strided_slice(%arg0: vector<[2]xf32>, %arg1: vector<[2]x4xf32>) -> (vector<[2]x4xi1>, vector<[2]x[2]xf32>, vector<[2]x4xf32>) {
    %0 = vector.constant_mask [2, 1] : vector<[2]x4xi1>
    %1 = vector.outerproduct %arg0, %arg0 : vector<[2]xf32>, vector<[2]xf32>
    %2 = vector.extract_strided_slice %arg1 {offsets = [0, 0], sizes = [2, 2], strides = [1, 1]} : vector<[2]x4xf32> to vector<[2]x2xf32>
    %3 = vector.insert_strided_slice %2, %arg1 {offsets = [0, 2], strides = [1, 1]} : vector<[2]x2xf32> into vector<[2]x4xf32>
    return %0, %1, %3 : vector<[2]x4xi1>, vector<[2]x[2]xf32>, vector<[2]x4xf32>
  }
  func.func @shape_cast_2(%arg0: vector<2x[2]xf32>) -> vector<[2]x2xf32> {
    %0 = vector.shape_cast %arg0 : vector<2x[2]xf32> to vector<[2]x2xf32>
    return %0 : vector<[2]x2xf32>
  }
  func.func @outerproduct(%arg0: vector<2xi32>, %arg1: i32, %arg2: vector<2xf32>, %arg3: f32) -> (vector<2xi32>, vector<2xf32>) {
    %0 = vector.broadcast %arg1 : i32 to vector<2xi32>
    %1 = arith.muli %arg0, %0 : vector<2xi32>
    %2 = arith.addi %1, %arg0 : vector<2xi32>
    %3 = vector.broadcast %arg3 : f32 to vector<2xf32>
    %4 = arith.mulf %arg2, %3 : vector<2xf32>
    %5 = arith.maxnumf %4, %arg2 : vector<2xf32>
    return %2, %5 : vector<2xi32>, vector<2xf32>
  }
}
