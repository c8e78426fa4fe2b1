// RUN: opt --canonicalize=enable-patterns=none
// Folds on either side of their conditions.

// A broadcast sees through a cast that only adds or drops leading dimensions, if it can start from there.
func.func @broadcast(%x: vector<1x4xf32>, %y: vector<1x1x1x4xf32>) -> (vector<3x2x4xf32>, vector<2x4xf32>) {
  %0 = vector.shape_cast %x : vector<1x4xf32> to vector<4xf32>
  %1 = vector.broadcast %0 : vector<4xf32> to vector<3x2x4xf32>
  %2 = vector.shape_cast %y : vector<1x1x1x4xf32> to vector<4xf32>
  %3 = vector.broadcast %2 : vector<4xf32> to vector<2x4xf32>
  return %1, %3 : vector<3x2x4xf32>, vector<2x4xf32>
}

// An extraction sees through a cast that adds leading dimensions.
func.func @extract(%x: vector<4xf32>, %i: index) -> f32 {
  %0 = vector.shape_cast %x : vector<4xf32> to vector<1x4xf32>
  %1 = vector.extract %0[0, %i] : f32 from vector<1x4xf32>
  return %1 : f32
}

// Bitcasts in a row merge or cancel.
func.func @bitcast(%x: vector<4xf32>) -> (vector<4xf32>, vector<2xi64>) {
  %0 = vector.bitcast %x : vector<4xf32> to vector<4xi32>
  %1 = vector.bitcast %0 : vector<4xi32> to vector<4xf32>
  %2 = vector.bitcast %0 : vector<4xi32> to vector<2xi64>
  return %1, %2 : vector<4xf32>, vector<2xi64>
}

// Only a splat of whole narrower pieces is packed.
func.func @bitcast_2() -> (vector<2xi24>, vector<1xi16>, vector<6xi8>, vector<2xi24>, vector<2xi32>, vector<1xi32>) {
  %bytes = arith.constant dense<1> : vector<6xi8>
  %table = arith.constant dense<[1, 2]> : vector<2xi8>
  %words = arith.constant dense<258> : vector<3xi16>
  %floats = arith.constant dense<1.0> : vector<2xf32>
  %halves = arith.constant dense<1.0> : vector<2xf16>
  %0 = vector.bitcast %bytes : vector<6xi8> to vector<2xi24>
  %1 = vector.bitcast %table : vector<2xi8> to vector<1xi16>
  %2 = vector.bitcast %words : vector<3xi16> to vector<6xi8>
  %3 = vector.bitcast %words : vector<3xi16> to vector<2xi24>
  %4 = vector.bitcast %floats : vector<2xf32> to vector<2xi32>
  %5 = vector.bitcast %halves : vector<2xf16> to vector<1xi32>
  return %0, %1, %2, %3, %4, %5 : vector<2xi24>, vector<1xi16>, vector<6xi8>, vector<2xi24>, vector<2xi32>, vector<1xi32>
}

// A shuffle that picks only the start of an operand is not that operand.
func.func @shuffle(%x: vector<4xf32>, %y: vector<4xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %0 = vector.shuffle %x, %y [0, 1] : vector<4xf32>, vector<4xf32>
  %1 = vector.shuffle %x, %y [4, 5] : vector<4xf32>, vector<4xf32>
  return %0, %1 : vector<2xf32>, vector<2xf32>
}

// A shuffle of constants folds if both are known rows, and any value stands for poison.
func.func @shuffle_2(%x: vector<2xi32>) -> (vector<3xi32>, vector<2xi32>, vector<2x2xi32>) {
  %row = arith.constant dense<[1, 2]> : vector<2xi32>
  %matrix = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %0 = vector.shuffle %row, %row [1, -1, 2] : vector<2xi32>, vector<2xi32>
  %1 = vector.shuffle %row, %x [1, 2] : vector<2xi32>, vector<2xi32>
  %2 = vector.shuffle %matrix, %matrix [1, 2] : vector<2x2xi32>, vector<2x2xi32>
  return %0, %1, %2 : vector<3xi32>, vector<2xi32>, vector<2x2xi32>
}

