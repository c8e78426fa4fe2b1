// RUN: opt --transform-interpreter --split-input-file
// Ops that only move elements become a read and a write.

// The padding is what the masked read gives past the end.
func.func @pad(%t: tensor<?xf32>, %n: index, %x: f32) -> tensor<4xf32> {
  %0 = tensor.pad %t low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %f vector_sizes [4] : !transform.any_op
    transform.yield
  }
}

// -----

// The given sizes count tiles.
func.func @pack(%t: tensor<7xf32>, %x: f32, %d: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<7xf32> -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %f vector_sizes [2] : !transform.any_op
    transform.yield
  }
}

// -----

// The tiles are put back in order, and the write drops what is too much.
func.func @unpack(%t: tensor<2x3x4xf32>, %d: tensor<7x3xf32>) -> tensor<7x3xf32> {
  %0 = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<2x3x4xf32> -> tensor<7x3xf32>
  return %0 : tensor<7x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %f : !transform.any_op
    transform.yield
  }
}

// -----

// A copy is one read and one write.
func.func @copy(%a: memref<4xf32>, %b: memref<4xf32>) {
  memref.copy %a, %b : memref<4xf32> to memref<4xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["memref.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %f : !transform.any_op
    transform.yield
  }
}

// -----

// A slice of unknown size into a fill is read with the fill's value as padding.
func.func @insert_slice(%x: f32, %t: tensor<8xf32>, %part: tensor<?xf32>, %n: index) -> tensor<8xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = tensor.insert_slice %part into %0[2] [%n] [1] : tensor<?xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}

// A write of one value everywhere is a fill too.
func.func @insert_slice_2(%x: f32, %t: tensor<8xf32>, %part: tensor<?xf32>, %n: index) -> (tensor<8xf32>, tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.broadcast %x : f32 to vector<8xf32>
  %1 = vector.transfer_write %0, %t[%c0] {in_bounds = [true]} : vector<8xf32>, tensor<8xf32>
  %2 = tensor.insert_slice %part into %1[0] [%n] [1] : tensor<?xf32> into tensor<8xf32>
  %ones = arith.constant dense<1.0> : vector<8xf32>
  %3 = vector.transfer_write %ones, %t[%c0] {in_bounds = [true]} : vector<8xf32>, tensor<8xf32>
  %4 = tensor.insert_slice %part into %3[0] [%n] [1] : tensor<?xf32> into tensor<8xf32>
  return %2, %4 : tensor<8xf32>, tensor<8xf32>
}

// A static slice needs no such value.
func.func @insert_slice_3(%part: tensor<2xf32>, %t: tensor<8x8xf32>, %n: index) -> tensor<8x8xf32> {
  %0 = tensor.insert_slice %part into %t[1, %n] [2, 1] [1, 1] : tensor<2xf32> into tensor<8x8xf32>
  return %0 : tensor<8x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %f : !transform.any_op
    transform.yield
  }
}

// -----

