// op: transform.loop.unroll
// pass: --transform-interpreter
//
// The target is an `scf.for` or an `affine.for`. If `factor` does not divide the number of trips, the rest follow the
// loop.

func.func @fill(%buffer: memref<8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %x, %buffer[%i] : memref<8xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %loop {factor = 2} : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @fill(%arg0: memref<8xf32>, %arg1: f32) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c2_0 = arith.constant 2 : index
  %c0_1 = arith.constant 0 : index
  %c8_2 = arith.constant 8 : index
  %c2_3 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c8_4 = arith.constant 8 : index
  %c8_5 = arith.constant 8 : index
  scf.for %arg2 = %c0 to %c8_5 step %c2_0 {
    memref.store %arg1, %arg0[%arg2] : memref<8xf32>
    %c1_6 = arith.constant 1 : index
    %0 = arith.addi %arg2, %c1 : index
    memref.store %arg1, %arg0[%0] : memref<8xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %0 {factor = 2 : i64} : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.loop.unroll_and_jam
// pass: --transform-interpreter
//
// The inner loop then works on several rows at once, which can share what they load. That reorders the trips, so it is
// refused unless the dependences, which are known for affine loops, allow it.

func.func @fill(%matrix: memref<4x8xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      affine.store %x, %matrix[%i, %j] : memref<4x8xf32>
    }
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %store = transform.structured.match ops{["affine.store"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %outer = transform.get_parent_op %store {op_name = "affine.for", nth_parent = 2}
      : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %outer {factor = 2} : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 + 1)>
func.func @fill(%arg0: memref<4x8xf32>, %arg1: f32) {
  affine.for %arg2 = 0 to 4 step 2 {
    affine.for %arg3 = 0 to 8 {
      affine.store %arg1, %arg0[%arg2, %arg3] : memref<4x8xf32>
      %0 = affine.apply #map(%arg2)
      affine.store %arg1, %arg0[%0, %arg3] : memref<4x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["affine.store"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.get_parent_op %0 {nth_parent = 2 : i64, op_name = "affine.for"} : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %1 {factor = 2 : i64} : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.loop.coalesce
// pass: --transform-interpreter
//
// The target is the outermost loop. The new loop has the product of the trip counts, and finds the old positions by
// division. The order of the trips stays the same.

func.func @fill(%matrix: memref<4x8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c8 step %c1 {
      memref.store %x, %matrix[%i, %j] : memref<4x8xf32>
    }
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %store = transform.structured.match ops{["memref.store"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %outer = transform.get_parent_op %store {op_name = "scf.for", nth_parent = 2}
      : (!transform.any_op) -> !transform.op<"scf.for">
    %single = transform.loop.coalesce %outer
      : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @fill(%arg0: memref<4x8xf32>, %arg1: f32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %c0_0 = arith.constant 0 : index
  %c1_1 = arith.constant 1 : index
  scf.for %arg2 = %c0_0 to %c32 step %c1_1 {
    %0:2 = affine.delinearize_index %arg2 into (4, 8) : index, index
    memref.store %arg1, %arg0[%0#0, %0#1] : memref<4x8xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["memref.store"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.get_parent_op %0 {nth_parent = 2 : i64, op_name = "scf.for"} : (!transform.any_op) -> !transform.op<"scf.for">
    %2 = transform.loop.coalesce %1 : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.loop.peel
// pass: --transform-interpreter
//
// After tiling, it leaves a main loop whose tiles are all full, so they can be vectorized without masks. `peel_front`
// splits off the first trip instead. A loop with no partial trip stays as it is, unless `fail_if_already_divisible` is set.

func.func @mark_tiles(%buffer: memref<10xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c10 = arith.constant 10 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c10 step %c4 {
    memref.store %x, %buffer[%i] : memref<10xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root
      : (!transform.any_op) -> !transform.op<"scf.for">
    %main, %rest = transform.loop.peel %loop
      : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// OUTPUT:
func.func @mark_tiles(%arg0: memref<10xf32>, %arg1: f32) {
  %c0 = arith.constant 0 : index
  %c10 = arith.constant 10 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  scf.for %arg2 = %c0 to %c8 step %c4 {
    memref.store %arg1, %arg0[%arg2] : memref<10xf32>
  }
  scf.for %arg2 = %c8 to %c10 step %c4 {
    memref.store %arg1, %arg0[%arg2] : memref<10xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
    %peeled_loop, %remainder_loop = transform.loop.peel %0 : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}

// -----
// op: transform.loop.forall_to_for
// pass: --transform-interpreter
//
// It runs the threads one after another, and has a result for each new loop. The loop must be on buffers, without
// `shared_outs`.

func.func @fill(%buffer: memref<8xf32>, %x: f32) {
  scf.forall (%i) in (8) {
    memref.store %x, %buffer[%i] : memref<8xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %forall = transform.structured.match ops{["scf.forall"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %loop = transform.loop.forall_to_for %forall : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @fill(%arg0: memref<8xf32>, %arg1: f32) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  scf.for %arg2 = %c0 to %c8 step %c1 {
    memref.store %arg1, %arg0[%arg2] : memref<8xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["scf.forall"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.loop.forall_to_for %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.loop.forall_to_parallel
// pass: --transform-interpreter
//
// The trips stay independent, in the form that is lowered to OpenMP or mapped to a GPU. The loop must be on buffers,
// without `shared_outs`.

func.func @fill(%buffer: memref<8xf32>, %x: f32) {
  scf.forall (%i) in (8) {
    memref.store %x, %buffer[%i] : memref<8xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %forall = transform.structured.match ops{["scf.forall"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %parallel = transform.loop.forall_to_parallel %forall
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @fill(%arg0: memref<8xf32>, %arg1: f32) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg2) = (%c0) to (%c8) step (%c1) {
    memref.store %arg1, %arg0[%arg2] : memref<8xf32>
    scf.reduce 
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["scf.forall"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.loop.forall_to_parallel %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.loop.hoist_loop_invariant_subsets
// pass: --transform-interpreter
//
// If every trip extracts and inserts the same slice, the extraction moves before the loop and the insertion after it.
// Tiling a reduction leaves such loops.

func.func @square_head_repeatedly(%samples: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %result = scf.for %i = %c0 to %n step %c1 iter_args(%whole = %samples)
      -> (tensor<8xf32>) {
    %head = tensor.extract_slice %whole[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %squares = arith.mulf %head, %head : tensor<4xf32>
    %updated = tensor.insert_slice %squares into %whole[0] [4] [1]
      : tensor<4xf32> into tensor<8xf32>
    scf.yield %updated : tensor<8xf32>
  }
  return %result : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.loop.hoist_loop_invariant_subsets %loop : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @square_head_repeatedly(%arg0: tensor<8xf32>, %arg1: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %extracted_slice = tensor.extract_slice %arg0[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %0:2 = scf.for %arg2 = %c0 to %arg1 step %c1 iter_args(%arg3 = %arg0, %arg4 = %extracted_slice) -> (tensor<8xf32>, tensor<4xf32>) {
    %1 = arith.mulf %arg4, %arg4 : tensor<4xf32>
    scf.yield %arg3, %1 : tensor<8xf32>, tensor<4xf32>
  }
  %inserted_slice = tensor.insert_slice %0#1 into %0#0[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %inserted_slice : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.loop.hoist_loop_invariant_subsets %0 : !transform.any_op
    transform.yield 
  }
}