// An element of a shuffle comes from the operand that the mask names.
func.func @extract_2(%x: vector<2xf32>, %y: vector<2xf32>, %s: vector<f32>) -> (f32, f32, f32) {
  %0 = vector.shuffle %x, %y [2, -1, 1] : vector<2xf32>, vector<2xf32>
  %1 = vector.extract %0[0] : f32 from vector<3xf32>
  %2 = vector.extract %0[1] : f32 from vector<3xf32>
  %3 = vector.shuffle %s, %s [1, 0] : vector<f32>, vector<f32>
  %4 = vector.extract %3[0] : f32 from vector<2xf32>
  return %1, %2, %4 : f32, f32, f32
}

// A table has no place for one poison element.
func.func @insert() -> (vector<2xf32>, vector<2xf32>) {
  %f1 = arith.constant 1.0 : f32
  %poison = ub.poison : f32
  %0 = vector.from_elements %f1, %poison : vector<2xf32>
  %table = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %1 = vector.insert %poison, %table[0] : f32 into vector<2xf32>
  return %0, %1 : vector<2xf32>, vector<2xf32>
}

// A constant position is written into the op if it is valid.
func.func @insert_2(%x: vector<4xf32>, %s: f32) -> (f32, f32, vector<4xf32>) {
  %cm1 = arith.constant -1 : index
  %cm2 = arith.constant -2 : index
  %c1 = arith.constant 1 : index
  %0 = vector.extract %x[%cm1] : f32 from vector<4xf32>
  %1 = vector.extract %x[%cm2] : f32 from vector<4xf32>
  %2 = vector.insert %s, %x[%c1] : f32 into vector<4xf32>
  return %0, %1, %2 : f32, f32, vector<4xf32>
}

// A dynamic position is not joined with a static one.
func.func @extract_3(%x: vector<2x4xf32>, %i: index) -> f32 {
  %0 = vector.extract %x[%i] : vector<4xf32> from vector<2x4xf32>
  %1 = vector.extract %0[1] : f32 from vector<4xf32>
  return %1 : f32
}

// A row of a cast is a row of its source.
func.func @extract_4(%x: vector<2x3x4xf32>) -> vector<4xf32> {
  %0 = vector.shape_cast %x : vector<2x3x4xf32> to vector<6x4xf32>
  %1 = vector.extract %0[4] : vector<4xf32> from vector<6x4xf32>
  return %1 : vector<4xf32>
}

// Only a part of the row was inserted.
func.func @extract_5(%x: vector<2xf32>, %y: vector<2x4xf32>) -> vector<4xf32> {
  %0 = vector.insert_strided_slice %x, %y {offsets = [0, 0], strides = [1]} : vector<2xf32> into vector<2x4xf32>
  %1 = vector.extract %0[0] : vector<4xf32> from vector<2x4xf32>
  return %1 : vector<4xf32>
}

