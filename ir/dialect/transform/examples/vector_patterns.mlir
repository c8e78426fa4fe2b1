// op: transform.apply_patterns.vector.reduction_to_contract
// pass: --transform-interpreter
//
// Vectorizing a linalg op leaves a multiplication of broadcast factors and a `vector.multi_reduction`. Apply this next:
// a contraction can be lowered to outer products, which make far better code.

func.func @matvec(%m: vector<2x4xf32>, %x: vector<4xf32>, %y: vector<2xf32>)
    -> vector<2xf32> {
  %xs = vector.broadcast %x : vector<4xf32> to vector<2x4xf32>
  %products = arith.mulf %m, %xs : vector<2x4xf32>
  %sum = vector.multi_reduction <add>, %products, %y [1] : vector<2x4xf32> to vector<2xf32>
  return %sum : vector<2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.reduction_to_contract
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
func.func @matvec(%arg0: vector<2x4xf32>, %arg1: vector<4xf32>, %arg2: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return %0 : vector<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.reduction_to_contract
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.sink_ops
// pass: --transform-interpreter
//
// The op then works on fewer elements, and one broadcast or transposition is left in the place of several.

func.func @sum(%x: f32, %y: f32) -> vector<8xf32> {
  %xs = vector.broadcast %x : f32 to vector<8xf32>
  %ys = vector.broadcast %y : f32 to vector<8xf32>
  %sum = arith.addf %xs, %ys : vector<8xf32>
  return %sum : vector<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.sink_ops
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @sum(%arg0: f32, %arg1: f32) -> vector<8xf32> {
  %0 = arith.addf %arg0, %arg1 : f32
  %1 = vector.broadcast %0 : f32 to vector<8xf32>
  return %1 : vector<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.sink_ops
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.sink_mem_ops
// pass: --transform-interpreter
//
// A load that only one extraction uses shrinks to that part, and a store of one repeated element becomes a
// `memref.store`.

func.func @parts(%m: memref<8x8xf32>, %i: index, %x: f32) -> (vector<4xf32>, f32) {
  %tile = vector.load %m[%i, %i] : memref<8x8xf32>, vector<2x4xf32>
  %row = vector.extract %tile[1] : vector<4xf32> from vector<2x4xf32>
  %v = vector.load %m[%i, %i] : memref<8x8xf32>, vector<4xf32>
  %lane = vector.extract %v[2] : f32 from vector<4xf32>
  %one = vector.broadcast %x : f32 to vector<1xf32>
  vector.store %one, %m[%i, %i] : memref<8x8xf32>, vector<1xf32>
  return %row, %lane : vector<4xf32>, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.sink_mem_ops
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @parts(%arg0: memref<8x8xf32>, %arg1: index, %arg2: f32) -> (vector<4xf32>, f32) {
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0 = arith.addi %arg1, %c1 : index
  %1 = vector.load %arg0[%0, %arg1] : memref<8x8xf32>, vector<4xf32>
  %2 = arith.addi %arg1, %c2 : index
  %3 = memref.load %arg0[%arg1, %2] : memref<8x8xf32>
  memref.store %arg2, %arg0[%arg1, %arg1] : memref<8x8xf32>
  return %1, %3 : vector<4xf32>, f32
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

// -----
// op: transform.apply_patterns.vector.fold_arith_extension
// pass: --transform-interpreter
//
// A contraction widens its factors to the accumulator's type by itself, which suits instructions of mixed precision. It
// treats integers as signed, so an `arith.extui` stays.

func.func @signed(%a: vector<4xi8>, %b: vector<4xi8>, %acc: i32) -> i32 {
  %wide_a = arith.extsi %a : vector<4xi8> to vector<4xi32>
  %wide_b = arith.extsi %b : vector<4xi8> to vector<4xi32>
  %dot = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %wide_a, %wide_b, %acc : vector<4xi32>, vector<4xi32> into i32
  return %dot : i32
}

func.func @unsigned(%a: vector<4xi8>, %acc: i32) -> i32 {
  %wide = arith.extui %a : vector<4xi8> to vector<4xi32>
  %dot = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %wide, %wide, %acc : vector<4xi32>, vector<4xi32> into i32
  return %dot : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.fold_arith_extension
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @signed(%arg0: vector<4xi8>, %arg1: vector<4xi8>, %arg2: i32) -> i32 {
  %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<4xi8>, vector<4xi8> into i32
  return %0 : i32
}
func.func @unsigned(%arg0: vector<4xi8>, %arg1: i32) -> i32 {
  %0 = arith.extui %arg0 : vector<4xi8> to vector<4xi32>
  %1 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %0, %0, %arg1 : vector<4xi32>, vector<4xi32> into i32
  return %1 : i32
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

// -----
// op: transform.apply_patterns.vector.elementwise_to_vector
// pass: --transform-interpreter
//
// One factor must repeat a row, and the other a column, which is written as a transposed broadcast.

func.func @table(%a: vector<2xf32>, %b: vector<4xf32>) -> vector<2x4xf32> {
  %rows_of_a = vector.broadcast %a : vector<2xf32> to vector<4x2xf32>
  %columns = vector.transpose %rows_of_a, [1, 0] : vector<4x2xf32> to vector<2x4xf32>
  %rows = vector.broadcast %b : vector<4xf32> to vector<2x4xf32>
  %products = arith.mulf %columns, %rows : vector<2x4xf32>
  return %products : vector<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.elementwise_to_vector
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @table(%arg0: vector<2xf32>, %arg1: vector<4xf32>) -> vector<2x4xf32> {
  %0 = vector.outerproduct %arg0, %arg1 : vector<2xf32>, vector<4xf32>
  return %0 : vector<2x4xf32>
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

// -----
// op: transform.apply_patterns.vector.cast_away_vector_leading_one_dim
// pass: --transform-interpreter
//
// Tiling by 1 leaves such dimensions. Elementwise ops, transfers and contractions then work on what is extracted from
// their operands, and a broadcast restores the result's type.

func.func @negate(%v: vector<1x1x4xf32>) -> vector<1x1x4xf32> {
  %negated = arith.negf %v : vector<1x1x4xf32>
  return %negated : vector<1x1x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @negate(%arg0: vector<1x1x4xf32>) -> vector<1x1x4xf32> {
  %0 = vector.extract %arg0[0, 0] : vector<4xf32> from vector<1x1x4xf32>
  %1 = arith.negf %0 : vector<4xf32>
  %2 = vector.broadcast %1 : vector<4xf32> to vector<1x1x4xf32>
  return %2 : vector<1x1x4xf32>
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

// -----
// op: transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
// pass: --transform-interpreter
//
// The dimensions may be anywhere. Without this, a `vector<4x1xf32>` is lowered to four registers of one lane each.

func.func @add(%a: vector<4x1xf32>, %b: vector<4x1xf32>) -> vector<4x1xf32> {
  %sum = arith.addf %a, %b : vector<4x1xf32>
  return %sum : vector<4x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @add(%arg0: vector<4x1xf32>, %arg1: vector<4x1xf32>) -> vector<4x1xf32> {
  %0 = vector.shape_cast %arg0 : vector<4x1xf32> to vector<4xf32>
  %1 = vector.shape_cast %arg1 : vector<4x1xf32> to vector<4xf32>
  %2 = arith.addf %0, %1 : vector<4xf32>
  %3 = vector.shape_cast %2 : vector<4xf32> to vector<4x1xf32>
  return %3 : vector<4x1xf32>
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

// -----
// op: transform.apply_patterns.vector.rank_reducing_subview_patterns
// pass: --transform-interpreter
//
// The transfer goes through a `memref.subview` of lower rank. It must be unmasked, in bounds, and along the buffer's
// last dimensions.

func.func @copy(%from: memref<1x4x1xf32>, %to: memref<1x4x1xf32>, %pad: f32) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %from[%c0, %c0, %c0], %pad {in_bounds = [true, true, true]}
      : memref<1x4x1xf32>, vector<1x4x1xf32>
  vector.transfer_write %v, %to[%c0, %c0, %c0] {in_bounds = [true, true, true]}
      : vector<1x4x1xf32>, memref<1x4x1xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @copy(%arg0: memref<1x4x1xf32>, %arg1: memref<1x4x1xf32>, %arg2: f32) {
  %c0 = arith.constant 0 : index
  %subview = memref.subview %arg0[0, 0, 0] [1, 4, 1] [1, 1, 1] : memref<1x4x1xf32> to memref<4xf32, strided<[1]>>
  %0 = vector.transfer_read %subview[%c0], %arg2 {in_bounds = [true]} : memref<4xf32, strided<[1]>>, vector<4xf32>
  %subview_0 = memref.subview %arg1[0, 0, 0] [1, 4, 1] [1, 1, 1] : memref<1x4x1xf32> to memref<4xf32, strided<[1]>>
  vector.transfer_write %0, %subview_0[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32, strided<[1]>>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
// pass: --transform-interpreter
//
// A column of a buffer that has only that column lies together in memory, so it can be read as one row. Leading unit
// dimensions stay.

func.func @column(%m: memref<1x8x1xf32>, %i: index, %pad: f32) -> vector<4x1xf32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0, %i, %c0], %pad {in_bounds = [true, true]}
      : memref<1x8x1xf32>, vector<4x1xf32>
  return %v : vector<4x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @column(%arg0: memref<1x8x1xf32>, %arg1: index, %arg2: f32) -> vector<4x1xf32> {
  %c0 = arith.constant 0 : index
  %subview = memref.subview %arg0[0, 0, 0] [1, 8, 1] [1, 1, 1] : memref<1x8x1xf32> to memref<1x8xf32, strided<[8, 1]>>
  %0 = vector.transfer_read %subview[%c0, %arg1], %arg2 {in_bounds = [true]} : memref<1x8xf32, strided<[8, 1]>>, vector<4xf32>
  %1 = vector.shape_cast %0 : vector<4xf32> to vector<4x1xf32>
  return %1 : vector<4x1xf32>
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

// -----
// op: transform.apply_patterns.vector.transfer_permutation_patterns
// pass: --transform-interpreter
//
// The transfers that are left run along their base's last dimensions, in order. Apply this before looking for
// contractions, which take the transpositions and broadcasts into their maps.

func.func @turned(%m: memref<4x2xf32>, %pad: f32) -> vector<2x4xf32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0, %c0], %pad
      {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>}
      : memref<4x2xf32>, vector<2x4xf32>
  return %v : vector<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_permutation_patterns
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @turned(%arg0: memref<4x2xf32>, %arg1: f32) -> vector<2x4xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %arg0[%c0, %c0], %arg1 {in_bounds = [true, true]} : memref<4x2xf32>, vector<4x2xf32>
  %1 = vector.transpose %0, [1, 0] : vector<4x2xf32> to vector<2x4xf32>
  return %1 : vector<2x4xf32>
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

// -----
// op: transform.apply_patterns.vector.lower_bitcast
// pass: --transform-interpreter
//
// Only the last dimension changes, so each row is cast by itself. LLVM can cast a row.

func.func @halves(%m: vector<2x2xi32>) -> vector<2x4xi16> {
  %halves = vector.bitcast %m : vector<2x2xi32> to vector<2x4xi16>
  return %halves : vector<2x4xi16>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_bitcast
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @halves(%arg0: vector<2x2xi32>) -> vector<2x4xi16> {
  %0 = ub.poison : vector<2x4xi16>
  %1 = vector.extract %arg0[0] : vector<2xi32> from vector<2x2xi32>
  %2 = vector.bitcast %1 : vector<2xi32> to vector<4xi16>
  %3 = vector.insert %2, %0 [0] : vector<4xi16> into vector<2x4xi16>
  %4 = vector.extract %arg0[1] : vector<2xi32> from vector<2x2xi32>
  %5 = vector.bitcast %4 : vector<2xi32> to vector<4xi16>
  %6 = vector.insert %5, %3 [1] : vector<4xi16> into vector<2x4xi16>
  return %6 : vector<2x4xi16>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.lower_bitcast
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.lower_broadcast
// pass: --transform-interpreter
//
// Each row is inserted by itself. Only the broadcasts of scalars are left.

func.func @columns(%column: vector<2x1xf32>) -> vector<2x4xf32> {
  %columns = vector.broadcast %column : vector<2x1xf32> to vector<2x4xf32>
  return %columns : vector<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_broadcast
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @columns(%arg0: vector<2x1xf32>) -> vector<2x4xf32> {
  %0 = ub.poison : vector<2x4xf32>
  %1 = vector.extract %arg0[0, 0] : f32 from vector<2x1xf32>
  %2 = vector.broadcast %1 : f32 to vector<4xf32>
  %3 = vector.insert %2, %0 [0] : vector<4xf32> into vector<2x4xf32>
  %4 = vector.extract %arg0[1, 0] : f32 from vector<2x1xf32>
  %5 = vector.broadcast %4 : f32 to vector<4xf32>
  %6 = vector.insert %5, %3 [1] : vector<4xf32> into vector<2x4xf32>
  return %6 : vector<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.lower_broadcast
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.lower_contraction
// pass: --transform-interpreter
//
// `outerproduct`, the default, suits processors with a fused multiply-add. `dot` reduces a product for each element of
// the result, and `parallelarith` unrolls until elementwise ops will do. Follow the first with `lower_outerproduct`.

func.func @matmul(%a: vector<3x2xf32>, %b: vector<2x4xf32>, %c: vector<3x4xf32>)
    -> vector<3x4xf32> {
  %sum = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                     affine_map<(m, n, k) -> (k, n)>,
                     affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<3x2xf32>, vector<2x4xf32> into vector<3x4xf32>
  return %sum : vector<3x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = outerproduct
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @matmul(%arg0: vector<3x2xf32>, %arg1: vector<2x4xf32>, %arg2: vector<3x4xf32>) -> vector<3x4xf32> {
  %0 = vector.transpose %arg0, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  %1 = vector.extract %0[0] : vector<3xf32> from vector<2x3xf32>
  %2 = vector.extract %arg1[0] : vector<4xf32> from vector<2x4xf32>
  %3 = vector.outerproduct %1, %2, %arg2 {kind = #vector.kind<add>} : vector<3xf32>, vector<4xf32>
  %4 = vector.extract %0[1] : vector<3xf32> from vector<2x3xf32>
  %5 = vector.extract %arg1[1] : vector<4xf32> from vector<2x4xf32>
  %6 = vector.outerproduct %4, %5, %3 {kind = #vector.kind<add>} : vector<3xf32>, vector<4xf32>
  return %6 : vector<3x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.lower_contraction
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.lower_outerproduct
// pass: --transform-interpreter
//
// Each row of the result takes one broadcast and one `vector.fma`. Integers take a multiplication and an addition.

func.func @update(%column: vector<2xf32>, %row: vector<4xf32>, %c: vector<2x4xf32>)
    -> vector<2x4xf32> {
  %sum = vector.outerproduct %column, %row, %c : vector<2xf32>, vector<4xf32>
  return %sum : vector<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_outerproduct
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @update(%arg0: vector<2xf32>, %arg1: vector<4xf32>, %arg2: vector<2x4xf32>) -> vector<2x4xf32> {
  %cst = arith.constant dense<0.000000e+00> : vector<2x4xf32>
  %0 = vector.extract %arg0[0] : f32 from vector<2xf32>
  %1 = vector.broadcast %0 : f32 to vector<4xf32>
  %2 = vector.extract %arg2[0] : vector<4xf32> from vector<2x4xf32>
  %3 = vector.fma %1, %arg1, %2 : vector<4xf32>
  %4 = vector.insert %3, %cst [0] : vector<4xf32> into vector<2x4xf32>
  %5 = vector.extract %arg0[1] : f32 from vector<2xf32>
  %6 = vector.broadcast %5 : f32 to vector<4xf32>
  %7 = vector.extract %arg2[1] : vector<4xf32> from vector<2x4xf32>
  %8 = vector.fma %6, %arg1, %7 : vector<4xf32>
  %9 = vector.insert %8, %4 [1] : vector<4xf32> into vector<2x4xf32>
  return %9 : vector<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.lower_outerproduct
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.lower_create_mask transform.apply_patterns.vector.lower_masks
// pass: --transform-interpreter
//
// The two stand for the same patterns. A `vector.create_mask` is left only for single rows, and a
// `vector.constant_mask` of fixed size becomes a constant.

func.func @boxes(%rows: index, %columns: index) -> (vector<2x4xi1>, vector<2x4xi1>) {
  %mask = vector.create_mask %rows, %columns : vector<2x4xi1>
  %fixed = vector.constant_mask [1, 3] : vector<2x4xi1>
  return %mask, %fixed : vector<2x4xi1>, vector<2x4xi1>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_create_mask
      transform.apply_patterns.vector.lower_masks
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @boxes(%arg0: index, %arg1: index) -> (vector<2x4xi1>, vector<2x4xi1>) {
  %cst = arith.constant dense<[[true, true, true, false], [false, false, false, false]]> : vector<2x4xi1>
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %cst_0 = arith.constant dense<false> : vector<2x4xi1>
  %cst_1 = arith.constant dense<false> : vector<4xi1>
  %0 = vector.create_mask %arg1 : vector<4xi1>
  %1 = arith.cmpi sgt, %arg0, %c0 : index
  %2 = arith.select %1, %0, %cst_1 : vector<4xi1>
  %3 = vector.insert %2, %cst_0 [0] : vector<4xi1> into vector<2x4xi1>
  %4 = arith.cmpi sgt, %arg0, %c1 : index
  %5 = arith.select %4, %0, %cst_1 : vector<4xi1>
  %6 = vector.insert %5, %3 [1] : vector<4xi1> into vector<2x4xi1>
  return %6, %cst : vector<2x4xi1>, vector<2x4xi1>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.lower_create_mask
      transform.apply_patterns.vector.lower_masks
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.lower_masked_transfers
// pass: --transform-interpreter
//
// The patterns that lower transfers leave alone those in a `vector.mask`, so apply this first after vectorizing with
// masks.

func.func @read(%buffer: memref<?xf32>, %i: index, %pad: f32, %mask: vector<4xi1>)
    -> vector<4xf32> {
  %v = vector.mask %mask {
    vector.transfer_read %buffer[%i], %pad : memref<?xf32>, vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %v : vector<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_masked_transfers
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @read(%arg0: memref<?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xi1>) -> vector<4xf32> {
  %0 = vector.transfer_read %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.lower_masked_transfers
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.materialize_masks
// pass: --transform-interpreter
//
// The mask of a row becomes a comparison of the lanes' numbers with its bound, in 64 bits. The bounds check of a 1-D
// transfer becomes such a mask too.

func.func @read(%buffer: memref<10xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %v = vector.transfer_read %buffer[%i], %pad : memref<10xf32>, vector<4xf32>
  return %v : vector<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.materialize_masks
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @read(%arg0: memref<10xf32>, %arg1: index, %arg2: f32) -> vector<4xf32> {
  %cst = arith.constant dense<[0, 1, 2, 3]> : vector<4xi64>
  %c10 = arith.constant 10 : index
  %0 = arith.subi %c10, %arg1 : index
  %1 = arith.index_cast %0 : index to i64
  %2 = vector.broadcast %1 : i64 to vector<4xi64>
  %3 = arith.cmpi sgt, %2, %cst : vector<4xi64>
  %4 = vector.transfer_read %arg0[%arg1], %arg2, %3 {in_bounds = [true]} : memref<10xf32>, vector<4xf32>
  return %4 : vector<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.materialize_masks
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.lower_gather
// pass: --transform-interpreter
//
// Each row of the offsets, the mask and the passthru value makes one gather, which LLVM has an intrinsic for.

func.func @gather(%buffer: memref<16xf32>, %i: index, %offsets: vector<2x4xi32>,
    %mask: vector<2x4xi1>, %else: vector<2x4xf32>) -> vector<2x4xf32> {
  %v = vector.gather %buffer[%i] [%offsets], %mask, %else
      : memref<16xf32>, vector<2x4xi32>, vector<2x4xi1>, vector<2x4xf32>
      into vector<2x4xf32>
  return %v : vector<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_gather
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @gather(%arg0: memref<16xf32>, %arg1: index, %arg2: vector<2x4xi32>, %arg3: vector<2x4xi1>, %arg4: vector<2x4xf32>) -> vector<2x4xf32> {
  %0 = ub.poison : vector<2x4xf32>
  %1 = vector.extract %arg2[0] : vector<4xi32> from vector<2x4xi32>
  %2 = vector.extract %arg3[0] : vector<4xi1> from vector<2x4xi1>
  %3 = vector.extract %arg4[0] : vector<4xf32> from vector<2x4xf32>
  %4 = vector.gather %arg0[%arg1] [%1], %2, %3 : memref<16xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %5 = vector.insert %4, %0 [0] : vector<4xf32> into vector<2x4xf32>
  %6 = vector.extract %arg2[1] : vector<4xi32> from vector<2x4xi32>
  %7 = vector.extract %arg3[1] : vector<4xi1> from vector<2x4xi1>
  %8 = vector.extract %arg4[1] : vector<4xf32> from vector<2x4xf32>
  %9 = vector.gather %arg0[%arg1] [%6], %7, %8 : memref<16xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %10 = vector.insert %9, %5 [1] : vector<4xf32> into vector<2x4xf32>
  return %10 : vector<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.lower_gather
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.lower_interleave transform.apply_patterns.vector.interleave_to_shuffle
// pass: --transform-interpreter
//
// `lower_interleave` leaves one `vector.interleave` or `vector.deinterleave` for each row. `interleave_to_shuffle`
// takes the interleaving of one row of fixed size, for targets that only shuffle.

func.func @zip(%a: vector<2x2xf32>, %b: vector<2x2xf32>) -> vector<2x4xf32> {
  %pairs = vector.interleave %a, %b : vector<2x2xf32> -> vector<2x4xf32>
  return %pairs : vector<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_interleave
      transform.apply_patterns.vector.interleave_to_shuffle
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @zip(%arg0: vector<2x2xf32>, %arg1: vector<2x2xf32>) -> vector<2x4xf32> {
  %cst = arith.constant dense<0.000000e+00> : vector<2x4xf32>
  %0 = vector.extract %arg0[0] : vector<2xf32> from vector<2x2xf32>
  %1 = vector.extract %arg1[0] : vector<2xf32> from vector<2x2xf32>
  %2 = vector.shuffle %0, %1 [0, 2, 1, 3] : vector<2xf32>, vector<2xf32>
  %3 = vector.insert %2, %cst [0] : vector<4xf32> into vector<2x4xf32>
  %4 = vector.extract %arg0[1] : vector<2xf32> from vector<2x2xf32>
  %5 = vector.extract %arg1[1] : vector<2xf32> from vector<2x2xf32>
  %6 = vector.shuffle %4, %5 [0, 2, 1, 3] : vector<2xf32>, vector<2xf32>
  %7 = vector.insert %6, %3 [1] : vector<4xf32> into vector<2x4xf32>
  return %7 : vector<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.lower_interleave
      transform.apply_patterns.vector.interleave_to_shuffle
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.lower_multi_reduction
// pass: --transform-interpreter
//
// `innerparallel`, the default, combines whole rows with elementwise ops, and `innerreduction` gives each result a
// `vector.reduction`. Choose the one that leaves the last dimension last, or a transposition is needed.

func.func @row_sums(%m: vector<2x4xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %sums = vector.multi_reduction <add>, %m, %acc [1] : vector<2x4xf32> to vector<2xf32>
  return %sums : vector<2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = innerreduction
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @row_sums(%arg0: vector<2x4xf32>, %arg1: vector<2xf32>) -> vector<2xf32> {
  %cst = arith.constant dense<0.000000e+00> : vector<2xf32>
  %0 = vector.extract %arg0[0] : vector<4xf32> from vector<2x4xf32>
  %1 = vector.extract %arg1[0] : f32 from vector<2xf32>
  %2 = vector.reduction <add>, %0, %1 : vector<4xf32> into f32
  %3 = vector.insert %2, %cst [0] : f32 into vector<2xf32>
  %4 = vector.extract %arg0[1] : vector<4xf32> from vector<2x4xf32>
  %5 = vector.extract %arg1[1] : f32 from vector<2xf32>
  %6 = vector.reduction <add>, %4, %5 : vector<4xf32> into f32
  %7 = vector.insert %6, %3 [1] : f32 into vector<2xf32>
  return %7 : vector<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = innerreduction
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.lower_scan
// pass: --transform-interpreter
//
// The slices along the scanned dimension are combined one after another, so that dimension must have a fixed size.

func.func @offsets(%lengths: vector<2xi32>, %start: vector<i32>)
    -> (vector<2xi32>, vector<i32>) {
  %offsets, %last = vector.scan <add>, %lengths, %start
      {inclusive = false, reduction_dim = 0} : vector<2xi32>, vector<i32>
  return %offsets, %last : vector<2xi32>, vector<i32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_scan
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @offsets(%arg0: vector<2xi32>, %arg1: vector<i32>) -> (vector<2xi32>, vector<i32>) {
  %cst = arith.constant dense<0> : vector<2xi32>
  %0 = vector.extract_strided_slice %arg0 {offsets = [0], sizes = [1], strides = [1]} : vector<2xi32> to vector<1xi32>
  %1 = vector.broadcast %arg1 : vector<i32> to vector<1xi32>
  %2 = vector.insert_strided_slice %1, %cst {offsets = [0], strides = [1]} : vector<1xi32> into vector<2xi32>
  %3 = arith.addi %1, %0 : vector<1xi32>
  %4 = vector.insert_strided_slice %3, %2 {offsets = [1], strides = [1]} : vector<1xi32> into vector<2xi32>
  %5 = vector.extract %3[0] : i32 from vector<1xi32>
  %6 = vector.broadcast %5 : i32 to vector<i32>
  return %4, %6 : vector<2xi32>, vector<i32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.lower_scan
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.lower_shape_cast
// pass: --transform-interpreter
//
// A run is as long as the greatest common divisor of the two row lengths. The strided slices that move the runs become
// shuffles later.

func.func @flatten(%m: vector<2x4xf32>) -> vector<8xf32> {
  %flat = vector.shape_cast %m : vector<2x4xf32> to vector<8xf32>
  return %flat : vector<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_shape_cast
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @flatten(%arg0: vector<2x4xf32>) -> vector<8xf32> {
  %0 = ub.poison : vector<8xf32>
  %1 = vector.extract %arg0[0] : vector<4xf32> from vector<2x4xf32>
  %2 = vector.insert_strided_slice %1, %0 {offsets = [0], strides = [1]} : vector<4xf32> into vector<8xf32>
  %3 = vector.extract %arg0[1] : vector<4xf32> from vector<2x4xf32>
  %4 = vector.insert_strided_slice %3, %2 {offsets = [4], strides = [1]} : vector<4xf32> into vector<8xf32>
  return %4 : vector<8xf32>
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

// -----
// op: transform.apply_patterns.vector.lower_transfer
// pass: --transform-interpreter
//
// A transfer is plain if it is on a buffer, contiguous and in bounds. `max_transfer_rank`, by default 1, limits its
// dimensions. One with a mask becomes a masked load or store, if it has one dimension.

func.func @tile(%m: memref<8x8xf32>, %i: index, %pad: f32) -> vector<2x4xf32> {
  %tile = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true, true]}
      : memref<8x8xf32>, vector<2x4xf32>
  return %tile : vector<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 2
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @tile(%arg0: memref<8x8xf32>, %arg1: index, %arg2: f32) -> vector<2x4xf32> {
  %0 = vector.load %arg0[%arg1, %arg1] : memref<8x8xf32>, vector<2x4xf32>
  return %0 : vector<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 2
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.lower_transpose
// pass: --transform-interpreter
//
// `eltwise`, the default, extracts and inserts each element. `shuffle_1d` flattens a matrix and shuffles it once.
// `shuffle_16x16` does that too, but has a network of AVX-512 shuffles for a matrix of that size.

func.func @turn(%m: vector<2x3xf32>) -> vector<3x2xf32> {
  %turned = vector.transpose %m, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %turned : vector<3x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_1d
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @turn(%arg0: vector<2x3xf32>) -> vector<3x2xf32> {
  %0 = vector.shape_cast %arg0 : vector<2x3xf32> to vector<6xf32>
  %1 = vector.shuffle %0, %0 [0, 3, 1, 4, 2, 5] : vector<6xf32>, vector<6xf32>
  %2 = vector.shape_cast %1 : vector<6xf32> to vector<3x2xf32>
  return %2 : vector<3x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_1d
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.split_transfer_full_partial
// pass: --transform-interpreter
//
// Most tiles are whole, and then one test replaces a check for each lane. A partial tile goes through a buffer on the
// stack: by a checked transfer with `vector-transfer`, and by a fill and a copy with `linalg-copy`, the default.

func.func @read(%buffer: memref<?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %v = vector.transfer_read %buffer[%i], %pad : memref<?xf32>, vector<4xf32>
  return %v : vector<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 4)>
func.func @read(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %alloca = memref.alloca() {alignment = 32 : i64} : memref<4xf32>
  %0 = affine.apply #map()[%arg1]
  %dim = memref.dim %arg0, %c0 : memref<?xf32>
  %1 = arith.cmpi sle, %0, %dim : index
  %2:2 = scf.if %1 -> (memref<?xf32>, index) {
    scf.yield %arg0, %arg1 : memref<?xf32>, index
  } else {
    %4 = vector.transfer_read %arg0[%arg1], %arg2 : memref<?xf32>, vector<4xf32>
    %5 = vector.type_cast %alloca : memref<4xf32> to memref<vector<4xf32>>
    memref.store %4, %5[] : memref<vector<4xf32>>
    %cast = memref.cast %alloca : memref<4xf32> to memref<?xf32>
    scf.yield %cast, %c0 : memref<?xf32>, index
  }
  %3 = vector.transfer_read %2#0[%2#1], %arg2 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  return %3 : vector<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.transfer_to_scf
// pass: --transform-interpreter
//
// Transfers are split until they have `max_transfer_rank` dimensions. A loop needs the vector in a buffer on the stack,
// whereas `full_unroll` keeps it in registers.

func.func @write(%m: memref<8x8xf32>, %i: index, %tile: vector<2x4xf32>) {
  vector.transfer_write %tile, %m[%i, %i] {in_bounds = [true, true]}
      : vector<2x4xf32>, memref<8x8xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 + 1)>
func.func @write(%arg0: memref<8x8xf32>, %arg1: index, %arg2: vector<2x4xf32>) {
  %0 = vector.extract %arg2[0] : vector<4xf32> from vector<2x4xf32>
  vector.transfer_write %0, %arg0[%arg1, %arg1] {in_bounds = [true]} : vector<4xf32>, memref<8x8xf32>
  %1 = affine.apply #map()[%arg1]
  %2 = vector.extract %arg2[1] : vector<4xf32> from vector<2x4xf32>
  vector.transfer_write %2, %arg0[%1, %arg1] {in_bounds = [true]} : vector<4xf32>, memref<8x8xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.unroll_from_elements transform.apply_patterns.vector.unroll_to_elements
// pass: --transform-interpreter
//
// The conversion to the llvm dialect takes `vector.from_elements` and `vector.to_elements` only for single rows.

func.func @reverse(%m: vector<2x2xf32>) -> vector<2x2xf32> {
  %a, %b, %c, %d = vector.to_elements %m : vector<2x2xf32>
  %reversed = vector.from_elements %d, %c, %b, %a : vector<2x2xf32>
  return %reversed : vector<2x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.unroll_from_elements
      transform.apply_patterns.vector.unroll_to_elements
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @reverse(%arg0: vector<2x2xf32>) -> vector<2x2xf32> {
  %0 = ub.poison : vector<2x2xf32>
  %1 = vector.extract %arg0[0] : vector<2xf32> from vector<2x2xf32>
  %2:2 = vector.to_elements %1 : vector<2xf32>
  %3 = vector.extract %arg0[1] : vector<2xf32> from vector<2x2xf32>
  %4:2 = vector.to_elements %3 : vector<2xf32>
  %5 = vector.from_elements %4#1, %4#0 : vector<2xf32>
  %6 = vector.insert %5, %0 [0] : vector<2xf32> into vector<2x2xf32>
  %7 = vector.from_elements %2#1, %2#0 : vector<2xf32>
  %8 = vector.insert %7, %6 [1] : vector<2xf32> into vector<2x2xf32>
  return %8 : vector<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.unroll_from_elements
      transform.apply_patterns.vector.unroll_to_elements
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns.vector.elementwise_to_vector
// pass: --transform-interpreter
//
// Two repeated rows make no outer product.

func.func @products(%a: vector<2xf32>, %b: vector<2xf32>)
    -> (vector<2x2xf32>, vector<2x2xf32>) {
  %rows_a = vector.broadcast %a : vector<2xf32> to vector<2x2xf32>
  %rows_b = vector.broadcast %b : vector<2xf32> to vector<2x2xf32>
  %stays = arith.mulf %rows_a, %rows_b : vector<2x2xf32>
  %columns_b = vector.transpose %rows_b, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %outer = arith.mulf %rows_a, %columns_b : vector<2x2xf32>
  return %stays, %outer : vector<2x2xf32>, vector<2x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.elementwise_to_vector
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @products(%arg0: vector<2xf32>, %arg1: vector<2xf32>) -> (vector<2x2xf32>, vector<2x2xf32>) {
  %0 = vector.broadcast %arg0 : vector<2xf32> to vector<2x2xf32>
  %1 = vector.broadcast %arg1 : vector<2xf32> to vector<2x2xf32>
  %2 = arith.mulf %0, %1 : vector<2x2xf32>
  %3 = vector.outerproduct %arg1, %arg0 : vector<2xf32>, vector<2xf32>
  return %2, %3 : vector<2x2xf32>, vector<2x2xf32>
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

// -----
// op: transform.apply_patterns.vector.sink_mem_ops
// pass: --transform-interpreter
//
// A load with two uses stays whole, and so does a store of several lanes.

func.func @whole(%buffer: memref<8xf32>, %i: index, %x: f32) -> (f32, f32) {
  %c7 = arith.constant 7 : index
  %v = vector.load %buffer[%i] : memref<8xf32>, vector<4xf32>
  %first = vector.extract %v[0] : f32 from vector<4xf32>
  %last = vector.extract %v[3] : f32 from vector<4xf32>
  %four = vector.broadcast %x : f32 to vector<4xf32>
  vector.store %four, %buffer[%i] : memref<8xf32>, vector<4xf32>
  %one = vector.broadcast %x : f32 to vector<1xf32>
  vector.store %one, %buffer[%c7] : memref<8xf32>, vector<1xf32>
  return %first, %last : f32, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.sink_mem_ops
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @whole(%arg0: memref<8xf32>, %arg1: index, %arg2: f32) -> (f32, f32) {
  %c7 = arith.constant 7 : index
  %0 = vector.load %arg0[%arg1] : memref<8xf32>, vector<4xf32>
  %1 = vector.extract %0[0] : f32 from vector<4xf32>
  %2 = vector.extract %0[3] : f32 from vector<4xf32>
  %3 = vector.broadcast %arg2 : f32 to vector<4xf32>
  vector.store %3, %arg0[%arg1] : memref<8xf32>, vector<4xf32>
  memref.store %arg2, %arg0[%c7] : memref<8xf32>
  return %1, %2 : f32, f32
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

// -----
// op: transform.apply_patterns.vector.rank_reducing_subview_patterns
// pass: --transform-interpreter
//
// An index into a unit dimension may be out of bounds, and a view without that dimension would lose the check.

func.func @checked(%m: memref<1x4xf32>, %i: index, %pad: f32)
    -> (vector<1x4xf32>, vector<1x4xf32>) {
  %c0 = arith.constant 0 : index
  %sure = vector.transfer_read %m[%i, %c0], %pad {in_bounds = [true, true]}
      : memref<1x4xf32>, vector<1x4xf32>
  %stays = vector.transfer_read %m[%i, %c0], %pad {in_bounds = [false, true]}
      : memref<1x4xf32>, vector<1x4xf32>
  return %sure, %stays : vector<1x4xf32>, vector<1x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @checked(%arg0: memref<1x4xf32>, %arg1: index, %arg2: f32) -> (vector<1x4xf32>, vector<1x4xf32>) {
  %c0 = arith.constant 0 : index
  %subview = memref.subview %arg0[0, 0] [1, 4] [1, 1] : memref<1x4xf32> to memref<4xf32, strided<[1]>>
  %0 = vector.transfer_read %subview[%c0], %arg2 {in_bounds = [true]} : memref<4xf32, strided<[1]>>, vector<4xf32>
  %1 = vector.shape_cast %0 : vector<4xf32> to vector<1x4xf32>
  %2 = vector.transfer_read %arg0[%arg1, %c0], %arg2 {in_bounds = [false, true]} : memref<1x4xf32>, vector<1x4xf32>
  return %1, %2 : vector<1x4xf32>, vector<1x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !transform.any_op
    transform.yield 
  }
}
