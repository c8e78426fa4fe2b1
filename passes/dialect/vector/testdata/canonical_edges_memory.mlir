// RUN: opt --canonicalize
// Patterns on either side of their conditions.

// A mask that is all false is not needless.
func.func @reduction(%x: vector<4xf32>) -> f32 {
  %none = vector.constant_mask [0] : vector<4xi1>
  %0 = vector.mask %none {
    vector.reduction <add>, %x : vector<4xf32> into f32
  } : vector<4xi1> -> f32
  return %0 : f32
}

// The passthru value is not in the shape of the mask.
func.func @mask(%mask: vector<2xi1>, %y: vector<4xf32>, %x: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.mask %mask, %y {
    vector.yield %x : vector<4xf32>
  } : vector<2xi1> -> vector<4xf32>
  return %0 : vector<4xf32>
}

// An access with all lanes on stays masked unless a plain one would do the same.
func.func @maskedload(%m: memref<?xf32, strided<[2]>>, %i: index, %x: vector<4xf32>, %n: memref<?xf32>, %at: vector<4xindex>,
    %t: tensor<?xf32>, %y: vector<2x2xf32>) -> (vector<4xf32>, tensor<?xf32>, vector<2x2xf32>) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %0 = vector.maskedload %m[%i], %all, %x : memref<?xf32, strided<[2]>>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %n[%i] [%at], %all, %x : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  %1 = vector.scatter %t[%i] [%at], %all, %x : tensor<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  %square = vector.constant_mask [2, 2] : vector<2x2xi1>
  %2 = vector.maskedload %n[%i], %square, %y : memref<?xf32>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
  return %0, %1, %2 : vector<4xf32>, tensor<?xf32>, vector<2x2xf32>
}