// An element just after an inserted slice comes from the slice before.
func.func @extract_6(%x: vector<2xf32>, %z: vector<4xf32>, %y: vector<2xf32>) -> f32 {
  %0 = vector.insert_strided_slice %x, %z {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>
  %1 = vector.insert_strided_slice %y, %0 {offsets = [0], strides = [1]} : vector<2xf32> into vector<4xf32>
  %2 = vector.extract %1[2] : f32 from vector<4xf32>
  return %2 : f32
}

// The inserted vector has fewer dimensions than the slice.
func.func @extract_strided_slice(%x: vector<4xf32>, %y: vector<2x4xf32>) -> vector<1x2xf32> {
  %0 = vector.insert_strided_slice %x, %y {offsets = [0, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [0, 0], sizes = [1, 2], strides = [1, 1]} : vector<2x4xf32> to vector<1x2xf32>
  return %1 : vector<1x2xf32>
}

// A constant row goes into a table, and a slice of a splat is a splat.
func.func @extract_strided_slice_2() -> (vector<2x2xi32>, vector<2x[4]xi32>) {
  %row = arith.constant dense<[1, 2]> : vector<2xi32>
  %zero = arith.constant dense<0> : vector<2x2xi32>
  %0 = vector.insert %row, %zero[1] : vector<2xi32> into vector<2x2xi32>
  %ones = arith.constant dense<1> : vector<4x[4]xi32>
  %1 = vector.extract_strided_slice %ones {offsets = [1], sizes = [2], strides = [1]} : vector<4x[4]xi32> to vector<2x[4]xi32>
  return %0, %1 : vector<2x2xi32>, vector<2x[4]xi32>
}

// A large constant that is used again is not copied.
func.func @insert_3() -> (vector<257xi32>, vector<257xi32>) {
  %c1_i32 = arith.constant 1 : i32
  %large = arith.constant dense<0> : vector<257xi32>
  %0 = vector.insert %c1_i32, %large[0] : i32 into vector<257xi32>
  %1 = vector.insert %c1_i32, %large[1] : i32 into vector<257xi32>
  return %0, %1 : vector<257xi32>, vector<257xi32>
}

// A masked write leaves some of the old elements.
func.func @transfer_read(%x: vector<4xf32>, %t: tensor<?xf32>, %i: index, %mask: vector<4xi1>, %pad: f32)
    -> (vector<4xf32>, vector<4xf32>) {
  %0 = vector.transfer_write %x, %t[%i], %mask {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %1 = vector.transfer_read %0[%i], %pad {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  %2 = vector.mask %mask {
    vector.transfer_write %x, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  } : vector<4xi1> -> tensor<?xf32>
  %3 = vector.transfer_read %2[%i], %pad {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  return %1, %3 : vector<4xf32>, vector<4xf32>
}

// The read runs across what was written.
func.func @transfer_read_2(%x: vector<4xf32>, %t: tensor<?x?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %0 = vector.transfer_write %x, %t[%i, %i] {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
  %1 = vector.transfer_read %0[%i, %i], %pad {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>}
      : tensor<?x?xf32>, vector<4xf32>
  return %1 : vector<4xf32>
}

// A read sees past a write that starts just after it, but not past one at an unknown place.
func.func @transfer_read_3(%x: vector<4xf32>, %t: tensor<?xf32>, %y: vector<4xf32>, %pad: f32, %i: index)
    -> (vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %0 = vector.transfer_write %x, %t[%c4] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %1 = vector.transfer_write %y, %0[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %2 = vector.transfer_read %1[%c4], %pad {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  %3 = vector.transfer_write %y, %0[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %4 = vector.transfer_read %3[%c4], %pad {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  %5 = vector.transfer_write %y, %0[%c8] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %6 = vector.transfer_read %5[%c4], %pad {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  return %2, %4, %6 : vector<4xf32>, vector<4xf32>, vector<4xf32>
}

// A scalable write may reach any later place.
func.func @transfer_read_4(%x: vector<[4]xf32>, %t: tensor<?xf32>, %y: vector<[4]xf32>, %pad: f32) -> vector<[4]xf32> {
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %x, %t[%c4] {in_bounds = [true]} : vector<[4]xf32>, tensor<?xf32>
  %1 = vector.transfer_write %y, %0[%c0] {in_bounds = [true]} : vector<[4]xf32>, tensor<?xf32>
  %2 = vector.transfer_read %1[%c4], %pad {in_bounds = [true]} : tensor<?xf32>, vector<[4]xf32>
  return %2 : vector<[4]xf32>
}

// A scalable read may overrun, and a mask that is all false stays.
func.func @transfer_read_5(%m: memref<4xf32>, %pad: f32) -> (vector<[4]xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %m[%c0], %pad : memref<4xf32>, vector<[4]xf32>
  %none = vector.constant_mask [0] : vector<4xi1>
  %1 = vector.transfer_read %m[%c0], %pad, %none {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
  return %0, %1 : vector<[4]xf32>, vector<4xf32>
}

// What is written back was read under a mask, from another tensor, or in another order.
func.func @transfer_write(%t: tensor<?xf32>, %i: index, %pad: f32, %mask: vector<4xi1>, %u: tensor<?xf32>,
    %a: tensor<2x2xf32>, %b: tensor<2x2xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%i], %pad, %mask {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  %1 = vector.transfer_write %0, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %2 = vector.transfer_read %u[%i], %pad {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  %3 = vector.transfer_write %2, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %4 = vector.transfer_read %a[%c0, %c0], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>}
      : tensor<2x2xf32>, vector<2x2xf32>
  %5 = vector.transfer_write %4, %b[%c0, %c0] {in_bounds = [true, true]} : vector<2x2xf32>, tensor<2x2xf32>
  return %1, %3, %5 : tensor<?xf32>, tensor<?xf32>, tensor<2x2xf32>
}

// A copy is its source only if both transfers cover their tensors.
func.func @transfer_write_2(%a: tensor<4xf32>, %i: index, %pad: f32, %b: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %a[%i], %pad : tensor<4xf32>, vector<4xf32>
  %1 = vector.transfer_write %0, %b[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %2 = vector.transfer_read %a[%c0], %pad {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %3 = vector.transfer_write %2, %b[%i] : vector<4xf32>, tensor<4xf32>
  return %1, %3 : tensor<4xf32>, tensor<4xf32>
}

// Poison may be the second operand of a shuffle.
func.func @shuffle_3() -> vector<3xi32> {
  %row = arith.constant dense<[1, 2]> : vector<2xi32>
  %poison = ub.poison : vector<2xi32>
  %0 = vector.shuffle %row, %poison [1, 0, 2] : vector<2xi32>, vector<2xi32>
  return %0 : vector<3xi32>
}

// The offsets of a gather count in the type that it sees.
func.func @gather(%m: memref<4x4xf32>, %i: index, %at: vector<2xindex>, %mask: vector<2xi1>, %x: vector<2xf32>)
    -> vector<2xf32> {
  %0 = memref.cast %m : memref<4x4xf32> to memref<?x?xf32>
  %1 = vector.gather %0[%i, %i] [%at], %mask, %x
      : memref<?x?xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return %1 : vector<2xf32>
}

// A sparse row has no list of elements to copy.
func.func @insert_4() -> vector<2x2xi32> {
  %row = arith.constant sparse<[[0]], [5]> : vector<2xi32>
  %zero = arith.constant dense<0> : vector<2x2xi32>
  %0 = vector.insert %row, %zero[1] : vector<2xi32> into vector<2x2xi32>
  return %0 : vector<2x2xi32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0)>
#map1 = affine_map<(d0, d1) -> (d1, d0)>
module {
  func.func @broadcast(%arg0: vector<1x4xf32>, %arg1: vector<1x1x1x4xf32>) -> (vector<3x2x4xf32>, vector<2x4xf32>) {
    %0 = vector.broadcast %arg0 : vector<1x4xf32> to vector<3x2x4xf32>
    %1 = vector.shape_cast %arg1 : vector<1x1x1x4xf32> to vector<4xf32>
    %2 = vector.broadcast %1 : vector<4xf32> to vector<2x4xf32>
    return %0, %2 : vector<3x2x4xf32>, vector<2x4xf32>
  }
  func.func @extract(%arg0: vector<4xf32>, %arg1: index) -> f32 {
    %0 = vector.extract %arg0[%arg1] : f32 from vector<4xf32>
    return %0 : f32
  }
  func.func @bitcast(%arg0: vector<4xf32>) -> (vector<4xf32>, vector<2xi64>) {
    %0 = vector.bitcast %arg0 : vector<4xf32> to vector<2xi64>
    return %arg0, %0 : vector<4xf32>, vector<2xi64>
  }
  func.func @bitcast_2() -> (vector<2xi24>, vector<1xi16>, vector<6xi8>, vector<2xi24>, vector<2xi32>, vector<1xi32>) {
    %cst = arith.constant dense<[1, 2]> : vector<2xi8>
    %cst_0 = arith.constant dense<258> : vector<3xi16>
    %cst_1 = arith.constant dense<1.000000e+00> : vector<2xf32>
    %cst_2 = arith.constant dense<1.000000e+00> : vector<2xf16>
    %cst_3 = arith.constant dense<65793> : vector<2xi24>
    %0 = vector.bitcast %cst : vector<2xi8> to vector<1xi16>
    %1 = vector.bitcast %cst_0 : vector<3xi16> to vector<6xi8>
    %2 = vector.bitcast %cst_0 : vector<3xi16> to vector<2xi24>
    %3 = vector.bitcast %cst_1 : vector<2xf32> to vector<2xi32>
    %4 = vector.bitcast %cst_2 : vector<2xf16> to vector<1xi32>
    return %cst_3, %0, %1, %2, %3, %4 : vector<2xi24>, vector<1xi16>, vector<6xi8>, vector<2xi24>, vector<2xi32>, vector<1xi32>
  }
  func.func @shuffle(%arg0: vector<4xf32>, %arg1: vector<4xf32>) -> (vector<2xf32>, vector<2xf32>) {
    %0 = vector.shuffle %arg0, %arg1 [0, 1] : vector<4xf32>, vector<4xf32>
    %1 = vector.shuffle %arg0, %arg1 [4, 5] : vector<4xf32>, vector<4xf32>
    return %0, %1 : vector<2xf32>, vector<2xf32>
  }
  func.func @shuffle_2(%arg0: vector<2xi32>) -> (vector<3xi32>, vector<2xi32>, vector<2x2xi32>) {
    %cst = arith.constant dense<[1, 2]> : vector<2xi32>
    %cst_0 = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
    %cst_1 = arith.constant dense<[2, 1, 1]> : vector<3xi32>
    %0 = vector.shuffle %cst, %arg0 [1, 2] : vector<2xi32>, vector<2xi32>
    %1 = vector.shuffle %cst_0, %cst_0 [1, 2] : vector<2x2xi32>, vector<2x2xi32>
    return %cst_1, %0, %1 : vector<3xi32>, vector<2xi32>, vector<2x2xi32>
  }
  func.func @extract_2(%arg0: vector<2xf32>, %arg1: vector<2xf32>, %arg2: vector<f32>) -> (f32, f32, f32) {
    %0 = ub.poison : f32
    %1 = vector.extract %arg1[0] : f32 from vector<2xf32>
    %2 = vector.extract %arg2[] : f32 from vector<f32>
    return %1, %0, %2 : f32, f32, f32
  }
  func.func @insert() -> (vector<2xf32>, vector<2xf32>) {
    %cst = arith.constant dense<[1.000000e+00, 2.000000e+00]> : vector<2xf32>
    %cst_0 = arith.constant 1.000000e+00 : f32
    %0 = ub.poison : f32
    %1 = vector.from_elements %cst_0, %0 : vector<2xf32>
    %2 = vector.insert %0, %cst [0] : f32 into vector<2xf32>
    return %1, %2 : vector<2xf32>, vector<2xf32>
  }
  func.func @insert_2(%arg0: vector<4xf32>, %arg1: f32) -> (f32, f32, vector<4xf32>) {
    %c-2 = arith.constant -2 : index
    %0 = ub.poison : f32
    %1 = vector.extract %arg0[%c-2] : f32 from vector<4xf32>
    %2 = vector.insert %arg1, %arg0 [1] : f32 into vector<4xf32>
    return %0, %1, %2 : f32, f32, vector<4xf32>
  }
  func.func @extract_3(%arg0: vector<2x4xf32>, %arg1: index) -> f32 {
    %0 = vector.extract %arg0[%arg1] : vector<4xf32> from vector<2x4xf32>
    %1 = vector.extract %0[1] : f32 from vector<4xf32>
    return %1 : f32
  }
  func.func @extract_4(%arg0: vector<2x3x4xf32>) -> vector<4xf32> {
    %0 = vector.extract %arg0[1, 1] : vector<4xf32> from vector<2x3x4xf32>
    return %0 : vector<4xf32>
  }
  func.func @extract_5(%arg0: vector<2xf32>, %arg1: vector<2x4xf32>) -> vector<4xf32> {
    %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [0, 0], strides = [1]} : vector<2xf32> into vector<2x4xf32>
    %1 = vector.extract %0[0] : vector<4xf32> from vector<2x4xf32>
    return %1 : vector<4xf32>
  }
  func.func @extract_6(%arg0: vector<2xf32>, %arg1: vector<4xf32>, %arg2: vector<2xf32>) -> f32 {
    %0 = vector.extract %arg0[0] : f32 from vector<2xf32>
    return %0 : f32
  }
  func.func @extract_strided_slice(%arg0: vector<4xf32>, %arg1: vector<2x4xf32>) -> vector<1x2xf32> {
    %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [0, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
    %1 = vector.extract_strided_slice %0 {offsets = [0, 0], sizes = [1, 2], strides = [1, 1]} : vector<2x4xf32> to vector<1x2xf32>
    return %1 : vector<1x2xf32>
  }
  func.func @extract_strided_slice_2() -> (vector<2x2xi32>, vector<2x[4]xi32>) {
    %cst = arith.constant dense<[[0, 0], [1, 2]]> : vector<2x2xi32>
    %cst_0 = arith.constant dense<1> : vector<2x[4]xi32>
    return %cst, %cst_0 : vector<2x2xi32>, vector<2x[4]xi32>
  }
  func.func @insert_3() -> (vector<257xi32>, vector<257xi32>) {
    %c1_i32 = arith.constant 1 : i32
    %cst = arith.constant dense<0> : vector<257xi32>
    %0 = vector.insert %c1_i32, %cst [0] : i32 into vector<257xi32>
    %1 = vector.insert %c1_i32, %cst [1] : i32 into vector<257xi32>
    return %0, %1 : vector<257xi32>, vector<257xi32>
  }
  func.func @transfer_read(%arg0: vector<4xf32>, %arg1: tensor<?xf32>, %arg2: index, %arg3: vector<4xi1>, %arg4: f32) -> (vector<4xf32>, vector<4xf32>) {
    %0 = vector.transfer_write %arg0, %arg1[%arg2], %arg3 {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
    %1 = vector.transfer_read %0[%arg2], %arg4 {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
    %2 = vector.mask %arg3 { vector.transfer_write %arg0, %arg1[%arg2] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
    %3 = vector.transfer_read %2[%arg2], %arg4 {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
    return %1, %3 : vector<4xf32>, vector<4xf32>
  }
  func.func @transfer_read_2(%arg0: vector<4xf32>, %arg1: tensor<?x?xf32>, %arg2: index, %arg3: f32) -> vector<4xf32> {
    %0 = vector.transfer_write %arg0, %arg1[%arg2, %arg2] {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
    %1 = vector.transfer_read %0[%arg2, %arg2], %arg3 {in_bounds = [true], permutation_map = #map} : tensor<?x?xf32>, vector<4xf32>
    return %1 : vector<4xf32>
  }
  func.func @transfer_read_3(%arg0: vector<4xf32>, %arg1: tensor<?xf32>, %arg2: vector<4xf32>, %arg3: f32, %arg4: index) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>) {
    %c4 = arith.constant 4 : index
    %0 = vector.transfer_write %arg0, %arg1[%c4] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
    %1 = vector.transfer_write %arg2, %0[%arg4] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
    %2 = vector.transfer_read %1[%c4], %arg3 {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
    return %arg0, %2, %arg0 : vector<4xf32>, vector<4xf32>, vector<4xf32>
  }
  func.func @transfer_read_4(%arg0: vector<[4]xf32>, %arg1: tensor<?xf32>, %arg2: vector<[4]xf32>, %arg3: f32) -> vector<[4]xf32> {
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg0, %arg1[%c4] {in_bounds = [true]} : vector<[4]xf32>, tensor<?xf32>
    %1 = vector.transfer_write %arg2, %0[%c0] {in_bounds = [true]} : vector<[4]xf32>, tensor<?xf32>
    %2 = vector.transfer_read %1[%c4], %arg3 {in_bounds = [true]} : tensor<?xf32>, vector<[4]xf32>
    return %2 : vector<[4]xf32>
  }
  func.func @transfer_read_5(%arg0: memref<4xf32>, %arg1: f32) -> (vector<[4]xf32>, vector<4xf32>) {
    %cst = arith.constant dense<false> : vector<4xi1>
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c0], %arg1 : memref<4xf32>, vector<[4]xf32>
    %1 = vector.transfer_read %arg0[%c0], %arg1, %cst {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
    return %0, %1 : vector<[4]xf32>, vector<4xf32>
  }
  func.func @transfer_write(%arg0: tensor<?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xi1>, %arg4: tensor<?xf32>, %arg5: tensor<2x2xf32>, %arg6: tensor<2x2xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<2x2xf32>) {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%arg1], %arg2, %arg3 {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
    %1 = vector.transfer_write %0, %arg0[%arg1] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
    %2 = vector.transfer_read %arg4[%arg1], %arg2 {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
    %3 = vector.transfer_write %2, %arg0[%arg1] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
    %4 = vector.transfer_read %arg5[%c0, %c0], %arg2 {in_bounds = [true, true], permutation_map = #map1} : tensor<2x2xf32>, vector<2x2xf32>
    %5 = vector.transfer_write %4, %arg6[%c0, %c0] {in_bounds = [true, true]} : vector<2x2xf32>, tensor<2x2xf32>
    return %1, %3, %5 : tensor<?xf32>, tensor<?xf32>, tensor<2x2xf32>
  }
  func.func @transfer_write_2(%arg0: tensor<4xf32>, %arg1: index, %arg2: f32, %arg3: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%arg1], %arg2 : tensor<4xf32>, vector<4xf32>
    %1 = vector.transfer_write %0, %arg3[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %2 = vector.transfer_read %arg0[%c0], %arg2 {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
    %3 = vector.transfer_write %2, %arg3[%arg1] : vector<4xf32>, tensor<4xf32>
    return %1, %3 : tensor<4xf32>, tensor<4xf32>
  }
  func.func @shuffle_3() -> vector<3xi32> {
    %cst = arith.constant dense<[2, 1, 1]> : vector<3xi32>
    return %cst : vector<3xi32>
  }
  func.func @gather(%arg0: memref<4x4xf32>, %arg1: index, %arg2: vector<2xindex>, %arg3: vector<2xi1>, %arg4: vector<2xf32>) -> vector<2xf32> {
    %cast = memref.cast %arg0 : memref<4x4xf32> to memref<?x?xf32>
    %0 = vector.gather %cast[%arg1, %arg1] [%arg2], %arg3, %arg4 : memref<?x?xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
    return %0 : vector<2xf32>
  }
  func.func @insert_4() -> vector<2x2xi32> {
    %cst = arith.constant sparse<0, 5> : vector<2xi32>
    %cst_0 = arith.constant dense<0> : vector<2x2xi32>
    %0 = vector.insert %cst, %cst_0 [1] : vector<2xi32> into vector<2x2xi32>
    return %0 : vector<2x2xi32>
  }
}
