// RUN: opt --split-input-file --verify-diagnostics --lower-affine

func.func @in_apply(%i: index) {
  // expected-error @+1 {{it divides by a number that is not positive}}
  %0 = affine.apply affine_map<(i) -> (i mod -2)>(%i)
  return
}

// -----
func.func @in_bound(%n: index) {
  // expected-error @+1 {{it divides by a number that is not positive}}
  affine.for %i = 0 to affine_map<()[n] -> (n floordiv 0)>()[%n] {
  }
  return
}

// -----
func.func @in_parallel_bound(%n: index) {
  // expected-error @+1 {{it divides by a number that is not positive}}
  affine.parallel (%i) = (0) to (%n floordiv 0) {
  }
  return
}

// -----
func.func @in_condition(%n: index) {
  // expected-error @+1 {{it divides by a number that is not positive}}
  affine.if affine_set<()[n] : (n mod 0 == 0)>()[%n] {
  }
  return
}

// -----
func.func @in_subscript(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{it divides by a number that is not positive}}
  %0 = affine.load %m[%i ceildiv 0] : memref<4xf32>
  return
}

// -----
func.func @in_tag(%tags: memref<4xi32>, %i: index) {
  // expected-error @+1 {{it divides by a number that is not positive}}
  affine.dma_wait %tags[%i mod 0], %i : memref<4xi32>
  return
}

// -----
func.func @assigns(%x: f32) {
  // expected-error @+1 {{assigns in a reduction}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("assign") -> (f32) {
    affine.yield %x : f32
  }
  return
}
