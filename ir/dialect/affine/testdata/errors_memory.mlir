// RUN: opt --split-input-file --verify-diagnostics

func.func @too_few_subscripts(%m: memref<4x4xf32>) {
  // expected-error @+1 {{has 1 subscript, but memref<4x4xf32> has rank 2}}
  %0 = affine.load %m[0] : memref<4x4xf32>
  return
}

// -----
func.func @subscript_without_operand(%m: memref<4xf32>) {
  // expected-error @+1 {{gives 0 operands to}}
  %0 = "affine.load"(%m) <{map = affine_map<(i) -> (i)>}> : (memref<4xf32>) -> f32
  return
}

// -----
func.func @vector_of_other_type(%m: memref<4xf32>) {
  // expected-error @+1 {{needs a vector of f32 with at least one dimension}}
  %0 = affine.vector_load %m[0] : memref<4xf32>, vector<4xi32>
  return
}

// -----
func.func @unknown_locality(%m: memref<4xf32>) {
  // expected-error @+1 {{from 0 to 3}}
  affine.prefetch %m[0], read, locality<4>, data : memref<4xf32>
  return
}

// -----
func.func @wait_without_map(%tag: memref<i32>, %n: index) {
  // expected-error @+1 {{needs an affine map as its attribute 'tag_map'}}
  "affine.dma_wait"(%tag, %n) : (memref<i32>, index) -> ()
  return
}

// -----
func.func @one_stride(%m: memref<4xf32>, %tag: memref<i32>, %n: index) {
  // expected-error @+1 {{only a start may add two strides}}
  affine.dma_start %m[0], %m[2], %tag[], %n, %n : memref<4xf32>, memref<4xf32>, memref<i32>
  return
}

// -----
func.func @tensor_as_tag(%tag: tensor<i32>, %n: index) {
  // expected-error @+1 {{works on ranked memrefs, but is given tensor<i32>}}
  affine.dma_wait %tag[], %n : tensor<i32>
  return
}

// -----
func.func @counter_as_symbol(%tags: memref<4xi32>, %n: index) {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{needs a value that no enclosing loop changes}}
    affine.dma_wait %tags[symbol(%i)], %n : memref<4xi32>
  }
  return
}

// -----
func.func @count_of_i32(%tag: memref<i32>, %n: i32) {
  // expected-error @+1 {{needs counts of type index}}
  "affine.dma_wait"(%tag, %n) {tag_map = affine_map<() -> ()>} : (memref<i32>, i32) -> ()
  return
}

// -----
func.func @too_few_types(%m: memref<4xf32>, %tag: memref<i32>, %n: index) {
  // expected-error @+1 {{has 3 buffers, but 1 type}}
  affine.dma_start %m[0], %m[2], %tag[], %n : memref<4xf32>
  return
}
