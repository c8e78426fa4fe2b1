// RUN: opt --transform-interpreter --split-input-file
// Patterns that only a schedule applies, on either side of their conditions.

// Floats are widened within the contraction too.
func.func @contract(%x: vector<4xf16>, %acc: f32) -> f32 {
  %0 = arith.extf %x : vector<4xf16> to vector<4xf32>
  %1 = vector.contract {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %0, %0, %acc : vector<4xf32>, vector<4xf32> into f32
  return %1 : f32
}

// The factors are widened from different types.
func.func @contract_2(%x: vector<4xf16>, %y: vector<4xbf16>, %acc: f32) -> f32 {
  %0 = arith.extf %x : vector<4xf16> to vector<4xf32>
  %1 = arith.extf %y : vector<4xbf16> to vector<4xf32>
  %2 = vector.contract {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %0, %1, %acc : vector<4xf32>, vector<4xf32> into f32
  return %2 : f32
}

// They are widened in different ways.
func.func @contract_3(%x: vector<4xi8>, %acc: i32) -> i32 {
  %0 = arith.extsi %x : vector<4xi8> to vector<4xi32>
  %1 = arith.extui %x : vector<4xi8> to vector<4xi32>
  %2 = vector.contract {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %0, %1, %acc : vector<4xi32>, vector<4xi32> into i32
  return %2 : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.fold_arith_extension
    } : !transform.any_op
    transform.yield
  }
}

// -----

// One factor is no repeated row.
func.func @mulf(%x: vector<2xf32>, %y: vector<2x2xf32>, %z: vector<2x1xf32>)
    -> (vector<2x2xf32>, vector<2x2xf32>, vector<2x2xf32>) {
  %0 = vector.broadcast %x : vector<2xf32> to vector<2x2xf32>
  %1 = vector.transpose %0, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %2 = arith.mulf %1, %y : vector<2x2xf32>
  %3 = vector.transpose %y, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %4 = arith.mulf %3, %0 : vector<2x2xf32>
  %5 = vector.broadcast %z : vector<2x1xf32> to vector<2x2xf32>
  %6 = arith.mulf %1, %5 : vector<2x2xf32>
  return %2, %4, %6 : vector<2x2xf32>, vector<2x2xf32>, vector<2x2xf32>
}

// Only the column is scalable.
func.func @mulf_2(%x: vector<[2]xf32>, %y: vector<4xf32>) -> vector<[2]x4xf32> {
  %0 = vector.broadcast %x : vector<[2]xf32> to vector<4x[2]xf32>
  %1 = vector.transpose %0, [1, 0] : vector<4x[2]xf32> to vector<[2]x4xf32>
  %2 = vector.broadcast %y : vector<4xf32> to vector<[2]x4xf32>
  %3 = arith.mulf %1, %2 : vector<[2]x4xf32>
  return %3 : vector<[2]x4xf32>
}

// Both factors may be scalable.
func.func @mulf_3(%x: vector<[2]xf32>, %y: vector<[4]xf32>) -> vector<[2]x[4]xf32> {
  %0 = vector.broadcast %x : vector<[2]xf32> to vector<[4]x[2]xf32>
  %1 = vector.transpose %0, [1, 0] : vector<[4]x[2]xf32> to vector<[2]x[4]xf32>
  %2 = vector.broadcast %y : vector<[4]xf32> to vector<[2]x[4]xf32>
  %3 = arith.mulf %1, %2 : vector<[2]x[4]xf32>
  return %3 : vector<[2]x[4]xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.elementwise_to_vector
    } : !transform.any_op
    transform.yield
  }
}

// -----

// The operands are not rows of fixed size.
func.func @interleave(%x: vector<[2]xf32>, %y: vector<2x2xf32>) -> (vector<[4]xf32>, vector<2x4xf32>) {
  %0 = vector.interleave %x, %x : vector<[2]xf32> -> vector<[4]xf32>
  %1 = vector.interleave %y, %y : vector<2x2xf32> -> vector<2x4xf32>
  return %0, %1 : vector<[4]xf32>, vector<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.interleave_to_shuffle
    } : !transform.any_op
    transform.yield
  }
}

// -----

// The position is unknown.
func.func @extract(%m: memref<?xf32>, %i: index) -> f32 {
  %0 = vector.load %m[%i] : memref<?xf32>, vector<4xf32>
  %1 = vector.extract %0[%i] : f32 from vector<4xf32>
  return %1 : f32
}