// A gather in a vector.mask stays, whatever its own mask and offsets.
func.func @gather(%mask: vector<4xi1>, %m: memref<?xf32>, %i: index, %x: vector<4xf32>) -> vector<4xf32> {
  %none = arith.constant dense<false> : vector<4xi1>
  %steps = vector.step : vector<4xindex>
  %0 = vector.mask %mask {
    vector.gather %m[%i] [%steps], %none, %x : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %0 : vector<4xf32>
}

// The offsets count up, but not along one row of adjacent elements.
func.func @gather_2(%m: memref<?xf32>, %i: index, %mask: vector<2x2xi1>, %x: vector<2x2xf32>, %n: memref<?xf32, strided<[2]>>,
    %lanes: vector<4xi1>, %y: vector<4xf32>) -> (vector<2x2xf32>, vector<4xf32>) {
  %square = arith.constant dense<[[0, 1], [2, 3]]> : vector<2x2xindex>
  %0 = vector.gather %m[%i] [%square], %mask, %x
      : memref<?xf32>, vector<2x2xindex>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
  %steps = vector.step : vector<4xindex>
  %1 = vector.gather %n[%i] [%steps], %lanes, %y
      : memref<?xf32, strided<[2]>>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %0, %1 : vector<2x2xf32>, vector<4xf32>
}

// The read is masked, or starts elsewhere.
func.func @transfer_read(%x: vector<2x2xf32>, %t: tensor<?x?xf32>, %i: index, %pad: f32, %mask: vector<2x2xi1>, %j: index)
    -> (vector<2x2xf32>, vector<2x2xf32>) {
  %0 = vector.transfer_write %x, %t[%i, %i] {in_bounds = [true, true]} : vector<2x2xf32>, tensor<?x?xf32>
  %1 = vector.transfer_read %0[%i, %i], %pad, %mask {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>}
      : tensor<?x?xf32>, vector<2x2xf32>
  %2 = vector.transfer_read %0[%i, %j], %pad {in_bounds = [true, true]} : tensor<?x?xf32>, vector<2x2xf32>
  return %1, %2 : vector<2x2xf32>, vector<2x2xf32>
}

// The read takes the bits as another type.
func.func @transfer_read_2(%x: vector<4xi32>, %t: tensor<?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %0 = vector.transfer_write %x, %t[%i] {in_bounds = [true]} : vector<4xi32>, tensor<?xf32>
  %1 = vector.transfer_read %0[%i], %pad {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  return %1 : vector<4xf32>
}

// A read of rank 0 has no dimension to transpose.
func.func @transfer_read_3(%x: vector<1xf32>, %t: tensor<?xf32>, %i: index, %pad: f32) -> vector<f32> {
  %0 = vector.transfer_write %x, %t[%i] {in_bounds = [true]} : vector<1xf32>, tensor<?xf32>
  %1 = vector.transfer_read %0[%i], %pad : tensor<?xf32>, vector<f32>
  return %1 : vector<f32>
}

// The box is the same, but the two run along different dimensions of size 1.
func.func @transfer_read_4(%x: vector<1xf32>, %t: tensor<?x?xf32>, %i: index, %pad: f32) -> vector<1xf32> {
  %0 = vector.transfer_write %x, %t[%i, %i] {in_bounds = [true]} : vector<1xf32>, tensor<?x?xf32>
  %1 = vector.transfer_read %0[%i, %i], %pad {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>}
      : tensor<?x?xf32>, vector<1xf32>
  return %1 : vector<1xf32>
}

// A write in a vector.mask does not hide the one before.
func.func @transfer_write(%x: vector<4xf32>, %t: tensor<?xf32>, %i: index, %mask: vector<4xi1>, %y: vector<4xf32>)
    -> tensor<?xf32> {
  %0 = vector.transfer_write %x, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %1 = vector.mask %mask {
    vector.transfer_write %y, %0[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  } : vector<4xi1> -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// The tensor between the two writes is seen.
func.func @transfer_write_2(%x: vector<4xf32>, %t: tensor<?xf32>, %y: vector<4xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %1 = vector.transfer_write %x, %0[%c4] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %2 = vector.transfer_write %y, %1[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  return %1, %2 : tensor<?xf32>, tensor<?xf32>
}

// The write in between may overlap both.
func.func @transfer_write_3(%x: vector<4xf32>, %t: tensor<?xf32>, %i: index, %y: vector<4xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %1 = vector.transfer_write %x, %0[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %2 = vector.transfer_write %y, %1[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  return %2 : tensor<?xf32>
}

// The write is masked, so the transposed read sees old elements too.
func.func @transfer_read_5(%x: vector<2x2xf32>, %t: tensor<?x?xf32>, %i: index, %mask: vector<2x2xi1>, %pad: f32)
    -> vector<2x2xf32> {
  %0 = vector.transfer_write %x, %t[%i, %i], %mask {in_bounds = [true, true]} : vector<2x2xf32>, tensor<?x?xf32>
  %1 = vector.transfer_read %0[%i, %i], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>}
      : tensor<?x?xf32>, vector<2x2xf32>
  return %1 : vector<2x2xf32>
}

// The read repeats what was written along a new dimension, in another order.
func.func @transfer_read_6(%x: vector<2x3xf32>, %t: tensor<?x?xf32>, %i: index, %pad: f32) -> vector<3x4x2xf32> {
  %0 = vector.transfer_write %x, %t[%i, %i] {in_bounds = [true, true]} : vector<2x3xf32>, tensor<?x?xf32>
  %1 = vector.transfer_read %0[%i, %i], %pad
      {in_bounds = [true, true, true], permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<?x?xf32>, vector<3x4x2xf32>
  return %1 : vector<3x4x2xf32>
}

// A write of rank 0 is read back as a broadcast.
func.func @transfer_read_7(%x: vector<f32>, %t: tensor<?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %0 = vector.transfer_write %x, %t[%i] : vector<f32>, tensor<?xf32>
  %1 = vector.transfer_read %0[%i], %pad {in_bounds = [true], permutation_map = affine_map<(i) -> (0)>}
      : tensor<?xf32>, vector<4xf32>
  return %1 : vector<4xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @reduction(%arg0: vector<4xf32>) -> f32 {
    %cst = arith.constant dense<false> : vector<4xi1>
    %0 = vector.mask %cst { vector.reduction <add>, %arg0 : vector<4xf32> into f32 } : vector<4xi1> -> f32
    return %0 : f32
  }
  func.func @mask(%arg0: vector<2xi1>, %arg1: vector<4xf32>, %arg2: vector<4xf32>) -> vector<4xf32> {
    %0 = vector.mask %arg0, %arg1 { vector.yield %arg2 : vector<4xf32> } : vector<2xi1> -> vector<4xf32>
    return %0 : vector<4xf32>
  }
  func.func @maskedload(%arg0: memref<?xf32, strided<[2]>>, %arg1: index, %arg2: vector<4xf32>, %arg3: memref<?xf32>, %arg4: vector<4xindex>, %arg5: tensor<?xf32>, %arg6: vector<2x2xf32>) -> (vector<4xf32>, tensor<?xf32>, vector<2x2xf32>) {
    %cst = arith.constant dense<true> : vector<2x2xi1>
    %cst_0 = arith.constant dense<true> : vector<4xi1>
    %0 = vector.maskedload %arg0[%arg1], %cst_0, %arg2 : memref<?xf32, strided<[2]>>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.scatter %arg3[%arg1] [%arg4], %cst_0, %arg2 : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
    %1 = vector.scatter %arg5[%arg1] [%arg4], %cst_0, %arg2 : tensor<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
    %2 = vector.maskedload %arg3[%arg1], %cst, %arg6 : memref<?xf32>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
    return %0, %1, %2 : vector<4xf32>, tensor<?xf32>, vector<2x2xf32>
  }
  func.func @gather(%arg0: vector<4xi1>, %arg1: memref<?xf32>, %arg2: index, %arg3: vector<4xf32>) -> vector<4xf32> {
    %cst = arith.constant dense<false> : vector<4xi1>
    %0 = vector.step : vector<4xindex>
    %1 = vector.mask %arg0 { vector.gather %arg1[%arg2] [%0], %cst, %arg3 : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    return %1 : vector<4xf32>
  }
  func.func @gather_2(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<2x2xi1>, %arg3: vector<2x2xf32>, %arg4: memref<?xf32, strided<[2]>>, %arg5: vector<4xi1>, %arg6: vector<4xf32>) -> (vector<2x2xf32>, vector<4xf32>) {
    %cst = arith.constant dense<[[0, 1], [2, 3]]> : vector<2x2xindex>
    %0 = vector.gather %arg0[%arg1] [%cst], %arg2, %arg3 : memref<?xf32>, vector<2x2xindex>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
    %1 = vector.step : vector<4xindex>
    %2 = vector.gather %arg4[%arg1] [%1], %arg5, %arg6 : memref<?xf32, strided<[2]>>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    return %0, %2 : vector<2x2xf32>, vector<4xf32>
  }
  func.func @transfer_read(%arg0: vector<2x2xf32>, %arg1: tensor<?x?xf32>, %arg2: index, %arg3: f32, %arg4: vector<2x2xi1>, %arg5: index) -> (vector<2x2xf32>, vector<2x2xf32>) {
    %0 = vector.transfer_write %arg0, %arg1[%arg2, %arg2] {in_bounds = [true, true]} : vector<2x2xf32>, tensor<?x?xf32>
    %1 = vector.transfer_read %0[%arg2, %arg2], %arg3, %arg4 {in_bounds = [true, true], permutation_map = #map} : tensor<?x?xf32>, vector<2x2xf32>
    %2 = vector.transfer_read %0[%arg2, %arg5], %arg3 {in_bounds = [true, true]} : tensor<?x?xf32>, vector<2x2xf32>
    return %1, %2 : vector<2x2xf32>, vector<2x2xf32>
  }
  func.func @transfer_read_2(%arg0: vector<4xi32>, %arg1: tensor<?xf32>, %arg2: index, %arg3: f32) -> vector<4xf32> {
    %0 = vector.transfer_write %arg0, %arg1[%arg2] {in_bounds = [true]} : vector<4xi32>, tensor<?xf32>
    %1 = vector.transfer_read %0[%arg2], %arg3 {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
    return %1 : vector<4xf32>
  }
  func.func @transfer_read_3(%arg0: vector<1xf32>, %arg1: tensor<?xf32>, %arg2: index, %arg3: f32) -> vector<f32> {
    %0 = vector.transfer_write %arg0, %arg1[%arg2] {in_bounds = [true]} : vector<1xf32>, tensor<?xf32>
    %1 = vector.transfer_read %0[%arg2], %arg3 : tensor<?xf32>, vector<f32>
    return %1 : vector<f32>
  }
  func.func @transfer_read_4(%arg0: vector<1xf32>, %arg1: tensor<?x?xf32>, %arg2: index, %arg3: f32) -> vector<1xf32> {
    %0 = vector.transfer_write %arg0, %arg1[%arg2, %arg2] {in_bounds = [true]} : vector<1xf32>, tensor<?x?xf32>
    %1 = vector.transfer_read %0[%arg2, %arg2], %arg3 {in_bounds = [true], permutation_map = #map1} : tensor<?x?xf32>, vector<1xf32>
    return %1 : vector<1xf32>
  }
  func.func @transfer_write(%arg0: vector<4xf32>, %arg1: tensor<?xf32>, %arg2: index, %arg3: vector<4xi1>, %arg4: vector<4xf32>) -> tensor<?xf32> {
    %0 = vector.transfer_write %arg0, %arg1[%arg2] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
    %1 = vector.mask %arg3 { vector.transfer_write %arg4, %0[%arg2] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
    return %1 : tensor<?xf32>
  }
  func.func @transfer_write_2(%arg0: vector<4xf32>, %arg1: tensor<?xf32>, %arg2: vector<4xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %0 = vector.transfer_write %arg0, %arg1[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
    %1 = vector.transfer_write %arg0, %0[%c4] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
    %2 = vector.transfer_write %arg2, %1[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
    return %1, %2 : tensor<?xf32>, tensor<?xf32>
  }
  func.func @transfer_write_3(%arg0: vector<4xf32>, %arg1: tensor<?xf32>, %arg2: index, %arg3: vector<4xf32>) -> tensor<?xf32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg0, %arg1[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
    %1 = vector.transfer_write %arg0, %0[%arg2] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
    %2 = vector.transfer_write %arg3, %1[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
    return %2 : tensor<?xf32>
  }
  func.func @transfer_read_5(%arg0: vector<2x2xf32>, %arg1: tensor<?x?xf32>, %arg2: index, %arg3: vector<2x2xi1>, %arg4: f32) -> vector<2x2xf32> {
    %0 = vector.transfer_write %arg0, %arg1[%arg2, %arg2], %arg3 {in_bounds = [true, true]} : vector<2x2xf32>, tensor<?x?xf32>
    %1 = vector.transfer_read %0[%arg2, %arg2], %arg4 {in_bounds = [true, true], permutation_map = #map} : tensor<?x?xf32>, vector<2x2xf32>
    return %1 : vector<2x2xf32>
  }
  func.func @transfer_read_6(%arg0: vector<2x3xf32>, %arg1: tensor<?x?xf32>, %arg2: index, %arg3: f32) -> vector<3x4x2xf32> {
    %0 = vector.broadcast %arg0 : vector<2x3xf32> to vector<4x2x3xf32>
    %1 = vector.transpose %0, [2, 0, 1] : vector<4x2x3xf32> to vector<3x4x2xf32>
    return %1 : vector<3x4x2xf32>
  }
  func.func @transfer_read_7(%arg0: vector<f32>, %arg1: tensor<?xf32>, %arg2: index, %arg3: f32) -> vector<4xf32> {
    %0 = vector.broadcast %arg0 : vector<f32> to vector<4xf32>
    return %0 : vector<4xf32>
  }
}
