// RUN: opt --split-input-file --verify-diagnostics
func.func @f(%m: memref<4x4xf32>, %i: index) {
  // expected-error @+1 {{needs one index for each of the 2 dimensions}}
  %0 = memref.load %m[%i] : memref<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %x: f32) {
  // expected-error @+1 {{needs one index for each of the 1 dimensions}}
  memref.store %x, %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{needs a locality from 0 to 3, but has 4}}
  memref.prefetch %m[%i], read, locality<4>, data : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{'read' or 'write'}}
  memref.prefetch %m[%i], fetch, locality<3>, data : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %x: f32, %i: index) {
  // expected-error @+1 {{can't do 'addi' on f32}}
  %0 = memref.atomic_rmw addi %x, %m[%i] : (f32, memref<4xf32>) -> f32
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{needs a region with one argument, of type f32}}
  %0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
    memref.atomic_yield %x : f32
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    // expected-error @+1 {{has an effect, but the region of 'memref.generic_atomic_rmw' may run many times}}
    memref.store %old, %m[%i] : memref<4xf32>
    memref.atomic_yield %old : f32
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    // expected-error @+1 {{must give a value of type f32}}
    memref.atomic_yield %i : index
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xf32>, %tag: memref<1xi32>, %i: index, %n: index, %k: index) {
  // expected-error @+1 {{needs a source, a target, a count, a tag and perhaps two strides}}
  memref.dma_start %a[%i], %b[%i], %n, %tag[%i], %k : memref<4xf32>, memref<4xf32>, memref<1xi32>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @+1 {{each buffer with all its indices}}
  "memref.dma_start"(%a) : (memref<4xf32>) -> ()
  return
}

// -----

func.func @f(%a: memref<f32>, %x: f32) {
  // expected-error @+1 {{needs indices, counts and strides of type index, but has f32}}
  "memref.dma_start"(%a, %a, %x, %a) : (memref<f32>, memref<f32>, f32, memref<f32>) -> ()
  return
}

// -----

func.func @f(%tag: memref<1xi32>, %n: index) {
  // expected-error @+1 {{needs one index for each of the 1 dimensions}}
  memref.dma_wait %tag[], %n : memref<1xi32>
  return
}