// The load is scalable, or its buffer holds vectors.
func.func @extract_2(%m: memref<?xf32>, %i: index, %n: memref<?xvector<4xf32>>, %x: vector<4xf32>) -> (f32, f32, f32) {
  %0 = vector.load %m[%i] : memref<?xf32>, vector<[4]xf32>
  %1 = vector.extract %0[1] : f32 from vector<[4]xf32>
  %2 = vector.load %n[%i] : memref<?xvector<4xf32>>, vector<4xf32>
  %3 = vector.extract %2[1] : f32 from vector<4xf32>
  %4 = vector.extract %x[1] : f32 from vector<4xf32>
  return %1, %3, %4 : f32, f32, f32
}

// No scalar is stored, or the buffer holds none.
func.func @store(%x: vector<1xf32>, %m: memref<?xf32>, %i: index, %s: f32, %n: memref<?xvector<1xf32>>) {
  vector.store %x, %m[%i] : memref<?xf32>, vector<1xf32>
  %0 = vector.broadcast %s : f32 to vector<1xf32>
  vector.store %0, %n[%i] : memref<?xvector<1xf32>>, vector<1xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.sink_mem_ops
    } : !transform.any_op
    transform.yield
  }
}

// -----

// A tensor has no view, nor has a buffer without strides.
func.func @transfer_read(%t: tensor<?x1xf32>, %i: index, %pad: f32,
    %m: memref<8x1xf32, affine_map<(d0, d1) -> (d0 mod 4, d1)>>) -> (vector<4x1xf32>, vector<4x1xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%i, %c0], %pad {in_bounds = [true, true]} : tensor<?x1xf32>, vector<4x1xf32>
  %1 = vector.transfer_read %m[%i, %c0], %pad {in_bounds = [true, true]}
      : memref<8x1xf32, affine_map<(i, j) -> (i mod 4, j)>>, vector<4x1xf32>
  return %0, %1 : vector<4x1xf32>, vector<4x1xf32>
}

// The read transposes.
func.func @transfer_read_2(%m: memref<?x1x1xf32>, %i: index, %pad: f32) -> vector<4x1x1xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %m[%i, %c0, %c0], %pad
      {in_bounds = [true, true, true], permutation_map = affine_map<(i, j, k) -> (i, k, j)>}
      : memref<?x1x1xf32>, vector<4x1x1xf32>
  return %0 : vector<4x1x1xf32>
}

// The last dimension has size 1 only in the vector, or is scalable there.
func.func @transfer_read_3(%m: memref<?x2xf32>, %i: index, %pad: f32, %n: memref<?x1xf32>)
    -> (vector<4x1xf32>, vector<4x[1]xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %m[%i, %c0], %pad {in_bounds = [true, true]} : memref<?x2xf32>, vector<4x1xf32>
  %1 = vector.transfer_read %n[%i, %c0], %pad {in_bounds = [true, true]} : memref<?x1xf32>, vector<4x[1]xf32>
  return %0, %1 : vector<4x1xf32>, vector<4x[1]xf32>
}

// One dimension of the vector stays.
func.func @transfer_read_4(%m: memref<1x1xf32>, %pad: f32) -> vector<1x1xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true, true]} : memref<1x1xf32>, vector<1x1xf32>
  return %0 : vector<1x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    } : !transform.any_op
    transform.yield
  }
}

// -----

// One dimension stays, and a scalar condition is left alone.
func.func @select(%p: i1, %x: vector<1x1xf32>, %y: vector<1x1xf32>) -> vector<1x1xf32> {
  %0 = arith.select %p, %x, %y : vector<1x1xf32>
  return %0 : vector<1x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
    } : !transform.any_op
    transform.yield
  }
}

// -----

// The last dimension stays, and one of size 1 after a longer one.
func.func @addf(%p: i1, %x: vector<1x1xf32>, %y: vector<1x1xf32>, %z: vector<1x2x1x4xf32>)
    -> (vector<1x1xf32>, vector<1x2x1x4xf32>) {
  %0 = arith.select %p, %x, %y : vector<1x1xf32>
  %1 = arith.addf %z, %z : vector<1x2x1x4xf32>
  return %0, %1 : vector<1x1xf32>, vector<1x2x1x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    transform.yield
  }
}

