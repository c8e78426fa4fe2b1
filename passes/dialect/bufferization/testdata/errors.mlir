// RUN: opt --one-shot-bufferize=bufferize-function-boundaries --split-input-file --verify-diagnostics
func.func @f(%m: memref<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{needs 'restrict'}}
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  return %t : tensor<4xf32>
}

// -----

func.func @f(%t: tensor<4xf32>, %dest: tensor<4xf32>, %i: index) -> (tensor<4xf32>, f32) {
  // expected-error @+1 {{must use the buffer of operand #1 itself}}
  %new = bufferization.materialize_in_destination %t in %dest : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %old = tensor.extract %dest[%i] : tensor<4xf32>
  return %new, %old : tensor<4xf32>, f32
}

// -----

func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{run --convert-elementwise-to-linalg first}}
  %sum = arith.addf %t, %t : tensor<4xf32>
  return %sum : tensor<4xf32>
}

// -----

func.func @f(%t: tensor<4xf32>, %at: tensor<2x1xindex>) -> tensor<2xf32> {
  // expected-error @+1 {{lower it first, or keep it on tensors with the option allow-unknown-ops}}
  %picked = tensor.gather %t[%at] gather_dims([0]) : (tensor<4xf32>, tensor<2x1xindex>) -> tensor<2xf32>
  return %picked : tensor<2xf32>
}

// -----

func.func @f(%t: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %trip = %c0 to %n step %c1 iter_args(%carried = %t) -> (tensor<4xf32>) {
    %new = bufferization.alloc_tensor() copy(%carried) : tensor<4xf32>
    // expected-error @+1 {{passes on another buffer as value #0 than the loop came in with}}
    scf.yield %new : tensor<4xf32>
  }
  return %last : tensor<4xf32>
}

// -----

func.func @f(%t: tensor<*xf32>, %i: index) -> (memref<*xf32>, f32) {
  // expected-error @+1 {{an unranked tensor can't be copied}}
  %m = bufferization.to_buffer %t : tensor<*xf32> to memref<*xf32>
  %ranked = tensor.cast %t : tensor<*xf32> to tensor<4xf32>
  %old = tensor.extract %ranked[%i] : tensor<4xf32>
  return %m, %old : memref<*xf32>, f32
}

// -----

func.func @f(%t: tensor<*xf32>) -> tensor<*xf32> {
  // expected-error @+1 {{can't allocate a buffer of unknown rank}}
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<*xf32>
  return %copy : tensor<*xf32>
}

// -----

func.func @f(%p: i1) -> tensor<4xf32> {
  %near = bufferization.alloc_tensor() {memory_space = 1} : tensor<4xf32>
  %far = bufferization.alloc_tensor() {memory_space = 2} : tensor<4xf32>
  // expected-error @+1 {{gets buffers of different memory spaces}}
  %chosen = arith.select %p, %near, %far : tensor<4xf32>
  return %chosen : tensor<4xf32>
}

// -----

!tiled = memref<8xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>

func.func @f(%m: !tiled, %i: index) -> f32 {
  %t = bufferization.to_tensor %m restrict : !tiled to tensor<8xf32>
  // expected-error @+1 {{needs a buffer with strides}}
  %part = tensor.extract_slice %t[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %element = tensor.extract %part[%i] : tensor<2xf32>
  return %element : f32
}

// -----

!tiled = memref<8xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>

func.func @f(%m: !tiled, %part: tensor<2xf32>, %i: index) -> f32 {
  %t = bufferization.to_tensor %m restrict writable : !tiled to tensor<8xf32>
  // expected-error @+1 {{needs a buffer with strides}}
  %updated = tensor.insert_slice %part into %t[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %element = tensor.extract %updated[%i] : tensor<8xf32>
  return %element : f32
}

// -----

func.func @f(%mask: tensor<4xi1>, %a: tensor<4xi1>, %b: tensor<4xi1>) -> tensor<4xi1> {
  // expected-error @+1 {{run --convert-elementwise-to-linalg first}}
  %chosen = arith.select %mask, %a, %b : tensor<4xi1>, tensor<4xi1>
  return %chosen : tensor<4xi1>
}
