// RUN: opt --fold-memref-alias-ops

// The view's last dimension is adjacent, but its source's is not.
func.func @load(%m: memref<4x2xf32, strided<[1, 4]>>, %i: index) -> vector<2xf32> {
  %0 = memref.subview %m[0, 0] [4, 1] [1, 1] : memref<4x2xf32, strided<[1, 4]>> to memref<4xf32, strided<[1]>>
  %1 = vector.load %0[%i] : memref<4xf32, strided<[1]>>, vector<2xf32>
  return %1 : vector<2xf32>
}

// A masked read gets its indices from before the mask.
func.func @transfer_read(%m: memref<?xf32>, %j: index, %mask: vector<4xi1>, %i: index, %pad: f32) -> vector<4xf32> {
  %0 = memref.subview %m[%j] [8] [1] : memref<?xf32> to memref<8xf32, strided<[1], offset: ?>>
  %1 = vector.mask %mask {
    vector.transfer_read %0[%i], %pad {in_bounds = [true]} : memref<8xf32, strided<[1], offset: ?>>, vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %1 : vector<4xf32>
}

// A buffer of vectors is indexed once, whatever their rank.
func.func @load_2(%m: memref<8xvector<2x2xf32>>, %i: index) -> vector<2x2xf32> {
  %0 = memref.subview %m[0] [4] [1] : memref<8xvector<2x2xf32>> to memref<4xvector<2x2xf32>, strided<[1]>>
  %1 = vector.load %0[%i] : memref<4xvector<2x2xf32>, strided<[1]>>, vector<2x2xf32>
  return %1 : vector<2x2xf32>
}

// OUTPUT:
#map = affine_map<()[s0, s1] -> (s0 + s1)>
module {
  func.func @load(%arg0: memref<4x2xf32, strided<[1, 4]>>, %arg1: index) -> vector<2xf32> {
    %subview = memref.subview %arg0[0, 0] [4, 1] [1, 1] : memref<4x2xf32, strided<[1, 4]>> to memref<4xf32, strided<[1]>>
    %0 = vector.load %subview[%arg1] : memref<4xf32, strided<[1]>>, vector<2xf32>
    return %0 : vector<2xf32>
  }
  func.func @transfer_read(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: index, %arg4: f32) -> vector<4xf32> {
    %0 = affine.apply #map()[%arg1, %arg3]
    %1 = vector.mask %arg2 { vector.transfer_read %arg0[%0], %arg4 {in_bounds = [true]} : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    return %1 : vector<4xf32>
  }
  func.func @load_2(%arg0: memref<8xvector<2x2xf32>>, %arg1: index) -> vector<2x2xf32> {
    %0 = vector.load %arg0[%arg1] : memref<8xvector<2x2xf32>>, vector<2x2xf32>
    return %0 : vector<2x2xf32>
  }
}