// -----

// A matrix of another size takes one plain shuffle.
func.func @transpose(%x: vector<2x2xf32>) -> vector<2x2xf32> {
  %0 = vector.transpose %x, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %0 : vector<2x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_16x16
    } : !transform.any_op
    transform.yield
  }
}

// -----

// A strided slice is not read through.
func.func @transfer_read_5(%t: tensor<8xf32>, %pad: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.extract_slice %t[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
  %1 = vector.transfer_read %0[%c0], %pad {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  return %1 : vector<4xf32>
}

// Nor written through.
func.func @insert_slice(%x: vector<4xf32>, %t: tensor<4xf32>, %d: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = tensor.insert_slice %0 into %d[0] [4] [2] : tensor<4xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
    } : !transform.any_op
    transform.yield
  }
}

// -----

// A write gets only the dimensions that it skips inside its first.
func.func @transfer_write(%x: vector<4xf32>, %m: memref<?x?x?xf32>, %i: index) {
  vector.transfer_write %x, %m[%i, %i, %i] {in_bounds = [true], permutation_map = affine_map<(i, j, k) -> (j)>}
      : vector<4xf32>, memref<?x?x?xf32>
  return
}

// A read that is all broadcast reads one element.
func.func @transfer_read_6(%m: memref<?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %0 = vector.transfer_read %m[%i], %pad {in_bounds = [true], permutation_map = affine_map<(i) -> (0)>}
      : memref<?xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_permutation_patterns
    } : !transform.any_op
    transform.yield
  }
}

// -----

// A row is extracted once for all of its runs, and inserted when it is full.
func.func @shape_cast(%x: vector<2x6xf32>) -> vector<3x4xf32> {
  %0 = vector.shape_cast %x : vector<2x6xf32> to vector<3x4xf32>
  return %0 : vector<3x4xf32>
}