// With sizes given, both transfers are masked.
func.func @insert_slice_4(%x: f32, %t: tensor<8xf32>, %part: tensor<?xf32>, %n: index) -> tensor<8xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = tensor.insert_slice %part into %0[2] [%n] [1] : tensor<?xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %f vector_sizes [4] : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
module {
  func.func @pad(%arg0: tensor<?xf32>, %arg1: index, %arg2: f32) -> tensor<4xf32> {
    %c0 = arith.constant 0 : index
    %c0_0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0_0 : tensor<?xf32>
    %0 = vector.create_mask %dim : vector<4xi1>
    %1 = vector.mask %0 { vector.transfer_read %arg0[%c0], %arg2 {in_bounds = [true]} : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    %2 = tensor.empty() : tensor<4xf32>
    %c0_1 = arith.constant 0 : index
    %3 = vector.transfer_write %1, %2[%c0_1] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    return %3 : tensor<4xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["tensor.pad"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 vector_sizes [4] : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @pack(%arg0: tensor<7xf32>, %arg1: f32, %arg2: tensor<2x4xf32>) -> tensor<2x4xf32> {
    %c0 = arith.constant 0 : index
    %c7 = arith.constant 7 : index
    %0 = vector.create_mask %c7 : vector<8xi1>
    %1 = vector.mask %0 { vector.transfer_read %arg0[%c0], %arg1 {in_bounds = [true]} : tensor<7xf32>, vector<8xf32> } : vector<8xi1> -> vector<8xf32>
    %2 = vector.shape_cast %1 : vector<8xf32> to vector<2x4xf32>
    %3 = vector.transpose %2, [0, 1] : vector<2x4xf32> to vector<2x4xf32>
    %c0_0 = arith.constant 0 : index
    %4 = vector.transfer_write %3, %arg2[%c0_0, %c0_0] {in_bounds = [true, true]} : vector<2x4xf32>, tensor<2x4xf32>
    return %4 : tensor<2x4xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.pack"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 vector_sizes [2] : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @unpack(%arg0: tensor<2x3x4xf32>, %arg1: tensor<7x3xf32>) -> tensor<7x3xf32> {
    %0 = ub.poison : f32
    %c0 = arith.constant 0 : index
    %1 = vector.transfer_read %arg0[%c0, %c0, %c0], %0 {in_bounds = [true, true, true]} : tensor<2x3x4xf32>, vector<2x3x4xf32>
    %2 = vector.transpose %1, [0, 2, 1] : vector<2x3x4xf32> to vector<2x4x3xf32>
    %3 = vector.shape_cast %2 : vector<2x4x3xf32> to vector<8x3xf32>
    %c0_0 = arith.constant 0 : index
    %4 = vector.transfer_write %3, %arg1[%c0_0, %c0_0] {in_bounds = [false, true]} : vector<8x3xf32>, tensor<7x3xf32>
    return %4 : tensor<7x3xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.unpack"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @copy(%arg0: memref<4xf32>, %arg1: memref<4xf32>) {
    %0 = ub.poison : f32
    %c0 = arith.constant 0 : index
    %1 = vector.transfer_read %arg0[%c0], %0 {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
    %c0_0 = arith.constant 0 : index
    vector.transfer_write %1, %arg1[%c0_0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["memref.copy"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 : !transform.any_op
      transform.yield 
    }
  }
}

// -----
#map = affine_map<(d0, d1) -> (d0)>
module {
  func.func @insert_slice(%arg0: f32, %arg1: tensor<8xf32>, %arg2: tensor<?xf32>, %arg3: index) -> tensor<8xf32> {
    %0 = linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<8xf32>) -> tensor<8xf32>
    %c0 = arith.constant 0 : index
    %1 = vector.transfer_read %arg2[%c0], %arg0 : tensor<?xf32>, vector<6xf32>
    %c2 = arith.constant 2 : index
    %2 = vector.transfer_write %1, %0[%c2] {in_bounds = [true]} : vector<6xf32>, tensor<8xf32>
    return %2 : tensor<8xf32>
  }
  func.func @insert_slice_2(%arg0: f32, %arg1: tensor<8xf32>, %arg2: tensor<?xf32>, %arg3: index) -> (tensor<8xf32>, tensor<8xf32>) {
    %c0 = arith.constant 0 : index
    %0 = vector.broadcast %arg0 : f32 to vector<8xf32>
    %1 = vector.transfer_write %0, %arg1[%c0] {in_bounds = [true]} : vector<8xf32>, tensor<8xf32>
    %c0_0 = arith.constant 0 : index
    %2 = vector.transfer_read %arg2[%c0_0], %arg0 : tensor<?xf32>, vector<8xf32>
    %c0_1 = arith.constant 0 : index
    %3 = vector.transfer_write %2, %1[%c0_1] {in_bounds = [true]} : vector<8xf32>, tensor<8xf32>
    %cst = arith.constant dense<1.000000e+00> : vector<8xf32>
    %4 = vector.transfer_write %cst, %arg1[%c0] {in_bounds = [true]} : vector<8xf32>, tensor<8xf32>
    %cst_2 = arith.constant 1.000000e+00 : f32
    %c0_3 = arith.constant 0 : index
    %5 = vector.transfer_read %arg2[%c0_3], %cst_2 : tensor<?xf32>, vector<8xf32>
    %c0_4 = arith.constant 0 : index
    %6 = vector.transfer_write %5, %4[%c0_4] {in_bounds = [true]} : vector<8xf32>, tensor<8xf32>
    return %3, %6 : tensor<8xf32>, tensor<8xf32>
  }
  func.func @insert_slice_3(%arg0: tensor<2xf32>, %arg1: tensor<8x8xf32>, %arg2: index) -> tensor<8x8xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c0], %cst {in_bounds = [true]} : tensor<2xf32>, vector<2xf32>
    %c1 = arith.constant 1 : index
    %1 = vector.transfer_write %0, %arg1[%c1, %arg2] {in_bounds = [true], permutation_map = #map} : vector<2xf32>, tensor<8x8xf32>
    return %1 : tensor<8x8xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["tensor.insert_slice"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @insert_slice_4(%arg0: f32, %arg1: tensor<8xf32>, %arg2: tensor<?xf32>, %arg3: index) -> tensor<8xf32> {
    %0 = linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<8xf32>) -> tensor<8xf32>
    %c0 = arith.constant 0 : index
    %c0_0 = arith.constant 0 : index
    %dim = tensor.dim %arg2, %c0_0 : tensor<?xf32>
    %1 = vector.create_mask %dim : vector<4xi1>
    %2 = vector.mask %1 { vector.transfer_read %arg2[%c0], %arg0 {in_bounds = [true]} : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    %c2 = arith.constant 2 : index
    %c0_1 = arith.constant 0 : index
    %dim_2 = tensor.dim %arg2, %c0_1 : tensor<?xf32>
    %3 = vector.create_mask %dim_2 : vector<4xi1>
    %4 = vector.mask %3 { vector.transfer_write %2, %0[%c2] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32> } : vector<4xi1> -> tensor<8xf32>
    return %4 : tensor<8xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["tensor.insert_slice"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 vector_sizes [4] : !transform.any_op
      transform.yield 
    }
  }
}
