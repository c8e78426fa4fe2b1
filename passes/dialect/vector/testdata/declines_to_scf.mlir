// RUN: opt --convert-vector-to-scf='lower-scalable enable-patterns=write-scalable-transpose,transpose-after-read,transfer-to-scalar-loop'

// No transpose makes the vector.
func.func @transfer_write(%x: vector<[4]x2xf32>, %m: memref<?x?xf32>, %i: index) {
  vector.transfer_write %x, %m[%i, %i] {in_bounds = [true, true]} : vector<[4]x2xf32>, memref<?x?xf32>
  return
}

// The rows are not scalable in number, or they are scalable themselves.
func.func @transfer_write_2(%x: vector<2x4xf32>, %m: memref<?x?xf32>, %i: index, %y: vector<[2]x[4]xf32>) {
  %0 = vector.transpose %x, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  vector.transfer_write %0, %m[%i, %i] {in_bounds = [true, true]} : vector<4x2xf32>, memref<?x?xf32>
  %1 = vector.transpose %y, [1, 0] : vector<[2]x[4]xf32> to vector<[4]x[2]xf32>
  vector.transfer_write %1, %m[%i, %i] {in_bounds = [true, true]} : vector<[4]x[2]xf32>, memref<?x?xf32>
  return
}

// The write has its own order.
func.func @transfer_write_3(%x: vector<2x[4]xf32>, %m: memref<?x?xf32>, %i: index) {
  %0 = vector.transpose %x, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  vector.transfer_write %0, %m[%i, %i] {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>}
      : vector<[4]x2xf32>, memref<?x?xf32>
  return
}

// The bounds of the mask are unknown.
func.func @transfer_write_4(%x: vector<2x[4]xf32>, %m: memref<?x?xf32>, %i: index, %mask: vector<[4]x2xi1>) {
  %0 = vector.transpose %x, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  vector.transfer_write %0, %m[%i, %i], %mask {in_bounds = [true, true]} : vector<[4]x2xf32>, memref<?x?xf32>
  return
}

// The buffer holds other scalars than the vector.
func.func @transfer_read(%m: memref<?x?xf32>, %i: index, %pad: f32) -> vector<2x4xi32> {
  %0 = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>}
      : memref<?x?xf32>, vector<2x4xi32>
  return %0 : vector<2x4xi32>
}

// A loop over scalars needs a buffer.
func.func @transfer_read_2(%t: tensor<?x?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %0 = vector.transfer_read %t[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (i)>} : tensor<?x?xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @transfer_write(%arg0: vector<[4]x2xf32>, %arg1: memref<?x?xf32>, %arg2: index) {
    vector.transfer_write %arg0, %arg1[%arg2, %arg2] {in_bounds = [true, true]} : vector<[4]x2xf32>, memref<?x?xf32>
    return
  }
  func.func @transfer_write_2(%arg0: vector<2x4xf32>, %arg1: memref<?x?xf32>, %arg2: index, %arg3: vector<[2]x[4]xf32>) {
    %0 = vector.transpose %arg0, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
    vector.transfer_write %0, %arg1[%arg2, %arg2] {in_bounds = [true, true]} : vector<4x2xf32>, memref<?x?xf32>
    %1 = vector.transpose %arg3, [1, 0] : vector<[2]x[4]xf32> to vector<[4]x[2]xf32>
    vector.transfer_write %1, %arg1[%arg2, %arg2] {in_bounds = [true, true]} : vector<[4]x[2]xf32>, memref<?x?xf32>
    return
  }
  func.func @transfer_write_3(%arg0: vector<2x[4]xf32>, %arg1: memref<?x?xf32>, %arg2: index) {
    %0 = vector.transpose %arg0, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
    vector.transfer_write %0, %arg1[%arg2, %arg2] {in_bounds = [true, true], permutation_map = #map} : vector<[4]x2xf32>, memref<?x?xf32>
    return
  }
  func.func @transfer_write_4(%arg0: vector<2x[4]xf32>, %arg1: memref<?x?xf32>, %arg2: index, %arg3: vector<[4]x2xi1>) {
    %0 = vector.transpose %arg0, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
    vector.transfer_write %0, %arg1[%arg2, %arg2], %arg3 {in_bounds = [true, true]} : vector<[4]x2xf32>, memref<?x?xf32>
    return
  }
  func.func @transfer_read(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<2x4xi32> {
    %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [true, true], permutation_map = #map} : memref<?x?xf32>, vector<2x4xi32>
    return %0 : vector<2x4xi32>
  }
  func.func @transfer_read_2(%arg0: tensor<?x?xf32>, %arg1: index, %arg2: f32) -> vector<4xf32> {
    %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {permutation_map = #map1} : tensor<?x?xf32>, vector<4xf32>
    return %0 : vector<4xf32>
  }
}