// The same holds for scalable rows.
func.func @shape_cast_2(%x: vector<2x[2]xf32>, %y: vector<1x[4]xf32>) -> (vector<1x[4]xf32>, vector<2x[2]xf32>) {
  %0 = vector.shape_cast %x : vector<2x[2]xf32> to vector<1x[4]xf32>
  %1 = vector.shape_cast %y : vector<1x[4]xf32> to vector<2x[2]xf32>
  return %0, %1 : vector<1x[4]xf32>, vector<2x[2]xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_shape_cast
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
module {
  func.func @contract(%arg0: vector<4xf16>, %arg1: f32) -> f32 {
    %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg0, %arg1 : vector<4xf16>, vector<4xf16> into f32
    return %0 : f32
  }
  func.func @contract_2(%arg0: vector<4xf16>, %arg1: vector<4xbf16>, %arg2: f32) -> f32 {
    %0 = arith.extf %arg0 : vector<4xf16> to vector<4xf32>
    %1 = arith.extf %arg1 : vector<4xbf16> to vector<4xf32>
    %2 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %0, %1, %arg2 : vector<4xf32>, vector<4xf32> into f32
    return %2 : f32
  }
  func.func @contract_3(%arg0: vector<4xi8>, %arg1: i32) -> i32 {
    %0 = arith.extsi %arg0 : vector<4xi8> to vector<4xi32>
    %1 = arith.extui %arg0 : vector<4xi8> to vector<4xi32>
    %2 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %0, %1, %arg1 : vector<4xi32>, vector<4xi32> into i32
    return %2 : i32
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.fold_arith_extension
      } : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @mulf(%arg0: vector<2xf32>, %arg1: vector<2x2xf32>, %arg2: vector<2x1xf32>) -> (vector<2x2xf32>, vector<2x2xf32>, vector<2x2xf32>) {
    %0 = vector.broadcast %arg0 : vector<2xf32> to vector<2x2xf32>
    %1 = vector.transpose %0, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
    %2 = arith.mulf %1, %arg1 : vector<2x2xf32>
    %3 = vector.transpose %arg1, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
    %4 = arith.mulf %3, %0 : vector<2x2xf32>
    %5 = vector.broadcast %arg2 : vector<2x1xf32> to vector<2x2xf32>
    %6 = arith.mulf %1, %5 : vector<2x2xf32>
    return %2, %4, %6 : vector<2x2xf32>, vector<2x2xf32>, vector<2x2xf32>
  }
  func.func @mulf_2(%arg0: vector<[2]xf32>, %arg1: vector<4xf32>) -> vector<[2]x4xf32> {
    %0 = vector.broadcast %arg0 : vector<[2]xf32> to vector<4x[2]xf32>
    %1 = vector.transpose %0, [1, 0] : vector<4x[2]xf32> to vector<[2]x4xf32>
    %2 = vector.broadcast %arg1 : vector<4xf32> to vector<[2]x4xf32>
    %3 = arith.mulf %1, %2 : vector<[2]x4xf32>
    return %3 : vector<[2]x4xf32>
  }
  func.func @mulf_3(%arg0: vector<[2]xf32>, %arg1: vector<[4]xf32>) -> vector<[2]x[4]xf32> {
    %0 = vector.outerproduct %arg0, %arg1 : vector<[2]xf32>, vector<[4]xf32>
    return %0 : vector<[2]x[4]xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.elementwise_to_vector
      } : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @interleave(%arg0: vector<[2]xf32>, %arg1: vector<2x2xf32>) -> (vector<[4]xf32>, vector<2x4xf32>) {
    %0 = vector.interleave %arg0, %arg0 : vector<[2]xf32> -> vector<[4]xf32>
    %1 = vector.interleave %arg1, %arg1 : vector<2x2xf32> -> vector<2x4xf32>
    return %0, %1 : vector<[4]xf32>, vector<2x4xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.interleave_to_shuffle
      } : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @extract(%arg0: memref<?xf32>, %arg1: index) -> f32 {
    %0 = vector.load %arg0[%arg1] : memref<?xf32>, vector<4xf32>
    %1 = vector.extract %0[%arg1] : f32 from vector<4xf32>
    return %1 : f32
  }
  func.func @extract_2(%arg0: memref<?xf32>, %arg1: index, %arg2: memref<?xvector<4xf32>>, %arg3: vector<4xf32>) -> (f32, f32, f32) {
    %0 = vector.load %arg0[%arg1] : memref<?xf32>, vector<[4]xf32>
    %1 = vector.extract %0[1] : f32 from vector<[4]xf32>
    %2 = vector.load %arg2[%arg1] : memref<?xvector<4xf32>>, vector<4xf32>
    %3 = vector.extract %2[1] : f32 from vector<4xf32>
    %4 = vector.extract %arg3[1] : f32 from vector<4xf32>
    return %1, %3, %4 : f32, f32, f32
  }
  func.func @store(%arg0: vector<1xf32>, %arg1: memref<?xf32>, %arg2: index, %arg3: f32, %arg4: memref<?xvector<1xf32>>) {
    vector.store %arg0, %arg1[%arg2] : memref<?xf32>, vector<1xf32>
    %0 = vector.broadcast %arg3 : f32 to vector<1xf32>
    vector.store %0, %arg4[%arg2] : memref<?xvector<1xf32>>, vector<1xf32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.sink_mem_ops
      } : !transform.any_op
      transform.yield 
    }
  }
}

