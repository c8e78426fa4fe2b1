// RUN: opt --vector-hoist-transfers
func.func @accumulate(%a: memref<8x4xf32>, %sums: memref<?xf32>, %i: index, %pad: f32) {
  %c0 = arith.constant 0 : index
  affine.for %k = 0 to 8 {
    %row = vector.transfer_read %a[%k, %c0], %pad : memref<8x4xf32>, vector<4xf32>
    %old = vector.transfer_read %sums[%i], %pad : memref<?xf32>, vector<4xf32>
    %new = arith.addf %old, %row : vector<4xf32>
    vector.transfer_write %new, %sums[%i] : vector<4xf32>, memref<?xf32>
  }
  return
}
// Lanes beyond the buffer are padding on each trip, and the shuffle lets them be seen.
func.func @rotate(%m: memref<?xf32>, %i: index, %pad: f32) {
  affine.for %k = 0 to 8 {
    %old = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<2xf32>
    %new = vector.shuffle %old, %old [1, 0] : vector<2xf32>, vector<2xf32>
    vector.transfer_write %new, %m[%i] : vector<2xf32>, memref<?xf32>
  }
  return
}
// OUTPUT:
module {
  func.func @accumulate(%arg0: memref<8x4xf32>, %arg1: memref<?xf32>, %arg2: index, %arg3: f32) {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg1[%arg2], %arg3 : memref<?xf32>, vector<4xf32>
    %1 = affine.for %arg4 = 0 to 8 iter_args(%arg5 = %0) -> (vector<4xf32>) {
      %2 = vector.transfer_read %arg0[%arg4, %c0], %arg3 : memref<8x4xf32>, vector<4xf32>
      %3 = arith.addf %arg5, %2 : vector<4xf32>
      affine.yield %3 : vector<4xf32>
    }
    vector.transfer_write %1, %arg1[%arg2] : vector<4xf32>, memref<?xf32>
    return
  }
  func.func @rotate(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
    affine.for %arg3 = 0 to 8 {
      %0 = vector.transfer_read %arg0[%arg1], %arg2 : memref<?xf32>, vector<2xf32>
      %1 = vector.shuffle %0, %0 [1, 0] : vector<2xf32>, vector<2xf32>
      vector.transfer_write %1, %arg0[%arg1] : vector<2xf32>, memref<?xf32>
    }
    return
  }
}
