// op: transform.apply_cse transform.apply_dce
// pass: --transform-interpreter
//
// They tidy up between steps, and keep the handle to the target valid. The target is usually a function; it must not
// hold the schedule itself.

func.func @wasteful(%x: f32) -> f32 {
  %first = arith.mulf %x, %x : f32
  %second = arith.mulf %x, %x : f32
  %unused = arith.negf %x : f32
  %sum = arith.addf %first, %second : f32
  return %sum : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_dce to %function : !transform.any_op
    transform.apply_cse to %function : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @wasteful(%arg0: f32) -> f32 {
  %0 = arith.mulf %arg0, %arg0 : f32
  %1 = arith.addf %0, %0 : f32
  return %1 : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_dce to %0 : !transform.any_op
    transform.apply_cse to %0 : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_licm
// pass: --transform-interpreter
//
// Its targets are loops, not functions. An op moves if it has no effects, can't trap, and uses nothing that is computed
// in the loop.

func.func @fill_with_square(%x: f32, %buffer: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %square = arith.mulf %x, %x : f32
    memref.store %square, %buffer[%i] : memref<8xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_licm to %loop : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @fill_with_square(%arg0: f32, %arg1: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %0 = arith.mulf %arg0, %arg0 : f32
  scf.for %arg2 = %c0 to %c8 step %c1 {
    memref.store %0, %arg1[%arg2] : memref<8xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_licm to %0 : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_registered_pass
// pass: --transform-interpreter
//
// The pass is named as on the command line, and its options are a dictionary. A pass may change anything, so the op
// consumes the handle and all that point into it, and gives a new one.

func.func @clear(%buffer: memref<8xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%buffer : memref<8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %tiled = transform.apply_registered_pass "linalg-tile" with
      options = {"tile-sizes" = "4"} to %function : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @clear(%arg0: memref<8xf32>) {
  %cst = arith.constant 0.000000e+00 : f32
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c4 = arith.constant 4 : index
  scf.for %arg1 = %c0 to %c8 step %c4 {
    %subview = memref.subview %arg0[%arg1] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
    linalg.fill ins(%cst : f32) outs(%subview : memref<4xf32, strided<[1], offset: ?>>)
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.apply_registered_pass "linalg-tile" with options = {"tile-sizes" = "4"} to %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.apply_patterns transform.apply_patterns.canonicalization
// pass: --transform-interpreter
//
// Each op in the region of `transform.apply_patterns` stands for a group of patterns. All are applied together, with
// folding, so each can clean up after another. `apply_cse` merges equal ops between the rounds. The target must not
// hold the schedule itself.

func.func @same(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %sum = arith.addi %n, %c1 : index
  %difference = arith.subi %sum, %c1 : index
  return %difference : index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @same(%arg0: index) -> index {
  return %arg0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.bufferization.one_shot_bufferize
// pass: --transform-interpreter
//
// It does what `--one-shot-bufferize` does, and has its options as attributes. Signatures keep their tensors, unless
// the target is a module and `bufferize_function_boundaries` is set.

module @payload {
  func.func @set(%x: f32, %samples: tensor<8xf32>, %i: index) -> tensor<8xf32> {
    %updated = tensor.insert %x into %samples[%i] : tensor<8xf32>
    return %updated : tensor<8xf32>
  }
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %module = transform.structured.match attributes {sym_name = "payload"} in %root
      : (!transform.any_op) -> !transform.any_op
    %bufferized = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap}
      %module {bufferize_function_boundaries = true}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
module @payload {
  func.func @set(%arg0: f32, %arg1: memref<8xf32>, %arg2: index) -> memref<8xf32> {
    memref.store %arg0, %arg1[%arg2] : memref<8xf32>
    return %arg1 : memref<8xf32>
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match attributes {sym_name = "payload"} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %0 {bufferize_function_boundaries = true} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.bufferization.eliminate_empty_tensors
// pass: --transform-interpreter
//
// A `tensor.empty` that is computed into and then inserted becomes a slice of the destination. Bufferization then needs
// neither an allocation nor a copy for it.

func.func @fill_half(%x: f32, %whole: tensor<8xf32>) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %updated = tensor.insert_slice %filled into %whole[4] [4] [1]
    : tensor<4xf32> into tensor<8xf32>
  return %updated : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.bufferization.eliminate_empty_tensors %function : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @fill_half(%arg0: f32, %arg1: tensor<8xf32>) -> tensor<8xf32> {
  %extracted_slice = tensor.extract_slice %arg1[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %0 = tensor.empty() : tensor<4xf32>
  %1 = linalg.fill ins(%arg0 : f32) outs(%extracted_slice : tensor<4xf32>) -> tensor<4xf32>
  %inserted_slice = tensor.insert_slice %1 into %arg1[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %inserted_slice : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.bufferization.eliminate_empty_tensors %0 : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.bufferization.empty_tensor_to_alloc_tensor
// pass: --transform-interpreter
//
// Each target becomes a `bufferization.alloc_tensor`, which later steps neither merge nor replace by a slice.

func.func @scratch(%n: index) -> tensor<?xf32> {
  %empty = tensor.empty(%n) : tensor<?xf32>
  return %empty : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %empty = transform.structured.match ops{["tensor.empty"]} in %root
      : (!transform.any_op) -> !transform.op<"tensor.empty">
    %allocation = transform.bufferization.empty_tensor_to_alloc_tensor %empty
      : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    transform.yield
  }
}

// OUTPUT:
func.func @scratch(%arg0: index) -> tensor<?xf32> {
  %0 = bufferization.alloc_tensor(%arg0) : tensor<?xf32>
  return %0 : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["tensor.empty"]} in %arg0 : (!transform.any_op) -> !transform.op<"tensor.empty">
    %1 = transform.bufferization.empty_tensor_to_alloc_tensor %0 : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    transform.yield 
  }
}

// -----
// op: transform.bufferization.buffer_loop_hoisting
// pass: --transform-interpreter
//
// A buffer that no trip passes to the next is allocated once. Use it after bufferization, and before deallocations are
// inserted.

func.func @reuse(%source: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %scratch = memref.alloc() : memref<4xf32>
    memref.copy %source, %scratch : memref<4xf32> to memref<4xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.bufferization.buffer_loop_hoisting %function : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @reuse(%arg0: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<4xf32>
  scf.for %arg1 = %c0 to %c8 step %c1 {
    memref.copy %arg0, %alloc : memref<4xf32> to memref<4xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.bufferization.buffer_loop_hoisting %0 : !transform.any_op
    transform.yield 
  }
}