// -----
#map = affine_map<(d0, d1) -> (d0 mod 4, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d2, d1)>
module {
  func.func @transfer_read(%arg0: tensor<?x1xf32>, %arg1: index, %arg2: f32, %arg3: memref<8x1xf32, #map>) -> (vector<4x1xf32>, vector<4x1xf32>) {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%arg1, %c0], %arg2 {in_bounds = [true, true]} : tensor<?x1xf32>, vector<4x1xf32>
    %1 = vector.transfer_read %arg3[%arg1, %c0], %arg2 {in_bounds = [true, true]} : memref<8x1xf32, #map>, vector<4x1xf32>
    return %0, %1 : vector<4x1xf32>, vector<4x1xf32>
  }
  func.func @transfer_read_2(%arg0: memref<?x1x1xf32>, %arg1: index, %arg2: f32) -> vector<4x1x1xf32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%arg1, %c0, %c0], %arg2 {in_bounds = [true, true, true], permutation_map = #map1} : memref<?x1x1xf32>, vector<4x1x1xf32>
    return %0 : vector<4x1x1xf32>
  }
  func.func @transfer_read_3(%arg0: memref<?x2xf32>, %arg1: index, %arg2: f32, %arg3: memref<?x1xf32>) -> (vector<4x1xf32>, vector<4x[1]xf32>) {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%arg1, %c0], %arg2 {in_bounds = [true, true]} : memref<?x2xf32>, vector<4x1xf32>
    %1 = vector.transfer_read %arg3[%arg1, %c0], %arg2 {in_bounds = [true, true]} : memref<?x1xf32>, vector<4x[1]xf32>
    return %0, %1 : vector<4x1xf32>, vector<4x[1]xf32>
  }
  func.func @transfer_read_4(%arg0: memref<1x1xf32>, %arg1: f32) -> vector<1x1xf32> {
    %c0 = arith.constant 0 : index
    %subview = memref.subview %arg0[0, 0] [1, 1] [1, 1] : memref<1x1xf32> to memref<1xf32, strided<[1]>>
    %0 = vector.transfer_read %subview[%c0], %arg1 {in_bounds = [true]} : memref<1xf32, strided<[1]>>, vector<1xf32>
    %1 = vector.shape_cast %0 : vector<1xf32> to vector<1x1xf32>
    return %1 : vector<1x1xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
      } : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @select(%arg0: i1, %arg1: vector<1x1xf32>, %arg2: vector<1x1xf32>) -> vector<1x1xf32> {
    %0 = vector.shape_cast %arg1 : vector<1x1xf32> to vector<1xf32>
    %1 = vector.shape_cast %arg2 : vector<1x1xf32> to vector<1xf32>
    %2 = arith.select %arg0, %0, %1 : vector<1xf32>
    %3 = vector.shape_cast %2 : vector<1xf32> to vector<1x1xf32>
    return %3 : vector<1x1xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
      } : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @addf(%arg0: i1, %arg1: vector<1x1xf32>, %arg2: vector<1x1xf32>, %arg3: vector<1x2x1x4xf32>) -> (vector<1x1xf32>, vector<1x2x1x4xf32>) {
    %0 = vector.extract %arg1[0] : vector<1xf32> from vector<1x1xf32>
    %1 = vector.extract %arg2[0] : vector<1xf32> from vector<1x1xf32>
    %2 = arith.select %arg0, %0, %1 : vector<1xf32>
    %3 = vector.broadcast %2 : vector<1xf32> to vector<1x1xf32>
    %4 = vector.extract %arg3[0] : vector<2x1x4xf32> from vector<1x2x1x4xf32>
    %5 = vector.extract %arg3[0] : vector<2x1x4xf32> from vector<1x2x1x4xf32>
    %6 = arith.addf %4, %5 : vector<2x1x4xf32>
    %7 = vector.broadcast %6 : vector<2x1x4xf32> to vector<1x2x1x4xf32>
    return %3, %7 : vector<1x1xf32>, vector<1x2x1x4xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.cast_away_vector_leading_one_dim
      } : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @transpose(%arg0: vector<2x2xf32>) -> vector<2x2xf32> {
    %0 = vector.shape_cast %arg0 : vector<2x2xf32> to vector<4xf32>
    %1 = vector.shuffle %0, %0 [0, 2, 1, 3] : vector<4xf32>, vector<4xf32>
    %2 = vector.shape_cast %1 : vector<4xf32> to vector<2x2xf32>
    return %2 : vector<2x2xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_16x16
      } : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @transfer_read_5(%arg0: tensor<8xf32>, %arg1: f32) -> vector<4xf32> {
    %c0 = arith.constant 0 : index
    %extracted_slice = tensor.extract_slice %arg0[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
    %0 = vector.transfer_read %extracted_slice[%c0], %arg1 {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
    return %0 : vector<4xf32>
  }
  func.func @insert_slice(%arg0: vector<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<8xf32>) -> tensor<8xf32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg0, %arg1[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %inserted_slice = tensor.insert_slice %0 into %arg2[0] [4] [2] : tensor<4xf32> into tensor<8xf32>
    return %inserted_slice : tensor<8xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
      } : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @transfer_write(%arg0: vector<4xf32>, %arg1: memref<?x?x?xf32>, %arg2: index) {
    %0 = vector.broadcast %arg0 : vector<4xf32> to vector<1x4xf32>
    %1 = vector.transpose %0, [1, 0] : vector<1x4xf32> to vector<4x1xf32>
    vector.transfer_write %1, %arg1[%arg2, %arg2, %arg2] {in_bounds = [true, true]} : vector<4x1xf32>, memref<?x?x?xf32>
    return
  }
  func.func @transfer_read_6(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> vector<4xf32> {
    %0 = vector.transfer_read %arg0[%arg1], %arg2 : memref<?xf32>, vector<f32>
    %1 = vector.broadcast %0 : vector<f32> to vector<4xf32>
    return %1 : vector<4xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.transfer_permutation_patterns
      } : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @shape_cast(%arg0: vector<2x6xf32>) -> vector<3x4xf32> {
    %0 = ub.poison : vector<4xf32>
    %1 = ub.poison : vector<3x4xf32>
    %2 = vector.extract %arg0[0] : vector<6xf32> from vector<2x6xf32>
    %3 = vector.extract_strided_slice %2 {offsets = [0], sizes = [2], strides = [1]} : vector<6xf32> to vector<2xf32>
    %4 = vector.insert_strided_slice %3, %0 {offsets = [0], strides = [1]} : vector<2xf32> into vector<4xf32>
    %5 = vector.extract_strided_slice %2 {offsets = [2], sizes = [2], strides = [1]} : vector<6xf32> to vector<2xf32>
    %6 = vector.insert_strided_slice %5, %4 {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>
    %7 = vector.insert %6, %1 [0] : vector<4xf32> into vector<3x4xf32>
    %8 = vector.extract_strided_slice %2 {offsets = [4], sizes = [2], strides = [1]} : vector<6xf32> to vector<2xf32>
    %9 = vector.insert_strided_slice %8, %0 {offsets = [0], strides = [1]} : vector<2xf32> into vector<4xf32>
    %10 = vector.extract %arg0[1] : vector<6xf32> from vector<2x6xf32>
    %11 = vector.extract_strided_slice %10 {offsets = [0], sizes = [2], strides = [1]} : vector<6xf32> to vector<2xf32>
    %12 = vector.insert_strided_slice %11, %9 {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>
    %13 = vector.insert %12, %7 [1] : vector<4xf32> into vector<3x4xf32>
    %14 = vector.extract_strided_slice %10 {offsets = [2], sizes = [2], strides = [1]} : vector<6xf32> to vector<2xf32>
    %15 = vector.insert_strided_slice %14, %0 {offsets = [0], strides = [1]} : vector<2xf32> into vector<4xf32>
    %16 = vector.extract_strided_slice %10 {offsets = [4], sizes = [2], strides = [1]} : vector<6xf32> to vector<2xf32>
    %17 = vector.insert_strided_slice %16, %15 {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>
    %18 = vector.insert %17, %13 [2] : vector<4xf32> into vector<3x4xf32>
    return %18 : vector<3x4xf32>
  }
  func.func @shape_cast_2(%arg0: vector<2x[2]xf32>, %arg1: vector<1x[4]xf32>) -> (vector<1x[4]xf32>, vector<2x[2]xf32>) {
    %0 = ub.poison : vector<2x[2]xf32>
    %1 = ub.poison : vector<[4]xf32>
    %2 = ub.poison : vector<1x[4]xf32>
    %3 = vector.extract %arg0[0] : vector<[2]xf32> from vector<2x[2]xf32>
    %4 = vector.scalable.insert %3, %1[0] : vector<[2]xf32> into vector<[4]xf32>
    %5 = vector.extract %arg0[1] : vector<[2]xf32> from vector<2x[2]xf32>
    %6 = vector.scalable.insert %5, %4[2] : vector<[2]xf32> into vector<[4]xf32>
    %7 = vector.insert %6, %2 [0] : vector<[4]xf32> into vector<1x[4]xf32>
    %8 = vector.extract %arg1[0] : vector<[4]xf32> from vector<1x[4]xf32>
    %9 = vector.scalable.extract %8[0] : vector<[2]xf32> from vector<[4]xf32>
    %10 = vector.insert %9, %0 [0] : vector<[2]xf32> into vector<2x[2]xf32>
    %11 = vector.scalable.extract %8[2] : vector<[2]xf32> from vector<[4]xf32>
    %12 = vector.insert %11, %10 [1] : vector<[2]xf32> into vector<2x[2]xf32>
    return %7, %12 : vector<1x[4]xf32>, vector<2x[2]xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.lower_shape_cast
      } : !transform.any_op
      transform.yield 
    }
  }
}
