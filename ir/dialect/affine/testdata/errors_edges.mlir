// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// A prefetch takes subscripts as a load does.
func.func @f(%x: i32, %t: memref<4xindex>, %m: memref<4xf32>) {
  %i = "arith.index_cast"(%x) : (i32) -> index
  affine.for %j = 0 to 4 {
    // expected-note @below {{the value is defined here}}
    %k = memref.load %t[%j] : memref<4xindex>
    // expected-error @below {{needs an induction variable of an affine loop, a symbol, or an affine}}
    affine.prefetch %m[%k], read, locality<1>, data : memref<4xf32>
  }
  return
}
// -----
// A vector access moves at least one dimension.
func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{needs a vector of f32 with at least one dimension, but has vector<f32>}}
  %0 = affine.vector_load %m[0] : memref<4xf32>, vector<f32>
  return
}
// -----
// The body of a loop takes its counter.
func.func @f() {
  // expected-error @below {{needs an induction variable of type index as its first argument}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1
      : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
    affine.yield
  }) : () -> ()
  return
}
// -----
// Integers are not summed as floats.
func.func @f(%x: i32) {
  // expected-error @below {{can't reduce values of type i32 with "addf"}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addf") -> i32 {
    affine.yield %x : i32
  }
  return
}
// -----
// A carried value is no dimension.
func.func @f(%n: index, %m: memref<4xf32>) {
  // expected-note @below {{the value is defined here}}
  %0 = affine.for %i = 0 to 4 iter_args(%a = %n) -> index {
    // expected-error @below {{needs an induction variable of an affine loop, a symbol, or an affine}}
    %1 = affine.load %m[%a] : memref<4xf32>
    affine.yield %a : index
  }
  return
}
// -----
// A constant is a symbol wherever it stands.
func.func @f(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %one = arith.constant 1 : index
    %0 = affine.load %m[symbol(%one)] : memref<4xf32>
  }
  return
}
// -----
// Each counter of a parallel loop has a step.
func.func @f() {
  // expected-error @below {{needs a lower bound, an upper bound and a step for each of its 1 induction}}
  "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsGroups = dense<1>
      : tensor<1xi32>, reductions = [], steps = [], lowerBoundsMap = affine_map<() -> (0)>, upperBoundsMap = affine_map<() -> (4)>}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}
// -----
// Its counters are indices.
func.func @f() {
  // expected-error @below {{needs induction variables of type index, with positive steps}}
  "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsGroups = dense<1>
      : tensor<1xi32>, reductions = [], steps = [1], lowerBoundsMap = affine_map<() -> (0)>, upperBoundsMap = affine_map<() -> (4)>}> ({
  ^bb0(%i: i32):
    affine.yield
  }) : () -> ()
  return
}
// -----
// A transfer may have a stride.
func.func @f(%a: memref<4xf32>, %b: memref<4xf32, 1>, %tag: memref<1xi32>, %n: index) {
  affine.dma_start %a[0], %b[0], %tag[0], %n, %n, %n : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  return
}
