// RUN: opt --lower-vectors=enable-patterns=contract-to-outer-products,transpose-to-shuffle,bounds-check-to-mask,unroll-access,transfer-to-load-store,transfer-to-scalar,step-to-constant,unroll-scan,mask-to-comparison

// Only the rows are scalable.
func.func @contract(%x: vector<[2]x2xf32>, %y: vector<2x2xf32>, %acc: vector<[2]x2xf32>) -> vector<[2]x2xf32> {
  %0 = vector.contract {indexing_maps = [
      affine_map<(i, j, k) -> (i, k)>,
      affine_map<(i, j, k) -> (k, j)>,
      affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      %x, %y, %acc : vector<[2]x2xf32>, vector<2x2xf32> into vector<[2]x2xf32>
  return %0 : vector<[2]x2xf32>
}

// A scalable matrix has no shuffle.
func.func @transpose(%x: vector<2x[4]xf32>) -> vector<[4]x2xf32> {
  %0 = vector.transpose %x, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  return %0 : vector<[4]x2xf32>
}

// Nor has a very large one.
func.func @transpose_2(%x: vector<4096x4096xf32>) -> vector<4096x4096xf32> {
  %0 = vector.transpose %x, [1, 0] : vector<4096x4096xf32> to vector<4096x4096xf32>
  return %0 : vector<4096x4096xf32>
}

// A transfer in a vector.mask can take no other mask, and become no load.
func.func @transfer_read(%mask: vector<4xi1>, %m: memref<?xf32>, %i: index, %pad: f32) -> (vector<4xf32>, vector<4xf32>) {
  %0 = vector.mask %mask {
    vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  %1 = vector.mask %mask {
    vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}

// Only a row's bounds become a mask.
func.func @transfer_read_2(%m: memref<?x?xf32>, %i: index, %pad: f32) -> vector<2x4xf32> {
  %0 = vector.transfer_read %m[%i, %i], %pad : memref<?x?xf32>, vector<2x4xf32>
  return %0 : vector<2x4xf32>
}

// A tensor has no loads.
func.func @transfer_read_3(%t: tensor<f32>, %pad: f32) -> vector<f32> {
  %0 = vector.transfer_read %t[], %pad : tensor<f32>, vector<f32>
  return %0 : vector<f32>
}

// The elements of the row are not adjacent, or of another type.
func.func @transfer_read_4(%m: memref<?xf32, strided<[2]>>, %i: index, %pad: f32, %m2: memref<?xf32>)
    -> (vector<4xf32>, vector<4xi32>) {
  %0 = vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<?xf32, strided<[2]>>, vector<4xf32>
  %1 = vector.transfer_read %m2[%i], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xi32>
  return %0, %1 : vector<4xf32>, vector<4xi32>
}

// The buffer holds whole matrices.
func.func @load(%m: memref<4x4xvector<2x2xf32>>, %i: index) -> vector<2x2xf32> {
  %0 = vector.load %m[%i, %i] : memref<4x4xvector<2x2xf32>>, vector<2x2xf32>
  return %0 : vector<2x2xf32>
}

// The buffer has no dimension for the rows.
func.func @maskedload(%m: memref<?xf32>, %i: index, %mask: vector<2x2xi1>, %x: vector<2x2xf32>) -> vector<2x2xf32> {
  %0 = vector.maskedload %m[%i], %mask, %x : memref<?xf32>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
  return %0 : vector<2x2xf32>
}

// These are too long to spell out.
func.func @create_mask(%n: index, %x: vector<16777216xf32>, %y: vector<f32>)
    -> (vector<16777216xindex>, vector<16777216xi1>, vector<16777216xf32>, vector<f32>, vector<2x2xi1>) {
  %0 = vector.step : vector<16777216xindex>
  %1 = vector.create_mask %n : vector<16777216xi1>
  %2, %3 = vector.scan <add>, %x, %y {inclusive = true, reduction_dim = 0} : vector<16777216xf32>, vector<f32>
  %4 = vector.create_mask %n, %n : vector<2x2xi1>
  return %0, %1, %2, %3, %4 : vector<16777216xindex>, vector<16777216xi1>, vector<16777216xf32>, vector<f32>, vector<2x2xi1>
}

// OUTPUT:
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @contract(%arg0: vector<[2]x2xf32>, %arg1: vector<2x2xf32>, %arg2: vector<[2]x2xf32>) -> vector<[2]x2xf32> {
    %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<[2]x2xf32>, vector<2x2xf32> into vector<[2]x2xf32>
    return %0 : vector<[2]x2xf32>
  }
  func.func @transpose(%arg0: vector<2x[4]xf32>) -> vector<[4]x2xf32> {
    %0 = vector.transpose %arg0, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
    return %0 : vector<[4]x2xf32>
  }
  func.func @transpose_2(%arg0: vector<4096x4096xf32>) -> vector<4096x4096xf32> {
    %0 = vector.transpose %arg0, [1, 0] : vector<4096x4096xf32> to vector<4096x4096xf32>
    return %0 : vector<4096x4096xf32>
  }
  func.func @transfer_read(%arg0: vector<4xi1>, %arg1: memref<?xf32>, %arg2: index, %arg3: f32) -> (vector<4xf32>, vector<4xf32>) {
    %0 = vector.mask %arg0 { vector.transfer_read %arg1[%arg2], %arg3 : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    %1 = vector.mask %arg0 { vector.transfer_read %arg1[%arg2], %arg3 {in_bounds = [true]} : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    return %0, %1 : vector<4xf32>, vector<4xf32>
  }
  func.func @transfer_read_2(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<2x4xf32> {
    %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 : memref<?x?xf32>, vector<2x4xf32>
    return %0 : vector<2x4xf32>
  }
  func.func @transfer_read_3(%arg0: tensor<f32>, %arg1: f32) -> vector<f32> {
    %0 = vector.transfer_read %arg0[], %arg1 : tensor<f32>, vector<f32>
    return %0 : vector<f32>
  }
  func.func @transfer_read_4(%arg0: memref<?xf32, strided<[2]>>, %arg1: index, %arg2: f32, %arg3: memref<?xf32>) -> (vector<4xf32>, vector<4xi32>) {
    %0 = vector.transfer_read %arg0[%arg1], %arg2 {in_bounds = [true]} : memref<?xf32, strided<[2]>>, vector<4xf32>
    %1 = vector.transfer_read %arg3[%arg1], %arg2 {in_bounds = [true]} : memref<?xf32>, vector<4xi32>
    return %0, %1 : vector<4xf32>, vector<4xi32>
  }
  func.func @load(%arg0: memref<4x4xvector<2x2xf32>>, %arg1: index) -> vector<2x2xf32> {
    %0 = vector.load %arg0[%arg1, %arg1] : memref<4x4xvector<2x2xf32>>, vector<2x2xf32>
    return %0 : vector<2x2xf32>
  }
  func.func @maskedload(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<2x2xi1>, %arg3: vector<2x2xf32>) -> vector<2x2xf32> {
    %0 = vector.maskedload %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
    return %0 : vector<2x2xf32>
  }
  func.func @create_mask(%arg0: index, %arg1: vector<16777216xf32>, %arg2: vector<f32>) -> (vector<16777216xindex>, vector<16777216xi1>, vector<16777216xf32>, vector<f32>, vector<2x2xi1>) {
    %0 = vector.step : vector<16777216xindex>
    %1 = vector.create_mask %arg0 : vector<16777216xi1>
    %dest, %accumulated_value = vector.scan <add>, %arg1, %arg2 {inclusive = true, reduction_dim = 0 : i64} : vector<16777216xf32>, vector<f32>
    %2 = vector.create_mask %arg0, %arg0 : vector<2x2xi1>
    return %0, %1, %dest, %accumulated_value, %2 : vector<16777216xindex>, vector<16777216xi1>, vector<16777216xf32>, vector<f32>, vector<2x2xi1>
  }
}
