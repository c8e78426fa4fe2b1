// op: transform.structured.vectorize
// pass: --transform-interpreter
//
// The vectors have a lane for every point of the nest, so tile a large op first. `vector_sizes` gives a size for each
// loop, which must be at least its number of trips; without them, the shapes must be static. A size in brackets, such
// as `[[4]]`, is scalable.

func.func @exponentials(%samples: tensor<7xf32>, %out: tensor<7xf32>) -> tensor<7xf32> {
  %result = linalg.exp ins(%samples : tensor<7xf32>) outs(%out : tensor<7xf32>)
    -> tensor<7xf32>
  return %result : tensor<7xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %exp vector_sizes [8] : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @exponentials(%arg0: tensor<7xf32>, %arg1: tensor<7xf32>) -> tensor<7xf32> {
  %0 = ub.poison : f32
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %1 = vector.create_mask %c7 : vector<8xi1>
  %2 = vector.mask %1 { vector.transfer_read %arg0[%c0], %0 {in_bounds = [true]} : tensor<7xf32>, vector<8xf32> } : vector<8xi1> -> vector<8xf32>
  %3 = ub.poison : f32
  %c0_0 = arith.constant 0 : index
  %4 = vector.mask %1 { vector.transfer_read %arg1[%c0_0], %3 {in_bounds = [true]} : tensor<7xf32>, vector<8xf32> } : vector<8xi1> -> vector<8xf32>
  %5 = math.exp %2 : vector<8xf32>
  %c0_1 = arith.constant 0 : index
  %6 = vector.mask %1 { vector.transfer_write %5, %arg1[%c0_1] {in_bounds = [true]} : vector<8xf32>, tensor<7xf32> } : vector<8xi1> -> tensor<7xf32>
  return %6 : tensor<7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.exp"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [8] : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.structured.vectorize_children_and_apply_patterns
// pass: --transform-interpreter
//
// The target is a function. Ops that can't be vectorized are left as they are. Afterwards, a vector that is written and
// read back is used directly, and a sum of products becomes a `vector.contract`.

func.func @product(%a: tensor<4x8xf32>, %b: tensor<8x2xf32>, %sums: tensor<4x2xf32>)
    -> tensor<4x2xf32> {
  %result = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x2xf32>)
    outs(%sums : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %result : tensor<4x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %vectorized = transform.structured.vectorize_children_and_apply_patterns %function
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
func.func @product(%arg0: tensor<4x8xf32>, %arg1: tensor<8x2xf32>, %arg2: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %0 = ub.poison : f32
  %c0 = arith.constant 0 : index
  %1 = vector.transfer_read %arg0[%c0, %c0], %0 {in_bounds = [true, true]} : tensor<4x8xf32>, vector<4x8xf32>
  %2 = vector.transfer_read %arg1[%c0, %c0], %0 {in_bounds = [true, true]} : tensor<8x2xf32>, vector<8x2xf32>
  %3 = vector.transfer_read %arg2[%c0, %c0], %0 {in_bounds = [true, true]} : tensor<4x2xf32>, vector<4x2xf32>
  %4 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %1, %2, %3 : vector<4x8xf32>, vector<8x2xf32> into vector<4x2xf32>
  %5 = vector.transfer_write %4, %arg2[%c0, %c0] {in_bounds = [true, true]} : vector<4x2xf32>, tensor<4x2xf32>
  return %5 : tensor<4x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.structured.hoist_redundant_vector_transfers
// pass: --transform-interpreter
//
// The read moves before the loop and the write after it, and the loop carries the vector. Nothing else in the loop may
// touch that part of the buffer. It is what keeps the sums of a matrix product out of memory.

func.func @accumulate(%sums: memref<4xf32>, %terms: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c8 step %c1 {
    %old = vector.transfer_read %sums[%c0], %zero {in_bounds = [true]}
      : memref<4xf32>, vector<4xf32>
    %new = arith.addf %old, %terms : vector<4xf32>
    vector.transfer_write %new, %sums[%c0] {in_bounds = [true]}
      : vector<4xf32>, memref<4xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %hoisted = transform.structured.hoist_redundant_vector_transfers %function
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @accumulate(%arg0: memref<4xf32>, %arg1: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %cst = arith.constant 0.000000e+00 : f32
  %0 = vector.transfer_read %arg0[%c0], %cst {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
  %1 = scf.for %arg2 = %c0 to %c8 step %c1 iter_args(%arg3 = %0) -> (vector<4xf32>) {
    %2 = arith.addf %arg3, %arg1 : vector<4xf32>
    scf.yield %2 : vector<4xf32>
  }
  vector.transfer_write %1, %arg0[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
