// RUN: opt --split-input-file --verify-diagnostics
// expected-error @+1 {{needs 'bufferization.writable' to be true or false}}
func.func private @f(tensor<4xf32> {bufferization.writable = "yes"})

// -----

// expected-error @+1 {{has no body, so 'bufferization.writable' would mean nothing}}
func.func private @f(tensor<4xf32> {bufferization.writable = true})

// -----

// expected-error @+1 {{to be "none", "read", "write" or "read-write"}}
func.func private @f(tensor<4xf32> {bufferization.access = "append"})

// -----

// expected-error @+1 {{to be an affine map or strides}}
func.func private @f(tensor<4xf32> {bufferization.buffer_layout = 4})

// -----

// expected-error @+1 {{which the bufferization dialect does not know}}
func.func private @f(tensor<4xf32> {bufferization.readable})

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{but neither allocates nor frees}}
  %0 = memref.load %m[] {bufferization.manual_deallocation} : memref<f32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %p: i1, %q: i1) {
  // expected-error @+1 {{has 1 buffer, but 2 conditions}}
  bufferization.dealloc (%m : memref<4xf32>) if (%p, %q)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs a tensor and a buffer of one shape}}
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<f32>) {
  // expected-error @+1 {{needs a tensor and a buffer of one shape}}
  %0 = bufferization.to_buffer %t : tensor<f32> to memref<*xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs 1 size, one for each ?}}
  %0 = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<?xf32>, %n: index) {
  // expected-error @+1 {{takes its sizes from the tensor that it copies}}
  %0 = bufferization.alloc_tensor(%n) copy(%t) : tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %u: tensor<4xf32>) {
  // expected-error @+1 {{needs a result if its destination is a tensor}}
  bufferization.materialize_in_destination %t in %u : (tensor<4xf32>, tensor<4xf32>) -> ()
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %u: tensor<4xf32>) {
  // expected-error @+1 {{can have 'restrict' only if its destination is a buffer}}
  %0 = bufferization.materialize_in_destination %t in restrict %u : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {
  // expected-error @+1 {{needs 'writable' if its destination is a buffer}}
  bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @f(%t: tensor<*xf32>, %m: memref<4xf32>) {
  // expected-error @+1 {{both ranked, or both unranked}}
  bufferization.materialize_in_destination %t in writable %m : (tensor<*xf32>, memref<4xf32>) -> ()
  return
}
