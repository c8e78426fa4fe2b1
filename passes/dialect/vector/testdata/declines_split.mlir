// RUN: opt --vector-split-transfers

// It is scalable.
func.func @transfer_read(%m: memref<?xf32>, %i: index, %pad: f32) -> vector<[4]xf32> {
  %0 = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<[4]xf32>
  return %0 : vector<[4]xf32>
}

// It reads a tensor, or a buffer without strides.
func.func @transfer_read_2(%t: tensor<?xf32>, %i: index, %pad: f32, %m: memref<8xf32, affine_map<(d0) -> (d0 mod 4)>>)
    -> (vector<4xf32>, vector<4xf32>) {
  %0 = vector.transfer_read %t[%i], %pad : tensor<?xf32>, vector<4xf32>
  %1 = vector.transfer_read %m[%i], %pad : memref<8xf32, affine_map<(i) -> (i mod 4)>>, vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}

// It transposes.
func.func @transfer_read_3(%m: memref<?x?xf32>, %i: index, %pad: f32) -> vector<2x4xf32> {
  %0 = vector.transfer_read %m[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<?x?xf32>, vector<2x4xf32>
  return %0 : vector<2x4xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 mod 4)>
#map1 = affine_map<(d0, d1) -> (d1, d0)>
module {
  func.func @transfer_read(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> vector<[4]xf32> {
    %0 = vector.transfer_read %arg0[%arg1], %arg2 : memref<?xf32>, vector<[4]xf32>
    return %0 : vector<[4]xf32>
  }
  func.func @transfer_read_2(%arg0: tensor<?xf32>, %arg1: index, %arg2: f32, %arg3: memref<8xf32, #map>) -> (vector<4xf32>, vector<4xf32>) {
    %0 = vector.transfer_read %arg0[%arg1], %arg2 : tensor<?xf32>, vector<4xf32>
    %1 = vector.transfer_read %arg3[%arg1], %arg2 : memref<8xf32, #map>, vector<4xf32>
    return %0, %1 : vector<4xf32>, vector<4xf32>
  }
  func.func @transfer_read_3(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<2x4xf32> {
    %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {permutation_map = #map1} : memref<?x?xf32>, vector<2x4xf32>
    return %0 : vector<2x4xf32>
  }
}
